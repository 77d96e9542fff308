"""How Numba is driven. This file reaches into it, which is why its version is pinned.

Left alone, Numba compiles a function again for every constant and width of integer that it is given,
and turns each small function, with all that it calls, into machine code of its own. Here a rule is
translated once, and only the loops that Python calls are optimised and become machine code.
"""

import dis
import gc
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from llvmlite.binding import Linkage
from numba import types
from numba.core import ir, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NoPythonSupportedFeatureValidation
from numba.extending import typeof_impl

from cardlab.basics.errors import CannotCompile
from cardlab.basics.notices import status
from cardlab.engine.compiling import cache as disk
from cardlab.engine.compiling import instructions
from cardlab.engine.compiling.fingerprint import fingerprint, own_fingerprint
from cardlab.engine.compiling.marks import mark_of
from cardlab.engine.rules import Rules, are_built_in, completed

# Rules allocate nothing, so they need no reference counts. A division by zero gives 0.
OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}
# A user's game or variant is compiled at every edit, so there a rule with more of LLVM's blocks than this is never
# copied into its callers. LLVM would optimise it again in each.
_LONG_RULE = 60
# Numba's passes for what our own rules never use, such as `with` and inner functions.
_IDLE_PASSES = {
    *("WithLifting", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables", "InlineOverloads"),
    *("FindLiterallyCalls", "LiteralUnroll", "LiteralPropagationSubPipelinePass"),
    *("AnnotateTypes", "DumpParforDiagnostics"),
}


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    """A loop with all its rules, optimised in one go."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:  # or a namesake in other cached code could stand in for it
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Piece(_Whole):
    """A rule's code, kept only to be linked into loops. It holds no copy of the rules that it calls."""

    mark: str | None = None
    checked = False

    def _optimize_functions(self, module: Any) -> None:
        super()._optimize_functions(module)
        for function in module.functions:
            if self.mark == "cold" and not function.is_declaration:
                function.add_function_attribute("cold")
                function.add_function_attribute("noinline")
            elif self.mark == "rule" and self.checked and len(list(function.blocks)) > _LONG_RULE:
                function.add_function_attribute("noinline")

    def finalize(self) -> None:
        self._reload_init.update(*(library._reload_init for library in self._linking_libraries))
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """Its code and all that it needs. LLVM takes only what is already called, so callers go first."""
        needed: dict[Any, None] = {}

        def add(library: Any) -> None:
            if library not in needed:
                for callee in library._linking_libraries if isinstance(library, _Piece) else ():
                    add(callee)
                needed[library] = None

        add(self)
        module = self._final_module.clone()
        for library in list(needed)[-2::-1]:
            module.link_in(JITCodeLibrary._get_module_for_linking(library), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.linkonce_odr
        return module


def _is_ours(function: Callable[..., Any]) -> bool:
    """`is_ours` goes by a function's module, which `_adopted` changes."""
    return str(function.__globals__.get("__name__")).startswith("cardlab.")


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(each) for each in index])
    return types.uintp if isinstance(index, types.Integer) else index


@register_pass(mutates_CFG=False, analysis_only=False)
class _IndexFromTheStart(FunctionPass):  # type: ignore[misc]
    """Our rules never count from an array's end, so no index is tested for its sign. Bounds checks show that."""

    _name = "cardlab_index_from_the_start"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for step, call in list(state.calltypes.items()):
            indexes = isinstance(step, ir.SetItem) or getattr(step, "op", None) == "getitem"
            if indexes and isinstance(call.args[0], types.Array):
                del state.calltypes[step]
                state.calltypes[step] = call.replace(args=(call.args[0], _unsigned(call.args[1]), *call.args[2:]))
        return True


class _Compiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        [passes] = super().define_pipelines()
        if _is_ours(self.state.func_id.func):  # a user's rule may index as Python does, and use all of Numba's Python
            passes.add_pass_after(_IndexFromTheStart, NoPythonSupportedFeatureValidation)
            passes.passes = [(each, about) for each, about in passes.passes if each.__name__ not in _IDLE_PASSES]
        passes.finalize()
        return [passes]


