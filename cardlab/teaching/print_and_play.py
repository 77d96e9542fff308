"""A game on paper: its cards to cut out, its rules, and a form for playtests."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import read, styles
from cardlab.drawing.picture import Pack, Pile, lettering, picture_of
from cardlab.engine.game import Game
from cardlab.engine.house_rules import EXAMPLE, name_of
from cardlab.engine.registry import as_game
from cardlab.files.playtests import form_columns
from cardlab.files.reading import as_path
from cardlab.teaching.paper_rules import players_in_words
from cardlab.teaching.printing import PrintablePage, paper_rules_html

# All sizes are in millimetres.
WIDTH, HEIGHT = 63, 88
ACROSS = DOWN = 3
TICK = 6  # the length of a cut mark
MOST_CARDS = 2_000
FORM_ROWS = 20
STYLE = Path(__file__).with_suffix(".css")


class Paper(NamedTuple):
    name: str
    width: float
    height: float


PAPERS = {paper.name: paper for paper in (Paper("A4", 210, 297), Paper("Letter", 215.9, 279.4))}

Cards = Sequence[tuple[Pile, str]]


def _cut_marks() -> Markup:
    """Faint lines between the cards, and black marks beyond their ends."""
    right, bottom = ACROSS * WIDTH, DOWN * HEIGHT
    xs, ys = range(0, right + 1, WIDTH), range(0, bottom + 1, HEIGHT)
    lines = [f"M{x} 0V{bottom}" for x in xs] + [f"M0 {y}H{right}" for y in ys]
    marks = [f"M{x} -1V-{TICK}M{x} {bottom + 1}V{bottom + TICK}" for x in xs]
    marks += [f"M-1 {y}H-{TICK}M{right + 1} {y}H{right + TICK}" for y in ys]
    paths = h("path", d="".join(lines), stroke="#999"), h("path", d="".join(marks), stroke="#000")
    return h("svg.cl-cuts", paths, viewBox=f"0 0 {right} {bottom}", aria_hidden="true")


def _front(game: Game, pile: Pile, name: str) -> Markup:
    caption = [game.title, name if len(name) <= 20 else pile.name, "stand-in" if pile.stand_in else ""]
    return h("div.cl-cut-out", pile.face(name), h("small", Markup(" · ").join(h("bdi", it) for it in caption if it)))


def _back(game: Game, pile: Pile) -> Markup:
    title = h("span", h("b", game.title, style=f"font-size:{lettering(game.title, 8)}mm"), pile.name)
    return h("div.cl-cut-out", h("span.cl-card.cl-back", title))


def _sheets(game: Game, cards: Cards, backs: bool) -> Iterator[Markup]:
    """The cards lie in the middle of the page, so a back that runs from right to left meets its front."""
    starts = range(0, len(cards), ACROSS * DOWN)
    for number, start in enumerate(starts, 1):
        nine = cards[start : start + ACROSS * DOWN]
        label = h("p.cl-margin", f"Sheet {number} of {len(starts)}. Print at 100%: a card is {WIDTH} by {HEIGHT} mm.")
        yield h("section.cl.cl-paper.cl-cards", h("div", (_front(game, *card) for card in nine), _cut_marks(), label))
        if backs:
            yield h("section.cl.cl-paper.cl-cards.cl-backs", h("div", (_back(game, pile) for pile, _ in nine)))


def _tables_served(games: Iterable[Game], pack: Pack) -> list[Game]:
    """Those for which the pack has the cards."""

    def cards(pack: Pack) -> Counter[tuple[str, str]]:
        return Counter({(pile.name, name): count for pile in pack.piles for name, count in pile.copies.items()})

    return [each for each in games if cards(picture_of(each).pack(each)) <= cards(pack)]


def _contents(pack: Pack, served: Sequence[Game]) -> list[str]:
    counts = (amount(sum(pile.copies.values()), f"{pile.name} card".strip()) for pile in pack.piles)
    stand_ins = (f"Stand-in: {pile.stand_in}" for pile in pack.piles if pile.stand_in)
    players = players_in_words([each.players for each in served])
    return [f"This pack has {listed(counts)}, which is enough for {players}. {pack.note}".strip(), *stand_ins]


def _rules(game: Game, pack: Pack, games: Mapping[int, Game], served: Sequence[Game]) -> Markup:
    contents = h("div.cl-contents", (h("p", line) for line in _contents(pack, served)))
    sheet = h("div.cl-sheet", h("h1", f"The rules of {game.title}"), contents, paper_rules_html(game, games))
    return h("section.cl.cl-paper.cl-words", sheet)


def _deck_file(game: Game) -> str | None:
    """For a deck that is too long to type. The name comes from the cards, so that no other deck has it."""
    if not game.built_in or "deck" not in game.changes or game.definition.no_bots:
        return None
    return f"{game.name}-deck-{hashlib.sha256(repr(game.deck).encode()).hexdigest()[:6]}.csv"


def _how_to_compare(game: Game) -> Markup:
    """The code that loads this very game, to be typed from paper."""
    if game.definition.no_bots:
        return h("p.cl-quiet", "Only people can play this game, so there are no simulated games to compare with.")
    deck_file = _deck_file(game)
    options = game.recipe(in_full=False) | ({"deck": deck_file} if deck_file else {})
    arguments = [repr(game.name), *(f"{name}={value!r}" for name, value in options.items())]
    own = [] if game.built_in else [game.title]
    own += [name for name in map(name_of, game.house_rules) if not name.startswith(EXAMPLE)]
    words = [
        "To compare your games with simulated ones, type this table into a spreadsheet under the same headings, "
        "save it as games.csv, and run the code below.",
        deck_file and f" It needs {deck_file}, which was saved beside these pages.",
        own and f" First give cardlab.register the class or the .py file of {listed(own)}.",
    ]
    loading = Markup(", ").join(h("span", each) for each in arguments)
    code = h("pre.cl-code", "import cardlab\ngame = cardlab.load(", loading, ")\ncardlab.playtests(game, 'games.csv')")
    return join(h("p.cl-quiet", words), code)


def _form(game: Game, pack: Pack, largest: Game) -> Markup:
    columns = form_columns(largest, rounds=pack.rounds, scores=pack.scores)
    who = largest.side_noun
    advice = {
        "Players": "How many played.",
        "Winner": f"Write 1 if the {who} that began the game won, 2 for the next {who} clockwise, and so on. "
        "Write “1 & 2” for a shared win, “draw” if nobody won, and “unfinished” if you stopped early.",
        "Turns": f"Count everybody's turns together. A turn is {pack.turn}.",
        "Minutes": "From the deal to the end, without breaks.",
        **({"Scores": f"Each {who}'s final score, numbered as the winner is."} if pack.scores else {}),
    }
    rows = (h("tr", h("td", number), (h("td") for _ in columns[1:])) for number in range(1, FORM_ROWS + 1))
    sheet = h(
        "div.cl-sheet",
        h("h1", f"{game.title}: playtest form"),
        h("p", "Keep one form for one set of rules: those on the rule sheet that was printed with it."),
        h("p", "Fill in a row for each game, and leave blank what you did not count. Take turns to go first."),
        h("dl.cl-advice", (join(h("dt", column), h("dd", words)) for column, words in advice.items())),
        h("table.cl-form", h("thead", h("tr", (h("th", name) for name in columns))), h("tbody", rows)),
        _how_to_compare(game),
    )
    return h("section.cl.cl-paper.cl-words", sheet)


@dataclass(frozen=True)
class Printout(PrintablePage):
    """Whole pages. A notebook shows only the first, since there may be dozens."""

    _style: Markup = field(repr=False)
    _paper: Paper = field(repr=False)
    _first: Markup = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the pages as one HTML file. An edited deck goes beside it, under the name that the form gives."""
        super().save(path)
        if name := _deck_file(self._game):
            self._game.save_deck(as_path(path).with_name(name))

    def as_html(self) -> str:
        pages = f"@page {{ size: {self._paper.name}; margin: 14mm }} @page cards {{ margin: 0 }}"
        head = h("head", Markup('<meta charset="utf-8">'), h("title", self._title), self._style, h("style", pages))
        body = h("body.cl-printout", h("p.cl.cl-how", self._text), self._body)
        return "<!doctype html>\n" + str(h("html", head, body, lang="en"))

    def _repr_html_(self) -> str:
        how = h("p.cl", f"{self._text} This is the first sheet. For them all, call ", h("code", 'save("cards.html")'))
        return str(join(self._style, how, h("div.cl-preview", self._first)))


