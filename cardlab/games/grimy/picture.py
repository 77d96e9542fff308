"""Grimy's table, drawn from a scene."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.drawing.markup import act, button, grid, h, join, make, pick, piece
from cardlab.drawing.picture import PROMPT, Picture
from cardlab.drawing.scene import Scene
from cardlab.drawing.seats import WINNER_TAG, seat_frame, tag, visible_hand
from cardlab.engine.events import Event
from cardlab.games.grimy.faces import Faces, pack
from cardlab.games.grimy.rules.cards import a_move_for, is_wild_card
from cardlab.games.grimy.words import move_in_words, running_total

# Where the seats go, clockwise from the viewer's.
PLACES = {2: "s n", 3: "s w e", 4: "s w n e", 5: "s w nw ne e", 6: "s w nw n ne e"}
SPOTS = {"s": (0, 1), "w": (-2, 0), "nw": (-1, -1), "n": (0, -1), "ne": (1, -1), "e": (2, 0)}
MOST_BACKS = 24
ENDINGS = ("paid", "escaped", "went-out")


# What a scene is about


class Chain(NamedTuple):
    """A draw chain, as far as a scene has got."""

    links: Sequence[Event]  # the "chained" events, in order
    ending: Event | None


def _chain_in(scene: Scene) -> Chain | None:
    """The chain that is under way in a scene, or that ends in it."""
    ending = next((event for event in scene.of_kind(*ENDINGS) if event["owed"]), None)
    if not ending and not scene.view["owed"]:
        return None
    links: list[Event] = []
    for event in reversed(scene.past):
        if event.kind == "chained":
            links.insert(0, event)
            if event["links"] == 1:
                break
    return Chain(links, ending)


def _going_out(scene: Scene) -> Event | None:
    """The event by which a round ends in this scene, if one does."""
    return scene.first("went-out")


def _swapped_with(scene: Scene, seat: int) -> int | None:
    """The seat whose hand this one has just taken."""
    for event in scene.of_kind("swapped"):
        if seat in (event.seat, event["other"]):
            return event["other"] if seat == event.seat else event.seat
    return None


def _picked_wild(scene: Scene) -> str | None:
    """The wild card whose colour is being chosen."""
    return next(filter(is_wild_card, scene.picked), None)


def beats(scene: Scene) -> list[Scene]:
    """The card that ends a round is shown before the next round is dealt."""
    if not (_going_out(scene) and scene.first("dealt")):
        return [scene]
    [played] = scene.of_kind("played")
    last = {**scene.before, "top": played["card"], "colour": played["colour"], "owed": 0, "drawn": None}
    last |= {"scores": scene.view["scores"], "answers": None}
    for key, nothing in (("hand_sizes", 0), ("hands", [])):
        if key in last:
            last[key] = [nothing if seat == played.seat else held for seat, held in enumerate(last[key])]
    if scene.viewer == played.seat:
        last["hand"] = []
    return scene.split_at("dealt", last)


# The table


def draw(scene: Scene) -> Markup:
    """The whole table."""
    faces, chain, players = Faces(scene.game), _chain_in(scene), scene.game.players
    first = scene.seat or 0
    places = {(first + turn) % players: place for turn, place in enumerate(PLACES[players].split())}
    seats = [_seat(scene, faces, seat, places, chain) for seat in places]
    table = h("div.gr-table", seats[1:], _centre(scene, faces, chain), PROMPT, seats[0], cls=[f"gr-for-{players}"])
    return join(table, _buttons(scene, faces))


def _centre(scene: Scene, faces: Faces, chain: Chain | None) -> Markup:
    view = scene.view
    hinted = scene.hinted("draw")
    words = f"Take {view['owed']}" if view["owed"] else "Draw"
    deck = piece(
        ".cl-card.cl-back.gr-deck",
        f"{words} from the deck" if scene.legal is not None else f"The deck, {amount(view['stock_size'], 'card')}",
        None if scene.legal is None else make("draw"),
        hinted and h("b", words),
        cls=[hinted and "cl-legal"],
        key="deck",
        data_focus=scene.legal == ["draw"] and scene.hints,
    )
    stock = h("div.gr-heap", deck, h("span", f"deck: {view['stock_size']}"))
    heaps = h("div.gr-heaps", stock, _pile(scene, faces, chain))
    out = _going_out(scene)
    return h("div.gr-centre", heaps, _verdict(scene, out) if out else _colour_and_direction(scene, faces))


def _pile(scene: Scene, faces: Faces, chain: Chain | None) -> Markup:
    """The top card; or, in a chain, each card stacked, with who played it and the running total."""
    view, marks = scene.view, ["gr-winning"] if _going_out(scene) else []
    if not chain or not chain.links:
        played = scene.first("played")
        origin = f"hand-{played.seat}" if played else "deck"
        key = f"top-{len(view['pile'])}"
        top = faces.card(view["top"], note="on top of the pile", cls=marks, key=key, origin=origin)
        return h("div.gr-heap", top, h("span", "last card" if marks else "pile"))
    links = [
        h(
            "div.gr-heap.gr-link",
            faces.card(link["card"], key=f"link-{link['links']}", origin=f"hand-{link.seat}"),
            h("span", "turned up" if link.seat is None else scene.names[link.seat]),
            h("strong.gr-total", link["owed"], aria_label=f"running total {link['owed']}"),
        )
        for link in chain.links
    ]
    if chain.ending and chain.ending.kind != "paid":
        links.append(h("div.gr-heap", faces.card(view["top"], cls=marks), h("span", "ends it")))
    return h("div.gr-chain", links, role="group", aria_label="The draw chain")


def _colour_and_direction(scene: Scene, faces: Faces) -> Markup:
    colour, clockwise = scene.view["colour"], scene.view["direction"] == 1
    return h(
        "div.cl-row.cl-centred",
        faces.chip(colour) if colour else tag("colour to be named"),
        h("span.gr-way", h("b", "↻" if clockwise else "↺"), " clockwise" if clockwise else " counter-clockwise"),
    )


def _verdict(scene: Scene, out: Event) -> Markup:
    why, more = _reasons(scene, out)
    return h("div.gr-verdict", h("b", why), h("span", more))


def _buttons(scene: Scene, faces: Faces) -> Markup | None:
    if scene.legal is None or scene.view["outcome"]:
        return None
    if scene.view["swapping"]:
        return h("div.cl-row.cl-centred.gr-buttons", _swap_buttons(scene))
    verb = "name" if scene.view["colour"] is None else _picked_wild(scene)
    colours = [
        button(faces.chip(colour), make(move), "gr-colour", aria_label=f"Name {colour}", key=move, data_focus=True)
        for colour in faces.colours
        if (move := f"{verb} {colour}") in scene.legal
    ]
    knocked = "knock" in scene.picked
    knock = button(
        "Knocked: “Grimy!”" if knocked else ["✊ Knock", not colours and h("small", " before your second-last card")],
        pick(*sorted({*scene.picked} ^ {"knock"})),
        aria_pressed=str(knocked).lower(),
        title="Press this before you play your last card but one"
        if scene.strict
        else "This table knocks for you if you forget",
        key="knock",
    )
    keep = button("Keep it", make("keep"), "cl-main", key="keep") if "keep" in scene.legal else None
    return h("div.cl-row.cl-centred.gr-buttons", colours, keep, knock)


def _swap_buttons(scene: Scene) -> Iterator[Markup]:
    for seat, (name, size) in enumerate(zip(scene.names, scene.view["hand_sizes"], strict=True)):
        if scene.allows(move := f"swap with {seat}"):
            yield button(f"Swap with {name}: {amount(size, 'card')}", make(move), "cl-main", key=move, data_focus=True)


# The seats


def _seat(scene: Scene, faces: Faces, seat: int, places: dict[int, str], chain: Chain | None) -> Markup:
    view = scene.view
    size, before = view["hand_sizes"][seat], scene.before["hand_sizes"][seat]
    jumped = size > before + 1 or (size != before and _swapped_with(scene, seat) is not None)
    count = f"{before} → {amount(size, 'card')}" if jumped else amount(size, "card")
    hidden = visible_hand(view, seat) is None
    return seat_frame(
        scene,
        seat,
        f".cl-seat.gr-{places[seat]}",
        [h("span.gr-count", count), _tags(scene, seat, chain)],
        h("div.cl-hand", _hand(scene, faces, seat, chain), cls=[hidden and "gr-fan"], key=f"hand-{seat}"),
        _chain_arrow(seat, places, chain),
        label=f"{scene.names[seat]}, {amount(size, 'card')}",
        cls=[seat == scene.viewer and "gr-mine"],
        data_seat=seat,
    )


def _tags(scene: Scene, seat: int, chain: Chain | None) -> Iterator[Markup]:
    view = scene.view
    owes, takes = ("owe", "take") if scene.names[seat] == "You" else ("owes", "takes")
    if view["owed"] and seat == view["to_move"]:
        yield h("span.cl-tag.cl-red.gr-owes", f"{owes} {view['owed']}", key="owes")
    if chain and not chain.ending and view.get("answers") and view["answers"][seat]:
        yield tag("↩ can answer")
    if _swapped_with(scene, seat) is not None:
        yield tag("swapped hands", "gold")
    for event in (event for event in scene.events if event.seat == seat):
        if event.kind == "scored":
            yield tag(f"{event['points']:+} points", "gold" if event["points"] > 0 else "red")
        elif event.kind == "paid":
            yield h("span.cl-tag.cl-red.gr-paid", f"{takes} {event['cards']}", key="owes")
            yield tag("⊘ turn lost")
            if event["answer"]:
                yield tag("↩ could have answered")
        elif event.kind == "chained":
            yield tag("passed it on" if event["links"] > 1 else "started a chain")
        elif text := {"skipped": "⊘ turn lost", "erred": "dummy card", "escaped": "escaped"}.get(event.kind):
            yield tag(text)
    if seat in view["winners"] or not view["hand_sizes"][seat]:
        yield WINNER_TAG if seat in view["winners"] else tag("out", "gold")
    elif view["hand_sizes"][seat] == 1 and not _going_out(scene):
        yield tag("last card", "gold")


def _hand(scene: Scene, faces: Faces, seat: int, chain: Chain | None) -> Iterator[Markup]:
    cards, earlier = visible_hand(scene.view, seat), Counter(visible_hand(scene.before, seat))
    partner = _swapped_with(scene, seat)
    origin = "deck" if partner is None else f"hand-{partner}"
    if cards is None:
        for at in range(min(scene.view["hand_sizes"][seat], MOST_BACKS)):
            new = partner is None and at >= scene.before["hand_sizes"][seat]
            yield h("span.cl-card.cl-back", cls=["gr-new" if new else None], key=f"back-{seat}-{at}", origin=origin)
        return
    # A hand that has just paid is judged as it was before.
    answers = (scene.before if chain and chain.ending else scene.view).get("answers")
    copies: Counter[str] = Counter()
    for card in cards:
        copies[card] += 1
        do, legal = _click(scene, faces, card) if seat == scene.player else (None, False)
        new = partner is None and copies[card] > earlier[card]
        answer = bool(chain and answers and card in answers[seat] and not new)
        picked = do is not None and card in scene.picked
        marks = {"cl-legal": legal and scene.hints, "gr-answer": answer, "gr-new": new, "cl-picked": picked}
        notes = {"can be played": marks["cl-legal"], "could answer": answer, "just drawn": new}
        yield faces.card(
            card,
            do,
            ", ".join(note for note, true in notes.items() if true),
            cls=[name for name, true in marks.items() if true],
            key=f"{seat}-{card}-{copies[card]}",
            origin=origin,
            data_focus=bool(do and scene.legal and (legal or not scene.hints) and "G" not in scene.picked),
        )


def _click(scene: Scene, faces: Faces, card: str) -> tuple[dict[str, Any], bool]:
    """What a click on a card does, and whether the card can be played."""
    move = a_move_for(card, faces.colours)
    legal = scene.allows(move)
    if not (legal and is_wild_card(card)):
        return make(move), legal
    others = [each for each in scene.picked if not is_wild_card(each)]
    return pick(*others) if card in scene.picked else pick(*others, card), legal


def _chain_arrow(seat: int, places: dict[int, str], chain: Chain | None) -> Markup | None:
    """An arrow from a seat that passed the chain on, towards the next, with the total that it passed."""
    link = next((link for link in reversed(chain.links if chain else ()) if link.seat == seat), None)
    if link is None:
        return None
    x, y = np.sign(np.subtract(SPOTS[places[link["facing"]]], SPOTS[places[seat]])).tolist()
    style = f"--x:{x};--y:{y};--turn:{math.atan2(y, x):.2f}rad"
    level, key = [not y and "gr-level"], f"hop-{link['links']}"
    return h("span.gr-hop", h("b", link["owed"]), cls=level, style=style, key=key, aria_hidden="true")


# Words


def prompt(scene: Scene) -> str:
    """What the viewer should do now."""
    view, legal = scene.view, scene.legal or ()
    if view["colour"] is None or _picked_wild(scene):
        return "Choose a colour."
    if view["swapping"]:
        return "Choose whose hand to take in exchange for yours."
    if view["drawn"]:
        return f"You drew {view['drawn']}. Play it, or keep it."
    if view["owed"]:
        may_answer = len(legal) > 1 or (not scene.hints and scene.game.options["stacking"])
        answer = "Answer with a card, or click" if may_answer else "Click"
        return f"You owe {view['owed']} cards. {answer} the deck to take them."
    if not scene.hints:
        return "Your turn. Click a card to play it, or the deck to draw."
    if legal == ["draw"]:
        return "You have nothing to play. Click the deck to draw."
    return f"Your turn. Click a gold-edged card{', or the deck to draw' if 'draw' in legal else ''}."


def why_won(scene: Scene) -> str:
    """What decided the game, from its last scene."""
    out = _going_out(scene)
    return " ".join(_reasons(scene, out)) if out else ""


def _reasons(scene: Scene, out: Event) -> tuple[str, str]:
    """What decided it comes first: in a match, the last round's winner need not be the game's."""
    went_out = f"{scene.names[out.seat or 0]} went out with the {scene.view['top']}."
    ended = scene.first("ended")
    if ended and (ended.rule != "single" or _has_house_points(scene)):
        return _match_won(scene, ended), went_out
    return went_out, _closest(scene)


def _has_house_points(scene: Scene) -> bool:
    """If so, a score is not a number of rounds won, in any mode."""
    return any(event.kind == "house-points" for event in scene.past)


def _closest(scene: Scene) -> str:
    sizes = scene.view["hand_sizes"]
    fewest = min(size for size in sizes if size)
    names = [name for name, size in zip(scene.names, sizes, strict=True) if size == fewest]
    return f"Closest: {listed(names)}, with {amount(fewest, 'card')} left."


def _match_won(scene: Scene, ended: Event) -> str:
    options, winners = scene.game.options, listed(scene.names[seat] for seat in ended["winners"])
    score, rounds = max(scene.view["scores"]), scene.view["round"]
    if ended.rule == "tournament" and not _has_house_points(scene):
        return f"{winners} won the most rounds: {score} of {rounds}."
    if ended.rule == "extended" and score >= options["target_score"]:
        return f"{winners} reached {options['target_score']} points first, with {score}."
    return f"{winners} had the highest score after {amount(rounds, 'round')}: {score}."


# Beside the table, and below a replay

_STROKES = [
    ("#2f7ed8", None),
    ("#e07b00", "7 3"),
    ("#1f9d72", "2 3"),
    ("#c2569b", "10 3 2 3"),
    ("#8a8f98", "4 4"),
    ("#a88d00", "14 4"),
]


def sheet(scene: Scene) -> Markup:
    """Each seat's total, with its rounds under its name: a column for each would push the totals out of sight."""
    extended = scene.game.options["mode"] == "extended"
    results = [event for event in scene.past if event.kind == ("scored" if extended else "went-out")]

    def rounds(seat: int) -> str:
        own = [event for event in results if event.seat == seat]
        if extended or not own:
            return " ".join(f"{event['points']:+}" for event in own)
        return f"won round{'s' * (len(own) > 1)} {listed(event['round'] for event in own)}"

    scores = scene.view["scores"]
    rows = [[join(name, h("small", rounds(seat))), scores[seat]] for seat, name in enumerate(scene.names)]
    header = ["", "Total" if extended or _has_house_points(scene) else "Wins"]
    return h("div.gr-sheet", h("h4", "Score sheet, by round"), grid(header, rows))


