"""GridGrind in words: its aim, rulebook and refusals."""

from typing import TYPE_CHECKING

from cardlab.basics.english import amount, listed
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, View
from cardlab.games.gridgrind.rules.cards import COLUMNS, SPELT, face, slot_in_words, slot_names
from cardlab.games.gridgrind.rules.state import Rule

if TYPE_CHECKING:
    from cardlab.games.gridgrind.definition import GridGrind


def aim(definition: "GridGrind") -> str:
    """The game in two sentences, for someone who has never seen it."""
    options = definition.options
    helped = "add theirs" if options.attackers_get_support else "add theirs to a defender's"
    return (
        "Knock out your opponent's cards until a column is empty, then attack it to win. "
        f"Cards attack along their arrows: the bigger number wins, and face-up cards in the back row {helped}."
    )


def rulebook(definition: "GridGrind", *, paper: bool = False) -> dict[Rule, tuple[str, str]]:
    """Each rule's source, and its text under the options in force. On `paper` it is only for people at a table."""
    o, cards = definition.options, definition.copies.total()
    flips = "one support card" if o.flips_per_turn == 1 else amount(o.flips_per_turn, "support card")
    return {
        Rule.DECK: (
            PRINTED,
            (
                f"The deck is your own, of {cards} cards."
                if o.deck
                else "The deck has 44 cards: six 1s, five each of 2 to 7, and four each of 8 and 9."
            )
            + " Every card shows a value and its Influence Arrows.",
        ),
        Rule.ARROWS: (
            STAND_IN,
            "Each card has the arrows that your deck gives it."
            if o.deck
            else "A 1, 2 or 3 points left, forward and right. A 4, 5 or 6 points left and right. "
            "A 7, 8 or 9 points forward.",
        ),
        Rule.SETUP: (
            PRINTED,
            (
                "Both players get the same half of the shuffled deck, each in its own order."
                if o.mirrored_decks
                else "Each player gets half of the shuffled deck."
            )
            + f" Lay two rows of {SPELT[o.width]}: the Attack Line in front, face up, and the Support Line behind it, "
            "face down. Your other cards are your library.",
        ),
        Rule.PEEK: (PRINTED, "You may look at your own Support Line at any time. Attack Lines are always face up."),
        Rule.HIDDEN: (
            RULING,
            "Nobody may look into a library. Anyone may look at the discards. "
            + ("Choose who starts." if paper else "The first player starts."),
        ),
        Rule.PHASES: (PRINTED, "A turn has four phases: Attack, Defend, Compare and Restock."),
        Rule.ATTACK: (
            PRINTED,
            "On your turn, say which of your Attack Line cards attack. A card attacks only where its arrows point.",
        ),
        Rule.ONE_ATTACKER: (PRINTED, "Two cards may not attack the same card."),
        Rule.ATTACK_REACH: (
            RULING,
            "An arrow reaches the next row, straight ahead or one column aside, and never round the edge. "
            "Each attacker has one target: an Attack Line card, or a column with no cards at all. "
            "An empty column takes only one attacker too.",
        ),
        Rule.MUST_ATTACK: (
            RULING,
            ("You must make at least one attack if you can." if o.must_attack else "You need not attack.")
            + " With no attack, go straight to Restock.",
        ),
        Rule.DEFEND: (
            PRINTED,
            f"The defender then turns {flips} face up." if o.flips_per_turn else "The defender turns no card up.",
        ),
        Rule.DEFEND_LIMITS: (
            RULING,
            f"Each time you are attacked you must turn up exactly {flips}, while any is face down. "
            "A card that is turned up stays face up."
            if o.flips_per_turn
            else "Being attacked does not let you turn up a support card.",
        ),
        Rule.SUPPORT: (PRINTED, "A support card adds its value to your Attack Line cards that its arrows point at."),
        Rule.SUPPORT_FACE_UP: (
            RULING,
            "Only face-up supports count. They help "
            + ("attackers and defenders alike" if o.attackers_get_support else "defenders but not attackers")
            + ", and each card that they point at gets the full value.",
        ),
        Rule.COMPARE: (
            PRINTED,
            "In each fight, both sides add up their card and its supports. The bigger total wins, and "
            + ("the attacker wins a tie." if o.attacker_wins_ties else "a tie is a failed attack.")
            + " A defeated card is discarded.",
        ),
        Rule.FAILED_ATTACK: (
            RULING,
            "Each fight is settled by itself, all at the same moment. "
            + (
                "The loser's front card is defeated, even if it was the attacker."
                if o.attacker_can_die
                else "A defender that loses is defeated, but an attacker that fails stays."
            )
            + " Supports stay.",
        ),
        Rule.EMPTY_COLUMN: (PRINTED, "If you are attacked in an empty column, you lose the game."),
        Rule.EMPTY_COLUMN_WHEN: (
            RULING,
            "A column is empty when both of its slots are. That is judged at Compare"
            + (", so the defender has time to destroy the attacker." if o.ones_are_mighty else "."),
        ),
        Rule.RESTOCK: (
            PRINTED,
            "In your Restock, each gap in your Attack Line is filled by the card behind it. "
            "Then gaps in your Support Line are filled from your library, starting at your right.",
        ),
        Rule.RESTOCK_WHO: (
            RULING,
            ("Both players restock, the attacker first." if o.both_restock else "You restock only in your own turn.")
            + " Slide up and refill until nothing moves. New supports are face down. A library is never reshuffled.",
        ),
        Rule.LAST_CARD: (PRINTED, "You may look at your last support card, and choose where it goes."),
        Rule.LAST_CARD_WHICH: (
            RULING,
            "You choose where your library's last card goes when your Support Line has more than one gap.",
        ),
        Rule.WIPE_OUT: (
            PRINTED,
            "If your whole Attack Line was destroyed, you may turn up one support card after you restock.",
        ),
        Rule.WIPE_OUT_WHEN: (RULING, "You have been wiped out if your Attack Line is empty when your Restock begins."),
        Rule.MIGHTY: (
            PRINTED,
            "A face-up 1 is a Mighty 1. At any time you may give it up to destroy "
            f"any {'one' if o.mighty_hits_face_down else 'face-up one'} of your opponent's cards, even to save a card "
            f"that is being attacked."
            if o.ones_are_mighty
            else "A 1 is a card like any other. It cannot strike.",
        ),
        Rule.MIGHTY_WHEN: (
            RULING,
            "A Mighty 1 can strike at three moments: before Attack, after Defend and after Compare. After Defend the "
            "defender chooses first, and otherwise the attacker. Take turns until both pass."
            + ("" if paper else " A player with no face-up 1 is not asked.")
            if o.ones_are_mighty
            else "There is no moment at which a 1 can strike.",
        ),
        Rule.MIGHTY_EFFECT: (
            RULING,
            "A Mighty 1 strikes from either row, at "
            + ("any card on the other grid, even a face-down one." if o.mighty_hits_face_down else "any face-up card.")
            + " Gaps stay until their owner's Restock. A fight that has lost either card is off, but if the "
            "defender's column is now empty, the attacker wins the game. A 1 that you keep fights and supports as a 1."
            if o.ones_are_mighty
            else "A 1 fights and supports as a 1.",
        ),
        Rule.STALEMATE: (
            RULING,
            "Two quiet turns in a row make the game a draw. "
            "A turn is quiet if it has no attack, and its Restock moves no card.",
        ),
    }


