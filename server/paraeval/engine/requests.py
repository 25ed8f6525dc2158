"""Checking a request against the limits, and choosing how to cut it into chunks."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from paraeval.engine import chunks, memory
from paraeval.engine.chunks import Chunk
from paraeval.engine.lengths import check_hypotheses, check_references, check_sources, within_limits
from paraeval.engine.references import References, SourceRows, Sources
from paraeval.metrics.contract import Metric, Need
from paraeval.runtime.caller import keep_texts
from paraeval.runtime.limits import Limits
from paraeval_client import segments
from paraeval_client.errors import InputError

Work = Chunk | Iterable[Chunk]
"""A bare chunk is a whole request that is small enough to need no threads."""


def split_texts(texts: segments.Segments, asked: Iterable[Metric[Any]], limits: Limits) -> Work:
    hypotheses, references, sources = texts
    if not (count := len(hypotheses.texts)):
        return ()
    metrics = [part for metric in asked for part in metric.parts]
    check_hypotheses(hypotheses, metrics, limits)
    references = references if is_needed("references", references, metrics) else None
    if references:
        check_references(references, reading_references(metrics), limits)
    size = chunks.chunk_size(metrics)
    if is_needed("sources", sources, metrics) and sources:
        check_sources(sources, limits)
        return chunks.split_by_source(hypotheses, references, sources, size)
    if not references:
        return chunks.split_against(hypotheses, None, np.arange(count), None, size)
    runs_model = any(metric.runs_model for metric in metrics)
    if runs_model or not chunks.fits_one_chunk(hypotheses, references, size):
        return chunks.split(hypotheses, references, size)
    pack = partial(References, references.texts, references.counts)
    return Chunk(slice(count), hypotheses.texts, pack, np.arange(count))


def split_packed(
    hypotheses: segments.Sized,
    references: References | None,
    rows: Sequence[int],
    sources: Sources | Iterable[str] | None,
    asked: Iterable[Metric[Any]],
    limits: Limits,
) -> Work:
    """As `split_texts`, for the arguments of `Engine.measure_against`."""
    if not len(rows):
        return ()
    metrics = [part for metric in asked for part in metric.parts]
    check_hypotheses(hypotheses, metrics, limits)
    chosen, sourced = np.array(rows, np.int64), None
    if is_needed("sources", sources, metrics) and sources is not None:
        if isinstance(sources, Sources):
            sourced = SourceRows(sources, chosen)
        else:
            sourced = SourceRows(pack_sources(sources, limits), np.arange(len(rows)))
            segments.check_count(len(rows), len(sourced.sources), "sources")
    references = references if is_needed("references", references, metrics) else None
    reading = reading_references(metrics)
    admit(metrics, references=references, sources=sourced and sourced.sources)
    if references:
        if not within_limits(references.longest, reading, limits):
            used = segments.flatten_references(map(references.row, rows))
            check_references(used, reading, limits)
        for metric in reading:  # Prepare now, or each thread would repeat the work.
            metric.prepare(references.texts.batch(metric.normalize))
    return chunks.split_against(hypotheses, references, chosen, sourced, chunks.chunk_size(metrics))


def pack_sources(sources: Iterable[str], limits: Limits) -> Sources:
    sized = segments.sized_texts(sources, "sources")
    check_sources(sized, limits)
    return Sources(sized.texts)


def admit(metrics: Sequence[Metric[Any]], **packed: References | None) -> None:
    """Ask for the memory to prepare whole sets of `references` and `sources`, once for each."""
    new = [
        (texts, metric)
        for need, texts in packed.items()
        for metric in metrics
        if texts and need in metric.needs and metric.signature not in texts.admitted
    ]
    keep_texts.get()(
        lambda: sum(memory.of_prepared(own.texts.distinct, [metric.name]) for own, metric in new)
    )
    for texts, metric in new:
        texts.admitted.add(metric.signature)


def is_needed(need: Need, given: object, metrics: Iterable[Metric[Any]]) -> bool:
    """Whether any metric reads these texts. If one does, `given` cannot be None."""
    for metric in metrics:
        if need in metric.needs:
            if given is None:
                raise InputError(f"{metric.name} needs {need}, and none were given")
            return True
    return False


def reading_references(metrics: Iterable[Metric[Any]]) -> list[Metric[Any]]:
    return [metric for metric in metrics if "references" in metric.needs]