def timeline(scenes: Sequence[Scene]) -> Markup | None:
    """Hand sizes through a game, with each draw chain marked and a click away."""
    if len(scenes) < 2:
        return None
    first, last = scenes[0], len(scenes) - 1
    seats = range(first.game.players)
    sizes = [[scene.view["hand_sizes"][seat] for scene in scenes] for seat in seats]
    most = max(map(max, sizes))

    def steps(held: list[int]) -> str:
        turns = (f"H{at}V{most - size}" for at, size in enumerate(held) if at and size != held[at - 1])
        return f"M0 {most - held[0]}{''.join(turns)}H{last}"

    chains = [(start, end, running_total(totals)) for start, end, totals in _chains(scenes)]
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


def _line(seat: int, path: str) -> Markup:
    ink, dashes = _STROKES[seat]
    return h("path", d=path, stroke=ink, stroke_dasharray=dashes)


def highlights(scenes: Sequence[Scene]) -> list[Scene]:
    """The end of each chain."""
    return [scenes[end] for _, end, _ in _chains(scenes)]


def _chains(scenes: Sequence[Scene]) -> Iterator[tuple[int, int, list[int]]]:
    """Each chain's first and last scene, and what was owed after each of its cards."""
    start, totals = 0, list[int]()
    for at, scene in enumerate(scenes):
        for event in scene.events:
            if event.kind == "chained":
                start = start if totals else at
                totals.append(event["owed"])
            elif event.kind in ENDINGS and totals:
                yield start, at, totals
                totals = []


PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    beats=beats,
    timeline=timeline,
    highlights=highlights,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8"),
)
