"""Numbers, names and negations that differ from the reference's."""

import numpy as np

from paraeval.analysis import facts as fact
from paraeval.arrays import Bools
from paraeval.metrics.graded import faults
from paraeval.tasks.studies.problems.pairs import Faults, Pairs, exchanged, places


def changed_numbers(pairs: Pairs) -> Faults:
    own, wanted = (
        (side.faults == faults.CHANGED_NUMBER) & (side.texts.kinds == fact.NUMBER)
        for side in (pairs.hypothesis, pairs.reference)
    )
    return _faults(pairs, own, wanted)


def changed_names(pairs: Pairs) -> Faults:
    wanted = (pairs.reference.faults == faults.CHANGED_NAME) & pairs.reference.texts.has(
        fact.IS_PROPER
    )
    return _faults(pairs, np.zeros_like(pairs.hypothesis.is_matched), wanted)


def changed_negations(pairs: Pairs) -> Faults:
    own, wanted = (s.faults == faults.CONTRADICTION for s in (pairs.hypothesis, pairs.reference))
    return _faults(pairs, own, wanted)


def _faults(pairs: Pairs, own: Bools, wanted: Bools) -> Faults:
    sides = (pairs.hypothesis.texts, own), (pairs.reference.texts, wanted)
    for pair in places(pairs.hypothesis.texts.count(own) + pairs.reference.texts.count(wanted) > 0):
        spans = (
            texts.spans(np.flatnonzero(chosen[texts.rows(pair)]) + texts.offsets[pair])
            for texts, chosen in sides
        )
        yield pair, exchanged(*spans)
