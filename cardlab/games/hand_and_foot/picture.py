"""Hand and Foot's table, drawn from a scene."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.markup import act, button, grid, h, join, make, pick, piece
from cardlab.drawing.picture import PROMPT, Picture
from cardlab.drawing.scene import Scene
from cardlab.drawing.seats import WINNER_TAG, seat_frame, tag, visible_hand
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot import faces
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.rules.cards import NUMBERS, SMALLEST_SET, WILDS, plural, several, spoken
from cardlab.games.hand_and_foot.rules.state import TEAMS, team_name, team_of
from cardlab.games.hand_and_foot.words import books, move_in_words, needs, set_name, told_together

COUNT = "count"  # the beat in which a round is counted
READ = "read"  # picked once a player has seen the last round's count
ENDINGS = ("went-out", "ran-out")
MOST_BACKS = 12


# What a scene is about


def beats(scene: Scene) -> list[Scene]:
    """A round's count is shown before the next round is dealt."""
    scene = scene.but(events=told_together(scene.events, scene.names))
    if not (scene.first("scored") and scene.first("dealt")):
        return [scene]
    return scene.split_at("dealt", {**scene.before, "scores": scene.view["scores"]}, COUNT)


def _own_seat(scene: Scene) -> int | None:
    """The seat whose cards are shown large: the viewer's, or with all cards up, that of a person who is to move."""
    return scene.player if scene.legal else scene.seat


def _own_cards(scene: Scene) -> list[str]:
    seat = _own_seat(scene)
    return [] if seat is None else visible_hand(scene.view, seat) or []


def _melding(scene: Scene) -> bool:
    return bool(scene.legal and scene.view["drawn"] and scene.view["asker"] is None)


def _chosen(scene: Scene) -> list[str]:
    return _selected(_own_cards(scene), scene.picked) if _melding(scene) else []


def _since_the_count(scene: Scene) -> list[Event]:
    """The events from the end of the last round on; none in the first."""
    past = scene.past
    return past[next((at for at in reversed(range(len(past))) if past[at].kind in ENDINGS), len(past)) :]


def _reading(scene: Scene) -> bool:
    """Whether a player has yet to put the last round's count aside."""
    if scene.legal is None or READ in scene.picked or not (since := _since_the_count(scene)):
        return False
    return not any(event.kind in ("drew", "took-pile") and event.seat == _own_seat(scene) for event in since)


# The table


def draw(scene: Scene) -> Markup:
    """The whole table."""
    since, own = _since_the_count(scene), _own_seat(scene)
    count = score_sheet(scene.game, since, scene.names) if since else None
    if scene.beat == COUNT or _reading(scene):
        onward = scene.legal is not None and button("Next round →", pick(READ), "cl-main", key="on", data_focus=True)
        return h("div.hf-table", h("p.hf-ending", str(since[0])), count, h("div.cl-row.cl-centred", onward))
    near = team_of(scene.seat or 0)
    table = [_team(scene, 1 - near, False), _centre(scene), _team(scene, near, True)]
    ended = bool(scene.of_kind(*ENDINGS))
    folded = count and h(
        "details.hf-count",
        h("summary", f"How round {since[0]['round']} was counted"),
        count,
        open=ended,
        key=f"count-{ended}",
    )
    return h("div.hf-table", table, PROMPT, own is not None and _own_hand(scene, own), folded)


def _centre(scene: Scene) -> Markup:
    view, game, chosen = scene.view, scene.game, _chosen(scene)
    playing, size = scene.legal is not None, amount(view["stock_size"], "card")
    stock = piece(
        f".cl-card.hf-stock.{'cl-back' if view['stock_size'] else 'cl-empty'}",
        f"Draw two from the stock, {size}" if playing else f"The stock, {size}",
        make("draw") if playing else None,
        scene.hinted("draw") and h("b", "Draw 2"),
        cls=[scene.hinted("draw") and "cl-legal"],
        key="stock",
        data_focus=scene.allows("draw"),
    )
    move = f"discard {chosen[0]}" if len(chosen) == 1 else "take pile"
    undecided = scene.allows("take pile for a new set")  # two buttons offer the choice
    do = make(move) if scene.legal and len(chosen) < 2 and not undecided else None
    mark = scene.hinted(move) and "cl-legal"
    thrower = next((event.seat for event in scene.of_kind("discarded")), None)
    note = f"on the discard pile: {move}" if do else "on the discard pile"
    if view["pile"]:
        key, origin = f"pile-{len(view['pile'])}", f"seat-{thrower}"
        pile = faces.card(game, view["pile"][0], do, note, mark, copy=_copy_on_pile(scene), key=key, origin=origin)
    else:
        pile = piece(".cl-card.cl-empty", f"Nothing {note}", do, cls=[mark], key="pile-0")
    options = options_of(game)
    goal = f" of {options.rounds}" if options.rounds else f" · game to {options.target_score:,}"
    return h(
        "div.hf-centre",
        h("span.hf-round", f"Round {view['round']}{goal}"),
        h("div.hf-piles", h("span", "stock", h("br"), size), stock, pile, h("span", "discard", h("br"), "pile")),
    )


