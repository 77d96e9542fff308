"""An experiment's progress, and then its verdict."""

from collections.abc import Callable

from markupsafe import Markup

from cardlab.basics.english import amount, figure
from cardlab.bots.players import bots_named
from cardlab.drawing.controls import Download, fold
from cardlab.drawing.markup import act, button, grid, h, join
from cardlab.lab.compare import Effect, Effects
from cardlab.lab.measures import label, summary
from cardlab.lab.study import study_text
from cardlab.widgets.panel import Panel
from cardlab.widgets.workbench.experiment import PRINTED, YOURS, Experiment


def _effects(comparison: Effects) -> Markup:
    def line(effect: Effect) -> list[object]:
        ends, moved = (figure(end, percent=effect.change.share) for end in (effect.before, effect.after)), effect.change
        return [label(effect.metric), *ends, h("b", f"★ {moved}") if moved.finding else str(moved)]

    rows = (line(effect) for effect in comparison.effects.values() if effect.scale)
    return join(grid(["Metric", "Printed", "Yours", "Change"], rows), h("p.cl-quiet", "★ marks a finding."))


def _judged(experiment: Experiment) -> tuple[str, str, Markup]:
    """A headline, a sentence, and a table of every metric."""
    run = experiment.run
    if YOURS in experiment.runs:
        comparison = Effects.measure(experiment.runs[PRINTED], run, (PRINTED, YOURS))
        headline, sentence = comparison.describe()
        return headline, sentence, _effects(comparison)
    basis = f"{amount(experiment.games, 'game')} between {bots_named(run.bots)}"
    lines = ([label(metric), str(each)] for metric, each in summary(run).items() if each.value)
    figures = grid(["Metric", "Mean, or share of games"], lines)
    return "These are the printed rules", f"{basis}. Change a rule to see what it does.", figures


class Verdict(Panel):
    """Its page asks for each slice of games, so nothing runs behind the page's back, and a new frame cancels."""

    def __init__(self, played: Callable[[], None]) -> None:
        self._played = played
        self._experiment: Experiment | None = None
        self._asked = False  # whether the page has asked since the experiment began
        super().__init__()

    def follow(self, experiment: Experiment | None) -> None:
        """None stands for one that is being set up."""
        self._experiment, self._asked = experiment, False
        self._show()

    def _on_next(self) -> None:
        if self._experiment:
            self._experiment.advance()
            self._asked = True
            self._played()

    def _on_study(self) -> Download | None:
        if (experiment := self._experiment) is None:
            return None
        return Download(f"{experiment.game.name}-study.yaml", study_text(experiment.study()))

    def _draw(self) -> Markup:
        if (experiment := self._experiment) is None:
            waiting = h("p", "Setting up. A game's first simulation compiles its rules, which takes some seconds.")
            return h("div.cl-verdict", h("div", waiting, h("progress", aria_label="Setting up")), key="verdict")
        if experiment.done:
            headline, sentence, figures = _judged(experiment)
            said = join(h("div", h("h3", headline), h("p", sentence), role="status"), fold("Every metric", figures))
        else:
            so_far = f"{experiment.played:,} of {amount(experiment.games, 'game')} so far."
            bar = h("progress", value=experiment.played, max=experiment.games, aria_label="Games played")
            said = h("div", h("p", so_far, " The verdict comes at the end."), bar)
        save = button("Save as a study file", act("study"), key="study")
        timer = h("span", do=act("next"), data_after=30, hidden=True, key="timer")
        return join(h("div.cl-verdict", said, save, key="verdict"), not (experiment.done and self._asked) and timer)
