"""Scoring every hypothesis against every reference."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from paraeval.arrays import Floats
from paraeval.engine import chunks, memory
from paraeval.engine.comparing import measure_chunk
from paraeval.engine.lengths import check_hypotheses, check_references
from paraeval.engine.references import References, SourceRows, Sources
from paraeval.engine.requests import admit, is_needed, pack_sources, reading_references
from paraeval.metrics.averaged import Averaged
from paraeval.metrics.contract import Metric
from paraeval.runtime.caller import borrow, keep_texts, need_memory
from paraeval.runtime.limits import Limits
from paraeval.text.batch import Texts
from paraeval_client import segments
from paraeval_client.errors import InputError

RunEach = Callable[[Callable[[Any], int], Iterable[Any]], None]
"""Runs a function on each piece of a matrix. The function returns how many cells it filled."""


def score_matrix(
    hypotheses: list[str],
    references: list[str],
    sources: list[str] | None,
    metric: Metric[Any],
    limits: Limits,
    run: RunEach,
) -> Floats:
    if "references" not in metric.needs:
        raise InputError(f"{metric.name} reads no references, so it has no matrix; use score")
    height, width = len(hypotheses), len(references)
    limits.check("cells", height * width, "the matrix")
    need_memory.get()(memory.of_matrix(height * width))
    if not height or not width:
        return np.zeros((height, width))
    flat = segments.flatten_references(references)
    check_hypotheses(segments.sized_texts(hypotheses, "hypotheses"), metric.parts, limits)
    check_references(flat, reading_references(metric.parts), limits)
    columns, packed = References(flat.texts, flat.counts), None
    if is_needed("sources", sources, [metric]) and sources:
        packed = pack_sources(sources, limits)
    if packed or isinstance(metric, Averaged):
        return _by_rows(metric, hypotheses, columns, packed, run)
    rows = Texts(hypotheses)
    keep_texts.get()(
        lambda: memory.of_prepared(rows.distinct + columns.texts.distinct, [metric.name])
    )
    return _by_tiles(metric, rows, columns.texts, run)[np.ix_(rows.places, columns.texts.places)]


def _by_rows(
    metric: Metric[Any],
    hypotheses: list[str],
    columns: References,
    sources: Sources | None,
    run: RunEach,
) -> Floats:
    """Equal hypotheses can have different sources, and an `Averaged` metric has no tiles."""
    admit(metric.parts, references=columns, sources=sources)
    for part in metric.parts:  # Now, or each thread would repeat the work.
        part.prepare(columns.texts.batch(part.normalize))
    every, scores = np.arange(len(columns)), np.empty((len(hypotheses), len(columns)))

    def fill(row: int) -> int:
        texts, own = [hypotheses[row]] * len(every), np.full(len(every), row)
        sourced = SourceRows(sources, own) if sources else None
        chunk = chunks.Chunk(own, texts, lambda: columns, every, sourced)
        [(_, measured)] = measure_chunk(chunk, {metric.name: metric})
        scores[row] = measured.segment_scores()
        return len(every)

    run(fill, range(len(hypotheses)))
    return scores


def _by_tiles(metric: Metric[Any], rows: Texts, columns: Texts, run: RunEach) -> Floats:
    """Return the matrix of the distinct texts."""
    left, right = rows.batch(metric.normalize), columns.batch(metric.normalize)
    compare = partial(metric.matrix, metric.prepare(left), metric.prepare(right))
    places = np.arange(len(left)), np.arange(len(right))
    scores = np.empty((len(left), len(right)))

    def fill(tile: tuple[slice, slice]) -> int:
        def peak() -> int:
            longest = [max(texts, key=len) for texts in (left.texts[tile[0]], right.texts[tile[1]])]
            return memory.of_tile(scores[tile].size, longest, metric)

        with borrow.get()(peak):
            scores[tile] = compare(places[0][tile[0]], places[1][tile[1]])
        return scores[tile].size

    run(fill, chunks.split_matrix(left, right, metric))
    return scores
