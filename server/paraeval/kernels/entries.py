"""The kernels that Python calls, each loaded on first use and compiled if the cache lacks it."""

import functools
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paraeval.kernels import stored

ENTRIES: dict[str, "Entry"] = {}
"""Those of the modules imported so far, by name."""


class Entry:
    def __init__(self, function: Callable[..., Any], is_large: bool) -> None:
        self.function, self.is_large = function, is_large
        self.name = f"{function.__module__}:{function.__name__}"
        self.key = stored.key_of(function.__code__.co_filename)
        self.native: Callable[[tuple[object, ...]], Any] | None = None
        self.lock = threading.Lock()

    def load(self) -> Callable[[tuple[object, ...]], Any]:
        from paraeval.kernels.loading import load

        with self.lock:
            if self.native is None:
                code = stored.read(self.name, self.key) or self._compile()
                self.native = load(code, self.symbol, self.function)
            return self.native

    @property
    def symbol(self) -> str:
        return f"{self.name}:{self.key}"

    def _compile(self) -> bytes:
        from paraeval.kernels.workers import compile_in_worker

        _say_compiling()
        for other in list(ENTRIES.values()):
            if other.is_large and other.native is None and not other.lock.locked():
                threading.Thread(target=_load_ahead, args=[other], daemon=True).start()
        code = compile_in_worker(self.symbol)
        stored.write(self.name, self.key, code)
        return code


def _load_ahead(entry: Entry) -> None:
    with suppress(Exception):  # The kernel's own caller will meet the error.
        entry.load()


@functools.cache
def _say_compiling() -> None:
    print("paraeval: compiling kernels; later runs reuse them", file=sys.stderr)


def _renew_locks() -> None:
    for entry in ENTRIES.values():
        entry.lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    # A forked child would wait for ever for a thread that was compiling in its parent.
    os.register_at_fork(after_in_child=_renew_locks)
