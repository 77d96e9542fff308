"""A game's state: one fixed-size record. `state.owed` and `state.hands[seat]` read the same plain and compiled."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any, Protocol, overload

import numpy as np

Array = np.ndarray[Any, Any]
Layout = np.dtype[Any]
Fields = Mapping[str, Any] | type
"""Each field's kind by name; or a class that declares them, so that the type checker knows them too."""


class Row(Protocol):
    """An array of whole numbers in a state, to the type checker."""

    @overload
    def __getitem__(self, at: int, /) -> int: ...
    @overload
    def __getitem__(self, at: slice, /) -> "Row": ...
    def __setitem__(self, at: int | slice, value: Any, /) -> None: ...
    def __iter__(self) -> Iterator[int]: ...
    def __len__(self) -> int: ...
    def tolist(self) -> list[int]: ...


class Rows(Protocol):
    """The same with more dimensions. Every index gives a number, and one index or a slice gives a row."""

    @overload
    def __getitem__(self, at: tuple[int, ...], /) -> int: ...
    @overload
    def __getitem__(self, at: int | tuple[int, slice] | tuple[int, int, slice], /) -> Row: ...
    def __setitem__(self, at: Any, value: Any, /) -> None: ...


class Fractions(Protocol):
    """An array of fractions in a state."""

    def __getitem__(self, at: int | tuple[int, ...], /) -> float: ...
    def __setitem__(self, at: Any, value: Any, /) -> None: ...
    def tolist(self) -> list[Any]: ...


def array(kind: type, *shape: int) -> Any:
    """Declare a field that holds an array: `hands: Rows = array(np.int16, SEATS, CARDS)`."""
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
