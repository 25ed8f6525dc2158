"""Whether two sentences share a unit of information, and how they stand to each other.

In Stokes and Newman (2005) a unit holds a subject and its verb: "Air France Flight 358" is none,
but "Air France Flight 358 crashed" is one. There is no parser here, so a unit is a shared
past-tense verb with its subject, or else too many shared ideas for one noun phrase.
"""

import functools
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import LITERAL, VARIANT
from paraeval.arrays import Bools, Floats, Ints
from paraeval.languages import language_facts
from paraeval.metrics.support.recognisers.features import Read
from paraeval.metrics.support.recognisers.support import Support
from paraeval.terms.facts import CONTENT, END, ID, KIND, NUMBER
from paraeval.text.batch import Batch
from paraeval.text.words import spelling_ids
from paraeval_client.results.entailment import Relation

_LEAST_STRENGTH = 0.5
_MANY_IDEAS = 4
_MOST, _NEARLY_ALL = 0.6, 0.85
_REACH = 4


class TermTraits(NamedTuple):
    """What each term of a batch is."""

    weights: Floats
    specific: Bools
    """Part of a name, or a number."""
    verbs: Bools


class Coverage(NamedTuple):
    """How much of one sentence of each pair is in the other. All but `shared` are [pairs]."""

    shared: Bools
    """For each entry of the `Support`."""
    share: Floats
    has_unit: Bools
    is_contained: Bools
    is_contradicted: Bools


def describe(batch: Batch, read: Read) -> TermTraits:
    facts, data = read.aligned.terms.facts, batch.packed.data
    ends_in_ed = (data[facts[:, END] - 2] == ord("e")) & (data[facts[:, END] - 1] == ord("d"))
    is_past = ends_in_ed | np.isin(facts[:, ID], _irregular_past())
    verbs = is_past & (facts[:, KIND] == CONTENT) & ~read.names
    return TermTraits(read.weights, read.names | (facts[:, KIND] == NUMBER), verbs)


def cover(support: Support, traits: TermTraits) -> Coverage:
    weights, specific, verbs = TermTraits._make(column[support.terms] for column in traits)
    shared = support.supported & (support.strengths >= _LEAST_STRENGTH)
    clashing = support.conflicting
    whole = np.maximum(support.total(weights), 1e-9)
    share, touched = (support.total(weights * part) / whole for part in (shared, shared | clashing))
    ideas, clauses = _count_ideas(support, shared | clashing, weights > 0, specific, verbs)
    return Coverage(
        shared,
        share,
        has_unit=(ideas >= _MANY_IDEAS) | (clauses > 0) | ((ideas >= 2) & (touched >= _NEARLY_ALL)),
        is_contained=(share >= _NEARLY_ALL) & (support.total(specific & ~shared) == 0),
        is_contradicted=(touched >= _MOST) & (support.total(clashing) > 0),
    )


def relate(first: Coverage, second: Coverage, pair: int) -> Relation | None:
    if first.is_contradicted[pair] or second.is_contradicted[pair]:
        return "conflicts" if first.has_unit[pair] or second.has_unit[pair] else None
    if first.is_contained[pair] and second.is_contained[pair]:
        return "equivalent"
    if second.is_contained[pair] and second.has_unit[pair]:
        return "subsumes"
    if first.is_contained[pair] and first.has_unit[pair]:
        return "subsumed"
    return "overlaps" if first.has_unit[pair] and second.has_unit[pair] else None


def _count_ideas(
    support: Support, matched: Bools, informative: Bools, specific: Bools, verbs: Bools
) -> tuple[Floats, Floats]:
    """Count each pair's matched ideas, and its matched verbs that follow their subjects.

    A name of several words is one idea, and so is a paraphrase, if it has a matched neighbour.
    """
    at = np.flatnonzero(informative)
    before = np.roll(at, 1)
    linked = matched[at] & matched[before] & (support.owners[at] == support.owners[before])
    linked[:1] = False
    step = support.starts[at] - support.starts[before]
    in_name = specific[at] & specific[before] & (at == before + 1) & (step == 1)
    is_near = linked & (np.abs(step) <= _REACH)
    is_sure = np.isin(support.verdicts[at], (LITERAL, VARIANT)) | is_near | np.roll(is_near, -1)
    is_new = matched[at] & is_sure & ~(linked & (in_name | (step == 0)))
    is_clause = is_near & verbs[at] & (step > 0)
    ideas, clauses = (
        np.bincount(support.owners[at], each, support.pairs) for each in (is_new, is_clause)
    )
    return ideas.astype(float), clauses.astype(float)


@functools.cache
def _irregular_past() -> Ints:
    return spelling_ids(list(language_facts("en").irregular_past))