def _copy_on_pile(scene: Scene) -> int:
    """The viewer's own discard was the last copy of its rank in the hand, and keeps that copy's suit."""
    own = _own_seat(scene)
    for event in reversed(scene.past):
        if event.kind == "discarded" and event.seat == own:
            return _own_cards(scene).count(event["card"])
        if event.kind in ("discarded", "took-pile", "dealt") or (event.kind, event.seat) == ("took-foot", own):
            break
    return 0


def _team(scene: Scene, team: int, near: bool) -> Markup:
    view, own = scene.view, _own_seat(scene)
    chosen = _chosen(scene) if own is not None and team_of(own) == team else []
    head = h(
        "div.hf-head",
        h("span", h("b", _title(scene, team)), " · score ", unsigned(view["scores"][team])),
        _needs(scene, view["kinds"][team]) if view["needed"][team] is None else _meter(scene, team, chosen),
    )
    sets = h("div.hf-sets", list(_sets(scene, team, chosen)) or h("span.hf-bare", "No sets on the table yet"))
    seats = h("div.hf-seats", (_seat(scene, seat) for seat in scene.game.teams[team] if seat != own))
    table = h("div.hf-melds", head, sets, role="group", aria_label=f"Sets of {team_name(team, scene.names)}")
    return h("div.hf-team", [table, seats] if near else [seats, table], data_team=str(team))


def _title(scene: Scene, team: int) -> str:
    if scene.game.players == TEAMS:
        return scene.names[team]
    if scene.seat is not None and scene.names[scene.seat] == "You":
        return "Your team" if team == team_of(scene.seat) else "Other team"
    return f"Team {team + 1}"


def _meter(scene: Scene, team: int, chosen: Sequence[str]) -> Markup:
    needed, laid, more = scene.view["needed"][team], scene.view["laid"][team], faces.worth(scene.game, chosen)
    bars = [h("i", style=f"width:{points / max(needed, 1):.1%}") for points in (laid, min(more, needed - laid))]
    selected = more > 0 and f", and {more} selected"
    words = h("span", "First sets, to open: ", h("b", f"{laid} of {needed}"), " points", selected)
    meter = h("span.hf-meter", bars, role="meter", aria_label="Opening", aria_valuenow=laid, aria_valuemax=needed)
    return h("div.hf-opening", words, meter)


def _needs(scene: Scene, kinds: Sequence[str]) -> Markup | None:
    def need(kind: str, count: int) -> Markup:
        if (made := kinds.count(kind)) >= count:
            return h("span.hf-need.hf-met", f"✓ {kind} book" if count == 1 else f"✓ {books(count, kind)}")
        return h("span.hf-need", f"{made} of {count} {kind} books" if made else f"needs {books(count, kind)}")

    wanted = [need(kind, count) for kind, count in needs(options_of(scene.game)).items()]
    return h("div.hf-opening", h("span", "To go out:"), wanted) if wanted else None


def _sets(scene: Scene, team: int, chosen: Sequence[str]) -> Iterator[Markup]:
    """Books first, and then the open sets, each in order of rank."""
    game, sets, kinds = scene.game, scene.view["sets"][team], scene.view["kinds"][team]
    grown = {event["set"]: event.seat for event in scene.events if "set" in event.details and event.seat is not None}
    for at in sorted(range(len(sets)), key=lambda at: (kinds[at] == "open", NUMBERS[sets[at][0]])):
        moves = _moves_to_add(chosen, sets[at], options_of(game).book) if chosen else []
        fresh = at in grown and team_of(grown[at]) == team
        yield faces.laid_set(
            game,
            sets[at],
            kinds[at],
            make(*moves) if moves else None,
            bool(moves) and scene.hinted(moves[0]) and "hf-takes",
            fresh and "hf-fresh",
            key=f"set-{team}-{at}",
            origin=fresh and f"seat-{grown[at]}",
        )