def card_in(view: View, seat: int, slot: str) -> str | None:
    """What a view shows in a slot such as "b2"."""
    card: str | None = view["attack" if slot[1] == "1" else "support"][seat][COLUMNS.index(slot[0])]
    return card


def move_in_words(view: View, move: str) -> str:
    seat, (verb, *where) = view["to_move"], move.split()

    def the(owner: int, slot: str) -> str:
        card = card_in(view, owner, slot)
        return f"the {'face-down card' if card in (None, '?') else face(card or '')}"

    match verb:
        case "attack":
            return f"attack column {where[1]} with {the(seat, f'{where[0]}1')} in column {where[0]}"
        case "flip":
            return f"turn up {the(seat, f'{where[0]}2')} in column {where[0]}"
        case "place":
            return f"put the last card in column {where[0]}"
        case "mighty":
            own = view["attack"][seat] + view["support"][seat]
            ones = [card for card in own if card not in (None, "?") and face(card) == 1]
            which = f" with the 1 {slot_in_words(where[0])}" if len(ones) > 1 else ""
            return f"destroy {the(1 - seat, where[1])} {slot_in_words(where[1])}{which}"
    return "attack no more" if verb == "done" else move


def pointing(card: str) -> str:
    """A card's arrows in words."""
    words = {"L": "left", "F": "forward", "R": "right"}
    return listed(words[letter] for letter in card if letter in words) or "nowhere"


