"""Checks on the spans, chains and documents that callers and files supply."""

from collections.abc import Callable, Collection, Iterable, Mapping
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar, cast, get_args

from paraeval.formats.places import located
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.coreference import Chains, Extent, Link

Document = TypeVar("Document")
_END_OF_INT64 = 1 << 63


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


def checked_links(values: Any) -> list[Link]:
    links = []
    for spans in map(checked_spans, checked_items(values, "links")):
        if len(spans) != 2:
            raise InputError(f"a link is two spans, [pronoun, antecedent], not {brief(spans)}")
        links.append((spans[0], spans[1]))
    return links


def chain_numbers(chains: Chains) -> dict[Extent, int]:
    """Return each span's chain, or its first if it is in several."""
    numbers: dict[Extent, int] = {}
    for number, chain in enumerate(chains):
        for span in chain:
            numbers.setdefault(span, number)
    return numbers


def check_key_links(links: Iterable[Link], chains: Chains) -> None:
    chain_of = chain_numbers(chains)
    for pronoun, antecedent in links:
        apart = chains and chain_of.get(pronoun, -1) != chain_of.get(antecedent)
        if apart or pronoun == antecedent:
            raise InputError(
                f"the link from {list(pronoun)} to {list(antecedent)} must join two members of "
                "one chain"
            )


def checked_documents(
    documents: Mapping[str, Any], check: Callable[[Any], Document], side: str
) -> dict[str, Document]:
    """Check the documents and sort them by name, so that their order cannot affect resampling."""
    if not isinstance(documents, Mapping) or not all(isinstance(name, str) for name in documents):
        raise InputTypeError(f"{side} must be a dict whose keys are the documents' names, as text")
    checked = {}
    for name, given in sorted((compose(name), name) for name in documents):
        with located(f"{side}[{name!r}]"):
            if name in checked:
                raise InputError("the name is there twice, with accents composed and decomposed")
            checked[name] = check(documents[given])
    return checked


def check_choice(name: str, choice: object, choices: object) -> None:
    """`choices` is a `Literal`."""
    if choice not in get_args(choices):
        raise InputError(f"{name} must be {' or '.join(get_args(choices))}, not {choice!r}")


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
