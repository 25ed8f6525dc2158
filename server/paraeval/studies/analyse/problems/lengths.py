"""Outputs that stop early, and outputs with something before or after the translation.

Both show as a difference in length and as an *overhang*: a stretch at one end of one text in which
little is matched. A free translation has an overhang too, but then so has the other text. The
signs are added up with weights that were chosen, not fitted, on planted faults.
"""

import re
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import OTHER_END, OTHER_START
from paraeval.arrays import Bools, Floats
from paraeval.studies.analyse.problems.faults import Fault, Faults, quoted
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.studies.analyse.problems.texts import Texts, in_words, places
from paraeval.terms import facts as fact
from paraeval.terms.characters import STOP
from paraeval.text.claims import STOCK_PHRASE

_SURPLUS, _OVERHANG, _OTHER_OVERHANG = 3.0, 2.4, -1.2
_TELLTALE = 4.0
"""For a missing full stop, or for a colon, a line break or a word that sets an addition apart."""
_MORE_SENTENCES = 2.0
_ENOUGH_CUT, _ENOUGH_ADDED = 7.0, 6.3
_LETTERS_PER_WORD, _LONGEST_WORD = 6, 20
_DOTS = ("...", "…")
_SETTING_APART = [
    [re.compile(re.escape(mark.encode())) for mark in marks] for marks in (":：", "\n", "([（【")
]
_OF_TRANSLATING = re.compile(
    "translat|übersetz|tradu[cçiz]|vertal|překlad|tłumacz|перево[дд]|переклад|翻[译譯訳]|[译譯]|번역",
    re.IGNORECASE,
)


class _Overhangs(NamedTuple):
    """For each term, in words, how much more is unmatched than matched on either side of a cut."""

    heads: Floats
    """Up to the term and with it."""
    tails: Floats
    """After it."""

    @classmethod
    def of(cls, side: Side) -> "_Overhangs":
        texts, is_matched = side.texts, side.is_matched
        gaps = np.roll(side.alignment[:, OTHER_START], -1) - side.alignment[:, OTHER_END]
        is_followed = is_matched & np.roll(is_matched, -1) & (np.abs(gaps) <= 1)
        in_phrase = is_followed | np.roll(is_followed, 1)
        is_content = texts.kinds != fact.FUNCTION
        # A function word or a character is matched by chance unless its neighbour is too.
        is_telling = in_phrase | (is_content & ~texts.has(fact.IS_UNSPACED))
        weights = np.where(is_matched, -2.0 * is_telling, 1) * np.where(is_content, 1, 0.5)
        weights *= texts.shared(in_words)
        heads = texts.running(weights)
        return cls(heads, texts.total(weights)[texts.owners] - heads)


def truncated(pairs: Pairs) -> Faults:
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    tails = _Overhangs.of(pairs.reference).tails
    surplus = _surplus(references, own)
    has_dots = np.array([text.rstrip().endswith(_DOTS) for text in own.texts])
    is_open = (has_dots | ~_is_closed(own)) & references.shared(_is_closed)
    is_open &= pairs.sources.shared(_is_closed) | ~pairs.has_source
    signs = _SURPLUS * surplus + _OVERHANG * np.sqrt(references.greatest(tails))
    signs += _OTHER_OVERHANG * np.sqrt(own.greatest(_Overhangs.of(pairs.hypothesis).tails))
    signs += _TELLTALE * is_open
    for pair in places((signs >= _ENOUGH_CUT) & (surplus > 0) & (own.sizes > 0)):
        rows = references.rows(pair)
        if tails[rows].max() > 0:
            span = references.span(rows.start + int(tails[rows].argmax()) + 1, rows.stop)
            yield pair, Fault(f"stops before {quoted(span)}", [], [span])


def added_text(pairs: Pairs) -> Faults:
    """What is added ends or begins at a sentence's end, a colon, a line break or a bracket."""
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    is_inner = own.is_followed()
    is_cut, is_telltale = own.has(1 << STOP) & is_inner, np.zeros(len(own.ids), bool)
    marks = zip(*(texts.shared(_marks) for texts in (own, references, pairs.sources)), strict=True)
    for follows, wanted, given in marks:
        usual = np.maximum(references.count(wanted), pairs.sources.count(given))
        is_telltale |= follows & is_inner & (own.count(follows) > usual)[own.owners]
    stops = [texts.count(texts.has(1 << STOP)) for texts in (own, references, pairs.sources)]
    has_more_sentences = stops[0] > np.maximum(*stops[1:])
    surplus = _surplus(own, references)
    is_cut = (is_cut | is_telltale) & ((references.sizes > 0) & (surplus > -1))[own.owners]
    if not is_cut.any():
        return
    others = _Overhangs.of(pairs.reference)
    for is_tail, overhangs in enumerate(_Overhangs.of(pairs.hypothesis)):
        signs = _SURPLUS * surplus + _OTHER_OVERHANG * np.sqrt(references.greatest(others[is_tail]))
        signs += _MORE_SENTENCES * has_more_sentences
        signs = signs[own.owners] + _OVERHANG * np.sqrt(np.maximum(overhangs, 0))
        signs = np.where(is_cut & (overhangs > 0), signs + _TELLTALE * is_telltale, 0)
        for pair in places(own.greatest(signs) >= _ENOUGH_ADDED - _TELLTALE):
            rows = own.rows(pair)
            cut = rows.start + int(signs[rows].argmax())
            span = own.span(cut + 1, rows.stop) if is_tail else own.span(rows.start, cut + 1)
            if signs[cut] >= _ENOUGH_ADDED or _is_talk(span.text, references.texts[pair]):
                yield pair, Fault(f"adds {quoted(span)}", [span], [])


def _surplus(texts: Texts, others: Texts) -> Floats:
    """Return [pairs]: how much longer the first text is, in units of chance differences."""
    own, other = texts.shared(_lengths), others.shared(_lengths)
    surplus: Floats = (own - other) / np.sqrt(np.maximum(own + other, 1))
    return surplus


def _lengths(texts: Texts) -> Floats:
    letters = np.minimum(texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST] + 1, _LONGEST_WORD)
    words = letters / _LETTERS_PER_WORD
    return texts.total(np.where(texts.has(fact.IS_UNSPACED), texts.shared(in_words), words))


def _is_closed(texts: Texts) -> Bools:
    """Return [texts]: whether each ends with a full stop or its like."""
    is_closed: Bools = np.append(0, texts.flags)[texts.offsets[1:]] & 1 << STOP != 0
    return is_closed & (texts.sizes > 0)


def _marks(texts: Texts) -> list[Bools]:
    """For each of the marks that set something apart, [terms]: whether it follows the term."""
    data, found = texts.batch.packed.data.tobytes(), []
    for marks in _SETTING_APART:
        at = [each.start() for mark in marks for each in mark.finditer(data)]
        follows = np.zeros(len(texts.ids) + 1, bool)
        follows[texts.facts[:, fact.START].searchsorted(at)] = True
        found.append(follows[1:])
    return found


def _is_talk(text: str, reference: str) -> bool:
    """Whether it speaks of the task, and the reference does not."""
    return any(
        talk.search(text) and not talk.search(reference) for talk in (_OF_TRANSLATING, STOCK_PHRASE)
    )
