"""An example game, with commentary at the turning points and pauses to think."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import listed
from cardlab.basics.errors import IllegalMove, Refusal
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import move_in_words
from cardlab.drawing.replay import Replay
from cardlab.engine.game import Game, printed, ruleset_of
from cardlab.files.lessons import Example, Note
from cardlab.teaching.live_table import refusal_note


class ExamplePlayer:
    def __init__(self, game: Game, example: Example) -> None:
        self._example, self._house_rules = example, bool(ruleset_of(game).changes.keys() - {"players"})
        table = example.finished(printed(game))
        self._history = table.history
        names = ["You" if seat == example.seat else f"Bot {seat}" for seat in range(table.game.players)]
        self.replay = Replay(table, example.seat, names)
        steps = [scene.step for scene in self.replay.slides.scenes]
        # A note stands at the last scene of its move.
        self._notes = {max(at for at, step in enumerate(steps) if step <= note.after): note for note in example.notes}
        self._guesses: dict[int, Sequence[str]] = {}
        self.on_go(0)

    def on_go(self, to: int | None = None, value: str = "0") -> None:
        self.replay.on_go(to, value)
        self._picked: Sequence[str] = ()
        self._refusal: Refusal | None = None

    def on_pick(self, things: Sequence[str]) -> None:
        self._picked, self._refusal = tuple(things), None

    def on_move(self, moves: Sequence[str]) -> None:
        table = self.replay.table
        try:
            for move in moves:
                table.play(move)
        except IllegalMove as error:
            self._refusal = error.args[0]
        else:
            self._guesses[self.replay.at], self._refusal = list(moves), None

    def _quoted(self, moves: Sequence[str]) -> str:
        table = self.replay.table
        return listed(f"“{move_in_words(table, move)}”" for move in moves)

    def _comment(self, note: Note, asking: bool) -> Markup:
        if asking:
            show = button("Show me", act("move", moves=[]), key="show")
            return h(
                "p.cl-note.cl-goal", note.say, h("strong", " What would you play? "), "Try it on the table. ", show
            )
        if note.answer is None:
            return h("p.cl-note", note.say, role="status", data_rest=True)
        guess = list(self._guesses[self.replay.at])
        following = self._history[note.after : note.after + max(len(guess), 1)]
        played = [step.move for step in takewhile(lambda step: step.seat == following[0].seat, following)]
        opening = "✓ That is what was played." if guess == played else f"The move played was {self._quoted(played)}."
        yours = f"You chose {self._quoted(guess)}. " if guess and guess != played else ""
        return h(
            "p.cl-note",
            yours,
            h("strong", opening),
            " ",
            note.answer,
            cls=[guess == played and "cl-right"],
            role="status",
        )

    def draw(self, *tools: Any) -> Markup:
        replay = self.replay
        note = self._notes.get(replay.at)
        asking = bool(note and note.answer and replay.at not in self._guesses)
        scene = replay.scene.but(legal=replay.table.legal_moves, picked=self._picked) if asking else None
        coming = min((at for at in self._notes if at > replay.at), default=None)
        onward = (
            button("Now play a game yourself →", act("tab", name="play"), "cl-main", key="onward")
            if coming is None
            else button("Skip to the next comment →", act("go", to=coming), key="onward")
        )
        below = join(self._refusal and refusal_note(self._refusal), h("div.cl-row", onward, tools))
        return h(
            "div.cl-stack",
            h("h3", self._example.title),
            self._house_rules
            and h("p.cl-quiet", "This game was played by the printed rules, not by your house rules."),
            h("div.cl-comment", self._comment(note, asking) if note else h("p.cl-quiet", "Press Next to go on.")),
            h("div", replay.slides.draw(replay.at, below, asking=scene)),
        )
