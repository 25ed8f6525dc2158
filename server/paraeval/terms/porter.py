"""Porter's (1980) stemmer as a kernel, in nltk's default dialect and in ROUGE-1.5.5's.

A dialect is a table of rules. Within a step only the first rule whose suffix fits is tried.
"""

import functools
from typing import Literal, NamedTuple

import numpy as np

from paraeval.arrays import Bytes, IntMatrix, Ints, SmallInts
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.text.batch import Batch
from paraeval.text.characters import character_table, decode, describe
from paraeval.text.hashing import EMPTY, extend
from paraeval.text.words import Words

Dialect = Literal["nltk", "rouge155"]

# Conditions on a stem. M is Porter's measure: how often a consonant follows a vowel.
_ALWAYS, _ONE_LETTER, _HAS_VOWEL, _AFTER_CONSONANT, _M_OVER_0, _M_OVER_1, _SILENT_E = range(7)
_INFLECTED = 7
"""As `_HAS_VOWEL`, and the stem is mended afterwards."""
_Rules = tuple[int, str]
"""A condition and its rules. `old>new` swaps a suffix; in `s(ion>` the `s` stays with the stem."""

_PLURALS = (_ALWAYS, "sses>ss ies>i ss>ss s>")
_PARTICIPLES = [(_M_OVER_0, "eed>ee"), (_INFLECTED, "ed> ing>")]
_DOUBLE_SUFFIXES = (
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al "
    "iviti>ive biliti>ble"
)
_STEP_3 = (_M_OVER_0, "icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
_LAST_SUFFIXES = "al> ance> ence> er> ic> able> ible> ant> ement> ou> ism> ate> iti> ous> ive> ize>"
_TIDYING = [[(_SILENT_E, "e>")], [(_M_OVER_1, "l(l>")]]
_STEPS: dict[Dialect, list[list[_Rules]]] = {
    "nltk": [
        [(_ONE_LETTER, "ies>ie")],
        [_PLURALS],
        [(_ONE_LETTER, "ied>ie")],
        [(_ALWAYS, "ied>i"), *_PARTICIPLES],
        [(_AFTER_CONSONANT, "y>i")],
        [(_M_OVER_0, "alli>al")],
        [(_M_OVER_0, f"{_DOUBLE_SUFFIXES} fulli>ful l(ogi>og")],
        [_STEP_3],
        [(_M_OVER_1, f"{_LAST_SUFFIXES} ment> ent> s(ion> t(ion>")],
        *_TIDYING,
    ],
    "rouge155": [
        [_PLURALS],
        _PARTICIPLES,
        [(_HAS_VOWEL, "y>i")],
        [(_M_OVER_0, f"{_DOUBLE_SUFFIXES} alli>al logi>log")],
        [_STEP_3],
        # Porter's step 4, tried three times over: environmental becomes environ.
        [(_M_OVER_1, _LAST_SUFFIXES)],
        [(_M_OVER_1, "ment>")],
        [(_M_OVER_1, "ent> s(ion> t(ion>")],
        *_TIDYING,
    ],
}

# Columns of a rule. Letters are packed a byte each, the last one lowest.
_STEP, _SUFFIX, _MASK, _CUT, _ENDING, _ENDING_SIZE, _CONDITION = range(7)
_VOWELS = tuple(map(ord, "aeiou"))
_STAY_DOUBLE, _NEVER_SHORT = tuple(map(ord, "lsz")), tuple(map(ord, "wxy"))
_TAKE_E = tuple(int.from_bytes(ending) for ending in (b"at", b"bl", b"iz"))
_E, _Y = ord("e"), ord("y")
_MEMO_SIZE = 1 << 13


class _Dialect(NamedTuple):
    rules: IntMatrix  # grouped by their last letter
    groups: Ints  # where each letter's group begins
    is_nltk: bool


def porter_ids(batch: Batch, words: Words, dialect: Dialect, shortest: int, known: Ints) -> Ints:
    """Return [words] stem ids. Words of under `shortest` letters stay whole.

    `known` is [2, exceptions]: sorted word ids, and the stem ids that they take in place of rules.
    """
    data = batch.packed.data
    return _stem_words(data, words, character_table(), _dialect(dialect), shortest, known)


@functools.cache
def _dialect(dialect: Dialect) -> _Dialect:
    rows = []
    for step, groups in enumerate(_STEPS[dialect]):
        for condition, rules in groups:
            for rule in rules.split():
                old, _, new = rule.encode().partition(b">")
                context, _, cut = old.rpartition(b"(")
                suffix, mask = int.from_bytes(context + cut), 256 ** len(context + cut) - 1
                ending = int.from_bytes(new)
                rows.append([step, suffix, mask, len(cut), ending, len(new), condition])
    table = np.array(sorted(rows, key=lambda row: row[_SUFFIX] & 0xFF), np.int64)
    firsts = (table[:, _SUFFIX] & 0xFF).searchsorted(np.arange(0x101))
    return _Dialect(table, firsts, dialect == "nltk")


@kernel
def _stem_words(
    data: Bytes, words: Words, table: SmallInts, dialect: _Dialect, shortest: int, known: IntMatrix
) -> Ints:
    (ids, starts, ends, _), (rules, groups, is_nltk) = words, dialect
    exceptions, longest = known[0], 0
    for word in range(len(ids)):
        longest = max(longest, ends[word] - starts[word])
    letters, stems = np.empty(longest, np.int64), np.empty(len(ids), np.int64)
    # Where a word with the same low bits was last stemmed. Most words of a text are repeats.
    memo = np.zeros(_MEMO_SIZE, np.int32)
    for word in range(len(ids)):
        slot = ids[word] & (_MEMO_SIZE - 1)
        if word and ids[memo[slot]] == ids[word]:
            stems[word] = stems[memo[slot]]
            continue
        memo[slot], size, at = word, 0, starts[word]
        while at < ends[word]:
            code, at = decode(data, at)
            letters[size] = describe(table, code).lower
            size += 1
        row = np.searchsorted(exceptions, ids[word])
        if size < shortest:
            stems[word] = ids[word]
        elif row < len(exceptions) and exceptions[row] == ids[word]:
            stems[word] = known[1, row]
        else:
            stems[word] = EMPTY
            for at in range(_strip(letters, size, rules, groups, is_nltk)):
                stems[word] = extend(stems[word], letters[at])
    return stems


@inner_kernel
def _strip(letters: Ints, size: int, rules: IntMatrix, groups: Ints, is_nltk: bool) -> int:
    """Stem `letters[:size]` in place, and return the new size."""
    tail, finished = _tail(letters, size), -1
    rule = groups[tail & 0xFF]
    while rule < groups[(tail & 0xFF) + 1]:
        if tail & rules[rule, _MASK] != rules[rule, _SUFFIX] or rules[rule, _STEP] <= finished:
            rule += 1
            continue
        finished, stem = rules[rule, _STEP], size - rules[rule, _CUT]
        if _holds(rules[rule, _CONDITION], letters, stem, is_nltk):
            size = stem + rules[rule, _ENDING_SIZE]
            for back in range(rules[rule, _ENDING_SIZE]):
                letters[size - 1 - back] = rules[rule, _ENDING] >> 8 * back & 0xFF
            if rules[rule, _CONDITION] == _INFLECTED:
                size = _mend(letters, size, is_nltk)
            tail = _tail(letters, size)
            rule = groups[tail & 0xFF]
    return size


@inner_kernel
def _tail(letters: Ints, size: int) -> int:
    tail = 0
    for at in range(max(0, size - 7), size):
        tail = tail << 8 | min(letters[at], 0xFF)
    return tail


@inner_kernel
def _holds(condition: int, letters: Ints, size: int, is_nltk: bool) -> bool:
    measure, vowels, is_short = _shape(letters, size, is_nltk)
    if condition in (_HAS_VOWEL, _INFLECTED):
        return measure > 0 or vowels & 1 == 1
    if condition == _AFTER_CONSONANT:
        return size > 1 and vowels & 1 == 0
    if condition == _SILENT_E:
        return measure > 1 or (measure == 1 and not is_short)
    if condition == _ONE_LETTER:
        return size == 1
    return condition == _ALWAYS or measure > (1 if condition == _M_OVER_1 else 0)


@inner_kernel
def _mend(letters: Ints, size: int, is_nltk: bool) -> int:
    """Repair a stem that has lost -ed or -ing: hopp becomes hop, and hop becomes hope."""
    measure, vowels, is_short = _shape(letters, size, is_nltk)
    last = letters[size - 1]
    if size > 1 and last == letters[size - 2] and vowels & 1 == 0 and (is_nltk or last != _Y):
        return size if last in _STAY_DOUBLE else size - 1
    if _tail(letters, size) & 0xFFFF in _TAKE_E or (measure == 1 and is_short):
        letters[size] = _E
        return size + 1
    return size


@inner_kernel
def _shape(letters: Ints, size: int, is_nltk: bool) -> tuple[int, int, bool]:
    """Return the measure, a bit for each vowel among the last three letters, and Porter's *o."""
    measure = vowels = 0
    for at in range(size):
        is_vowel = letters[at] in _VOWELS or (letters[at] == _Y and at > 0 and vowels & 1 == 0)
        measure += vowels & 1 == 1 and not is_vowel
        vowels = (vowels << 1 | is_vowel) & 0b111
    if vowels != 0b010:
        return measure, vowels, False
    return measure, vowels, is_nltk if size == 2 else letters[size - 1] not in _NEVER_SHORT
