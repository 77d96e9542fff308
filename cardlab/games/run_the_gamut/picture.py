"""Run the Gamut's table, drawn from a scene."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.drawing.markup import button, grid, h, join, make, pick, piece
from cardlab.drawing.picture import PROMPT, Picture
from cardlab.drawing.scene import Scene
from cardlab.drawing.seats import WINNER_TAG, is_person, seat_frame, tag, visible_hand
from cardlab.engine.definition import View
from cardlab.engine.events import Event, sees, with_sentence
from cardlab.games.run_the_gamut.faces import BALLOTS, Faces, ballots, pack, scale_bar
from cardlab.games.run_the_gamut.words import cases, move_in_words, where

SLOT_LABELS = {"left": "left end", "inside": "squeeze in", "right": "right end"}
MOST_BETWEEN = 5  # more of the row's middle cards than this are listed by name, not drawn
MOST_FLAGS = 3
HIDDEN_BACKS = 3
_MOVING_ON = ("laid", "passed", "opened")  # these take an argument off the table


# What a scene is about


def in_the_open(view: View) -> bool:
    """A challenge and a vote are about the row, which everyone can see."""
    return view["phase"] in ("ask", "vote")


def _picked(scene: Scene) -> str | None:
    return scene.picked[0] if scene.picked and scene.legal and scene.view["phase"] == "lay" else None


def _people_to_ask(scene: Scene) -> list[int]:
    """The people who will be asked for a challenge one after another, from the seat to move."""
    view, players = scene.view, scene.game.players
    waiting = ((view["to_move"] + turn) % players for turn in range((view["defendant"] - view["to_move"]) % players))
    able = (seat for seat in waiting if view["challenge_cards"][seat])
    return list(takewhile(lambda seat: seat in (scene.people or ()), able))


def _argument_in(scene: Scene) -> tuple[Event | None, Event | None]:
    """The challenge that is on the table, and its verdict once there is one."""
    verdict = None
    for event in reversed(scene.past):
        if event.kind == "challenged":
            return event, verdict
        if event.kind in _MOVING_ON:
            break
        verdict = event if event.kind == "judged" else verdict
    return None, None


def beats(scene: Scene) -> list[Scene]:
    """A picture that was squeezed in is told with its neighbour, which its event does not know."""

    def reworded(event: Event) -> Event:
        if event.kind != "laid" or event.seat is None:
            return event
        place = where(scene.before, event["slot"])
        return with_sentence(event, f"{scene.names[event.seat]} laid {event['card']} {place}.")

    return [scene.but(events=[reworded(event) for event in scene.events])]


# The table


def draw(scene: Scene) -> Markup:
    """The whole table."""
    view, faces, players = scene.view, Faces(scene.game), scene.game.players
    seated = scene.seat
    order = range(players) if seated is None else [(seated + turn) % players for turn in range(1, players)]
    others = h("div.rg-others", (_seat(scene, faces, seat) for seat in order), cls=["hands" in view and "rg-all-up"])
    run = _gamut(scene) if view["scale"] is None else [scale_bar(view["scale"]), _row(scene, faces)]
    middle = [h("div.rg-run", run), _argument(scene), PROMPT, _buttons(scene)]
    # Open hands change height, so they go below the row, which then keeps still.
    if "hands" in view:
        return h("div.rg-table", middle, others)
    return h("div.rg-table", others, middle, seated is not None and _seat(scene, faces, seated))


def _gamut(scene: Scene) -> Markup:
    scales = [
        button(scale, make(f"scale {scale}"), key=f"scale-{scale}", data_focus=True) if scene.legal else h("p", scale)
        for scale in scene.view["gamut"]
    ]
    return h("div.rg-gamut", h("b", "Gamut card"), scales, role="group", aria_label="The Gamut card")


def _row(scene: Scene, faces: Faces) -> Markup:
    """Only the first card and the last two have a slot beside them, so those between are a little smaller."""
    view = scene.view
    earlier = [card for card in view["row"] if card not in view["laid"].values()]
    if not earlier:
        return h("div.rg-row", h("span.cl-card.cl-empty.rg-slot", h("small", "first picture")))
    *before, last = (_in_row(scene, faces, card) for card in earlier)
    between = earlier[1:-2]
    count, folded = f"+{len(between)}", len(between) > (1 if faces.wordy else MOST_BETWEEN)
    if between:
        before[1:-1] = [h("span.rg-count", count) if folded else h("div.rg-between", before[1:-1])]
    left, inside, right = (_slot(scene, faces, slot) for slot in SLOT_LABELS)
    cls = [faces.wordy and "rg-wraps"]
    row = h("div.rg-row", left, before, inside, last, right, cls=cls, role="group", aria_label="The row")
    return join(row, folded and h("p.rg-earlier", f"{count}: {' → '.join(between)}"))


def _slot(scene: Scene, faces: Faces, slot: str) -> Markup | None:
    """This turn's card in a slot, or the empty slot while one may be laid there."""
    view, picked = scene.view, _picked(scene)
    if card := view["laid"].get(slot):
        return _in_row(scene, faces, card, slot)
    if view["phase"] != "lay" or view["outcome"]:
        return None
    return piece(
        ".cl-card.cl-empty.rg-slot",
        f"Lay {picked} {where(view, slot)}" if picked else f"The slot {where(view, slot)}",
        make(f"{slot} {picked}") if picked else None,
        h("small", SLOT_LABELS[slot]),
        cls=[picked and scene.hints and "cl-legal"],
        key=f"slot-{slot}",
        data_focus=bool(picked),
    )


