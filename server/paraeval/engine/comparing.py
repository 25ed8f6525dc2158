"""Running metrics on one chunk of a request, each on the texts that it needs."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from paraeval.arrays import Ints
from paraeval.engine import memory
from paraeval.engine.chunks import Chunk
from paraeval.engine.measurement import Measurement
from paraeval.engine.references import CORPUS_COUNTS, EMPTY_HYPOTHESES, SEGMENTS, References
from paraeval.metrics.averaged import Combined, Plugged
from paraeval.metrics.contract import Metric, Need, Pairing
from paraeval.metrics.with_sources import SourceAndReferenceMetric, SourceMetric
from paraeval.runtime.caller import borrow, check_caller
from paraeval.text.batch import Texts
from paraeval_client.parts import renumbering

Look = Callable[[Chunk, References | None], None]
"""Sees a chunk with its references, while those are packed."""


def measure_chunk(
    chunk: Chunk, metrics: Mapping[str, Metric[Any]], look: Look | None = None
) -> Iterator[tuple[str, Measurement]]:
    """Yield each spec's measurement in turn, so that a caller need not hold them all."""
    references = chunk.references()
    with borrow.get()(lambda: _peak(chunk, references, metrics)):
        if look:
            look(chunk, references)
        packed = _Packed(chunk, references, next(iter(metrics.values())).normalize)
        for spec, metric in metrics.items():
            yield spec, packed.measure(metric)


def _peak(chunk: Chunk, references: References | None, metrics: Mapping[str, Metric[Any]]) -> int:
    texts = chunk.hypotheses + (references.texts_of(chunk.rows) if references else [])
    parts = [part for metric in metrics.values() for part in metric.parts]
    peak = memory.of_comparing(texts, [part.name for part in parts])
    if chunk.sources:
        sources = chunk.sources.sources.texts_of(np.unique(chunk.sources.rows))
        peak += memory.of_prepared(sources, [p.name for p in parts if "sources" in p.needs])
    return peak


class _Packed:
    """A chunk's texts, packed and paired once for all the metrics."""

    def __init__(self, chunk: Chunk, references: References | None, normalize: str) -> None:
        self._chunk, self._references, self._hypotheses = chunk, references, Texts(chunk.hypotheses)
        self._empty = chunk.hypotheses.count("") + sum(map(str.isspace, chunk.hypotheses))
        self._paired: dict[Need, tuple[Pairing, Ints]] = {}
        places = self._hypotheses.places
        if references is not None:
            self._paired["references"] = references.pair(places, chunk.rows, normalize)
        if chunk.sources:
            sources, rows = chunk.sources
            self._paired["sources"] = sources.pair(places, rows, normalize)

    def measure(self, metric: Metric[Any]) -> Measurement:
        counts = (
            self._paired[metric.subject][1].copy()
            if metric.needs
            else np.zeros(CORPUS_COUNTS, np.int64)
        )
        counts[SEGMENTS], counts[EMPTY_HYPOTHESES] = len(self._chunk.rows), self._empty
        return Measurement(metric, self._rows(metric), counts)

    def _rows(self, metric: Metric[Any]) -> Ints:
        check_caller.get()()
        if type(metric) is Combined:
            return metric.rows(metric.scores(self._rows))
        if type(metric) is Plugged:
            with renumbering(self._chunk.place):
                return metric.rows(metric.scores(self._texts(metric)))
        left = metric.prepare(self._hypotheses.batch(metric.normalize))
        pairing, _ = self._paired[metric.subject]
        if isinstance(metric, SourceMetric):
            assert self._chunk.sources
            prepared = self._chunk.sources.sources.prepared_for(metric)
            return metric.compare_to_sources(left, prepared, pairing)
        assert self._references is not None
        right = metric.prepare(self._references.texts.batch(metric.normalize))
        if isinstance(metric, SourceAndReferenceMetric):
            assert self._chunk.sources
            sources, rows = self._chunk.sources
            places = sources.texts.places[rows]
            return metric.compare_to_both(
                left, right, pairing, sources.prepared_for(metric), places
            )
        return metric.compare(left, right, pairing)

    def _texts(self, metric: Plugged) -> dict[str, list[Any]]:
        """The chunk as strings again, now without lone surrogates and blank references."""

        def strings(texts: Texts, places: Ints) -> list[str]:
            every = texts.batch(metric.normalize).texts
            return [every[place] for place in places.tolist()]

        texts: dict[str, list[Any]] = {
            "hypotheses": strings(self._hypotheses, self._hypotheses.places)
        }
        if self._references and "references" in metric.needs:
            _, places, offsets = self._paired["references"][0]
            flat = strings(self._references.texts, places)
            texts["references"] = [flat[start:stop] for start, stop in pairwise(offsets.tolist())]
        if self._chunk.sources and "sources" in metric.needs:
            places = self._paired["sources"][0].references
            texts["sources"] = strings(self._chunk.sources.sources.texts, places)
        return texts
