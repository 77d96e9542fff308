"""A sandbox for draw chains: deal any hands, switch the stacking rules, and watch."""

from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount, usual_names
from cardlab.basics.errors import BadValue
from cardlab.drawing.controls import fold, menu, option_controls, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.replay import Slideshow
from cardlab.drawing.scene import Story
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.games.grimy.faces import Faces
from cardlab.games.grimy.picture import ENDINGS
from cardlab.games.grimy.rules.cards import card_and_colour, draws, face_of, is_wild_card
from cardlab.games.grimy.words import running_total

SWITCHES = ("stacking", "mixed_stacks", "wild_escapes_draw", "big_draws_need_black", "players")
EXAMPLES = {
    "A chain of +2s": (
        "red 3",
        ["red +2, green 7, blue 1", "blue +2, red 9, G", "green +2, black 4, blue 8", "black +10, red 5, G"],
    ),
    "The chain of 15": (
        "black 3",
        ["black +5, green 7, blue 1", "black +10, red 9, red 1", "green +2, black 4, blue 8", "red +2, red 5, G"],
    ),
}


def _chain_played(table: Table) -> Table:
    """The mover starts a chain if possible, and everyone answers who can."""
    draw_cards = {name for card, name in table.game.definition.cards.items() if draws(face_of(card))}
    while not table.is_over and (not table.taken or table.view(0)["owed"]):
        answers = [move for move in table.legal_moves if card_and_colour(move)[0] in draw_cards]
        if not answers and not table.taken:
            break
        table.play((answers or table.legal_moves)[0])
    return table


def _fitted(game: Game, top: str, hands: list[list[str]]) -> list[list[str]]:
    """As many hands as there are players; new seats get two cards from the deck."""
    hands = hands[: game.players]
    stock = game.replace(players=len(hands)).position(hands=hands, top=top).snapshot()["stock"]
    return hands + [stock[2 * seat : 2 * seat + 2] for seat in range(game.players - len(hands))]


class Sandbox:
    """The hands and the top card that the user has set, and a replay of the chain that follows."""

    table: Table  # once the chain has ended

    def __init__(self, game: Game) -> None:
        self._game, self._seat, self._at = game, 0, 0
        self._top, self._hands = "", list[list[str]]()
        try:
            self.on_example(next(iter(EXAMPLES)))
        except BadValue:  # the user's deck lacks those cards
            self.on_deal()

    @property
    def _names(self) -> list[str]:
        return usual_names(self._game.players)

    def _set(self, game: Game, top: str, hands: list[list[str]]) -> None:
        """Nothing changes if the cards are impossible."""
        table = _chain_played(game.position(hands=hands, top=top))
        self._game, self._top, self._hands, self.table = game, top, hands, table
        self._slides = Slideshow(Story(table, ALL_UP).scenes, timeline=False)
        self._at, self._seat = self._slides.last, min(self._seat, game.players - 1)

    def on_example(self, name: str) -> None:
        top, hands = EXAMPLES[name]
        self._set(self._game, top, _fitted(self._game, top, [hand.split(", ") for hand in hands]))

    def on_deal(self) -> None:
        """A random deal, and if possible one in which seat 0 can start a chain."""
        for _ in range(50):
            keys = self._game.deal().snapshot()
            self._set(self._game, keys["top"], keys["hands"])
            if self.table.taken:
                return

    def on_option(self, name: str, value: Any) -> None:
        game = with_option(self._game, name, value)
        self._set(game, self._top, _fitted(game, self._top, self._hands))

    def on_top(self, value: str) -> None:
        self._set(self._game, value, self._hands)

    def on_seat(self, seat: int) -> None:
        self._seat = seat

    def on_give(self, card: str) -> None:
        hands = [list(hand) for hand in self._hands]
        hands[self._seat].append(card)
        self._set(self._game, self._top, hands)

    def on_remove(self, seat: int, at: int) -> None:
        hands = [list(hand) for hand in self._hands]
        del hands[seat][at]
        self._set(self._game, self._top, hands)

    def on_go(self, to: int | None = None, value: str = "0") -> None:
        self._at = self._slides.within(to, value)

    def _summary(self) -> str:
        events = [event for step in self.table.history for event in step.events]
        totals = [event["owed"] for event in events if event.kind == "chained"]
        if not totals:
            advice = "Give them a draw card of that colour, and another card."
            return f"{self._names[0]} has no chain to start on {self._top}. {advice}"
        ending = next(event for event in events if event.kind in ENDINGS)
        how = {"escaped": "cancels it with a G", "went-out": "goes out, so nobody draws"}.get(ending.kind)
        how = how or f"takes {amount(ending['cards'], 'card')}"
        return f"The chain runs {running_total(totals)}. {self._names[ending.seat or 0]} {how}."

    def _hand(self, faces: Faces, seat: int) -> Markup:
        name, hand, chosen = self._names[seat], self._hands[seat], seat == self._seat
        choose = button(name, act("seat", seat=seat), chosen and "cl-main", aria_pressed=str(chosen).lower())
        if len(hand) == 1:
            return h("div.cl-row", choose, faces.card(hand[0]))
        cards = (
            faces.card(card, act("remove", seat=seat, at=at), f"remove from {name}") for at, card in enumerate(hand)
        )
        return h("div.cl-row", choose, cards)

    def _editor(self) -> Markup:
        faces, cards = Faces(self._game), list(self._game.definition.cards.values())
        tops = {card: card for card in cards if not is_wild_card(card)}
        palette = (faces.card(card, act("give", card=card), f"give to {self._names[self._seat]}") for card in cards)
        return h(
            "div.cl-stack.gr-editor",
            h("div.cl-row", menu("Top card", self._top, tops, act("top"))),
            h("p.cl-quiet", "Click a card in a hand to take it away. A player's last card stays."),
            h("div.cl-fields", (self._hand(faces, seat) for seat in range(self._game.players))),
            h("p.cl-quiet", f"Click a card below to give it to {self._names[self._seat]}."),
            h("div.cl-row", palette),
        )

    def draw(self) -> Markup:
        examples = (button(name, act("example", name=name)) for name in EXAMPLES if not self._game.options["deck"])
        return join(
            h(
                "div.cl-stack.gr-switches",
                h("div.cl-row", examples, button("Random hands", act("deal"))),
                option_controls(self._game, SWITCHES),
                h("p.cl-note.gr-summary", self._summary(), " Here everyone answers who can.", role="status"),
            ),
            self._slides.draw(self._at),
            fold("Deal your own hands", self._editor(), open=True),
        )
