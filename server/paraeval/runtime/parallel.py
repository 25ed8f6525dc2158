"""The thread pool that runs kernels side by side."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from paraeval.runtime.caller import check_caller

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="paraeval")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pool but not its threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)


def map_here(
    work: Callable[[Item], Outcome], items: Iterable[Item], check: Callable[[], None]
) -> Iterator[Outcome]:
    """Yield `work(item)` for each item, on this thread and with `check` as its `check_caller`."""
    context = copy_context()
    context.run(check_caller.set, check)
    return (context.run(work, item) for item in items)


def map_in_order(
    work: Callable[[Item], Outcome], items: Iterable[Item], threads: int
) -> Iterator[Outcome]:
    """Yield `work(item)` for each item.

    Few items are queued at a time, so concurrent callers take turns, and a caller that stops
    reading leaves little work behind.
    """
    if threads == 1:
        yield from map(work, items)
        return
    running: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            running.append(_pool(threads).submit(copy_context().run, work, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
