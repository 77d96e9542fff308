"""An example game, with commentary at the turning points and pauses to think."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import listed, usual_names
from cardlab.basics.errors import CardlabError, IllegalMove, Refusal
from cardlab.bots.players import bot_key, player
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import move_in_words
from cardlab.drawing.replay import Replay
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.teaching.house_rules import differences_in_words
from cardlab.teaching.lesson_file import ExampleGame, Note
from cardlab.teaching.live_table import refusal_note

# Where house rules would change the recorded game, bots play one, and the rulebook comments.
MOST_MOVES = 250
MOST_NOTES = 12
DEALS = 3  # the shortest of these is shown


def still_true(example: ExampleGame, game: Game) -> bool:
    """Whether the very same things happen in a recorded game under the house rules."""
    try:
        return game == game.printed() or example.finished(game).history == example.finished(game.printed()).history
    except CardlabError:
        return False


def _first_round(game: Game, seed: int) -> Table:
    table, bot = game.deal(seed), player(game, "greedy").blind
    for _ in range(MOST_MOVES):
        if table.is_over or table.view(None)["round"] > 1:
            break
        bot.move(table, bot_key(seed))
    return table


def game_by_bots(game: Game) -> tuple[Table, list[Note]] | None:
    """A round seen from seat 0, with a note where each rule first comes into play. None if bots cannot play."""
    if game.definition.no_bots:
        return None
    table = min((_first_round(game, seed) for seed in range(DEALS)), key=lambda table: len(table.history))
    rules, noted = game.rules, set()
    notes = [
        Note(after=0, say=f"You watch bots play by your house rules, from one player's chair. {game.definition.aim}")
    ]
    for at, step in enumerate(table.history[:-1], 1):
        new = [event.rule for event in step.events if event.rule in rules and event.rule not in noted]
        if new and len(notes) < MOST_NOTES:
            noted.add(new[0])
            notes.append(Note(after=at, say=f"A rule to notice: {rules[new[0]]}"))
    ending = "That is the end of the game." if table.is_over else "The game goes on from here in the same way."
    return table, [*notes, Note(after=len(table.history), say=ending)]


def _accepted(move: str, note: Note) -> bool:
    return any(fnmatchcase(move.lower(), pattern.lower()) for pattern in note.accept)


class ExamplePlayer:
    """A recorded game that the house rules would change gives way to one by bots, unless `keep_recorded`."""

    def __init__(self, game: Game, example: ExampleGame, *, keep_recorded: bool = False) -> None:
        self._title, seat, notes = example.title, example.seat, list(example.notes)
        if still_true(example, game):
            table, self._aside = example.finished(game), differences_in_words(example, game)
        elif not keep_recorded and (made := game_by_bots(game)):
            (table, notes), seat = made, 0
            self._title, self._aside = "A game by your house rules", ""
        else:
            table = example.finished(game.printed())
            self._aside = "This game was played by the printed rules, not by your house rules."
        self._history = table.history
        self.replay = Replay(table, seat, usual_names(table.game.players, [seat]))
        steps = [scene.step for scene in self.replay.slides.scenes]
        # A note stands at the last scene of its move.
        self._notes = {max(at for at, step in enumerate(steps) if step <= note.after): note for note in notes}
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
        following = self._history[note.after :]
        turn = [step.move for step in takewhile(lambda step: step.seat == following[0].seat, following)]
        played = turn[: max(len(guess), 1)]
        good = bool(guess) and (self._begins(guess, turn) or all(_accepted(move, note) for move in guess))
        if guess == played:
            opening = "✓ That is what was played."
        elif good:
            opening = f"✓ Yes, {self._quoted(guess)} works too."
        else:
            opening = f"The move played was {self._quoted(played)}."
        yours = f"You chose {self._quoted(guess)}. " if guess and not good else ""
        return h("p.cl-note", yours, h("strong", opening), " ", note.answer, cls=[good and "cl-right"], role="status")

    def _begins(self, guess: Sequence[str], turn: Sequence[str]) -> bool:
        """Whether the turn that was played could as well have begun with these of its moves."""
        table, rest = self.replay.table, list(turn)
        seat = table.to_move
        for move in guess:
            if move not in rest:
                return False
            rest.remove(move)
        for move in (*guess, *rest):
            if table.to_move != seat or table.why_not(move):
                return False
            table.play(move)
        return True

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
            h("h3", self._title),
            self._aside and h("p.cl-quiet", self._aside),
            h("div.cl-comment", self._comment(note, asking) if note else h("p.cl-quiet", "Press Next to go on.")),
            h("div.cl-trying", replay.slides.draw(replay.at, below, asking=scene)),
        )
