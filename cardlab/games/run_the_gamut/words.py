"""Run the Gamut in words: its aim, rulebook and refusals."""

from typing import TYPE_CHECKING

from cardlab.basics.english import amount, listed
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, View
from cardlab.engine.events import Event
from cardlab.games.run_the_gamut.rules.cards import WHERE
from cardlab.games.run_the_gamut.rules.options import Voting, poles
from cardlab.games.run_the_gamut.rules.state import Rule

if TYPE_CHECKING:
    from cardlab.games.run_the_gamut.definition import RunTheGamut


def where(view: View, slot: str) -> str:
    """A slot in words, during a turn. The inside one is named by the card on its right."""
    earlier = [card for card in view["row"] if card not in view["laid"].values()]
    return f"just left of {earlier[-1]}" if slot == "inside" and earlier else WHERE[slot]


def aim(definition: "RunTheGamut") -> str:
    """The game in two sentences, for someone who has never seen it."""
    options = definition.options
    return "Be the first to get rid of your pictures, by laying them in order, such as from smallest to biggest. " + (
        "Anyone who thinks that a picture is out of place can challenge it, and then everybody votes."
        if options.challenges_each
        else "Nobody has a Challenge card, so every picture stays where it is laid."
    )


def rulebook(definition: "RunTheGamut", *, paper: bool = False) -> dict[Rule, tuple[str, str]]:
    """Each rule's source, and its text under the options in force. On `paper` it is only for people at a table."""
    options, deck = definition.options, definition.pictures
    size = f"{amount(len(deck.names), 'picture')} and {amount(len(deck.scales), 'scale')}"
    ratings = (
        " Bots get their opinions from model-labelled ratings: "
        "an AI model rated the pictures on each scale, and it may be wrong. "
        "They vote as they believe, unless they are set to vote tactically."
    )
    stand_in = f"The deck has {size}.{'' if paper else ratings}"
    own = f"The deck is your own: {size}."
    if not deck.rated and not paper:
        own += " It has no ratings, so only people can play."
    tastes = (
        f"Bots differ too: each is typically {options.disagreement:g} points in 100 off the deck's rating."
        if options.disagreement
        else "At this table the bots all think alike."
    )
    tactics = ""
    if options.voting == Voting.TACTICAL and not paper:
        tactics = " Bots vote against a player who has no cards left, whatever they think."
    return {
        Rule.CARDS: (
            PRINTED,
            "You lay picture cards, and object with Challenge cards. "
            "A Gamut card lists four scales, such as Smallest to Biggest.",
        ),
        Rule.PICTURES: (STAND_IN, own if options.deck else stand_in),
        Rule.DEAL: (
            PRINTED,
            f"Each player gets {amount(options.pictures_each, 'picture')} "
            f"and {amount(options.challenges_each, 'Challenge card')}.",
        ),
        Rule.OPEN_RUN: (
            PRINTED,
            "The leader draws a Gamut card, chooses one of its scales, and lays exactly one picture. That opens a run: "
            "a row that goes from the scale's first word, on the left, to its second, on the right.",
        ),
        Rule.THREE_SLOTS: (
            PRINTED,
            "Once a run is open, a turn is up to three pictures: "
            "one at the left end of the row, one just left of the rightmost card, and one at the right end.",
        ),
        Rule.SLOTS_FIXED: (
            RULING,
            "The three slots are those of the row as it was when your turn began. Use any of them, in any order. "
            "If the row is one card, two can go on its left.",
        ),
        Rule.FIT: (
            PRINTED,
            "The row should stay in the scale's order. A picture that is out of order may be challenged.",
        ),
        Rule.FIT_IS_OPINION: (
            RULING,
            "What fits is a matter of opinion, so you may lay any picture in any slot. Only a challenge removes it."
            + (f" {tastes}" if deck.rated and not paper else ""),
        ),
        Rule.PASS: (PRINTED, "Play goes clockwise. You may pass, and still lay pictures on a later turn."),
        Rule.SWEEP: (
            PRINTED,
            "When everyone has passed, one after another, whoever laid the last picture sweeps the row away "
            "and leads a new run.",
        ),
        Rule.SWEEP_WHO: (
            RULING,
            "Whoever laid the last picture must pass too, before the sweep. One that was taken back does not count.",
        ),
        Rule.CHALLENGE: (
            PRINTED,
            "At any point, any player may use a Challenge card to object to the last picture laid. "
            "A picture can be challenged only once, and the one that opens a run not at all.",
        ),
        Rule.CHALLENGE_WHEN: (
            RULING,
            "“At any point” means just after each turn, when the other players are asked, clockwise. "
            "They may challenge any picture of that turn, one at a time, until a challenge is won.",
        ),
        Rule.VOTE: (
            PRINTED,
            "The challenger and the defendant, who laid the picture, each make their case. Then everybody votes. "
            f"A tie goes to the defendant.{tactics}",
        ),
        Rule.VOTE_SECRET: (RULING, "Everybody must vote. The votes are secret until they are all shown together."),
        Rule.CHALLENGE_WON: (
            PRINTED,
            "If the challenge wins, the challenger keeps the Challenge card. The defendant takes the picture back "
            "and draws one more. Then it is the next player's turn.",
        ),
        Rule.CHALLENGE_LOST: (PRINTED, "If the challenge loses, the picture stays and the Challenge card is gone."),
        Rule.WIN: (
            PRINTED,
            "The first player to lay all their pictures wins, but may not say so until the next player has laid one.",
        ),
        Rule.WIN_WHEN: (
            RULING,
            "The win stands as soon as anyone else lays a picture, or all the others have passed. "
            "Before that, a challenge can undo it.",
        ),
        Rule.SECRET_COUNT: (PRINTED, "You need not tell anyone how many pictures you hold."),
        Rule.COUNTING: (
            RULING,
            "Anyone who watches may keep count of the pictures that you hold."
            if paper
            else "Anyone who watches can count, so bots know how many pictures you hold. "
            "The screen does not count for you, even when a hand is empty.",
        ),
        Rule.NO_CHALLENGES_LEFT: (
            PRINTED,
            "When the Challenge cards are all gone, the player with the fewest pictures wins."
            if options.end_without_challenges
            else "When the Challenge cards are all gone, the game goes on without them.",
        ),
        Rule.NO_CHALLENGES_WHEN: (
            RULING,
            "The Challenge cards have run out when the last is lost in a vote, so never if none was dealt. "
            "Players who tie for the fewest pictures share the win."
            if options.end_without_challenges
            else "Only laying all your pictures wins.",
        ),
        Rule.RESHUFFLE: (
            RULING,
            "Swept pictures and used Gamut cards are shuffled and used again when they are needed. If there is no "
            "picture to draw, you draw none. If the deck has fewer than four scales, a Gamut card lists them all.",
        ),
    }


