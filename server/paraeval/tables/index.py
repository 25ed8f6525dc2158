"""A table as kernels use it: finding its phrases in a text, and each phrase's paraphrases."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import Arrays, Bools, IntMatrix, Ints, SmallInts
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.tables.format import STRICT, Table
from paraeval.text.hash_tables import AHEAD, KEY, find_slot, hash_table, prefetch_slot
from paraeval.text.hashing import EMPTY, extend
from paraeval.text.words import spelling_ids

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
    """Index the pairs that are clean enough to count in full, by their words as written."""
    strict = table.strength >= STRICT
    words = spelling_ids(table.words)[table.phrase_words]
    return build_index(words, table.phrase_offsets, table.pairs[strict], table.strength[strict])


def empty_index() -> Arrays:
    return build_index(
        np.zeros(0, np.int64), np.zeros(1, np.int64), np.zeros((0, 2), np.int32), np.zeros(0, "f4")
    )


def build_index(
    ids: Ints, offsets: Ints, pairs: SmallInts, strength: NDArray[np.float32]
) -> Arrays:
    """Return the fields of a `PhraseIndex`.

    Phrase `i` is `ids[offsets[i]:offsets[i + 1]]`. Phrases with the same ids become one, and keep
    their strongest link to each paraphrase.
    """
    lengths = np.diff(offsets)
    keys = _running_keys(ids, offsets)
    ends = keys[offsets[1:][pairs] - 1]  # [pairs, 2]
    differ = (ends[:, 0] != ends[:, 1]) & (lengths[pairs] > 0).all(axis=1)
    phrase_keys, numbers = np.unique(ends[differ], return_inverse=True)
    is_beginning = np.isin(np.arange(len(lengths)), pairs[differ]).repeat(lengths)
    is_beginning[offsets[1:][lengths > 0] - 1] = False
    return {
        "slots": _phrase_table(phrase_keys, np.unique(keys[is_beginning])),
        **_links(numbers.reshape(-1, 2), strength[differ], len(phrase_keys)),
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
    """Both arguments are sorted and distinct keys."""
    keys = np.union1d(phrases, beginnings)
    entries = np.full(len(keys), _NOT_A_PHRASE)
    entries[keys.searchsorted(phrases)] = 2 * np.arange(len(phrases))
    entries[keys.searchsorted(beginnings)] += 1
    return hash_table(np.column_stack([keys, entries]))


@kernel
def find_phrases(
    slots: IntMatrix, ids: Ints, begins_sentence: Bools, texts: Ints, shortest: int
) -> Occurrences:
    """Find every phrase of `shortest` words or more that lies within one sentence."""
    offsets, capacity = np.zeros(len(texts), np.int64), 2 * len(ids)
    while True:
        found = np.empty((3, capacity), np.int64)
        _list_phrases(slots, ids, begins_sentence, texts, shortest, found, offsets)
        count = offsets[len(texts) - 1]
        if count <= capacity:
            phrases, starts, lengths = found[_PHRASE], found[_START], found[_LENGTH]
            return Occurrences(phrases[:count], starts[:count], lengths[:count], offsets)
        capacity = count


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
def _prefetch_phrases(slots: IntMatrix, ids: Ints, start: int) -> None:
    if start + _PREFETCHED_WORDS <= len(ids):
        key = EMPTY
        for length in range(_PREFETCHED_WORDS):
            key = extend(key, ids[start + length])
            prefetch_slot(slots, key)