class _LoopCompiler(_Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _RuleCompiler(_Compiler):
    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        self.state.library = _Piece(context.codegen(), function.__qualname__)
        self.state.library.mark, self.state.library.checked = mark_of(function), self.state.flags.boundscheck
        self.state.flags.no_compile = True
        result = super().compile_extra(function)._replace(entry_point=object())
        context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


def _widen(kind: Any) -> Any:
    whole = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if whole else types.unliteral(kind)


def _adopted(function: Callable[..., Any]) -> FunctionType:
    """A copy that belongs to this module. Numba imports a function's module, which another process may not have."""
    twin = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    twin.__module__, twin.__kwdefaults__ = __name__, function.__kwdefaults__
    vars(twin).update(vars(function))
    return twin


class _Rule(CPUDispatcher):  # type: ignore[misc]
    """A rule as compiled code calls it: translated once, whatever constants and widths of integer it is given."""

    def __init__(self, function: Callable[..., Any], checked: bool) -> None:
        self._function = function
        options = {"no_cpython_wrapper": True, "forceinline": mark_of(function) == "hot", "boundscheck": checked}
        # Without its rewrites, Numba would build an exception's message as the game runs, which allocates.
        options["no_rewrites"] = all(each.opname != "RAISE_VARARGS" for each in dis.get_instructions(function))
        super().__init__(_adopted(function), targetoptions=OPTIONS | options, pipeline_class=_RuleCompiler)

    def get_call_template(self, args: Any, named: Any) -> Any:
        wide = {name: _widen(kind) for name, kind in dict(named).items()}
        try:
            return super().get_call_template(tuple(map(_widen, args)), wide)
        except Exception:
            if game := _compiling.get():
                game.failures.append(self._function)
            raise

    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result


_built_in_rule = cache(_Rule)


def _is_built_in(function: Callable[..., Any]) -> bool:
    """Whether no edit of a user's can change it, so that all variants can share one translation."""
    enclosed = (cell.cell_contents for cell in function.__closure__ or ())
    return _is_ours(function) and all(_is_built_in(each) for each in enclosed if isinstance(each, FunctionType))


def _in_brief(error: Exception) -> str:
    """Where a rule cannot be compiled, and why: for the author of a game, without Numba's pages."""
    if isinstance(error, KeyError):  # how Numba reports setting a field that does not exist
        return f"A rule cannot be compiled: the state has no field {error}. Add it to the layout."
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    cause = next(line for line in text.splitlines() if line.strip() and not line.startswith("Failed in"))
    inner, _, callers = text.partition("During: resolving callee type")
    place = re.search(r'(?:File "| at )(.+?\.py)(?:", line | \()(\d+)', inner)
    callee = re.search(r"<function (\S+)", callers)
    where = f"{Path(place[1]).name}, line {place[2]}" if place else f"The rule {callee[1]}" if callee else "A rule"
    cause = "it makes a list or an array. Keep those in the state" if "NRT required" in text else cause.rstrip(".")
    return f"{where} cannot be compiled: {cause}. A rule may use numbers, the state and other functions marked @rule."


class _Game:
    """One game's rules in the compiler. `digest` is their fingerprint, without which nothing is kept on disk."""

    def __init__(self, rules: Rules, title: str, digest: str | None) -> None:
        self.title, self.digest, self.checked = title, digest, not are_built_in(rules)
        self.rules = ModuleType("rules")  # Numba looks up a module's attributes while it compiles
        vars(self.rules).update(vars(completed(rules)))
        self.failures: list[object] = []
        self.translated = cache(lambda each: (_built_in_rule if _is_built_in(each) else _Rule)(each, self.checked))
        self.loop = cache(lambda function: _Loop(self, function))
        self._streams_told: list[Any] = []

    @contextmanager
    def compiling(self) -> Iterator[None]:
        collecting, token = gc.isenabled(), _compiling.set(self)
        gc.disable()  # a sixth of the wait would go on looking for garbage
        try:
            with status() as stream:
                if stream not in self._streams_told:  # a terminal is told once, and a notebook's line clears itself
                    self._streams_told.append(stream)
                    notice = f"Compiling the rules of {self.title}. This takes some seconds, and is kept for next time."
                    print(notice, file=stream, flush=True)
                yield
        except (NumbaError, UnsupportedBytecodeError, KeyError) as error:
            failure = CannotCompile(_in_brief(error))
            failure.functions = tuple(self.failures)
            raise failure from None
        finally:
            _compiling.reset(token)
            if collecting:
                gc.enable()


_compiling: ContextVar[_Game | None] = ContextVar("compiling", default=None)


@typeof_impl.register(FunctionType)  # type: ignore[untyped-decorator]
def _type_of_function(function: FunctionType, context: Any) -> Any:
    """This is how Numba comes to take a plain function that is marked `@rule`."""
    game = _compiling.get()
    return types.Dispatcher(game.translated(function)) if game and mark_of(function) else None


_signature_of = types.Function.get_call_type
_signature_for_numbers = cache(lambda function, context, kinds: _signature_of(function, context, kinds, {}))


def _signature_of_call(function: Any, context: Any, kinds: Any, named: Any) -> Any:
    """Numba would try every meaning of `+` afresh for each `+` in a rule, three times over."""
    numbers = not named and all(isinstance(each, types.Number | types.Boolean | types.IntEnumMember) for each in kinds)
    if numbers and _compiling.get():
        return _signature_for_numbers(function, context, tuple(kinds))
    return _signature_of(function, context, kinds, named)


class _Loop(CPUDispatcher):  # type: ignore[misc]
    """A function for Python to call, with a game's rules as its first argument. It lets other threads run."""

    def __init__(self, game: _Game, loop: Callable[..., Any]) -> None:
        rules = game.rules

        def entry(*arguments: Any) -> Any:
            return loop(rules, *arguments)

        self._game, self._digest = game, game.digest and fingerprint(game.digest, loop)
        self._unchecked: dict[object, Callable[[tuple[Any, ...]], Any]] = {}
        entry.__qualname__ = f"{loop.__name__}_{self._digest}"  # cached code must not meet a namesake
        super().__init__(entry, targetoptions=OPTIONS | {"nogil": True}, pipeline_class=_LoopCompiler)

    def for_types_of(self, arguments: tuple[Any, ...]) -> Callable[[tuple[Any, ...]], Any]:
        """For many short calls: a function of one such tuple, that begins with states, which checks no types."""
        if (layout := arguments[0].dtype) not in self._unchecked:
            signature = (types.StarArgTuple.from_types([self.typeof_pyval(each) for each in arguments]),)
            self._unchecked[layout] = self.compile(signature)
        return self._unchecked[layout]

    @global_compiler_lock  # type: ignore[untyped-decorator]
    def compile(self, signature: Any) -> Any:
        key = self._digest and fingerprint(self._digest, str(signature), self._game.checked, _toolchain())
        if signature in self.overloads:
            pass  # another thread has just done it
        elif key and (code := disk.load(key)):
            if self._game.checked:
                self.targetctx.refresh()
            else:  # the built-in rules need none of Numba's library, which is slow to load
                rtsys.initialize(self.targetctx)
            self.add_overload(CompileResult._rebuild(self.targetctx, *pickle.loads(code)))
        else:
            with self._game.compiling():
                super().compile(signature)
            if key and not (result := self.overloads[signature]).library.has_dynamic_globals:
                disk.save(key, serialize.dumps(result._reduce()))
        return self.overloads[signature].entry_point


def _toolchain() -> tuple[Any, ...]:
    """All else that decides the machine code."""
    ours = [Path(file).read_bytes() for file in (__file__, instructions.__file__)]
    processor = cpu_target.target_context.codegen().magic_tuple()
    return numba.__version__, np.__version__, sys.version, numba.config.BOUNDSCHECK, processor, ours


_games: dict[object, _Game] = {}
_known_fingerprint = cache(fingerprint)


@global_compiler_lock  # type: ignore[untyped-decorator]
def compiled(loop: Callable[..., Any], rules: Rules, title: str) -> Callable[..., Any]:
    """`loop(rules, ...)` as machine code, which is made or fetched when it is first called."""
    # A user's rules are looked at afresh: in a notebook, a helper or a constant may have changed since.
    digest = (_known_fingerprint if are_built_in(rules) else fingerprint)(rules, completed(rules))
    if (key := digest or (rules, own_fingerprint(*vars(rules).values()))) not in _games:
        _games[key] = _Game(rules, title, digest)
    return _games[key].loop(loop)


instructions.install()
types.Function.get_call_type = _signature_of_call
types.Record.__repr__ = cache(types.Record.__repr__)  # Numba spells out a state's fields before each of its passes
