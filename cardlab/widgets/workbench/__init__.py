"""`workbench`: change a game's options and deck, and see at once how it plays beside the printed rules."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.analysis.leads import highlights
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.models import Model, validate
from cardlab.bots.batches import setup_of
from cardlab.bots.effort import affordable, effort
from cardlab.drawing.controls import Download, box, fold, menu, option_controls, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import styles
from cardlab.drawing.replay import Replay
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import option
from cardlab.engine.registry import GAMES, as_game, load
from cardlab.files.studies import study_text
from cardlab.widgets.panel import Panel
from cardlab.widgets.workbench.decks import DeckEditor
from cardlab.widgets.workbench.experiment import Experiment, baseline
from cardlab.widgets.workbench.results import results

WORK = 40_000_000  # in simple compiled moves, when the number of games is left open
USUAL_GAMES = 100_000


class _Plan(Model):
    games: int = option(USUAL_GAMES, "Games", ge=1, le=2_000_000)
    seed: int = option(0, "Seed", ge=0, le=2**63 - 1)
    seconds_per_turn: float = option(10, "Seconds a turn", ge=0.1, le=3_600)


class Workbench(Panel):
    """The widget that `workbench` returns. The page asks for each slice of games, so nothing runs behind its back."""

    _playing = False  # whether the action in hand is the page asking for more games

    def __init__(self, game: Game, games: int | None, bots: str | Sequence[str], seed: int) -> None:
        self._bots, self._asked = bots, games
        self._titles = {name: load(name).title for name in GAMES}
        self._problem: str | None = None
        self._begin(game, seed)
        self._experiment.advance()
        super().__init__(game)

    @property
    def game(self) -> Game:
        """The game under the present options and deck, ready for `compare`, `ladder` or `report`."""
        return self._experiment.game

    def _begin(self, game: Game, seed: int) -> None:
        setup = setup_of(game, self._bots, seed)
        games = affordable(WORK, effort(setup), USUAL_GAMES) if self._asked is None else self._asked
        plan = {"games": games, "seed": seed, "seconds_per_turn": definition_of(game).seconds_per_turn}
        self._plan = validate(_Plan, plan, "setting")
        self._experiment = Experiment(game, self._bots, seed, self._plan.games)
        self._deck = DeckEditor(lambda: self.game, self._change)
        self._watching: tuple[str, Replay] | None = None

    def _change(self, game: Game, bots: str | Sequence[str] | None = None, plan: _Plan | None = None) -> None:
        """Drop the old experiment, finished or not, once the new one is known to be valid."""
        bots, plan = bots or self._bots, plan or self._plan
        experiment = Experiment(game, bots, plan.seed, plan.games, self._experiment)
        experiment.advance()
        self._experiment, self._bots, self._plan, self._watching = experiment, bots, plan, None

    def _helpers(self) -> list[Any]:
        return [self._watching[1] if self._watching else self._deck]

    def _act(self, action: dict[str, Any]) -> None:
        self._playing = action["act"] == "next"
        self._problem = self._problem if self._playing else None
        super()._act(action)

    def _show(self, error: str | None = None) -> None:
        """A refused change is explained until the next one, and meanwhile the games go on."""
        if error and not self._playing:
            self._problem, error = error, None
        super()._show(error)

    def _on_next(self) -> None:
        self._experiment.advance()

    def _on_game(self, value: str) -> None:
        game, self._asked = load(value), None
        self._bots = self._bots if isinstance(self._bots, str) else "greedy"
        self._begin(game, self._plan.seed)
        self._styles = styles(game)
        self._experiment.advance()

    def _on_bots(self, value: str) -> None:
        self._change(self.game, bots=value)

    def _on_plan(self, name: str, value: str) -> None:
        self._change(self.game, plan=validate(_Plan, dict(self._plan) | {name: value}, "setting"))

    def _on_option(self, name: str | None = None, value: Any = None) -> None:
        self._change(baseline(self.game) if name is None else with_option(self.game, name, value))

    def _on_preset(self, name: str) -> None:
        self._change(self.game.replace(preset=name))

    def _on_watch(self, rules: str, game: int | None = None) -> None:
        """Open a game by its number, or without one, the greatest comeback."""
        run = look_up("set of rules", rules, self._experiment.runs)
        if game is None:
            if not (found := highlights(run).get("comeback")):
                raise BadValue("There was no comeback: no winner was ever behind.")
            game = found.game
        self._watching = f"Game {game}, under {rules}", Replay(run.replay(game), ALL_UP, None)

    def _on_charts(self) -> None:
        self._watching = None

    def _on_study(self) -> Download:
        return Download(f"{self.game.name}-study.yaml", study_text(self._experiment.study()))

    def _draw(self) -> Markup:
        problem = self._problem and h("p.cl-note.cl-wrong", self._problem, role="alert", key="problem")
        if self._watching:
            heading, replay = self._watching
            back = button("← Back to the charts", act("charts"), "cl-main", data_focus=True, key="charts")
            top = h("div.cl-row.cl-note", back, h("h3", heading), role="status")  # a new note scrolls into view
            waiting = h("div.cl-bench", self._controls(), hidden=True, key="bench")  # so open folds stay open
            return join(h("div.cl-stack", problem, top, h("div", replay.draw()), key="walk"), waiting)
        shown = results(self._experiment, self._plan.seconds_per_turn)
        return join(
            h("div.cl-bench", self._controls(), h("div.cl-results", problem, shown), key="bench"),
            not self._experiment.done and h("span", do=act("next"), data_after=30, hidden=True, key="timer"),
        )

    def _controls(self) -> Markup:
        game, own = self.game, self._bots if isinstance(self._bots, str) else "mixed"
        numbers = (
            box(field.title or name, value, act("plan", name=name), type="number", step="any")
            for name, field in _Plan.model_fields.items()
            for value in [str(getattr(self._plan, name)).removesuffix(".0")]
        )
        presets = [
            button(f"{name.capitalize()} rules", act("preset", name=name)) for name in definition_of(game).presets
        ]
        back = button("Back to the printed rules", act("option") if game != baseline(game) else None)
        bots = menu("Bots", own, {name: name for name in ("greedy", "random", own)}, act("bots"))
        return h(
            "div.cl-settings",
            menu("Game", game.name, self._titles, act("game")),
            fold("House rules", option_controls(game), open=True),
            self._deck.draw(),
            fold("Bots, games and pace", h("div.cl-fields", bots, numbers)),
            h("div.cl-row", presets, back, button("Save as a study file", act("study"))),
        )


def workbench(
    game: Game | str = "grimy", *, games: int | None = None, bots: str | Sequence[str] = "greedy", seed: int = 0
) -> Workbench:
    """Controls for a game's options and deck, beside charts that set them against the printed rules.

    The verdict comes after `games` games: by default, as many as take a few seconds.
    """
    if any(map(callable, bots if isinstance(bots, list | tuple) else [bots])):
        raise BadValue("The workbench saves its settings as a study, so it takes bots by name only. Try compare.")
    return Workbench(as_game(game), games, bots, seed)
