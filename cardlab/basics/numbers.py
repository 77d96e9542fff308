"""Numbers as people type them."""

import re
from decimal import Decimal

_PLAIN = re.compile(r"[+-]?(\d{1,40}([.,]\d{0,40})?|[.,]\d{1,40})([eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3}){0,12})(?:(?!\2)[.,](\d{1,40}))?")


def readings(text: str, *, point_may_group: bool = True) -> list[Decimal]:
    """Every number that the text may mean, smallest in size first: "1,234" is 1.234 or 1234."""
    digits, found = re.sub(r"[\s_]", " ", text.strip()).replace("−", "-"), []
    if _PLAIN.fullmatch(digits):
        found.append(Decimal(digits.replace(",", ".")))
    grouped = _GROUPED.fullmatch(digits)
    if grouped and (grouped[2] != "." or point_may_group or not found):
        found.append(Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found