# The seats


def _seat(scene: Scene, seat: int) -> Markup:
    view, size = scene.view, scene.view["hand_sizes"][seat]
    if "hands" in view:
        held, foot = view["hands"][seat], view["feet"][seat]
        cards = join(
            held and faces.strip("hand" if foot else "foot", held), foot and faces.strip("foot", foot, "hf-unseen")
        )
    else:
        cards = h("div.hf-backs", [h("span.cl-card.cl-back")] * min(size, MOST_BACKS))
    return _frame(scene, seat, ".cl-seat.hf-seat", cards)


def _own_hand(scene: Scene, seat: int) -> Markup:
    view, cards = scene.view, _own_cards(scene)
    drawn = Counter(card for event in scene.of_kind("drew") if event.seat == seat for card in event.details.values())
    groups = [_group(scene, alike, drawn[alike[0]]) for alike in faces.by_rank(cards)]
    foot = seat not in view["in_foot"] and piece(
        ".cl-card.cl-back.hf-foot", f"Your foot, {options_of(scene.game).foot} cards face down", None, h("b", "foot")
    )
    buttons = scene.legal is not None and h("div.cl-row.cl-centred.hf-buttons", _buttons(scene))
    return _frame(scene, seat, ".cl-seat.hf-own", h("div.cl-hand.hf-hand", groups, foot), buttons)


def _frame(scene: Scene, seat: int, selector: str, *content: Any) -> Markup:
    size = amount(scene.view["hand_sizes"][seat], "card")
    beside_name, label = [h("span", size), _tags(scene, seat)], f"{scene.names[seat]}, {size}"
    return seat_frame(scene, seat, selector, beside_name, content, label=label, key=f"seat-{seat}")


def _tags(scene: Scene, seat: int) -> Iterator[Markup]:
    view = scene.view
    if seat in view["in_foot"]:
        yield tag("in the foot" if view["hand_sizes"][seat] else "went out", "gold")
    else:
        yield h("span.hf-waiting", "+ foot")
    if seat == view["asker"]:
        yield tag("“May I go out?”")
    for event in scene.of_kind("answered"):
        if event.seat == seat:
            yield tag(f"“{event['answer'].capitalize()}”")
    if seat in view["winners"]:
        yield WINNER_TAG


def _group(scene: Scene, alike: list[str], new: int) -> Markup:
    """The cards of one rank. A click selects one, and the count under them selects all."""
    name, names, picked = alike[0], _tokens(alike), set(scene.picked)
    melds = [move.split() for move in scene.legal or () if scene.hints]
    fits = any((words[0] == "meld" and name in words) or words[:2] == ["add", name] for words in melds)

    def click(*things: str) -> dict[str, Any] | None:
        if not _melding(scene):  # the refusal says what to do first
            return None if scene.legal is None else make(f"discard {name}")
        return pick(*sorted(picked - {*things} if picked >= {*things} else picked | {*things}))

    def card(copy: int, token: str) -> Markup:
        just_drawn = copy >= len(alike) - new
        notes = {"just drawn": just_drawn, "can be melded": fits}
        return faces.card(
            scene.game,
            name,
            click(token),
            ", ".join(note for note, applies in notes.items() if applies),
            token in picked and "cl-picked",
            just_drawn and "hf-new",
            copy=copy,
            aria_pressed=_melding(scene) and str(token in picked).lower(),
            key=f"card-{token}",
            origin="stock",
            data_focus=_melding(scene),
        )

    cards = [card(copy, token) for copy, token in enumerate(names)]
    label = "Select both" if len(alike) == 2 else f"Select all {len(alike)}"
    every = _melding(scene) and len(alike) > 1 and piece(".hf-all", f"{label} {spoken(name)}s", click(*names), label)
    return h("div.hf-group", h("div.hf-fan", cards), every, cls=[fits and "hf-fits"], key=f"group-{name}")


