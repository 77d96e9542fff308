"""How Numba is driven. This is the only file that reaches into it, and why its version is pinned.

Left alone, Numba compiles a function again for every constant and width of integer that it is given,
and turns each small function, with all that it calls, into machine code of its own. Here a rule is
translated once, and only the loops that Python calls are optimised and become machine code.
"""

import gc
import re
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite.binding import Linkage
from numba import types
from numba.core import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import NumbaError
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NoPythonSupportedFeatureValidation

from cardlab.basics.notices import status
from cardlab.engine.errors import CardlabError

# Rules allocate nothing, so they need no reference counts. A division by zero gives 0.
OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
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
    """A rule's code, kept only to be linked into loops."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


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
        if not self.state.flags.boundscheck:  # a user's rule, which may index as Python does
            passes.add_pass_after(_IndexFromTheStart, NoPythonSupportedFeatureValidation)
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
        self.state.flags.no_compile = True
        result = super().compile_extra(function)._replace(entry_point=object())
        context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


def _widen(kind: Any) -> Any:
    whole = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if whole else types.unliteral(kind)


class Rule(CPUDispatcher):  # type: ignore[misc]
    """A function that is compiled when compiled code calls it, and plain Python when Python does."""

    def __init__(self, function: Any, inline: bool) -> None:
        options = {**OPTIONS, "no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(function, targetoptions=options, pipeline_class=_RuleCompiler)

    def __call__(self, *args: Any, **named: Any) -> Any:
        with np.errstate(over="ignore"):
            return self.py_func(*args, **named)

    def get_call_template(self, args: Any, named: Any) -> Any:
        wide = {name: _widen(kind) for name, kind in dict(named).items()}
        return super().get_call_template(tuple(map(_widen, args)), wide)

    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result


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


class Loop(CPUDispatcher):  # type: ignore[misc]
    """A function for Python to call, compiled on first use. It lets other threads run."""

    def __init__(self, function: Any, notice: str, told: set[Any]) -> None:
        """`told` is shared by a game's loops, so that a terminal gets the `notice` of a wait only once."""
        super().__init__(function, targetoptions={**OPTIONS, "nogil": True}, pipeline_class=_LoopCompiler)
        compile_now = self._compiler.compile

        def announce(*signature: Any) -> Any:
            collecting = gc.isenabled()
            gc.disable()  # a sixth of the wait would go on looking for garbage
            try:
                with status() as stream:
                    if stream not in told:
                        told.add(stream)
                        print(notice, file=stream, flush=True)
                    return compile_now(*signature)
            except (NumbaError, KeyError) as error:
                raise CardlabError(_in_brief(error)) from None
            finally:
                if collecting:
                    gc.enable()

        self._compiler.compile = announce
