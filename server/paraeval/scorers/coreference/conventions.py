"""Noticing that a key and a response count their spans in different ways."""

from collections.abc import Iterable
from typing import Any

from paraeval_client.errors import InputError

_Spans = set[tuple[str, int, int]]
_LEAST_SHARE, _MOST_EMPTY_SHARE = 0.2, 0.05
_LEAST_WITH_LATE_ENDS, _LEAST_FROM_ONE = 2, 10


def check_counted_alike(
    key: Iterable[tuple[Any, ...]], response: Iterable[tuple[Any, ...]], side: str
) -> None:
    """Refuse spans, as `(document, start, end)`, that mostly match only when one side is moved."""
    gold, found = set(key), set(response)
    exact = len(gold & found)
    least = max(2 * exact + 1, _LEAST_SHARE * min(len(gold), len(found)))
    for name, suspect, other in ((side, found, gold), ("key", gold, found)):
        if len(suspect) < least:
            continue
        shortened = _moved(suspect, 0, 1)
        # With exclusive ends even one word spans two positions, unless the mention is empty.
        empty = sum(end < start for _, start, end in shortened - other)
        is_seldom_empty = empty <= _MOST_EMPTY_SHARE * len(suspect)
        if is_seldom_empty and len(shortened & other) >= max(least, _LEAST_WITH_LATE_ENDS):
            raise InputError(
                f"the {name}'s spans seem to have exclusive ends: {len(shortened & other)} would "
                f"match with 1 taken from each end, and {exact} match now. A span's end is its "
                "last position, not the one after it"
            )
        if (matches := len(_moved(suspect, 1, 1) & other)) >= max(least, _LEAST_FROM_ONE):
            raise InputError(
                f"the {name}'s positions seem to count from 1: {matches} spans would match if they "
                f"were 1 lower, and {exact} match now. Positions count from 0"
            )


def _moved(spans: _Spans, starts: int, ends: int) -> _Spans:
    return {(document, start - starts, end - ends) for document, start, end in spans}
