"""A notebook's Markdown as HTML, read as Jupyter reads it, with its formulas as MathML."""

from __future__ import annotations

import re
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup
from math_core import LatexError, LatexToMathML
from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser

from cardlab.drawing.markup import h

_CODE_OR_COMMENT = re.compile(
    r"""(?P<code>
        ^[ >]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) .*? (?:^[ >]*(?P=fence)|\Z)
        | \\[\\`] | (?P<ticks>`++) (?:(?!\n\s*(?:\n|<!--)).)*? (?<!`)(?P=ticks)(?!`) | `+
    ) | <!--.*?--> | ^[ ]*<!--(?!.*-->).*""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)


def left_out(what: str, why: str) -> Markup:
    """The note that stands in for whatever a page cannot keep."""
    return h("span.left-out", f"{what} was left out: {why}.")


def prose(source: str) -> str:
    """A comment is its writer's own note, and is dropped. So are scripts and styles, which Jupyter ignores here."""
    markdown = MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True), inline=_Parser())
    source = _CODE_OR_COMMENT.sub(r"\g<code>", source)
    html = BeautifulSoup(f'<div class="prose">{markdown.render(source)}</div>', "html.parser")
    for tag in html.find_all(True):
        tag.attrs = {name: value for name, value in tag.attrs.items() if not name.startswith("on")}
        if tag.name in ("script", "style", "meta", "base", "link"):
            tag.extract()
        elif re.fullmatch("h[1-6]", tag.name):  # as Jupyter names it, for the writer's own links
            tag.attrs.setdefault("id", tag.get_text().strip().replace(" ", "-"))
    return str(html)


class _Parser(MathInlineParser):
    # Neither "$5 or $10" nor "5$ or 10$" is a formula.
    SPECIFICATION = MathInlineParser.SPECIFICATION | {
        "inline_math_tex": r"(?<![$\\\d])\$(?!\d[^$\\]*\s(?:\$|[a-z]{2,}\s))"
        r"(?P<math_inline_tex>(?:\\.|[^$`\\])+)\$(?!\d)"
    }


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _formula(body, block=False)

    def block_math(self, body: str) -> str:
        return _formula(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)

    def block_mermaidjs(self, code: str) -> str:
        return str(h("pre", code) + left_out("This diagram's picture", "it needs Jupyter"))

    def image(self, *parts: Any, **more: Any) -> str:
        """The page embeds it, as it does an `<img>`. Nbconvert would refuse a missing attachment."""
        return HTMLRenderer.image(self, *parts, **more)


def _formula(latex: str, *, block: bool) -> str:
    try:
        return LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state(latex, displaystyle=block)
    except LatexError:
        return str(h("code", latex) + h("span.left-out", "This formula could not be drawn."))
