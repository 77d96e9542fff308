"""The `cardlab` command. Heavy packages are imported inside the commands, so that `--help` is quick."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import click

import cardlab
from cardlab.basics.errors import BadValue, CardlabError, plain, warn, warnings_to


class _Command(click.Command):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        """Of a flag that is given twice, click would drop the first."""
        *_, given = self.make_parser(context).parse_args(list(arguments))
        for flag in given:
            if given.count(flag) > 1 and not flag.multiple and not context.resilient_parsing:
                raise click.UsageError(f"{flag.opts[0]} is given twice.", context)
        return super().parse_args(context, arguments)


class _Commands(click.Group):
    command_class = _Command

    def invoke(self, context: click.Context) -> Any:
        @cache  # each is said once
        def note(sentence: str) -> None:
            click.echo(f"Note: {sentence}", err=True)

        try:
            with warnings_to(note):
                return super().invoke(context)
        except CardlabError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            raise click.ClickException(f"{error.filename or 'This'} cannot be used: {error.strerror}.") from None
        except MemoryError:
            raise click.ClickException("There is not enough memory. Ask for fewer games.") from None
        except KeyboardInterrupt:
            click.echo("\nStopped. Nothing was written.", err=True)
            context.exit(130)


def _by_name(flag: str, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in pairs:
        if (plain(name) in map(plain, found)) if flag == "--set" else (name in found):
            raise BadValue(f"{flag} gives {name[:60]} twice. Leave one out, or put a list in one value.")
        found[name] = value
    return found


def _settings(_: Any, __: Any, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise BadValue(f"--set takes OPTION=VALUE, such as players=3, not {pair[:60]!r}.")
    parts = (pair.partition("=") for pair in pairs)
    return _by_name("--set", ((name.strip(), value.strip()) for name, _, value in parts))


def _bots(_: Any, __: Any, names: str | None) -> list[str] | None:
    return None if names is None else [name.strip() for name in names.split(",")]


def _number_of_games(_: Any, __: Any, typed: str | None) -> int | None:
    from cardlab.basics.validation import typed_number
    from cardlab.engine.options import MAX_GAMES

    return None if typed is None else int(typed_number("games", typed, 1, MAX_GAMES, whole=True))


def _plugins(_: Any, __: Any, files: tuple[str, ...]) -> list[str]:
    return [str(Path(cardlab.register(file)).resolve()) for file in files]


def _load(name: str, options: dict[str, str], plugin: list[str]) -> "cardlab.Game":
    game = cardlab.load(name, **options)
    from cardlab.files.plugins import plugin_files

    if plugin and not plugin_files([game]):
        warn(f"Nothing from --plugin is in this {game.title}. A house rule needs --set house_rules=NAME too.")
    return game


_plugin = click.option(
    "--plugin",
    metavar="FILE",
    multiple=True,
    callback=_plugins,
    help="Run this .py file, which holds a game or house rules of your own.",
)
_set = click.option(
    "--set", "options", metavar="OPTION=VALUE", multiple=True, callback=_settings, help="Change an option; repeatable."
)
_games = click.option("--games", metavar="NUMBER", callback=_number_of_games, help="How many games to play.")
_bot = click.option(
    "--bots",
    callback=_bots,
    help="random, greedy (default), expert, search, search:BUDGET or BOT.json; or a,b,c by seat.",
)
_seed = click.option("--seed", type=int, help="The same seed gives the same results. Default: 0.")


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


@click.group(cls=_Commands)
@click.version_option(cardlab.__version__, prog_name="cardlab")
def main() -> None:
    """Play, teach and balance card games: grimy, gridgrind, hand-and-foot and run-the-gamut."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the notebooks in JupyterLab.

    They are copied to FOLDER (default: cardlab-notebooks). A copy that you have edited is never overwritten.
    """
    from jupyterlab.labapp import LabApp

    from cardlab.reports import notebooks

    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else "cardlab-notebooks").expanduser()
    if edited := notebooks.copy_notebooks(folder):
        click.echo(f"Kept your own {', '.join(edited)}. Delete a notebook to get a fresh copy.", err=True)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # or a python3 kernel from elsewhere, without cardlab, can win
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    home = [f"--ServerApp.root_dir={folder.resolve()}", "--LabApp.default_url=/lab/tree/start-here.ipynb"]
    LabApp.launch_instance([*home, *root, *arguments[named:]])  # type: ignore[no-untyped-call]


_lessons = click.option("--lessons", type=click.Path(path_type=Path), help="A lesson file of your own.")
_question_set = click.option("--seed", type=int, default=0, help="Chooses the practice questions.")


def _game_to_teach(
    name: str | None, options: dict[str, str], lessons: Path | None, plugin: list[str]
) -> "cardlab.Game | None":
    from cardlab.engine.registry import GAMES

    if name is not None:
        return _load(name, options, plugin)
    if options or lessons:
        raise BadValue("Name the game that --set or --lessons is for.")
    if plugin and all(isinstance(home, str) for home in GAMES.values()):
        warn("Nothing from --plugin is in this course. A house rule needs its game, and --set house_rules=NAME.")
    return None


@main.command()
@click.argument("game", required=False)
@_set
@_lessons
@_question_set
@click.option("--out", metavar="FILE.html", required=True)
@_plugin
def course(
    game: str | None, options: dict[str, str], lessons: Path | None, seed: int, out: str, plugin: list[str]
) -> None:
    """Write the whole course as one file, for a class of any size.

    The code of your own game or house rules goes into the file.
    """
    file = cardlab.course(_game_to_teach(game, options, lessons, plugin), out=out, lessons=lessons, seed=seed)
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.0f} MB). It opens in a browser, with no network.")


@main.command()
@click.argument("game", required=False)
@_set
@_lessons
@_question_set
@click.option("--ip", default="127.0.0.1", help="0.0.0.0 opens it to the network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8866)
@click.option("--token/--no-token", default=True, help="Whether the address needs its secret token.")
@click.option("--browser/--no-browser", default=True)
@_plugin
def teach(
    game: str | None, options: dict[str, str], lessons: Path | None, seed: int, plugin: list[str], **how: Any
) -> None:
    """Serve the file that `course` writes, to a class of any size."""
    from cardlab.teaching.course_file.page import course_page
    from cardlab.teaching.course_file.server import ClassServer

    chosen = _game_to_teach(game, options, lessons, plugin)
    with ClassServer(how["ip"], how["port"], how["token"]) as server:  # first, since the port may be taken
        server.serve(course_page(chosen, lessons, seed).encode(), how["browser"])


@main.command()
@click.argument("game")
@_games
@_bot
@_seed
@_set
@click.option("--workers", type=int, help="Default: every core.")
@click.option("--out", metavar="FILE", help="Write a row for each game, as .parquet or .csv.")
@_plugin
def simulate(game: str, options: dict[str, str], plugin: list[str], out: str | None, **how: Any) -> None:
    """Play many games between bots."""
    chosen = _load(game, options, plugin)
    from cardlab.bots.players import bots_named
    from cardlab.files.writing import require_writable
    from cardlab.lab.frame_files import frame_format
    from cardlab.lab.run import in_brief
    from cardlab.lab.warning_signs import signs_in

    if out is not None:
        frame_format(out)
        require_writable(out)
    run = cardlab.simulate(chosen, **_given(**how))
    click.echo(f"{in_brief(run)}.\n{cardlab.fairness(run)}\n{cardlab.length(run)}")
    for sign in signs_in({bots_named(run.bots): run}, quick=True):
        click.echo(f"Warning sign: {sign.headline}.")
    if out is not None:
        run.save(out)
        click.echo(f"Wrote {out}")


@main.command()
@click.argument("game")
@_set
@_seed
@click.option("--effort", help="1 (default) is about a minute on two cores.")
@click.option("--afresh", is_flag=True, help="Start from the features' own weights, and not from the expert.")
@click.option("--out", metavar="BOT.json", required=True)
@_plugin
def train(game: str, options: dict[str, str], plugin: list[str], afresh: bool, out: str, **how: Any) -> None:
    """Train a bot under these rules, and save it."""
    from cardlab.bots.trained import require_bot_file

    require_bot_file(out)
    start, name = None if afresh else "expert", Path(out).stem[:60]
    bot = cardlab.train(_load(game, options, plugin), start=start, name=name, **_given(**how))
    bot.save(out)
    click.echo(f"{bot}\nWrote {out}")


@main.command()
@click.argument("subjects", nargs=-1, required=True, metavar="GAME|STUDY.yaml|NOTEBOOK.ipynb...")
@click.option("-p", "--parameter", "parameters", nargs=2, multiple=True, metavar="NAME VALUE", help="For a notebook.")
@_games
@_bot
@_seed
@_set
@click.option("--out", metavar="FILE.html", help="Default: in reports/. With several studies, their index page.")
@click.option("--code", is_flag=True, help="Show the code too.")
@_plugin
def report(
    subjects: tuple[str, ...],
    parameters: tuple[tuple[str, str], ...],
    options: dict[str, str],
    out: str | None,
    plugin: list[str],
    **how: Any,
) -> None:
    """Write a report: one HTML file that opens anywhere."""
    from cardlab.reports.publish import write_report

    subject = subjects[0] if len(subjects) == 1 else subjects
    for file in write_report(subject, options, out, _by_name("-p", parameters), plugin=plugin or None, **how):
        click.echo(f"Wrote {file}")


@main.command()
@click.argument("game")
@_set
@click.option("--out", metavar="FILE.html", help="Write a page to print instead.")
@_plugin
def rules(game: str, options: dict[str, str], plugin: list[str], out: str | None) -> None:
    """Show a game's rules, with your changes marked."""
    sheet = cardlab.rule_sheet(_load(game, options, plugin))
    if out is not None:
        sheet.save(out)
    click.echo(sheet if out is None else f"Wrote {out}")


