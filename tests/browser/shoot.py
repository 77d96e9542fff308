"""Take a screenshot of a whole page, or of all of a notebook's prose and outputs.

python -m tests.browser.shoot OUT.png (FILE.html | NOTEBOOK.ipynb | -c CODE) [--dark] [--width N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.browser.harness import chromium, dark_theme, jupyter_lab, offline_page, running_notebook

ONLY_OUTPUTS = """
.jp-CodeCell .jp-Cell-inputWrapper, .jp-CodeCell.jp-mod-noOutputs, .jp-Collapser, .jp-InputPrompt,
.jp-OutputPrompt, .jp-OutputArea-promptOverlay, .jp-cell-toolbar, .jp-Notebook-footer
{ display: none !important }
.jp-Cell, .jp-Cell::before, .jp-Cell::after
{ border-color: transparent !important; outline: none !important; box-shadow: none !important }
"""


def settle(page):
    """Wait until the page has stopped changing, since widgets and charts draw after their cell has run."""
    page.evaluate("""() => new Promise(done => {
        let timer = setTimeout(done, 1500);
        const wait = () => { clearTimeout(timer); timer = setTimeout(done, 1500) };
        new MutationObserver(wait).observe(document.body, { childList: true, subtree: true });
        setTimeout(done, 15000);
    })""")


def shoot_outputs(page, out):
    """Photograph the open notebook without its code, in a window tall enough for all of it."""
    style, size = page.add_style_tag(content=ONLY_OUTPUTS), page.viewport_size
    cells = page.locator(".jp-Notebook .jp-WindowedPanel-viewport")
    settle(page)
    while (height := int(cells.bounding_box()["height"]) + 200) > page.viewport_size["height"]:
        page.set_viewport_size({"width": size["width"], "height": height + 200})  # charts draw once in view
        settle(page)
    cells.screenshot(path=out)
    page.set_viewport_size(size)
    style.evaluate("style => style.remove()")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("-c", dest="code", action="append", default=[], help="a code cell; may be repeated")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=1100)
    args = parser.parse_intermixed_args()
    if not (args.file or args.code):
        parser.error("give a file or -c CODE")
    with chromium() as browser, offline_page(browser, viewport={"width": args.width, "height": 800}) as page:
        if args.dark:
            dark_theme(page)
        if args.file and args.file.suffix != ".ipynb":
            page.goto(args.file.resolve().as_uri())
            settle(page)
            page.screenshot(path=args.out, full_page=True)
            problems = page.errors + page.requests_blocked
        else:
            cells = [args.file, *args.code] if args.file else args.code
            with (
                tempfile.TemporaryDirectory() as folder,
                jupyter_lab(folder) as lab,
                running_notebook(page, lab, *cells),
            ):
                shoot_outputs(page, args.out)
                problems = page.errors + page.requests_blocked
    for problem in problems:
        print(problem, file=sys.stderr)


if __name__ == "__main__":
    main()
