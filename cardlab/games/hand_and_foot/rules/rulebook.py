"""Hand and Foot's rules in words, under the options in force."""

from cardlab.basics.english import amount, listed
from cardlab.engine.definition import PRINTED, RULING, STAND_IN
from cardlab.games.hand_and_foot.rules.cards import PICKUP
from cardlab.games.hand_and_foot.rules.legality import TAKE_BACKS
from cardlab.games.hand_and_foot.rules.options import HIGH_CARD, LOW_CARD, OPENINGS_BY_ROUND, HandAndFootOptions
from cardlab.games.hand_and_foot.rules.scoring import CUT_POINTS
from cardlab.games.hand_and_foot.rules.state import TEAMS, Rule
from cardlab.games.hand_and_foot.rules.wording import books_needed, one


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


def rulebook(options: HandAndFootOptions) -> dict[Rule, tuple[str, str]]:
    partners, dealt = options.players > TEAMS, options.hand_size + options.foot
    teams = f"in teams of {options.players // TEAMS} partners" if partners else "each as a team of one"
    if options.hand_size == options.foot:
        piles = f"two piles of {options.foot}: your hand and your foot"
    else:
        piles = f"two piles: your hand of {options.hand_size} and your foot of {options.foot}"
    by_score = None in options.round_openings[: options.rounds or options.max_rounds]
    keeping = "Going out needs no discard. If you do not go out, you must keep one card to discard and one to hold."
    return {
        Rule.VALUES: (PRINTED, _values(options)),
        Rule.TABLE: (PRINTED, f"{options.players} play, {teams}, with {options.decks} decks shuffled together."),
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
        Rule.CUT_CHANCE: (
            STAND_IN,
            f"In every round, each player who cuts exactly {dealt} cards off the stock earns a bonus of {CUT_POINTS} "
            f"points. Here chance decides who does: {options.exact_cut_rate * 100:.3g}% of cuts are exact.",
        ),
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
            f"the total the cards can be taken back, up to {TAKE_BACKS} times a turn."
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
            else "With two players, there is nobody to ask before you go out.",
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
            f"and a tie plays on. After {amount(options.max_rounds, 'round')} the game is stopped without a winner.",
        ),
    }
