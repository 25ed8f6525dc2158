"""Pairing one document's key and response mentions, by the rules of the CorefUD scorer.

Zeros are paired first, by their dependencies. Equal mentions come next, and the rest are paired by
head or in part. Each step takes the one-to-one pairing with the greatest total weight.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Set
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from paraeval.runtime.caller import need_memory
from paraeval.scorers.coreference.assignment import Assignment
from paraeval.scorers.coreference.headed import Phrase
from paraeval_client.errors import LimitError
from paraeval_client.results.coreference import Match

MAX_RIVALS_PER_MENTION = 100
"""A limit on the average, in which a mention counts once for each of its parts and empty nodes."""
_DENSE_CELLS, _BYTES_PER_CELL = 4_000_000, 24
_RELATION_WEIGHT = 10


class _Rule(NamedTuple):
    place: Callable[[Phrase], Any]
    """What response mentions are looked up by."""
    bounds: Callable[[Phrase], tuple[Any, Any]]
    """The least and greatest place of a response mention that may match a key mention."""
    weight: Callable[[Phrase, Phrase], float]


def paired(key: Set[Phrase], response: Set[Phrase], match: Match) -> dict[Phrase, Phrase]:
    """Return the partner of each key mention that has one other than its equal."""
    is_zero = attrgetter("is_zero")
    pairs = _best(filter(is_zero, key), filter(is_zero, response), _ZEROS)
    if match != "exact":
        key, response = key - pairs.keys(), response - set(pairs.values())
        pairs |= _best(key - response, response - key, _RULES[match])
    return {one: other for one, other in pairs.items() if one != other}


def _covered(key: Phrase, response: Phrase) -> float:
    return key.shared_nodes(response) / key.size


def _covered_from_within(key: Phrase, response: Phrase) -> float:
    is_part = response.holds(key.head) and key.shared_nodes(response) == response.size
    return response.size / key.size if is_part else 0.0


def _dependency_agreement(key: Phrase, response: Phrase) -> float:
    parents = ({each.partition(":")[0] for each in one.dependencies} for one in (key, response))
    return _RELATION_WEIGHT * _f1(key.dependencies, response.dependencies) + _f1(*parents)


def _f1(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


_ZEROS = _Rule(
    attrgetter("zero_sentence"), attrgetter("zero_sentence", "zero_sentence"), _dependency_agreement
)
_RULES = {
    "head": _Rule(attrgetter("head"), attrgetter("head", "head"), _covered),
    "partial": _Rule(attrgetter("first"), attrgetter("first", "head"), _covered_from_within),
}


def _best(key: Iterable[Phrase], response: Iterable[Phrase], rule: _Rule) -> dict[Phrase, Phrase]:
    keys, responses = sorted(key), sorted(response)
    edges = [
        (row, column, weight)
        for row, rivals in enumerate(_rivals(keys, responses, rule))
        for column in rivals
        if (weight := rule.weight(keys[row], responses[column]))
    ]
    if not edges:
        return {}
    rows, columns, weights = map(np.array, zip(*edges, strict=True))
    if len(keys) * len(responses) > _DENSE_CELLS:
        chosen = Assignment(rows, columns, weights).solve()
    else:  # The official scorer's solver on its matrix, so that ties fall the same way.
        need_memory.get()(_BYTES_PER_CELL * len(keys) * len(responses))
        matrix = np.zeros((len(keys), len(responses)))
        matrix[rows, columns] = weights
        taken = np.zeros(matrix.shape, bool)
        taken[linear_sum_assignment(-matrix)] = True
        chosen = taken[rows, columns]
    pairs = zip(rows[chosen], columns[chosen], strict=True)
    return {keys[row]: responses[column] for row, column in pairs}


def _rivals(keys: list[Phrase], responses: list[Phrase], rule: _Rule) -> list[list[int]]:
    """Return the response mentions that each key mention may match."""
    order = sorted(range(len(responses)), key=lambda column: rule.place(responses[column]))
    places = [rule.place(responses[column]) for column in order]
    bulk_before = np.cumsum([0, *(_bulk(responses[column]) for column in order)]).tolist()
    allowance = 2 * MAX_RIVALS_PER_MENTION * (bulk_before[-1] + sum(map(_bulk, keys)))
    rivals = []
    for mention in keys:
        least, greatest = rule.bounds(mention)
        start, end = bisect_left(places, least), bisect_right(places, greatest)
        allowance -= (end - start) * _bulk(mention) + bulk_before[end] - bulk_before[start]
        if allowance < 0:
            raise LimitError(
                f"mentions each have more than {MAX_RIVALS_PER_MENTION} possible partners, "
                "which is the limit"
            )
        rivals.append(order[start:end])
    return rivals


def _bulk(mention: Phrase) -> int:
    return len(mention.parts) + len(mention.empty_nodes) + len(mention.dependencies)
