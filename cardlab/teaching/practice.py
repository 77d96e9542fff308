"""Endless practice, from simulated positions. Question number n depends only on the seed and n."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, product

import numpy as np
from markupsafe import Markup

from cardlab.basics.errors import BadValue, IllegalMove
from cardlab.basics.validation import typed_number
from cardlab.bots.players import player
from cardlab.drawing.controls import box
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import picture
from cardlab.drawing.scene import Scene
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_SEED
from cardlab.engine.table import Table
from cardlab.teaching.extension import Question, QuestionMaker, teaching_of
from cardlab.teaching.live_table import rule_tag
from cardlab.teaching.progress import Progress

MOST_STEPS = 300  # of a game, from which positions are taken
WANDERING = 0.1  # the share of its moves that are made at random
MOST_TRIES = 240  # positions, before a kind of question is given up as impossible under these rules


def _positions(game: Game, rng: np.random.Generator) -> Iterator[Table]:
    bot = None if game.definition.no_bots else player(game, "greedy").blind
    for _ in range(MOST_TRIES):
        table = game.deal(int(rng.integers(2**31)))
        while not table.is_over and len(table.taken) < MOST_STEPS:
            if bot is None or rng.random() < WANDERING:
                table.take(int(rng.choice(table.legal)))
            else:
                table.take(bot.choose(table, table.seed))
        yield from (table.at(steps) for steps in rng.permutation(len(table.taken))[:20].tolist())


def _try_maker(maker: QuestionMaker, table: Table, rng: np.random.Generator) -> Question | None:
    try:
        return maker(table, rng)
    except IllegalMove:  # a house rule forbids a move that the question takes for granted
        return None


def make_question(game: Game, maker: QuestionMaker, key: Sequence[int], rule: str | None = None) -> Question | None:
    """A question of one kind, from the first position that suits. With a `rule`, it must test that rule."""
    rng = np.random.default_rng(key)
    questions = (_try_maker(maker, table, rng) for table in islice(_positions(game, rng), MOST_TRIES))
    return next((each for each in questions if each and rule in (None, *(c.rule for c in each.explained))), None)


def questions(game: Game, seed: int) -> Iterator[tuple[QuestionMaker, Question]]:
    """A question set, without end. The kinds take turns, and one that would repeat itself gives way to the next."""
    kinds, seen = teaching_of(game).practice, set()
    for number in count():
        turns = [kinds[(number + turn) % len(kinds)] for turn in range(len(kinds))]
        found = None
        for key, maker in product(([seed, number], [seed, number, 2]), turns):
            if made := make_question(game, maker, key):
                found = maker, made
                if (made.text, question_picture(made)) not in seen:
                    break
        if found is None:
            raise BadValue(f"{game.title} has no practice questions under these rules.")
        seen.add((found[1].text, question_picture(found[1])))
        yield found


def question_picture(question: Question) -> Markup:
    """The table or the cards that a question is about."""
    return picture(question.picture) if isinstance(question.picture, Scene) else h("div.cl-felt", question.picture)


class Practice:
    """The practice tab: one question at a time, marked at once."""

    def __init__(self, game: Game, seed: int, progress: Progress) -> None:
        self._game, self._progress = game, progress
        self.on_seed(str(seed))

    def on_seed(self, value: str) -> None:
        self.seed = int(typed_number("The question set", value, 0, MAX_SEED, whole=True))
        self._questions = questions(self._game, self.seed)
        self._number, self._answered, self._right = -1, 0, 0
        self._missed: dict[str, QuestionMaker] = {}  # by rule, oldest first
        self._again: str | None = None
        self.on_another()

    def on_another(self) -> None:
        """After a miss, every other question goes back to that rule, until it is got right."""
        review, self._again = not self._again and self._missed, None
        self._ticked: set[int] = set()
        self._marked = False
        if review:
            rule, maker = next(iter(review.items()))
            if made := make_question(self._game, maker, [self.seed, self._answered, 1], rule):
                self._again, self._maker, self._question = rule, maker, made
                return
            del self._missed[rule]
        self._number += 1
        self._maker, self._question = next(self._questions)

    def on_tick(self, at: int) -> None:
        if not self._marked:
            self._ticked ^= {at}
            if not self._question.many:
                self.on_mark()

    def _mistaken(self) -> list[int]:
        return [at for at, choice in enumerate(self._question.choices) if choice.right != (at in self._ticked)]

    def on_mark(self) -> None:
        if self._marked:
            return
        question, wrong = self._question, [self._question.choices[at] for at in self._mistaken()]
        self._marked, self._answered, self._right = True, self._answered + 1, self._right + (not wrong)
        missed = [choice.rule for choice in wrong if choice in question.explained]
        self._progress.tally([choice.rule for choice in question.explained], missed)
        self._missed.pop(self._again or "", None)
        self._missed |= {choice.rule: self._maker for choice in wrong if choice.rule and choice in question.explained}

    def _choices(self) -> Iterator[Markup]:
        for at, choice in enumerate(self._question.choices):
            ticked = at in self._ticked
            sign = ("☑ " if ticked else "☐ ") if self._question.many else ""
            do, look, mark = act("tick", at=at), ticked and "cl-main", ""
            if self._marked:
                look, mark = ("cl-right", " ✓") if choice.right else ("cl-wrong", " ✗") if ticked else (False, "")
            yield button(
                [sign, choice.label, mark],
                None if self._marked else do,
                look,
                aria_pressed=str(ticked).lower(),
                key=f"choice-{at}",
            )

    def _marking(self) -> Markup:
        question, wrong = self._question, [self._question.choices[at] for at in self._mistaken()]
        answer = question.answer or "none of them"
        reasons = dict.fromkeys(
            (c.why, c.rule) for c in question.explained if c.why and (c in wrong if wrong else c.right)
        )
        return join(
            h(
                "div.cl-note",
                h("p", h("strong", "✗ Not quite. " if wrong else "✓ Right. "), f"The answer is: {answer}."),
                (h("p", why, " ", rule and rule_tag(rule)) for why, rule in reasons),
                cls=["cl-wrong" if wrong else "cl-right"],
                role="status",
            ),
            h(
                "div",
                button("Next question →", act("another"), "cl-main", data_focus=True, key="another"),
                data_show=True,
                key="marked",
            ),
        )

    def draw(self) -> Markup:
        question = self._question
        heading = join("Once more. ", rule_tag(self._again)) if self._again else f"Question {self._number + 1}"
        score = self._answered > 0 and f" · {self._right} right out of {self._answered}"
        check = question.many and h("div", button("Check my answer", act("mark"), "cl-main", key="mark"))
        choices = h("div.cl-row", self._choices(), role="group", aria_label="Answers")
        look = not self._marked and "cl-answering"
        return h(
            "div.cl-stack.cl-practice",
            h(
                "div.cl-stack",
                h("p.cl-quiet", heading, score, data_show=True),
                h("h3", question.text, tabindex="-1", data_focus=not self._marked),
                question_picture(question),
                h("div.cl-stack", choices, self._marking() if self._marked else check, cls=[look]),
                data_show=True,
                key=f"question-{self._answered - self._marked}",
            ),
            h(
                "div.cl-row.cl-for-teachers",
                box(
                    "Question set (the same number gives the same questions)",
                    self.seed,
                    act("seed"),
                    type="number",
                    min=0,
                ),
                button("Printable worksheet", act("worksheet")),
            ),
        )
