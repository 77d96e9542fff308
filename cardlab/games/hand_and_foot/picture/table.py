"""Hand and Foot's table: each team with its sets, the stock between them, and the viewer's hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.markup import act, button, grid, h, join, make, pick, piece
from cardlab.drawing.picture import PROMPT
from cardlab.drawing.players import nameplate
from cardlab.drawing.scene import Scene
from cardlab.engine.events import Event
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture import faces
from cardlab.games.hand_and_foot.picture.counting import score_sheet, signed, unsigned
from cardlab.games.hand_and_foot.picture.selection import adding, selected, starting, tokens
from cardlab.games.hand_and_foot.rules.cards import NUMBERS, WILDS
from cardlab.games.hand_and_foot.rules.state import TEAMS, team_of
from cardlab.games.hand_and_foot.rules.wording import books, in_one_breath, needs, plural, spoken, team_name

COUNT = "count"  # the beat in which a round is counted
READ = "read"  # picked once a player has seen the last round's count
ENDINGS = ("went-out", "ran-out")
MOST_BACKS = 12


def beats(scene: Scene) -> list[Scene]:
    """A round's count is shown before the next round is dealt."""
    scene = scene.but(events=in_one_breath(scene.events, scene.names))
    kinds = [event.kind for event in scene.events]
    if "scored" not in kinds or "dealt" not in kinds:
        return [scene]
    cut = kinds.index("dealt")
    counted = {**scene.before, "scores": scene.view["scores"]}
    return [
        scene.but(view=counted, events=scene.events[:cut], beat=COUNT),
        scene.but(before=scene.view, events=scene.events[cut:]),
    ]


# What the viewer is doing


def _own_seat(scene: Scene) -> int | None:
    """The seat whose cards are shown large: the viewer's, or with all cards up, that of a person who is to move."""
    return scene.viewer if isinstance(scene.viewer, int) else scene.view["to_move"] if scene.legal else None


def _own_cards(scene: Scene) -> list[str]:
    seat = _own_seat(scene)
    return [] if seat is None else list(scene.view["hands"][seat] if "hands" in scene.view else scene.view["hand"])


def _melding(scene: Scene) -> bool:
    return bool(scene.legal and scene.view["drawn"] and scene.view["asker"] is None)


def _chosen(scene: Scene) -> list[str]:
    return selected(_own_cards(scene), scene.picked) if _melding(scene) else []


def _hinted(scene: Scene, move: str) -> bool:
    return scene.hints and move in (scene.legal or ())


def _since_the_count(scene: Scene) -> list[Event]:
    """The events from the end of the last round on; none in the first."""
    past = scene.past
    return past[next((at for at in reversed(range(len(past))) if past[at].kind in ENDINGS), len(past)) :]


def _reading(scene: Scene) -> bool:
    """Whether a player has yet to put the last round's count aside."""
    if scene.legal is None or READ in scene.picked or not (since := _since_the_count(scene)):
        return False
    return not any(event.kind in ("drew", "took-pile") and event.seat == _own_seat(scene) for event in since)


def prompt(scene: Scene) -> str:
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


# The teams


def _title(scene: Scene, team: int) -> str:
    if scene.game.players == TEAMS:
        return scene.names[team]
    if isinstance(scene.viewer, int) and scene.names[scene.viewer] == "You":
        return "Your team" if team == team_of(scene.viewer) else "Other team"
    return f"Team {team}"


def _tags(scene: Scene, seat: int) -> Iterator[Markup]:
    view = scene.view
    if seat in view["in_foot"]:
        yield h("span.cl-tag.cl-gold", "in the foot" if view["hand_sizes"][seat] else "went out")
    else:
        yield h("span.hf-waiting", "+ foot")
    if seat == view["asker"]:
        yield h("span.cl-tag", "“May I go out?”")
    for event in scene.events:
        if event.kind == "answered" and event.seat == seat:
            yield h("span.cl-tag", f"“{event['answer'].capitalize()}”")
    if seat in view["winners"]:
        yield h("span.cl-tag.cl-gold", "★ winner")


def _seat(scene: Scene, seat: int) -> Markup:
    view, size = scene.view, scene.view["hand_sizes"][seat]
    if "hands" in view:
        held, foot = view["hands"][seat], view["feet"][seat]
        cards: Markup | list[Markup | bool] = [
            bool(held) and faces.strip("hand" if foot else "foot", held),
            bool(foot) and faces.strip("foot", foot, "hf-unseen"),
        ]
    else:
        cards = h("div.hf-backs", [h("span.cl-card.cl-back")] * min(size, MOST_BACKS))
    return h(
        "div.cl-seat.hf-seat",
        h("div.cl-name", nameplate(scene, seat), h("span", amount(size, "card")), _tags(scene, seat)),
        cards,
        cls=[seat == view["to_move"] and "cl-to-move"],
        role="group",
        aria_label=f"{scene.names[seat]}, {amount(size, 'card')}",
        key=f"seat-{seat}",
    )


