import doctest
import re
from pathlib import Path

import pytest

import cardlab
from cardlab import authoring
from cardlab.cli import main
from tests import rules_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "reports/README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_readmes_examples_run_and_give_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", read("README.md"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, "README.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert not failed and tried > 5


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_to_a_heading_finds_it(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / file if file else page).read_text(encoding="utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (file, anchor)


def test_the_rules_page_is_current():
    assert read("docs/rules.md") == rules_page.text(), rules_page.__doc__


def test_the_manual_names_all_that_is_public():
    for name in (*cardlab.__all__, *authoring.__all__):
        assert re.search(rf"`(@|cardlab\.)?{name}\b", read("docs/api.md") + read("docs/own-games.md")), name
    for name, command in main.commands.items():
        flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
        assert all(word in read("docs/cli.md") for word in (f"cardlab {name}", *flags)), name


def test_ci_runs_the_readmes_test_command():
    assert re.search(r"&& (uv run pytest[^#\n]*?) *(#|\n)", read("README.md"))[1] in read(".ci/run").splitlines()
