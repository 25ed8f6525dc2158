"""A negation that one text has and the other lacks."""

from collections.abc import Iterator

import numpy as np

from paraeval.alignment.matches import IS_CONTRADICTED, PARAPHRASE, TIER
from paraeval.analysis import facts as fact
from paraeval.arrays import Bools, Ints
from paraeval.languages import language_facts
from paraeval.tasks.studies.problems.faults import Fault, Faults, quoted
from paraeval.tasks.studies.problems.pairs import Pairs, Side
from paraeval.tasks.studies.problems.texts import Texts
from paraeval_client.results.scores import Span

_BEFORE, _AFTER = 2, 4
"""How far from a negation the word that it negates may stand."""
_IDIOMS = {
    *("not only", "not just", "not until", "no matter", "no doubt", "without saying"),
    *("nicht nur", "ohne zweifel"),
    *map(" ".join, ["没错", "不等", "不只", "不止", "不到", "不已", "不幸"]),
    *map(" ".join, ["无处", "无疑", "非典", "非得"]),
}
"""These deny nothing."""
_DOUBTFUL, _PLAUSIBLE, _IN_PLACE, _CONTRADICTING, _INSERTED = range(5)
"""Unless the texts agree around a negation, another word may stand for it, as "lack" does."""


def changed_negations(pairs: Pairs) -> Faults:
    """The count of negations must differ, and the alignment must show the odd one out."""
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    said, meant, given = (
        texts.count(texts.shared(_are_negations)) for texts in (own.texts, wanted.texts, sources)
    )
    has_source = pairs.has_source & bool(language_facts(sources.metric.text_language).negations)
    # How sure the alignment must be, if the source sides with the output, against it, or neither.
    sides = [has_source & (said == given), has_source & ((said > meant) == (said > given))]
    needed = np.select(sides, [_INSERTED, _PLAUSIBLE], _IN_PLACE)
    # If both have a negation left over, the two may well say the same in different places.
    spare = [
        side.texts.count(side.texts.shared(_are_negations) & ~side.is_matched)
        for side in (own, wanted)
    ]
    needed = np.maximum(needed, _CONTRADICTING * (np.minimum(*spare) > 0))
    has_more = (said > meant) & (wanted.texts.sizes > 0)
    for pair, span in _lone_negations(own, wanted, has_more, needed):
        yield pair, Fault(f"adds the negation in {quoted(span)}", [span], [])
    for pair, span in _lone_negations(wanted, own, said < meant, needed):
        yield pair, Fault(f"lacks the negation in {quoted(span)}", [], [span])


def _are_negations(texts: Texts) -> Bools:
    is_negation: Bools = texts.kinds == fact.NEGATION
    return is_negation


def _lone_negations(
    side: Side, other: Side, is_doubted: Bools, needed: Ints
) -> Iterator[tuple[int, Span]]:
    """Yield the likeliest negation of each doubted pair, with the words around it."""
    texts = side.texts
    chosen = texts.shared(_are_negations) & is_doubted[texts.owners]
    for pair, rows in texts.by_text(chosen & (side.alignment[:, TIER] != PARAPHRASE)).items():
        bounds = texts.rows(pair)
        sign, row = max((_sign(side, other, row, bounds), row) for row in rows)
        if sign >= needed[pair]:
            yield pair, texts.span(max(bounds.start, row - 1), min(bounds.stop, row + 3))


def _sign(side: Side, other: Side, row: int, bounds: slice) -> int:
    """How strongly the alignment suggests that the other text lacks this negation."""
    if side.texts.flags[row] & fact.HAS_NEGATIVE_AFFIX:
        return _CONTRADICTING if side.alignment[row + 1, IS_CONTRADICTED] else _DOUBTFUL
    near = slice(max(bounds.start, row - _BEFORE), min(bounds.stop, row + _AFTER + 1))
    contradicts = any(side.alignment[near, IS_CONTRADICTED].tolist())
    if side.is_matched[row] and not contradicts:
        return _DOUBTFUL
    if " ".join(side.texts.spelt(range(row, min(row + 2, bounds.stop)))) in _IDIOMS:
        return _DOUBTFUL
    gap = side.counterpart(range(row, row + 1), other)
    if contradicts:
        return _INSERTED if gap is not None and len(gap) <= 1 else _CONTRADICTING
    if gap is not None or side.is_matched[row + 1 : near.stop][:2].any():
        return _IN_PLACE
    # Many Chinese words merely contain a negation.
    return _DOUBTFUL if side.texts.flags[row] & fact.IS_UNSPACED else _PLAUSIBLE