def _meter(scene: Scene, team: int, chosen: Sequence[str]) -> Markup:
    needed, laid, more = scene.view["needed"][team], scene.view["laid"][team], faces.worth(scene.game, chosen)
    bars = [h("i", style=f"width:{points / max(needed, 1):.1%}") for points in (laid, min(more, needed - laid))]
    return h(
        "div.hf-opening",
        h(
            "span",
            "First sets, to open: ",
            h("b", f"{laid} of {needed}"),
            " points",
            more > 0 and f", and {more} selected",
        ),
        h(
            "span.hf-meter",
            bars,
            role="meter",
            aria_label="Opening",
            aria_valuenow=str(laid),
            aria_valuemax=str(needed),
        ),
    )


def _needs(scene: Scene, kinds: Sequence[str]) -> Markup | None:
    def need(kind: str, count: int) -> Markup:
        if (made := kinds.count(kind)) >= count:
            return h("span.hf-need.hf-met", f"✓ {books(count, kind).removeprefix('a ')}")
        return h("span.hf-need", f"{made} of {count} {kind} books" if made else f"needs {books(count, kind)}")

    wanted = [need(kind, count) for kind, count in needs(options_of(scene.game)).items()]
    return h("div.hf-opening", h("span", "To go out:"), wanted) if wanted else None


def _sets(scene: Scene, team: int, chosen: Sequence[str]) -> Iterator[Markup]:
    """Books first, and then the open sets, each in order of rank."""
    game, sets, kinds = scene.game, scene.view["sets"][team], scene.view["kinds"][team]
    grown = {event["set"]: event.seat for event in scene.events if "set" in event.details and event.seat is not None}
    for at in sorted(range(len(sets)), key=lambda at: (kinds[at] == "open", NUMBERS[sets[at][0]])):
        moves = adding(chosen, sets[at], options_of(game).book) if chosen else []
        fresh = at in grown and team_of(grown[at]) == team
        yield faces.laid_set(
            game,
            sets[at],
            kinds[at],
            make(*moves) if moves else None,
            bool(moves) and _hinted(scene, moves[0]) and "hf-takes",
            fresh and "hf-fresh",
            key=f"set-{team}-{at}",
            origin=fresh and f"seat-{grown[at]}",
        )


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


def _centre(scene: Scene) -> Markup:
    view, game, chosen = scene.view, scene.game, _chosen(scene)
    playing, size = scene.legal is not None, amount(view["stock_size"], "card")
    stock = piece(
        f".cl-card.hf-stock.{'cl-back' if view['stock_size'] else 'cl-empty'}",
        f"Draw two from the stock, {size}" if playing else f"The stock, {size}",
        make("draw") if playing else None,
        _hinted(scene, "draw") and h("b", "Draw 2"),
        cls=[_hinted(scene, "draw") and "cl-legal"],
        key="stock",
        data_focus="draw" in (scene.legal or ()),
    )
    move = f"discard {chosen[0]}" if len(chosen) == 1 else "take pile"
    undecided = "take pile for a new set" in (scene.legal or ())  # two buttons offer the choice
    do = make(move) if scene.legal and len(chosen) < 2 and not undecided else None
    lit = _hinted(scene, move) and "cl-legal"
    thrower = next((event.seat for event in scene.events if event.kind == "discarded"), None)
    note = f"on the discard pile: {move}" if do else "on the discard pile"
    if view["pile"]:
        pile = faces.card(
            game, view["pile"][0], do, note, lit, key=f"pile-{len(view['pile'])}", origin=f"seat-{thrower}"
        )
    else:
        pile = piece(".cl-card.cl-empty", f"Nothing {note}", do, cls=[lit], key="pile-0")
    options = options_of(game)
    goal = f" of {options.rounds}" if options.rounds else f" · game to {options.target_score:,}"
    return h(
        "div.hf-centre",
        h("span.hf-round", f"Round {view['round']}{goal}"),
        h("div.hf-piles", h("span", "stock", h("br"), size), stock, pile, h("span", "discard", h("br"), "pile")),
    )


# The viewer's own cards


