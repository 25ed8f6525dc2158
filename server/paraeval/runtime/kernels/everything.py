"""Compiling all kernels ahead of their use, on several cores."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from pathlib import Path

from paraeval.runtime.kernels.entries import ENTRIES, Entry
from paraeval.runtime.kernels.workers import worker_count

_PACKAGE = Path(__file__).parents[2]
_DECORATOR = re.compile(rb"\n@(large_|rare_)?kernel\b")


def load_every_kernel(*, with_table_builder: bool) -> int:
    """Return how many there are."""
    modules = {
        name for name in _kernel_modules() if with_table_builder or ".tables.build." not in name
    }
    for name in modules:
        with suppress(ModuleNotFoundError):  # Its extra is not installed.
            import_module(name)
    entries = [entry for entry in ENTRIES.values() if entry.function.__module__ in modules]
    with ThreadPoolExecutor(worker_count()) as pool:
        return len(list(pool.map(Entry.load, sorted(entries, key=attrgetter("urgency")))))


def _kernel_modules() -> Iterator[str]:
    for path in _PACKAGE.rglob("*.py"):
        if _DECORATOR.search(path.read_bytes()):
            yield ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
