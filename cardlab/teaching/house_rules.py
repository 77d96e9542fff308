"""How a game differs from the printed one, in a learner's words."""

from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.engine.definition import HOUSE
from cardlab.engine.game import Game
from cardlab.teaching.lesson_file import Start


def _value_in_words(game: Game, name: str) -> str:
    value = game.options[name]
    if name == "deck":
        return "a special one" if value else "the usual one"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "as printed" if value is None else f"{value:,}" if isinstance(value, int) else str(value).replace("_", " ")


def option_in_words(game: Game, name: str) -> str:
    """Such as “Cards dealt to each: 5”."""
    return f"{game.settings[name].label}: {_value_in_words(game, name)}"


def house_rules_in_words(game: Game) -> list[str]:
    """A sentence for each changed option and each added rule."""
    return [*(f"{option_in_words(game, name)}." for name in game.changes), *game.added_rules]


def _preset_of(game: Game) -> tuple[str, list[str]]:
    """The largest preset that the game follows, if any, and the options that are changed beyond it."""
    options, presets = game.options, game.definition.presets
    followed = [name for name, preset in presets.items() if all(options[key] == preset[key] for key in preset)]
    name = max(followed, key=lambda name: len(presets[name]), default="")
    return name, [option for option in game.changes if option not in presets.get(name, ())]


def house_rules_note(game: Game) -> Markup | None:
    """What was set, and then each rule that is new or reads differently, in its own words."""
    if game == (printed := game.printed()):
        return None
    preset, options = _preset_of(game)
    old = {rule.text for rule in printed.rules.values()}
    rules = sorted(game.rules.values(), key=lambda rule: rule.source != HOUSE)
    return h(
        "div.cl-note.cl-house-rules",
        h(
            "p",
            h("strong", f"House rules: {preset}." if preset else "House rules."),
            (f" {option_in_words(game, name)}." for name in options),
        ),
        h("ul", (h("li", rule.text) for rule in rules if rule.text not in old)),
    )


def differences_in_words(start: Start, game: Game) -> str:
    """Tells the learner which of the house rules a lesson's or an example's table does without."""
    here = game.adjusted(start.options)
    differing = [
        "It has other cards."
        if name == "deck"
        else f"{option_in_words(here, name)} here, but {_value_in_words(game, name)} in yours."
        for name, value in game.changes.items()
        if name != "players" and here.options[name] != value  # who sits there is plain to see
    ]
    if "house_rules" in start.options:
        differing += [f"It does without this rule: {sentence}" for sentence in game.added_rules]
    return " ".join(["This table is not quite like your game.", *differing]) if differing else ""