def _buttons(scene: Scene) -> Iterator[Markup]:
    view, legal, chosen = scene.view, scene.legal or (), _chosen(scene)
    team, book = team_of(view["to_move"]), options_of(scene.game).book

    def offer(label: str, moves: Sequence[str], key: str, main: bool = True, **more: Any) -> Markup:
        suggested = main and bool(moves) and scene.hinted(moves[0])
        return button(label, make(*moves) if moves else None, suggested and "cl-main", key=key, **more)

    if "yes" in legal:
        yield offer("Yes, go out", ["yes"], "yes", False, data_focus=True)
        yield offer("No, not yet", ["no"], "no", False)
    if "take pile for a new set" in legal:
        yield offer("Take the pile, for the book", ["take pile"], "take", False)
        yield offer("Take the pile, for a new set", ["take pile for a new set"], "take-new", False)
    elif "take pile" in legal:
        yield offer("Take the pile", ["take pile"], "take", False)
    if not _melding(scene):
        return
    yield offer("Lay a new set", _moves_to_start(chosen, book) if chosen else [], "lay")
    ranks = set(chosen) - set(WILDS)
    homes = {
        kind: cards for cards, kind in zip(view["sets"][team], view["kinds"][team], strict=True) if {cards[0]} == ranks
    }
    for kind, cards in homes.items():
        where = plural(cards[0]) if kind == "open" else f"{kind} book"
        yield offer(f"Add to the {where}", _moves_to_add(chosen, cards, book), f"add-{kind}")
    yield offer("Discard", [f"discard {chosen[0]}"] if len(chosen) == 1 else [], "discard", bool(ranks) and not homes)
    if view["opening"]:
        yield offer("Take back", ["take back"], "back", False)
    if "ask" in legal:
        yield offer("Ask to go out", ["ask"], "ask", False)
    if chosen:
        yield button("Clear", pick(), aria_label="Clear the selection", key="clear")


# From the cards that a person has selected to the moves that lay them

MIXED = ["mix ranks"]  # a move that the table refuses, saying why


def _tokens(alike: Sequence[str]) -> list[str]:
    """A name for each copy of a card in a hand, as it stands in `scene.picked`."""
    return [f"{card}/{copy}" for copy, card in enumerate(alike)]


def _selected(hand: Sequence[str], picked: Sequence[str]) -> list[str]:
    """The picked cards, naturals first: in that order a set has the most room for wilds."""
    ranks = sorted(set(hand), key=NUMBERS.__getitem__)
    return [card for card in ranks for token in _tokens([card] * hand.count(card)) if token in picked]


def _moves_to_add(cards: Sequence[str], laid: Sequence[str], book: int) -> list[str]:
    """The moves that put cards on a set, whose name changes on the way if it closes or gets dirty."""
    moves, laid = [], list(laid)
    rank = "wilds" if laid[0] in WILDS else laid[0]
    if any(card not in (rank, *WILDS) for card in cards):
        return MIXED
    for card in cards:
        closed = "closed" if rank == "wilds" else "dirty" if set(laid) & set(WILDS) else "clean"
        moves.append(f"add {card} to {'open' if len(laid) < book else closed} {rank}")
        laid.append(card)
    return moves


def _moves_to_start(cards: Sequence[str], book: int) -> list[str]:
    """The moves that lay cards as a new set. If they are no set, a move whose refusal says why."""
    naturals = [card for card in cards if card not in WILDS]
    if len(set(naturals)) > 1:
        return MIXED
    if len(cards) < SMALLEST_SET:
        return [f"meld {' '.join(naturals or ['2'])}"]
    return [f"meld {' '.join(cards[:SMALLEST_SET])}", *_moves_to_add(cards[SMALLEST_SET:], cards[:SMALLEST_SET], book)]


# The count at the end of a round, as a sheet that explains each line


class Line(NamedTuple):
    """A line of the count. All its numbers come from events."""

    what: str
    working: str
    points: int
    seat: int | None = None  # if it is one player's


def score_sheet(game: Game, events: Sequence[Event], names: Sequence[str]) -> Markup:
    """Both teams' counts, from the events of one round's end."""
    sheets = (_team_sheet(game, events, event, names) for event in events if event.kind == "scored")
    return h("div.hf-papers", sheets)


def _team_sheet(game: Game, events: Sequence[Event], scored: Event, names: Sequence[str]) -> Markup:
    rows = []
    for heading, section in lines(game, events, scored["team"]):
        rows.append(h("tr.hf-heading", h("th", heading, colspan=2)))
        for what, working, points, seat in section:
            rows.append(_row(what if seat is None else f"{what}: {names[seat]}", working, signed(points)))
    before, total = unsigned(scored["total"] - scored["points"]), unsigned(scored["total"])
    sums = [
        _row("This round", "", signed(scored["points"]), "hf-sum"),
        before != "0" and [_row("Score before", "", before), _row("Score now", "", total, "hf-sum")],
    ]
    return h("div.hf-paper", h("table", h("caption", team_name(scored["team"], names)), h("tbody", rows, sums)))


