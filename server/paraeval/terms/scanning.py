"""The first reading of a text: words, numbers, initials and signs, and the marks between them."""

import math
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bytes, IntMatrix, Ints, SmallInts
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.terms import characters, facts
from paraeval.terms.characters import (
    ACCENT,
    DIGIT,
    IGNORED,
    LETTER,
    SIGN,
    SPACE,
    UNSPACED,
    class_of,
    entry_of,
    form_of,
    is_upper,
    is_voicing_mark,
    voiced,
)
from paraeval.terms.digits import read_number
from paraeval.terms.facts import END, FIRST, FLAGS, ID, KIND, LAST, START, VALUE
from paraeval.terms.markup import is_bracket, read_markup, read_sign
from paraeval.text.batch import Batch
from paraeval.text.characters import decode
from paraeval.text.hashing import EMPTY, extend
from paraeval.text.words import Words

_DOT, _MINUS, _SHARP_S, _S = map(ord, ".-ßs")
_EN_DASH, _QUESTION_MARKS = ord("–"), tuple(map(ord, "?？؟"))
_LAST_ASCII, _MOST_IGNORED = 0x7F, 3
_DOUBLED_MARKS = tuple(map(ord, ".-—…'`"))
"""Prose has these two or three in a row, as one mark."""


class Terms(NamedTuple):
    """A batch's tokens or terms. Text `i` has those from `offsets[i]` up to `offsets[i + 1]`."""

    facts: IntMatrix  # [terms, FACTS]
    offsets: Ints  # [texts + 1]
    characters: SmallInts  # [characters], the scanner's entry for each
    marks: IntMatrix  # [texts, MARK_CLASSES], how many of each class a text has

    def words(self) -> Words:
        ids, starts, ends = (self.facts[:, column].copy() for column in (ID, START, END))
        return Words(ids, starts, ends, self.offsets)


def scan(batch: Batch, table: SmallInts, point: int) -> Terms:
    """`U.S.` is `us`, and `5km` is `5` and `km`. `point` is the language's decimal point."""
    return _scan(*batch.packed, table, point)


def spell(tokens: Terms, chosen: Ints) -> list[str]:
    """The chosen tokens in the form in which they are compared."""
    codes = _spell(tokens.facts, tokens.characters, chosen)
    return codes.tobytes().decode("utf-32-le").replace("ß", "ss").split("\n")[:-1]


@kernel
def _scan(data: Bytes, texts: Ints, table: SmallInts, point: int) -> Terms:
    text, places = np.empty(len(data), np.int32), np.empty(len(data), np.int64)
    bounds = np.zeros(len(texts), np.int64)
    most_tokens = _decode(data, texts, table, text, places, bounds)
    tokens, offsets = np.zeros((most_tokens, facts.FACTS), np.int64), np.zeros_like(bounds)
    marks = np.zeros((len(texts) - 1, characters.MARK_CLASSES), np.int64)
    for number in range(len(marks)):
        span = bounds[number], bounds[number + 1]
        offsets[number + 1] = _scan_text(text, *span, point, tokens, offsets[number], marks[number])
        for token in range(offsets[number], offsets[number + 1]):
            tokens[token, START] = places[tokens[token, FIRST]]
            # The next character may lie in a later text, behind optional ones.
            tokens[token, END] = min(places[tokens[token, LAST]], texts[number + 1])
    return Terms(tokens[: offsets[len(marks)]], offsets, text, marks)


@leaf_kernel
def _decode(
    data: Bytes, texts: Ints, table: SmallInts, text: SmallInts, places: Ints, bounds: Ints
) -> int:
    """Fill in each character's entry and first byte. Returns a bound on the number of tokens.

    Optional characters are left out, unless so many stand together that they are stray marks.
    """
    count = most_tokens = 0
    for number in range(len(texts) - 1):
        at, previous, ignored = texts[number], SPACE, 0
        while at < texts[number + 1]:
            places[count] = at
            code, at = decode(data, at)
            entry = text[count] = entry_of(table, code)
            kind = class_of(entry)
            if previous == UNSPACED and is_voicing_mark(code):
                text[count - 1] = voiced(text[count - 1], code)
                continue
            ignored = (ignored + 1) * (kind == IGNORED)
            if 0 < ignored <= _MOST_IGNORED:
                continue
            most_tokens += (kind != SPACE) & ((kind != LETTER) | (previous != LETTER))
            previous, count = kind, count + 1
        bounds[number + 1] = count
    places[count] = texts[len(texts) - 1]
    return most_tokens


