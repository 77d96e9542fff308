"""Pages to print: the rule sheet, and a worksheet with its answer key."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.basics.validation import whole
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import styled
from cardlab.engine.game import Clause, Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.files.reading import as_path
from cardlab.files.writing import write_text
from cardlab.teaching.extension import teaching_of
from cardlab.teaching.house_rules import house_rules_in_words, option_in_words
from cardlab.teaching.paper_rules import changed_options, paper_rules
from cardlab.teaching.practice import question_picture
from cardlab.teaching.practice import questions as question_set

SOURCES = {
    "printed": "from the printed rules",
    "ruling": "ours, where the printed rules are silent or unclear",
    "stand-in": "ours, for a component whose printed form we do not have",
}


@dataclass(frozen=True)
class PrintablePage:
    """Shows itself in a notebook, prints as text, and can `save` itself as one HTML file."""

    _game: Game = field(repr=False)
    _title: str
    _body: Markup = field(repr=False)
    _text: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page as one HTML file, to open in a browser and print."""
        if (file := as_path(path)).suffix.lower() not in (".html", ".htm"):
            raise BadValue(f"A page's file ends in .html. Did you mean {f'{file.stem}.html'!r}?")
        write_text(file, self.as_html())

    def as_html(self) -> str:
        """What `save` writes."""
        head = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')
        body = h("body", Markup(self._repr_html_()), style="max-width:50rem;margin:1.5rem auto;padding:0 1rem")
        return "<!doctype html>\n" + str(h("html", h("head", head, h("title", self._title)), body, lang="en"))

    def _repr_html_(self) -> str:
        return str(styled(self._game, h("div.cl-sheet.cl-stack", h("h1", self._title), self._body)))

    def __str__(self) -> str:
        return f"{self._title}\n\n{self._text}"


def _changes(sentences: Sequence[str]) -> str:
    return " ".join(["House rules.", *sentences]) if sentences else ""


def _changes_on_paper(game: Game) -> str:
    def in_words(name: str) -> str:
        setting, value = game.settings[name], game.options[name]
        if isinstance(value, str) and value in setting.choices:
            return f"{setting.label}: {setting.choice_labels[setting.choices.index(value)]}."
        return f"{option_in_words(game, name)}."

    return _changes([*map(in_words, changed_options(game)), *game.added_rules])


def _sources(rules: Sequence[Clause]) -> dict[str, str]:
    meanings = SOURCES | {"house rule": "added for this table"}
    return {source: meaning for source, meaning in meanings.items() if any(rule.source == source for rule in rules)}


def _marks(rule: Clause) -> list[str]:
    return [rule.source, "changed"] if rule.changed and rule.source in SOURCES else [rule.source]


def _rules_html(game: Game, aim: str, rules: Sequence[Clause], changes: str) -> Markup:
    def mark(name: str) -> Markup:
        return h(f"span.cl-source.cl-{name.replace(' ', '-')}", name)

    def heading(name: str) -> str:
        return teaching_of(game).headings.get(name, name.replace("-", " "))

    def lines(text: str) -> Markup:
        return join(h("div", line) for line in text.splitlines())

    rows = (
        h("div", h("dt", heading(rule.name), h("br"), map(mark, _marks(rule))), h("dd", lines(rule.text)))
        for rule in rules
    )
    return join(
        h("p.cl-prose", aim),
        h("p.cl-quiet", (h("span", mark(name), f" {meaning}. ") for name, meaning in _sources(rules).items())),
        changes and h("p.cl-note", mark("changed"), " ", changes),
        h("dl.cl-rules", rows),
    )


def rules_html(game: Game) -> Markup:
    """The aim and the rules of the game on the screen, each marked with its source."""
    return _rules_html(game, game.definition.aim, list(game.rules.values()), _changes(house_rules_in_words(game)))


def paper_rules_html(game: Game, games: Mapping[int, Game]) -> Markup:
    """The same for people at any of these `tables`."""
    return _rules_html(game, *paper_rules(game, games), _changes_on_paper(game))


def rule_sheet(game: Game | str) -> PrintablePage:
    """The rules for people at a table of any size, marked as printed, ruling or stand-in, and where changed."""
    game = as_game(game)
    (aim, rules), changes = paper_rules(game, game.at_each_size()), _changes_on_paper(game)

    def indented(text: str) -> str:
        return textwrap.indent("\n".join(textwrap.fill(line, 86) for line in text.splitlines()), "  ")

    paragraphs = [
        textwrap.fill(aim, 88),
        "\n".join(f"[{name}] {meaning}" for name, meaning in _sources(rules).items()),
        textwrap.fill(changes, 88),
        *(f"{rule.name} [{', '.join(_marks(rule))}]\n{indented(rule.text)}" for rule in rules),
    ]
    body = _rules_html(game, aim, rules, changes)
    return PrintablePage(game, f"The rules of {game.title}", body, "\n\n".join(filter(None, paragraphs)))


def worksheet(game: Game | str, *, seed: int = 0, questions: int = 10) -> PrintablePage:
    """The practice questions of a seed, for paper, with the answer key on a page of its own."""
    return question_sheet(as_game(game), seed_of(seed), whole("questions", questions, 1, 200))


def question_sheet(game: Game, seed: int, questions: int = 10, *, with_key: bool = True) -> PrintablePage:
    """`worksheet`, for arguments that are already checked."""
    asked = [each for _, each in islice(question_set(game, seed), questions)]
    answers = [each.answer or "None of them" for each in asked]
    items = (
        h(
            "li",
            h("p", h("b", each.text)),
            question_picture(each),
            h("p.cl-row", (h("span", f"☐ {c.label}") for c in each.choices)),
        )
        for each in asked
    )
    key = (
        h("li", h("b", answer), (h("div.cl-quiet", why) for why in dict.fromkeys(c.why for c in each.explained)))
        for each, answer in zip(asked, answers, strict=True)
    )
    body = join(
        h("p", "Name: ", "_" * 30),
        h("p.cl-quiet", f"Question set {seed}. {_changes_on_paper(game)}"),
        h("ol.cl-questions", items),
        with_key and h("section.cl-key", h("h2", "Answer key"), h("ol", key)),
    )
    text = "\n".join(
        f"{at}. {each.text}" + (f" Answer: {answer}." if with_key else "")
        for at, (each, answer) in enumerate(zip(asked, answers, strict=True), 1)
    )
    return PrintablePage(game, f"{game.title}: practice", body, text)
