"""People and bots at one table: who may see what, and which scene is shown next."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import usual_names
from cardlab.basics.errors import IllegalMove, Refusal
from cardlab.bots.duels import decided_for_table, needs_duel
from cardlab.bots.players import Player, bot_key
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import board, state_of_play, victory
from cardlab.drawing.picture import picture_of
from cardlab.drawing.scene import Scene, Story
from cardlab.drawing.seats import face
from cardlab.engine.events import ALL_UP, Event, Viewer
from cardlab.engine.table import Table

PAUSE = 900  # milliseconds for which a scene stays up
LONGEST_TURN = 50  # steps
DUELLING = "The bots are trying out the house rule. The first time takes some seconds."


class LiveTable:
    """`seats` has a bot, or None for a person. With `all_up`, the people play with open cards."""

    def __init__(
        self, table: Table, seats: Sequence[Player | None], names: Sequence[str] | None = None,
        *, strict: bool = False, all_up: bool = False, pause: int = PAUSE, step_by_step: bool = False,
    ) -> None:  # fmt: skip
        self.table, self.seats, self.strict, self.pause = table, seats, strict, pause
        self._bots_steps = 1 if step_by_step else LONGEST_TURN  # that are made at once
        self.people = [seat for seat, bot in enumerate(seats) if bot is None]
        self.names = names or usual_names(len(seats), self.people)
        self.viewer: Viewer = ALL_UP if all_up or not self.people else self.people[0] if len(self.people) == 1 else None
        self.refusal: Refusal | None = None
        self.picked: Sequence[str] = ()
        self._is_duelling = False
        self._stories: dict[Viewer, Story] = {}
        self.look_as(self.viewer)

    def _scenes(self) -> list[Scene]:
        if self.viewer not in self._stories:
            self._stories[self.viewer] = Story(self.table, self.viewer, self.names)
        self._stories[self.viewer].follow(self.table)
        return self._stories[self.viewer].scenes

    def scenes_of(self, step: int) -> list[Scene]:
        """The scenes that tell of a step, perhaps together with the steps that follow it."""
        scenes = self._scenes()
        told_at = next(scene.step for scene in scenes if scene.step >= step)
        return [scene for scene in scenes if scene.step == told_at]

    def look_as(self, viewer: Viewer) -> None:
        self.viewer, self.picked = viewer, ()
        self._shown = len(self._scenes()) - 1

    @property
    def caught_up(self) -> bool:
        """Whether the screen shows the table as it is now."""
        return self._shown == len(self._scenes()) - 1

    @property
    def my_turn(self) -> bool:
        """Whether the person at the screen has a decision to make."""
        if not self.caught_up or self.table.to_move not in self.people:
            return False
        if self.viewer is None:
            return picture_of(self.table.game).in_the_open(self._scenes()[-1].view)
        return self.viewer in (ALL_UP, self.table.to_move)

    @property
    def finished(self) -> bool:
        return self.table.is_over and self.caught_up

    @property
    def awaited(self) -> int | None:
        """The seat that the screen is to be passed to: the one person at the table, or else the person to move."""
        if self.viewer is not None or not self.caught_up or self.my_turn or self.table.is_over:
            return None
        seat = self.people[0] if len(self.people) == 1 else self.table.to_move
        return seat if seat in self.people else None

    @property
    def can_undo(self) -> bool:
        return any(taken.seat in self.people for taken in self.table.taken)

    def on_next(self) -> None:
        """Show the next scene, letting a bot move if there is none."""
        seat = self.table.to_move
        if not self.caught_up:
            self._shown += 1
        elif seat is not None and self.seats[seat]:
            self._play_bots_turn(seat)
        elif seat is not None and not self.my_turn:
            self.look_as(None)
        if self.my_turn or self.awaited is not None:
            self.refusal = None  # It covers the prompt.

    def _play_bots_turn(self, seat: int) -> None:
        """All of it at once, since how the turn is told can depend on its next step."""
        table, key, start = self.table, bot_key(self.table.seed), len(self.table.taken)
        if self._is_duelling:
            self.seats, self._is_duelling = [bot and decided_for_table(table.game, bot) for bot in self.seats], False
        while (bot := self.seats[seat]) and table.to_move == seat and len(table.taken) < start + self._bots_steps:
            if needs_duel(bot, table, key):
                table.rewind(start)
                self._is_duelling = True  # the screen says so before the wait
                return
            (bot.blind if bot.watches is None else bot).move(table, key)
        self._shown = min(self._shown + 1, len(self._scenes()) - 1)

    def on_reveal(self) -> None:
        if self.awaited is not None:
            self.look_as(self.awaited)

    def on_pick(self, things: Sequence[str]) -> None:
        self.picked, self.refusal = tuple(map(str, things)), None

    def on_move(self, moves: Sequence[str]) -> None:
        """Make the moves, or none of them and say why."""
        table, self.refusal = self.table, None
        if not self.caught_up and (table.is_over or self.viewer in (ALL_UP, table.to_move)):
            self.look_as(self.viewer)  # an eager click only skips the wait
            return
        seat = self.viewer if isinstance(self.viewer, int) else table.to_move
        in_turn, steps, events = self.my_turn, len(table.taken), None
        try:
            if not in_turn:
                raise IllegalMove(Refusal("turn", "It is not your turn yet."))
            events = [event for move in moves for event in table.play(move)]
        except IllegalMove as error:
            self.refusal = error.args[0]
            table.rewind(steps)
        self._punish(seat, moves[0], in_turn, events)
        if events is not None:
            self.picked = ()
        if len(table.taken) > steps and in_turn:
            self._show_own_move(steps + len(moves))

    def _show_own_move(self, last_step: int) -> None:
        """One click is one change on the screen, however many moves it made."""
        scenes = self._scenes()
        self._shown = next((at for at, scene in enumerate(scenes) if scene.step >= last_step), len(scenes) - 1)

    def _punish(self, seat: int | None, move: str, in_turn: bool, events: Sequence[Event] | None) -> None:
        kind = self.table.game.definition.penalty(move, in_turn, events, self.picked)
        if self.strict and kind and seat is not None and not self.table.is_over:
            self.table.mistake(seat, kind)

    def on_undo(self) -> None:
        """Go back to just before a person's last step."""
        if self.can_undo:
            self.table.rewind(max(at for at, taken in enumerate(self.table.taken) if taken.seat in self.people))
            if len(self.people) > 1 and self.viewer not in (ALL_UP, self.table.to_move):
                self.viewer = None
            self.refusal = None
            self.look_as(self.viewer)

    def scene(self) -> Scene:
        playing = self.viewer is not None and bool(self.people) and not self.table.is_over
        legal = self.table.legal_moves if self.my_turn else [] if playing else None
        shown = self._scenes()[self._shown]
        return shown.but(legal=legal, picked=self.picked, hints=not self.strict, strict=self.strict, people=self.people)

    def _prompt(self, scene: Scene, wait: bool, name_box: Markup | None, to_do: str) -> Markup:
        """What has just happened, over what to do now."""
        seat = scene.view["to_move"]
        if self.finished and not wait:
            return victory(scene)
        if wait:
            return join(h("div.cl-turn", h("p", data_said=scene.sentence)), self.refusal and refusal_note(self.refusal))
        status = h("p.cl-status", to_do, data_said=scene.sentence, cls=[self.my_turn and "cl-yours"])
        if (awaited := self.awaited) is not None:
            seat, name = awaited, self.names[awaited]
            if name == "You":
                name = f"the player in seat {seat + 1}"
            status = h(
                "p.cl-status.cl-yours",
                f"Pass the screen to {name}. Everyone else, look away.",
                data_said=scene.sentence,
            )
            show = button(f"I am {name}: show my cards", act("reveal"), key="reveal", data_focus=True)
            return h("div.cl-turn.cl-hand-over", face(scene, seat), status, h("div.cl-row", show, name_box))
        turn = h("div.cl-turn", seat is not None and face(scene, seat), status)
        return join(turn, self.refusal and refusal_note(self.refusal))

    def draw(
        self, *below: Any, wait: bool = False, seat_menus: Sequence[Markup] = (), name_box: Markup | None = None,
        cue: str = "",
    ) -> Markup:  # fmt: skip
        """The table, what to do now, and things `below`. With `wait`, play stops where it is.

        A `cue` takes the place of the game's own prompt.
        """
        scene = self.scene().but(legal=None) if wait else self.scene()
        needs_a_person = self.my_turn or self.awaited is not None
        moving_on = not (needs_a_person or self.finished or (wait and self.caught_up))
        to_do = cue if cue and self.my_turn else state_of_play(scene)
        to_do = DUELLING if self._is_duelling and moving_on else to_do
        return board(
            scene.but(seat_menus=seat_menus),
            self._scenes()[: self._shown + 1],
            *below,
            h("span.cl-unseen", scene.sentence, " ", to_do, role="status", key="said"),
            moving_on and h("span", hidden=True, do=act("next"), data_after=self.pause),
            prompt=self._prompt(scene, wait, name_box, to_do),
        )


def rule_tag(rule: str) -> Markup:
    """A rule's name, as the rule sheet heads it."""
    return h("span.cl-rule", f"Rule: {rule.replace('-', ' ')}")


def refusal_note(refusal: Refusal) -> Markup:
    rule = refusal.rule not in ("turn", "notation", "game-over") and rule_tag(refusal.rule)
    return h("p.cl-note.cl-wrong", h("strong", "✗ "), str(refusal), " ", rule, role="alert", key="refusal")
