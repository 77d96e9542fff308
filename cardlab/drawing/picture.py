"""`Picture`: how a game looks, on a screen and on paper. Whatever it leaves out has a plain default."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from cardlab.basics.english import in_words, winners_named
from cardlab.drawing.markup import button, h, join, make
from cardlab.engine.definition import Extension, View
from cardlab.engine.game import Game
from cardlab.engine.variant import VariantDefinition

if TYPE_CHECKING:
    from cardlab.drawing.scene import Scene

# On paper


def lettering(text: str, largest: float) -> float:
    """The size in millimetres for text across a card: smaller for a longer word, or for more of them."""
    longest = max(map(len, text.split()), default=1)
    return round(max(min(largest, 70 / longest, 42 / len(text or " ") ** 0.5), 3), 1)


def _plain_face(name: str) -> Markup:
    corner = h("i", name) if len(name) <= 3 else None  # to be read in a fan
    return h("span.cl-card.cl-plain", corner, h("b", name, style=f"font-size:{lettering(name, 28)}mm"))


@dataclass(frozen=True)
class Pile:
    """Cards that are shuffled together, and so share a back."""

    copies: Mapping[str, int]
    """How many there are of each card, by its name."""
    face: Callable[[str], Markup] = _plain_face
    """A `.cl-card`, which is printed 57 by 82 mm."""
    name: str = ""
    """On its backs, where a game has several piles."""
    stand_in: str = ""
    """What was made up for want of the printed cards, if anything was. Each card is then marked."""
    words: Callable[[str], str] = str
    """A card in a reader's words, if its name is a code."""


@dataclass(frozen=True)
class DeckColumns:
    """What the columns of a deck's rows mean, for saying how two decks differ."""

    card: Callable[[Mapping[str, Any]], str] | None = None
    """A row's card, as the first pile names it. By default, the first columns that tell the rows apart."""
    label: str = "name"
    """The column whose words do not affect play, so that a new word there is only a new name."""
    notes: Collection[str] = ()
    """Columns that say nothing of the cards."""
    detail: str = "detail"
    """What a reader calls any other column."""


@dataclass(frozen=True)
class Pack:
    """All that a game needs on paper."""

    piles: Sequence[Pile]
    note: str = ""
    """For whoever cuts the cards out."""
    turn: str = "one player's go"
    """What the playtest form should count as a turn."""
    rounds: bool = True
    """Whether the form asks for the rounds."""
    scores: bool = True
    """Whether the form asks for the scores."""
    style: str = ""
    """CSS for the printed faces, on top of the table's."""
    rulebook: Mapping[Any, tuple[str, str]] = field(default_factory=dict)
    """Rules as they read on paper, where the game's own texts speak of bots or screens. An empty one is left out."""
    unprinted: Collection[str] = ()
    """Options that mean nothing to people at a table."""
    columns: DeckColumns = DeckColumns()


def dealt(game: Game) -> dict[str, int]:
    """The copies of each card in a deal, by the game's `census`, in the order of its `cards`."""
    definition = game.definition
    census, names = definition.census(game.deal(0).state), definition.cards
    places = {name: at for at, name in enumerate(names.values())}
    cards = sorted(census, key=lambda card: (places.get(card, -1), card if isinstance(card, int) else 0, str(card)))
    return {str(names.get(card, card)): census[card] for card in cards}


def plain_pack(game: Game) -> Pack:
    """One pile of the game's cards, each printed with its name."""
    return Pack([Pile(dealt(game))])


# On a screen

PROMPT = Markup("<!--prompt-->")
"""Where a picture wants the prompt: just above the hand. Otherwise it goes at the foot of the table."""


def last_words(scene: Scene) -> str:
    """What the last step's events said, but for who won."""
    return scene.sentence.replace(winners_named(scene.view["winners"], scene.names), "").strip()


def _plain_picture(scene: Scene) -> Markup:
    """For a game with no picture of its own: the view as a list, and a button for each move."""
    skipped = ("seat", "to_move", "outcome", "winners")
    facts = [
        h("div", h("dt", key.replace("_", " ")), h("dd", in_words(value)))
        for key, value in scene.view.items()
        if key not in skipped and value not in (None, [])
    ]
    moves = [button(move, make(move), "cl-main", key=move) for move in scene.legal or ()]
    return join(h("dl.cl-facts", facts), h("div.cl-row.cl-centred", moves))


@dataclass(frozen=True, kw_only=True)
class Picture(Extension):
    """A game's own drawing. Each function sees only what its scene's viewer may know."""

    draw: Callable[[Scene], Markup] = _plain_picture
    """The table."""
    style: str = ""
    """CSS for it."""
    prompt: Callable[[Scene], str] = lambda scene: "Your turn: choose a move."
    """What to do now, when it is the viewer's turn."""
    in_the_open: Callable[[View], bool] = lambda view: False
    """Whether the mover can decide without seeing a secret. People who share a screen then need not pass it."""
    why_won: Callable[[Scene], str] = last_words
    """Why the winners won, from the last scene."""
    sheet: Callable[[Scene], Markup | None] = lambda scene: None
    """A score sheet, beside the table."""
    move_in_words: Callable[[View, str], str] = lambda view, move: move
    """A legal move for a learner, who clicks and has never seen the notation."""
    beats: Callable[[Scene], Sequence[Scene]] = lambda scene: [scene]
    """One step as several scenes, which share its events out."""
    timeline: Callable[[Sequence[Scene]], Markup | None] = lambda scenes: None
    """An overview of a whole game, below a replay."""
    highlights: Callable[[Sequence[Scene]], Iterable[Scene]] = lambda scenes: ()
    """Those that tell more than the other scenes of their step, such as a fight."""
    pack: Callable[[Game], Pack] = plain_pack
    """The cards to print."""


def picture_of(game: Game) -> Picture:
    """The game's own picture, or the plain one, with what its house rules add."""
    from cardlab.drawing.house_rules import showing_house_rules  # which draws on this module

    own = game.definition.picture or Picture()
    return showing_house_rules(own, game.definition) if isinstance(game.definition, VariantDefinition) else own
