"""Loops and repeated sentences."""

import numpy as np

from paraeval.analysis import facts as fact
from paraeval.tasks.studies.problems.pairs import Fault, Faults, Pairs, quoted

_LEAST_REPEATED = 4


def repetition(pairs: Pairs) -> Faults:
    own = pairs.hypothesis.texts
    ids, keys = own.facts[:, fact.ID], own.keys(fact.ID)
    bigrams = keys[:-1] * 31 + ids[1:]
    order = bigrams.argsort(kind="stable")
    is_again = bigrams[order[1:]] == bigrams[order[:-1]]
    periods = np.zeros(len(ids), np.int64)
    periods[order[1:][is_again]] = np.diff(order)[is_again]
    edges = np.flatnonzero(np.diff(periods, prepend=0, append=0))
    firsts, ends = edges[:-1], edges[1:] + 1
    is_loop = (periods[firsts] > 0) & (
        ends - firsts >= np.maximum(_LEAST_REPEATED, periods[firsts])
    )
    for first, end in zip(firsts[is_loop].tolist(), ends[is_loop].tolist(), strict=True):
        end = min(end, own.offsets[own.owners[first] + 1])
        if 2 * pairs.hypothesis.is_matched[first - periods[first] : end].mean() < 1.3:
            span = own.span(first, end)
            yield int(own.owners[first]), Fault(f"repeats {quoted(span)}", [span], [])
