"""A sandbox for attacks: set any cards, declare attacks, choose the flip, and watch the turn unfold."""

import copy
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, count
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.drawing.controls import box, fold, menu, option_controls, tick_box, with_option
from cardlab.drawing.markup import act, button, grid, h
from cardlab.drawing.page import picture
from cardlab.drawing.replay import Slideshow
from cardlab.drawing.scene import Scene, Story
from cardlab.engine.bits import only
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.games.gridgrind.picture import Beat
from cardlab.games.gridgrind.rules.cards import ARROWS, COLUMNS, MAX_VALUE, NAMES, NUMBERS, behind, face, slot_names
from cardlab.games.gridgrind.rules.options import copies_of, read_card
from cardlab.games.gridgrind.rules.play import prevails, strength
from cardlab.games.gridgrind.rules.state import put

# The exact chance that each declared attack wins, over the supports that the attacker cannot see

MOST_CASES = 30_000

Help = tuple[int, ...]  # what one support would add to each fight's defence, as far as it matters


def _seen(table: Table) -> Counter[int]:
    view = table.view(table.state.active)
    seen = (card for key in ("attack", "support", "discards") for line in view[key] for card in line)
    return Counter(NUMBERS[card.rstrip("*")] for card in seen if card not in (None, "?"))


def unseen(table: Table) -> Counter[int]:
    """The deck, less every card that the attacker can see."""
    return copies_of(table.game.deck) - _seen(table)


def assumption(table: Table) -> str:
    """What the chances take for granted, in words."""
    flips = table.game.options["flips_per_turn"]
    choice = (
        f"The defender turns up the {'one' if flips == 1 else amount(flips, 'support')} that will save the most "
        "fights, and chooses at random between equals."
        if flips
        else "None of them is turned up."
    )
    extra = [NAMES[card] for card in _seen(table) - copies_of(table.game.deck)]
    beyond = f" The table shows more of {listed(extra)} than the deck has." if extra else ""
    return (
        f"Each face-down support of the defender is taken to be any of the {unseen(table).total()} cards of the deck "
        f"that the attacker cannot see.{beyond} {choice} Nobody uses a Mighty 1."
    )


def _worth_flipping(helps: Sequence[Help], flips: int) -> tuple[Help, ...]:
    """With one flip, a support that saves fewer fights than another is never chosen, so it can be forgotten."""
    if flips > 1:
        return tuple(sorted(helps))
    saves = [sum(map(bool, each)) for each in helps]
    return tuple(sorted(each for each, saved in zip(helps, saves, strict=True) if saved == max(saves)))


def _deals(kinds: Counter[tuple[Help, ...]], slots: int, flips: int) -> Iterator[tuple[Sequence[Help], int]]:
    """Each way in which the slots could help, and how many deals give it. A kind has a `Help` for each slot."""
    ways: Counter[tuple[frozenset[int], tuple[Help, ...]]] = Counter({(frozenset(range(slots)), ()): 1})
    for helps, copies in kinds.items():
        for (free, dealt), number in list(ways.items()):
            for size in range(1, min(copies, len(free)) + 1):
                for chosen in combinations(free, size):
                    more = _worth_flipping([*dealt, *(helps[slot] for slot in chosen)], flips)
                    ways[free.difference(chosen), more] += number * math.perm(copies, size)
    return ((dealt, number) for (free, dealt), number in ways.items() if not free)


def _best_flips(helps: Sequence[Help], needs: Sequence[int], flips: int) -> list[list[bool]]:
    """For each of the defender's best choices, which fights the attacker still wins."""
    results = [
        [sum(each[fight] for each in chosen) < need for fight, need in enumerate(needs)]
        for chosen in combinations(helps, flips)
    ]
    fewest = min(map(sum, results))
    return [won for won in results if sum(won) == fewest]


