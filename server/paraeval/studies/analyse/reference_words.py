"""The words and phrases of the references, and which of them each system conveyed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import OTHER_END, OTHER_START
from paraeval.arrays import Bools, Ints
from paraeval.studies.analyse.problems.pairs import Side
from paraeval.studies.analyse.problems.texts import PARTING_MARKS, Texts
from paraeval.terms import facts as fact

LISTED = 10
"""How many words, and how many phrases, are listed in each system's favour."""
_LEAST_LEAD = 2
_LONGEST_PHRASE, _LONGEST_IN_CHARACTERS = 3, 4
_TRIED = 200
_FREQUENCIES = {1: "once", 2: "2–3 times", 4: "4–9 times", 10: "10–99 times", 100: "100+ times"}
_MULTIPLIER = np.int64(0x100000001B3)


class ReferenceWords(NamedTuple):
    """Some references' terms. Each array has an entry for each term."""

    texts: list[str]
    sizes: Ints  # [texts]
    ids: Ints
    is_content: Bools
    is_followed: Bools
    """Whether the next term is in the same text, with no punctuation before it."""
    bounds: Ints  # [terms, 2], in the bytes of its text

    @classmethod
    def of(cls, texts: Texts) -> "ReferenceWords":
        is_followed = texts.is_followed(PARTING_MARKS)
        bounds = (
            texts.facts[:, [fact.START, fact.END]] - texts.batch.packed.offsets[texts.owners, None]
        )
        ids, is_content = texts.ids.copy(), texts.kinds != fact.FUNCTION
        return cls(texts.texts, texts.sizes, ids, is_content, is_followed, bounds)


class Conveyed(NamedTuple):
    """For each term of some references, what one system made of it."""

    is_matched: Bools
    is_followed: Bools
    """Whether it and the next term are both matched, and side by side in the output too."""

    @classmethod
    def of(cls, reference: Side) -> "Conveyed":
        is_matched = reference.is_matched & ~reference.is_contradicted
        starts, ends = reference.alignment[:, OTHER_START], reference.alignment[:, OTHER_END]
        following = np.roll(starts, -1)
        is_beside = (following == ends) | (following == starts)
        return cls(is_matched, is_matched & np.roll(is_matched, -1) & is_beside)


class Occurrences(NamedTuple):
    """Where some words or a phrase stand in the references, and what two systems made of them."""

    label: str
    segments: Ints
    baseline: Bools
    system: Bools


class _Table(NamedTuple):
    """The phrases that occur more than once, with their occurrences grouped by phrase."""

    rows: Ints  # [occurrences], the first term of each
    sizes: Ints  # [occurrences]
    offsets: Ints  # [phrases + 1]
    conveyed: dict[str, Bools]  # [occurrences] for each system


class Vocabulary:
    """All the references' words and phrases, indexed once for any number of pairs of systems."""

    def __init__(
        self,
        parts: Sequence[ReferenceWords],
        conveyed: Mapping[str, Sequence[Conveyed]],
        by_character: bool,
    ) -> None:
        self._texts = [text for part in parts for text in part.texts]
        sizes, ids, is_content, is_followed, self._bounds = (
            np.concatenate(column) for column in list(zip(*parts, strict=True))[1:]
        )
        self._segments = np.arange(len(sizes)).repeat(sizes)
        self._systems = {
            name: Conveyed(*map(np.concatenate, zip(*own, strict=True)))
            for name, own in conveyed.items()
        }
        # "Don't" is two terms, but one word.
        is_word = (np.diff(self._bounds[:, 0], prepend=-1) != 0) | (
            np.diff(self._segments, prepend=-1) != 0
        )
        self._rows = np.flatnonzero(is_word)
        _, places, counts = np.unique(ids[self._rows], return_inverse=True, return_counts=True)
        self._bands = np.searchsorted(list(_FREQUENCIES), counts[places], side="right") - 1
        rows = np.flatnonzero(is_word & is_content)
        self.words = self._table(rows, np.ones_like(rows), ids[rows])
        rows, keys, phrases = self._rows, ids[self._rows], []
        for size in range(2, 1 + (_LONGEST_IN_CHARACTERS if by_character else _LONGEST_PHRASE)):
            kept = is_followed[rows + size - 2]
            rows = rows[kept]
            keys = keys[kept] * _MULTIPLIER + ids[rows + size - 1]
            kept = is_content[rows + size - 1] & is_word[rows + size - 1]
            phrases.append((rows[kept], np.full(kept.sum(), size), keys[kept]))
        self.phrases = self._table(*map(np.concatenate, zip(*phrases, strict=True)))

    def __len__(self) -> int:
        return len(self._rows)

    def by_frequency(self, baseline: str, system: str) -> Iterator[Occurrences]:
        for band, label in enumerate(_FREQUENCIES.values()):
            if len(rows := self._rows[self._bands == band]):
                own = (self._systems[name].is_matched[rows] for name in (baseline, system))
                yield Occurrences(label, self._segments[rows], *own)

    def most_different(self, table: _Table, baseline: str, system: str) -> list[Occurrences]:
        """Rank by McNemar's statistic. A phrase is passed over if listed ones cover much of it."""
        first, second = table.conveyed[baseline], table.conveyed[system]
        leads, disputes = (
            np.diff(np.append(0, values.cumsum())[table.offsets])
            for values in (second.astype(np.int64) - first, first != second)
        )
        strengths, sides = leads / np.sqrt(np.maximum(disputes, 1)), []
        for sign in (1, -1):
            leading = np.flatnonzero(sign * leads >= _LEAST_LEAD)
            listed: list[Occurrences] = []
            is_covered = np.zeros(len(self._segments), bool)
            for phrase in leading[np.argsort(-sign * strengths[leading], kind="stable")[:_TRIED]]:
                own = slice(*table.offsets[phrase : phrase + 2])
                terms = table.rows[own, None] + np.arange(table.sizes[own.start])
                if 2 * is_covered[terms].sum() < terms.size:
                    is_covered[terms] = True
                    segments = self._segments[terms[:, 0]]
                    listed.append(
                        Occurrences(self._spelt(terms[0]), segments, first[own], second[own])
                    )
                if len(listed) == LISTED:
                    break
            sides.append(listed)
        return sides[0] + sides[1][::-1]

    def _table(self, rows: Ints, sizes: Ints, keys: Ints) -> _Table:
        order = keys.argsort(kind="stable")
        counts = np.diff(np.flatnonzero(np.diff(keys[order], prepend=0, append=0)))
        order = order[(counts >= _LEAST_LEAD).repeat(counts)]
        rows, sizes, conveyed = rows[order], sizes[order], {}
        for name, own in self._systems.items():
            joints = np.append(0, own.is_followed.cumsum())
            is_whole = joints[rows + sizes - 1] - joints[rows] == sizes - 1
            conveyed[name] = own.is_matched[rows] & is_whole
        return _Table(rows, sizes, np.append(0, counts[counts >= _LEAST_LEAD].cumsum()), conveyed)

    def _spelt(self, terms: Ints) -> str:
        text, bounds = self._texts[int(self._segments[terms[0]])], self._bounds[terms]
        return text.encode()[bounds.min() : bounds.max()].decode()
