from cardlab.basics.english import figure


def test_figures_are_written_for_people():
    assert [figure(each, percent=True) for each in (0, 0.00003, 0.0005, 0.251)] == ["0.0%", "0.003%", "0.05%", "25.1%"]
    assert [figure(each, signed=True) for each in (-0.0, -0.25, 12.34, 1234.5)] == ["0", "-0.25", "+12.3", "+1,234"]
