"""What stands in for the compiler when rules run as plain Python: a record with attributes, and wide numbers."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import numpy as np

from cardlab.basics.errors import BadField, unknown
from cardlab.engine.state import Array, Layout

_item_of: Any = np.ndarray.__getitem__


class _PythonNumbers(Array):
    """An array whose cells come out as Python's numbers: NumPy's narrow ones overflow where compiled code widens."""

    def __getitem__(self, at: Any) -> Any:
        found = _item_of(self, at)
        return found.item() if isinstance(found, np.generic) else found

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return result.item() if return_scalar else result


class _Record:
    """Each layout has a subclass, with a property for each field."""

    _fields: dict[str, Array]
    _items: dict[str, Callable[[], Any]]

    def __init__(self, one: Array) -> None:
        fields = {name: one[name] for name in one.dtype.names or ()}
        vars(self).update(_fields=fields, _items={name: field.item for name, field in fields.items()})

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

        def number(self: Any) -> Any:
            return self._items[name]()

        return cached_property(part) if kind.shape or kind.names is not None else property(number)


@cache
def _class_for(layout: Layout) -> type[_Record]:
    return type("State", (_Record,), {name: _Record.reader(name, layout[name]) for name in layout.names or ()})


def opened(one: Array) -> Any:
    """An array of one record, as an object through which plain Python reads and writes its fields."""
    return _class_for(one.dtype)(one)
