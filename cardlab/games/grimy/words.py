"""Grimy in words: its aim, rulebook and refusals."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardlab.basics.english import amount, listed
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, View
from cardlab.games.grimy.rules.cards import (
    BIG_DRAW,
    Face,
    card_and_colour,
    is_draw_card,
    is_printed,
    is_swap,
    is_wild,
)
from cardlab.games.grimy.rules.options import Deck, DrawWhen, GrimyOptions, Mode
from cardlab.games.grimy.rules.state import Rule

if TYPE_CHECKING:
    from cardlab.games.grimy.definition import Grimy

PLACES_ON = ("", "next", "second", "third", "fourth", "fifth")


def aim(definition: "Grimy") -> str:
    """The game in two sentences, for someone who has never seen it."""
    options = definition.options
    chain = ", unless they can stack another on top and pass the chain on" if options.stacking else ""
    match = {
        Mode.SINGLE: "",
        Mode.TOURNAMENT: f" The most wins in {amount(options.rounds, 'round')} takes the game.",
        Mode.EXTENDED: f" Each round scores points, and {options.target_score:,} points win the game.",
    }[options.mode]
    draw_card = "A card with a + on it" if options.deck else "A +2, +5 or +10"
    return (
        "Be the first to get rid of all your cards. Play a card that matches the top of the pile in colour or number. "
        f"{draw_card} makes the next player pick up that many cards{chain}.{match}"
    )


def _rulings_on_other_cards(options: GrimyOptions, deck: Deck) -> dict[Rule, tuple[str, str]]:
    """The printed rules know none of these cards. Each ruling is stated only if the deck has its card."""
    other_draws = [face for face in deck.faces if is_draw_card(face) and not is_printed(face)]
    small, big = f"+1 to +{BIG_DRAW - 1}", f"+{BIG_DRAW} and over"
    if not options.stacking:
        chains = "None can be answered."
    elif options.mixed_stacks:
        chains = "Any of them answers any other."
    else:
        chains = "Small ones answer each other, and so do big ones, but the two kinds never mix."
    matching = ", or go on another Swap" if options.actions_match else ""
    texts = {}
    if Face.ZERO in deck.faces:
        texts[Rule.ZERO] = "A 0 is a number like any other. Left in your hand, it costs 5."
    if other_draws:
        texts[Rule.OTHER_DRAWS] = (
            f"A small draw card, {small}, is played like a +2. A big one, {big}, is played like a +5. {chains} "
            f"Left in your hand, a small one costs {options.plus_two_points}, a +{BIG_DRAW} to +9 costs 20, "
            "and a bigger one 25."
        )
    if any(map(is_wild, other_draws)):
        texts[Rule.WILD_DRAW] = (
            "A wild draw card goes on any card, and you name the colour. In a chain it is a draw card of its size. "
            "If it is turned up first, the first player names a colour, and then it acts like any other draw card. "
            "Left in your hand, it costs 25."
        )
    if any(map(is_swap, deck.faces)):
        texts[Rule.SWAP] = (
            "After playing a Swap, choose another player, and exchange your whole hands unseen by the rest. "
            f"A coloured Swap must have the current colour{matching}. Left in your hand, it costs 15."
        )
        texts[Rule.SWAP_LIMITS] = (
            "A Swap cannot answer a draw card. As your last card it wins the round, and turned up first it swaps "
            "nothing. Nobody has to knock for a swap that leaves them one card."
        )
    if Face.WILD_SWAP in deck.faces:
        texts[Rule.WILD_SWAP] = "A wild Swap goes on any card, and you name the colour. Left in your hand, it costs 25."
    return {rule: (RULING, text) for rule, text in texts.items()}


def rulebook(definition: "Grimy", *, paper: bool = False) -> dict[Rule, tuple[str, str]]:
    """Each rule's source, and its text under the options in force. On `paper` it is only for people at a table."""
    o, deck = definition.options, definition.parsed_deck
    cards = deck.copies.total()
    own_deck = f"The deck is your own: {cards} cards in {listed(deck.colours)}."
    stand_in_deck = (
        f"The deck has {cards} cards. Red, green, blue and black each have two of every number from 1 to 10, "
        "two Skips, two Reverses and two +2s. There are also a black +5, a black +10 and four cards marked G, "
        "which change the colour."
    )
    may_draw = {
        DrawWhen.NO_COLOUR: "You may not draw while you hold the current colour. Without it, you can choose "
        "to draw instead of matching the number or playing a G.",
        DrawWhen.NO_PLAY: "You may draw only when you have no card to play.",
        DrawWhen.ANY: "You may draw even when you could play.",
    }[o.draw_when]
    how_many = "You draw until you get a card that you may play." if o.draw_until_playable else "A draw is one card."
    forgets = f" Bots forget {o.forget_rate:.0%} of the time." if o.forget_rate and not paper else ""
    starts = "Choose who starts" if paper else "The first player starts"

    def must_follow(card: str) -> str:
        return f"{card} must have the current colour" + (f", or go on another {card}." if o.actions_match else ".")

    def mode(played: Mode, text: str) -> str:
        return text + (" That is the game being played." if o.mode == played else "")

    return {
        Rule.DECK: (STAND_IN, own_deck if o.deck else stand_in_deck),
        Rule.DEAL: (
            PRINTED,
            f"Each player gets {amount(o.hand_size, 'card')}. "
            "The next card is turned up to start the pile. Play goes clockwise.",
        ),
        Rule.FIRST_CARD: (
            PRINTED,
            "The turned card counts against the first player, even a +5 or a +10."
            if o.first_card_binds
            else "Cards are turned until a number shows. The others go back into the deck.",
        ),
        Rule.FIRST_CARD_EFFECT: (
            RULING,
            "If the turned card is a draw card, such as a +2, the first player picks up that many cards"
            f"{' or answers it' if o.stacking else ''}. A Skip skips that player. "
            "After a Reverse the same player starts, but play goes the other way. "
            "On a G, that player names a colour and then plays."
            if o.first_card_binds
            else "The turned card is a number, so it has no special effect.",
        ),
        Rule.FOLLOW_COLOUR: (PRINTED, "On your turn, play one card of the current colour from your hand."),
        Rule.MATCH_NUMBER: (
            PRINTED,
            "A card with the top card's number may be played in any colour. Its colour becomes the current colour.",
        ),
        Rule.WILD: (PRINTED, "A G changes the colour, and can be played at any time."),
        Rule.WILD_LIMITS: (
            RULING,
            "“Any time” means on any card, in your own turn. You name any colour. "
            + (
                "A G cancels any cards that you owe."
                if o.wild_escapes_draw
                else "A G cannot save you from cards that you owe."
            ),
        ),
        Rule.MUST_DRAW: (
            PRINTED,
            "If you have no card of the current colour, and play no other card, you must draw from the deck.",
        ),
        Rule.DRAW_CHOICE: (RULING, f"{may_draw} {how_many}"),
        Rule.DRAWN_CARD: (
            PRINTED,
            "If the card you draw has the current colour, you may play it at once or keep it.",
        ),
        Rule.DRAWN_CARD_LIMITS: (
            RULING,
            "You may also play a drawn G at once. Any other drawn card stays in your hand, even if its number matches.",
        ),
        Rule.SKIP: (PRINTED, f"A Skip makes the next player lose a turn. A {must_follow('Skip')}"),
        Rule.REVERSE: (PRINTED, f"A Reverse sends play the other way round. A {must_follow('Reverse')}"),
        Rule.REVERSE_TWO: (
            RULING,
            f"With two players, a Reverse {'works like a Skip' if o.reverse_skips else 'changes nothing'}.",
        ),
        Rule.DRAW_PENALTY: (
            PRINTED,
            "After a +2, a +5 or a +10, the next player draws that many cards, no more, and loses the turn.",
        ),
        Rule.STACK_TWOS: (
            PRINTED,
            "Instead of drawing for a +2, you may play another +2. The next player then owes 4, and so on."
            if o.stacking
            else "A +2 cannot be answered with another: you draw.",
        ),
        Rule.STACK_COLOUR: (
            RULING,
            ("A +2 that answers a +2 may be any colour. Otherwise a" if o.stacking else "A")
            + f" {must_follow('+2')} It never matches the number 2.",
        ),
        Rule.BIG_DRAWS: (
            PRINTED,
            f"A +5 or a +10 may be played only while {'its own colour' if o.deck else 'black'} is the current colour."
            if o.big_draws_need_black
            else "A +5 or a +10 goes on any colour, and its own colour becomes current.",
        ),
        Rule.STACK_BIG: (
            PRINTED,
            "A +10 answers a +5, and a +5 answers a +10. The next player then owes 15."
            if o.stacking
            else "A +5 or a +10 cannot be answered with the other: you draw.",
        ),
        Rule.STACK_APART: (
            RULING,
            "Any draw card answers any other, whatever its colour."
            if o.mixed_stacks and o.stacking
            else "A +2 never answers a +5 or a +10, and they never answer a +2.",
        ),
        Rule.CALL: (PRINTED, f"When you are down to one card, knock and say “Grimy”.{forgets}"),
        Rule.DUMMY_CARD: (
            PRINTED,
            "A mistake costs one card from the deck, the dummy card. "
            "Playing out of turn, playing a wrong card and forgetting to knock are mistakes.",
        ),
        Rule.DUMMY_CARD_EFFECT: (
            RULING,
            "A wrongly played card goes back to your hand, and nobody's turn changes.",
        ),
        Rule.WIN_ROUND: (PRINTED, "The first player with no cards left wins the round."),
        Rule.LAST_CARD: (
            RULING,
            "Any card may be your last. The round ends at once, and nobody draws for it.",
        ),
        Rule.RESHUFFLE: (
            RULING,
            "When the deck runs out, shuffle the pile under the top card to make a new one. "
            "If there are still too few cards, draw what there is.",
        ),
        Rule.SINGLE: (PRINTED, mode(Mode.SINGLE, "In a single round, the round's winner wins the game.")),
        Rule.TOURNAMENT: (
            PRINTED,
            mode(
                Mode.TOURNAMENT,
                f"In a tournament, best for two or three, the most wins in {amount(o.rounds, 'round')} takes it.",
            ),
        ),
        Rule.EXTENDED: (
            PRINTED,
            mode(
                Mode.EXTENDED,
                f"In extended play the first to {o.target_score} points wins, "
                f"or else the highest score after {amount(o.rounds, 'round')}.",
            ),
        ),
        Rule.SCORING: (
            PRINTED,
            f"In extended play a round's winner gains {o.win_points}. The others lose points for each card they hold: "
            "5 for a 1 to 5, 10 for a 6 to 10, 15 for a G, Skip or Reverse, 20 for a +5 and 25 for a +10. "
            "A score can go below zero.",
        ),
        Rule.SCORING_TWO: (RULING, f"A +2 left in your hand costs {o.plus_two_points}."),
        Rule.MATCH_ORDER: (
            RULING,
            f"{starts} the first round. The next player clockwise starts each later one. A tie is a shared win.",
        ),
        **_rulings_on_other_cards(o, deck),
    }


