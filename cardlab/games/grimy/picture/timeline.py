"""Hand sizes through a game, with each draw chain marked and a click away."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.scene import Scene, Showpiece
from cardlab.games.grimy.picture.chains import ENDINGS

_STROKES = [
    ("#2f7ed8", None),
    ("#e07b00", "7 3"),
    ("#1f9d72", "2 3"),
    ("#c2569b", "10 3 2 3"),
    ("#8a8f98", "4 4"),
    ("#a88d00", "14 4"),
]


def _chains(scenes: Sequence[Scene]) -> Iterator[tuple[int, int, str]]:
    """Each chain's first and last scene, and its story in brief."""
    start, totals = 0, list[str]()
    for at, scene in enumerate(scenes):
        for event in scene.events:
            if event.kind == "chained":
                start = start if totals else at
                totals.append(str(event["owed"]))
            elif event.kind in ENDINGS and totals:
                yield start, at, " → ".join(totals)
                totals = []


def showpieces(scenes: Sequence[Scene]) -> Iterator[Showpiece]:
    """Each chain, from just before it. One that goes once round the table reads best."""
    for start, end, story in _chains(scenes):
        shown = scenes[max(start - 1, 0) : end + 1]
        yield Showpiece(f"A draw chain: {story}", shown, len(shown) - 1, min(story.count("→"), 3))


def _line(seat: int, path: str) -> Markup:
    ink, dashes = _STROKES[seat]
    return h("path", d=path, stroke=ink, stroke_dasharray=dashes)


def timeline(scenes: Sequence[Scene]) -> Markup | None:
    if len(scenes) < 2:
        return None
    first, last = scenes[0], len(scenes) - 1
    seats = range(first.game.players)
    sizes = [[scene.view["hand_sizes"][seat] for scene in scenes] for seat in seats]
    most = max(map(max, sizes))

    def steps(held: list[int]) -> str:
        turns = (f"H{at}V{most - size}" for at, size in enumerate(held) if at and size != held[at - 1])
        return f"M0 {most - held[0]}{''.join(turns)}H{last}"

    chains = list(_chains(scenes))
    bands = [
        h(
            "span.gr-band",
            do=act("go", to=start),
            title=f"Chain: {story}",
            style=f"left:{start / last:.2%};width:{(end - start) / last:.2%}",
        )
        for start, end, story in chains
    ]
    lines = h(
        "svg",
        (_line(seat, steps(sizes[seat])) for seat in seats),
        viewBox=f"0 0 {last} {most}",
        preserveAspectRatio="none",
    )
    key = [h("span", h("svg", _line(seat, "M0 4H28"), width=28, height=8), " ", first.names[seat]) for seat in seats]
    jumps = [
        button(story, act("go", to=start), "gr-jump", aria_label=f"Go to chain {number}: {story}")
        for number, (start, _, story) in enumerate(chains, 1)
    ]
    return join(
        h(
            "div.cl-row.gr-key",
            h("h4", "Cards in hand, step by step"),
            key,
            h("span", h("span.gr-swatch"), " draw chain"),
        ),
        h(
            "div.gr-plot",
            h("span.gr-most", most),
            h("span.gr-least", 0),
            bands,
            lines,
            h("span.cl-cursor"),
            role="img",
            aria_label=f"Hand sizes, from 0 to {most} cards, with {len(chains)} draw chains marked",
        ),
        h("div.cl-row", h("span.cl-quiet", "Jump to a chain:"), jumps) if jumps else None,
    )