def _in_row(scene: Scene, faces: Faces, card: str, slot: str | None = None) -> Markup:
    view, picked = scene.view, _picked(scene)
    do: dict[str, Any] | None = None
    if scene.legal and view["phase"] == "ask":
        do = make(f"challenge {card}")
    elif picked and slot:
        do = make(f"{slot} {picked}")
    note = "challenged" if card == view["challenged"] else "upheld" if card in view["upheld"] else "new" if slot else ""
    layer = next((event.seat for event in scene.of_kind("laid", "opened")), None)
    return faces.card(
        card, do, note, cls=[note and f"rg-{note}"], data_note=note or None, key=f"card-{card}", origin=f"hand-{layer}"
    )


def _argument(scene: Scene) -> Markup | None:
    view, (challenged, verdict) = scene.view, _argument_in(scene)
    if challenged and challenged.seat is not None:
        card, seats = challenged["card"], (challenged.seat, challenged["defendant"])
    elif view["phase"] == "vote":  # a position that begins with a vote
        card, seats = view["challenged"], (view["challenger"], view["defendant"])
    else:
        return None
    arguments = cases(challenged, view["scale"]) if challenged and challenged["attack"] else (None, None)
    lead_in = "Say aloud why" if len(scene.people or ()) > 1 and not verdict else "The case:"
    cues = (f"{lead_in} {card} is out of order.", f"{lead_in} {card} fits.")
    sides = [
        h(
            "div.rg-case",
            h("b", f"{scene.names[seat]} ({role})"),
            h("p", f"“{case}”") if case and not is_person(scene, seat) else h("p.rg-speak", cue),
        )
        for seat, role, case, cue in zip(seats, ("challenger", "defendant"), arguments, cues, strict=True)
    ]
    result = verdict and _result(scene, verdict)
    return h("div.rg-argument", h("div.rg-cases", sides), result, role="group", aria_label="The challenge")


def _result(scene: Scene, verdict: Event) -> Markup:
    card, against = verdict["card"], len(verdict["against"])
    count = f"{scene.game.players - against} to {against}"
    if verdict["won"]:
        result = f"Challenge won, {against} to {scene.game.players - against}: {card} goes back."
    elif 2 * against == scene.game.players:
        result = f"A tie, {count}, goes to the defendant: {card} stays."
    else:
        result = f"Challenge lost, {count}: {card} stays."
    return join(ballots(scene.names, verdict["against"]), h("p.rg-result", result))


def _buttons(scene: Scene) -> Markup | None:
    if scene.legal is None:
        return None
    labels = {"pass": "Pass", "done": "End my turn", "allow": "No challenge"}
    labels |= {f"vote {vote}": label for vote, label in BALLOTS.items()}
    labels |= {f"challenge {card}": f"⚑ Challenge {card}" for card in scene.view["laid"].values()}
    people = _people_to_ask(scene) if "allow" in scene.legal else []
    if people[1:]:
        labels["allow"] = f"Leave it to {scene.names[people[1]]}"

    def offer(label: str, moves: list[str], main: bool) -> Markup:
        # Each voter gets new buttons, or the focus would show how the last one voted.
        key = f"{' '.join(moves)}-{scene.view['to_move']}"
        return button(label, make(*moves), main and "cl-main", key=key, data_focus=main or moves == ["vote fits"])

    shown = [
        offer(labels[move], [move], move in ("allow", "done") and not people[1:])
        for move in scene.legal
        if move in labels
    ]
    if people[1:]:
        names = listed((scene.names[seat] for seat in people), "or") if len(people) == 2 else "any of us"
        shown.append(offer(f"No challenge from {names}", ["allow"] * len(people), True))
    return h("div.cl-row.cl-centred.rg-buttons", shown)


# The seats


