"""A metric's evidence for one segment, with spans that point into the texts the caller gave."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from paraeval.metrics.contract import Evidence, Metric
from paraeval.metrics.with_sources import SourceAndReferenceMetric
from paraeval.runtime.caller import check_caller
from paraeval.text.batch import Batch, Derived
from paraeval.text.originals import Original
from paraeval_client.results.scores import Claim, ErrorSpan, Explanation, Result, WordCredit

Sided = TypeVar("Sided", WordCredit, ErrorSpan)


class _WatchedBatch(Batch):
    """A metric comes back to its batch for each reference, and so learns if the caller has gone."""

    def shared(self, derive: Callable[..., Derived], *settings: Hashable) -> Derived:
        check_caller.get()()
        return super().shared(derive, *settings)


def explanation(
    metric: Metric[Any], result: Result, hypothesis: str, references: list[str], source: str
) -> Explanation:
    source = source if "sources" in metric.needs else ""
    given = references if "references" in metric.needs else [source]
    kept = [index for index, text in enumerate(given) if text.strip()] or [0]
    left, right, origin = (
        _WatchedBatch(texts, normalize=metric.normalize != "none")
        for texts in ([hypothesis], [given[index] for index in kept], [source])
    )
    hypothesis, source, *given = Batch([hypothesis, source, *given], normalize=False).texts
    evidence = _restore(
        metric.evidence_with_source(left, right, origin)
        if isinstance(metric, SourceAndReferenceMetric)
        else metric.evidence(left, right),
        Original(hypothesis, left.texts[0]),
        {at: Original(given[at], text) for at, text in zip(kept, right.texts, strict=True)},
        Original(source, origin.texts[0]),
    )
    return Explanation(
        result.score,
        result.details,
        result.signature,
        hypothesis,
        given,
        evidence.matches,
        evidence.words,
        source,
        list(evidence.errors),
        list(evidence.claims),
        evidence.derivation,
        [kept[at] for at in evidence.counted or _counted(metric, left, right)],
    )


def _counted(metric: Metric[Any], hypothesis: Batch, references: Batch) -> list[int]:
    refs, every = metric.options().get("refs"), np.arange(len(references))
    if refs == "best" and len(references) > 1:
        prepared = metric.prepare(hypothesis), metric.prepare(references)
        return [int(metric.matrix(*prepared, every[:1], every).argmax())]
    return [0] if refs == "first" else list(range(len(references)))


def _restore(
    evidence: Evidence, hypothesis: Original, references: dict[int, Original], source: Original
) -> Evidence:
    """`references` maps the caller's index of each scored reference to it, in scored order."""
    indices = list(references)
    matches = [
        replace(
            match,
            hypothesis=hypothesis.span(match.hypothesis),
            reference=references[indices[match.reference_index]].span(match.reference),
            reference_index=indices[match.reference_index],
        )
        for match in evidence.matches
    ]

    def restored(part: Sided) -> Sided:
        check_caller.get()()
        index = indices[part.reference_index]
        text = {"hypothesis": hypothesis, "source": source}.get(part.side, references[index])
        span = text.span(part.span)
        is_in_place = index == part.reference_index and span == part.span
        return part if is_in_place else replace(part, span=span, reference_index=index)

    def restored_claim(claim: Claim) -> Claim:
        index = indices[claim.reference_index]
        own, other = hypothesis, references[index]
        if claim.side == "reference":
            own, other = other, own
        return replace(
            claim,
            span=own.span(claim.span),
            reference_index=index,
            evidence=list(map(other.span, claim.evidence)),
            faults=list(map(own.span, claim.faults)),
        )

    return evidence._replace(
        matches=matches,
        words=[restored(word) for word in evidence.words],
        errors=[restored(error) for error in evidence.errors],
        claims=[restored_claim(claim) for claim in evidence.claims],
    )
