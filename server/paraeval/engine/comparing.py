"""Running metrics on one chunk of a request, each on the texts that it needs."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from paraeval.engine.chunks import Chunk
from paraeval.engine.measurement import Measurement
from paraeval.engine.references import EMPTY_HYPOTHESES, References
from paraeval.metrics.contract import Metric
from paraeval.metrics.with_sources import SourceAndReferenceMetric, SourceMetric
from paraeval.runtime.caller import check_caller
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
    hypotheses, references = Texts(chunk.hypotheses), chunk.references()
    if look:
        look(chunk, references)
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
