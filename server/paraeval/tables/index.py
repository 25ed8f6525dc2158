"""A table as kernels use it: finding its phrases in a text, and each phrase's paraphrases."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import Arrays, Bools, IntMatrix, Ints, SmallInts
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.tables.format import LEMMAS, STRICT, WORDS, Table
from paraeval.text.batch import Batch
from paraeval.text.hashing import AHEAD, EMPTY, KEY, extend, find_slot, hash_table, prefetch_slot
from paraeval.text.words import find_words, spelling_ids

FULL_STRENGTH = 1000
"""Strengths are whole numbers here, so that they can be sorted on and carried in rows of ints."""

# After its key, a slot has twice the phrase's number, plus 1 if longer phrases begin with it.
_ENTRY = 1
_PHRASE, _START, _LENGTH = range(3)
_NOT_A_PHRASE = -2
_PREFETCHED_WORDS = 3


class PhraseIndex(NamedTuple):
    slots: IntMatrix  # [a power of two, 2], a hash table of phrases and their beginnings
    offsets: Ints  # [phrases + 1], into the two arrays below
    paraphrases: SmallInts
    strengths: SmallInts


class Occurrences(NamedTuple):
    """A table's phrases in a batch. Text `i` has those from `offsets[i]` to `offsets[i + 1]`."""

    phrases: Ints
    starts: Ints  # counted from the text's first word
    lengths: Ints
    offsets: Ints  # [texts + 1]


def strict_index(table: Table) -> Arrays:
    """Index the pairs that are clean enough to count in full, by their words as written.

    For a table of lemmas, `forms` is [2, forms]: sorted ids, and their lemmas'. Each such lemma is
    its own paraphrase, so that its forms match.
    """
    strict, ids = table.strength >= STRICT, spelling_ids(table.words)
    forms = ids[table.lemmas[: None if table.phrases_are == LEMMAS else 0]]
    lemmas, words = np.unique(forms[:, 1]), find_words(Batch(whole_words(table)))
    lengths = np.diff(table.phrase_offsets), np.ones_like(lemmas), np.diff(words.offsets)
    themselves = np.arange(len(lemmas), dtype=np.int32).repeat(2) + len(lengths[0])
    index = build_index(
        np.concatenate([ids[table.phrase_words], lemmas, words.ids]),
        np.append(0, np.concatenate(lengths).cumsum()),
        np.vstack([table.pairs[strict], themselves.reshape(-1, 2)]),
        np.append(table.strength[strict], np.ones(len(lemmas), np.float32)),
        has_whole_words(table),
    )
    return {**index, "forms": forms[forms[:, 0].argsort()].T}


def has_whole_words(table: Table | None) -> bool:
    return table is not None and table.phrases_are == WORDS


def whole_words(table: Table) -> list[str]:
    """Words that may have no paraphrase, but keep their characters from being read as others."""
    return table.words if has_whole_words(table) else []


def empty_index() -> Arrays:
    nothing, no_pairs = np.zeros(0, np.int64), np.zeros((0, 2), np.int32)
    index = build_index(nothing, np.zeros(1, np.int64), no_pairs, np.zeros(0, "f4"), False)
    return {**index, "forms": nothing.reshape(2, 0)}


def build_index(
    ids: Ints, offsets: Ints, pairs: SmallInts, strength: NDArray[np.float32], all_phrases: bool
) -> Arrays:
    """Return the fields of a `PhraseIndex`.

    Phrase `i` is `ids[offsets[i]:offsets[i + 1]]`. Phrases with the same ids become one, and keep
    their strongest link to each paraphrase. Only with `all_phrases` are those without any found.
    """
    lengths = np.diff(offsets)
    keys = _running_keys(ids, offsets)
    ends = keys[offsets[1:][pairs] - 1]  # [pairs, 2]
    differ = (ends[:, 0] != ends[:, 1]) | (pairs[:, 0] == pairs[:, 1])
    differ &= (lengths[pairs] > 0).all(axis=1)
    is_found = (lengths > 0) & all_phrases
    is_found[pairs[differ]] = True
    phrase_keys, places = np.unique(keys[offsets[1:][is_found] - 1], return_inverse=True)
    numbers = places[(is_found.cumsum() - 1)[pairs[differ]]]
    is_beginning = is_found.repeat(lengths)
    is_beginning[offsets[1:][lengths > 0] - 1] = False
    return {
        "slots": _phrase_table(phrase_keys, keys[is_beginning]),
        **_links(numbers, strength[differ], len(phrase_keys)),
    }


