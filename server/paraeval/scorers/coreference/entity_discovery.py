"""Entity discovery: typed mentions of entities that span documents, scored as one unit."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from paraeval.arrays import Floats
from paraeval.scorers.arguments import check_choice, composed, sides_of
from paraeval.scorers.coreference import entities, measures
from paraeval.scorers.coreference.entities import Comparison, Contingency, Entities
from paraeval.scorers.coreference.spans import check_counted_alike, check_pairing, checked_span
from paraeval.scorers.measures import counted, measure, rates
from paraeval.scorers.uncertainty import estimate_recomputed
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.coreference import (
    CorefError,
    CorefResult,
    EntityMention,
    Mention,
    Singletons,
)

# What one draw costs, in the units of the limit on resampling.
_WORK_PER_MENTION = 50
_SOLVER_STEPS_PER_WORK = 10


def entity_discovery(
    *,
    key: Sequence[EntityMention],
    response: Sequence[EntityMention],
    baseline: Sequence[EntityMention] | None = None,
    singletons: Singletons = "keep",
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
) -> CorefResult:
    """Score mentions whose entities span documents, as TAC's scorer neleval does.

    TAC's mention CEAF is `ceafm`, and its typed mention CEAF is `typed_ceafm`. Intervals and tests
    resample documents, and align the entities afresh in each draw.
    """
    check_choice("singletons", singletons, Singletons)
    ignored: Counter[str] = Counter()
    given = sides_of(key, response, baseline)
    typed = {side: _typed_entities(each, side, ignored) for side, each in given.items()}
    documents = {side: {mention[0] for mention in each} for side, each in typed.items()}
    for side, names in documents.items():
        check_pairing(documents["key"], names, side)
    plain = _untyped(typed)
    check_counted_alike(plain)
    if singletons == "drop":
        for side, each in typed.items():
            typed[side] = entities.without_singletons(each, side, ignored)
        plain = _untyped(typed)
    units = sorted(set().union(*documents.values()))
    systems = [
        (Comparison(plain["key"], plain[side], units), Comparison(typed["key"], typed[side], units))
        for side in list(given)[1:]
    ]
    table, typed_table = (comparison.as_a_whole() for comparison in systems[0])
    typed_mentions, typed_ceafm = map(measure, _typed_counts(typed_table))
    return CorefResult(
        **measures.result_fields(measures.all_counts(table)[0]),
        typed_mentions=typed_mentions,
        typed_ceafm=typed_ceafm,
        documents=len(documents["key"] | documents["response"]),
        unanswered_documents=len(documents["key"] - documents["response"]),
        ignored=counted(ignored),
        estimates=estimate_recomputed(
            [partial(_f1_scores, *comparisons) for comparisons in systems],
            units=len(units),
            resamples=resamples,
            seed=seed,
            linked=True,
            work=sum(_work(comparison) for comparison, _ in systems),
        ),
        errors=_errors(plain, typed) if errors else [],
        singletons=singletons,
    )


def _typed_entities(given: Sequence[EntityMention], side: str, ignored: Counter[str]) -> Entities:
    """A mention is its document, start, end and type. Of those with one span, the first is kept."""
    by_span: dict[tuple[str, int, int], tuple[str, str]] = {}
    for place, mention in enumerate(given):
        try:
            if not isinstance(mention, EntityMention):
                raise InputTypeError(f"must be an EntityMention, not {type(mention).__name__}")
            document, entity, kind = map(composed, (mention.document, *mention[3:]))
            span = document, *checked_span((mention.start, mention.end))
        except InputError as error:
            raise type(error)(f"{side}[{place}]: {error}") from None
        if span in by_span:
            ignored[f"repeated_{side}_mentions"] += 1
        else:
            by_span[span] = kind, entity
    return {(*span, kind): entity for span, (kind, entity) in by_span.items()}


def _untyped(sides: dict[str, Entities]) -> dict[str, Entities]:
    return {side: {one[:3]: entity for one, entity in each.items()} for side, each in sides.items()}


def _f1_scores(plain: Comparison, typed: Comparison, draws: Floats) -> dict[str, Floats]:
    sums = np.vstack([measures.all_counts(plain.as_a_whole(kept)) for kept in draws > 0])
    typed_sums = np.array([_typed_counts(typed.as_a_whole(kept)) for kept in draws > 0])
    mentions, ceafm = rates(typed_sums).f1.T
    return measures.f1_scores(sums) | {"typed_mentions.f1": mentions, "typed_ceafm.f1": ceafm}


def _typed_counts(table: Contingency) -> Floats:
    return np.vstack([measures.mentions(table), measures.ceafm(table)])


def _work(comparison: Comparison) -> int:
    table = comparison.as_a_whole()
    mentions = int(table.key.sizes.sum() + table.response.sizes.sum())
    steps = measures.assignment(table, table.shared).steps
    return _WORK_PER_MENTION * mentions + steps // _SOLVER_STEPS_PER_WORK


def _errors(plain: dict[str, Entities], typed: dict[str, Entities]) -> list[CorefError]:
    unmatched = sorted(mention[:3] for mention in typed["key"].keys() - typed["response"])
    wrong_types = [[[Mention(*span)]] for span in unmatched if span in plain["response"]]
    found = entities.find_errors(plain["key"], plain["response"])
    return found + [CorefError("wrong_type", groups) for groups in wrong_types]