def refusal(definition: "Grimy", view: View, move: str, rule: Rule) -> str:
    """Why the seat with this view may not make a move."""
    colour, top, owed = view["colour"], view["top"], amount(view["owed"], "card")
    card, _ = card_and_colour(move)
    own, _, face = card.rpartition(" ")
    or_its_like = f" It could also go on another {face.title()}." if definition.options.actions_match else ""
    match rule:
        case Rule.SWAP if view["swapping"]:
            return "You have played a Swap, so now choose another player to swap hands with."
        case Rule.SWAP if move.startswith("swap with"):
            return "You can swap hands only just after you have played a Swap."
        case Rule.FIRST_CARD_EFFECT if colour is None:
            return f"The first card is a {top}, so name a colour before you do anything else."
        case Rule.FIRST_CARD_EFFECT:
            return f"The colour is already {colour}. Play a G if you want to change it."
        case Rule.DRAWN_CARD:
            return f"You have just drawn {view['drawn']}, so now you can only play that card or keep it."
        case Rule.DRAWN_CARD_LIMITS:
            return "There is nothing to keep, because you have not just drawn a card that you could play."
        case Rule.DRAW_CHOICE if any(held.rpartition(" ")[0] == colour for held in view["hand"]):
            return f"You hold {colour}, the current colour, so you must play a card instead of drawing."
        case Rule.DRAW_CHOICE:
            return "You have a card that you can play, so you may not draw."
        case Rule.FOLLOW_COLOUR if card not in view["hand"]:
            return f"You can play only a card from your hand, and you have no {card}."
        case Rule.FOLLOW_COLOUR:
            number = top.rpartition(" ")[2]
            needs = f"the colour {colour} or the number {number}" if number.isdigit() else f"the colour {colour}"
            return f"You cannot play {card} on {top}, because it does not have {needs}."
        case Rule.SKIP | Rule.REVERSE | Rule.SWAP:
            return f"A {rule.name.title()} must have the current colour, and that is {colour}.{or_its_like}"
        case Rule.STACK_COLOUR:
            return (
                f"Nobody owes any cards, so a {face} must have the current colour, and that is {colour}.{or_its_like}"
            )
        case Rule.BIG_DRAWS:
            return f"The {face} can be played only while the colour is {own}, and it is {colour} now."
        case Rule.WILD_LIMITS:
            return f"A G cannot save you from the {owed} that you owe."
        case Rule.STACK_APART:
            return f"A {face} does not answer a {top.rpartition(' ')[2]}, so you still owe {owed}."
        case Rule.STACK_TWOS | Rule.STACK_BIG:
            return f"Draw cards cannot be stacked at this table, so you must draw the {owed}."
    return f"You owe {owed}, and {card} is not a draw card, so it cannot pass them on."


def move_in_words(view: View, move: str) -> str:
    """A move as a learner would say it."""
    if view["swapping"]:
        other, sizes = int(move.split()[-1]), view["hand_sizes"]
        place = PLACES_ON[(other - view["to_move"]) % len(sizes)]
        return f"swap hands with the {place} player clockwise, who holds {amount(sizes[other], 'card')}"
    card, colour = card_and_colour(move)
    return f"{card}, naming {colour}" if colour else move


def running_total(totals: Iterable[int]) -> str:
    """What was owed after each card of a chain: "2 → 4 → 6"."""
    return " → ".join(map(str, totals))
