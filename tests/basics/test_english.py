import pytest

from cardlab.basics.english import figure, usual_names


def test_figures_are_written_for_people():
    assert [figure(each, percent=True) for each in (0, 0.00003, 0.0005, 0.251)] == ["0.0%", "0.003%", "0.05%", "25.1%"]
    assert [figure(each, signed=True) for each in (-0.0, -0.25, 12.34, 1234.5)] == ["0", "-0.25", "+12.3", "+1,234"]


@pytest.mark.parametrize(
    ("people", "names"),
    [
        ([0], "You, Bot 1, Bot 2"),  # as lesson files call them
        ([1], "Bot 1, You, Bot 2"),
        ([0, 2], "Player 1, Bot 1, Player 2"),
        ([], "Bot 1, Bot 2, Bot 3"),
    ],
)
def test_people_and_bots_are_counted_apart(people, names):
    assert usual_names(3, people) == names.split(", ")
