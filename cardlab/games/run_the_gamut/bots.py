"""How Run the Gamut's bots play: the greedy bot, who is ahead, and what a trained bot sees in a move."""

import math

from cardlab.engine.bits import member_at, members
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, Features, best_by, note
from cardlab.games.run_the_gamut.rules.cards import (
    CHALLENGE,
    INSIDE,
    LEFT,
    MAX_HAND,
    MISFIT,
    OPEN,
    SCALE,
    is_slot,
    is_vote,
    parts_of,
)
from cardlab.games.run_the_gamut.rules.legality import cards_laid
from cardlab.games.run_the_gamut.rules.play import challenges_held, index_for, votes_to_remove
from cardlab.games.run_the_gamut.rules.state import (
    ANY_ROOM,
    State,
    card_at,
    feels_bold,
    ganged_up_on,
    neighbours,
    opinion,
    room_between,
    votes_against,
    was_taken_back,
)

# The greedy bot

STRETCH = 15  # a bluff is at most this many points out of place
FITS_AT_AN_END, FITS_INSIDE = 2000, 2500  # above any bluff; a card inside leaves the ends their room
SURE = 0.7  # more than evens, as a challenger's estimate overlooks that the defendant had reasons too


@rule
def hand_on_scale(state: State, seat: int, scale: int) -> tuple[float, float]:
    """The mean and the variance of a seat's opinions of its hand."""
    total = squares = 0.0
    for block in range(state.n_blocks):
        for member in members(state.held[seat, block]):
            held = opinion(state, seat, scale, member_at(block, member))
            total, squares = total + held, squares + held * held
    mean = total / state.sizes[seat]
    return mean, squares / state.sizes[seat] - mean * mean


@rule
def agreement(state: State, gap: float) -> float:
    """The chance that somebody else finds two cards in order, given one's own gap. Four errors lie between."""
    if not state.options.disagreement:
        return 1.0 if gap >= 0 else 0.0
    return 0.5 + 0.5 * math.erf(gap / (2 * state.options.disagreement * math.sqrt(2)))


@rule
def laying_appeal(state: State, seat: int, slot: int, card: int) -> float:
    """Lay what fits, is likely to be accepted, and uses up least room. Now and then, bluff."""
    safe, index = not challenges_held(state, seat), index_for(state, slot)
    # A card that was voted out waits for another run. So does a last card that would be.
    if not safe and (was_taken_back(state, card) or ganged_up_on(state, state.sizes[seat] - 1)):
        return -1.0
    before = room_between(state, seat, card_at(state, index - 1), card)
    behind = room_between(state, seat, card, card_at(state, index))
    least_room = min(before, behind)
    if least_room < 0:
        stretch = ANY_ROOM if safe else STRETCH
        return least_room + stretch if feels_bold(state, seat) else -1.0
    approval = 1.0 if safe else agreement(state, before) * agreement(state, behind)
    if approval < 0.5:
        return -1.0
    used = behind if slot == LEFT else least_room
    return (FITS_INSIDE if slot == INSIDE else FITS_AT_AN_END) + 100 * approval - used


@rule
def chance_of_removing(state: State, seat: int, card: int) -> float:
    """How likely a seat thinks it is that enough bystanders would back its challenge."""
    if ganged_up_on(state, state.sizes[state.player]):
        return 1.0
    left, right = neighbours(state, card)
    fits = agreement(state, room_between(state, seat, left, card)) * agreement(
        state, room_between(state, seat, card, right)
    )
    bystanders, chance, ways = state.core.players - 2, 0.0, 1.0
    for backers in range(bystanders + 1):
        if 1 + backers >= votes_to_remove(state.core.players):
            chance += ways * math.pow(1 - fits, float(backers)) * math.pow(fits, float(bystanders - backers))
        ways *= (bystanders - backers) / (backers + 1)
    return chance


@rule
def appeal(state: State, move: int) -> float:
    """To pass, to stop, to allow and to vote "fits" are each worth 0."""
    (verb, thing), seat = parts_of(move), state.core.to_move
    if is_slot(verb):
        return laying_appeal(state, seat, verb, thing)
    if verb == SCALE:  # a hand that is spread out has cards for both ends
        _, variance = hand_on_scale(state, seat, thing)
        return variance
    if verb == OPEN:
        mean, _ = hand_on_scale(state, seat, state.scale)
        return -abs(opinion(state, seat, state.scale, thing) - mean)
    if verb == CHALLENGE:  # against a player who has gone out there is nothing to lose
        chance = chance_of_removing(state, seat, thing)
        return chance - SURE if state.out == NOTHING else chance + 1
    if move == MISFIT:
        return 1.0 if votes_against(state, seat) else -1.0
    return 0.0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    return -state.sizes[seat]


@rule
def card_in(state: State, move: int) -> int:
    verb, thing = parts_of(move)
    return thing if is_slot(verb) or verb == OPEN else NOTHING


# What a trained bot sees in a move. It has opinions as any bot has, and votes as the option says.

SPAN = 50  # half of a scale, by which amounts are scaled


