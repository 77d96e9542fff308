"""How pictures, scales and votes look."""

from collections.abc import Collection, Iterable
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, piece
from cardlab.engine.game import Game
from cardlab.games.run_the_gamut.definition import RunTheGamut
from cardlab.games.run_the_gamut.rules.deck import poles

BALLOTS = {"fits": "✓ Fits", "misfit": "✗ Misfit"}
SHORT_NAME = 18  # letters that fit under an emoji


class Faces:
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
    first, second = poles(scale)
    return h("div.rg-scale", h("b", first), h("span"), h("b", second), role="img", aria_label=f"The scale: {scale}")


def ballots(names: Iterable[str], against: Collection[int]) -> Markup:
    """Everyone's vote, shown together."""
    votes = [(name, "misfit" if seat in against else "fits") for seat, name in enumerate(names)]
    shown = (h("span.rg-ballot", h("small", name), h("b", BALLOTS[vote]), cls=[f"rg-{vote}"]) for name, vote in votes)
    return h("div.cl-row.cl-centred", shown, role="group", aria_label="The votes")