@leaf_kernel
def _scan_text(
    text: SmallInts, first: int, end: int, point: int, tokens: IntMatrix, count: int, marks: Ints
) -> int:
    """Write one text's tokens from row `count` on, and return the row after them."""
    at, first_token, has_words = first, count, _has_words(text, first, end)
    while at < end:
        start, kind = at, class_of(text[at])
        if kind in (LETTER, UNSPACED):
            at = _read_word(text, at, end, tokens, count)
        elif kind == SPACE or _is_minus(text, first, at, end):
            at += 1
            continue
        elif _begins_number(text, first, at, end):
            at = _read_number(text, first, at, end, point, tokens, count)
        else:
            at = _read_symbol(text, first, at, end, has_words, tokens, count)
        if at == start:
            at, mark = _read_mark(text, at, end, marks)
            marks[characters.PAUSE] -= _is_in_a_time(text, first, start, end)
            if count > first_token:
                tokens[count - 1, FLAGS] |= mark
            continue
        start -= _takes_minus(text, tokens, count, start)
        tokens[count, FIRST], tokens[count, LAST], count = start, at, count + 1
    return count


@leaf_kernel
def _takes_minus(text: SmallInts, tokens: IntMatrix, row: int, start: int) -> bool:
    """Whether a token is a negative number whose minus stands right before it."""
    return bool(tokens[row, VALUE] < 0 and class_of(text[start - 1]) != SIGN)


@leaf_kernel
def _has_words(text: SmallInts, at: int, end: int) -> bool:
    while at < end and class_of(text[at]) not in (DIGIT, LETTER, UNSPACED):
        at += 1
    return at < end


@leaf_kernel
def _class_at(text: SmallInts, first: int, at: int, end: int) -> int:
    """Line breaks and the ends of the text count as spaces."""
    kind = class_of(text[at]) if first <= at < end else SPACE
    return SPACE if kind == characters.NEWLINE else kind


@leaf_kernel
def _begins_number(text: SmallInts, first: int, at: int, end: int) -> bool:
    """A digit does, and so does the point of `.5` unless it hangs on what stands before."""
    if form_of(text[at]) != _DOT:
        return class_of(text[at]) == DIGIT
    is_free = _class_at(text, first, at - 1, end) in (SPACE, SIGN, UNSPACED, characters.JOINER) or (
        form_of(text[at - 1]) == ord("(")
    )
    return is_free and _class_at(text, first, at + 1, end) == DIGIT


@leaf_kernel
def _is_in_a_time(text: SmallInts, first: int, at: int, end: int) -> bool:
    is_colon = form_of(text[at]) == ord(":") and _class_at(text, first, at - 1, end) == DIGIT
    return is_colon and _class_at(text, first, at + 1, end) == DIGIT


@leaf_kernel
def _is_minus(text: SmallInts, first: int, at: int, end: int) -> bool:
    """Whether a dash belongs to the number after it, and so is no mark."""
    is_before_digit = _class_at(text, first, at + 1, end) == DIGIT
    return is_before_digit and class_of(text[at]) != SIGN and _is_negative(text, first, at + 1, end)


@leaf_kernel
def _is_negative(text: SmallInts, first: int, at: int, end: int) -> bool:
    """Whether a minus stands before the number at `at`, or before its currency sign.

    A dash that follows a word or comes soon after a digit joins two things, as in `5%-10%`.
    """
    minus = at - 1 - (_class_at(text, first, at - 1, end) == SIGN)
    if minus < first or form_of(text[minus]) not in (_MINUS, _EN_DASH):
        return False
    before = _class_at(text, first, minus - 1, end)
    if before == SPACE:
        return form_of(text[minus]) == _MINUS or _class_at(text, first, minus - 2, end) != DIGIT
    is_range = _class_at(text, first, minus - 2, end) == DIGIT
    return not is_range and before in (SIGN, UNSPACED, characters.PAUSE, characters.ENCLOSER)


@leaf_kernel
def _read_symbol(
    text: SmallInts, first: int, at: int, end: int, has_words: bool, tokens: IntMatrix, row: int
) -> int:
    """Read markup or a sign, and return its end. In a text with no words, every mark is a sign."""
    markup, after = read_markup(text, first, at, end)
    if after > at:
        tokens[row, ID], tokens[row, KIND] = markup, facts.MARKUP
        tokens[row, FLAGS] = facts.IS_REWRITTEN
        return after
    (sign, after), kind = read_sign(text, at, end), class_of(text[at])
    is_sign = kind == SIGN and not is_bracket(text, first, at, end)
    if after == at and (is_sign or not (has_words or kind == characters.NEWLINE)):
        sign, after = form_of(text[at]), at + 1
    if after > at:
        tokens[row, ID], tokens[row, KIND] = extend(EMPTY, sign), facts.MEASURE
    return after


