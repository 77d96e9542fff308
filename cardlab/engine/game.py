"""`Game`: one game under one set of options."""

import os
import pickle
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from cardlab.basics.errors import BadKey, BadValue, look_up, plain, unknown
from cardlab.basics.models import proper_names, validate
from cardlab.basics.pickling import by_value
from cardlab.engine.definition import HOUSE, Definition
from cardlab.engine.events import word
from cardlab.engine.house_rules.hooks import HouseRule
from cardlab.engine.house_rules.variants import base_of, house_rules_meant, name_of, with_house_rules
from cardlab.engine.options import seed_of
from cardlab.engine.playthrough import Playthrough
from cardlab.engine.ruleset import Revision, Ruleset
from cardlab.engine.table import Table

HOUSE_RULES = "house_rules"  # beside the options, in `load` and in files


@dataclass(frozen=True)
class RuleText:
    """A rule in words. Its `source` is "printed", "ruling", "stand-in" or "house rule"."""

    name: str
    text: str
    source: str
    changed: bool  # by an option that is not at its default

    def __str__(self) -> str:
        return self.text


class _Rulebook(dict[str, RuleText]):
    def __missing__(self, name: str) -> RuleText:
        raise BadKey(unknown("rule", name, self))


def _popped(options: dict[str, Any], key: str, default: Any = None) -> Any:
    return next((options.pop(name) for name in list(options) if plain(name) == plain(key)), default)


