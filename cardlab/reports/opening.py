"""The top of a report: its answer and scorecard, who played, what was changed, and the game itself."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, capital, listed
from cardlab.basics.intervals import FEWEST
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import picture, with_outline
from cardlab.drawing.scene import Story
from cardlab.engine.definition import PRINTED
from cardlab.engine.game import Game
from cardlab.lab import wording
from cardlab.lab.changes import LEADING, noticed, scorecard
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import OWN_BOTS
from cardlab.lab.grid import Combination, described, value_in_words
from cardlab.lab.length import length
from cardlab.lab.scorecard import Scorecard
from cardlab.lab.targets import Target
from cardlab.lab.unfired import never_fired, unfired_in
from cardlab.lab.warning_signs import THRESHOLDS
from cardlab.reports.basis import pace_of
from cardlab.reports.changes import changes, stand_ins
from cardlab.reports.played import PlayedStudy
from cardlab.reports.sections import fold
from cardlab.reports.verdict import against_targets, largest_changes

MOST_UNFOLDED = 4  # versions


def _answer(played: PlayedStudy) -> tuple[str, str]:
    """In two sentences."""
    if played.targets:
        figures = played.frame.filter(pl.col("level").is_in(played.judged))
        return against_targets(figures, played.targets, played.metrics, played.versions)
    if not played.is_one_game:
        return largest_changes(played.frame, played.level, played.metrics, played.versions)
    run = played.runs[played.baseline][played.level]
    return f"{fairness(run).headline}.", f"{length(run, seconds_per_turn=played.pace).headline}."


def card_of(played: PlayedStudy, asked: Sequence[str] = ()) -> Scorecard:
    """With one game, the levels stand side by side in place of versions."""
    if not played.is_one_game:
        if not asked and not played.targets:  # what the answer speaks of
            moved = noticed(played.frame.filter(level=played.level))
            asked = [*moved[:1], *(name for name in moved if name in LEADING), played.fairness_metric]
        return scorecard(played.frame, played.level, asked, played.targets, played.judged, minor=0)
    flaws = {sign.metric: Target(0, THRESHOLDS[sign.metric], share=True) for _, sign in played.signs if sign.metric}
    asked = asked or [played.fairness_metric, "turns_median", "minutes_p95"]
    by_level = played.frame.with_columns(version="level", level=pl.lit(""))
    card = scorecard(by_level, asked=asked, targets=flaws | played.targets).cards[""]
    counts = [f"{run.games.height:,}" for run in played.runs[played.baseline].values()]
    games = f"{counts[0]} games for each column" if len(set(counts)) == 1 else f"{listed(counts)} games"
    lines = [line._replace(reference=None) for line in card.lines]
    more = amount(len(card.folded), "more metric")
    return Scorecard({"": replace(card, lines=lines, folded_as=more, basis=f"Bots played {games}.")})


def _people(played: PlayedStudy) -> Markup | None:
    if not (games := played.study.playtests):
        return None
    typical = pl.Series([game.get("minutes") for game in games], dtype=pl.Float64).median()
    took = isinstance(typical, float) and f"A typical one took {wording.duration(typical)}."
    unlike = played.people and played.people.different and "They played unlike the bots. "
    return h("p.people", h("b", f"People played {amount(len(games), 'game')}. "), unlike, took)


def _other_signs(played: PlayedStudy) -> Markup | None:
    headlines = [f" {sign.headline}." for sign in played.other_signs]
    if unfired := unfired_in((setup.game for setup in played.setups.values()), played.frame):
        headlines.append(f" {never_fired(unfired)}.")
    return h("p.signs", h("b", "Warning:"), headlines) if headlines else None


def _who_played(played: PlayedStudy) -> Markup:
    shows_minutes = played.is_one_game or any(name.startswith("minutes") for name in played.targets)
    bots = "All other figures are from bots' games. " if played.people else "Bots played these games, not people. "
    return h("p.caveat", bots, shows_minutes and pace_of(played))


def rules_in_brief(game: Game) -> Markup:
    printed = (h("li", rule.text) for rule in game.rules.values() if rule.source == PRINTED)
    return fold("The rules in brief", h("ul", printed))


def _introduction(games: Sequence[Game], question: str) -> Markup:
    """The first of the games is pictured."""
    game, (*fewer, most) = games[0], sorted({each.players for each in games})
    players = listed([*fewer, amount(most, "player")], "or") + (" in teams" if game.side_noun == "team" else "")
    scene = Story(game.deal(7), 0).scenes[-1]
    words = h(
        "div",
        h("p", h("b", f"{game.title}, for {players}. "), game.definition.aim),
        question and h("p", question),
        h("p.caveat", stand_ins(games)),
        rules_in_brief(game),
    )
    return h("div.intro", words, h("div.still", with_outline(game, h("div.cl-still", picture(scene)))))


def _edits_of_variants(played: PlayedStudy) -> dict[str, list[Markup]]:
    """From the printed rules to the first variant, and from that to each of the others."""
    (baseline, first), *others = played.setups.items()
    edits = {baseline: changes(played.game.printed(), first.game)}
    for name, setup in others:
        edits[name] = changes(first.game, setup.game)
        if edits[baseline]:  # or it would seem to lack the first one's changes
            edits[name].append(join(f"{'Otherwise' if edits[name] else 'The rules are'} as in “{capital(baseline)}”."))
    if played.level == OWN_BOTS:
        for name, setup in played.setups.items():
            edits[name].append(join(f"Played by {setup.bots_named}."))
    return edits


def _edits_of_grid(game: Game, grid: Sequence[Combination]) -> dict[str, list[Markup]]:
    edits, first = dict[str, list[Markup]](), grid[0].labels
    for axis in first:
        heading = capital(axis.replace("_", " "))  # as the scorecard calls it
        label = game.settings[axis].label if axis in game.settings else heading
        if axis in ("deck", "house_rules", "preset"):  # their names say nothing of what they are
            others = [name for name in first if name != axis]
            alike = [cell for cell in grid if all(cell.labels[name] == first[name] for name in others)]
            base = game.adjusted({name: value for name, value in grid[0].setup.game.options.items() if name in others})
            edits |= {f"{label}: {cell.labels[axis]}": changes(base, cell.setup.game) for cell in alike}
        elif axis == "bots":
            for cell in grid:
                edits[described({axis: cell.labels[axis]})] = [join(f"They play as {cell.setup.bots_named}.")]
        elif axis != "players":
            tried = listed(dict.fromkeys(value_in_words(cell.labels[axis]) for cell in grid))
            edits[heading] = [join(capital(tried) if label == heading else f"{label}: {tried}", ".")]
    return edits


def _what_changed(played: PlayedStudy) -> Markup | None:
    game = played.game
    edits = _edits_of_variants(played) if played.study.variants else {"This game": changes(game.printed(), game)}
    edits |= _edits_of_grid(game, played.grid) if played.grid else {}
    shown = [
        h("div", h("dt", capital(name)), h("dd", h("ul.changed", (h("li", line) for line in lines))))
        for name, lines in edits.items()
        if lines
    ]
    if len(shown) > MOST_UNFOLDED:
        return fold("What was changed", h("dl.changes", shown))
    return h("dl.changes", shown) if shown else None


def opening(played: PlayedStudy) -> Markup:
    study = played.study
    if max(played.frame["games"]) < FEWEST:
        answer = h("p.answer", f"{wording.TOO_FEW}. A finding needs at least {FEWEST}.")
    else:
        first, second = _answer(played)
        answer = h("p.answer", h("strong", first), " ", second)
    return join(
        answer,
        study.conclusion and h("blockquote.conclusion", h("b", "The author's conclusion: "), study.conclusion),
        _people(played),
        _who_played(played),
        card_of(played).html(),
        _other_signs(played),
        _what_changed(played),
        _introduction([setup.game for setup in played.setups.values()], study.question),
    )
