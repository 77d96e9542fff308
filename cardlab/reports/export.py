"""Turn an executed notebook into one HTML page that needs no network, with nbconvert and `page.html.j2`."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from plotly.offline import get_plotlyjs
from traitlets.config import Config

from cardlab.reports.execute import without_paths
from cardlab.reports.plotted import chart
from cardlab.reports.prose import left_out, prose

LARGEST_PICTURE = 20_000_000  # bytes
_PICTURES = {  # how each kind of file begins
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftypavif",
    "svg+xml": rb"(?:\xef\xbb\xbf)?(?:\s|<[?!][^>]*>|\]>)*+<svg",
}
_FRAME = re.compile(
    r"<div><style>\s*\.dataframe.*?</style>\s*(?:<small>shape.*?</small>)?(<table.*?</table>)</div>", re.DOTALL
)
_REMOVED = {"remove_cell_tags": ["remove-cell"], "remove_input_tags": ["remove-input"]}

Attachments = Mapping[str, Mapping[str, str]]  # a cell's pasted pictures, each by media type


def export(
    notebook: NotebookNode,
    *,
    title: str,
    code: bool = False,
    warnings: Sequence[str] = (),
    folder: Path | None = None,
    pages: Mapping[str, str] | None = None,
) -> str:
    """The notebook without its cells tagged `remove-cell`. `title` replaces its first h1.

    HTML outputs pass through, so whoever makes one escapes its text. Linked pictures are looked for in `folder`.
    A link to a notebook that is named in `pages` leads to its page instead.
    """
    exporter = HTMLExporter(
        Config(TagRemovePreprocessor=Config(_REMOVED), CoalesceStreamsPreprocessor=Config(enabled=True)),
        template_name="base",
        template_file="page.html.j2",
        extra_template_paths=[str(Path(__file__).parent)],
        exclude_input=not code,
        optimistic_validation=True,
        filters={
            "prose": prose,
            "chart": chart,
            "left_out": left_out,
            "without_paths": partial(without_paths, folder=folder),
        },
    )
    exporter.environment.trim_blocks = exporter.environment.lstrip_blocks = True
    exporter.environment.globals |= {"page": _Page(folder, pages or {}), "plotly": get_plotlyjs, "picture": _data_url}
    return exporter.from_notebook_node(notebook, {"title": title, "warnings": list(warnings)})[0]


def title_in(notebook: NotebookNode) -> str | None:
    """Its first h1."""
    for cell in notebook.cells:
        if "remove-cell" not in cell.metadata.get("tags", ()):
            outputs = [each.get("data", {}) for each in cell.get("outputs", ())]
            for forms in [{"text/markdown": cell.source}] if cell.cell_type == "markdown" else outputs:
                if h1 := _parsed(forms.get("text/html") or prose(forms.get("text/markdown", ""))).h1:
                    return h1.get_text().strip()
    return None


@dataclass
class _Page:
    """What the pieces of one page share."""

    folder: Path | None
    pages: Mapping[str, str]
    contents: dict[str, str] = field(default_factory=dict)  # headings by their ids
    seen: set[tuple[str, str]] = field(default_factory=set)

    def fit(self, html: str, attachments: Attachments | None = None) -> Markup:
        """A piece of HTML with its tags closed, its headings listed, and nothing left to fetch."""
        piece = _parsed(_FRAME.sub(_plain_table, html))
        for tag in piece.find_all(True):
            once = (tag.name, str(tag.get("data-once", "")))
            if once in self.seen and tag.name != "h1":
                tag.extract()
            elif once not in self.seen and (once[1] or tag.name == "h1"):
                self.seen.add(once)
                if tag.name == "h1":
                    tag.extract()
            elif tag.name in ("h1", "h2"):
                self._list(tag)
            elif tag.name == "a" and (link := str(tag.get("href")).partition("#"))[0] in self.pages:
                tag["href"] = self.pages[link[0]] + link[1] + link[2]
            elif address := str(tag.get("src") or (tag.name == "object" and tag.get("data")) or ""):
                self._embed(tag, address, attachments or {})
        return Markup(piece)

    def _list(self, heading: Tag) -> None:
        text = str(heading.get("data-short") or heading.get_text().strip())
        anchor = str(heading.get("id") or "section-" + re.sub(r"\W+", "-", text.lower()).strip("-"))
        anchor += f"-{len(self.contents)}" if anchor in self.contents else ""
        heading.name, heading["id"], self.contents[anchor] = "h2", anchor, text

    def _embed(self, tag: Tag, address: str, attachments: Attachments) -> None:
        if address.startswith("data:"):
            return
        path = unquote(re.split("[?#]", address)[0])
        if tag.name == "img" and (picture := self._picture(path, attachments)):
            tag["src"] = picture
            del tag["srcset"]
            return
        name = re.split(r"[/\\:]", path.rstrip("/"))[-1][:80]
        if re.match("(https?:)?//", address):
            why = "it is on the web"
        else:
            why = f"no picture of up to {LARGEST_PICTURE // 10**6} MB is there" if tag.name == "img" else "it is a file"
        what = f"The picture {tag.get('alt') or name!r}" if tag.name == "img" else repr(name)
        # A browser would hide a note inside a player.
        (tag.find_parent(["video", "audio"]) or tag).insert_before(_parsed(left_out(what, why)))
        tag.extract()

    def _picture(self, path: str, attachments: Attachments) -> str | None:
        if path.startswith("attachment:"):
            pasted = {unquote(name): forms for name, forms in attachments.items()}.get(path.partition(":")[2], {})
            return next((_data_url(kind, data) for kind, data in pasted.items() if kind.startswith("image/")), None)
        with suppress(OSError, ValueError):
            if self.folder and not re.match(r"[/\\]|\w+:", path):  # as in Jupyter, only a relative path
                file = self.folder / path
                content = file.read_bytes() if file.is_file() and file.stat().st_size <= LARGEST_PICTURE else b""
                for kind, start in _PICTURES.items():
                    if re.match(start, content, re.DOTALL):
                        return _data_url(f"image/{kind}", base64.b64encode(content).decode())
        return None


def _parsed(html: str) -> BeautifulSoup:
    """Bare text is wrapped, or the parser would warn that it looks like a file's name."""
    return BeautifulSoup(html if "<" in html else f"<span>{html}</span>", "html.parser")


def _data_url(kind: str, data: str) -> str:
    """A notebook holds a picture in base64, but may hold an SVG as it is."""
    return f"data:{kind};base64,{base64.b64encode(data.encode()).decode() if '<' in data else data.strip()}"


def _plain_table(frame: re.Match[str]) -> str:
    """A Polars table without its shape, its row of types and the quotes round its text."""
    table = re.sub(r"<tr><td>(?:(?!</tr>).)*</tr></thead>", "</thead>", frame[1]).replace(' border="1"', "")
    return re.sub(r"<td>&quot;(.*?)(?:&quot;)?</td>", r'<td class="words">\1</td>', table).replace(
        "<td>null<", "<td>–<"
    )
