"""Set out a position, and refuse any that play could not reach or carry on from."""

from collections.abc import Sequence

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.validation import whole
from cardlab.engine.bits import add_to, only, only_if
from cardlab.engine.core import NOTHING
from cardlab.engine.supply import Supply
from cardlab.games.run_the_gamut.rules.cards import INSIDE, LEFT, MAX_HAND, N_SLOTS, RIGHT, SLOTS
from cardlab.games.run_the_gamut.rules.legality import cards_laid, open_to_challenge, slot_of
from cardlab.games.run_the_gamut.rules.options import MAX_CHALLENGES, Deck, GamutPosition
from cardlab.games.run_the_gamut.rules.state import Phase, State, begin_turn, draw_tastes, give


def _one_of_each(what: str, names: Sequence[str]) -> Supply:
    """The pictures, or the scales."""

    def twice(card: int) -> str:
        return f"The position has the {what} {names[card]!r} twice. There is only one."

    numbers = {name: card for card, name in enumerate(names)}
    return Supply(what, numbers, dict.fromkeys(numbers.values(), 1), twice)


def _require(true: object, otherwise: str) -> None:
    if not true:
        raise BadValue(otherwise)


def place(state: State, position: GamutPosition, deck: Deck, *, house_rules: bool) -> None:
    """Set the position out, or raise `BadValue`. House rules may allow an upheld card to be challenged again."""
    pictures = _one_of_each("picture", deck.names)
    draw_tastes(state, NOTHING)
    _place_pictures(state, position, pictures)
    _place_scales(state, position, _one_of_each("scale", deck.scales))
    _place_turn(state, position, pictures)
    _place_challenge(state, position, pictures, house_rules)
    _place_passes(state, position)


def _place_pictures(state: State, position: GamutPosition, pictures: Supply) -> None:
    players, given = state.core.players, len(position.hands)
    _require(
        given == players,
        f"The position has {amount(given, 'hand')}, but the game has {players} players. "
        f"Give {players} hands, or load the game with players={min(max(given, 3), 8)}.",
    )
    hands = [pictures.take(hand) for hand in position.hands]
    for seat, hand in enumerate(hands):
        whole(f"The size of seat {seat}'s hand", len(hand), 0, MAX_HAND)
        for card in hand:
            give(state, seat, card)
    for name in position.taken_back:
        _require(any(pictures.number(name) in hand for hand in hands), f"{name!r} is in taken_back, but in no hand.")
        add_to(state.taken_back, pictures.number(name))
    row, swept, top = pictures.take(position.row), pictures.take(position.swept), pictures.take(position.stock)
    stock = pictures.shuffled_rest(state.core.deck) + top[::-1]
    state.n_row, state.row[: len(row)] = len(row), row
    state.n_swept, state.swept[: len(swept)] = len(swept), swept
    state.n_stock, state.stock[: len(stock)] = len(stock), stock
    held = [state.challenge_cards] * players if position.challenge_cards is None else position.challenge_cards
    _require(len(held) == players, f"challenge_cards needs a number for each of the {players} seats, not {len(held)}.")
    state.challenges[:players] = [whole("A number of Challenge cards", count, 0, MAX_CHALLENGES) for count in held]


def _place_scales(state: State, position: GamutPosition, scales: Supply) -> None:
    """The Gamut card has the run's scale and those in `gamut`, and is filled up from the unnamed ones."""
    card = scales.take(position.gamut)
    state.scale = NOTHING if position.scale is None else scales.number(position.scale)
    if position.scale is not None and state.scale not in card:
        card += scales.take([position.scale])
    top, used = scales.take(position.gamut_stock), scales.take(position.gamut_used)
    rest = scales.shuffled_rest(state.core.deck)
    while rest and len(card) < state.n_listed:
        card.append(rest.pop())
    _require(
        len(card) == state.n_listed,
        f"The Gamut card must list {amount(state.n_listed, 'scale')}, the run's among them, not {len(card)}.",
    )
    state.n_undrawn, state.scales[: state.n_scales] = len(rest + top), rest + top[::-1] + card + used


