"""Credit for spans that overlap, and MUC's link counts in those terms (task 4)."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice

import numpy as np

from paraeval.scorers.coreference.assignment import Assignment
from paraeval.scorers.coreference.entities import numbered
from paraeval_client.errors import LimitError
from paraeval_client.results.coreference import Extent, Link

MAX_OVERLAPS_PER_SPAN = 50
"""A limit on the average. Real noun phrases nest only a few levels deep."""


def overlap(one: Extent, other: Extent) -> float:
    """The words in both spans, over the words in the longer. An empty span matches only itself."""
    if one == other:
        return 1.0
    common = min(one[1], other[1]) - max(one[0], other[0]) + 1
    return common / (max(one[1] - one[0], other[1] - other[0]) + 1) if common > 0 else 0.0


def overlaps(key: Collection[Extent], response: Collection[Extent]) -> dict[Link, float]:
    """Return the overlap of each key span and response span that have any, in a fixed order."""
    most = MAX_OVERLAPS_PER_SPAN * (len(key) + len(response))
    pairs = list(islice(_overlapping(sorted(key), sorted(response)), most + 1))
    if len(pairs) > most:
        raise LimitError(
            f"key and response spans overlap more than {MAX_OVERLAPS_PER_SPAN} times each, "
            "which is the limit"
        )
    return {pair: share for pair in pairs if (share := overlap(*pair))}


def shared_links(key: Mapping[Extent, int], response: Mapping[Extent, int]) -> tuple[float, float]:
    """Return MUC's numerator for spans and their chains: with exact spans, and with overlap.

    Mentions are aligned one to one for the greatest total overlap. Those that a key chain and a
    response chain then share make one link fewer than their number, so the best is left out.
    """
    exact = {(span, span): 1.0 for span in key.keys() & response}
    inexact = _aligned(overlaps(key.keys() - response, response.keys() - key))

    def links(aligned: Iterable[tuple[Link, float]]) -> float:
        cells = defaultdict(list)
        for (key_span, response_span), share in aligned:
            cells[key[key_span], response[response_span]].append(share)
        return sum(sum(shares) - max(shares) for shares in cells.values())

    return links(exact.items()), links((exact | inexact).items())


def _overlapping(key: list[Extent], response: list[Extent]) -> Iterator[Link]:
    """Of two spans that overlap, one starts inside the other. Both lists are sorted."""
    for start, end in key:
        first, last = bisect_left(response, (start,)), bisect_left(response, (max(start, end) + 1,))
        yield from (((start, end), span) for span in response[first:last])
    for start, end in response:
        first, last = bisect_left(key, (start + 1,)), bisect_left(key, (end + 1,))
        yield from ((span, (start, end)) for span in key[first:last])


def _aligned(shares: dict[Link, float]) -> dict[Link, float]:
    rows, columns = (numbered(pair[side] for pair in shares) for side in (0, 1))
    chosen = Assignment(rows, columns, np.array(list(shares.values()))).solve()
    return dict(item for item, kept in zip(shares.items(), chosen, strict=True) if kept)
