"""`workbench`: change a game's options and deck, and see at once how it plays beside the printed rules."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import ipywidgets
import traitlets

from cardlab.basics.english import capital
from cardlab.basics.errors import BadValue
from cardlab.basics.validation import Model, as_list, settings, validate
from cardlab.bots.batches import setup_of
from cardlab.bots.effort import affordable, effort
from cardlab.bots.players import levels_of
from cardlab.bots.trained import TrainedBot
from cardlab.drawing.markup import h
from cardlab.drawing.page import read
from cardlab.engine.game import Game
from cardlab.engine.options import option
from cardlab.engine.registry import GAMES, as_game, load
from cardlab.engine.table import Table
from cardlab.widgets.controls import Controls, GameTrait
from cardlab.widgets.parts import Problem, push_button, stylesheet
from cardlab.widgets.screens import step_through
from cardlab.widgets.stills import Forms, LeavesStill, in_report
from cardlab.widgets.workbench.decks import DeckEditor
from cardlab.widgets.workbench.experiment import Experiment, StudyBots
from cardlab.widgets.workbench.results import Results, VerdictPanel

WORK = 40_000_000  # in simple compiled moves, when the number of games is left open
USUAL_GAMES = 100_000
FIRST_SHARE = 0.05  # of those, played before anything is shown


class _Plan(Model):
    games: int | None = option(None, "Games", ge=1, le=2_000_000)
    seed: int = option(0, "Seed", ge=0, le=2**63 - 1)
    seconds_per_turn: float | None = option(None, "Seconds a turn", ge=0.1, le=3_600)


class Workbench(LeavesStill, ipywidgets.VBox):  # type: ignore[misc]
    """The widget that `workbench` returns."""

    game = GameTrait(help="The game under the present options and deck, ready for `compare`, `ladder` or `report`.")

    def __init__(self, game: Game, games: int | None, bots: StudyBots, seed: int) -> None:
        self._plan = validate(_Plan, {"games": games, "seed": seed}, "setting")
        self._given_as = capital(setup_of(game, bots, seed).bots_named)
        self._bots, self._given = bots, (game.name, game.players, bots)
        self._left: dict[str, Game] = {}  # each game as it was last set, so that picking another loses nothing
        self._decks: dict[str, DeckEditor] = {}
        self._affordable: dict[tuple[str, StudyBots], int] = {}
        self._experiment: Experiment | None = None
        self._filling = False  # whether the menus are being made to match the game
        super().__init__()
        self._lay_out(game)
        self.game = game
        traitlets.link((self, "game"), (self._controls, "value"))
        if experiment := self._experiment:
            # The clock has no say in how many games the still picture has. In a report, no page will ask for more.
            experiment.play_to(experiment.games if in_report() else max(2, int(FIRST_SHARE * self._usual_games())))
            self._verdict.follow(experiment)
            self._results.show()

    def _lay_out(self, game: Game) -> None:
        self._titles = {name: load(name).title for name in GAMES}
        self._picker = ipywidgets.Dropdown(description="Game")
        self._level = ipywidgets.Dropdown(description="Level of play")
        # Text, since a browser's numbers cannot hold every seed.
        self._numbers = {
            name: ipywidgets.Text("" if value is None else str(value), description=each.label, continuous_update=False)
            for name, each in settings(_Plan).items()
            for value in [getattr(self._plan, name)]
        }
        for field in (self._picker, self._level, *self._numbers.values()):
            field.observe(self._edited, "value")
        self._problem, self._controls, self._deck = Problem(), Controls(game), ipywidgets.VBox()
        self._results = Results(self._watch)
        self._verdict = VerdictPanel(self._results)
        numbers = ipywidgets.Box(list(self._numbers.values())).add_class("cl-topics")
        tabs = ipywidgets.Tab([self._controls, self._deck, numbers], titles=["Rules", "Deck", "Games"])
        top = ipywidgets.HBox([self._picker, self._level]).add_class("cl-tools")
        right = ipywidgets.VBox([self._problem, self._verdict, self._results])
        self._bench = ipywidgets.Box([ipywidgets.VBox([top, tabs]), right]).add_class("cl-bench")
        self._back, self._heading = push_button("← Back to the charts", self._stop_watching), ipywidgets.HTML()
        self._bar = ipywidgets.HBox([self._back, self._heading]).add_class("cl-tools")
        self._watching = ipywidgets.VBox([self._bar]).add_class("cl-away")
        style = stylesheet(read(Path(__file__).with_name("workbench.css")), self._hiding_still())
        self.children = [style, self._watching, self._bench]
        self.add_class("cl-workbench")

    def _levels(self) -> dict[StudyBots, str]:
        """Other bots are offered only at the table for which they were given."""
        levels: dict[StudyBots, str] = {bot: capital(who) for bot, who in levels_of(self.game).items()}
        name, players, given = self._given
        if name == self.game.name and (not isinstance(given, tuple) or players == self.game.players):
            levels.setdefault(given, self._given_as)
        return levels

    @traitlets.observe("game")
    def _changed(self, _: object) -> None:
        game, levels = self.game, self._levels()
        self._left[game.name], self._titles[game.name] = game, game.title
        if game.name not in self._decks:
            self._decks[game.name] = DeckEditor(game, lambda edited: setattr(self, "game", edited))
        self._decks[game.name].follow(game)
        self._deck.children = [self._decks[game.name]]
        self._bots = next((bots for bots in (self._bots, "greedy", *levels) if bots in levels), "greedy")
        self._filling = True
        try:
            self._picker.options, self._picker.value = [(b, a) for a, b in self._titles.items()], game.name
            self._level.options, self._level.value = [(b, a) for a, b in levels.items()], self._bots
        finally:
            self._filling = False
        self._begin()

    def _edited(self, change: traitlets.Bunch) -> None:
        if self._filling:
            return
        with self._problem.shown():
            if change.owner is self._picker:
                self.game = self._left.get(change.new) or load(change.new)
            elif change.owner is self._level:
                self._bots = change.new
                self._begin()
            else:
                self._plan = validate(_Plan, {name: each.value for name, each in self._numbers.items()}, "setting")
                self._begin()

    def _usual_games(self) -> int:
        """As many as take a few seconds."""
        if (key := (self.game.name, self._bots)) not in self._affordable:
            self._verdict.follow(None)
            setup = setup_of(self.game, self._bots, self._plan.seed)
            self._affordable[key] = affordable(WORK, effort(setup), USUAL_GAMES)
        return self._affordable[key]

    def _begin(self) -> None:
        """Drop the old experiment, finished or not. The page will ask for the new one's games."""
        game, plan = self.game, self._plan
        games, pace = plan.games or self._usual_games(), game.definition.seconds_per_turn
        self._numbers["games"].placeholder = "" if plan.games else f"{games:,}"
        self._numbers["seconds_per_turn"].placeholder = f"{pace:g}"
        self._experiment = Experiment(game, self._bots, plan.seed, games, self._experiment)
        self._results.follow(self._experiment, plan.seconds_per_turn or pace)
        self._verdict.follow(self._experiment)

    def _watch(self, heading: str, table: Table) -> None:
        replay = step_through(table)
        self._close_replay()
        self._heading.value, self._watching.children = str(h("div.cl", h("h3", heading))), [self._bar, replay]
        self._watching.remove_class("cl-away")
        self._bench.add_class("cl-away")
        self._back.focus()  # which also scrolls to it

    def _close_replay(self) -> None:
        replays, self._watching.children = self._watching.children[1:], [self._bar]
        for replay in replays:
            replay.close()

    def _stop_watching(self) -> None:
        self._close_replay()
        self._watching.add_class("cl-away")
        self._bench.remove_class("cl-away")
        self._results.focus()

    def _still(self) -> tuple[list[Forms], str]:
        caption = f"{self.game.title}. Run the cell to change the rules."
        return [*self._verdict.still(), *self._results.still()], caption

    def __repr__(self) -> str:
        return f"cardlab.workbench({self.game!r})"


def workbench(
    game: Game | str = "grimy",
    *,
    games: int | None = None,
    bots: str | TrainedBot | Sequence[str | TrainedBot] = "greedy",
    seed: int = 0,
) -> Workbench:
    """Controls for a game's options and deck, beside charts that set them against the printed rules.

    The verdict comes after `games` games: by default, as many as take a few seconds.
    """
    each = as_list(bots)
    if not all(isinstance(bot, str | TrainedBot) for bot in ([bots] if each is None else each)):
        raise BadValue(
            "The workbench saves its settings as a study, so it takes bots by name, or trained. Try compare."
        )
    return Workbench(as_game(game), games, cast(StudyBots, bots if each is None else tuple(each)), seed)
