"""Why a round was won, and why a game was."""

from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.drawing.markup import h
from cardlab.drawing.scene import Scene
from cardlab.engine.events import Event


def going_out(scene: Scene) -> Event | None:
    """The event by which a round ends in this scene, if one does."""
    return next((event for event in scene.events if event.kind == "went-out"), None)


def _closest(scene: Scene) -> str:
    sizes = scene.view["hand_sizes"]
    fewest = min(size for size in sizes if size)
    names = [name for name, size in zip(scene.names, sizes, strict=True) if size == fewest]
    return f"Closest: {listed(names)}, with {amount(fewest, 'card')} left."


def _match_won(scene: Scene, ended: Event) -> str:
    options, winners = scene.game.options, listed(scene.names[seat] for seat in ended["winners"])
    score, rounds = max(scene.view["scores"]), scene.view["round"]
    if ended.rule == "tournament":
        return f"{winners} won the most rounds: {score} of {rounds}."
    if score >= options["target_score"]:
        return f"{winners} reached {options['target_score']} points first, with {score}."
    return f"{winners} had the highest score after {amount(rounds, 'round')}: {score}."


def _reasons(scene: Scene, out: Event) -> tuple[str, str]:
    """What decided it comes first: in a match, the last round's winner need not be the game's."""
    went_out = f"{scene.names[out.seat or 0]} went out with the {scene.view['top']}."
    ended = next((event for event in scene.events if event.kind == "ended" and event.rule != "single"), None)
    return (_match_won(scene, ended), went_out) if ended else (went_out, _closest(scene))


def why_won(scene: Scene) -> str:
    out = going_out(scene)
    return " ".join(_reasons(scene, out)) if out else ""


def verdict(scene: Scene, out: Event) -> Markup:
    why, more = _reasons(scene, out)
    return h("div.gr-verdict", h("b", why), h("span", more))
