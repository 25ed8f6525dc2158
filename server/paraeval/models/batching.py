"""Runs a model on batches of like length, which concurrent callers share."""

import functools
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from paraeval.runtime.caller import check_caller

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_PADDING = 1.5
"""Callers share a batch only while its size, padding included, is within this of its tokens."""


@functools.cache
def _model_thread() -> ThreadPoolExecutor:
    """torch starts a thread for each core under every thread that calls it, so only one does."""
    return ThreadPoolExecutor(1, thread_name_prefix="model")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_model_thread.cache_clear)


def on_model_thread(work: Callable[[Item], Result], item: Item) -> Result:
    """There, a caller's autocast, default device and other settings of torch do not apply."""
    return _model_thread().submit(work, item).result()


@dataclass(eq=False)
class _Share(Generic[Item, Result]):
    """One caller's part of a batch."""

    items: list[Item]
    lengths: list[int]
    results: list[Result] | None = None


class Batcher(Generic[Item, Result]):
    """One batch runs at a time, since the model uses every core."""

    def __init__(self, model: Callable[[list[Item]], list[Result]], batch_tokens: int) -> None:
        self._model, self._batch_tokens = model, batch_tokens
        self._waiting: list[_Share[Item, Result]] = []
        self._changed = threading.Condition()

    def run(self, items: Sequence[Item], lengths: Sequence[int]) -> Iterator[tuple[int, Result]]:
        """Yield each item's place with its result, the longest first."""
        left = sorted(range(len(items)), key=lengths.__getitem__)
        while left:
            check_caller.get()()
            count = max(1, self._batch_tokens // lengths[left[-1]])
            places, left[-count:] = left[-count:], []
            share = _Share[Item, Result](
                [items[at] for at in places], [lengths[at] for at in places]
            )
            yield from zip(places, self._results(share), strict=True)

    def _results(self, share: _Share[Item, Result]) -> list[Result]:
        """Callers take turns, a batch each, so that a long request does not hold up a short one."""
        try:
            with self._changed:
                self._waiting.append(share)
                self._changed.wait_for(lambda: share.results or self._waiting[0] is share)
                if share.results:
                    return share.results
                batch = self._with_company(share)
            items = [item for each in batch for item in each.items]
            results = iter(on_model_thread(self._model, items))
            for each in batch:
                each.results = [next(results) for _ in each.items]
            return share.results or []
        finally:
            with self._changed:
                self._waiting.remove(share)
                self._changed.notify_all()

    def _with_company(self, first: _Share[Item, Result]) -> list[_Share[Item, Result]]:
        batch, lengths = [first], first.lengths
        for other in self._waiting[1:]:
            joined = lengths + other.lengths
            room = min(self._batch_tokens, _MOST_PADDING * sum(joined))
            if other.results is None and len(joined) * max(joined) <= room:
                batch.append(other)
                lengths = joined
        return batch