def refusal(definition: "RunTheGamut", view: View, move: str, rule: Rule) -> str:
    """Why the seat with this view may not make a move."""
    (verb, _, thing), phase = move.partition(" "), view["phase"]
    not_held = f"You can lay only a picture from your hand, and you have no {thing}."
    match rule:
        case Rule.VOTE_SECRET:
            return f"Everybody must vote first: does {view['challenged']} fit, or not?"
        case Rule.VOTE:
            return "Nobody has challenged a picture, so there is nothing to vote on."
        case Rule.CHALLENGE if thing in view["upheld"]:
            return f"There has already been a vote on {thing}, and a picture can be challenged only once."
        case Rule.CHALLENGE:
            return f"The run opened with {thing}, and an opening picture cannot be challenged."
        case Rule.CHALLENGE_WHEN if phase != "ask":
            return "The time to challenge is just after somebody else's turn, and you need a Challenge card."
        case Rule.CHALLENGE_WHEN if verb == "challenge":
            return f"Only a picture from the turn just played can be challenged, and {thing} is not one."
        case Rule.CHALLENGE_WHEN:
            return "First say whether you challenge a picture from the turn just played, or allow them all."
        case Rule.OPEN_RUN if phase == "scale":
            return f"You lead, so first choose a scale from the Gamut card: {listed(view['gamut'], 'or')}."
        case Rule.OPEN_RUN if phase == "open":
            return not_held if verb == "open" else "You have chosen the scale. Now open the run with one picture."
        case Rule.OPEN_RUN:
            return f"The run is already open, on {view['scale']}. Lay a picture in one of the three slots, or pass."
        case Rule.THREE_SLOTS if verb in view["laid"]:
            return f"You have already laid {view['laid'][verb]} {where(view, verb)}. A slot takes one picture a turn."
        case Rule.THREE_SLOTS:
            return not_held
    if verb == "pass":
        return "You have laid a picture, so this turn is no pass. Say 'done' to end it."
    return "You have not laid a picture yet. Lay one, or pass."


def move_in_words(view: View, move: str) -> str:
    """A move as a learner would say it."""
    verb, _, what = move.partition(" ")
    if verb in WHERE:
        return f"lay {what} {where(view, verb)}"
    return {"open": f"open with {what}", "scale": what, "done": "end my turn", "allow": "no challenge"}.get(verb, move)


def cases(challenged: Event, scale: str) -> tuple[str, str]:
    """What a bot would say as the challenger, and as the defendant. Neither claims what it does not believe."""
    (low, high), card, left, right = poles(scale), challenged["card"], challenged["left"], challenged["right"]

    def nearer(one: str, pole: str, other: str) -> str:
        return f"{one} is nearer the {pole} end than {other}"

    def views(stance: str) -> tuple[list[str], list[str]]:
        """What speaks for the card, and what against it."""
        early, late = stance in ("before-left", "both"), stance in ("after-right", "both")
        sides = [(left, early, high, low), (right, late, low, high)]
        return (
            [nearer(card, good, other) for other, wrong, good, _ in sides if other and not wrong],
            [nearer(card, bad, other) for other, wrong, _, bad in sides if other and wrong],
        )

    faults, merits = views(challenged["attack"])[1], views(challenged["defence"])[0]
    attack = f"Out of order! To me, {faults[0]}." if faults else f"I might put {card} there too, but I want a vote."
    if challenged["defence"] == "fits":
        return attack, f"It fits. To me, {', and '.join(merits)}."
    if merits:
        return attack, f"Look at its other side: surely {merits[0]}."
    return attack, f"I admit that {card} is a stretch. Will you let me off?"
