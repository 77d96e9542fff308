"""Hand and Foot in words: its aim, rulebook and refusals."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from cardlab.basics.english import amount, capital, listed
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, View
from cardlab.engine.events import Event, with_sentence
from cardlab.games.hand_and_foot.rules.cards import (
    COUNTS,
    CUT_POINTS,
    PAIR,
    PICKUP,
    SMALLEST_SET,
    THREES,
    WILDS,
    cards_in_words,
    drawn_in_words,
    one,
    plural,
    set_in_words,
    several,
    spoken,
)
from cardlab.games.hand_and_foot.rules.legality import KEPT, TAKE_BACKS
from cardlab.games.hand_and_foot.rules.options import HIGH_CARD, LOW_CARD, OPENINGS_BY_ROUND, HandAndFootOptions
from cardlab.games.hand_and_foot.rules.state import TEAMS, Rule, team_of

if TYPE_CHECKING:
    from cardlab.games.hand_and_foot.definition import HandAndFoot

_OF_A_TURN = ("drew", "melded", "added", "closed", "dirtied", "opened", "discarded")


def set_name(kind: str, rank: str) -> str:
    return capital(set_in_words(kind, rank))


def books(count: int, kind: str) -> str:
    return f"a {kind} book" if count == 1 else f"{COUNTS.get(count, count)} {kind} books"


def needs(options: HandAndFootOptions) -> dict[str, int]:
    """The books that a team needs to go out, by kind."""
    needed = {"clean": options.clean_books_needed, "dirty": options.dirty_books_needed}
    return {kind: count for kind, count in needed.items() if count}


def books_needed(options: HandAndFootOptions) -> str:
    return listed(books(count, kind) for kind, count in needs(options).items()) or "no books"


def _pickup_refusal(options: HandAndFootOptions, view: View) -> str:
    if not options.pile_pickup:
        return "Nobody may take cards from the discard pile at this table."
    if view["drawn"]:
        return "You take the pile instead of drawing, and you have already drawn."
    if view["needed"][team_of(view["seat"])] is not None:
        return "You may take the pile only once your team has opened."
    if not view["pile"]:
        return "The discard pile is empty."
    top = view["pile"][0]
    if top in (*THREES, *WILDS):
        return f"The pile cannot be taken with {one(top)} on top."
    if view["hand"].count(top) < PAIR:
        return f"To take the pile you need two {plural(top)} in your hand, to meld with its top card."
    if view["seat"] in view["in_foot"] and len(view["hand"]) + len(view["pile"]) - SMALLEST_SET < KEPT:
        return "That would leave you fewer than two cards of your foot. Draw instead."
    return f"You have no book of {plural(top)}, so there is nothing to choose. Just take the pile."


def _turn_refusal(options: HandAndFootOptions, view: View, move: str, rule: Rule) -> str | None:
    """Why a move does not suit this point of the turn, whatever set it is for."""
    team = team_of(view["seat"])
    needed, laid = view["needed"][team], view["laid"][team]
    use = "elsewhere" if options.wild_books or options.two_points != options.joker_points else "with a pair"
    match rule:
        case Rule.PERMISSION if view["asker"] is not None:
            return "Your partner has asked to go out. Answer yes or no."
        case Rule.PERMISSION if move in ("yes", "no"):
            return "Nobody has asked you anything."
        case Rule.PERMISSION if move.startswith("take pile"):
            return "That would leave you fewer than two cards of your foot before you could ask. Draw instead."
        case Rule.PERMISSION:
            return "That would leave you fewer than two cards, so you would have to go out. Ask your partner first."
        case Rule.PERMISSION_BINDS if options.players == TEAMS:
            return "You have no partner to ask. You may go out whenever you are able to."
        case Rule.PERMISSION_BINDS if move == "ask" and view["permission"]:
            return f"You may ask only once in a turn, and the answer was {view['permission']}."
        case Rule.PERMISSION_BINDS if move == "ask":
            return "You cannot go out before you have picked up your foot, so there is nothing to ask yet."
        case Rule.PERMISSION_BINDS:
            return "The answer was no, so you must keep two cards: one to discard and one to hold."
        case Rule.TURN if move == "draw":
            return "You have already drawn. Meld if you like, and then discard one card."
        case Rule.TURN if not view["drawn"]:
            return "Start your turn by drawing two cards."
        case Rule.DISCARD if move.startswith("take pile"):
            return _pickup_refusal(options, view)
        case Rule.CLOSED_SETS if move.startswith("take pile"):
            return f"Your team's set of {plural(view['pile'][0])} is still open, so the cards must join it."
        case Rule.DISCARD:
            return f"You have no {spoken(move.split()[1])} to discard."
        case Rule.OPENING_COUNT if move != "take back":
            return f"You have laid {laid} of the {needed} points needed to open. Lay more before you discard."
        case Rule.OPENING_COUNT if view["opening"]:
            return f"You have taken your cards back {TAKE_BACKS} times in this turn, so now finish the opening."
        case Rule.OPENING_COUNT:
            return "Cards can be taken back only while an opening is still short of its total."
        case Rule.OPENING if view["best_opening"] < needed:
            return f"Your team needs {needed} points to open, and the most you can lay is {view['best_opening']}."
        case Rule.OPENING:
            return f"With a wild there you could not reach the {needed} points needed to open. Use it {use}."
        case Rule.GOING_OUT:
            home = "set" if options.open_sets_count_for else "book"
            return f"Your last card would count for you in a {home}, so you must meld it, not discard it."
        case Rule.TWO_BOOKS:
            return (
                f"To go out your team needs {books_needed(options)}, and this would leave it without. "
                "Keep two cards: one to discard and one to hold."
            )
    return None


def refusal(definition: "HandAndFoot", view: View, move: str, rule: Rule) -> str:
    """Why the seat with this view may not make a move."""
    options = definition.options
    if sentence := _turn_refusal(options, view, move, rule):
        return sentence
    if move == "mix ranks":
        return "The cards of a set must all have the same rank. Only wilds can join them. Lay one set at a time."
    verb, *words = move.split()
    cards, rank = (words, words[0]) if verb == "meld" else (words[:1], words[-1])
    ranks = plural(rank)
    match rule:
        case Rule.TURN:
            card = next(iter(Counter(cards) - Counter(view["hand"])))
            held = view["hand"].count(card)
            have = f"only {several(held, card)}" if held else f"no {spoken(card)}"
            return f"You can meld only your own cards, and you have {have}."
        case Rule.SET:
            return "A new set needs at least three cards: three of one rank, or two and a wild."
        case Rule.THREES:
            if ranks == "wilds":
                return "Wilds cannot make a set of their own."
            return f"{'Red 3s' if options.meld_threes else '3s'} cannot be melded at this table."
        case Rule.WILDS if rank in THREES:
            return "A wild cannot stand in for a 3."
        case Rule.WILDS:
            return f"Until it is closed, a set needs more natural cards than wilds. That takes more {ranks} first."
        case Rule.CLOSED_SETS:
            return f"Your team's set of {ranks} is still open. Add to it instead of starting another."
    return f"Your team has no {set_in_words(words[-2], rank)} to add to."


def move_in_words(view: View, move: str) -> str:
    match move.split():
        case ["discard", card]:
            return f"discard {one(card)}"
        case ["meld", *cards]:
            return f"lay {cards_in_words(cards)}"
        case ["add", card, _, "open", rank]:
            return f"add {one(card)} to the {plural(rank)}"
        case ["add", card, _, kind, rank]:
            return f"add {one(card)} to the {set_in_words(kind, rank)}"
        case ["take", "pile", *purpose]:
            return " ".join(["take the pile", *purpose])
    return {"ask": "ask to go out", "take back": "take the cards back"}.get(move, move)


def _new_set(cards: Sequence[str]) -> str:
    naturals, wilds = [card for card in cards if card not in WILDS], [card for card in cards if card in WILDS]
    if not naturals:
        return f"a set of {COUNTS.get(len(wilds), len(wilds))} wilds"
    return f"{cards_in_words(naturals)} with {cards_in_words(wilds)}" if wilds else cards_in_words(naturals)


def _melds(events: Sequence[Event]) -> list[str]:
    """What was laid as new sets, what was added to older ones, and where the wilds went."""
    new: dict[int, list[str]] = {}
    added: list[str] = []
    wilds: dict[str, list[str]] = {}
    for event in events:
        if event.kind == "melded":
            new[event["set"]] = [event["rank"], event["rank"], event["card"]]
        elif event.kind == "added":
            older = wilds.setdefault(event["rank"], []) if event["card"] in WILDS else added
            new.get(event["set"], older).append(event["card"])
    sets = [_new_set(cards) for cards in new.values()]
    homes = [f"{cards_in_words(cards)} on the {plural(rank)}" for rank, cards in wilds.items() if cards]
    clauses = {"laid": listed(sets), "added": cards_in_words(added), "put": listed(homes)}
    return [f"{verb} {what}" for verb, what in clauses.items() if what]


def told_together(events: Sequence[Event], names: Sequence[str]) -> list[Event]:
    """The same events, with the player's run of moves that they open on told in one sentence, by the first."""
    run = list(takewhile(lambda event: event.kind in _OF_A_TURN and event.seat == events[0].seat, events))
    if len(run) < 2 or (seat := run[0].seat) is None:
        return list(events)

    def of_kind(kind: str) -> list[Event]:
        return [event for event in run if event.kind == kind]

    drew = [f"drew {drawn_in_words(event['first'], event['second'])}" for event in of_kind("drew")]
    discarded = [f"discarded {one(event['card'])}" for event in of_kind("discarded")]
    *most, last = [*drew, *_melds(run), *discarded]
    comma = "," if len(most) > 1 or any(" and " in clause for clause in (*most, last)) else ""
    moves = f"{', '.join(most)}{comma} and {last}" if most else last
    sentences = [f"{names[seat]} {moves}.", *map(str, of_kind("opened"))]
    if closed := [f"a {set_in_words(event['kind_of_set'], event['rank'])}" for event in of_kind("closed")]:
        sentences.append(f"That closed {listed(closed)}.")
    sentences += map(str, of_kind("dirtied"))
    silent = [with_sentence(event, "") for event in run[1:]]
    return [with_sentence(run[0], " ".join(sentences)), *silent, *events[len(run) :]]


