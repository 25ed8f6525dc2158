"""The words and word pairs of the table's language, counted over every corpus."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from paraeval.tables.build.parts import CAPITAL, OPENS, Side
from paraeval.text.hashing import sequence_ids

MOST_BIGRAMS = 1_000_000


class Vocabulary(NamedTuple):
    counts: dict[str, int]
    """In sorted order, which numbers the words while a table is built."""
    capitals: dict[str, float]
    """The share of a word's uses that start with a capital, where no punctuation calls for one."""


def count_words(sides: Iterable[Side]) -> Vocabulary:
    uses, inner, capital = Counter[str](), Counter[str](), Counter[str]()
    for side in sides:
        for counter, words in (
            (uses, side.words),
            (inner, side.words[side.flags & OPENS == 0]),
            (capital, side.words[side.flags & (OPENS | CAPITAL) == CAPITAL]),
        ):
            counts = np.bincount(words, minlength=len(side.vocabulary))
            counter.update(dict(zip(side.vocabulary, counts.tolist(), strict=True)))
    capitals = {word: capital[word] / count for word, count in inner.items() if count}
    return Vocabulary(dict(sorted(uses.items())), capitals)


def count_bigrams(sides: Iterable[Side], vocabulary: Vocabulary) -> dict[tuple[str, str], int]:
    """The commonest adjacent words, if seen twice. A sentence that recurs counts once."""
    words = list(vocabulary.counts)
    number = {word: place for place, word in enumerate(words)}
    seen = codes = counts = np.zeros(0, np.int64)
    for side in sides:
        numbers = np.array([number[word] for word in side.vocabulary], np.int64)[side.words]
        ids, firsts = np.unique(sequence_ids(numbers, side.offsets), return_index=True)
        is_new = np.zeros(len(side.offsets) - 1, bool)
        is_new[firsts[~np.isin(ids, seen, assume_unique=True)]] = True
        seen = np.union1d(seen, ids)
        follows = is_new.repeat(np.diff(side.offsets))
        follows[side.offsets[side.offsets < len(numbers)]] = False
        found = (numbers[:-1] * len(words) + numbers[1:])[follows[1:]]
        found, uses = np.unique(found, return_counts=True)
        codes, places = np.unique(np.append(codes, found), return_inverse=True)
        counts = np.bincount(places, np.append(counts, uses)).astype(np.int64)
    kept = np.argsort(-counts, kind="stable")[: min(MOST_BIGRAMS, np.count_nonzero(counts > 1))]
    return {
        (words[code // len(words)], words[code % len(words)]): count
        for code, count in zip(codes[kept].tolist(), counts[kept].tolist(), strict=True)
    }
