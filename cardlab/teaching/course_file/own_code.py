"""A teacher's own games and house rules, as source for the course file. Its Python cannot run this one's bytecode."""

import ast
import linecache
import pickle
import site
import subprocess
import symtable
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from cardlab.basics.errors import BadValue
from cardlab.engine.game import Game
from cardlab.files.plugins import own_classes

CELLS = "cardlab_cells"  # the module for what was written in a notebook, or in the script that is running

# A game's file may name these for its `Analysis`, which the course never calls.
STUBS = dict.fromkeys(
    ("polars.py", "cardlab/lab/answer.py", "cardlab/lab/run.py"),
    b"class Absent:\n"
    b"    def __init__(self, *_, **__): raise ImportError(f'{__name__} is not in the course file')\n"
    b"def __getattr__(name):\n"
    b"    if name.startswith('_'): raise AttributeError(name)\n"
    b"    return Absent\n",
)

# Run with no site-packages. It finds only the libraries that the page has.
TRIAL = """
import pickle, sys
from importlib.machinery import PathFinder
class Libraries:
    def find_spec(name, *_):
        return PathFinder.find_spec(name, {path!r}) if name in {libraries!r} else None
sys.path.append("")
sys.meta_path.append(Libraries)
games = [course.game for course in pickle.load(open("plan.pickle", "rb")).courses.values()]
print([game.deal(0).revision for game in games])
"""


def _file_of(own: type) -> Path | None:
    file = getattr(sys.modules.get(own.__module__), "__file__", None)
    return Path(file) if file and own.__module__ != "__main__" else None


def home_of(each: type) -> str:
    """The module in which the page finds a game's or a house rule's class."""
    if _file_of(each) is None:
        return CELLS
    return each.__module__ if sys.modules[each.__module__].__spec__ else each.__module__.replace(".", "_")


# From a notebook, only the classes go, with what they use.


def _definition(thing: Any) -> str:
    """The source of a function or a class. Of a class with no function to say where it is, the latest of its name."""
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    codes = [each.__code__ for each in parts if isinstance(each, FunctionType) and each.__module__ == "__main__"]
    cells = [name for name, entry in reversed(linecache.cache.items()) if entry[1:2] == (None,)]  # with no file's time
    script = getattr(sys.modules["__main__"], "__file__", "")
    for file in [code.co_filename for code in codes] or [script, *cells]:
        with suppress(SyntaxError):
            for node in reversed(ast.parse("".join(linecache.getlines(file))).body):
                if getattr(node, "name", "") == thing.__qualname__:
                    return ast.unparse(node)
    raise BadValue(
        f"The course file needs the source of {thing.__name__}, and it cannot be found. Write it at the top level "
        "of a notebook's cell, or in a .py file for cardlab.register."
    )


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    in_class = scope.get_type() == "class"  # where `Rule = Rule` reads a global
    yield from (
        each.get_name() for each in scope.get_symbols() if each.is_referenced() and (in_class or each.is_global())
    )
    for inner in scope.get_children():
        yield from _globals_read(inner)


def _statements(name: str, value: Any, seen: set[str]) -> Iterator[str]:
    """Python that gives the name its present value."""
    if name in seen:
        return
    seen.add(name)
    if isinstance(value, ModuleType):
        yield f"import {value.__name__} as {name}"
    elif not isinstance(value, type | FunctionType):
        try:
            yield f"{name} = __import__('pickle').loads({pickle.dumps(value)!r})"
        except (pickle.PicklingError, TypeError, AttributeError):
            raise BadValue(f"Your code uses {name}, and the course file cannot carry its value.") from None
    elif value.__module__ != "__main__" and value.__module__ in sys.modules:
        yield f"from {value.__module__} import {value.__name__} as {name}"
    elif isinstance(value, type) and issubclass(value, IntEnum):
        members = {key: int(member) for key, member in value.__members__.items()}
        yield f"{name} = __import__('enum').IntEnum({value.__name__!r}, {members})"
    else:
        source, names = _definition(value), vars(sys.modules["__main__"])
        for used in _globals_read(symtable.symtable(source, name, "exec")):
            if used in names and not used.startswith("__"):
                yield from _statements(used, names[used], seen)
        yield f"{source}\n{name} = {value.__name__}"


# A .py file goes whole, and so do the user's other files that it imports.


def _imported(source: bytes, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


def _own_files(modules: Iterable[str], packages: set[str]) -> Iterator[tuple[str, Path]]:
    """These modules and the packages above them, but no library's, unless it is one of the `packages`."""
    libraries = [*site.getsitepackages(), site.getusersitepackages()]
    for parts in (module.split(".") for module in modules):
        if parts[0] == "cardlab" or parts[0] in sys.stdlib_module_names:
            continue
        for end in range(1, len(parts) + 1):
            with suppress(ImportError, ValueError):
                spec = find_spec(".".join(parts[:end]))
                if spec and (file := Path(spec.origin or "")).suffix == ".py":
                    if parts[0] not in packages and any(map(file.is_relative_to, libraries)):
                        break
                    yield "/".join(parts[:end]) + ("/__init__.py" if file.stem == "__init__" else ".py"), file


def sources(games: Iterable[Game]) -> tuple[dict[str, bytes], list[str]]:
    """The user's code in these games, as files of Python's library; and what the user calls each piece."""
    classes, found, seen = own_classes(games), {}, set[str]()
    if in_cells := [each for each in classes if home_of(each) == CELLS]:
        lines = (line for each in in_cells for line in _statements(each.__name__, each, seen))
        found[f"{CELLS}.py"] = "\n".join(lines).encode()
    names = [each.__name__ for each in in_cells]
    homes = {home_of(each): file for each in classes if (file := _file_of(each))}
    packages = {home.partition(".")[0] for home in homes}
    waiting = list(_own_files([*homes, *_imported(found.get(f"{CELLS}.py", b""), "")], packages))
    # A file that `register` ran cannot be imported.
    waiting += [(f"{home}.py", file) for home, file in homes.items() if file not in dict(waiting).values()]
    for name, file in waiting:
        if name not in found:
            found[name] = file.read_bytes()
            names.append(file.name)
            waiting += _own_files(_imported(found[name], ".".join(name.split("/")[:-1])), packages)
    return found, list(dict.fromkeys(names))


def try_out(files: Mapping[str, bytes], libraries: Iterable[str], games: Sequence[Game]) -> None:
    """Deal the games with nothing but what the page will have, so that the teacher meets a fault, and not the class."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        code = TRIAL.format(path=sys.path, libraries=set(libraries))
        command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", code]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2].replace(folder, "")
        raise BadValue(
            f"Your code would not run in the course file: {cause:.200}. It has your .py files, NumPy and cardlab's "
            "tables there, but no other file or library, and no simulations. Move what only a study needs into the "
            "function that uses it."
        )
    if not done.stdout.strip().endswith(str([game.revision() for game in games])):
        raise BadValue("Your code has changed since this game was made. Run or register it again, and load the game.")
