"""A user's own game: loading it, compiling it, and what the conformance check catches."""

import os
import subprocess
import sys

import pytest

import cardlab
from cardlab.engine import kernel
from cardlab.engine.table import playthrough_of
from tests import plugin
from tests.clicking import click, text, wait


@pytest.fixture
def own(tmp_path):
    def load(*edits):
        cardlab.register(plugin.write(tmp_path, *edits))
        return cardlab.load("dont-bust")

    return load


def test_it_gets_a_plain_table(own):
    widget = cardlab.play(own(), seed=1)
    while not widget.table.is_over:
        click(widget, widget.table.legal_moves[-1])
        wait(widget)
    assert "went bust" in text(widget) and " won" in text(widget)


@pytest.mark.parametrize(
    ("edit", "broken"),
    [
        ((" if a.sees(viewer, seat)}", "}"), "view survives a re-deal"),
        (("Counter(state.cards.tolist())", "Counter(state.cards[state.top :].tolist())"), "conserve"),
        (("    a.sort(state.unseen, count)\n", ""), "does not depend on where the hidden cards lay"),
    ],
)
def test_the_check_catches_a_broken_game(own, edit, broken):
    with pytest.raises(cardlab.CardlabError, match=broken):
        cardlab.check(own(edit), search=False)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("state.top = core.players", "state.tpo = core.players"), "the state has no field 'tpo'"),
        (("state.top = core.players", "state.top = plaers"), "rule deal cannot be .*plaers"),
        (
            ("state.top = core.players", "state.top = [core.players][0]"),
            r"line \d+ cannot be compiled: it makes a list",
        ),
        (("HAND, CARDS = 3, 36", "HAND, CARDS = 3, x"), "dont_bust.py, line 8: NameError"),
        (('"dont-bust", "Don', '"grimy", "Don'), "name of a built-in game"),
        (("def rulebook", "def rules_book"), "still needs: rulebook"),
    ],
)
def test_a_fault_in_its_code_is_named(own, edit, message):
    with pytest.raises(cardlab.CardlabError, match=message):
        own(edit).deal(1)


def test_an_edit_to_a_helper_is_not_hidden_by_the_cache(own):
    assert own().deal(1).snapshot()["total"] == 0
    assert own(("HAND, CARDS = 3, 36", "HAND, CARDS = 2, 36")).deal(1)._state.top == 6
    assert playthrough_of(own().deal(1)).state.top == 9


def test_with_no_writable_folder_nothing_is_cached(own, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDLAB_CACHE", str(tmp_path / "file/cache"))
    assert kernel._cache_folder("a", "b") is None
    assert len(own().deal(1).legal_moves) > 0


def test_an_overrun_raises_with_bounds_checks_on_even_after_an_unchecked_compile(tmp_path):
    """The rule is marked as the built-in games' are, so it has no checks of its own."""
    unchecked = ("@a.rule\ndef deal", "from cardlab.engine.compiled import rule\n@rule\ndef deal")
    file = plugin.write(tmp_path, unchecked, ("state.cards[at] = at // 4 + 1", "state.cards[at + 1] = 1"))
    code = f"import cardlab; cardlab.register({str(file)!r}); cardlab.load('dont-bust').deal(1)"
    errors = [
        subprocess.run(
            [sys.executable, "-c", code], env=os.environ | {"NUMBA_BOUNDSCHECK": flag}, capture_output=True, text=True
        ).stderr
        for flag in "01"
    ]
    assert ["IndexError" in each for each in errors] == [False, True]
