"""Replays that open at the moment which shows a finding."""

from bisect import bisect_right
from collections.abc import Sequence

from markupsafe import Markup

from cardlab.bots.batches import Plan
from cardlab.drawing.markup import h
from cardlab.drawing.picture import picture_of
from cardlab.drawing.replay import packed
from cardlab.drawing.scene import Scene, Story
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.lab.answer import Answer
from cardlab.lab.leads import highlights
from cardlab.lab.run import Run
from cardlab.lab.win_chances import WinChances, win_chances

AROUND = 90  # scenes kept on each side of the moment
MOST_STEPS = 1_000  # of a game that are told. Telling one takes a millisecond or two
SHOWPIECE_STEPS = 1_000  # looked through for a game's own best moment
END = MOST_STEPS


def names(game: Game) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(game.players)]


def _scenes(table: Table, last: int) -> Sequence[Scene]:
    whole = last >= len(table.taken)
    return Story(table if whole else table.at(last), ALL_UP, names(table.game)).scenes


def _folded(label: str, said: str, replay: Markup) -> Markup:
    how = "Player 1 goes first. All cards are shown face up. Use the buttons, or the arrow keys."
    return h("details.fold.watch", h("summary", f"Watch {label}"), h("p.caveat", f"{said} {how}"), replay)


def watch(label: str, table: Table, step: int = 0, said: str = "") -> Markup:
    """A fold with the stretch of a game round this step. It opens there."""
    steps = len(table.taken)
    step = min(step, steps, MOST_STEPS)
    scenes = _scenes(table, step + 2 * AROUND)
    at = bisect_right([scene.step for scene in scenes], step) - 1 if step else 0
    first = max(min(at - AROUND, len(scenes) - 2 * AROUND), 0)
    kept = scenes[first : first + 2 * AROUND + 1]
    if first or kept[-1].step < steps:
        said += f" The game has {steps:,} steps, and these are {kept[0].step:,} to {kept[-1].step:,}."
    return _folded(label, said.strip(), packed(kept, at - first))


def endless(label: str, plan: Plan, number: int) -> Markup:
    """A game that never ends, once it has got going. To tell all of it could take minutes."""
    game = plan.setup.game
    limit = min(game.options["max_moves"], MOST_STEPS // 2)
    table = plan.under(game.replace(max_moves=limit)).setup.table(number)
    return watch(label, table, max(limit - AROUND, 0), f"For this replay we stopped it after {limit:,} moves at most.")


def from_start(label: str, run: Run, number: int, said: str = "") -> Markup:
    if run.games["outcome"][number] == "capped" and run.games["moves"][number] > MOST_STEPS:
        return endless(label, run.plan, number)
    return watch(label, run.replay(number), 0, said)


def widest_choice(table: Table) -> tuple[int, int]:
    """The step of a game's first stretch that offered the most moves, and how many."""
    taken, now, offered = table.taken, table.at(0), [(0, 0)]
    for step, each in enumerate(taken[: 2 * AROUND]):
        offered.append((step, int(now.core.n_legal)))
        now.take(each.step)
    return max(offered, key=lambda each: each[1])


def comeback(run: Run) -> tuple[Answer, Markup] | None:
    """The greatest comeback's chart, and its replay from the low point. Both count the same steps."""
    if not (chosen := highlights(run).get("comeback")):
        return None
    table = run.replay(chosen.game)
    answer = win_chances(table, seat=table.winners[0], seed=run.seed, names=names(run.game), points=20)
    found = answer.result
    assert isinstance(found, WinChances)
    low = found.turning_point[0].step
    said = f"{chosen.sentence} Their chance was lowest at step {low:,}."
    return answer, watch("the greatest comeback, from its low point", table, low, said)


def showpiece(run: Run) -> Markup | None:
    """The best of a game's own moments in a run's first games, if its picture has such."""
    if not (showpieces := picture_of(run.game).showpieces):
        return None
    found = []
    for number in range(min(int((run.games["moves"].cum_sum() <= SHOWPIECE_STEPS).sum()) or 1, 8)):
        found += [(number, each) for each in showpieces(_scenes(run.replay(number), SHOWPIECE_STEPS))]
    if not found:
        return None
    number, best = max(found, key=lambda each: each[1].worth)
    replay = packed(best.scenes, best.key, timeline=False)
    return _folded(f"“{best.title}”", f"From game {number}. Rewind and press Play to see it unfold.", replay)
