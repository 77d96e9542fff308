"""The course file in Chromium: how soon it is ready, and how soon a click is answered."""

import random
import tempfile
from pathlib import Path

import cardlab
from cardlab.engine.registry import GAMES
from tests.benchmarks.timing import spread
from tests.browser.course_file import press, wait_for_rest
from tests.browser.harness import chromium, offline_page

CLICKS = 40

# Times are taken in the page: from navigation to the first usable frame, and from an action to its drawn frame.
STOPWATCH = """
window.took = [];
const later = setTimeout;
window.setTimeout = (work, ms) => later(work, ms < 2000 ? 0 : ms);
const [post, sent] = [Worker.prototype.postMessage, []];
Worker.prototype.postMessage = function (text) {
  if (text.length < 1e6) sent.push(performance.now());
  else this.addEventListener("message", ({ data }) => {
    if (!data.startsWith('{"frame"')) return;
    window.ready ??= performance.now();
    if (sent.length) took.push(performance.now() - sent.shift());
  });
  post.call(this, text);
};
"""


def opened(page, file):
    """Seconds until the page is first painted, and until it is ready."""
    page.add_init_script(STOPWATCH)
    page.goto(file.as_uri())
    wait_for_rest(page)
    return page.evaluate("[performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000, ready / 1000]")


def clicks(page, name):
    """Milliseconds: for a person's clicks at the table and the bots' answers, and for opening Practice."""
    press(page, {"act": "game", "name": name})
    press(page, {"act": "tab", "name": "practice"})
    [*_, practice] = page.evaluate("took")
    press(page, {"act": "tab", "name": "play"})
    page.evaluate("took.length = 0")
    chance = random.Random(1)
    for _ in range(CLICKS):
        offered = page.locator(".cl-stage").locator("""[data-do*='"move"'], [data-do*='"pick"']""")
        if offered.count():
            offered.nth(chance.randrange(offered.count())).dispatch_event("click")
            wait_for_rest(page)
    took = page.evaluate("took")
    press(page, {"act": "game"})
    return took, practice


def course(rounds):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        files = {name: cardlab.course(name, out=Path(folder, f"{name}.html")) for name in ("grimy", None)}
        starts = {name: [] for name in files}
        for _ in range(rounds):
            for name, file in files.items():
                with offline_page(browser) as page:
                    starts[name].append(opened(page, file))
        for name, file in files.items():
            painted, ready = zip(*starts[name], strict=True)
            yield (
                f"{name or 'all games'}: {file.stat().st_size / 1e6:.1f} MB; first painted {spread(painted, ' s')}; "
                f"ready {spread(ready, ' s')}; target 10 s"
            )
        with offline_page(browser) as page:
            opened(page, files[None])
            for name in GAMES:
                took, practice = clicks(page, name)
                yield f"{name}: a click {spread(took, ' ms')}; target 100 ms. Opening Practice {practice:.0f} ms"