# The rulebook


def _values(options: HandAndFootOptions) -> str:
    first = options.tens_from
    high = "a 10, Jack, Queen or King" if first == 10 else f"{one(str(first))} to King"
    if first == 4:
        naturals = f"A 4 to King counts {HIGH_CARD}"
    else:
        naturals = f"A {'4' if first == 5 else f'4 to {first - 1}'} counts {LOW_CARD}, {high} {HIGH_CARD}"
    if options.two_points == options.joker_points:
        wilds = f"Jokers and 2s are wild, and count {options.two_points}."
    else:
        wilds = f"Jokers and 2s are wild. A Joker counts {options.joker_points}, and a 2 counts {options.two_points}."
    if options.has_red_threes:
        threes = f"A black 3 counts {options.three_points:,}, and a red 3 counts {options.red_three_points:,}."
    else:
        threes = f"A 3 counts {options.three_points:,}."
    return f"{naturals}, and an Ace {options.ace_points}. {wilds} {threes}"


def _opening(options: HandAndFootOptions) -> str:
    start = "The first cards that a team melds in a round are its opening, and must count"
    by_score = (
        f"{options.opening:,} or more. A team with {options.high_opening_from:,} points needs {options.high_opening:,}."
    )
    played = options.rounds or options.max_rounds
    openings = options.round_openings[:played]
    by_round = [
        f"{points:,} {'from' if number == OPENINGS_BY_ROUND < played else 'in'} round {number}"
        for number, points in enumerate(openings, 1)
        if points is not None
    ]
    if not by_round:
        return f"{start} {by_score}"
    others = f" In any other round they must count {by_score}" if None in openings else ""
    return f"{start} at least {listed(by_round)}.{others}"


