"""Outputs that stop early, and outputs with something before or after the translation.

Both show as a difference in length and as an *overhang*: a stretch at one end of one text in which
little is matched. A free translation has an overhang too, but then so has the other text. And a
reference may itself add or omit much, so the source's length must bear a fault out as well.
"""

import re
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import OTHER_END, OTHER_START
from paraeval.arrays import Bools, Floats
from paraeval.studies.analyse.problems.faults import Fault, Faults, exchanged, quoted
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.studies.analyse.problems.texts import Texts, in_words, places
from paraeval.terms import facts as fact
from paraeval.terms.characters import STOP
from paraeval.text.claims import STOCK_PHRASE, claim_spans

_FEW_WORDS, _CLAUSE = 1.5, 4
"""By how many words an overhang must exceed the other text's, with other signs and without."""
_SHORTER, _SHORT, _VERY_SHORT, _LONGER, _LONG = 0.9, 0.75, 0.62, 1.1, 1.3
"""The output's length, relative to what is expected."""
_KEPT = 0.25
"""By how much the matches before a cut must lead, for each word of the output."""
_DOTS = ("...", "…")
_COLONS, _LINE_BREAKS, _BRACKETS = ":：", "\n", "([（【"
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
    own, references, sources = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    (heads, tails), lengths = _Overhangs.of(pairs.reference), _relative_lengths(pairs)
    lost = references.greatest(tails) - own.greatest(_Overhangs.of(pairs.hypothesis).tails)
    is_open = ~_is_closed(own) & references.shared(_is_closed)
    is_open &= sources.shared(_is_closed) | ~pairs.has_source
    said, meant, given = (
        texts.count(texts.has(fact.BEGINS_SENTENCE)) for texts in (own, references, sources)
    )
    lacks_sentence = said < np.where(pairs.has_source, given, meant)
    longest = np.select([is_open, lacks_sentence], [_SHORTER, _SHORT], _VERY_SHORT)
    is_lost = (lost >= np.where(is_open, _FEW_WORDS, _CLAUSE)) & (own.sizes > 0)
    # An output that lacks the opening too, or is about something else, has not stopped early.
    words = own.total(own.shared(in_words))
    has_opening = (references.greatest(-heads) > _KEPT * words) | (is_open & (words <= _CLAUSE))
    are_sure = has_opening & (lengths.max(axis=0) < longest)
    for pair in places(is_lost & (lengths[0] < _SHORTER)):
        rows = references.rows(pair)
        span = references.span(rows.start + int(tails[rows].argmax()) + 1, rows.stop)
        yield pair, Fault(f"stops before {quoted(span)}", [], [span], are_sure[pair])


def added_text(pairs: Pairs) -> Faults:
    """What is added ends or begins at a sentence's end, a colon, a line break or a bracket."""
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    colons, breaks, brackets = (
        _new_marks(pairs, each) for each in (_COLONS, _LINE_BREAKS, _BRACKETS)
    )
    lengths, others = _relative_lengths(pairs).min(axis=0), _Overhangs.of(pairs.reference)
    is_matched, is_unspaced = pairs.hypothesis.is_matched, own.metric.tag.is_unspaced
    is_apart = colons | breaks | brackets
    is_cut = is_apart | (own.has(1 << STOP) & (lengths > _LONGER)[own.owners])
    is_cut &= own.is_followed() & (references.sizes > 0)[own.owners]
    for is_tail, overhangs in enumerate(_Overhangs.of(pairs.hypothesis)):
        added = np.where(is_cut & (overhangs > 0), overhangs + _FEW_WORDS * is_apart, 0)
        excess = own.greatest(added) - references.greatest(others[is_tail])
        for pair in places(own.greatest(added) > 0):
            rows = own.rows(pair)
            cut = rows.start + int(added[rows].argmax())
            part = slice(cut + 1, rows.stop) if is_tail else slice(rows.start, cut + 1)
            if not is_tail and 2 * is_matched[part].sum() > is_matched[rows].sum():
                continue  # The translation comes first.
            span = own.span(part.start, part.stop)
            is_talk = _is_talk(span.text, references.texts[pair] + pairs.sources.texts[pair])
            # Such as "Output:". Chinese also has a colon after "he said".
            is_label = colons[cut] and not (is_tail or is_unspaced or is_matched[part].any())
            if is_talk or excess[pair] > _FEW_WORDS:
                is_sure = lengths[pair] > _LONG and (is_talk or excess[pair] > 2 * _CLAUSE)
                is_sure |= breaks[cut] or is_label or (is_talk and is_apart[cut])
                yield pair, exchanged([span], [], is_sure)


def talk_around_summary(pairs: Pairs) -> Faults:
    """A summary has no length to keep to, but `text.claims` tells talk from its claims."""
    own = pairs.hypothesis.texts
    for pair, text in enumerate(own.texts):
        if STOCK_PHRASE.search(text) and (claims := claim_spans(text)):
            ends = (
                own.characters(pair, 0, claims[0][0]),
                own.characters(pair, claims[-1][1], len(text)),
            )
            # A lead-in such as "Overall," belongs to its sentence.
            talk = [
                end
                for end in ends
                if STOCK_PHRASE.search(end.text) and not end.text.rstrip().endswith(",")
            ]
            if talk:
                yield pair, exchanged(talk, [])


def _relative_lengths(pairs: Pairs) -> Floats:
    """Return [2, pairs]: each output's length over what its reference and its source suggest."""
    own, wanted, given = (
        np.diff(texts.batch.packed.offsets)
        for texts in (pairs.hypothesis.texts, pairs.reference.texts, pairs.sources)
    )
    expected = np.where(pairs.has_source, given * pairs.growth, wanted)
    lengths: Floats = own / np.maximum([wanted, expected], 1)
    return lengths


def _is_closed(texts: Texts) -> Bools:
    """Return [texts]: whether each ends with a full stop or its like, and does not trail off."""
    is_closed: Bools = np.append(0, texts.flags)[texts.offsets[1:]] & 1 << STOP != 0
    return (
        is_closed & (texts.sizes > 0) & [not text.rstrip().endswith(_DOTS) for text in texts.texts]
    )


def _new_marks(pairs: Pairs, marks: str) -> Bools:
    """Return [terms]: whether a mark follows of which the output has more than the other texts."""
    own, *others = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    usual = np.maximum(*(texts.count(texts.shared(_are_before, marks)) for texts in others))
    is_before = _are_before(own, marks)
    is_new: Bools = is_before & (own.count(is_before) > usual)[own.owners]
    return is_new


def _are_before(texts: Texts, marks: str) -> Bools:
    data, is_after = texts.batch.packed.data.tobytes(), np.zeros(len(texts.ids) + 1, bool)
    at = [each.start() for mark in marks for each in re.finditer(re.escape(mark.encode()), data)]
    is_after[texts.facts[:, fact.START].searchsorted(at)] = True
    return is_after[1:] & texts.is_followed()


def _is_talk(text: str, others: str) -> bool:
    """Whether it speaks of the task, and the other texts do not."""
    return any(
        talk.search(text) and not talk.search(others) for talk in (_OF_TRANSLATING, STOCK_PHRASE)
    )
