"""GridGrind's table: two facing grids, on which a turn unfolds phase by phase."""

from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.markup import act, button, grid, h, make, pick
from cardlab.drawing.players import nameplate
from cardlab.drawing.scene import Scene
from cardlab.games.gridgrind.picture.ending import breakthroughs
from cardlab.games.gridgrind.picture.faces import described, drawn
from cardlab.games.gridgrind.picture.field import HIGH, ROWS, Field
from cardlab.games.gridgrind.picture.unfolding import latest_fights, phase_of, sums
from cardlab.games.gridgrind.rules.cards import face
from cardlab.games.gridgrind.rules.grid import COLUMNS
from cardlab.games.gridgrind.rules.wording import card_in

LINES = {"1": "Attack Line", "2": "Support Line"}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
WINDOWS = {
    "before-attack": "Before the attacks",
    "after-defend": "Before the fights",
    "after-compare": "After the fights",
}


def prompt(scene: Scene) -> str:
    view, legal = scene.view, scene.legal or ()
    match view["phase"]:
        case "attack" if legal == ["done"]:
            return f"{'No more of your cards' if view['attacks'] else 'None of your cards'} can attack. Press Done."
        case "attack" if scene.picked:
            return "Now click its target: a card, or an empty column, that one of its arrows points at."
        case "attack" if view["attacks"]:
            return "Attack with another card, or press Done."
        case "attack":
            return "Your turn to attack. Click one of your front cards, then its target."
        case "defend":
            return "You are under attack. Click one of your face-down supports to turn it up."
        case "restock":
            return f"Your last card is a {face(view['last_card'])}. Click the gap in your Support Line where it goes."
        case "wipe-out":
            return "Your whole Attack Line was destroyed, so you may click one support to turn it up. Or press Pass."
    if scene.picked:
        return "Now click the opposing card to destroy. Your 1 is discarded with it."
    return f"{WINDOWS[view['phase']]}, you may click your Mighty 1, then an opposing card, to destroy both. Or Pass."


def _player(scene: Scene) -> int | None:
    """The seat that is to click, if any."""
    return scene.view["to_move"] if scene.legal else None


def _picked(scene: Scene) -> str | None:
    """The slot of the card that has been chosen to attack or to strike."""
    return next((slot for slot in scene.picked if len(slot) == 2 and slot[0] in COLUMNS and slot[1] in LINES), None)


def _aimed(scene: Scene, source: str, slot: str) -> str:
    """The move by which the player's card in `source` goes for an opposing slot."""
    card = card_in(scene.view, scene.view["to_move"], source)
    strikes = card is not None and face(card) == 1 and scene.view["phase"] != "attack"
    return f"mighty {source} {slot}" if strikes or source[1] == "2" else f"attack {source[0]} {slot[0]}"


def _click(scene: Scene, seat: int, slot: str) -> tuple[dict[str, Any] | None, bool]:
    """What a click on a slot does, and whether that is a step towards a legal move."""
    player, source, legal = _player(scene), _picked(scene), scene.legal or ()
    if player is None or (seat != player and not source):
        return None, False
    card, phase = card_in(scene.view, seat, slot), scene.view["phase"]
    if source and seat != player:
        move = _aimed(scene, source, slot)
        return make(move), move in legal and (slot[1] == "1" or move.startswith("mighty"))
    if slot[1] == "2" and (phase == "restock" or (card and (phase not in WINDOWS or not card.endswith("*")))):
        move = f"{'place' if phase == 'restock' else 'flip'} {slot[0]}"
        return make(move), move in legal
    if card is None:
        return None, False
    starts = (f"mighty {slot}", f"attack {slot[0]}") if slot[1] == "1" else (f"mighty {slot}",)
    return pick() if slot == source else pick(slot), not source and any(move.startswith(starts) for move in legal)


def _marks(field: Field) -> dict[tuple[int, str], tuple[str, Any]]:
    """What is happening to each card just now: a class, and perhaps a badge."""
    marks: dict[tuple[int, str], tuple[str, Any]] = {}
    for column in field.view["attacks"]:
        marks[field.attacker, f"{column}1"] = "gg-attacker", None
    for event in field.beat.of_kind("fought", "broke-through"):
        marks[field.attacker, f"{event['column']}1"] = "gg-attacker", None
    for event in breakthroughs(field.scene):
        marks[field.attacker, f"{event['column']}1"] = "gg-victor", h("i.gg-star", "★")
    for event in field.beat.of_kind("defeated") if field.beat.stage == "compared" else ():
        marks[event.seat or 0, f"{event['column']}1"] = "gg-beaten", h("i.gg-cross", "✗")
    for event in field.told("flipped"):
        marks[event.seat or 0, f"{event['column']}2"] = "gg-turning", h("span.gg-badge", "turned up")
    for order, event in enumerate(field.told("refilled")):
        ordinal = ORDINALS[order % field.width] if len(field.told("refilled")) > 1 else "new"
        badge = h("span.gg-badge", ordinal, cls=["gg-from-right" if event.seat == field.near else "gg-from-left"])
        marks[event.seat or 0, f"{event['column']}2"] = "", badge
    return marks


