"""What the three kinds of report share."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST
from cardlab.basics.notices import holding
from cardlab.bots.batches import Setup, affordable, effort, setup_of, work_share
from cardlab.bots.players import LEVELS, bots_named, levels_of
from cardlab.drawing.markup import h, join
from cardlab.engine.game import Game
from cardlab.lab.grid import cells
from cardlab.lab.playtesting.question import playtests
from cardlab.lab.study import Study
from cardlab.lab.warning_signs import Sign
from cardlab.reports.sections import replays
from cardlab.reports.sections.basis import basis
from cardlab.reports.sections.layout import Part, Section, finding, headline_of
from cardlab.reports.sections.opening import opening

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000
DEARER = 10  # how many times that work a slow variant may take
MOST_WATCHED = 3  # replays of warning signs
COUNTED_BY = {"early-losses": "early_losses", "endless": "capped", "draws": "drawn"}  # the metric of a warning sign
AT_THE_TABLE = {
    "early-losses": "Somebody sets up, and loses without having had a go.",
    "endless": "Nobody has won when play reaches the limit that we set. People would give up long before.",
    "draws": "A whole game is played, and nobody wins it.",
    "reversal": "A fix that suits one table could make the game less fair for another.",
    "fixed-strategy": "A player who knows the trick need not think about it.",
    "useless-card": "It mostly sits in a hand.",
}


def title_of(study: Study) -> str:
    if study.kind == "compare":
        _, second, *more = study.variants
        asked = f"{len(study.variants)} versions compared" if more else f"what changes with {second.name}?"
    elif study.kind == "sweep":
        asked = f"what changes with {' and '.join(name.replace('_', ' ') for name in study.grid)}?"
    else:
        asked = "how does it play?"
    return study.title or f"{study.load().title}: {asked}"


def _usual_games(study: Study) -> int:
    """As many as take seconds. One slow variant, such as a search bot's, sets the number for all."""
    game, seed = study.load(), study.seed
    setups = [setup_of(study.load(each), each.bots or study.bots, seed) for each in study.variants]
    setups += [cell.setup for cell in cells(game, study.grid, study.bots, seed)] if study.grid else []
    try:
        usual = effort(setup_of(game, study.bots, seed))
    except BadValue:  # the bots fit the variants' tables, and no other
        usual = effort(setups[0])
    slowest = 0 if study.games else max(map(effort, setups), default=0)
    return affordable(WORK, max(usual, slowest / DEARER), MOST_GAMES)


def level_of(setup: Setup) -> str:
    names = [seat.name for seat in setup.seats]
    return LEVELS[names[0]] if len(set(names)) == 1 and names[0] in LEVELS else bots_named(names)


def other_levels(setups: Sequence[Setup], games: int) -> dict[str, tuple[str, int]]:
    """The bot and the number of games for each level but the study's own. A slow level plays fewer, for like work."""
    found, own = {}, max(map(effort, setups))
    for bot, level in levels_of(setups[0].game).items():
        if level != level_of(setups[0]):
            share = own / max(effort(setup_of(each.game, bot, each.seed)) for each in setups)
            found[level] = bot, games if share >= 0.5 else min(games, max(int(float(f"{games * share:.1g}")), FEWEST))
    return found


def weakest_first(levels: Iterable[str]) -> list[str]:
    """Bots that are of no level come last."""
    order = list(LEVELS.values())
    return sorted(levels, key=lambda level: order.index(level) if level in order else len(order))


def _shown(sign: Sign) -> Markup:
    label = f"such a game between {sign.level}"
    if sign.kind == "endless":
        return replays.endless(label, sign.example, sign.example.games.start)
    return replays.watch(label, sign.replay(), 0 if sign.kind == "useless-card" else replays.END)


class Investigation(ABC):
    """A study that has been played. Each method gives a part of its report, to show in a notebook."""

    _main: str  # the level of the study's own bots
    _levels: list[str]

    def __init__(self, study: Study) -> None:
        self._game = study.load()
        usual = _usual_games(study)
        games = study.games or usual
        self._study, self._games = study.model_copy(update={"games": games}), games
        self._share, self._varied = min(1, games / usual), list[str]()
        with self._budget():
            self._play()

    def _budget(self, share: float = 1) -> AbstractContextManager[Any]:
        """Within it, a question that chooses its own number of games takes this share of its usual work."""
        return holding(work_share, self._share * share)

    @abstractmethod
    def _play(self) -> None: ...

    @abstractmethod
    def _answer(self) -> Markup:
        """To the study's own question."""

    @abstractmethod
    def _signs(self) -> list[tuple[str, Sign]]:
        """Each warning sign, with the version that it was found in if there are several."""

    @abstractmethod
    def _looked_for(self) -> str: ...

    @abstractmethod
    def _save(self, path: str | os.PathLike[str]) -> None: ...

    def _warnings(self) -> list[str]:
        return [f"{sign.headline}." for _, sign in self._signs()]

    def _sign_charts(self, kind: str, headline: str) -> list[Part]:
        return []

    def _every_game(self) -> list[Game]:
        return [self._game]

    def title(self) -> Section:
        return Section([h("h1", title_of(self._study))])

    def findings(self) -> Section:
        """The first screen: the game, the answer, the warning signs and the stand-ins."""
        none = (
            f"Nothing beyond the answers above. We looked for {self._looked_for()}. "
            "That is for these games only: other settings, or other ways of playing, may go wrong."
        )
        said = self._study.question, self._answer(), self._warnings(), none
        return Section([opening(self._every_game(), *said, self._levels, self._main)])

    def warning_signs(self) -> Section:
        """Each warning sign, with a game that shows it."""
        if not (signs := self._signs()):
            return Section([])
        items, watched = [], set[str]()
        for version, sign in signs:
            replay = None
            if sign.kind not in watched and len(watched) < MOST_WATCHED:
                watched.add(sign.kind)
                replay = _shown(sign)
            items.append(join(h("p.meaning", version and h("b", f"{version}. "), f"{sign.headline}."), replay))
        method = [f"{version}{': ' * bool(version)}{sign.sentence}" for version, sign in signs]
        method.append(f"We looked for {self._looked_for()}.")
        headline = signs[0][1].headline.partition(":")[0]
        kind = signs[0][1].kind
        drawn = self._sign_charts(kind, headline)
        return Section(finding("What is wrong?", headline, AT_THE_TABLE.get(kind), drawn, items, method=method))

    def playtests(self) -> Section:
        """People's own games against the computer players', if the study has any."""
        if not self._study.playtests:
            return Section([])
        answer = playtests(self._game, self._study.playtests, seed=self._study.seed)
        drawn: list[Part] = []
        for each in answer.by_measure.values():
            drawn += [h("h4.version", headline_of(each)), each]
        method = [each.sentence for each in answer.by_measure.values()]
        return Section(finding("Do people play like this?", headline_of(answer), answer.sentence, drawn, method=method))

    def basis(self) -> Section:
        """The rules, rulings, bots and versions that the results rest on, and how to make them again."""
        return Section([basis(self._study, self._game, self._varied)])

    def save(self, path: str | os.PathLike[str] | None) -> None:
        """Write the data of the study's own bots as Parquet or CSV; with None, do nothing."""
        if path is not None:
            self._save(path)
