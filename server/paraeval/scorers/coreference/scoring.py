"""Coreference within documents."""

from collections import Counter
from collections.abc import Mapping

from paraeval.scorers.coreference.conventions import check_counted_alike
from paraeval.scorers.coreference.entities import Comparison, entities_within, without_singletons
from paraeval.scorers.coreference.errors import find_errors
from paraeval.scorers.coreference.measures import all_counts, f1_scores, result_fields
from paraeval.scorers.coreference.spans import (
    check_choice,
    check_pairing,
    checked_chains,
    checked_documents,
)
from paraeval.scorers.measures import counted
from paraeval.scorers.uncertainty import estimate, systems_of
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
    given = {"key": key, **systems_of(response, baseline)}
    checked = {side: checked_documents(each, checked_chains, side) for side, each in given.items()}
    key, sides = checked["key"], {}
    for side, documents in checked.items():
        check_pairing(key, documents, side)
        sides[side] = entities_within(documents, key, side, ignored)
        if side != "key":
            check_counted_alike(sides["key"], sides[side], side)
    if singletons == "drop":
        sides = {side: without_singletons(each, side, ignored) for side, each in sides.items()}
    gold, *systems = sides.values()
    counts = [all_counts(Comparison(gold, each, sorted(key)).by_document()) for each in systems]
    return CorefResult(
        **result_fields(counts[0].sum(axis=0)),
        documents=len(key),
        unanswered_documents=len(key.keys() - checked["response"]),
        ignored=counted(ignored),
        estimates=estimate(f1_scores, counts, resamples=resamples, seed=seed),
        errors=find_errors(gold, systems[0]) if errors else [],
        singletons=singletons,
    )
