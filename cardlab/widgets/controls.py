"""`controls`: a game's options as ipywidgets, with the game as their value."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from cardlab.basics.errors import look_up
from cardlab.basics.validation import Setting
from cardlab.drawing.controls import AS_PRINTED, choices_of, printed_options
from cardlab.drawing.markup import h
from cardlab.drawing.page import STATIC, read
from cardlab.engine.game import Game
from cardlab.engine.options import by_topic
from cardlab.engine.registry import as_game
from cardlab.widgets.parts import Problem, push_button, set_class, stylesheet


def field_for(setting: Setting) -> Any:
    """The boxes have no limits of their own, since ipywidgets would change a number without saying why."""
    if setting.kind is bool:
        return ipywidgets.Checkbox(description=setting.label, indent=False)
    if setting.choices:
        choices = [(AS_PRINTED, None)] * setting.optional + [(text, key) for key, text in choices_of(setting).items()]
        return ipywidgets.Dropdown(description=setting.label, options=choices)
    if setting.optional or setting.kind is str:
        hint = AS_PRINTED if setting.optional else ""
        return ipywidgets.Text(description=setting.label, placeholder=hint, continuous_update=False)
    return (ipywidgets.IntText if setting.kind is int else ipywidgets.FloatText)(description=setting.label)


def _as_shown(field: Any, value: Any) -> Any:
    if isinstance(field, ipywidgets.Text):
        return "" if value is None else str(value)
    return value


class GameTrait(traitlets.TraitType[Game, Game | str]):
    """A game, which may be set by its name."""

    def validate(self, obj: Any, value: Any) -> Game:
        return as_game(value)


class Controls(ipywidgets.VBox, ipywidgets.ValueWidget):  # type: ignore[misc]
    """The widget that `controls` returns. `fields` has the widget of each option, by the option's name."""

    value = GameTrait(help="The game as set. It is always a valid one.")
    description = traitlets.Unicode()  # `interactive` sets this

    def __init__(self, game: Game, only: Iterable[str] | None = None) -> None:
        self.fields: dict[str, Any] = {}
        self._only = None if only is None else [only] if isinstance(only, str) else list(dict.fromkeys(only))
        self._filling = False  # whether the fields are being made to match the game
        self._laid_out_for: object = None
        super().__init__()
        self._style = stylesheet(read(Path(__file__).with_name("controls.css")), read(STATIC / "charts.css"))
        self._problem, self._house_rules = Problem(), ipywidgets.HTML()
        self._back = push_button("Back to the printed rules", lambda: self._choose(self._printed()))
        self.add_class("cl-controls")
        self.value = game

    @property
    def is_partial(self) -> bool:
        """Whether it has only some of the options."""
        return self._only is not None

    def _printed(self) -> dict[str, Any]:
        printed = printed_options(self.value)
        return printed if self._only is None else {name: printed[name] for name in self.fields if name in printed}

    def _topics(self) -> dict[str, list[Setting]]:
        if self._only is None:
            return by_topic(self.value.definition.Options)
        settings = {name: each for name, each in self.value.settings.items() if each.kind}
        return {"": [look_up("option", name, settings) for name in self._only]}

    def _lay_out(self) -> None:
        topics = self._topics()
        self.fields = {setting.name: field_for(setting) for settings in topics.values() for setting in settings}
        for field in self.fields.values():
            field.observe(self._edited, "value")
        groups = []
        for topic, settings in topics.items():
            fields = [self.fields[setting.name] for setting in settings]
            heading = ipywidgets.HTML(str(h("h4", topic)))
            groups += [ipywidgets.VBox([heading, *fields]).add_class("cl-topic")] if topic else fields
        presets = [
            push_button(f"{name.replace('-', ' ').capitalize()} rules", partial(self._choose, {"preset": name}))
            for name in (self.value.definition.presets if self._only is None else ())
        ]
        tools = ipywidgets.HBox([*presets, self._back]).add_class("cl-tools")
        columns = ipywidgets.Box(groups).add_class("cl-topics")
        self.children = [self._style, columns, self._house_rules, tools]
        self._boxes = [self, columns, *(group for group in groups if isinstance(group, ipywidgets.Box))]

    def _explain_below(self, control: Any) -> None:
        """The list is long, so a cause is shown where the eye is: under what was changed, or else at the end."""
        home = next((box for box in self._boxes if control in box.children), self)
        for box in self._boxes:
            children = [child for child in box.children if child is not self._problem]
            if box is home:
                children.insert(children.index(control) + 1 if control in children else len(children), self._problem)
            box.children = children

    @traitlets.observe("value")
    def _fill(self, _: object = None) -> None:
        if (options := self.value.definition.Options) is not self._laid_out_for:
            self._lay_out()
            self._laid_out_for = options
        values, changes, self._filling = self.value.options, self.value.changes, True
        try:
            for name, field in self.fields.items():
                field.value = _as_shown(field, values[name])
                set_class(field, "cl-changed", name in changes)
                field.remove_class("cl-refused")
        finally:
            self._filling = False
        written = [h("p", sentence) for sentence in self.value.added_rules]
        self._house_rules.value = (
            str(h("div.cl-topic", h("h4", "Written in Python, and kept"), written)) if written else ""
        )
        self._problem.value, self._back.disabled = "", not changes.keys() & self._printed().keys()

    def _edited(self, change: traitlets.Bunch) -> None:
        """A refused value stays in its box, since the way to mend a combination may be to change another."""
        if self._filling:
            return
        values = self.value.options
        edits = {name: each.value for name, each in self.fields.items() if each.value != _as_shown(each, values[name])}
        for name, field in self.fields.items():
            set_class(field, "cl-refused", name in edits)
        self._back.disabled = False
        self._choose(edits, change.owner)

    def _choose(self, options: dict[str, Any], control: Any = None) -> None:
        game = None
        with self._problem.shown("The game stays as it was until this is mended."):
            game = self.value.replace(**options)
        if game == self.value:
            self._fill()
        elif game is not None:
            with self._problem.shown():  # whatever an observer raises
                self.value = game
        if self._problem.value:
            self._explain_below(control)

    def __repr__(self) -> str:
        return f"cardlab.controls({self.value!r})"


def controls(game: Game | str, *, only: Iterable[str] | None = None) -> Controls:
    """ipywidgets for a game's options, by topic, or for `only` those named. Their `value` is the game as set."""
    return Controls(as_game(game), only)