def _links(pairs: Ints, strength: NDArray[np.float32], phrases: int) -> Arrays:
    sources, targets = np.concatenate([pairs, pairs[:, ::-1]]).T
    strengths = np.tile(np.rint(strength * FULL_STRENGTH).astype(np.int32), 2)
    strongest_first = np.argsort(-strengths, kind="stable")
    _, firsts = np.unique((sources * phrases + targets)[strongest_first], return_index=True)
    kept = strongest_first[firsts]
    return {
        "offsets": np.searchsorted(sources[kept], np.arange(phrases + 1)),
        "paraphrases": targets[kept].astype(np.int32),
        "strengths": strengths[kept],
    }


@kernel
def _running_keys(ids: Ints, offsets: Ints) -> Ints:
    """Return [words]: the id of each phrase's words up to this one."""
    keys = np.empty(len(ids), np.int64)
    for phrase in range(len(offsets) - 1):
        key = EMPTY
        for word in range(offsets[phrase], offsets[phrase + 1]):
            keys[word] = key = extend(key, ids[word])
    return keys


def _phrase_table(phrases: Ints, beginnings: Ints) -> Ints:
    """Both arguments are keys, and the phrases' are distinct."""
    keys, places = np.unique(np.append(phrases, beginnings), return_inverse=True)
    entries = np.full(len(keys), _NOT_A_PHRASE)
    entries[places[: len(phrases)]] = 2 * np.arange(len(phrases))
    entries[places[len(phrases) :]] |= 1
    return hash_table(np.column_stack([keys, entries]))


@kernel
def find_phrases(
    slots: IntMatrix, ids: Ints, begins_sentence: Bools, texts: Ints, shortest: int, cuts: bool
) -> Occurrences:
    """Find every phrase of `shortest` words or more that lies within one sentence.

    With `cuts`, the text is cut into its longest phrases from the left, and only those count.
    """
    offsets, found = np.zeros(len(texts), np.int64), np.empty((3, 2 * len(ids)), np.int64)
    _list_phrases(slots, ids, begins_sentence, texts, shortest, found, offsets)
    if offsets[len(texts) - 1] > found.shape[1]:
        found = np.empty((3, offsets[len(texts) - 1]), np.int64)
        _list_phrases(slots, ids, begins_sentence, texts, shortest, found, offsets)
    count = _keep_longest(found, offsets) if cuts else offsets[len(texts) - 1]
    phrases, starts, lengths = found[_PHRASE], found[_START], found[_LENGTH]
    return Occurrences(phrases[:count], starts[:count], lengths[:count], offsets)


@leaf_kernel
def _list_phrases(
    slots: IntMatrix,
    ids: Ints,
    begins: Bools,
    texts: Ints,
    shortest: int,
    found: IntMatrix,
    offsets: Ints,
) -> None:
    """`found` is [3, capacity]. What does not fit is only counted."""
    keys, count = slots[:, KEY], 0
    for text in range(len(texts) - 1):
        for start in range(texts[text], texts[text + 1]):
            _prefetch_phrases(slots, ids, start + AHEAD)
            key = EMPTY
            for word in range(start, texts[text + 1]):
                key = extend(key, ids[word])
                slot = find_slot(keys, keys, key)
                if keys[slot] != key or (word > start and begins[word]):
                    break
                entry, length = slots[slot, _ENTRY], word + 1 - start
                if count < found.shape[1]:
                    found[_PHRASE, count], found[_START, count] = entry >> 1, start - texts[text]
                    found[_LENGTH, count] = length
                count += entry >= 0 and length >= shortest
                if not entry & 1:
                    break
        offsets[text + 1] = count


@leaf_kernel
def _keep_longest(found: IntMatrix, offsets: Ints) -> int:
    """Phrases are listed by their starts, the shortest first. Returns how many are left."""
    count = first = 0
    for text in range(1, len(offsets)):
        end, reached = offsets[text], 0
        for at in range(first, end):
            start = found[_START, at]
            if start >= reached and (at + 1 == end or found[_START, at + 1] > start):
                reached = start + found[_LENGTH, at]
                for row in (_PHRASE, _START, _LENGTH):
                    found[row, count] = found[row, at]
                count += 1
        offsets[text], first = count, end
    return count


@leaf_kernel
def _prefetch_phrases(slots: IntMatrix, ids: Ints, start: int) -> None:
    if start + _PREFETCHED_WORDS <= len(ids):
        key = EMPTY
        for length in range(_PREFETCHED_WORDS):
            key = extend(key, ids[start + length])
            prefetch_slot(slots, key)