@main.command()
@click.argument("game")
@_set
@_seed
@click.option("--questions", type=int, help="Default: 10.")
@click.option("--out", metavar="FILE.html", required=True)
@_plugin
def worksheet(game: str, options: dict[str, str], plugin: list[str], out: str, **how: Any) -> None:
    """Write practice questions to print, with an answer key."""
    cardlab.worksheet(_load(game, options, plugin), **_given(**how)).save(out)
    click.echo(f"Wrote {out}")


@main.command()
@click.argument("game")
@_set
@click.option("--paper", metavar="A4|Letter", help="For cards to print. Default: A4.")
@click.option("--backs", is_flag=True, help="Add the cards' backs, for printing on both sides.")
@click.option("--out", metavar="FILE.html|FILE.csv", required=True)
@_plugin
def deck(game: str, options: dict[str, str], plugin: list[str], paper: str | None, backs: bool, out: str) -> None:
    """Write a game's cards: to print (.html), or to edit (.csv).

    The cards to print come with the rules and a playtest form. Load an edited deck with --set deck=FILE.
    """
    chosen, kind = _load(game, options, plugin), Path(out).suffix.lower()
    if kind == ".pdf":
        raise BadValue(f"Write {Path(out).with_suffix('.html')}, open it in a browser, and print it to PDF from there.")
    if kind in (".html", ".htm"):
        pages = cardlab.print_and_play(chosen, backs=backs, **_given(paper=paper))
        pages.save(out)
        click.echo(pages)
    elif paper is not None or backs:
        raise BadValue("--paper and --backs are for cards to print, whose file ends in .html.")
    else:
        chosen.save_deck(out)
    click.echo(f"Wrote {out}")