def _line(field: Field, seat: int, row: str, marks: dict[tuple[int, str], tuple[str, Any]]) -> Markup:
    scene, name = field.scene, field.scene.names[seat]

    def one(slot: str) -> Markup:
        card = card_in(scene.view, seat, slot)
        down = row == "2" and bool(card) and not str(card).endswith("*")
        (do, legal), (mark, badge) = _click(scene, seat, slot), marks.get((seat, slot), ("", None))
        lit, picked = legal and scene.hints, seat == _player(scene) and slot == _picked(scene)
        note = ", chosen" if picked else ", can be chosen" if lit else ""
        source = f"{seat}-{slot[0]}2" if row == "1" else f"library-{seat}"
        return drawn(
            card,
            f"{name} {slot}: {described(card, down)}{note}",
            do,
            badge,
            far=seat != field.near,
            down=down,
            cls=[mark if card else None, "cl-legal" if lit else None, "cl-picked" if picked else None],
            style=field.style(field.centre(seat, slot)),
            key=f"{seat}-{slot}" if card else f"gap-{seat}-{slot}",
            origin=source if card else None,
            data_focus=lit,
        )

    cards = (one(f"{column}{row}") for column in field.columns)
    return h("div.cl-hand", cards, role="group", aria_label=f"{name}, {LINES[row]}")


def _losses(field: Field) -> Iterator[tuple[int, str, str]]:
    """The seat, slot and card of each card that has just left the grids."""
    for event in field.scene.events:
        if event.kind == "defeated":
            yield event.seat or 0, f"{event['column']}1", event["card"]
        elif event.kind == "struck":
            yield event.seat or 0, event["slot"], event["card"]
            yield 1 - (event.seat or 0), event["victim_slot"], event["victim"]


def _ghosts(field: Field) -> Iterator[Markup]:
    """A faint copy stays for a moment where a card was lost."""
    striker = {(event.seat, event["slot"]) for event in field.told("struck")}
    for seat, slot, card in _losses(field):
        sign = h("span.gg-badge", "Mighty 1") if (seat, slot) in striker else h("i.gg-cross", "✗")
        where = field.style(field.centre(seat, slot))
        label = f"The {face(card)} at {slot} is gone"
        yield drawn(card, label, None, sign, far=seat != field.near, cls=["gg-ghost"], style=where)


def _ground(field: Field) -> Iterator[Markup]:
    """The four lines with their names, the column letters, and a warning on each empty column."""
    busy = {(event.seat, event["target"]) for event in field.beat.of_kind("broke-through", "fought")}
    busy |= {(1 - field.attacker, event["column"]) for event in field.beat.of_kind("fought")}
    breached = {(1 - field.attacker, event["target"]) for event in breakthroughs(field.scene)}
    for seat in range(2):
        for row, name in LINES.items():
            yield h("div.gg-band", h("span", name.split()[0]), style=f"--y:{field.y(seat, ROWS[row]):.0f}")
        for column in field.columns:
            yield h("span.gg-letter", column, style=field.style((field.x(column), field.y(seat, HIGH / 2 - 4))))
            if not any(card_in(field.view, seat, column + row) for row in LINES):
                middle = field.x(column), field.y(seat, sum(ROWS.values()) / 2)
                warning = None if (1 - seat, column) in busy else h("span.cl-tag.cl-red", "empty column")
                breach = "gg-breach" if (seat, column) in breached else None
                yield h("div.gg-open", warning, cls=[breach], style=field.style(middle))


def _field(field: Field) -> Markup:
    scene, marks, source = field.scene, _marks(field), _picked(field.scene)
    reach = [
        field.attack(source[0], target, "gg-reach")
        for target in (field.columns if source and scene.hints else ())
        if source and source[1] == "1" and f"attack {source[0]} {target}" in (scene.legal or ())
    ]
    lines = (
        h("g", field.influences()),
        h("g", field.attacks()),
        h("g", reach),
        h("g", field.flows(), field.slides(), field.bolts()),
    )
    far, near = 1 - field.near, field.near
    return h(
        "div.gg-field",
        h("div", _ground(field), aria_hidden="true"),
        (_line(field, seat, row, marks) for seat, row in ((far, "2"), (far, "1"), (near, "1"), (near, "2"))),
        h("div", _ghosts(field)),
        h("svg", lines, viewBox=f"0 0 {field.wide} {HIGH}", aria_hidden="true"),
        h("div", field.plaques()),
        cls=[f"gg-{field.beat.stage or 'still'}-stage", "gg-decided" if breakthroughs(scene) else None],
    )


def _library(field: Field, seat: int) -> Markup:
    """It lies at its owner's right, where refilling starts."""
    size = field.view["library_sizes"][seat]
    last = field.view["last_card"] if field.view["to_move"] == seat else None
    label = f"{field.scene.names[seat]}, library: {described(last) if last else amount(size, 'card')}"
    card = drawn(last or ("?" if size else None), label, far=seat != field.near, key=f"library-{seat}")
    caption = h("span", "last card" if last else ["library ", h("b", size)])
    return h("div.gg-pile", card, caption, cls=["gg-near-library" if seat == field.near else "gg-far-library"])