def _pile(options: HandAndFootOptions) -> str:
    if not options.pile_pickup:
        return "Nobody ever takes cards from the discard pile."
    return (
        f"Once your team has opened you may, instead of drawing, take the top {PICKUP} discards, or all if there are "
        "fewer. You must meld the top one at once with two like it from your hand, and it cannot be a 3 or a wild. "
        "If you have a book of that rank, the three may join it or start a new set. "
        "In your foot, you must be left with at least two cards."
    )


def _threes(options: HandAndFootOptions) -> str:
    if not options.meld_threes:
        threes = "3s cannot be melded."
    elif options.has_red_threes:
        threes = "Black 3s may make a set of their own, but red 3s cannot be melded."
    else:
        threes = "3s may make a set of their own."
    if options.wild_books:
        return f"{threes} Wilds alone may make a set, in any mix. As a book it is neither clean nor dirty."
    return f"{threes} Wilds alone make no set."


def _bonuses(options: HandAndFootOptions) -> str:
    bonuses = {"each clean book": options.clean_bonus, "each dirty book": options.dirty_bonus}
    if options.wild_books:
        bonuses["each book of wilds"] = options.wild_bonus
    bonuses["going out"] = options.out_bonus
    if not any(bonuses.values()):
        return "There is no bonus for a book or for going out."
    return f"A team gets {listed(f'{points:,} for {what}' for what, points in bonuses.items())}."