def chances(table: Table) -> dict[str, Fraction]:
    """For each attacking column of a table on which attacks are declared, and no support is turned up yet."""
    state = copy.copy(table).state
    seat, defender = state.active, 1 - state.active
    view, up = table.view(seat), int(state.turned_up[defender])
    fights = {
        column: COLUMNS.index(target)
        for column, target in view["attacks"].items()
        if view["attack"][defender][COLUMNS.index(target)]
    }
    sure = dict.fromkeys(view["attacks"], Fraction(1))  # as an attack on an empty column is
    if not fights:
        return sure
    hidden = [column for column, card in enumerate(view["support"][defender]) if card == "?"]
    flips = min(state.options.flips_per_turn, len(hidden))
    attacks = [strength(state, seat, COLUMNS.index(column), state.turned_up[seat]) for column in fights]
    defences = [strength(state, defender, target, up) for target in fights.values()]
    needs = [
        next(more for more in count() if not prevails(state, attack, defence + more))
        for attack, defence in zip(attacks, defences, strict=True)
    ]

    def help_of(card: int, column: int) -> Help:
        put(state, defender, behind(column), card)
        totals = (strength(state, defender, target, up | only(column)) for target in fights.values())
        added = zip((total - defence for total, defence in zip(totals, defences, strict=True)), needs, strict=True)
        if flips > 1:
            return tuple(min(more, need) for more, need in added)
        return tuple(need if more >= need else 0 for more, need in added)  # alone, too little is no help

    kinds: Counter[tuple[Help, ...]] = Counter()
    for card, copies in unseen(table).items():
        kinds[tuple(help_of(card, column) for column in hidden)] += copies
    if flips > 1 and math.prod(len(set(helps)) + 1 for helps in zip(*kinds, strict=True)) > MOST_CASES:
        raise BadValue("These cards can fall in too many ways to count every case. Turn some supports face up.")
    wins, deals = [Fraction(0)] * len(fights), 0
    for helps, number in _deals(kinds, len(hidden), flips):
        best = _best_flips(helps, needs, flips)
        wins = [total + Fraction(number * sum(won), len(best)) for total, *won in zip(wins, *best, strict=True)]
        deals += number
    return sure | {column: total / deals for column, total in zip(fights, wins, strict=True)}


# The cards that the user has set, and the turn that follows

SEATS = ("Attacker", "Defender")
SWITCHES = (
    "flips_per_turn",
    "attackers_get_support",
    "attacker_wins_ties",
    "attacker_can_die",
    "both_restock",
    "width",
)
INTRODUCTION = "Try out an attack. Click any card to change it, and see who wins."
LIBRARY = 6  # cards for each seat to restock from
FLIP, STRIKES = "Defender turns up", tuple(f"{name}'s Mighty 1" for name in SEATS)

EXAMPLE_WIDTH = 4
# Each seat's slots from a1 to d2, with "." for an empty one, and the answers to the turn's questions.
EXAMPLES = {
    "One fight": (
        ("7F 3LFR 6LR 5LR 8F 2LFR* 9F 4LR", "4LR 8F 5LR 2LFR 7F 3LFR 5LR 6LR"),
        {"Column a": "attack a a", FLIP: "flip b"},
    ),
    "Three fights": (
        ("7F 3LFR 6LR 5LR 8F 2LFR* 9F 4LR", "4LR 8F 5LR 2LFR 7F 5LR 3LFR 6LR"),
        {"Column a": "attack a a", "Column c": "attack c d", "Column d": "attack d c", FLIP: "flip b"},
    ),
    "A tie": (
        ("2LFR 5LR 8F 3LFR 7F 4LR 6LR 9F", "9F 7F 5LR 6LR 8F 7F 4LR 9F"),
        {"Column b": "attack b c", FLIP: "flip a"},
    ),
    "A Mighty 1 to the rescue": (
        ("4LR 9F 2LFR 8F 3LFR 6LR 7F 5LR", "6LR 7F 5LR 3LFR 4LR 2LFR 8F 1LFR"),
        {"Column b": "attack b b", "Column d": "attack d d", FLIP: "flip d", STRIKES[1]: "mighty d2 b1"},
    ),
    "An empty column": (
        ("3LFR 6LR 8F 2LFR 7F 5LR . 4LR", "9F 7F . 5LR 2LFR 8F . 6LR"),
        {"Column b": "attack b c", FLIP: "flip a"},
    ),
}