def _row(what: str, working: str, points: str, *classes: str) -> Markup:
    return h("tr", h("th", what, working and h("small", working), scope="row"), h("td", points), cls=classes)


def lines(game: Game, events: Sequence[Event], team: int) -> Iterator[tuple[str, list[Line]]]:
    """A team's lines under each heading. Book bonuses of one kind share a line."""
    sections = {
        "Books count plus": ("counted-book",),
        f"Open sets count {'plus' if options_of(game).open_sets_count_for else 'minus'}": ("counted-set",),
        "Cards not played count minus": ("counted-hand", "counted-foot"),
        "Extras": ("counted-cut", "counted-bonus"),
    }
    for heading, kinds in sections.items():
        own = [event for event in events if event.kind in kinds and event["team"] == team]
        bonuses = Counter(event.details.get("kind_of_set") for event in own)
        merged = {event.details.get("kind_of_set") or at: event for at, event in enumerate(own)}
        if own:
            yield heading, [_line(game, event, bonuses[key]) for key, event in merged.items()]


def _line(game: Game, event: Event, times: int) -> Line:
    points = event["points"]
    match event.kind:
        case "counted-book" | "counted-set":
            return Line(set_name(kind_counted(event), event["rank"]), _set_working(game, event), points)
        case "counted-hand":
            return Line("Still held", _unplayed_working(game, event), points, event.seat)
        case "counted-foot":
            return Line("Unplayed foot", _unplayed_working(game, event), points, event.seat)
        case "counted-cut":
            return Line("Exact cut", "", points, event.seat)
    if event.seat is not None:
        return Line("Going out", "", points, event.seat)
    return Line(f"Bonus for {amount(times, event['kind_of_set'] + ' book')}", f"{times} × {points:,}", times * points)


def _set_working(game: Game, event: Event) -> str:
    cards, wilds, jokers = event["cards"], event["wilds"], event["jokers"]
    by_value = Counter({faces.worth(game, ["2"]): wilds - jokers}) + Counter({faces.worth(game, ["joker"]): jokers})
    parts = [(faces.worth(game, [event["rank"]]), cards - wilds), *by_value.items()]
    return " + ".join(f"{count} × {value:,}" for value, count in parts if count)


def _unplayed_working(game: Game, event: Event) -> str:
    red, black, wilds = event["red_threes"], event["threes"] - event["red_threes"], event["wilds"]
    groups = {
        several(red, "red3"): ["red3"] * red,
        several(black, "black 3" if options_of(game).has_red_threes else "3"): ["3"] * black,
        amount(wilds, "wild"): ["2"] * (wilds - event["jokers"]) + ["joker"] * event["jokers"],
    }
    working = [f"{faces.worth(game, cards):,} for {name}" for name, cards in groups.items() if cards]
    if others := event["cards"] - event["threes"] - wilds:
        rest = -event["points"] - sum(faces.worth(game, cards) for cards in groups.values())
        working.append(f"{rest:,} for {amount(others, 'other' if working else 'card')}")
    return " + ".join(working)


def kind_counted(line: Event) -> str:
    """The kind of set on a line of the count."""
    if line.kind == "counted-set":
        return "open"
    return "wild" if line["wilds"] == line["cards"] else "dirty" if line["wilds"] else "clean"


def signed(points: int) -> str:
    """Points with their plus or minus sign."""
    return f"{points:+,}".replace("-", "−") if points else "0"


def unsigned(score: int) -> str:
    """A score, with a sign only if it is below zero."""
    return signed(score).lstrip("+")


# Words

SOURCES = {"counted-threes": "3s", "counted-wilds": "wilds", "counted-bonus": "bonuses", "counted-cut": "exact cuts"}


