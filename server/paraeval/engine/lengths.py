"""Refusing texts that are too long, before any work on the request begins."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from paraeval.metrics.contract import Metric
from paraeval.runtime.limits import Limits
from paraeval.text.batch import Batch
from paraeval_client.segments import FlatReferences, Sized


def check_hypotheses(given: Sized, metrics: Iterable[Metric[Any]], limits: Limits) -> None:
    limits.check("segments", len(given.texts), "the request")
    if given.texts and not within_limits(max(given.lengths), metrics, limits):
        _check(given.texts, metrics, limits, "hypotheses[{}]".format)


def check_references(flat: FlatReferences, metrics: Iterable[Metric[Any]], limits: Limits) -> None:
    texts, lengths, counts = flat
    if len(texts) - len(counts) >= limits.references:
        limits.check("references", max(counts), f"segment {counts.index(max(counts))}")
    if texts and not within_limits(max(lengths), metrics, limits):
        ends = list(accumulate(counts))
        _check(texts, metrics, limits, lambda at: f"references[{bisect_right(ends, at)}]")


def check_sources(given: Sized, limits: Limits) -> None:
    if (longest := max(given.lengths, default=0)) > limits.source_characters:
        limits.check("source_characters", longest, f"sources[{given.lengths.index(longest)}]")


def within_limits(characters: int, metrics: Iterable[Metric[Any]], limits: Limits) -> bool:
    """Whether a text of this length is within every limit, however many words it has."""
    for metric in metrics:
        if characters > getattr(limits, metric.word_limit):
            return False
    return characters <= limits.characters


def _check(
    texts: list[str], metrics: Iterable[Metric[Any]], limits: Limits, name: Callable[[int], str]
) -> None:
    """Refuse the first text past a limit, calling it `name(its place)`."""
    for place, text in enumerate(texts):
        if len(text) > limits.characters:
            limits.check("characters", len(text), name(place))
    for metric in metrics:
        limit, passed = getattr(limits, metric.word_limit), set()
        for place, text in enumerate(texts):
            # A short request can name one long registered reference a million times.
            if len(text) > limit and text not in passed:
                offsets = metric.word_offsets(metric.prepare(Batch([text])))
                if offsets is None:
                    break
                limits.check(metric.word_limit, offsets[-1], f"for {metric.name}, {name(place)}")
                passed.add(text)