def print_and_play(game: Game | str, *, paper: str = "A4", backs: bool = False) -> PrintablePage:
    """A game's cards at poker size, with its rule sheet and a playtest form. `save` it as HTML, and print that.

    `paper` is "A4" or "Letter". With `backs`, each sheet of cards is followed by its backs, for printing on both sides.
    """
    game, size = as_game(game), look_up("paper", paper, PAPERS)
    if not isinstance(backs, bool):
        raise BadValue(f"backs is True or False, not {backs!r:.60}.")
    pack = picture_of(game).pack(game)
    count = sum(sum(pile.copies.values()) for pile in pack.piles)
    if not count:
        raise BadValue(f"{game.title} has no cards to print. Give its definition a census, or its Picture a pack.")
    if count > MOST_CARDS:
        raise BadValue(f"This deck has {count:,} cards. The limit for printing is {MOST_CARDS:,}.")
    cards = [(pile, name) for pile in pack.piles for name, copies in pile.copies.items() for _ in range(copies)]
    sheets = list(_sheets(game, cards, backs))
    sides = "on both sides, flipping on the long edge" if backs else "on one side"
    fronts = sheets[::2] if backs else sheets
    how = (
        f"{amount(count, 'card')} on {amount(len(fronts), 'sheet')}, then the rules and a playtest form. "
        f"Print on {size.name} paper, {sides}, at 100% (not 'fit to page')."
    )
    if deck_file := _deck_file(game):
        how += f" Keep {deck_file}, which is saved beside these pages: the form names it."
    measures = f".cl-paper {{ --paper-width: {size.width}mm; --paper-height: {size.height}mm }}"
    style = h("style", Markup("\n".join([styles(game), read(STYLE), pack.style, measures])))
    games = game.at_each_size()
    served = _tables_served(games.values(), pack)
    body = join(sheets, _rules(game, pack, games, served), _form(game, pack, served[-1]))
    return Printout(game, f"{game.title}: print and play", body, how, style, size, sheets[0])
