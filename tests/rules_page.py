"""docs/rules.md is made from the code. Write it again with `python -m tests.rules_page`."""

from pathlib import Path

import cardlab
from cardlab.teaching.printing import SOURCES
from tests.support import GAMES

PAGE = Path(__file__).parents[1] / "docs/rules.md"


def typed(value):
    return f"`{str(value).lower() if isinstance(value, bool) or value is None else value}`"


def values(setting):
    if setting.kind is None:
        return "a CSV file, or its rows" if setting.name == "deck" else "a list"
    found = ", ".join(map(typed, setting.choices)) or f"{setting.low:,} to {setting.high:,}"
    return found + ", or `none` for as printed" * setting.optional


def section(game):
    yield f"\n## {game.title}\n\n{game.definition.aim}\n\n| Rule | Source | Text |\n|---|---|---|"
    yield from (f"| `{rule.name}` | {rule.source} | {rule.text} |" for rule in game.rules.values())
    yield "\n| Option | Meaning | Default | Values |\n|---|---|---|---|"
    yield from (f"| `{it.name}` | {it.label} | {typed(it.default)} | {values(it)} |" for it in game.settings.values())
    for name, options in game.definition.presets.items():
        changes = ", ".join(f"`{option}` to {typed(value)}" for option, value in options.items())
        yield f"\n`preset={name}` sets {changes or 'nothing'}."


def text():
    lines = [
        f"<!-- {__doc__} -->\n# Rules and options\n",
        "These texts are for the default options, and `game.rules` has them for any others. "
        "`cardlab rules GAME --set OPTION=VALUE` gives the [sheet for people](playtests.md#the-rule-sheet).\n",
        *(f"- **{source}**: {meaning}." for source, meaning in SOURCES.items()),
        *(line for name in GAMES for line in section(cardlab.load(name))),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
