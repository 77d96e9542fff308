"""The machine's own instructions for the five plain functions of `engine.bits`."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from cardlab.engine import bits


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


def _compile_as(function: Callable[[int], Any], result: Any, build: Callable[[Any, Any, Any], Any]) -> None:
    """`build` gets Numba's context, LLVM's builder, and the argument as 64 bits."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(context, builder, context.cast(builder, arguments[0], signature.args[0], types.int64))

    type_callable(function)(lambda context: lambda number: result)
    lower_builtin(function, types.Any)(lower)


def _start(context: Any, builder: Any, number: Any) -> Any:
    iterator = context.make_helper(builder, _Members())
    iterator.left = cgutils.alloca_once_value(builder, number)
    return iterator._getvalue()


@lower_builtin("iternext", _Members)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    place = context.make_helper(builder, _Members(), arguments[0]).left
    left = builder.load(place)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)


def install() -> None:
    _compile_as(bits.unsigned, types.uint64, lambda context, builder, number: number)
    _compile_as(bits.signed, types.int64, lambda context, builder, number: number)
    _compile_as(bits.lowest, types.int64, lambda context, builder, number: builder.cttz(number, cgutils.false_bit))
    _compile_as(bits.bit_count, types.int64, lambda context, builder, number: builder.ctpop(number))
    _compile_as(bits.members, _Members(), _start)
