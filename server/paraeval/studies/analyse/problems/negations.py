"""A negation that one text has and the other lacks.

The counts of negations must differ. The signs that a negation is the odd one out, and not just
another wording, are added up with weights from a logistic regression on the tuning sets of
`benchmarks.problems`.
"""

from collections.abc import Iterator

import numpy as np

from paraeval.alignment.matches import IS_CONTRADICTED, PARAPHRASE, TIER
from paraeval.arrays import Bools, Floats
from paraeval.languages import language_facts
from paraeval.studies.analyse.problems.faults import Fault, Faults, quoted
from paraeval.studies.analyse.problems.negation_words import are_in_idioms, imply_negation
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.terms import facts as fact
from paraeval_client.results.scores import Span

_BEFORE, _AFTER = 2, 4
"""How far from a negation the word that it negates may stand."""
_AROUND = 3
_SOURCE_AGREES, _SOURCE_DIFFERS = -2.1, 0.9
_OTHER_HAS_NONE, _BOTH_HAVE_SPARE, _IMPLIED = 1.0, -1.1, -1.7
_CONTRADICTS, _MATCHED_AROUND = 1.0, 1.6
_INSERTED, _UNPLACED, _REWORDED = 0.4, -1.0, -1.4
"""In its place the other text has nothing, or there is no telling, or it has other words."""
_ENOUGH = -0.05


def changed_negations(pairs: Pairs) -> Faults:
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    said, meant, given = (
        texts.count(texts.shared(_are_negations)) for texts in (own.texts, wanted.texts, sources)
    )
    has_source = pairs.has_source & bool(language_facts(sources.metric.text_language).negations)
    sides = [said == given, (said > meant) == (said > given)]
    signs = has_source * np.select(sides, [_SOURCE_AGREES, _SOURCE_DIFFERS], 0)
    signs += _OTHER_HAS_NONE * (np.minimum(said, meant) == 0)
    # If both have a negation left over, the two may well say the same in different places.
    spare = [
        side.texts.count(side.texts.shared(_are_negations) & ~side.is_matched)
        for side in (own, wanted)
    ]
    signs += _BOTH_HAVE_SPARE * (np.minimum(*spare) > 0)
    has_more = (said > meant) & (wanted.texts.sizes > 0)
    for pair, span in _lone_negations(own, wanted, has_more, signs):
        yield pair, Fault(f"adds the negation in {quoted(span)}", [span], [])
    for pair, span in _lone_negations(wanted, own, said < meant, signs):
        yield pair, Fault(f"lacks the negation in {quoted(span)}", [], [span])


def _are_negations(texts: Texts) -> Bools:
    is_negation: Bools = texts.kinds == fact.NEGATION
    return is_negation


def _lone_negations(
    side: Side, other: Side, is_doubted: Bools, signs: Floats
) -> Iterator[tuple[int, Span]]:
    """Yield the likeliest negation of each doubted pair, with the words around it."""
    texts = side.texts
    chosen = is_doubted[texts.owners]
    chosen &= texts.shared(_are_negations) & ~are_in_idioms(texts, chosen)
    chosen &= side.alignment[:, TIER] != PARAPHRASE
    implies = imply_negation(other.texts, is_doubted[other.texts.owners] & ~other.is_matched)
    signs = signs + _IMPLIED * (other.texts.count(implies) > 0)
    for pair, rows in texts.by_text(chosen).items():
        bounds = texts.rows(pair)
        sign, row = max((_signs_at(side, other, row, bounds, implies), row) for row in rows)
        if signs[pair] + sign >= _ENOUGH:
            yield pair, texts.span(max(bounds.start, row - 1), min(bounds.stop, row + 3))


def _signs_at(side: Side, other: Side, row: int, bounds: slice, implies: Bools) -> float:
    """How strongly the alignment around a negation suggests that the other text lacks it."""
    is_affix = bool(side.texts.flags[row] & fact.HAS_NEGATIVE_AFFIX)
    near = slice(row + 1, row + 2) if is_affix else _within(bounds, row - _BEFORE, row + _AFTER)
    contradicts = any(side.alignment[near, IS_CONTRADICTED].tolist())
    if (is_affix or side.is_matched[row]) and not contradicts:
        return -np.inf
    around = side.is_matched[_within(bounds, row - _AROUND, row + _AROUND)].tolist()
    signs = _CONTRADICTS * contradicts + _MATCHED_AROUND * sum(around) / len(around)
    gap = side.counterpart(range(row, row + 1), other)
    if not gap:
        return signs + (_UNPLACED if gap is None else _INSERTED)
    words = np.count_nonzero(~other.is_matched[gap] & (other.texts.kinds[gap] == fact.CONTENT))
    return signs + _REWORDED * (int(words) > 1) + _IMPLIED * bool(implies[gap].any())


def _within(bounds: slice, first: int, last: int) -> slice:
    return slice(max(bounds.start, first), min(bounds.stop, last + 1))