def rulebook(definition: "HandAndFoot", *, paper: bool = False) -> dict[Rule, tuple[str, str]]:
    """Each rule's source, and its text under the options in force. On `paper` it is only for people at a table."""
    options = definition.options
    partners, dealt = options.players > TEAMS, options.hand_size + options.foot
    teams = f"Play in teams of {options.players // TEAMS} partners" if partners else "Each plays as a team of one"
    if options.hand_size == options.foot:
        piles = f"two piles of {options.foot}: your hand and your foot"
    else:
        piles = f"two piles: your hand of {options.hand_size} and your foot of {options.foot}"
    by_score = None in options.round_openings[: options.rounds or options.max_rounds]
    keeping = "Going out needs no discard. If you do not go out, you must keep one card to discard and one to hold."
    # People cut for themselves, and need no limits to bring a turn or a game to an end.
    chance = (
        f"In every round, each player who cuts exactly {dealt} cards off the stock earns a bonus of {CUT_POINTS} "
        f"points. Here chance decides who does: {options.exact_cut_rate * 100:.3g}% of cuts are exact."
    )
    take_backs = "" if paper else f", up to {TAKE_BACKS} times a turn"
    stopped = "" if paper else f" After {amount(options.max_rounds, 'round')} the game is stopped without a winner."
    return {
        Rule.VALUES: (PRINTED, _values(options)),
        Rule.TABLE: (PRINTED, f"{teams}, with {options.decks} decks shuffled together."),
        Rule.SEATING: (
            RULING,
            "The two teams sit in alternate seats. A deck has 52 cards and two Jokers, and suits never matter"
            f"{', but for the colour of a 3' if options.has_red_threes else ''}. "
            "Each round the deal moves one seat to the left.",
        ),
        Rule.CUT: (
            PRINTED,
            f"Each player tries to lift exactly {dealt} cards off the stock, and then puts the count right. "
            f"An exact cut earns the team {CUT_POINTS}.",
        ),
        Rule.CUT_CHANCE: (STAND_IN, "" if paper else chance),
        Rule.HAND_AND_FOOT: (
            PRINTED,
            f"Your {dealt} cards make {piles}. You may not look at the foot until your hand is used up.",
        ),
        Rule.INTO_FOOT: (
            RULING,
            "If you meld the last card of your hand, pick up your foot and carry on. "
            "If you discard it, the foot waits for your next turn.",
        ),
        Rule.TURN: (
            PRINTED,
            "The player on the dealer's left starts. On your turn, draw two cards. "
            "Then you may meld, which means laying cards from your hand on the table in sets.",
        ),
        Rule.DISCARD: (RULING, f"You never have to meld. End your turn by discarding one card. {_pile(options)}"),
        Rule.SET: (PRINTED, "A set is three or more cards of the same rank."),
        Rule.OPENING: (PRINTED, _opening(options)),
        Rule.OPENING_COUNT: (
            RULING,
            "An opening may be several sets, and its wilds count. One player lays it all in one turn. Until it reaches "
            f"the total the cards can be taken back{take_backs}."
            + (" The score at the start of the round decides the total." if by_score else ""),
        ),
        Rule.PARTNERS: (
            PRINTED,
            "Once a team has opened, each partner may start new sets of any value, and add to any of the team's sets."
            if partners
            else "Once you have opened, you may start new sets of any value, and add to any of your sets.",
        ),
        Rule.WILDS: (
            PRINTED,
            "A wild can stand in for any rank but 3s and 2s. "
            "Until a set is closed, it must have more natural cards, the ones that are not wild, than wilds.",
        ),
        Rule.THREES: (RULING, _threes(options)),
        Rule.BOOK: (
            PRINTED,
            f"At {options.book} cards a set closes and becomes a book. "
            "A book with no wilds is clean, or red. One with any wild is dirty, or black.",
        ),
        Rule.CLOSED_SETS: (
            RULING,
            "The card that closes a set must keep to the limit on wilds too. After that a book takes more of its rank "
            "and any number of wilds, but a wild makes a clean book dirty. "
            "A team may start a second set of a rank only when the first is closed.",
        ),
        Rule.TWO_BOOKS: (PRINTED, f"A team needs {books_needed(options)}."),
        Rule.TWO_BOOKS_FOR: (
            RULING,
            "Those books are needed for going out. A team without them still scores."
            if options.clean_books_needed or options.dirty_books_needed
            else "A team may go out whatever it has on the table.",
        ),
        Rule.GOING_OUT: (
            PRINTED,
            "You go out by playing all of your foot. You may discard the last card only if it cannot be melded"
            + ("." if options.open_sets_count_for else ", or if melding it would count against you."),
        ),
        Rule.PERMISSION: (
            PRINTED,
            "Before you go out, you must ask your partner."
            if partners
            else "There is nobody to ask before you go out.",
        ),
        Rule.PERMISSION_BINDS: (
            RULING,
            "Ask before you meld down to fewer than two foot cards, and only once in a turn. Every partner must agree. "
            f"After a no you may not go out in that turn; after a yes you may, but need not. {keeping}"
            if partners
            else keeping,
        ),
        Rule.ROUND_END: (RULING, "The round ends when a player goes out, or when a player cannot draw two cards."),
        Rule.SCORING: (
            PRINTED,
            "Cards in books and in open sets count for your team. Cards in hands and in unplayed feet count against it."
            if options.open_sets_count_for
            else "Cards in books count for your team. "
            "Cards in open sets, in hands and in unplayed feet count against it.",
        ),
        Rule.BONUSES: (RULING, _bonuses(options)),
        Rule.GAME: (
            PRINTED,
            f"The game lasts {amount(options.rounds, 'round')}, and the higher score wins."
            if options.rounds
            else f"The first team to reach {options.target_score:,} points wins.",
        ),
        Rule.GAME_END: (
            RULING,
            "If the scores are level after the last round, the game is a draw."
            if options.rounds
            else "Scores are checked after each round. If both teams have reached the target the higher wins, "
            f"and a tie plays on.{stopped}",
        ),
    }