def _group(scene: Scene, alike: list[str], new: int) -> Markup:
    """The cards of one rank. A click selects one, and the count under them selects all."""
    name, names, picked = alike[0], tokens(alike), set(scene.picked)
    melds = [move.split() for move in scene.legal or () if scene.hints]
    fits = any((words[0] == "meld" and name in words) or words[:2] == ["add", name] for words in melds)

    def click(*things: str) -> dict[str, Any] | None:
        if not _melding(scene):  # the refusal says what to do first
            return None if scene.legal is None else make(f"discard {name}")
        return pick(*sorted(picked - {*things} if picked >= {*things} else picked | {*things}))

    def card(token: str, just_drawn: bool) -> Markup:
        notes = {"just drawn": just_drawn, "can be melded": fits}
        return faces.card(
            scene.game,
            name,
            click(token),
            ", ".join(note for note, applies in notes.items() if applies),
            token in picked and "cl-picked",
            just_drawn and "hf-new",
            aria_pressed=_melding(scene) and str(token in picked).lower(),
            key=f"card-{token}",
            origin="stock",
            data_focus=_melding(scene),
        )

    cards = [card(token, just_drawn=at >= len(alike) - new) for at, token in enumerate(names)]
    label = "Select both" if len(alike) == 2 else f"Select all {len(alike)}"
    every = _melding(scene) and len(alike) > 1 and piece(".hf-all", f"{label} {spoken(name)}s", click(*names), label)
    return h("div.hf-group", h("div.hf-fan", cards), every, cls=[fits and "hf-fits"], key=f"group-{name}")


def _buttons(scene: Scene) -> Iterator[Markup]:
    view, legal, chosen = scene.view, scene.legal or (), _chosen(scene)
    team, book = team_of(view["to_move"]), options_of(scene.game).book

    def offer(label: str, moves: Sequence[str], key: str, main: bool = True, **more: Any) -> Markup:
        lit = main and bool(moves) and _hinted(scene, moves[0]) and "cl-main"
        return button(label, make(*moves) if moves else None, lit, key=key, **more)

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
    yield offer("Lay a new set", starting(chosen, book) if chosen else [], "lay")
    ranks = set(chosen) - set(WILDS)
    homes = {
        kind: cards for cards, kind in zip(view["sets"][team], view["kinds"][team], strict=True) if {cards[0]} == ranks
    }
    for kind, cards in homes.items():
        where = plural(cards[0]) if kind == "open" else f"{kind} book"
        yield offer(f"Add to the {where}", adding(chosen, cards, book), f"add-{kind}")
    yield offer("Discard", [f"discard {chosen[0]}"] if len(chosen) == 1 else [], "discard", bool(ranks) and not homes)
    if view["opening"]:
        yield offer("Take back", ["take back"], "back", False)
    if "ask" in legal:
        yield offer("Ask to go out", ["ask"], "ask", False)
    if chosen:
        yield button("Clear", pick(), aria_label="Clear the selection", key="clear")


def _own(scene: Scene, seat: int) -> Markup:
    view, cards = scene.view, _own_cards(scene)
    drawn = Counter(
        event[which] for event in scene.events if event.kind == "drew" and event.seat == seat for which in event.details
    )
    groups = [_group(scene, alike, drawn[alike[0]]) for alike in faces.by_rank(cards)]
    foot = seat not in view["in_foot"] and piece(
        ".cl-card.cl-back.hf-foot", f"Your foot, {options_of(scene.game).foot} cards face down", None, h("b", "foot")
    )
    return h(
        "div.cl-seat.hf-own",
        h("div.cl-name", nameplate(scene, seat), h("span", amount(len(cards), "card")), _tags(scene, seat)),
        h("div.cl-hand.hf-hand", groups, foot),
        scene.legal is not None and h("div.cl-row.cl-centred.hf-buttons", _buttons(scene)),
        cls=[seat == view["to_move"] and "cl-to-move"],
        role="group",
        aria_label=f"{scene.names[seat]}, {amount(len(cards), 'card')}",
        key=f"seat-{seat}",
    )


def draw(scene: Scene) -> Markup:
    since, own = _since_the_count(scene), _own_seat(scene)
    count = score_sheet(scene.game, since, scene.names) if since else None
    if scene.beat == COUNT or _reading(scene):
        onward = scene.legal is not None and button("Next round →", pick(READ), "cl-main", key="on", data_focus=True)
        return h("div.hf-table", h("p.hf-ending", str(since[0])), count, h("div.cl-row.cl-centred", onward))
    near = team_of(scene.viewer) if isinstance(scene.viewer, int) else 0
    table = [_team(scene, 1 - near, False), _centre(scene), _team(scene, near, True)]
    ended = any(event.kind in ENDINGS for event in scene.events)
    folded = count and h(
        "details.hf-count",
        h("summary", f"How round {since[0]['round']} was counted"),
        count,
        open=ended,
        key=f"count-{ended}",
    )
    return h("div.hf-table", table, PROMPT, own is not None and _own(scene, own), folded)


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


def sheet(scene: Scene) -> Markup:
    """Each round's points and the totals, over the glossary."""
    rounds: dict[int, list[str]] = {}
    for event in scene.past:
        if event.kind == "scored":
            rounds.setdefault(event["round"], []).append(signed(event["points"]))
    rows = [[number, *points] for number, points in rounds.items()]
    total = ["Total", *(unsigned(score) for score in scene.view["scores"][:2])]
    header = ["Round", _title(scene, 0), _title(scene, 1)]
    return h("div", h("h4", "Score sheet"), grid(header, [*rows, total], total=True), _glossary(scene))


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
