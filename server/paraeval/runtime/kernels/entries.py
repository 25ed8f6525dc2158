"""The kernels that Python calls, each loaded on first use and compiled if the cache lacks it."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import IntEnum
from operator import attrgetter
from typing import Any

from paraeval.runtime.kernels import stored

ENTRIES: dict[str, "Entry"] = {}
"""Those of the modules imported so far, by name."""
_BEGUN: set["Entry"] = set()
_NOTICE = threading.Lock()
"""Taken for good by the first thread that has to compile, so that only one says so."""


class Urgency(IntEnum):
    FIRST, USUAL, ON_DEMAND = range(3)


class Entry:
    def __init__(self, function: Callable[..., Any], urgency: Urgency) -> None:
        self.function, self.urgency = function, urgency
        self.name = f"{function.__module__}:{function.__name__}"
        self.key = stored.key_of(function.__code__.co_filename)
        self.symbol = f"{self.name}:{self.key}"
        self.native: Callable[[tuple[object, ...]], Any] | None = None
        self.lock = threading.Lock()
        self._code: bytes | None = None

    def load(self) -> Callable[[tuple[object, ...]], Any]:
        from paraeval.runtime.kernels.loading import load

        with self.lock:
            if self.native is None:
                if not self.is_compiled():
                    _say_compiling()
                    _work_ahead()
                self.native = load(self.compile(), self.symbol, self.function)
            return self.native

    def is_compiled(self) -> bool:
        self._code = self._code or stored.read(self.name, self.key)
        return self._code is not None

    def compile(self) -> bytes:
        if not self.is_compiled():
            from paraeval.runtime.kernels.workers import compile_in_worker

            self._code = compile_in_worker(self.symbol)
            stored.write(self.name, self.key, self._code)
        assert self._code
        return self._code


def _work_ahead() -> None:
    """If a large kernel is missing, keep every worker busy with what its callers will need."""
    from paraeval.runtime.kernels.workers import worker_count

    entries = sorted(ENTRIES.values(), key=attrgetter("urgency"))
    large = [entry for entry in entries if entry.urgency == Urgency.FIRST]
    if missing := [entry for entry in large if not (entry in _BEGUN or entry.is_compiled())]:
        _BEGUN.update(missing)
        queue = iter([entry for entry in entries if entry.urgency != Urgency.ON_DEMAND])
        for _ in range(worker_count()):
            threading.Thread(target=_compile_each, args=[queue], daemon=True).start()


def _compile_each(entries: Iterator[Entry]) -> None:
    for entry in entries:
        if (lock := entry.lock).acquire(blocking=False):
            with suppress(Exception):  # The kernel's own caller will meet the error.
                entry.compile()
            lock.release()


def _say_compiling() -> None:
    if _NOTICE.acquire(blocking=False):
        print("paraeval: compiling kernels; later runs reuse them", file=sys.stderr)


def _renew_locks() -> None:
    for entry in ENTRIES.values():
        entry.lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    # A forked child would wait for ever for a thread that was compiling in its parent.
    os.register_at_fork(after_in_child=_renew_locks)
