"""Running metrics on one chunk of a request, each on the texts that it needs."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from paraeval.engine import memory
from paraeval.engine.chunks import Chunk
from paraeval.engine.measurement import Measurement
from paraeval.engine.references import EMPTY_HYPOTHESES, References
from paraeval.metrics.contract import Metric
from paraeval.metrics.with_sources import SourceAndReferenceMetric, SourceMetric
from paraeval.runtime.caller import borrow, check_caller
from paraeval.text.batch import Texts

Look = Callable[[Chunk, References | None], None]
"""Sees a chunk with its references, while those are packed."""


def measure_chunk(
    chunk: Chunk, metrics: Mapping[str, Metric[Any]], look: Look | None = None
) -> dict[str, Measurement]:
    return dict(measure_in_turn(chunk, metrics, look))


def measure_in_turn(
    chunk: Chunk, metrics: Mapping[str, Metric[Any]], look: Look | None = None
) -> Iterator[tuple[str, Measurement]]:
    references = chunk.references()
    with borrow.get()(lambda: _peak(chunk, references, metrics)):
        if look:
            look(chunk, references)
        yield from _measure(chunk, references, metrics)


def _peak(chunk: Chunk, references: References | None, metrics: Mapping[str, Metric[Any]]) -> int:
    texts = chunk.hypotheses + (references.texts_of(chunk.rows) if references else [])
    peak = memory.of_comparing(texts, [metric.name for metric in metrics.values()])
    if chunk.sources:
        sources = chunk.sources.sources.texts_of(np.unique(chunk.sources.rows))
        peak += memory.of_prepared(
            sources, [m.name for m in metrics.values() if "sources" in m.needs]
        )
    return peak


def _measure(
    chunk: Chunk, references: References | None, metrics: Mapping[str, Metric[Any]]
) -> Iterator[tuple[str, Measurement]]:
    hypotheses = Texts(chunk.hypotheses)
    empty = chunk.hypotheses.count("") + sum(map(str.isspace, chunk.hypotheses))
    normalize = next(iter(metrics.values())).normalize
    by_reference = None
    if references is not None:
        by_reference = references.pair(hypotheses.places, chunk.rows, normalize)
    for spec, metric in metrics.items():
        check_caller.get()()
        left = metric.prepare(hypotheses.batch(metric.normalize))
        if isinstance(metric, SourceMetric):
            assert chunk.sources
            sources, source_rows = chunk.sources
            prepared = sources.prepared_for(metric)
            pairing, counts = sources.pair(hypotheses.places, source_rows, metric.normalize)
            rows = metric.compare_to_sources(left, prepared, pairing)
        else:
            assert references is not None
            assert by_reference
            right = metric.prepare(references.texts.batch(metric.normalize))
            pairing, counts = by_reference
            if isinstance(metric, SourceAndReferenceMetric):
                assert chunk.sources
                sources, source_rows = chunk.sources
                prepared, places = sources.prepared_for(metric), sources.texts.places[source_rows]
                rows = metric.compare_to_both(left, right, pairing, prepared, places)
            else:
                rows = metric.compare(left, right, pairing)
        counts[EMPTY_HYPOTHESES] = empty
        yield spec, Measurement(metric, rows, counts.copy())