def _split_preset(definition: type[Definition], options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The options that a `preset` among these stands for, and the others."""
    rest = dict(options)
    preset = _popped(rest, "preset")
    return {} if preset is None else look_up(f"{definition.title} preset", preset, definition.presets), rest


class Game:
    """A game with its options. It never changes: `replace` makes another."""

    def __init__(self, definition: type[Definition], options: Mapping[str, Any]) -> None:
        chosen, options = _split_preset(definition, options)
        house_rules = house_rules_meant(definition, _popped(options, HOUSE_RULES))
        kind = with_house_rules(definition, house_rules)  # type: ignore[arg-type]
        self._definition = kind(
            validate(definition.Options, {**chosen, **proper_names(definition.Options, options, "option")})
        )
        self._ruleset = Ruleset(self._definition)

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def title(self) -> str:
        return self._definition.title

    @property
    def players(self) -> int:
        return self._definition.players

    @property
    def teams(self) -> list[list[int]]:
        """The seats of each side. Without partners, each seat is a side."""
        return [list(team) for team in self._ruleset.teams]

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value, as plain data."""
        return self._ruleset.options()

    @property
    def rules(self) -> Mapping[str, RuleText]:
        """Each rule by name, as it reads under these options."""
        changed = {rule for name in self._ruleset.changes for rule in self._ruleset.settings[name].rules}
        texts = [
            RuleText(word(rule), text, source, word(rule) in changed or source == HOUSE)
            for rule, (source, text) in self._definition.rulebook().items()
        ]
        return MappingProxyType(_Rulebook({text.name: text for text in texts}))

    @property
    def deck(self) -> list[dict[str, Any]]:
        """The deck as the rows of its file. Edit them, and pass them back as `deck=`."""
        return [dict(row) for row in self._definition.deck]

    def save_deck(self, path: str | os.PathLike[str]) -> None:
        """Write the deck as a CSV file, to edit in a spreadsheet. Another deck of that name is kept beside it."""
        from cardlab.files.reading import as_path
        from cardlab.files.sheets import write_rows

        if not self.deck:
            raise BadValue(f"{self.title} has no deck file.")
        if (file := as_path(path)).suffix.lower() not in (".csv", ".txt", ""):
            raise BadValue(f"A deck is written as CSV. Did you mean {file.with_suffix('.csv').name!r}?")
        write_rows(path, self.deck)

    def replace(self, **options: Any) -> "Game":
        """The same game with some options changed."""
        return require_effect(adjusted(self, options), options, self._ruleset.changes)

    def with_rules(self, *house_rules: type[HouseRule] | str) -> "Game":
        """The same game with house rules added. Each is a `HouseRule`, or the name of one that is registered."""
        added = house_rules_meant(base_of(self._definition), house_rules)
        # A cell that is run again replaces its rule.
        return self.replace(
            house_rules=list({name_of(each): each for each in (*house_rules_of(self), *added)}.values())
        )

    def deal(self, seed: int | None = None) -> Table:
        """Deal a game. The same seed gives the same cards; with none, chance picks one."""
        return Table(self, Playthrough(self._ruleset, secrets.randbelow(2**31) if seed is None else seed_of(seed)))

    def position(self, *, seed: int = 0, **keys: Any) -> Table:
        """Set out a position. The seed shuffles the cards that it does not name."""
        return set_out(self, seed, keys)

    def __eq__(self, other: object) -> bool:
        def identity(game: Game) -> object:
            return game.name, ruleset_of(game).changes, house_rules_of(game)

        return isinstance(other, Game) and identity(self) == identity(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._ruleset.built_in and not house_rules_of(self):
            return Game, (type(self._definition), self._ruleset.changes)
        return _unpickled, (by_value([base_of(self._definition), *house_rules_of(self)]), self._ruleset.changes)

    def __repr__(self) -> str:
        changes = [
            f"{name}={'...' if name == 'deck' else repr(value)}" for name, value in self._ruleset.changes.items()
        ]
        loading = f"cardlab.load({', '.join([repr(self.name), *changes])})"
        names = [
            each.__name__ if name_of(each) == each.__name__ else repr(name_of(each)) for each in house_rules_of(self)
        ]
        return f"{loading}.with_rules({', '.join(names)})" if names else loading


def ruleset_of(game: Game) -> Ruleset:
    """The way in, for the rest of the package."""
    return game._ruleset  # noqa: SLF001


def definition_of(game: Game) -> Definition:
    return ruleset_of(game).definition


def house_rules_of(game: Game) -> list[type[HouseRule]]:
    return list(definition_of(game).house_rules.values())


def adjusted(game: Game, options: Mapping[str, Any]) -> Game:
    """`game.replace`, where an option that has no effect does no harm: in one of many versions, or in a lesson."""
    kind = base_of(definition_of(game))
    chosen, options = _split_preset(kind, options)
    house_rules = {HOUSE_RULES: _popped(options, HOUSE_RULES, house_rules_of(game))}
    return Game(kind, ruleset_of(game).changes | chosen | proper_names(kind.Options, options, "option") | house_rules)


def refuse_overridden(options: Iterable[str], games: Sequence[Game]) -> None:
    """Each of these options must have an effect in one of the games."""
    causes = [definition_of(game).options.overridden() for game in games]
    for name in options:
        if all(name in each for each in causes):
            raise BadValue(f"The option {name} would have no effect, because {causes[0][name]}.")


def require_effect(game: Game, given: Mapping[str, Any], before: Mapping[str, Any]) -> Game:
    """Refuse a change that another option overrides. A whole set of options, as a file holds it, is taken as it is."""
    if not given.keys() >= ruleset_of(game).settings.keys():
        named = set(map(plain, given))
        changes = ruleset_of(game).changes.items()
        refuse_overridden(
            [name for name, value in changes if plain(name) in named and value != before.get(name)], [game]
        )
    return game


def recipe_of(game: Game, revision: Revision | None = None, *, in_full: bool = True) -> dict[str, Any]:
    """What `load` needs to make the same game, as plain data: with every option, or only the changes that count."""
    names = list((revision or ruleset_of(game).revision()).house_rules)
    idle = definition_of(game).options.overridden()
    changes = {name: value for name, value in ruleset_of(game).changes.items() if name not in idle}
    return (game.options if in_full else changes) | ({HOUSE_RULES: names} if names else {})


def is_for_points(game: Game) -> bool:
    return definition_of(game).rules.for_points


def printed(game: Game, *kept: str) -> Game:
    """The same game with no house rule and every option at its default, but for those that are `kept`."""
    ruleset = ruleset_of(game)
    return Game(base_of(ruleset.definition), {name: value for name, value in ruleset.changes.items() if name in kept})


def set_out(game: Game, seed: int, keys: Mapping[str, Any]) -> Table:
    """`game.position`, for keys that come from a file and could be anything."""
    ruleset = ruleset_of(game)
    if ruleset.definition.Position is None:
        raise BadValue(f"{game.title} has no positions: deal it instead.")
    return Table(game, Playthrough(ruleset, seed_of(seed), validate(ruleset.definition.Position, keys, "position key")))


def _unpickled(classes: bytes, options: Mapping[str, Any]) -> Game:
    definition, *house_rules = pickle.loads(classes)
    return Game(definition, {**options, HOUSE_RULES: house_rules})
