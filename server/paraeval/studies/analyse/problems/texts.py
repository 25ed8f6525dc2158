"""A batch of analysed texts, with the array operations that the detectors share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.faults import MOST_SPANS
from paraeval.terms import facts as fact
from paraeval.terms.characters import JOINER
from paraeval.terms.scanning import spell
from paraeval.text.batch import Batch, Derived
from paraeval.text.originals import Original
from paraeval_client.results.scores import Span

PARTING_MARKS = fact.MARKS & ~(1 << JOINER)
_CHARACTERS_PER_WORD = 1.6
"""In a script without spaces."""
_FILTER_SIZE = 1 << 18
_SCATTER = np.int64(0x2545F4914F6CDD1D)
"""Added to an id once for each text before its own, so that one search serves all the texts."""


class Texts:
    """A batch's terms. Text `i` has the rows from `offsets[i]` up to `offsets[i + 1]`."""

    def __init__(self, given: list[str], metric: Plus) -> None:
        self.given, self.batch, self.metric = given, Batch(given), metric
        self.texts, self.prepared = self.batch.texts, metric.prepare(self.batch)
        self.facts, self.offsets = self.prepared.terms.facts, self.prepared.terms.offsets
        self.stems, self.sizes = self.prepared.stems, np.diff(self.offsets)
        self.ids, self.kinds, self.flags = self.facts.T[[fact.ID, fact.KIND, fact.FLAGS]]
        self.owners = np.arange(len(given)).repeat(self.sizes)
        self._bounds: list[int] = self.offsets.tolist()
        self._derived: dict[Hashable, Any] = {}

    def shared(self, derive: Callable[..., Derived], *settings: Hashable) -> Derived:
        """Return `derive(self, *settings)`, computed once for all the systems and detectors."""
        if (key := (derive, settings)) not in self._derived:
            self._derived[key] = derive(self, *settings)
        derived: Derived = self._derived[key]
        return derived

    def rows(self, text: int) -> slice:
        return slice(self._bounds[text], self._bounds[text + 1])

    def around(self, row: int, reach: int) -> range:
        """The rows within `reach` of this one, in its text."""
        bounds = self.rows(int(self.owners[row]))
        return range(max(bounds.start, row - reach), min(bounds.stop, row + reach + 1))

    def has(self, flags: int) -> Bools:
        chosen: Bools = self.flags & flags != 0
        return chosen

    def is_followed(self, marks: int = 0) -> Bools:
        """Return [terms]: whether another follows in its text, with none of these marks between."""
        chosen: Bools = (np.diff(self.owners, append=-1) == 0) & ~self.has(marks)
        return chosen

    def count(self, chosen: Bools) -> Ints:
        """Return [texts]: how many of the chosen terms each has."""
        return np.bincount(self.owners[chosen], minlength=len(self.sizes))

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.owners, values, len(self.sizes)).astype(np.float64)

    def greatest(self, values: Floats) -> Floats:
        """Return [texts]: the greatest value of each one's terms, and at least 0."""
        found = np.maximum.reduceat(np.append(values, 0), self.offsets[:-1])
        return np.where(self.sizes > 0, np.maximum(found, 0), 0)

    def running(self, values: Floats) -> Floats:
        """Return [terms]: the sum of the values from the start of each one's text up to it."""
        sums = np.append(0, values.cumsum())
        within: Floats = sums[1:] - sums[self.offsets[:-1]].repeat(self.sizes)
        return within

    def best_runs(self, gains: Floats) -> Floats:
        """Return [terms]: the greatest sum of gains over a run of terms that ends with each."""
        # Each text starts lower than all before it, so that no run reaches back into them.
        sums = self.running(gains)
        floors = -self.owners * (1 + 2 * np.abs(sums).max(initial=0))
        best: Floats = sums + floors - np.minimum.accumulate(np.minimum(sums, 0) + floors)
        return best

    def best_run(self, text: int, best: Floats) -> tuple[int, int]:
        """The rows of the best run in a text, given the `best_runs`."""
        rows = self.rows(text)
        end = rows.start + int(best[rows].argmax()) + 1
        before = places(best[rows.start : end] <= 0)
        return rows.start + (before[-1] + 1 if before else 0), end

    def shares(self, other: "Texts", chosen: Bools) -> Bools:
        """Return [terms]: the chosen ones that the other text of their pair has too."""
        found = chosen.copy()
        keys = self.ids[chosen] + self.owners[chosen] * _SCATTER
        found[chosen] = is_among(keys, other.shared(_ordered_keys))
        return found

    def bigrams(self) -> Ints:
        """Return [terms]: a hash of each term, the one before it, and their text."""
        keys: Ints = np.roll(self.ids, 1) * 31 + self.ids + self.owners * _SCATTER
        keys[self.offsets[:-1][self.sizes > 0]] = np.flatnonzero(self.sizes)
        return keys

    def span(self, first: int, end: int) -> Span:
        """The characters of some rows of one text."""
        text, (data, offsets) = int(self.owners[first]), self.batch.packed
        starts, ends = self.facts[first:end, fact.START : fact.END + 1].T.tolist()
        before = len(data[offsets[text] : min(starts)].tobytes().decode())
        size = len(data[min(starts) : max(ends)].tobytes().decode())
        return self.characters(text, before, before + size)

    def spans(self, rows: Iterable[int]) -> list[Span]:
        """A span for each run of neighbouring rows, which are in order and in one text."""
        runs: list[list[int]] = []
        for row in rows:
            if runs and runs[-1][1] == row:
                runs[-1][1] += 1
            else:
                runs.append([row, row + 1])
        return [self.span(*run) for run in runs[:MOST_SPANS]]

    def characters(self, text: int, start: int, end: int) -> Span:
        """A stretch of a normalised text, where the caller's text has it."""
        return self.shared(_original, text).span(Span(start, end, ""))

    def spelt(self, rows: Sequence[int]) -> list[str]:
        """Some terms as they are compared, in lower case."""
        return spell(self.prepared.terms, np.array(rows, np.int64))

    def by_text(self, chosen: Bools) -> defaultdict[int, list[int]]:
        """The rows of the first `MOST_SPANS` chosen terms, for each text that has any."""
        rows = defaultdict[int, list[int]](list)
        for text, row in zip(self.owners[chosen].tolist(), places(chosen), strict=True):
            if len(rows[text]) < MOST_SPANS:
                rows[text].append(row)
        return rows


def _original(texts: Texts, text: int) -> Original:
    return Original(texts.given[text], texts.texts[text])


def _ordered_keys(texts: Texts) -> Ints:
    return np.sort(texts.ids + texts.owners * _SCATTER)


def is_among(keys: Ints, ordered: Ints) -> Bools:
    """As `np.isin`, which would sort both arrays on every call."""
    # A table of the low bits rules out most keys, far quicker than a search does.
    has_bits = np.zeros(_FILTER_SIZE, bool)
    has_bits[ordered & (_FILTER_SIZE - 1)] = True
    found: Bools = has_bits[keys & (_FILTER_SIZE - 1)]
    found[found] = np.append(ordered, 0)[ordered.searchsorted(keys[found])] == keys[found]
    return found


def in_words(texts: Texts) -> Floats:
    """Return [terms]: how much of a word each is."""
    return np.where(texts.has(fact.IS_UNSPACED), 1 / _CHARACTERS_PER_WORD, 1.0)


def places(chosen: Bools) -> list[int]:
    return np.flatnonzero(chosen).tolist()
