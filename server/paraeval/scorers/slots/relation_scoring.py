"""Relation extraction against gold labels or gold fills, counted as the TACRED scorer does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from paraeval.arrays import Floats
from paraeval.scorers.arguments import sides_of
from paraeval.scorers.measures import counted, measure, ratio
from paraeval.scorers.slots.tags import are_tags, tagged_spans
from paraeval.scorers.uncertainty import estimate
from paraeval.stats.f_measure import f_measure
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.annotations import Measure
from paraeval_client.results.slots import RelationError, RelationsResult
from paraeval_client.segments import is_table

Relations = Sequence[str | Sequence[str]]
"""A label per instance, or (subject, relation, filler) triples in any order."""

_Claims = dict[str, set[tuple[str, str]]]
"""The (relation, filler) pairs claimed for each instance or subject. A label has no filler."""

# What data sets call the lack of a relation. Scored as a relation, it would inflate every figure.
_USUAL_NEGATIVES = {"no_relation", "no relation", "na", "n/a", "none", "other", "nota", "0"}


def relations(
    *,
    key: Relations,
    response: Relations,
    negative: str = "no_relation",
    baseline: Relations | None = None,
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
) -> RelationsResult:
    """Micro-averaged precision, recall and F1, leaving out the label `negative`.

    With `negative=""` every label counts. Intervals and tests resample instances, or subjects.
    BIO tags, given flat or by sentence, are scored as spans.
    """
    given = sides_of(key, response, baseline)
    sides = {name: _items(items, name) for name, items in given.items()}
    tags = {name: [" ".join(item).split() for item in items] for name, items in sides.items()}
    words = {name: list(chain(*sentences)) for name, sentences in tags.items()}
    if is_tagged := are_tags(words["key"], list(chain(*words.values()))):
        sides, negative = tagged_spans(tags), ""
    else:
        _check_shapes(sides)
    if negative := _clean(negative):
        _check_negative(sides, negative)
    # The TACRED scorer calls a system that says nothing perfectly precise, and seqeval does not.
    of_silence = float(not is_tagged)
    gold, *systems = (_claims(items, negative) for items in sides.values())
    units = list(dict.fromkeys(chain(gold, *systems)))
    if is_tagged:
        sentences = (
            range(1, len(tags["key"]) + 1) if len(words["key"]) > len(tags["key"]) > 1 else ()
        )
        units = sorted({*units, *map(str, sentences)}, key=int)
    elif len(sides["key"][0]) > 1:
        units.sort()
    counts = [_counts(gold, system, units) for system in systems]
    by_relation = _by_relation(gold, systems[0], of_silence)
    in_key = [each.f1 for each in by_relation.values() if each.recall_denominator or is_tagged]
    ignored = {
        f"repeated_{name}_fills": len(items) - len(set(items))
        for name, items in sides.items()
        if items and len(items[0]) > 1
    }
    return RelationsResult(
        micro=_measure(of_silence, *counts[0].sum(axis=0)),
        macro_f1=sum(in_key) / max(len(in_key), 1),
        by_relation=by_relation,
        ignored=counted(ignored),
        estimates=estimate(partial(_scores, of_silence), counts, resamples=resamples, seed=seed),
        errors=_errors(gold, systems[0], units) if errors else [],
    )


def _items(items: Relations, name: str) -> list[tuple[str, ...]]:
    if isinstance(items, str) or is_table(items):
        raise InputTypeError(f"{name} must be a list, not {type(items).__name__}")
    found = []
    for position, item in enumerate(items):
        try:
            found.append(tuple(map(_clean, [item] if isinstance(item, str) else item)))
        except TypeError:
            raise InputTypeError(f"{name}[{position}] must be a string, or three strings") from None
        if not all(found[-1]):
            raise InputError(f"{name}[{position}] is blank, or has a blank part")
    return found


def _clean(text: str) -> str:
    return " ".join(compose(text).split())


def _check_shapes(sides: dict[str, list[tuple[str, ...]]]) -> None:
    if not sides["key"]:
        raise InputError("the key is empty")
    widths = {len(item) for items in sides.values() for item in items}
    if widths not in ({1}, {3}):
        raise InputError("give labels throughout, or (subject, relation, filler) throughout")
    for name, items in sides.items():
        if widths == {1} and len(items) != len(sides["key"]):
            raise InputError(f"the key has {len(sides['key'])} labels, and the {name} {len(items)}")


def _check_negative(sides: dict[str, list[tuple[str, ...]]], negative: str) -> None:
    for name, items in sides.items():
        labels = {item[len(item) // 2] for item in items}
        suspects = [label for label in labels if label.casefold() in _USUAL_NEGATIVES]
        if suspects and negative not in labels:
            raise InputError(
                f"the {name} has the label {min(suspects)!r}, and no {negative!r}; name the label "
                "for no relation with negative= (--negative), or pass an empty one if none is"
            )


def _claims(items: list[tuple[str, ...]], negative: str) -> _Claims:
    claims: _Claims = defaultdict(set)
    for position, item in enumerate(items, 1):
        unit, relation, filler = item if len(item) > 1 else (str(position), item[0], "")
        claims[unit].update([] if relation == negative else [(relation, filler)])
    return claims


def _counts(gold: _Claims, guessed: _Claims, units: list[str]) -> Floats:
    """[units, 3]: correct, guessed and gold claims."""
    rows = [(len(gold[at] & guessed[at]), len(guessed[at]), len(gold[at])) for at in units]
    return np.array(rows, float)


def _by_relation(gold: _Claims, guessed: _Claims, of_silence: float) -> dict[str, Measure]:
    correct = [claims & guessed[unit] for unit, claims in gold.items()]
    right, said, known = (
        Counter(relation for claims in side for relation, _ in claims)
        for side in (correct, guessed.values(), gold.values())
    )
    return {
        name: _measure(of_silence, right[name], said[name], known[name])
        for name in sorted(said | known)
    }


def _measure(of_silence: float, correct: float, guessed: float, gold: float) -> Measure:
    found = measure([correct, guessed, correct, gold])
    return found if guessed else replace(found, precision=of_silence)


def _scores(of_silence: float, sums: Floats) -> dict[str, Floats]:
    correct, guessed, gold = sums.T
    precision, recall = np.where(guessed, ratio(correct, guessed), of_silence), ratio(correct, gold)
    return {"f1": f_measure(precision, recall), "precision": precision, "recall": recall}


def _errors(gold: _Claims, guessed: _Claims, units: list[str]) -> list[RelationError]:
    def listed(claims: set[tuple[str, str]]) -> str:
        return "; ".join(" ".join(claim).strip() for claim in sorted(claims))

    return [
        RelationError(unit, listed(gold[unit] - guessed[unit]), listed(guessed[unit] - gold[unit]))
        for unit in units
        if gold[unit] != guessed[unit]
    ]
