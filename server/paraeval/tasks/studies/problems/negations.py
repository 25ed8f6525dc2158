"""A negation that one text has and the other lacks."""

from collections.abc import Iterator

from paraeval.alignment.matches import IS_CONTRADICTED, PARAPHRASE, TIER
from paraeval.analysis import facts as fact
from paraeval.arrays import Bools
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
    *("没 错", "不 等", "不 只", "不 止", "不 到", "不 已", "无 处", "无 疑"),
}
"""These deny nothing."""
_DOUBTFUL, _PLAUSIBLE, _IN_PLACE, _CONTRADICTING = range(4)


def changed_negations(pairs: Pairs) -> Faults:
    """The count of negations must differ from the reference's, and from the source's too."""
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    said, meant, given = (
        texts.count(texts.shared(_are_negations)) for texts in (own.texts, wanted.texts, sources)
    )
    has_source = pairs.has_source & bool(language_facts(sources.metric.text_language).negations)
    has_more = (said > meant) & ((said > given) | ~has_source) & (wanted.texts.sizes > 0)
    has_fewer = (said < meant) & ((said < given) | ~has_source)
    for pair, span in _lone_negations(own, wanted, has_more, has_source):
        yield pair, Fault(f"adds the negation in {quoted(span)}", [span], [])
    for pair, span in _lone_negations(wanted, own, has_fewer, has_source):
        yield pair, Fault(f"lacks the negation in {quoted(span)}", [], [span])


def _are_negations(texts: Texts) -> Bools:
    is_negation: Bools = texts.kinds == fact.NEGATION
    return is_negation


def _lone_negations(
    side: Side, other: Side, is_doubted: Bools, has_source: Bools
) -> Iterator[tuple[int, Span]]:
    """Yield the likeliest negation of each doubted pair, with the words around it.

    Without a source, the texts must agree around it, or another word may stand for it, as "rarely"
    does for "not often".
    """
    texts = side.texts
    chosen = texts.shared(_are_negations) & is_doubted[texts.owners]
    for pair, rows in texts.by_text(chosen & (side.alignment[:, TIER] != PARAPHRASE)).items():
        bounds = texts.rows(pair)
        sign, row = max((_sign(side, other, row, bounds), row) for row in rows)
        if sign >= (_PLAUSIBLE if has_source[pair] else _IN_PLACE):
            yield pair, texts.span(max(bounds.start, row - 1), min(bounds.stop, row + 3))


def _sign(side: Side, other: Side, row: int, bounds: slice) -> int:
    """How strongly the alignment suggests that the other text lacks this negation."""
    if side.texts.flags[row] & fact.HAS_NEGATIVE_AFFIX:
        return _CONTRADICTING if side.alignment[row + 1, IS_CONTRADICTED] else _DOUBTFUL
    if " ".join(side.texts.spelt(range(row, min(row + 2, bounds.stop)))) in _IDIOMS:
        return _DOUBTFUL
    near = slice(max(bounds.start, row - _BEFORE), min(bounds.stop, row + _AFTER + 1))
    if side.alignment[near, IS_CONTRADICTED].any():
        return _CONTRADICTING
    if side.is_matched[row]:
        return _DOUBTFUL
    is_framed = side.counterpart(range(row, row + 1), other) is not None
    return _IN_PLACE if is_framed or side.is_matched[row + 1 : near.stop][:2].any() else _PLAUSIBLE
