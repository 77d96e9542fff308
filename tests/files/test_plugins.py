"""How a report's process gets a user's own rules."""

import shutil
import subprocess
import sys

import pytest

RULES = '''
from pathlib import Path
from cardlab import load
from cardlab.authoring import HouseRule
from cardlab.files.plugins import plugin_for
from neighbour import is_nine

class NoNines(HouseRule):
    """Nobody may play a 9."""

    def forbids(state, move):
        return is_nine(move)

print(plugin_for([load("grimy").with_rules(NoNines)], Path.cwd()))
'''
NEIGHBOUR = """
from cardlab.authoring import grimy, rule

@rule
def is_nine(move):
    return grimy.plays(move, 9)
"""
IN_THE_KERNEL = """
import sys, cardlab
cardlab.register(sys.argv[1])
game = cardlab.load("grimy", players=2, house_rules="NoNines")
print(*game.position(hands=[["red 9", "red 5"], ["blue 1"]], top="red 3").legal_moves)
"""


def python(*arguments, cwd):
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, text=True).strip()


@pytest.mark.parametrize("how", [["rules.py"], ["-c", "import rules"]], ids=["a script", "an imported module"])
def test_a_rule_from_the_running_file_is_handed_on_without_running_the_file_again(how, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "rules.py").write_text(RULES)
    (home / "neighbour.py").write_text(NEIGHBOUR)
    plugin = shutil.copy(python(*how, cwd=home), tmp_path)
    assert python("-c", IN_THE_KERNEL, plugin, cwd=tmp_path) == "red 5"