def _seat(scene: Scene, faces: Faces, seat: int) -> Markup:
    """A hidden hand always looks the same, so that it cannot be counted: until the game is over, even an empty one."""
    view = scene.view
    cards, size = visible_hand(view, seat), view["hand_sizes"][seat]
    if cards is None:
        seen_empty = view["outcome"] and not size
        backs = [] if seen_empty else [h("span.cl-card.cl-back")] * HIDDEN_BACKS
        hand = h("span.rg-hidden", backs, key=f"hand-{seat}")
    else:
        hand = h("div.cl-hand", _hand(scene, faces, seat, cards), key=f"hand-{seat}")
    count = bool("hands" in view or view["outcome"]) and h("span", amount(size, "picture"))
    return seat_frame(
        scene,
        seat,
        ".cl-seat",
        [count, cards is None and hand, _flags(view["challenge_cards"][seat])],
        h("div.rg-tags", _tags(scene, seat)),
        cards is not None and hand,
        label=scene.names[seat],
        cls=[seat == scene.viewer and "rg-mine"],
        data_seat=seat,
    )


def _tags(scene: Scene, seat: int) -> Iterator[Markup]:
    view, players = scene.view, scene.game.players
    if seat in view["winners"]:
        yield WINNER_TAG
    elif seat == view["out"] and sees(scene.viewer, seat):
        yield tag("waiting to win", "gold")
    if view["outcome"]:
        return
    if view["phase"] == "vote" and (seat - view["challenger"]) % players < len(view["votes"]):
        yield tag("voted")
    elif 0 < (view["to_move"] - seat) % players <= view["passes"]:
        yield tag("passed")
    elif any(event.seat == seat for event in scene.of_kind("allowed")):
        yield tag("no challenge")


def _flags(count: int) -> Markup:
    shown = [h("span.rg-flag", "⚑")] * count if count <= MOST_FLAGS else [h("span.rg-flag", "⚑"), f"×{count}"]
    label = amount(count, "Challenge card")
    return h("span.rg-flags", shown, role="img", aria_label=label, title=label)


def _hand(scene: Scene, faces: Faces, seat: int, cards: list[str]) -> Iterator[Markup]:
    mine, phase = seat == scene.player, scene.view["phase"]
    new = {event[key] for event in scene.of_kind("took-back") for key in ("card", "drawn")}
    for card in cards:
        picked, do = card == _picked(scene), None
        if mine and scene.legal and phase == "lay":
            do = pick() if picked else pick(card)
        elif mine:
            do = make(f"open {card}")
        yield faces.card(
            card,
            do,
            "just taken" if card in new else "",
            cls=[picked and "cl-picked", card in new and "rg-new"],
            aria_pressed=mine and phase == "lay" and str(picked).lower(),
            key=f"card-{card}",
            data_focus=mine and bool(scene.legal) and phase in ("lay", "open") and not _picked(scene),
        )


# Words, and the sheet beside the table


def prompt(scene: Scene) -> str:
    """What the viewer should do now."""
    view = scene.view
    if len(scene.people or ()) > 1 and in_the_open(view):
        name = scene.names[view["to_move"]]
        if view["phase"] == "ask":
            return f"{name}, is a new picture out of order?"
        return f"{name}, does {view['challenged']} fit? Vote while the others look away."
    match view["phase"]:
        case "scale":
            return "You start a new row. Choose a scale on the Gamut card."
        case "open":
            return "Click one picture in your hand, to open the run."
        case "ask":
            return "Is a new picture out of order? Challenge it, or press “No challenge”."
        case "vote":
            return f"Hear both sides, then vote in secret. Does {view['challenged']} fit?"
    if card := _picked(scene):
        return f"Now click a slot for {card}."
    if view["laid"]:
        return "Lay another picture in a free slot, or end your turn."
    return "Your turn. Click a picture in your hand and then a slot, or pass."


def why_won(scene: Scene) -> str:
    """What decided the game, from its last scene."""
    ending = scene.of_kind("ended")[0]["ending"]
    winner = scene.view["winners"][0]
    if ending == "no-challenges":
        return f"The Challenge cards ran out, so the fewest pictures won: {scene.view['hand_sizes'][winner]}."
    settled = "all the others passed" if ending == "all-passed" else "somebody else laid one"
    return f"{scene.names[winner]} had no pictures left, and no challenge sent one back before {settled}."


def sheet(scene: Scene) -> Markup:
    """How each player's challenges have gone."""
    verdicts = [(event.seat, event["won"]) for event in scene.past if event.kind == "judged"]
    rows = [
        [name, verdicts.count((seat, True)), verdicts.count((seat, False)), scene.view["challenge_cards"][seat]]
        for seat, name in enumerate(scene.names)
    ]
    return h("div", h("h4", "Challenges"), grid(["", "Won", "Lost", "⚑ left"], rows))


PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    beats=beats,
    in_the_open=in_the_open,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8"),
)
