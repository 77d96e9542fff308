"""What the manual shows works: its examples run, and its links, names and flags lead somewhere."""

import builtins
import doctest
import inspect
import re
import shutil
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

import pytest

import cardlab
from cardlab import authoring
from tests import plugin, rules_page, verbs_page
from tests.support import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "reports/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
USERS_PAGES = [page for page in PAGES if page.name not in ("architecture.md", "changelog.md")]
HOOKS = {"forbids", "after", "set_up", "allows", "round_ends", "offers", "does"}
READERS_OWN = {"f", "on_NAME", *HOOKS}  # functions that the manual asks its reader to write
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


# Examples


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    sheet = next(text for _, text in FENCED.findall(read("docs/playtests.md")) if text.startswith("Game,"))
    Path("nights.csv").write_text(sheet, encoding="utf-8")
    shutil.copytree(ROOT / "tests/release/e8e9b8e/handed-in", "week-one")
    plugin.write(tmp_path)
    yield
    sys.modules.pop("dont_bust", None)


@each([page for page in PAGES if "```python" in read(page)])
def test_the_examples_run_and_give_what_the_page_shows(page, readers_folder, monkeypatch):
    """A page's examples run in order, as a notebook's cells would, after `import cardlab`.

    They run as printed, except that training and a study do less work than they would by default.
    """
    monkeypatch.setattr(cardlab, "train", partial(cardlab.train, effort=0.02))
    monkeypatch.setattr(cardlab, "investigate", partial(cardlab.investigate, games=200))
    monkeypatch.setitem(sys.modules, "notebook_cells", notebook := ModuleType("notebook_cells"))
    names = vars(notebook)
    names.update(cardlab=cardlab, display=print)
    text = read(page)
    for block in (block for block in FENCED.finditer(text) if block[1] == "python"):
        line = text.count("\n", 0, block.start(2))
        if ">>>" in block[2]:
            example = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
            example.globs = names
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(example, clear_globs=False).failed
        else:
            exec(compile("\n" * line + block[2], page, "exec"), names)


# Names and flags


def spans(text):
    return re.findall(r"`([^`\n]+)`", FENCED.sub("", text))


@pytest.fixture(scope="module")
def things():
    """One of each thing that the manual describes, under the word by which it does so."""
    game, advisers = cardlab.load("grimy"), []
    run = cardlab.simulate(game, 20)
    cardlab.simulate(game, 1, lambda view, moves, generator, adviser: advisers.append(adviser) or moves[0])
    return {
        "python": builtins,
        "cardlab": cardlab,
        "authoring": authoring,
        "game": game,
        "table": game.deal(1),
        "run": run,
        "trained bot": cardlab.expert(game),
        "adviser": advisers[0],
        "trait": cardlab.step_through(run.replay(0)),
        "of a study": cardlab.investigate(game="grimy", games=2, variants=[{"name": "a"}, {"name": "b"}]),
        "field": cardlab.playtests(game, [{"turns": 30, "minutes": 4}], games=20),
        "scorer": cardlab.sandbox("hand-and-foot"),
        "length": cardlab.length(run),
        "compare": cardlab.compare(run, run),
        "sweep": cardlab.sweep(game, {"players": [2]}, games=20),
        "tune": cardlab.tune(game, {"turns": (1, 1000)}, vary=["stacking"], trials=2, games=100),
        "by_level": cardlab.by_level(cardlab.length, game, games=20),
        **{name: getattr(authoring, name) for name in ("grimy", "gridgrind", "hand_and_foot", "run_the_gamut")},
        **{name: getattr(authoring, name) for name in ("Picture", "Pack", "Pile")},
    }


def is_offered(span, owners):
    """Whether one of them has what `name` or `name(a, b=1)` shows, with those keywords."""
    name, arguments = re.match(r"(\w+)(?:\(([^()]*))?", span).groups("")
    keywords = set(re.findall(r"(\w+)=", arguments))
    for owner in (owner for owner in owners if name in getattr(owner, "__annotations__", ()) or hasattr(owner, name)):
        taken = inspect.signature(getattr(owner, name)).parameters if keywords else {}
        if keywords <= set(taken) or any(each.kind is each.VAR_KEYWORD for each in taken.values()):
            return True
    return False


@each(USERS_PAGES)
def test_every_name_and_keyword_that_is_shown_exists(page, things):
    text, shown = read(page), []
    for span in spans(text):
        if found := re.match(r"@?(cardlab|game|table|run)\.(?!js$|css$)(\w.*)", span):
            shown.append((found[2], [things[found[1]]]))
        elif re.match(r"\.(?!(csv|html|json|parquet|py|xlsx|yaml|ipynb)$)\w+($|\()", span):
            shown.append((span[1:], things.values()))
        elif re.match(r"\w+\(([a-z*)]|$)", span) and span.partition("(")[0] not in READERS_OWN:
            shown.append((span, things.values()))
    for heading, rows in re.findall(r"^\| `?([\w ]+?)`? \|.*\n\|-.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        if heading.lower() in things:
            first_cells = "\n".join(row.split("|")[1] for row in rows.splitlines())
            shown += [(span, [things[heading.lower()]]) for span in spans(first_cells)]
    assert not [span for span, owners in shown if not is_offered(span, owners)]


@each(USERS_PAGES)
def test_every_command_and_flag_that_is_shown_exists(page):
    flags = {
        name: {"--help", *(flag for option in command.params for flag in (*option.opts, *option.secondary_opts))}
        for name, command in main.commands.items()
    }
    typed = [line for kind, block in FENCED.findall(read(page)) if not kind for line in block.splitlines()]
    for line in (*typed, *spans(read(page))):
        used = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", line.partition(" #")[0]))
        if command := re.match(r"(?:uv run )?cardlab ([a-z]+)", line):
            assert used <= flags[command[1]], line
        elif re.match(r"--[a-z]", line):
            assert used <= set().union(*flags.values()), line


def test_the_manual_names_all_that_is_public():
    for name in (*cardlab.__all__, *authoring.__all__):
        assert re.search(rf"`(@|cardlab\.)?{name}\b", read("docs/api.md") + read("docs/own-games.md")), name
    for name, command in main.commands.items():
        flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
        assert all(word in read("docs/cli.md") for word in (f"cardlab {name}", *flags)), name


# Links and copies


@each(PAGES)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link


@each(PAGES)
def test_every_link_to_a_heading_finds_it(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / file if file else page).read_text(encoding="utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (file, anchor)


@pytest.mark.parametrize("page", [rules_page, verbs_page])
def test_a_page_that_is_made_from_the_code_is_current(page):
    assert read(page.PAGE) == page.text(), page.__doc__


def test_ci_runs_the_readmes_test_command():
    assert re.search(r"&& (uv run pytest[^#\n]*?) *(#|\n)", read("README.md"))[1] in read(".ci/run").splitlines()
