"""Undo starts from a checkpoint, and a story from where it had got to. Neither may leave a trace."""

import random

import pytest

import cardlab
from cardlab import Table
from cardlab.drawing.scene import Story
from cardlab.engine import steps
from cardlab.engine.table import CHECKPOINT_EVERY
from tests.support import GAMES


def told(story):
    return [(scene.step, scene.view, scene.before, scene.events, scene.past) for scene in story.scenes]


@pytest.mark.parametrize("name", GAMES)
def test_any_mix_of_moves_and_undoing_is_as_if_only_the_kept_moves_were_made(name):
    table, chance, longest = cardlab.load(name).deal(3), random.Random(1), 0
    story = Story(table, 0)
    for _ in range(12):
        for _ in range(chance.randrange(25)):
            if not table.is_over:
                table.play(chance.choice(table.legal_moves))
        story.follow(table)
        longest = max(longest, len(table.history))
        for _ in range(min(chance.randrange(20), len(table.history))):
            table.undo()
        fresh = table.game.deal(3)
        for step in table.history:
            fresh.play(step.move)
        assert (table.snapshot(), table.legal_moves) == (fresh.snapshot(), fresh.legal_moves)
        if chance.random() < 0.5:  # or it first hears of the undoing after further moves
            story.follow(table)
            assert told(story) == told(Story(fresh, 0))
    assert longest > CHECKPOINT_EVERY


def test_undo_late_in_a_long_game_plays_only_a_few_steps_again(monkeypatch):
    table, chance = cardlab.load("hand-and-foot").deal(1), random.Random(1)
    for _ in range(500):
        table.play(chance.choice(table.legal_moves))
    ran, call = [], Table.call
    monkeypatch.setattr(Table, "call", lambda self, step, *more: ran.append(step) or call(self, step, *more))
    table.undo()
    assert len(table.history) == 499 and 0 < ran.count(steps.advance) < CHECKPOINT_EVERY
