"""The balance report: six questions for any game, and then the game's own."""

from collections.abc import Callable

from cardlab.analysis.answer import Answer
from cardlab.analysis.cards import card_values
from cardlab.analysis.comebacks import comebacks
from cardlab.analysis.decisions import decisions
from cardlab.analysis.fairness import fairness
from cardlab.analysis.ladder import ladder
from cardlab.analysis.length import length
from cardlab.analysis.simulation import plan_of, simulate
from cardlab.basics.english import capital
from cardlab.basics.notices import progress
from cardlab.reporting.investigations.base import Investigation
from cardlab.reporting.sections import explained, finding, showpiece


class Balance(Investigation):
    def _run(self) -> None:
        game, study = self._game, self._study
        run = simulate(game, self._games, study.bots, study.seed)
        quick = study.bots if plan_of(run).setup.compiled else "greedy"  # every card needs games of its own
        questions: dict[str, Callable[[], Answer]] = {
            "Is it fair?": lambda: fairness(run),
            "How long is it?": lambda: length(run),
            "Luck or skill?": lambda: ladder(game, seed=study.seed),
            "Are there real decisions?": lambda: decisions(run),
            "Can you come back?": lambda: comebacks(run),
            "Which card wins games?": lambda: card_values(game, bots=quick, seed=study.seed),
        }
        with progress(len(questions) + len(run.questions), game.title, " questions") as advance:
            for question, ask in questions.items():
                self._found.append(finding(question, answer := ask()))
                self._chart(question, answer)
                advance(1)
            self._charts += showpiece(run)
            for name in run.questions:
                self._charts += explained(capital(name.replace("-", " ")), run.answer(name))
                advance(1)
        self._data, self._bots, self._watched = run.games, ["random", "greedy", "search"], ("", run)
