"""Setting out a position, with every check that the rules rely on."""

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.validation import whole
from cardlab.engine.supply import Supply
from cardlab.games.grimy.rules.cards import colour_of, draws, face_of, is_swap, is_wild
from cardlab.games.grimy.rules.legality import playable_when_drawn
from cardlab.games.grimy.rules.options import Deck, GrimyPosition, Mode
from cardlab.games.grimy.rules.state import Phase, State, give, put_on_top


def place(state: State, position: GrimyPosition, deck: Deck, *, house_rules: bool = False) -> None:
    """Set the position out, or raise `BadValue`."""

    def too_many(card: int) -> str:
        return f"The position has too many of {deck.names[card]}: the deck has only {deck.copies[card]}."

    core = state.core
    supply = Supply("card", {name: card for card, name in deck.names.items()}, deck.copies, too_many)
    if len(position.hands) != core.players:
        nearest = min(max(len(position.hands), 2), 6)
        raise BadValue(
            f"The position has {amount(len(position.hands), 'hand')}, but the game has {core.players} players. "
            f"Give {core.players} hands, or load the game with players={nearest}."
        )
    for seat, hand in enumerate(position.hands):
        if not hand:
            raise BadValue(f"Seat {seat} has no cards, so the round would be over. Give it at least one.")
        for card in supply.take(hand):
            give(state, seat, card)
    [top], state.direction = supply.take([position.top]), position.direction
    put_on_top(state, top, face_of(top))
    pile, named = supply.take(position.pile), supply.take(position.stock)
    stock = supply.shuffled_rest(core.deck) + named[::-1]
    state.n_pile, state.pile[: len(pile)] = len(pile), pile[::-1]
    state.n_stock, state.stock[: len(stock)] = len(stock), stock
    core.to_move = whole("to_move", position.to_move, 0, core.players - 1)
    _place_turn(state, position, deck, supply, house_rules)
    _place_match(state, position, house_rules)


def _place_turn(state: State, position: GrimyPosition, deck: Deck, supply: Supply, house_rules: bool) -> None:
    top, colours = deck.names[state.top], deck.colours
    state.colour = colour_of(state.top)
    if position.colour is not None:
        state.colour = look_up("colour", position.colour, {name: at for at, name in enumerate(colours)})
        if not is_wild(state.top_face) and state.colour != colour_of(state.top):
            raise BadValue(f"On {top} the colour is {colours[colour_of(state.top)]}. Only a G has another.")
    elif is_wild(state.top_face):
        state.phase = Phase.NAMING
    least = draws(state.top_face)
    if position.owed and not least and not house_rules:  # which may allow a Skip that passes a chain on
        raise BadValue(f"Nothing can be owed on {top}, which is not a draw card. The valid owed is 0.")
    if 0 < position.owed < least:
        raise BadValue(f"On {top}, owed is 0 or at least {least}. The nearest valid value is {least}.")
    state.owed, state.links = position.owed, min(position.owed, 1)
    if position.drawn is not None:
        state.drawn = supply.number(position.drawn)
        held = state.hands[state.core.to_move, state.drawn]
        if state.owed or state.phase != Phase.PLAY or not held or not playable_when_drawn(state, state.drawn):
            raise BadValue("drawn must be a G or a card of the current colour in the mover's hand, with nothing owed.")
        state.phase = Phase.DRAWN
    if position.swapping:
        if state.phase != Phase.PLAY or not is_swap(state.top_face) or state.core.players == 2:
            raise BadValue("swapping needs a Swap on top, a current colour, no drawn card, and three players or more.")
        state.phase = Phase.SWAPPING


def _place_match(state: State, position: GrimyPosition, house_rules: bool) -> None:
    core = state.core
    single = state.options.mode == Mode.SINGLE
    core.round = whole("round", position.round, 1, 1 if single else state.options.rounds)
    scores = [0] * core.players if position.scores is None else position.scores
    if len(scores) != core.players:
        raise BadValue(f"scores needs one number for each of the {core.players} seats, not {len(scores)}.")
    extended = state.options.mode == Mode.EXTENDED
    low, high = (-1_000_000, state.options.target_score - 1) if extended else (0, core.round - 1)
    if house_rules:  # which may give any points
        low, high = -1_000_000, 1_000_000
    core.scores[: core.players] = [whole("A score", score, low, high) for score in scores]
