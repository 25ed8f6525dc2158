"""Checks on the spans, chains and documents that callers and files supply."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar, cast

from paraeval.formats.places import located
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.coreference import Extent

Document = TypeVar("Document")
_END_OF_INT64 = 1 << 63

_Spans = set[tuple[str, int, int]]
_LEAST_SHARE, _MOST_EMPTY_SHARE = 0.2, 0.05
_LEAST_WITH_LATE_ENDS, _LEAST_FROM_ONE = 2, 10


def checked_span(value: Any) -> Extent:
    try:
        start, end = map(index, value)
    except (TypeError, ValueError):
        raise InputTypeError(
            f"a span is two whole numbers, [start, end], not {brief(value)}"
        ) from None
    if not 0 <= start <= end + 1 < _END_OF_INT64:
        raise InputError(
            f"{brief([start, end])} is not a span: positions count from 0, and the end is at "
            "least the start, or one less for an empty span"
        )
    return start, end


def checked_spans(values: Any) -> list[Extent]:
    return list(map(checked_span, checked_items(values, "spans")))


def joined(spans: Iterable[Extent]) -> list[Extent]:
    """Return the fewest spans that cover the same positions, in order."""
    runs: list[Extent] = []
    for start, end in sorted(spans):
        if runs and start <= runs[-1][1] + 1:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    return runs


def checked_chains(values: Any) -> list[list[Extent]]:
    return list(map(checked_spans, checked_items(values, "chains")))


def checked_sides(
    sides: Mapping[str, Any], check: Callable[[Any], Document], ignored: Counter[str]
) -> dict[str, dict[str, Document]]:
    """Check the documents of the key and of each system, and drop those that the key lacks."""
    checked = {side: _checked_documents(each, check, side) for side, each in sides.items()}
    for side, documents in checked.items():
        check_pairing(checked["key"], documents, side)
        for name in documents.keys() - checked["key"].keys():
            ignored[f"{side}_documents_not_in_key"] += 1
            del documents[name]
    return checked


def _checked_documents(
    documents: Mapping[str, Any], check: Callable[[Any], Document], side: str
) -> dict[str, Document]:
    """They are sorted by name, so that their order cannot affect resampling."""
    if not isinstance(documents, Mapping) or not all(isinstance(name, str) for name in documents):
        raise InputTypeError(f"{side} must be a dict whose keys are the documents' names, as text")
    checked = {}
    for name, given in sorted((compose(name), name) for name in documents):
        with located(f"{side}[{name!r}]"):
            if name in checked:
                raise InputError("the name is there twice, with accents composed and decomposed")
            checked[name] = check(documents[given])
    return checked


def check_pairing(key: Collection[str], response: Collection[str], side: str) -> None:
    """Refuse a response that shares no document name with the key, rather than score it 0."""
    if not key:
        raise InputError("the key has no documents")
    if response and set(key).isdisjoint(response):
        raise InputError(
            f"no document of the {side} is in the key: the key has names like {min(key)!r}, "
            f"and the {side} like {min(response)!r}"
        )


def checked_items(values: Any, what: str) -> Iterable[Any]:
    if isinstance(values, str | dict) or not hasattr(values, "__iter__"):
        raise InputTypeError(f"expected a list of {what}, not {brief(values)}")
    return cast(Iterable[Any], values)


def check_counted_alike(sides: Mapping[str, Iterable[tuple[Any, ...]]]) -> None:
    """Refuse spans, as `(document, start, end)`, that mostly match only when one side is moved."""
    (_, gold), *systems = ((side, set(spans)) for side, spans in sides.items())
    for side, found in systems:
        _check_not_moved(gold, found, side)


def _check_not_moved(gold: _Spans, found: _Spans, side: str) -> None:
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
