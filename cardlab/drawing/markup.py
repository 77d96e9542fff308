"""HTML from Python. Whatever is not already `Markup` is escaped, so a user's text stays text."""

from __future__ import annotations

import json
from collections.abc import Iterable
from html import escape
from typing import Any

from markupsafe import Markup

VOID = frozenset(("input", "br"))


def _inner(child: Any) -> str:
    if isinstance(child, Markup):
        return str(child)
    if child is None or child is False:
        return ""
    if isinstance(child, Iterable) and not isinstance(child, str):
        return "".join(map(_inner, child))
    return escape(str(child))


def join(*children: Any) -> Markup:
    """Children side by side. Lists are flattened, and None and False left out."""
    return Markup(_inner(children))


def h(selector: str, /, *children: Any, **attributes: Any) -> Markup:
    """An element: `h("p.note.quiet", "text", aria_label="...", cls=["more", x and "classes"])`.

    `key` names an element from one frame to the next, so that it glides to its new place. A new one
    glides from the element whose key is its `origin`. `do` is the action that a click sends.
    """
    tag, *classes = selector.split(".")
    attributes["class"] = " ".join([*classes, *filter(None, attributes.pop("cls", ()))]) or None
    written = ""
    for name, value in attributes.items():
        if value is None or value is False:
            continue
        name = f"data-{name}" if name in ("key", "origin", "do") else name.replace("_", "-")
        text = json.dumps(value, separators=(",", ":")) if isinstance(value, dict) else str(value)
        written += f" {name}" if value is True else f' {name}="{escape(text)}"'
    return Markup(f"<{tag}{written}>" if tag in VOID else f"<{tag}{written}>{_inner(children)}</{tag}>")


def act(name: str, /, **details: Any) -> dict[str, Any]:
    """An action, which a widget answers in its method `on_<name>`."""
    return {"act": name, **details}


def make(*moves: str) -> dict[str, Any]:
    """The action that makes these moves in a row: all of them, or none."""
    return act("move", moves=moves)


def pick(*things: str) -> dict[str, Any]:
    """The action that makes these `scene.picked`, such as the cards chosen for a move to come."""
    return act("pick", things=things)


def button(label: Any, do: dict[str, Any] | None, *classes: str | bool, **attributes: Any) -> Markup:
    """A button. With nothing to do it is disabled, but keeps the keyboard's focus."""
    disabled = None if do else "true"
    return h("button.cl-button", label, type="button", do=do, cls=classes, aria_disabled=disabled, **attributes)


def piece(selector: str, label: str, do: dict[str, Any] | None, *children: Any, **attributes: Any) -> Markup:
    """A card or the like, with a label for a screen reader: a button if a click does something."""
    if do:
        return h(f"button{selector}", *children, type="button", do=do, aria_label=label, **attributes)
    return h(f"span{selector}", *children, role="img", aria_label=label, **attributes)


def grid(header: Iterable[Any], rows: Iterable[Iterable[Any]], *, total: bool = False) -> Markup:
    """A plain table, whose first column heads the rows. With `total`, the last row stands out."""
    body = [
        h("tr", (h("td", cell) if at else h("th", cell, scope="row") for at, cell in enumerate(row))) for row in rows
    ]
    head = h("thead", h("tr", (h("th", name, scope="col") for name in header)))
    table = h("table.cl-grid", head, h("tbody", body), cls=[total and "cl-total"])
    return h("div.cl-scroll", table)
