"""Outputs that are no translation: empty, copied from the source, or in another language."""

import numpy as np
from babel import Locale

from paraeval.arrays import Bools
from paraeval.languages.identification import stray_language
from paraeval.studies.analyse.problems.faults import Fault, Faults, quoted
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.texts import Texts, in_words, places
from paraeval.terms import facts as fact

_COPIED_WORDS = 3.5
"""In a row, that the reference translates. A name counts for little."""
_NAME_WEIGHT, _INTERRUPTION, _LEAST_GAIN = 0.4, -1.5, 0.01
"""The last lets a run take in the words at its ends that the reference keeps too."""
_PLAIN_WORDS = 3
_WHOLE, _CLOSE = 0.9, 2 / 3
_FOREIGN_SHARE = 0.6
"""Only an output with this share of unmatched terms is shown to the language identifier."""


def empty(pairs: Pairs) -> Faults:
    """Marks alone say nothing, unless the reference has no more."""
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    for pair in places(own.count(own.kinds != fact.MEASURE) == 0):
        wanted = references.texts[pair].strip() or pairs.sources.texts[pair].strip()
        if any(map(str.isalnum, wanted)) if own.texts[pair].strip() else wanted:
            yield pair, Fault("has no words", [], [])


def source_copy(pairs: Pairs) -> Faults:
    """Words of the source that the reference lacks: nearly all of the output, or a run of them.

    Where the reference is close to the source, as in a correction, only a whole copy counts.
    """
    own, references, sources = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    is_stray = ~pairs.hypothesis.is_matched & own.shared(_are_words)
    is_copied = own.shares(sources, is_stray)
    is_copied &= ~own.shares(references, is_copied)
    gains = is_copied * own.shared(in_words)
    gains[own.has(fact.IS_CAPITALISED)] *= _NAME_WEIGHT
    copied = own.total(gains)
    # With a reference to show that they need translating, even one or two words are a copy.
    are_all = (own.count(is_copied) >= _WHOLE * own.count(is_stray)) & (references.sizes > 0)
    is_doubted = (copied >= _COPIED_WORDS) | ((copied > 0) & are_all)
    if not is_doubted.any():
        return
    in_source = own.shares(sources, is_doubted[own.owners])
    is_whole = is_doubted & (own.count(in_source) >= _WHOLE * np.maximum(own.sizes, sources.sizes))
    best = own.best_runs(np.where(in_source, gains + _LEAST_GAIN, _INTERRUPTION))
    words = own.count(own.shared(_are_words))
    for pair in places(is_whole | (own.greatest(best) >= _COPIED_WORDS)):
        is_exact = own.texts[pair].strip() == sources.texts[pair].strip()
        if is_exact or not _is_close(references, sources, pair):
            rows = own.offsets[pair : pair + 2] if is_whole[pair] else own.best_run(pair, best)
            span = own.span(*rows)
            # Handles and hashtags are kept, and one word, such as "wow", may be a loan.
            has_words = words[pair] - sum(map(own.texts[pair].count, "@#")) > 1
            is_sure = has_words if is_whole[pair] else _is_prose(own, range(*rows), is_copied)
            yield pair, Fault(f"copies {quoted(span)}", [span], [], is_sure)


def _is_prose(texts: Texts, rows: range, is_copied: Bools) -> bool:
    """Whether the words begin or end a sentence, and are no title and no gloss in brackets."""
    is_inside = rows.stop in texts.around(rows[-1], 1)
    if is_inside and not (texts.flags[[rows.start, rows.stop]] & fact.BEGINS_SENTENCE).any():
        return False
    is_plain = is_copied[rows] & (texts.kinds[rows] == fact.CONTENT)
    is_plain &= texts.flags[rows] & fact.CASE & ~fact.IS_LOWER_CASE == 0
    if texts.metric.tag.is_unspaced:  # Japanese and Chinese share characters.
        is_plain &= texts.flags[rows] & fact.IS_UNSPACED == 0
    before = texts.span(texts.around(rows[0], 1).start, rows[0] + 1).text
    capitals = np.count_nonzero(texts.flags[rows] & fact.IS_CAPITALISED)
    return is_plain.sum() >= max(_PLAIN_WORDS, capitals) and not any(
        mark in before for mark in "(（《"
    )


def wrong_language(pairs: Pairs) -> Faults:
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    is_word, expected = own.shared(_are_words), own.metric.tag
    strays = own.count(is_word & ~pairs.hypothesis.is_matched)
    for pair in places(strays > _FOREIGN_SHARE * own.count(is_word)):
        found = stray_language(own.texts[pair], expected)
        if found and found != stray_language(references.texts[pair], expected):
            (first, end), size = own.offsets[pair : pair + 2], references.sizes[pair]
            span, name = own.span(first, end), Locale("en").languages.get(found, found)
            # A translation with a long comment in another language has added text.
            is_long = 0 < 2 * size < end - first
            is_sure = not is_long or stray_language(own.span(first, first + size).text, expected)
            yield pair, Fault(f"seems to be in {name}: {quoted(span)}", [span], [], bool(is_sure))


def _are_words(texts: Texts) -> Bools:
    is_word: Bools = (texts.kinds != fact.MEASURE) & ~texts.has(fact.IN_DIGITS)
    return is_word


def _is_close(references: Texts, sources: Texts, pair: int) -> bool:
    wanted, given = (set(texts.ids[texts.rows(pair)].tolist()) for texts in (references, sources))
    return len(wanted & given) > _CLOSE * len(given)
