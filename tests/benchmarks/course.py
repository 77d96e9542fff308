"""The course file in Chromium: how soon it is ready, and how soon a click is answered; and what `teach` holds."""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import cardlab
from cardlab.engine.registry import GAMES
from tests.benchmarks.timing import in_turn, ratio, spread
from tests.browser.course_file import press, served, wait_for_rest
from tests.browser.harness import chromium, offline_page

CLICKS = 40
RELEASE = "e8e9b8e"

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


def released_file(folder):
    """The file of all the games, as the last release builds it."""
    code = subprocess.check_output(["git", "archive", RELEASE, "cardlab"], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x"], input=code, cwd=folder, check=True)
    command = [sys.executable, "-m", "cardlab", "course", "--out=released.html"]
    subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, check=True, stdout=subprocess.DEVNULL)
    return Path(folder, "released.html")


def held_while_serving(server, pages):
    """The server's memory in MB, on Linux, while so many pages are all on their way."""
    with ExitStack() as stack:
        responses = []
        for _ in range(pages):
            connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            connection.request("GET", server.path)
            responses.append(connection.getresponse())
        status = Path(f"/proc/{server.pid}/status").read_text()
        assert all(response.read().endswith(b"</html>") for response in responses)
    return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def course(rounds):
    with tempfile.TemporaryDirectory() as folder, served(cwd=folder) as server:
        held = (f"{pages}: {held_while_serving(server, pages):.1f} MB" for pages in (1, 50, 50, 50, 1))
        yield f"teach's memory, by the pages being sent at once, one wave after another: {'; '.join(held)}"
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:

        def processor_times():
            processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
            return {each["id"]: each["cpuTime"] for each in processes}

        def start(file):
            before = processor_times()
            with offline_page(browser) as page:
                waits = opened(page, file)
                return *waits, sum(used - before.get(process, 0) for process, used in processor_times().items())

        files = {name: cardlab.course(name, out=Path(folder, f"{name}.html")) for name in ("grimy", None)}
        files[RELEASE] = released_file(folder)
        starts, ready, work = in_turn(rounds, {name: partial(start, file) for name, file in files.items()}), {}, {}
        for name, file in files.items():
            painted, ready[name], work[name] = zip(*starts[name], strict=True)
            yield (
                f"{name or 'all games'}: {file.stat().st_size / 1e6:.1f} MB; first painted {spread(painted, ' s')}; "
                f"ready {spread(ready[name], ' s')}; target 10 s"
            )
        yield f"all games: ready in {ratio(ready[None], ready[RELEASE])} the time of the release's file; target 1x"
        yield f"all games: that start takes {ratio(work[None], work[RELEASE])} the release's processor time"
        with offline_page(browser) as page:
            opened(page, files[None])
            for name in GAMES:
                took, practice = clicks(page, name)
                yield f"{name}: a click {spread(took, ' ms')}; target 100 ms. Opening Practice {practice:.0f} ms"
