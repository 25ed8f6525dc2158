"""Cutting a request into chunks that fit the processor's cache and share out between threads."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product, starmap
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Ints
from paraeval.engine.references import References, SourceRows, Sources, row_offsets
from paraeval.metrics.contract import Metric
from paraeval.text.batch import Batch, find_distinct, spanned
from paraeval_client.parts import CHARACTERS_PER_TEXT
from paraeval_client.segments import FlatReferences, Sized

CHUNK_CHARACTERS = 125_000
_TILE_CHARACTERS = 40 * CHUNK_CHARACTERS
"""A tile pairs far more text than a chunk holds, since its texts are prepared already."""
_SLOW_FACTOR, _SLOW_TILE_FACTOR = 8, 256
"""Slow metrics get smaller pieces, since work is shared out and stopped only between pieces."""
_MODEL_FACTOR = 2
"""A model's chunks are small enough to show progress, and large enough to batch by length."""

# glibc gives freed memory back to the system, so that each chunk's arrays would be paged in afresh,
# until it has seen a block of this size freed. Nothing touches the block, so it costs nothing.
np.empty(16 << 20, np.uint8)


class Chunk(NamedTuple):
    """Some of a request's segments."""

    segments: Ints | slice
    """Their places in the request."""
    hypotheses: list[str]
    references: Callable[[], References | None]
    """Packs them if need be, on the thread that scores the chunk."""
    rows: Ints
    """Each hypothesis's row of `references`."""
    sources: SourceRows | None = None

    def place(self, at: int) -> int:
        """Where one of its segments stands in the request."""
        own = self.segments
        return (own.start or 0) + at if isinstance(own, slice) else int(own[at])


def chunk_size(metrics: list[Metric[Any]]) -> int:
    if any(metric.word_limit == "slow_words" for metric in metrics):
        return CHUNK_CHARACTERS // _SLOW_FACTOR
    return CHUNK_CHARACTERS // (_MODEL_FACTOR if any(each.runs_model for each in metrics) else 1)


def fits_one_chunk(hypotheses: Sized, references: FlatReferences, size: int) -> bool:
    room = size - CHARACTERS_PER_TEXT * (len(hypotheses.texts) + len(references.texts))
    return room >= 0 and sum(hypotheses.lengths) + sum(references.lengths) <= room


def split(hypotheses: Sized, references: FlatReferences, size: int) -> Iterator[Chunk]:
    """Cut a request up, keeping segments that share a reference together to prepare it once."""
    left, right, counts = hypotheses.texts, references.texts, references.counts
    bounds = row_offsets(right, counts)
    costs = _costs(hypotheses.lengths) + np.add.reduceat(_costs(references.lengths), bounds[:-1])
    firsts = right if len(right) == len(left) else _pick(right, bounds[:-1])
    if not _seem_to_repeat(firsts):
        for first, last in _cut(costs, size):
            pack = partial(References, right[bounds[first] : bounds[last]], counts[first:last])
            yield Chunk(slice(first, last), left[first:last], pack, np.arange(last - first))
        return
    order = np.argsort(find_distinct(firsts)[1], kind="stable")
    for first, last in _cut(costs[order], size):
        own = order[first:last]
        yield Chunk(own, _pick(left, own), partial(_pack, right, bounds, own), np.arange(len(own)))


def split_by_source(
    hypotheses: Sized, references: FlatReferences | None, sources: Sized, size: int
) -> Iterator[Chunk]:
    """Cut a request up so that each source is packed once, however many chunks need it."""
    costs = _costs(hypotheses.lengths) + _costs(sources.lengths)
    if references:
        bounds = row_offsets(references.texts, references.counts)
        costs += np.add.reduceat(_costs(references.lengths), bounds[:-1])
    distinct, places = find_distinct(sources.texts)
    order = np.argsort(places, kind="stable")
    starts = places[order].searchsorted(np.arange(len(distinct) + 1))
    for first, last in _cut(_costs(list(map(len, distinct))), size):
        packed, sharing = Sources(distinct[first:last]), order[starts[first] : starts[last]]
        for start, stop in _cut(costs[sharing], size):
            own = sharing[start:stop]
            texts, rows = _pick(hypotheses.texts, own), SourceRows(packed, places[own] - first)
            pack = partial(_pack, references.texts, bounds, own) if references else lambda: None
            yield Chunk(own, texts, pack, np.arange(len(own)), rows)


def split_against(
    hypotheses: Sized,
    references: References | None,
    rows: Ints,
    sourced: SourceRows | None,
    size: int,
) -> Iterator[Chunk]:
    """Cut up a request against texts that are packed already."""
    costs = _costs(hypotheses.lengths)
    if references:
        costs *= 1 + references.offsets[rows + 1] - references.offsets[rows]
    if sourced:
        costs += sourced.sources.lengths[sourced.rows]
    for first, last in _cut(costs, size):
        own = slice(first, last)
        own_sources = sourced._replace(rows=sourced.rows[own]) if sourced else None
        yield Chunk(own, hypotheses.texts[own], lambda: references, rows[own], own_sources)


def split_by_length(lengths: list[int]) -> Iterator[range]:
    """Cut up the places of some texts, for work that reads each of them once."""
    return starmap(range, _cut(_costs(lengths), CHUNK_CHARACTERS))


def split_matrix(rows: Batch, columns: Batch, metric: Metric[Any]) -> Iterator[tuple[slice, slice]]:
    """Cut a matrix into tiles, square where they can be: a metric may index a tile's texts."""
    cell = sum(len(side.packed.data) // len(side) + CHARACTERS_PER_TEXT for side in (rows, columns))
    slowness = _SLOW_TILE_FACTOR if metric.word_limit == "slow_words" else 1
    cells = max(1, _TILE_CHARACTERS // (cell * slowness))
    width = _even_step(len(columns), max(math.isqrt(cells), cells // len(rows)))
    height = _even_step(len(rows), cells // width)
    for top, left in product(range(0, len(rows), height), range(0, len(columns), width)):
        yield slice(top, top + height), slice(left, left + width)


def _seem_to_repeat(texts: list[str]) -> bool:
    """Look for repeats in a sample, since reading every text would keep the threads waiting.

    The sample has two texts at every distance, so it finds a test set that recurs with any period.
    """
    step = math.isqrt(len(texts))
    sample = texts[: 8 * step] + texts[8 * step :: step]
    return len(set(sample)) < len(sample)


def _even_step(total: int, most: int) -> int:
    return math.ceil(total / math.ceil(total / most))


def _pack(references: list[str], bounds: Ints, rows: Ints) -> References:
    counts = (bounds[rows + 1] - bounds[rows]).tolist()
    return References(_pick(references, spanned(bounds, rows)), counts)


def _pick(texts: list[str], places: Ints) -> list[str]:
    return [texts[place] for place in places.tolist()]


def _costs(lengths: list[int]) -> Ints:
    return np.fromiter(lengths, np.int64, len(lengths)) + CHARACTERS_PER_TEXT


def _cut(costs: Ints, size: int) -> Iterator[tuple[int, int]]:
    chunk_numbers = costs.cumsum() // size
    cuts = np.flatnonzero(chunk_numbers[1:] != chunk_numbers[:-1]) + 1
    return pairwise([0, *cuts.tolist(), len(costs)])