def prompt(scene: Scene) -> str:
    """What the viewer should do now."""
    view, legal, chosen = scene.view, scene.legal or (), _chosen(scene)
    needed, laid = (view[key][team_of(view["to_move"])] for key in ("needed", "laid"))
    if _reading(scene):
        return "The round is over. Read the count, and then go on to the next."
    if view["asker"] is not None:
        return f"{scene.names[view['asker']]} asks: “May I go out?” Answer yes or no."
    if not view["drawn"]:
        pile = ", or take the pile" if "take pile" in legal else ""
        return f"Your turn. Click the stock to draw two cards{pile}."
    if view["opening"]:
        back = ", or take them back" if "take back" in legal else ""
        return f"You need {needed - laid} more points to open. Lay more cards{back}."
    if needed is not None and scene.hints and view["best_opening"] < needed:
        return f"Your cards cannot make the {needed} points to open yet. Select one, and discard it."
    if chosen:
        return "Now press a button, or click one of your team's sets."
    if needed is not None:
        return f"Select the cards of one set and lay them, to open with {needed} points. Or select one to discard."
    if view["permission"]:
        answer = {"yes": "You may go out: play all your cards.", "no": "The answer was no, so keep two cards."}
        return f"{answer[view['permission']]} A discard ends your turn."
    return "Select cards to lay, if you like. Then select one, and discard it."


def why_won(scene: Scene) -> str:
    """What decided the game, from its last scene."""
    view, options = scene.view, options_of(scene.game)
    high, low = map(unsigned, sorted(view["scores"][:2], reverse=True))
    goal = "after the last round" if view["round"] == options.rounds else f"in a game to {options.target_score:,}"
    [(source, gain)] = _gains(scene).most_common(1)
    most = f" The winners gained most on {source}: {gain:,} points more than the other side." if gain > 0 else ""
    return f"That round's count made it {high} points to {low}, {goal}.{most}"


def _gains(scene: Scene) -> Counter[str]:
    """How many more points the winners got than the losers, over the whole game, by where they came from."""
    winners, by_kind = team_of(scene.view["winners"][0]), Counter[str]()
    for event in scene.past:
        if event.kind in (*SOURCES, "scored"):
            by_kind[event.kind] += event["points"] if event["team"] == winners else -event["points"]
    gains = Counter({source: by_kind[kind] for kind, source in SOURCES.items()})
    gains["ordinary cards"] = by_kind["scored"] - gains.total()
    return gains


# Beside the table, and below a replay


def sheet(scene: Scene) -> Markup:
    """Each round's points and the totals, over the glossary."""
    rounds: dict[int, list[str]] = {}
    for event in scene.past:
        if event.kind == "scored":
            rounds.setdefault(event["round"], []).append(signed(event["points"]))
    rows = [[number, *points] for number, points in rounds.items()]
    total = ["Total", *(unsigned(score) for score in scene.view["scores"][:2])]
    header = ["Round", _title(scene, 0), _title(scene, 1)]
    return h("div.hf-sheet", h("h4", "Score sheet"), grid(header, [*rows, total], total=True), _glossary(scene))


def _glossary(scene: Scene) -> Markup:
    """The game's own words, as the table uses them."""
    options = options_of(scene.game)
    scoring = "on the table" if options.open_sets_count_for else "in a book"
    meanings = {
        "Book": f"a full set of {options.book} cards. It is clean with no wilds (2s and Jokers), and dirty with some.",
        "Foot": "your second hand, for when the first is gone.",
        "To open": "to lay your team's first sets.",
        "To go out": "to play your last card, which ends the round.",
        "Points (pt)": f"won if the card ends up {scoring}, and lost if your team is left with it.",
    }
    return h("div.hf-glossary.cl-quiet", (h("p", h("b", f"{word}: "), meaning) for word, meaning in meanings.items()))


def timeline(scenes: Sequence[Scene]) -> Markup | None:
    """A row of buttons for each round, which jump to its turning points."""
    rounds: dict[int, list[Markup]] = {}
    for at, scene in enumerate(scenes):
        for event in scene.events:
            who = "" if event.seat is None else scene.names[event.seat]
            stops = {"dealt": "deal", "opened": f"opening: {who}", "took-foot": f"foot: {who}"}
            if label := "count" if event.kind in ENDINGS else stops.get(event.kind):
                rounds.setdefault(scene.view["round"], []).append(button(label, act("go", to=at), "hf-jump"))
    rows = [h("div.cl-row.hf-jumps", h("span.cl-quiet", f"Round {number}"), stops) for number, stops in rounds.items()]
    return join(h("h4", "Jump to"), h("div.hf-timeline", rows)) if rows else None


PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    beats=beats,
    timeline=timeline,
    pack=faces.pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8") + faces.style(),
)
