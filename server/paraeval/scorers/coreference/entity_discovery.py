"""Entity discovery: typed mentions of entities that span documents, scored as one unit."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.scorers.coreference import measures
from paraeval.scorers.coreference.conventions import check_counted_alike
from paraeval.scorers.coreference.entities import (
    Comparison,
    Contingency,
    Entities,
    without_singletons,
)
from paraeval.scorers.coreference.errors import find_errors
from paraeval.scorers.coreference.spans import check_choice, check_pairing, checked_span
from paraeval.scorers.measures import counted, measure, rates
from paraeval.scorers.uncertainty import estimate_recomputed, systems_of
from paraeval.text.composing import compose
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


class _Side(NamedTuple):
    plain: Entities
    typed: Entities
    documents: set[str]

    def without_singletons(self, name: str, ignored: Counter[str]) -> "_Side":
        plain = without_singletons(self.plain, name, ignored)
        return _Side(plain, without_singletons(self.typed, name, Counter()), self.documents)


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
    gold = _side(key, "key", ignored)
    systems = {
        name: _side(each, name, ignored) for name, each in systems_of(response, baseline).items()
    }
    for name, system in systems.items():
        check_pairing(gold.documents, system.documents, name)
        check_counted_alike(gold.plain, system.plain, name)
    if singletons == "drop":
        gold = gold.without_singletons("key", ignored)
        systems = {name: each.without_singletons(name, ignored) for name, each in systems.items()}
    documents = sorted(gold.documents.union(*(each.documents for each in systems.values())))
    compared = {
        name: [
            Comparison(gold.plain, system.plain, documents),
            Comparison(gold.typed, system.typed, documents),
        ]
        for name, system in systems.items()
    }
    plain, typed = (comparison.as_a_whole() for comparison in compared["response"])
    typed_mentions, typed_ceafm = _typed_counts(typed)
    found = systems["response"]
    return CorefResult(
        **measures.result_fields(measures.all_counts(plain)[0]),
        typed_mentions=measure(*typed_mentions),
        typed_ceafm=measure(*typed_ceafm),
        documents=len(gold.documents | found.documents),
        unanswered_documents=len(gold.documents - found.documents),
        ignored=counted(ignored),
        estimates=estimate_recomputed(
            [partial(_f1_scores, comparisons) for comparisons in compared.values()],
            units=len(documents),
            resamples=resamples,
            seed=seed,
            linked=True,
            work=sum(_work(comparisons[0]) for comparisons in compared.values()),
        ),
        errors=find_errors(gold.plain, found.plain) + _wrong_types(gold, found) if errors else [],
        singletons=singletons,
    )


def _side(mentions: Sequence[EntityMention], name: str, ignored: Counter[str]) -> _Side:
    side = _Side({}, {}, set())
    for place, mention in enumerate(mentions):
        try:
            if not isinstance(mention, EntityMention):
                raise InputTypeError(f"must be an EntityMention, not {type(mention).__name__}")
            document, entity, kind = map(_composed, (mention.document, *mention[3:]))
            identity = document, *checked_span((mention.start, mention.end))
        except InputError as error:
            raise type(error)(f"{name}[{place}]: {error}") from None
        if identity in side.plain:
            ignored[f"repeated_{name}_mentions"] += 1
        else:
            side.plain[identity] = side.typed[*identity, kind] = entity
            side.documents.add(document)
    return side


def _composed(name: str) -> str:
    return compose(name) if isinstance(name, str) else name


def _f1_scores(comparisons: list[Comparison], draws: Floats) -> dict[str, Floats]:
    plain, typed = comparisons
    sums = np.vstack([measures.all_counts(plain.as_a_whole(kept)) for kept in draws > 0])
    typed_sums = np.array([_typed_counts(typed.as_a_whole(kept)) for kept in draws > 0])
    typed_f1 = rates(typed_sums).f1.T
    return measures.f1_scores(sums) | {
        "typed_mentions.f1": typed_f1[0],
        "typed_ceafm.f1": typed_f1[1],
    }


def _typed_counts(table: Contingency) -> Floats:
    return np.vstack([measures.mentions(table), measures.ceafm(table)])


def _work(comparison: Comparison) -> int:
    table = comparison.as_a_whole()
    mentions = int(table.key.sizes.sum() + table.response.sizes.sum())
    steps = measures.assignment(table, table.shared).steps
    return _WORK_PER_MENTION * mentions + steps // _SOLVER_STEPS_PER_WORK


def _wrong_types(key: _Side, response: _Side) -> list[CorefError]:
    unmatched = (typed[:-1] for typed in sorted(key.typed.keys() - response.typed))
    return [
        CorefError("wrong_type", [[Mention(*mention)]])
        for mention in unmatched
        if mention in response.plain
    ]