_NOW = {
    "attack": "Now you choose your attacks, and then say that you are done.",
    "defend": "Now you turn up one of your face-down supports.",
    "restock": "Now you choose a gap for your last card.",
    "wipe-out": "Now you turn up one of your supports, or pass.",
}


def refusal(definition: "GridGrind", view: View, move: str, rule: Rule) -> str:
    """Why the seat with this view may not make a move."""
    options = definition.options
    seat, (_, *where) = view["to_move"], move.split()
    now = _NOW.get(view["phase"], "Now you use a Mighty 1, or pass.")
    slot = next((name if name in slot_names(options.width).values() else f"{name}1" for name in where), "a1")
    card = card_in(view, seat, slot)
    match rule:
        case Rule.ATTACK if card is None:
            return f"You have no card at the front of column {where[0]} to attack with."
        case Rule.ATTACK if card:
            return f"Your {face(card)} points {pointing(card)}, so it cannot reach column {where[1]}."
        case Rule.ATTACK_REACH if where[0] in view["attacks"]:
            return f"That card already attacks column {view['attacks'][where[0]]}, and it can have only one target."
        case Rule.ATTACK_REACH:
            return f"Column {where[1]} has no front card to attack, and it is not empty while its support is there."
        case Rule.ONE_ATTACKER:
            return f"Another of your cards already attacks column {where[1]}, and only one may."
        case Rule.MUST_ATTACK:
            return "One of your cards can attack, so you must make at least one attack."
        case Rule.DEFEND | Rule.WIPE_OUT:
            return f"You have no face-down support in column {where[0]} to turn up."
        case Rule.DEFEND_LIMITS if move == "pass":
            return "You are being attacked, so you must turn up one of your face-down supports."
        case Rule.DEFEND_LIMITS:
            return f"You cannot turn up any more supports in this turn. {now}"
        case Rule.LAST_CARD:
            return f"Column {where[0]} already has a support. Your last card goes into a gap."
        case Rule.LAST_CARD_WHICH:
            return f"You choose a place only for the last card of your library. {now}"
        case Rule.MIGHTY if not options.ones_are_mighty:
            return "At this table a 1 cannot strike."
        case Rule.MIGHTY if card and face(card) == 1:
            return "That 1 is face down. Only a face-up 1 is mighty."
        case Rule.MIGHTY:
            return f"Only a face-up 1 can strike, and you have none {slot_in_words(slot)}."
        case Rule.MIGHTY_WHEN:
            return f"A Mighty 1 strikes before Attack, after Defend or after Compare. {now}"
        case Rule.MIGHTY_EFFECT if card_in(view, 1 - seat, where[1]):
            return "At this table a Mighty 1 cannot hit a face-down card."
        case Rule.MIGHTY_EFFECT:
            return f"Your opponent has no card {slot_in_words(where[1])} to destroy."
    return f"It is not the time for that. {now}"
