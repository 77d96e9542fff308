"""How a report's process gets a user's own rules."""

import sys
from types import ModuleType

import cardlab
from cardlab.files.plugins import plugin_for

SCRIPT = '''
from cardlab.authoring import HouseRule, grimy

print("The script ran.")


class NoNines(HouseRule):
    """Nobody may play a 9."""

    def forbids(state, move):
        return grimy.plays(move, 9)
'''


def test_a_rule_from_the_running_script_is_handed_on_without_running_the_script_again(tmp_path, monkeypatch, capsys):
    (script := tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
    main.__file__ = str(script)
    exec(SCRIPT, vars(main))
    cardlab.register(plugin_for([cardlab.load("grimy").with_rules(main.NoNines)], tmp_path))
    assert capsys.readouterr().out.count("The script ran.") == 1
    assert cardlab.load("grimy", house_rules="NoNines").rules["no-nines"].text == "Nobody may play a 9."
