"""Blanks in a lesson, such as `{{ hand_size }}`, and the facts that fill them: options, and what the engine did."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue, plain
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.teaching.extension import teaching_of

if TYPE_CHECKING:
    from jinja2 import Template

Facts = Mapping[str, Any]
Pattern = dict[str, str | list[str]]  # an event's kind, rule, seat or details; a list means any of them
MAX_REPEATED = 1_000  # letters or items that `*` may make
_SPELT = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# A lesson file is data. With no loop, power, filter or method, filling a blank is always quick and harmless.
_ALLOWED = """Output TemplateData If CondExpr Name Const List Getattr Call Keyword Concat
    Add Sub Mul FloorDiv Neg And Or Not Compare Operand"""


def matches(event: Event, pattern: Pattern) -> bool:
    """Whether an event has every detail that the pattern names."""
    named = {"kind": event.kind, "rule": event.rule, "seat": event.seat, **event.details}
    facts = {plain(key): fact for key, fact in named.items()}

    def spellings(fact: object) -> set[str]:
        return {plain(fact), "yes" if fact else "no"} if isinstance(fact, bool) else {plain(fact)}

    return all(
        plain(key) in facts
        and spellings(facts[plain(key)]) & set(map(plain, [wanted] if isinstance(wanted, str) else wanted))
        for key, wanted in pattern.items()
    )


def _spelt(number: int) -> str:
    return _SPELT[number] if 0 <= number < len(_SPELT) else f"{number:,}"


def _game_facts(game: Game) -> dict[str, Any]:
    """The options, what the game works out from them, and its `Teaching.facts`."""
    options = game.definition.options
    worked_out = [name for name, each in vars(type(options)).items() if isinstance(each, property)]
    return game.options | {name: getattr(options, name) for name in worked_out} | dict(teaching_of(game).facts(game))


def facts_of(game: Game, course_game: Game, events: Callable[[], Sequence[Event]] = tuple) -> Facts:
    """For a lesson whose table plays `game`, in a course about `course_game`. `events` gives its solution's."""

    def found(kind: str, **details: Any) -> list[Event]:
        pattern: Pattern = {name: str(value) for name, value in details.items()}
        return [event for event in events() if matches(event, pattern | {"kind": kind})]

    return _game_facts(game) | {
        "house": _game_facts(course_game),
        "rule": lambda name: game.rules[name].text,
        "has_rule": lambda name: name in game.rules,
        "event": lambda kind, **details: next((dict(each.details) for each in found(kind, **details)), {}),
        "points": lambda kind, **details: sum(each["points"] for each in found(kind, **details)),
        "amount": amount,
        "count": lambda number, noun: f"{_spelt(number)} {noun}{'' if number == 1 else 's'}",
        "spelt": _spelt,
        "listed": listed,
        "min": min,
        "max": max,
    }


def _times(context: Any, operator: str, left: Any, right: Any) -> Any:
    sizes = [len(each) if isinstance(each, str | list) else each for each in (left, right)]
    if sizes[0] * sizes[1] > MAX_REPEATED and sizes != [left, right]:
        raise BadValue(f"* would make more than the limit of {MAX_REPEATED:,} letters or items")
    return left * right


@cache
def _template(text: str, prose: bool) -> "Template":
    from jinja2 import StrictUndefined, nodes, sandbox  # only a lesson with a blank waits for this

    def formatted(value: Any) -> Any:
        return f"{value:,}" if prose and type(value) is int else value

    jinja: Any = sandbox.SandboxedEnvironment(undefined=StrictUndefined, finalize=formatted)
    jinja.globals, jinja.intercepted_binops, jinja.call_binop = {}, {"*"}, _times
    tree = jinja.parse(text)
    for node in tree.find_all(nodes.Node):
        is_method = isinstance(node, nodes.Call) and not isinstance(node.node, nodes.Name)
        if is_method or type(node).__name__ not in _ALLOWED.split():
            raise BadValue("a blank may hold only facts, sums, comparisons and `if`")
    template: Template = jinja.from_string(tree)
    return template


def has_blank(value: Any) -> bool:
    """Whether a text, or any text within lists and mappings, has a blank."""
    if isinstance(value, dict | list | tuple):
        return any(map(has_blank, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and ("{{" in value or "{%" in value)


def fill(value: Any, facts: Facts, *, prose: bool = False) -> Any:
    """A text, or all the texts in lists and mappings, with the blanks filled. In `prose`, 1500 is written 1,500."""
    if not has_blank(value):
        return value
    if isinstance(value, dict):
        return {key: fill(each, facts, prose=prose) for key, each in value.items()}
    if not isinstance(value, str):
        return [item for each in value for item in _items(each, facts)]
    try:
        return " ".join(_template(value, prose).render(facts).split())
    except Exception as error:  # whatever a slip in a blank raises, its writer needs to know which
        raise BadValue(f"{value.strip()[:60]!r} cannot be filled in: {str(error).rstrip('.')}.") from None


def _items(item: Any, facts: Facts) -> list[Any]:
    """In a list, a text with a blank may become several items, separated by commas; or none."""
    if not (isinstance(item, str) and has_blank(item)):
        return [fill(item, facts)]
    return [part.strip() for part in fill(item, facts).split(",") if part.strip()]


def holds(condition: str, facts: Facts) -> bool:
    """Whether a lesson's `needs` is true."""
    return bool(fill(f"{{% if {condition} %}}yes{{% endif %}}", facts))
