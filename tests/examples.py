"""The house rules that docs/house-rules.md gives as examples."""

from pathlib import Path

_page = (Path(__file__).parents[1] / "docs/house-rules.md").read_text(encoding="utf-8")
_names = {"__name__": "examples_of_the_manual", "print": lambda *said: None}
for _block in _page.split("```python")[1:]:
    exec(_block.split("```")[0], _names)

EXAMPLES = {
    "grimy": [_names["SevenSwapsHands"]],
    "gridgrind": [_names["LastCardIsSafe"], _names["SecondPlayerIsShort"]],
    "hand-and-foot": [_names["BookEarnsACard"]],
    "run-the-gamut": [_names["TwoCardsATurn"]],
}
SevenSwapsWithAnyone = _names["SevenSwapsWithAnyone"]
