"""The memory that all calls share. A call keeps some to its end, and borrows some for a while."""

import functools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from google.protobuf.message import Message

from paraeval.runtime.caller import Estimate, borrow, check_caller, keep_texts, need_memory
from paraeval_client.errors import LimitError, OverloadedError
from paraeval_client.rpc import Rpc

_PARSED_GROWTH = 8
"""About how many times its size on the wire a request takes, once it is parsed and packed."""
_ITEM_BYTES = {
    "Scoring/": 260,
    "Studies/": 200,
    "ScoreRelations": 1_000,
    "Templates/": 700,
    "": 400,
}
"""What is made from each text, number or message of a request, by a part of the RPC's path."""
_ITEMS_SEEN = 16
_FEW_BYTES = 1 << 10
_MOST_UNCOUNTED = 1 << 20


class Budget:
    def __init__(self, size: int, max_calls: int) -> None:
        self.size, self.kept, self.lent = size, 0, 0
        self.uncounted = min(_MOST_UNCOUNTED, size // (4 * max_calls))
        """A call that needs less is never refused for the sake of large ones."""
        self.changed = threading.Condition()

    def wait_for(self, more: int, own: int) -> None:
        """Wait, holding `changed`, until a call that keeps `own` bytes can have `more`."""
        if own + more > self.size:
            raise LimitError(
                f"the call needs about {own + more >> 20:,} MB, and the limit is "
                f"{self.size >> 20:,}; ask for less at once, or raise "
                "`paraeval serve --max-memory-mb`"
            )
        while self.kept + self.lent + more > self.size:
            # Only a loan is sure to come back. Calls that keep memory could wait for each other.
            if self.kept + more > self.size:
                raise OverloadedError("other calls fill the server's --max-memory-mb")
            self.changed.wait(0.25)
            check_caller.get()()


class Share:
    """One call's part of the budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._kept = budget, 0
        self._parts: dict[str, int] = {}

    def connect(self) -> None:
        """Take the requests of the work in this context."""
        need_memory.set(functools.partial(self.need, "results"))
        keep_texts.set(lambda estimate: self.need("texts", estimate()))
        borrow.set(self._borrow)

    def parse(self, rpc: Rpc, data: bytes) -> Any:
        self.need("request", _PARSED_GROWTH * len(data))
        message = rpc.request_class.FromString(data)
        if len(data) > _FEW_BYTES:
            each = next(size for part, size in _ITEM_BYTES.items() if part in rpc.path)
            self.need("items", each * _items_in(message))
        return message

    def need(self, part: str, size: int) -> None:
        """Keep the sum, over the parts, of the most that each has needed."""
        parts = self._parts | {part: max(size, self._parts.get(part, 0))}
        if (wanted := sum(parts.values())) > max(self._kept, self._budget.uncounted):
            with self._budget.changed:
                self._budget.wait_for(wanted - self._kept, self._kept)
                self._budget.kept += wanted - self._kept
                self._kept = wanted
        self._parts = parts

    def release(self) -> None:
        self._parts = {}
        if self._kept:
            with self._budget.changed:
                self._budget.kept -= self._kept
                self._kept = 0
                self._budget.changed.notify_all()

    @contextmanager
    def _borrow(self, estimate: Estimate) -> Iterator[None]:
        budget = self._budget
        if (size := estimate()) <= budget.uncounted:
            yield
            return
        with budget.changed:
            budget.wait_for(size, self._kept)
            budget.lent += size
        try:
            yield
        finally:
            with budget.changed:
                budget.lent -= size
                budget.changed.notify_all()


def _items_in(value: Any) -> int:
    """Count the strings, numbers and messages in a field, from a sample of each list."""
    if isinstance(value, str | bytes | int | float):
        return 1
    if isinstance(value, Message):
        return 1 + sum(_items_in(inner) for _, inner in value.ListFields())
    items = list(value.values()) if hasattr(value, "values") else value
    places = range(0, len(items), 1 + len(items) // _ITEMS_SEEN)
    return sum(_items_in(items[at]) for at in places) * len(items) // max(1, len(places))