def _corner(field: Field, seat: int) -> Markup:
    """A seat's name and its discards, to which lost cards fly."""
    scene, view, far = field.scene, field.view, seat != field.near
    lost, fresh = view["discards"][seat], [slot for owner, slot, _ in _losses(field) if owner == seat][::-1]
    pile = [
        drawn(
            card,
            f"Discarded: {described(card)}",
            far=far,
            key=f"lost-{seat}-{len(lost) - depth}",
            origin=f"{seat}-{fresh[depth]}" if depth < len(fresh) else None,
        )
        for depth, card in enumerate(lost[: len(fresh) + 1])
    ]
    wiped_out = any(event.seat == seat for event in field.told("wiped-out"))
    role = "★ winner" if seat in view["winners"] else "attacking" if seat == view["active"] else "defending"
    tag = h("span.cl-tag", role, cls=["cl-gold" if seat in view["winners"] else f"gg-{role}"])
    return h(
        "div.gg-corner",
        h(
            "div.cl-name",
            nameplate(scene, seat),
            tag if not view["outcome"] or seat in view["winners"] else None,
            h("span.cl-tag.cl-red", "wiped out") if wiped_out else None,
        ),
        h(
            "div.gg-pile",
            h("div.gg-heap", pile[::-1] or drawn(None, "No discards")),
            h("span", "discards ", h("b", len(lost))),
        ),
        cls=["gg-far-corner" if far else "gg-near-corner", "cl-to-move" if seat == view["to_move"] else None],
    )


def _phases(scene: Scene) -> Markup:
    """The phase in play is lit, and says who attacks or defends."""
    now, attacker = phase_of(scene), scene.view["active"]
    lit = now
    if (seat := {"Attack": attacker, "Defend": 1 - attacker}.get(now)) is not None:
        who = scene.names[seat]
        lit = f"{who} {now.lower()}{'' if who == 'You' else 's'}"
    steps = (
        h("span", lit, aria_current="step") if name == now else h("span", name)
        for name in ("Attack", "Defend", "Compare", "Restock")
    )
    return h("div.gg-phases", h("b", f"Turn {scene.view['turn']}"), steps)


def _key() -> Markup:
    """Why some supports count and others do not."""
    return h(
        "div.gg-key",
        h("span", h("i.cl-card.gg-card"), h("b", "face up"), "lends support"),
        h("span", h("i.cl-card.gg-card.cl-back"), h("b", "face down"), "lends none"),
        aria_hidden="true",
    )


def _buttons(scene: Scene) -> Markup:
    phase = scene.view["phase"]
    move = "done" if phase == "attack" else "pass" if phase in (*WINDOWS, "wipe-out") else None
    if not scene.legal or not move:
        return h("div.gg-buttons", _key())
    ready = "cl-main" if move in scene.legal else ""
    return h("div.gg-buttons", button(move.title(), make(move), ready, key=move, data_focus=len(scene.legal) == 1))


def draw(scene: Scene) -> Markup:
    field = Field(scene)
    far, near = 1 - field.near, field.near
    return h(
        "div.gg-table",
        _phases(scene),
        _library(field, far),
        _corner(field, far),
        _field(field),
        _corner(field, near),
        _library(field, near),
        _buttons(scene),
        cls=[None if scene.game.options["ones_are_mighty"] else "gg-meek"],
        style=f"--wide:{field.wide};--plaque:{field.plaque_width}",
    )


def sheet(scene: Scene) -> Markup:
    """The latest fights, the cards that each seat has left, and those that it has lost."""
    view, latest, rows, lost = scene.view, latest_fights(scene.past), [], []
    fights = [
        h(
            "p",
            f"{each['column']} → {each['target']}: {sums(latest, each)} ",
            h("b", "won" if each["won"] else "failed"),
        )
        for each in latest.of_kind("fought")
    ]
    for seat, name in enumerate(scene.names):
        laid = sum(map(bool, view["attack"][seat] + view["support"][seat]))
        rows.append([name, laid, view["library_sizes"][seat], len(view["discards"][seat])])
        if values := sorted(map(face, view["discards"][seat])):
            lost.append(h("div.cl-quiet", f"{name} discarded: {', '.join(map(str, values))}."))
    return h(
        "div.cl-stack",
        h("div.gg-latest", h("h4", "The latest attacks"), fights) if fights else None,
        h("div", h("h4", "Cards"), grid(["", "Grid", "Library", "Discards"], rows), lost),
        h("div.cl-quiet", "A library is the face-down pile that refills a grid."),
    )


def timeline(scenes: Sequence[Scene]) -> Markup | None:
    """A button for the fights of each turn."""
    jumps = [
        button(scene.view["turn"], act("go", to=at), aria_label=f"Go to the fights of turn {scene.view['turn']}")
        for at, scene in enumerate(scenes)
        if scene.beat and scene.beat.stage == "compared"
    ]
    return h("div.cl-row.gg-jumps", h("span.cl-quiet", "Jump to the fights of turn"), jumps) if jumps else None