def _place_turn(state: State, position: GamutPosition, pictures: Supply) -> None:
    last = state.core.players - 1
    mover = whole("to_move", position.to_move, 0, last)
    begin_turn(state, mover if position.defendant is None else whole("defendant", position.defendant, 0, last))
    state.core.to_move = mover
    _require(position.scale is not None or not state.n_row, "A row needs a scale, such as scale='Smallest to Biggest'.")
    if not state.n_row:
        state.phase = Phase.SCALE if position.scale is None else Phase.OPEN
    for name, card in position.laid.items():
        state.laid[look_up("slot", name, {name: slot for slot, name in enumerate(SLOTS)})] = pictures.number(card)
    laid, row = state.laid.tolist(), state.row[: state.n_row].tolist()
    earlier = [card for card in row if card not in laid]
    rebuilt = [laid[LEFT], *earlier[:-1], laid[INSIDE], *earlier[-1:], laid[RIGHT]]
    _require(
        not position.laid or (earlier and [card for card in rebuilt if card != NOTHING] == row),
        "The cards in laid must be in the row, where their slots put them, beside at least one earlier card.",
    )


def _place_challenge(state: State, position: GamutPosition, pictures: Supply, again: bool) -> None:
    players, mover = state.core.players, state.core.to_move
    if position.defendant is None:
        _require(
            not (position.upheld or position.challenged is not None or position.votes),
            "upheld, challenged and votes need a defendant: the seat that laid the cards.",
        )
        _require(cards_laid(state) < N_SLOTS, "Three cards end a turn. Name the seat that laid them as the defendant.")
        return

    def open_slot(name: str) -> int:
        slot = slot_of(state, pictures.number(name))
        _require(slot != NOTHING and (again or open_to_challenge(state, slot)), f"{name!r} is not open to a challenge.")
        return slot

    for name in position.upheld:
        state.upheld |= only(open_slot(name))
    _require(any(open_to_challenge(state, slot) for slot in range(N_SLOTS)), "laid has no card left to challenge.")
    _require(position.challenged is not None or not position.votes, "votes need a challenged card.")
    cast = whole("The number of votes", len(position.votes), 0, players - 1)
    state.phase, state.challenger = Phase.ASK, (mover - cast) % players
    _require(
        state.challenger != state.player and state.challenges[state.challenger],
        f"Seat {state.challenger} cannot challenge: that takes a Challenge card, and another player's picture.",
    )
    if position.challenged is not None:
        state.phase, state.disputed = Phase.VOTE, open_slot(position.challenged)
    for turn, vote in enumerate(position.votes):
        seat = (state.challenger + turn) % players
        state.voted |= only(seat)
        state.against |= only_if(seat, look_up("vote", vote, {"fits": False, "misfit": True}))


def _place_passes(state: State, position: GamutPosition) -> None:
    """Who laid the last card, who has passed since, and whether anyone is waiting to win."""
    players, between_turns = state.core.players, state.phase == Phase.LAY and not position.laid
    state.passes = whole("passes", position.passes, 0, players - 1 if between_turns else 0)
    usual = (state.player - state.passes - 1) % players if state.n_row else state.player
    state.last_player = usual if position.last_player is None else position.last_player
    whole("last_player", state.last_player, 0, players - 1)
    _require(state.n_row or state.last_player == usual, f"With no row, last_player is the leader, seat {usual}.")
    state.out = NOTHING
    for seat in (seat for seat, hand in enumerate(position.hands) if not hand):
        waiting = between_turns and seat == state.last_player == usual != state.player
        _require(
            waiting or seat == position.defendant,
            f"Seat {seat} has no cards, so it must be the defendant, or have laid the last card "
            "with only passes since. Give it a card, or change to_move and passes.",
        )
        state.out = seat