Grid = dict[str, str | None]  # one seat's cards, by slot


@dataclass(frozen=True)
class Scenario:
    """Both grids, and the move chosen for each of the turn's questions."""

    game: Game
    grids: list[Grid]
    answers: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> str:
        return COLUMNS[: self.game.options["width"]]

    def lines(self, row: str) -> list[list[str | None]]:
        return [[grid[column + row] for column in self.columns] for grid in self.grids]


def _grid(cards: Sequence[str | None]) -> Grid:
    """From the Attack Line's cards, and then the Support Line's."""
    return dict(zip(slot_names(len(cards) // 2).values(), cards, strict=True))


def _shuffled(cards: Counter[int]) -> list[str]:
    """Always in the same order, so that an edit changes no other card."""
    return list(np.random.default_rng(0).permutation(sorted(NAMES[card] for card in cards.elements())).tolist())


def _fitted(game: Game, grids: list[Grid]) -> list[Grid]:
    """The grids at the game's width. New columns get cards that the deck has left, as long as there are any."""
    laid = Counter(NUMBERS[card.rstrip("*")] for grid in grids for card in grid.values() if card)
    spare = iter(_shuffled(copies_of(game.deck) - laid))
    slots = slot_names(game.options["width"]).values()
    return [{slot: grid[slot] if slot in grid else next(spare, None) for slot in slots} for grid in grids]


def _with_value(card: str | None, value: str, game: Game) -> str:
    """The deck's own card of a value. The old card's arrows stay only if the deck allows them, or lacks the value."""
    arrows = "".join(letter for letter in ARROWS if letter in (card or "F")) or "-"
    typed = NAMES[read_card(value + arrows, Counter())]
    real = [NAMES[each] for each in copies_of(game.deck) if face(NAMES[each]) == face(typed)]
    return real[0] if real and typed not in real else typed


def _with_arrow(card: str, letter: str, wanted: bool) -> str:
    arrows = "".join(each for each in ARROWS if (wanted if each == letter else each in card))
    return f"{face(card)}{arrows or '-'}"


def _stage(scene: Scene) -> str | None:
    return str(scene.beat.stage) if scene.beat else None


def _percent(chance: Fraction) -> str:
    """Rounding never makes a chance look like a certainty."""
    return f"{chance * 100}%" if chance in (0, 1) else f"{min(max(float(chance), 0.001), 0.999):.1%}"


class Turn:
    """One turn from a scenario. Each decision is a question; an answer that no longer fits gives way to the first."""

    def __init__(self, scenario: Scenario) -> None:
        self.questions: dict[str, tuple[str, list[str]]] = {}
        self._answers = scenario.answers
        # Attacks are declared one menu at a time, so having none must be allowed.
        game = scenario.game.replace(must_attack=False, max_moves=1000)
        lines: dict[str, Any] = {"attack": scenario.lines("1"), "support": scenario.lines("2")}
        cards = _shuffled(unseen(game.position(**lines, phase="attack")))
        libraries = [cards[:LIBRARY], cards[LIBRARY : 2 * LIBRARY]]
        self.table = table = game.position(**lines, libraries=libraries, phase="attack")
        for column in scenario.columns:
            attack = f"attack {column}"
            self._ask(f"Column {column}", ["", *(move for move in table.legal_moves if move.startswith(attack))])
        try:
            self.chances = {column: _percent(chance) for column, chance in chances(table).items()}
            self.assumption = assumption(table)
        except BadValue as error:
            self.chances, self.assumption = {}, str(error)
        table.play("done")
        while (seat := table.to_move) is not None and (view := table.view(seat))["active"] == 0:
            legal, phase = table.legal_moves, view["phase"]
            if phase == "defend":
                self._ask(f"{FLIP} (number {len(view['flipped']) + 1})" if view["flipped"] else FLIP, legal)
            elif phase == "after-defend" and STRIKES[seat] not in self.questions:
                self._ask(STRIKES[seat], ["pass", *legal[:-1]])
            else:
                table.play(legal[-1])  # a pass, wherever there is one
        self.scenes = [
            scene.but(beat=replace(scene.beat, chances=self.chances)) if _stage(scene) == "declared" else scene
            for scene in Story(table, ALL_UP, SEATS).scenes
            if _stage(scene) != "began"
        ]

    def _ask(self, question: str, moves: list[str]) -> None:
        move = self._answers.get(question, "")
        self.questions[question] = (move := move if move in moves else moves[0]), moves
        if move:
            self.table.play(move)

    @property
    def compared(self) -> Scene | None:
        return next((scene for scene in self.scenes if _stage(scene) == "compared"), None)


# The screen


def _menu_label(move: str) -> str:
    match move.split():
        case ["attack", _, target]:
            return f"attacks {target}"
        case ["flip", column]:
            return f"column {column}"
        case ["mighty", one, victim]:
            return f"{one} destroys {victim}"
    return "is kept" if move else "no attack"


def _menu(question: str, chosen: str, moves: Sequence[str]) -> Markup:
    choices = {move: _menu_label(move) for move in moves}
    is_attack = "" in moves  # only an attack may be left out
    return menu(question, chosen, choices, act("answer", question=question), is_attack and "gg-column")


class Sandbox:
    """The turn's fights with their odds, on a table whose cards can be changed; or a replay of the whole turn."""

    def __init__(self, game: Game) -> None:
        self._seat, self._slot, self._starts = 0, "a1", 0
        self._scenario = Scenario(game, [])
        if self._examples:
            self.on_example(self._examples[0])
        else:
            self.on_deal()

    @property
    def _examples(self) -> list[str]:
        """They need the built-in cards, and all of their columns."""
        options = self._scenario.game.options
        return [] if options["deck"] or options["width"] < EXAMPLE_WIDTH else list(EXAMPLES)

    @property
    def table(self) -> Table:
        """The table once the turn is over."""
        return self._turn.table

    def _set(self, **changes: Any) -> None:
        """Play the turn again, and show its fights. Nothing changes if the cards are impossible."""
        scenario = replace(self._scenario, **changes)
        self._turn = turn = Turn(scenario)
        self._scenario, self._slides = scenario, Slideshow(turn.scenes, timeline=False)
        self._at: int | None = None  # the replay's scene, while the user steps through it
        if self._slot not in scenario.grids[0]:
            self._slot = "a1"

    def on_example(self, name: str) -> None:
        rows, answers = look_up("example", name, EXAMPLES)
        grids = [_grid([None if card == "." else card for card in row.split()]) for row in rows]
        self._set(grids=_fitted(self._scenario.game, grids), answers=answers)
        self._starts += 1

    def on_deal(self) -> None:
        keys = self._scenario.game.deal().snapshot()
        grids = [_grid(keys["attack"][seat] + keys["support"][seat]) for seat in range(2)]
        attacks = self._scenario.game.position(attack=keys["attack"], phase="attack").legal_moves
        self._set(grids=grids, answers={f"Column {move.split()[1]}": move for move in attacks if move != "done"})
        self._starts += 1

    def on_option(self, name: str, value: Any) -> None:
        game = with_option(self._scenario.game, name, value)
        self._set(game=game, grids=_fitted(game, self._scenario.grids))

    def on_answer(self, question: str, value: str) -> None:
        self._set(answers={**self._scenario.answers, question: value})

    def on_slot(self, seat: int, slot: str) -> None:
        self._seat, self._slot = seat, slot

    def on_go(self, to: int | None = None, value: str = "0") -> None:
        self._at = self._slides.within(to, value)

    def on_edit(self) -> None:
        self._at = None

    def on_card(self, part: str, value: Any) -> None:
        """Change the chosen card's value, one of its arrows or which way up it lies. No value empties the slot."""
        old = self._scenario.grids[self._seat][self._slot]
        card, face_up = old and old.rstrip("*"), bool(old and old.endswith("*"))
        if part == "value":
            card = _with_value(card, typed, self._scenario.game) if (typed := str(value).strip()) else None
        elif part == "*":
            face_up = bool(value) and self._slot[1] == "2"
        elif card:
            card = _with_arrow(card, part, bool(value))
        grids = [dict(grid) for grid in self._scenario.grids]
        grids[self._seat][self._slot] = f"{card}*" if card and face_up else card
        self._set(grids=grids)

    def _editor(self) -> Markup:
        card = self._scenario.grids[self._seat][self._slot]
        ticks = {"L": "left", "F": "forward", "R": "right"} | ({"*": "face up"} if self._slot[1] == "2" else {})
        label = f"{SEATS[self._seat]} {self._slot}"
        value = box(label, card and face(card), act("card", part="value"), type="number", min=1, max=MAX_VALUE)
        boxes = [tick_box(ticks[mark], mark in card, act("card", part=mark)) for mark in ticks] if card else []
        empty = button("Empty", act("card", part="value", value="") if card else None)
        menus = (_menu(question, move, moves) for question, (move, moves) in self._turn.questions.items())
        return h("div.gg-editor", h("div.gg-chosen", value, empty, h("div.cl-row", boxes)), h("div.gg-menus", menus))

    def _odds(self) -> Markup:
        scene = self._turn.compared
        if scene is None:
            return h("p.cl-note", "Nobody attacks. Choose a target for one of the attacker's columns.")
        rows = []
        for event in scene.beat.of_kind("fought", "called-off", "broke-through"):
            result = {"called-off": "called off", "broke-through": "wins the game"}.get(event.kind)
            result = result or f"{scene.beat.sums(event)}: {'wins' if event['won'] else 'fails'}"
            chance = self._turn.chances.get(event["column"], "?")
            rows.append([f"{event['column']} → {event['target']}", h("b.gg-chance", chance), result])
        table = grid(["Attack", "Exact chance to win, before the flip", "With these cards"], rows)
        return h("div.cl-stack.gg-odds", table, h("p.cl-quiet", self._turn.assumption))

    def draw(self) -> Markup:
        if self._at is not None:
            back = h("div.cl-row", button("Back to the cards", act("edit"), "cl-main", key="mode"))
            return h("div.gg-stepping", self._slides.draw(self._at, back), key="replay", data_show=True)
        scene = self._turn.compared or self._turn.scenes[0]
        table = picture(scene.but(beat=replace(scene.beat or Beat(""), editing=(self._seat, self._slot))))
        examples = (button(name, act("example", name=name)) for name in self._examples)
        return h(
            "div.gg-sandbox",
            h("p.gg-introduction", INTRODUCTION),
            # A new key brings the table back into view, from the examples' buttons below it.
            h("div.gg-fight", table, key=f"fight-{self._starts}", data_show=True),
            self._editor(),
            h(
                "div.cl-stack",
                self._turn.compared and h("p.cl-status", scene.sentence, role="status"),
                h("div.cl-row", button("Step through the turn", act("go", to=0), "cl-main", key="mode")),
                self._odds(),
            ),
            h("div.gg-examples", h("h4", "Examples"), h("div.cl-row", examples, button("Random cards", act("deal")))),
            fold("House rules", option_controls(self._scenario.game, SWITCHES)),
        )