class Feature(Features):
    LAYS_A_CARD = -1, "gets rid of a card"
    LOOKS_RIGHT = 2, "lays a card that the others are likely to accept"
    CANNOT_BE_CHALLENGED = 2, "lays a card when nobody else can challenge"
    BLUFFS = -0.5, "lays a card that looks out of order"
    BLUFFS_BADLY = -1, "lays a card that looks far out of order"
    RISKS_FEW_CHALLENGERS = 0, "chances a card when few Challenge cards are left"
    RISKS_EARLIER_CARDS = 0, "tries for one more card in the same turn"
    RISKS_WHEN_BEHIND = 0, "chances a card to catch up with a player who has fewer"
    TRIES_AGAIN = -2, "lays a card that has already been voted out of this run"
    GOES_OUT = 0.5, "lays your last card"
    WALKS_INTO_A_VOTE = -3, "lays a last card that the others will vote out, whatever they think"
    GOES_INSIDE = 0.5, "goes inside the row, which leaves the ends their room"
    USES_UP_ROOM = -0.5, "uses up much of the room at an end of the row"
    SHUTS_OUT_THE_LEADER = 0, "uses up room when another player has fewer cards"
    SHEDS_AN_EXTREME = 0, "gets rid of a card from an end of the scale"
    SPREADS_YOUR_HAND = 1, "chooses a scale on which your cards are well spread out"
    OPENS_IN_THE_MIDDLE = 1, "opens with a card from the middle of your hand"
    OPENS_AT_AN_END = 0, "opens with a card from an end of the scale"
    CHALLENGES = -2, "risks a Challenge card"
    LIKELY_TO_WIN_THE_VOTE = 3, "challenges a card that the others are likely to vote out"
    HOLDS_UP_THE_LEADER = 0, "challenges a player who has fewer cards than you"
    STOPS_A_WIN = 60, "challenges a player who would otherwise win"
    RISKS_YOUR_LAST_CHALLENGE = 0, "may cost your last Challenge card"
    ENDS_IT_WHILE_AHEAD = 1, "may use up the Challenge cards while you hold the fewest pictures"
    ENDS_IT_WHILE_BEHIND = -1, "may use up the Challenge cards while another player holds fewer pictures"
    VOTES_AS_YOU_THINK = 60, "votes by how the cards look to the bot"


@rule
def cards_behind(state: State, seat: int) -> int:
    """How many more cards a seat holds than the best placed of the others."""
    fewest = MAX_HAND
    for other in range(state.core.players):
        if other != seat:
            fewest = min(fewest, state.sizes[other])
    return state.sizes[seat] - fewest


@rule
def note_risk(state: State, seat: int, card: int, before: float, behind: float) -> None:
    approval = agreement(state, before) * agreement(state, behind)
    note(state, Feature.LOOKS_RIGHT, approval)
    note(state, Feature.RISKS_FEW_CHALLENGERS, (1 - approval) / challenges_held(state, seat))
    note(state, Feature.RISKS_EARLIER_CARDS, (1 - approval) * cards_laid(state) / 2)
    if cards_behind(state, seat) > 0:
        note(state, Feature.RISKS_WHEN_BEHIND, 1 - approval)
    if min(before, behind) < 0:
        note(state, Feature.BLUFFS)
        note(state, Feature.BLUFFS_BADLY, -min(before, behind) / SPAN)
    if was_taken_back(state, card):
        note(state, Feature.TRIES_AGAIN)
    if ganged_up_on(state, state.sizes[seat] - 1):
        note(state, Feature.WALKS_INTO_A_VOTE)


@rule
def note_laying(state: State, seat: int, slot: int, card: int) -> None:
    index = index_for(state, slot)
    before = room_between(state, seat, card_at(state, index - 1), card)
    behind = room_between(state, seat, card, card_at(state, index))
    note(state, Feature.LAYS_A_CARD)
    note(state, Feature.SHEDS_AN_EXTREME, abs(opinion(state, seat, state.scale, card) - SPAN) / SPAN)
    if state.sizes[seat] == 1:
        note(state, Feature.GOES_OUT)
    if challenges_held(state, seat):
        note_risk(state, seat, card, before, behind)
    else:
        note(state, Feature.CANNOT_BE_CHALLENGED)
    if slot == INSIDE:
        note(state, Feature.GOES_INSIDE)
        return
    used = min(max(behind if slot == LEFT else before, 0.0), 2 * SPAN) / SPAN
    note(state, Feature.USES_UP_ROOM, used)
    if cards_behind(state, seat) > 0:
        note(state, Feature.SHUTS_OUT_THE_LEADER, used)


@rule
def note_challenge(state: State, seat: int, card: int) -> None:
    chance = chance_of_removing(state, seat, card)
    note(state, Feature.CHALLENGES)
    note(state, Feature.LIKELY_TO_WIN_THE_VOTE, chance)
    if state.out != NOTHING:
        note(state, Feature.STOPS_A_WIN)
    if state.sizes[state.player] < state.sizes[seat]:
        note(state, Feature.HOLDS_UP_THE_LEADER, chance)
    if state.challenges[seat] == 1:
        note(state, Feature.RISKS_YOUR_LAST_CHALLENGE, 1 - chance)
    if state.options.end_without_challenges:
        ending = Feature.ENDS_IT_WHILE_AHEAD if cards_behind(state, seat) <= 0 else Feature.ENDS_IT_WHILE_BEHIND
        note(state, ending, (1 - chance) / challenges_held(state, NOTHING))


@rule
def features(state: State, move: int) -> None:
    (verb, thing), seat = parts_of(move), state.core.to_move
    if is_slot(verb):
        note_laying(state, seat, verb, thing)
    elif verb == SCALE:
        _, variance = hand_on_scale(state, seat, thing)
        note(state, Feature.SPREADS_YOUR_HAND, 2 * variance / SPAN**2)
    elif verb == OPEN:
        held, (mean, _) = opinion(state, seat, state.scale, thing), hand_on_scale(state, seat, state.scale)
        note(state, Feature.OPENS_IN_THE_MIDDLE, 1 - abs(held - mean) / SPAN)
        note(state, Feature.OPENS_AT_AN_END, abs(held - SPAN) / SPAN)
    elif verb == CHALLENGE:
        note_challenge(state, seat, thing)
    elif is_vote(move) and (move == MISFIT) == votes_against(state, seat):
        note(state, Feature.VOTES_AS_YOU_THINK)
