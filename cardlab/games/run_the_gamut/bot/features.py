"""What a trained bot sees in a move of Run the Gamut. It has opinions as any bot has, and votes as the option says."""

from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING
from cardlab.engine.features import Features, note
from cardlab.games.run_the_gamut.bot.greedy import agreement, chance_of_removing, hand_on_scale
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
from cardlab.games.run_the_gamut.rules.opinions import ganged_up_on, opinion, room_between, votes_against
from cardlab.games.run_the_gamut.rules.play import challenges_held, index_for
from cardlab.games.run_the_gamut.rules.state import State, card_at, was_taken_back

SPAN = 50  # half of a scale, by which amounts are scaled


class Feature(Features):
    LAYS_A_CARD = -1, "gets rid of a card"
    LOOKS_RIGHT = 2, "lays a card that the others are likely to accept"
    CANNOT_BE_CHALLENGED = 2, "lays a card when nobody else can challenge"
    BLUFFS = -0.5, "lays a card that you yourself think is out of order"
    BLUFFS_BADLY = -1, "lays a card that is far out of order"
    RISKS_FEW_CHALLENGERS = 0, "takes a risk when few Challenge cards are left"
    RISKS_EARLIER_CARDS = 0, "takes a risk late in your turn"
    RISKS_WHEN_BEHIND = 0, "takes a risk when another player has fewer cards"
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
    VOTES_AS_YOU_THINK = 60, "votes as you think"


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
