"""Coreference within documents."""

from collections import Counter
from collections.abc import Mapping

from paraeval.scorers.arguments import check_choice, sides_of
from paraeval.scorers.coreference.entities import (
    Comparison,
    entities_within,
    find_errors,
    without_singletons,
)
from paraeval.scorers.coreference.measures import all_counts, f1_scores, result_fields
from paraeval.scorers.coreference.spans import check_counted_alike, checked_chains, checked_sides
from paraeval.scorers.measures import counted
from paraeval.scorers.uncertainty import estimate
from paraeval_client.results.coreference import Chains, CorefResult, Singletons


def coref(
    *,
    key: Mapping[str, Chains],
    response: Mapping[str, Chains],
    baseline: Mapping[str, Chains] | None = None,
    singletons: Singletons = "keep",
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
) -> CorefResult:
    """Score each named document's chains of `(start, end)` spans, as the CoNLL scorer does.

    Counts are added over documents and divided last. Intervals and tests resample documents.
    """
    check_choice("singletons", singletons, Singletons)
    ignored: Counter[str] = Counter()
    checked = checked_sides(sides_of(key, response, baseline), checked_chains, ignored)
    sides = {side: entities_within(each, side, ignored) for side, each in checked.items()}
    check_counted_alike(sides)
    if singletons == "drop":
        sides = {side: without_singletons(each, side, ignored) for side, each in sides.items()}
    gold, *systems = sides.values()
    names = list(checked["key"])
    counts = [all_counts(Comparison(gold, each, names).by_document()) for each in systems]
    return CorefResult(
        **result_fields(counts[0].sum(axis=0)),
        documents=len(names),
        unanswered_documents=len(names) - len(checked["response"]),
        ignored=counted(ignored),
        estimates=estimate(f1_scores, counts, resamples=resamples, seed=seed),
        errors=find_errors(gold, systems[0]) if errors else [],
        singletons=singletons,
    )
