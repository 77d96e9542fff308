"""Where a learner is in one game's course, with the game in hand, so that a reload or a second tab opens there."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from cardlab.basics.errors import CardlabError
from cardlab.engine.game import Game
from cardlab.files.saves import from_text, to_text
from cardlab.teaching.classroom import GameCourse
from cardlab.teaching.host import TableScreen


class Bookmark:
    def __init__(self, room: GameCourse, game: Game, course: str) -> None:
        """`game` has the teacher's rules. A course under other rules has another bookmark."""
        self._room, self._game = room, game
        rules = hashlib.sha256(json.dumps(game.changes, sort_keys=True).encode()).hexdigest()[:12]
        self.key = f"cardlab-place:{course}:{rules}"

    def _controlled(self, options: dict[str, Any]) -> dict[str, Any]:
        """Only the options that have a control: a served page must not be able to name a file."""
        settings = self._game.settings
        return {name: value for name, value in options.items() if name in settings and settings[name].kind}

    def to_keep(self) -> dict[str, Any]:
        game, tab, host = self._room.place
        hand = host and {"saved": to_text(host.live.table)}
        return {"tab": tab, "options": self._controlled(game.options), "hand": hand}

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        """A new page goes to the place. An older one stays put, but takes up a game that another has played on."""
        first = not before
        played_elsewhere = now.get("hand") != before.get("hand") == self.to_keep()["hand"]
        if not (first or played_elsewhere):
            return
        with suppress(CardlabError, LookupError, TypeError, AttributeError):  # a damaged bookmark counts as none
            game, host = self._game.adjusted(self._controlled(now["options"])), None
            if hand := now["hand"]:
                host = TableScreen(from_text(hand["saved"], "The game in hand"))
            self._room.go_to(game, now["tab"] if first else self._room.place[1], host)
