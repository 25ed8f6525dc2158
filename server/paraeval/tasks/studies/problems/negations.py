"""A negation that one text has and the other lacks."""

from collections.abc import Iterator

import numpy as np

from paraeval.alignment.matches import IS_CONTRADICTED, PARAPHRASE, TIER
from paraeval.analysis import facts as fact
from paraeval.arrays import Bools
from paraeval.languages import language_facts
from paraeval.tasks.studies.problems.pairs import Fault, Faults, Pairs, Side, Texts, places, quoted

_BEFORE, _AFTER = 2, 4
"""How far from a negation the word that it negates may stand."""
_WIDEST_GAP = 2


def changed_negations(pairs: Pairs) -> Faults:
    """The count of negations must differ from the reference's, and from the source's too.

    Without a source, the texts must agree around the negation, so that no other word stands for it.
    """
    own, wanted = pairs.hypothesis, pairs.reference
    said, meant, given = (t.count(t.shared(_are_negations)) for t in (own.texts, wanted.texts, pairs.sources))
    has_source = pairs.has_source & bool(language_facts(pairs.sources.metric.text_language).negations)
    has_more = (said > meant) & ((said > given) | ~has_source) & (wanted.texts.sizes > 0)
    has_fewer = (said < meant) & ((said < given) | ~has_source)
    for pair, rows in _lone_negations(own, wanted, has_more, has_source):
        span = own.texts.span(rows.start, rows.stop)
        yield pair, Fault(f"negates in {quoted(span)}", [span], [])
    for pair, rows in _lone_negations(wanted, own, has_fewer, has_source):
        span = wanted.texts.span(rows.start, rows.stop)
        yield pair, Fault(f"lacks the negation in {quoted(span)}", [], [span])


def _are_negations(texts: Texts) -> Bools:
    is_negation: Bools = texts.kinds == fact.NEGATION
    return is_negation


def _lone_negations(
    side: Side, other: Side, is_doubted: Bools, has_source: Bools
) -> Iterator[tuple[int, range]]:
    """Yield the likeliest negation of each pair that has one, with the words around it."""
    texts = side.texts
    doubted = texts.shared(_are_negations) & is_doubted[texts.owners] & (side.alignment[:, TIER] != PARAPHRASE)
    for pair, rows in texts.by_text(doubted).items():
        bounds = texts.rows(pair)
        signs = {}
        for row in rows:
            near = slice(max(bounds.start, row - _BEFORE), min(bounds.stop, row + _AFTER + 1))
            contradicts = bool(side.alignment[near, IS_CONTRADICTED].any())
            gap = side.counterpart(row, other)
            is_framed = gap is not None and len(gap) <= _WIDEST_GAP
            if texts.flags[row] & fact.HAS_NEGATIVE_AFFIX:
                is_lone = bool(side.alignment[row + 1, IS_CONTRADICTED])
            else:
                is_lone = contradicts or (not side.is_matched[row] and (has_source[pair] or gap is not None or side.is_matched[near].mean() >= 0.5))
            if is_lone:
                signs[row] = contradicts + is_framed
        if signs:
            row = max(signs, key=signs.__getitem__)
            yield pair, range(max(bounds.start, row - 1), min(bounds.stop, row + 3))
