"""Checks on the links from pronouns to their antecedents."""

from collections.abc import Iterable
from reprlib import repr as brief
from typing import Any

from paraeval.scorers.coreference import spans
from paraeval_client.errors import InputError
from paraeval_client.results.coreference import Chains, Extent, Link


def checked_links(values: Any) -> list[Link]:
    links = []
    for pair in map(spans.checked_spans, spans.checked_items(values, "links")):
        if len(pair) != 2:
            raise InputError(f"a link is two spans, [pronoun, antecedent], not {brief(pair)}")
        links.append((pair[0], pair[1]))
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
