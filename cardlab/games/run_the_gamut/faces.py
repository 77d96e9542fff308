"""How Run the Gamut's cards look, on a screen and on paper."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, piece
from cardlab.drawing.picture import DeckColumns, Pack, Pile, lettering
from cardlab.engine.game import Game
from cardlab.games.run_the_gamut.definition import RunTheGamut
from cardlab.games.run_the_gamut.rules.cards import SCALES_ON_A_CARD
from cardlab.games.run_the_gamut.rules.options import poles
from cardlab.games.run_the_gamut.words import rulebook

BALLOTS = {"fits": "✓ Fits", "misfit": "✗ Misfit"}
SHORT_NAME = 18  # letters that fit under an emoji


class Faces:
    """Draws the pictures of a game's deck."""

    def __init__(self, game: Game) -> None:
        definition = game.definition
        assert isinstance(definition, RunTheGamut)
        self.emoji = definition.pictures.emoji
        self.wordy = not all(emoji and len(name) <= SHORT_NAME for name, emoji in self.emoji.items())

    def card(self, name: str, do: dict[str, Any] | None = None, note: str = "", **attributes: Any) -> Markup:
        """In a deck with long names, or without emoji, every card is wider."""
        selector = ".cl-card.rg-card.rg-wordy" if self.wordy else ".cl-card.rg-card"
        emoji = self.emoji[name]
        face = [h("i", emoji) if emoji else None, h("small", name)]
        return piece(selector, f"{name}, {note}" if note else name, do, face, title=name, **attributes)


def scale_bar(scale: str) -> Markup:
    """A scale, from one pole to the other."""
    first, second = poles(scale)
    return h("div.rg-scale", h("b", first), h("span"), h("b", second), role="img", aria_label=f"The scale: {scale}")


def ballots(names: Iterable[str], against: Collection[int]) -> Markup:
    """Everyone's vote, shown together."""
    votes = [(name, "misfit" if seat in against else "fits") for seat, name in enumerate(names)]
    shown = (h("span.rg-ballot", h("small", name), h("b", BALLOTS[vote]), cls=[f"rg-{vote}"]) for name, vote in votes)
    return h("div.cl-row.cl-centred", shown, role="group", aria_label="The votes")


# On paper: the pictures, and the Gamut and Challenge cards, which a table only counts.

OUR_PICTURES = "the pictures are our own, not the published ones."
OUR_SCALES = "the scales on the Gamut cards are our own choice."
_JOINED = re.compile("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]")  # what adds to an emoji, and takes no room
STYLE = """
.cl-cut-out .rg-card i { font-size: var(--emoji); line-height: 1.2; }
.cl-cut-out .rg-card small { max-width: 52mm; font-size: var(--letters); overflow-wrap: anywhere; }
.cl .cl-card:is(.rg-gamut-card, .rg-challenge-card) { align-content: space-evenly; padding: 0 3mm; text-align: center; }
.cl .cl-card.rg-gamut-card { grid-template-columns: minmax(0, 1fr); place-items: stretch; }
.cl .rg-gamut-card > b, .cl .rg-challenge-card > b { font-size: 8mm; }
.cl .rg-gamut-card > b small { display: block; margin-top: 1mm; font-size: 3mm; font-weight: 400; }
.rg-gamut-card .rg-scale { display: grid; grid-template-columns: auto auto; gap: 1.5mm 2mm; }
.rg-gamut-card .rg-scale b { font-size: var(--letters); text-align: left; }
.rg-gamut-card .rg-scale b:last-child { text-align: right; }
.rg-gamut-card .rg-scale span { grid-area: 2 / 1 / 3 / 3; background: #1c2430; }
.rg-challenge-card i { font-size: 32mm; font-style: normal; font-weight: 800; color: #b8261c; }
.rg-challenge-card small { font-size: 3.8mm; line-height: 1.25; }
"""


def _gamut_cards(scales: Sequence[str]) -> dict[str, list[str]]:
    """Every scale is on a card. The last card is filled up from the first."""
    ring, each = [*scales, *scales], min(SCALES_ON_A_CARD, len(scales))
    return {f"Gamut {at // each + 1}": ring[at : at + each] for at in range(0, len(scales), each)}


def _gamut_face(scales: Sequence[str]) -> Markup:
    def bar(scale: str) -> Markup:
        on_one_line = 74 / sum(map(len, poles(scale)))
        words_unbroken = 68 / sum(max(map(len, pole.split())) for pole in poles(scale))
        size = max(min(4.4, max(on_one_line, 2.6 if len(scale) <= 70 else 2), words_unbroken), 2)
        return h("div", scale_bar(scale), style=f"--letters:{size:.1f}mm")

    return h(
        "span.cl-card.rg-gamut-card", h("b", "Gamut", h("small", "Starting a row? You pick one.")), map(bar, scales)
    )


def _challenge_face(name: str) -> Markup:
    words = (
        "Is that picture out of order? Make your case, and everybody votes. "
        "If you win, keep this card. If you lose, give it up."
    )
    return h("span.cl-card.rg-challenge-card", h("b", name), h("i", "⚑"), h("small", words))


def pack(game: Game) -> Pack:
    """The cards to print."""
    definition, faces = game.definition, Faces(game)
    assert isinstance(definition, RunTheGamut)
    deck, options = definition.pictures, definition.options
    gamut, ours = _gamut_cards(deck.scales), options.deck is None

    def picture(name: str) -> Markup:
        emoji = max(1, len(_JOINED.sub("", deck.emoji[name])))
        return faces.card(name, style=f"--letters:{lettering(name, 7)}mm;--emoji:{max(min(32, 40 // emoji), 8)}mm")

    piles = [
        Pile(dict.fromkeys(deck.names, 1), picture, "Picture", OUR_PICTURES if ours else ""),
        Pile(dict.fromkeys(gamut, 1), lambda name: _gamut_face(gamut[name]), "Gamut", OUR_SCALES if ours else ""),
        Pile({"Challenge": options.challenges_each * game.players}, _challenge_face, "Challenge"),
    ]
    return Pack(
        [pile for pile in piles if any(pile.copies.values())],
        turn="one player's go, whether they open a run, lay pictures or pass. A challenge is part of that turn",
        rounds=False,
        scores=False,
        style=STYLE,
        rulebook=rulebook(definition, paper=True),
        unprinted=["disagreement", "voting"],
        columns=DeckColumns(notes=["ratings"], detail="scale"),
    )
