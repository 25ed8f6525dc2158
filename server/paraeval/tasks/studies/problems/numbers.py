"""Numbers that differ from the reference's, by value and however they are written."""

import functools
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from paraeval.analysis import facts as fact
from paraeval.analysis.characters import JOINER
from paraeval.analysis.numbers import SMALL_NUMBER_RARITY
from paraeval.languages.numbers import number_words
from paraeval.metrics.graded.faults import CHANGED_NUMBER
from paraeval.tasks.studies.problems.faults import Faults, exchanged
from paraeval.tasks.studies.problems.pairs import Pairs, Side
from paraeval.tasks.studies.problems.texts import Texts, places

_SHORTEST_NUMBER_WORD = 4
"""In bytes."""


class _Number(NamedTuple):
    """One that is not matched."""

    row: int
    stem: int
    value: float
    is_slight: bool
    """Whether it is often no number at all, as "one" is, or part of a name, as in "COVID-19"."""
    is_written_out: bool
    has_rival: bool
    """Whether another stands in its place."""
    has_lone_unit: bool


def changed_numbers(pairs: Pairs) -> Faults:
    """The source settles doubts: its own numbers are right, and it must have one that is missed."""
    own, wanted = pairs.hypothesis, pairs.reference
    strays, lost, has_source = _unmatched(own), _unmatched(wanted), pairs.has_source
    for pair in sorted({*strays, *lost}):
        if not wanted.texts.sizes[pair]:
            continue
        said, meant, given = (
            _counts(texts, pair) for texts in (own.texts, wanted.texts, pairs.sources)
        )
        new = [
            each
            for each in strays[pair]
            if said[each.stem] > max(meant[each.stem], given[each.stem])
        ]
        old = [each for each in lost[pair] if said[each.stem] < meant[each.stem]]
        if not has_source[pair] and all(any(n.has_lone_unit for n in each) for each in (new, old)):
            new, old = (
                [n for n in each if not n.has_lone_unit] for each in (new, old)
            )  # Converted.
        new = [each for each in new if not _is_in_a_word(each, wanted, pair)]
        old = [each for each in old if not _is_in_a_word(each, own, pair)]
        is_added = any(_is_wrong(each, old, bool(meant[each.stem])) for each in new)
        is_lost = any(
            _is_wrong(each, new, bool(said[each.stem]) and not has_source[pair])
            for each in old
            if said[each.stem] < given[each.stem] or not has_source[pair]
        )
        if is_added or is_lost:
            spans = (
                side.texts.spans(n.row for n in numbers if n.has_rival or not n.is_slight)
                for side, numbers in [(own, new), (wanted, old)]
            )
            yield pair, exchanged(*spans)


def _is_wrong(number: _Number, rivals: list[_Number], is_said_elsewhere: bool) -> bool:
    """Alone, only a number in digits is a fault. The others need a rival on the other side."""
    if number.is_slight:
        return number.has_rival and any(each.has_rival for each in rivals)
    if number.is_written_out or is_said_elsewhere:
        return any(each.has_rival or not each.is_slight for each in rivals)
    return True


def _unmatched(side: Side) -> defaultdict[int, list[_Number]]:
    texts = side.texts
    rows = np.flatnonzero((texts.kinds == fact.NUMBER) & ~side.is_matched)
    before, after = rows - 1, np.minimum(rows + 1, len(texts.ids) - 1)
    facts = texts.facts[rows]
    spaces = facts[:, fact.FIRST] - texts.facts[before, fact.LAST]
    is_glued = (
        (rows > texts.offsets[texts.owners[rows]])
        & (texts.flags[before] & fact.CASE != 0)
        & ~side.is_matched[before]
    )
    is_glued &= spaces == (texts.flags[before] & 1 << JOINER != 0)
    is_written_out = facts[:, fact.FLAGS] & fact.IN_DIGITS == 0
    columns = (
        rows,
        facts[:, fact.STEM],
        facts[:, fact.VALUE].copy().view(np.float64),
        (facts[:, fact.RARITY] == SMALL_NUMBER_RARITY) | is_glued,
        is_written_out,
        side.faults[rows] == CHANGED_NUMBER,
        (texts.kinds[after] == fact.MEASURE) & ~side.is_matched[after],
    )
    found = defaultdict(list)
    for text, *cells in zip(
        *(each.tolist() for each in (texts.owners[rows], *columns)), strict=True
    ):
        found[text].append(_Number(*cells))
    return found


def _counts(texts: Texts, text: int) -> Counter[int]:
    return Counter(texts.shared(_by_text)[text])


def _by_text(texts: Texts) -> defaultdict[int, list[int]]:
    """Each text's numbers, by their stems."""
    stems, chosen = defaultdict(list), texts.kinds == fact.NUMBER
    for text, stem in zip(texts.owners[chosen].tolist(), texts.stems[chosen].tolist(), strict=True):
        stems[text].append(stem)
    return stems


def _is_in_a_word(number: _Number, other: Side, pair: int) -> bool:
    """Whether an unmatched word of the other text begins with it, as "tenfold" does."""
    words = _spellings(other.texts.metric.text_language).get(number.value, ())
    if not any(word in other.texts.texts[pair].lower() for word in words):
        return False
    rows = other.texts.rows(pair)
    free = places(~other.is_matched[rows])
    return any(
        word.startswith(words) for word in other.texts.spelt([rows.start + at for at in free])
    )


@functools.cache
def _spellings(language: str) -> dict[float, tuple[str, ...]]:
    spellings: dict[float, tuple[str, ...]] = defaultdict(tuple)
    for word, value in number_words(language).cardinals.items():
        if len(word.encode()) >= _SHORTEST_NUMBER_WORD:
            spellings[value] += (word,)
    return dict(spellings)
