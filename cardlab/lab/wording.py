"""Findings in a reader's words. The API counts seats from 0; people speak of who goes first."""

import re

from cardlab.basics.english import ORDINALS, amount, capital, listed
from cardlab.basics.intervals import FEWEST


def who(side: int, noun: str = "player") -> str:
    """A player or a team by its place in the order of play: 1 is "the player who goes second"."""
    return f"the {noun} {'who' if noun == 'player' else 'that'} goes {ORDINALS[side]}"


def place(side: int, noun: str) -> str:
    """The same, short enough for a label: "second player"."""
    return f"{ORDINALS[side]} {noun}"


def how_many(share: float, noun: str = "game") -> str:
    """Such as "7 games in 100". Nothing is rounded to never or to always."""
    if share <= 0 or share >= 1:
        return f"{'no' if share <= 0 else 'all'} {noun}s"
    if share < 0.0005 or share >= 0.995:
        return f"under 1 {noun} in 1,000" if share < 0.5 else f"nearly all {noun}s"
    out_of = 100 if share >= 0.0095 else 1_000
    return f"{amount(round(share * out_of), noun)} in {out_of:,}"


def too_few(basis: str) -> str:
    """The sentence of an answer that rests on too little for any claim."""
    return sentence(f"This rests on {basis}.", f"That is too few to tell: a finding needs at least {FEWEST}.")


def duration(minutes: float) -> str:
    if minutes >= 100:
        return f"{minutes / 60:.{0 if minutes >= 600 else 1}f} hours".replace(".0 ", " ")
    return amount(round(minutes), "minute") if minutes >= 1 else amount(round(60 * minutes), "second")


HEADLINE_WORDS, SENTENCE_WORDS = 25, 60
MANY_CAPPED, MANY_DRAWN, MOST = 0.05, 0.1, 0.5  # shares of games
TOO_FEW = "Too few games to tell"
TOO_FEW_WON = "Too few games were won to compare fairness."
CANNOT_JUDGE = "So these games cannot tell what changes in length or fairness."


def _length(text: str) -> int:
    return len(text.split())


def shortened(name: str, words: int = 6) -> str:
    """A user's name for something, short enough to stand in a sentence."""
    return name if _length(name) <= words else " ".join(name.split()[:words]) + "…"


def headline(*wordings: str) -> str:
    """The first of these that is short enough. Give the fullest first."""
    fitting = (each for each in wordings if _length(each) <= HEADLINE_WORDS)
    return capital(next(fitting, shortened(wordings[-1], HEADLINE_WORDS)))


def sentence(first: str, *more: str) -> str:
    """The first, and as many of the others as there is room for. Give the most important first."""
    text = shortened(first, SENTENCE_WORDS)
    for each in filter(None, more):
        if _length(text) + _length(each) <= SENTENCE_WORDS:
            text += f" {each}"
    return text


def opened_with(first: str, text: str) -> str:
    """A text with this sentence at its start, once. Later sentences make room for it."""
    return text if text.startswith(first) else sentence(first, *re.split(r"(?<=\.) ", text))


def cut_short(capped: float) -> str:
    """A sentence on the largest share of games that our limit stopped in any version, if it stopped any."""
    return f"At worst, our limit stopped {how_many(capped)}, which count only that far." if capped else ""


def unwon(capped: float, drawn: float = 0) -> str:
    """Such as "66 games in 100 were unfinished", if enough games ended so to change what a figure means."""
    found = [(capped, MANY_CAPPED, "unfinished"), (drawn, MANY_DRAWN, "drawn")]
    return listed(f"{how_many(share)} were {how}" for share, many, how in found if share >= many)


def full_stop(clause: str) -> str:
    """A clause as a sentence of its own, or nothing if it is empty."""
    return clause and f"{capital(clause)}."


def played(games: int, level: str) -> str:
    """What a result rests on: "10,000 simulated games between casual players"."""
    return f"{amount(games, 'simulated game')} between {level}"
