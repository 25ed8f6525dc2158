"""The evidence for and against a negation that the alignment found on one side only.

Nearly all of those are rewordings, such as "no value" for "worthless". So one is sure only where
the two texts say the same but for it.
"""

from collections.abc import Iterator

import numpy as np

from paraeval.alignment.matches import LITERAL, NEGATED, PARAPHRASE, TIER, VARIANT
from paraeval.languages import language_facts
from paraeval.studies.analyse.problems.faults import Fault, Faults, quoted
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.terms import facts as fact
from paraeval.terms.characters import PAUSE, STOP

_SCOPE = 4
"""How far from a negation the word that it negates may stand, or one that implies it."""
_LONGEST_QUESTION = 40
_ANSWERING = fact.BEGINS_SENTENCE | 1 << PAUSE
_ROOT = 4
"""In letters."""


def changed_negations(pairs: Pairs) -> Faults:
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    said, meant, given = (
        texts.count(texts.kinds == fact.NEGATION) for texts in (own.texts, wanted.texts, sources)
    )
    has_source = pairs.has_source & bool(language_facts(sources.metric.text_language).negations)
    is_backed = has_source & (given == meant)
    is_cleared = (has_source & ((said - meant) * (said - given) <= 0)) | (wanted.texts.sizes == 0)
    is_lone = is_backed | (np.minimum(said, meant) == 0)
    # In a paragraph, the counts cannot show which text is as the source in this sentence.
    is_unclear = has_source & (sources.count(sources.has(fact.BEGINS_SENTENCE)) > 1)
    for side, other, has_more in (own, wanted, said > meant), (wanted, own, said < meant):
        texts, is_negated = side.texts, side.found(NEGATED)
        is_odd = (texts.kinds == fact.NEGATION) & ~side.is_matched
        for pair, rows in texts.by_text(is_odd & (has_more & ~is_cleared)[texts.owners]).items():
            for row in rows:
                heads = [near for near in texts.around(row, _SCOPE) if is_negated[near]]
                if not (heads or is_lone[pair]):
                    continue
                # One that is added may be implied in the source, as by "fail to".
                is_lost = side is wanted and is_backed[pair]
                is_sure = any(_is_plain(side, other, row, at, is_lost) for at in heads)
                is_sure &= is_backed[pair] or not is_unclear[pair]
                span = texts.span(texts.around(row, 1).start, texts.around(row, 2).stop)
                note = f"{'adds' if side is own else 'lacks'} the negation in {quoted(span)}"
                yield pair, Fault(note, [span] * (side is own), [span] * (side is wanted), is_sure)


def _is_plain(side: Side, other: Side, row: int, head: int, is_lost: bool) -> bool:
    """Whether nothing else differs there. `is_lost` says that the source has the negation too."""
    rival, gap = side.rival(head, other), side.counterpart(range(row, row + 1), other, reach=2)
    if gap is None or len(gap) > 1 or abs(rival - gap.start) > _SCOPE or _denies_nothing(side, row):
        return False
    tier = side.alignment[head, TIER]
    if tier not in (LITERAL, VARIANT):
        # The other word may have an affix that negates, and "sin embargo" is a phrase of its own.
        [word], [its_match] = side.texts.spelt([head]), other.texts.spelt([rival])
        opens_clause = side.texts.flags[row - 1] & fact.MARKS
        if tier != PARAPHRASE or word[:_ROOT] in its_match or opens_clause or abs(head - row) > 1:
            return False
    brought = [kind for _, kind in _differences(side, row) if kind != fact.NEGATION]
    replaced = _differences(other, gap.start - (rival < gap.start))
    if is_lost and tier == LITERAL and not gap and side.is_close(row):
        # Then other words may differ too, if not right there.
        return all(kind == fact.CONTENT and abs(near - gap.start) > 1 for near, kind in replaced)
    # A negation may bring a "do" or a "ne" with it, or take the place of "a" or "with".
    is_light = all(near in gap and kind == fact.FUNCTION for near, kind in replaced)
    return is_light and brought in ([], [fact.FUNCTION])


def _differences(side: Side, row: int) -> Iterator[tuple[int, int]]:
    """The rows and kinds of the terms near by that could make up for a negation."""
    for near in side.texts.around(row, _SCOPE):
        kind = side.texts.kinds[near]
        if kind == fact.FUNCTION:  # Such as "unless", though it is matched with "if".
            differs = near <= row and side.alignment[near, TIER] not in (LITERAL, VARIANT)
        else:
            differs = near <= row + 2 and (kind == fact.NEGATION or not side.is_matched[near])
        if differs:
            yield near, kind


def _denies_nothing(side: Side, row: int) -> bool:
    """A question asks the same without it, as with the tag "¿no?". And "No, …" is an answer."""
    if side.texts.flags[row] & _ANSWERING == _ANSWERING:
        return True
    following = side.texts.flags[row : side.texts.around(row, _LONGEST_QUESTION).stop].tolist()
    return bool(next((f for f in following if f & 1 << STOP), 0) & fact.ENDS_QUESTION)
