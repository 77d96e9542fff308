"""Form controls. Each sends its action, with `value` added, when it changes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlab.basics.errors import look_up
from cardlab.basics.validation import Setting
from cardlab.drawing.markup import act, button, h, join
from cardlab.engine.game import Game
from cardlab.engine.options import by_topic

AS_PRINTED = "as printed"  # what an option that is left empty means


def tick_box(label: str, value: bool, do: dict[str, Any], *classes: Any) -> Markup:
    """A check box. The value comes back as True or False."""
    return h(
        "label.cl-field.cl-tick",
        h("input", type="checkbox", checked=value, do=do),
        h("span", label),
        cls=classes,
    )


def menu(label: str, value: Any, choices: Mapping[Any, str], do: dict[str, Any], *classes: Any) -> Markup:
    """A drop-down list. The value comes back as text."""
    options = (h("option", text, value=str(key), selected=key == value) for key, text in choices.items())
    return h("label.cl-field", h("span", label), h("select", options, do=do, aria_label=label), cls=classes)


def box(label: str, value: Any, do: dict[str, Any], *classes: Any, **attributes: Any) -> Markup:
    """A box to type in. The value comes back as text."""
    field = h("input", value="" if value is None else str(value), do=do, **{"type": "text", **attributes})
    return h("label.cl-field", h("span", label), field, cls=classes)


def upload(label: str, do: dict[str, Any], accept: str) -> Markup:
    """A file chooser. The value comes back as the file's `name` and its bytes in `base64`."""
    return h("label.cl-button.cl-upload", label, h("input", type="file", accept=accept, do=do))


def choices_of(setting: Setting) -> dict[Any, str]:
    """Each value that an option may have, with its label."""
    return dict(zip(setting.choices, setting.choice_labels, strict=True))


def option_control(setting: Setting, value: Any) -> Markup:
    """The control that suits an option's type."""
    do, changed = act("option", name=setting.name), value != setting.default and "cl-changed"
    if setting.kind is bool:
        return tick_box(setting.label, value, do, changed)
    if setting.choices:
        return menu(setting.label, value, choices_of(setting), do, changed)
    limits = {"min": setting.low, "max": setting.high, "step": "any" if setting.kind is float else 1}
    hint = AS_PRINTED if setting.optional else None
    return box(setting.label, value, do, changed, type="number", placeholder=hint, **limits)


def option_controls(game: Game, names: Iterable[str] | None = None) -> Markup:
    """A control for each of these options, or for all by topic. They send `option`, with `name`."""
    values = game.options

    def fields(settings: Iterable[Setting]) -> Markup:
        return h("div.cl-fields", (option_control(setting, values[setting.name]) for setting in settings))

    if names:
        return fields(game.settings[name] for name in names)
    topics = by_topic(game.definition.Options)
    return join(
        h("div", h("h4", topic), fields(named), role="group", aria_label=topic) for topic, named in topics.items()
    )


def fold(title: Any, *content: Any, open: bool = False) -> Markup:
    """A section that the user opens and closes. It stays as they left it."""
    return h("details.cl-fold", h("summary", title), h("div.cl-folded", *content), open=open)


def house_rules(game: Game, note: str) -> Markup:
    """All the option controls, in a fold. Answer their `option` action with `with_option`."""
    changed = len(game.changes.keys() - {"players", "deck"})
    added = [h("p.cl-note", sentence) for sentence in game.added_rules]
    counts = ", ".join(f"{count} {how}" for count, how in ((changed, "changed"), (len(added), "added")) if count)
    return fold(
        f"House rules ({counts})" if counts else "House rules",
        added and h("div.cl-stack", h("h4", "Written in Python, and kept"), added),
        h("p.cl-quiet", note),
        option_controls(game),
        button("Back to the printed rules", act("option") if changed else None),
    )


def printed_options(game: Game) -> dict[str, Any]:
    """What "Back to the printed rules" sets. The table's size, an edited deck and rules written in Python stay."""
    return {name: each.default for name, each in game.settings.items() if name not in ("players", "deck")}


def with_option(game: Game, name: str | None, value: Any) -> Game:
    """The game after a control was changed; with no name, the printed game at the same table."""
    if name is None:
        return game.replace(**printed_options(game))
    # Only what has a control: a served page must not be able to name a file.
    controlled = {each: each for each, setting in game.settings.items() if setting.kind}
    return game.replace(**{look_up("option", name, controlled): value})


class Download(NamedTuple):
    """What an action returns to offer the user a file."""

    name: str
    text: str
