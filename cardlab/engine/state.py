"""A game's state: one fixed-size record. `state.owed` and `state.hands[seat]` read the same plain and compiled."""

import inspect
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from operator import methodcaller
from typing import Any, Protocol, overload

import numpy as np

from cardlab.basics.errors import BadField, unknown

Array = np.ndarray[Any, Any]
Layout = np.dtype[Any]
Fields = Mapping[str, Any] | type
"""Each field's kind by name; or a class that declares them, so that the type checker knows them too."""


class Ints(Protocol):
    """An array of whole numbers in a state, to the type checker."""

    @overload
    def __getitem__(self, at: int, /) -> int: ...
    @overload
    def __getitem__(self, at: slice, /) -> "Ints": ...
    def __setitem__(self, at: int | slice, value: Any, /) -> None: ...
    def __iter__(self) -> Iterator[int]: ...
    def __len__(self) -> int: ...
    def tolist(self) -> list[int]: ...


class IntGrid(Protocol):
    """The same with more dimensions. Every index gives a number, and one index or a slice gives a row."""

    @overload
    def __getitem__(self, at: tuple[int, ...], /) -> int: ...
    @overload
    def __getitem__(self, at: int | tuple[int, slice] | tuple[int, int, slice], /) -> Ints: ...
    def __setitem__(self, at: Any, value: Any, /) -> None: ...


class Fractions(Protocol):
    """An array of fractions in a state."""

    def __getitem__(self, at: int | tuple[int, ...], /) -> float: ...
    def __setitem__(self, at: Any, value: Any, /) -> None: ...
    def tolist(self) -> list[Any]: ...


def array(kind: type, *shape: int) -> Any:
    """Declare a field that holds an array: `hands: IntGrid = array(np.int16, SEATS, CARDS)`."""
    return kind, shape


def fields_of(declared: Fields) -> dict[str, Any]:
    if isinstance(declared, Mapping):
        return dict(declared)
    return {name: vars(declared).get(name, kind) for name, kind in inspect.get_annotations(declared).items()}


def record(declared: Fields) -> Layout:
    """A record type. A field is `int`, `bool`, `float`, another record, or a NumPy type and a shape."""
    wide = {int: np.int64, bool: np.int64, float: np.float64}
    return np.dtype([(name, wide.get(kind, kind)) for name, kind in fields_of(declared).items()], align=True)


def place_of(layout: Layout, *path: str) -> int:
    """Where a field begins, if a record is read as a row of 64-bit numbers."""
    offset = 0
    for name in path:
        assert layout.fields is not None
        layout, further, *_ = layout.fields[name]
        offset += further
    return offset // 8


# What stands in for the compiler when rules run as plain Python: a record with attributes, and wide numbers.

_item_of: Any = np.ndarray.__getitem__


class _PythonNumbers(Array):
    """An array whose cells come out as Python's numbers: NumPy's narrow ones overflow where compiled code widens."""

    def __getitem__(self, at: Any) -> Any:
        if type(at) is slice:
            return _item_of(self, at)
        if (len(at) if type(at) is tuple else 1) == self.ndim:
            try:
                return self.item(at)  # several times as fast as making a NumPy number first
            except (TypeError, OverflowError):  # a row or a column, or a fault that NumPy words better
                pass
        found = _item_of(self, at)
        return found.item() if isinstance(found, np.generic) else found

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return result.item() if return_scalar else result


class _Record:
    """Each layout has a subclass, with a property for each field."""

    _fields: dict[str, Array]

    def __init__(self, one: Array) -> None:
        fields = {name: one[name] for name in one.dtype.names or ()}
        vars(self).update({f"_read_{name}": field.item for name, field in fields.items()}, _fields=fields)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._fields:
            raise BadField(unknown("field of the state", name, self._fields))
        self._fields[name][0] = value

    def __getattr__(self, name: str) -> Any:
        raise BadField(unknown("field of the state", name, vars(self).get("_fields", ())))

    def __repr__(self) -> str:
        return f"<a record of {', '.join(self._fields)}>"

    @classmethod
    def reader(cls, name: str, kind: Layout) -> Any:
        def part(self: Any) -> Any:
            field = self._fields[name]
            return field[0].view(_PythonNumbers) if field.ndim > 1 else _class_for(field.dtype)(field)

        is_number = not kind.shape and kind.names is None
        return property(methodcaller(f"_read_{name}")) if is_number else cached_property(part)


@cache
def _class_for(layout: Layout) -> type[_Record]:
    return type("State", (_Record,), {name: _Record.reader(name, layout[name]) for name in layout.names or ()})


def opened(one: Array) -> Any:
    """An array of one record, as an object through which plain Python reads and writes its fields."""
    return _class_for(one.dtype)(one)
