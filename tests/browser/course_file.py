"""Open the course file, and solve its lessons by clicking. The clicks are worked out from each lesson's solution."""

import heapq
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

from playwright.sync_api import expect

from cardlab.basics.errors import plain
from cardlab.teaching.attempt import Attempt
from cardlab.teaching.lesson_file import fill_words
from tests.browser.harness import START_SECONDS, free_port
from tests.clicking import actions_in

NO_PAUSES = "{ const later = setTimeout; window.setTimeout = (work, ms) => later(work, ms < 2000 ? 0 : ms) }"
AT_REST = "#course:not([inert])[aria-busy=false]:not(:has([data-after]))"
MOST_TRIES = 3000
STORED = "key => Object.entries(localStorage).find(([name]) => name.includes(`/${key}`))[1]"  # under the file's name
UNCOVERED = """written => {
    for (const el of document.querySelectorAll("[data-do]")) {
        if (el.dataset.do !== written) continue;
        el.scrollIntoView({ block: "center", behavior: "instant" });
        const box = el.getBoundingClientRect();
        for (const across of [.5, .15, .85]) for (const down of [.5, .15, .85]) {
            const point = [box.x + across * box.width, box.y + down * box.height];
            if (document.elementFromPoint(...point)?.closest("[data-do]") === el) return point;
        }
    }
}"""


@contextmanager
def served(*arguments, cwd, browser=False):
    """`cardlab teach` on a free port. The browser that it opens only prints its address, which `opened` reads."""
    port = free_port()
    command = [sys.executable, "-m", "cardlab", "teach", *arguments, f"--port={port}", *["--no-browser"][browser:]]
    env = os.environ | {"BROWSER": f"{sys.executable} -c 'import sys; print(sys.argv[1])' %s"}
    with subprocess.Popen(command, cwd=cwd, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            said = ""
            while "lessons are at" not in said:
                said += (line := run.stderr.readline())
                assert line, said
            address = said.split()[-1]
            yield SimpleNamespace(
                pid=run.pid,
                port=port,
                said=said,
                address=address,
                path=address.partition(f":{port}")[2],
                opened=lambda: run.stdout.readline().strip(),
            )
        finally:
            run.kill()


def wait_for_rest(page):
    look = "css => document.querySelector(css) && [document.querySelector('#starting.failed')?.innerText ?? '']"
    rest = page.wait_for_function(look, arg=f"{AT_REST}, #starting.failed", timeout=START_SECONDS * 1000, polling=20)
    assert rest.json_value() == [""]


def press(page, action):
    """Click what sends this action, as a person would: on a part of it that nothing covers."""
    written = json.dumps(action, separators=(",", ":"))
    point = page.evaluate(UNCOVERED, written)
    assert point, f"Nothing in reach sends {written}."
    page.mouse.click(*point)
    wait_for_rest(page)


def kept(page, course):
    """The lessons that the browser has stored as solved."""
    return json.loads(page.evaluate(STORED, f"cardlab:{course}"))["solved"][course]


def _picks_then_move(live, waiting):
    """The clicks that make the next of the `waiting` moves. Picks that the move names are tried first."""
    words, order = set(waiting[0].lower().split()), count()
    queue, seen = [(0, 0, next(order), live.picked, [])], {frozenset(live.picked)}
    for _ in range(MOST_TRIES):
        *_, picked, path = heapq.heappop(queue)
        live.on_pick(picked)
        for action in actions_in(live.draw()):
            moves = list(map(plain, action.get("moves", ())))
            if moves and moves == list(map(plain, waiting[: len(moves)])):
                return [*path, action]
            if action["act"] == "pick" and frozenset(things := action["things"]) not in seen:
                seen.add(frozenset(things))
                strays = sum(not any(word in thing.lower() for word in words if word) for thing in things)
                heapq.heappush(queue, (strays, len(path), next(order), things, [*path, action]))
        if not queue:
            break
    raise AssertionError(f"No clicks make the move {waiting[0]!r}.")


def clicks_that_solve(lesson, game):
    attempt = Attempt(fill_words(lesson, game), game)
    live, waiting = attempt.live, list(attempt.lesson.solution)
    while attempt.verdict is None:
        if not live.my_turn:
            live.on_next()
        elif waiting[0].startswith("pick "):
            live.on_pick(things := waiting.pop(0).split()[1:])
            yield {"act": "pick", "things": things}
        else:
            yield from (clicks := _picks_then_move(live, waiting))
            live.on_move(moves := clicks[-1]["moves"])
            del waiting[: len(moves)]


def solve(page, at, lesson, game):
    press(page, {"act": "lesson", "at": at})
    for action in clicks_that_solve(lesson, game):
        press(page, action)
    assert page.query_selector(".cl-result .cl-right"), f"{lesson.title}: {page.inner_text('#course')}"


def first_lesson(page):
    """Grimy's, with one wrong card, wherever the course is shown."""
    page.get_by_role("button", name="Start: lessons").click()
    page.get_by_role("button", name="blue 7").click()
    expect(page.get_by_role("alert")).to_contain_text("Rule: follow colour")
    page.get_by_role("button", name="red 5").click()
    expect(page.get_by_text("Well done")).to_be_visible()
