"""Outputs that stop early, and outputs with something before or after the translation."""

import numpy as np

from paraeval.analysis.characters import STOP
from paraeval.tasks.studies.problems.pairs import Fault, Faults, Pairs, Side, places, quoted


def truncated(pairs: Pairs) -> Faults:
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    is_open = references.ends_with(1 << STOP) & ~own.ends_with(1 << STOP)
    for pair in places(own.sizes < np.where(is_open, 0.85, 0.55) * references.sizes):
        end = references.offsets[pair + 1]
        if (tail := _overhang(pairs.reference, pair, -1)) >= 3:
            span = references.span(end - tail, end)
            yield pair, Fault(f"stops before {quoted(span)}", [], [span])


def added_text(pairs: Pairs) -> Faults:
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    for pair in places((own.sizes > 1.3 * references.sizes + 2) & (references.sizes > 0)):
        rows = own.rows(pair)
        head, tail = (_overhang(pairs.hypothesis, pair, step) for step in (1, -1))
        if 6 <= max(head, tail) < own.sizes[pair]:
            bounds = (
                (rows.start, rows.start + head) if head > tail else (rows.stop - tail, rows.stop)
            )
            span = own.span(*bounds)
            yield pair, Fault(f"adds {quoted(span)}", [span], [])


def _overhang(side: Side, pair: int, step: int) -> int:
    """How many terms at one end of a text have hardly any match."""
    balance = np.where(side.is_matched[side.texts.rows(pair)][::step], -2, 1).cumsum()
    return int(np.append(0, balance).argmax())
