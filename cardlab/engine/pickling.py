"""A user's classes, packed for a process that may have no way to import them."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack


def by_value(classes: Sequence[type]) -> bytes:
    """A pickle of them as a list, with all their code unless it is cardlab's own."""
    import cloudpickle

    homes = {each.__module__ for each in classes if not each.__module__.startswith("cardlab.")}
    with ExitStack() as stack:
        for home in (homes & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[home])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[home])
        return bytes(cloudpickle.dumps(list(classes)))