@leaf_kernel
def _read_number(
    text: SmallInts, first: int, at: int, end: int, point: int, tokens: IntMatrix, row: int
) -> int:
    is_negative = _is_negative(text, first, at, end)
    spelling, value, at = read_number(text, first, at, end, point)
    tokens[row, ID], tokens[row, KIND] = extend(spelling, is_negative), facts.NUMBER
    tokens[row, VALUE] = facts.to_bits(0 - value if is_negative else value)
    tokens[row, FLAGS] = facts.IN_DIGITS | (0 if math.isnan(value) else facts.HAS_VALUE)
    return at


@leaf_kernel
def _read_word(text: SmallInts, at: int, end: int, tokens: IntMatrix, row: int) -> int:
    """Read a word, a run of initials, or one letter of an unspaced script. Returns its end."""
    start, is_spaced = at, class_of(text[at]) == LETTER
    word, trigrams, recent, letters, capitals, is_initials = EMPTY, 0, 0, 0, 0, False
    while at < end:
        entry = text[at]
        kind, code = class_of(entry), form_of(entry)
        if (kind == LETTER and is_spaced) or kind == ACCENT or at == start:
            word = extend(extend(word, _S), _S) if code == _SHARP_S else extend(word, code)
            recent = next_gram(recent, code)
            trigrams |= _trigram_bit(recent)
            letters, capitals = letters + 1, capitals + is_upper(entry)
        elif (
            code == _DOT
            and is_spaced
            and (letters == 1 or is_initials)
            and _is_initial(text, at, end)
        ):
            is_initials = True
        else:
            break
        at += 1
    tokens[row, ID] = word
    tokens[row, facts.TRIGRAMS] = trigrams | _trigram_bit(next_gram(recent, 0))
    tokens[row, FLAGS] = _case(is_upper(text[start]), capitals) if is_spaced else facts.IS_UNSPACED
    if is_initials and at < end and form_of(text[at]) == _DOT:
        tokens[row, FLAGS] |= 1 << characters.STOP
        at += 1
    return at


@leaf_kernel
def next_gram(recent: int, code: int) -> int:
    """The latest three characters, as 21 bits each."""
    return (recent & ((1 << 42) - 1)) << 21 | code


@leaf_kernel
def _trigram_bit(trigram: int) -> int:
    return 1 << (extend(EMPTY, trigram) >> 58 & 63)


@leaf_kernel
def _case(is_capitalised: bool, capitals: int) -> int:
    first = facts.IS_CAPITALISED if is_capitalised else facts.IS_LOWER_CASE
    return first | (capitals > is_capitalised) * facts.HAS_INNER_CAPITAL


@leaf_kernel
def _is_initial(text: SmallInts, dot: int, end: int) -> bool:
    """Whether a single letter follows the dot."""
    after = _class_at(text, dot, dot + 2, end)
    return _class_at(text, dot, dot + 1, end) == LETTER and after not in (LETTER, ACCENT, DIGIT)


@leaf_kernel
def _read_mark(text: SmallInts, at: int, end: int, marks: Ints) -> tuple[int, int]:
    """Count a mark, and return its end and its flag. Needless repeats of it are stray marks."""
    kind, code, start = class_of(text[at]), form_of(text[at]), at
    while at < end and text[at] == text[start]:
        at += 1
    kind = kind if kind < characters.MARK_CLASSES else characters.STRAY
    usual = 3 if code in _DOUBLED_MARKS or kind in (characters.NEWLINE, characters.ENCLOSER) else 1
    marks[kind] += 1
    marks[characters.STRAY] += max(0, at - start - usual)
    is_quote = kind == characters.ENCLOSER and code > _LAST_ASCII
    quote = is_quote * facts.FIRST_QUOTE << code % facts.QUOTE_BITS
    return at, 1 << kind | quote | (code in _QUESTION_MARKS) * facts.ENDS_QUESTION


@kernel
def _spell(tokens: IntMatrix, text: SmallInts, chosen: Ints) -> SmallInts:
    """Return the tokens' code points, with a newline after each token."""
    size = len(chosen)
    for token in chosen:
        size += tokens[token, LAST] - tokens[token, FIRST]
    codes, size = np.empty(size, np.int32), 0
    for token in chosen:
        for at in range(tokens[token, FIRST], tokens[token, LAST]):
            codes[size] = form_of(text[at])
            size += class_of(text[at]) != characters.STOP
        codes[size], size = ord("\n"), size + 1
    return codes[:size]
