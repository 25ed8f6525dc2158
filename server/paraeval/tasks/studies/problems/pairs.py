"""Hypotheses aligned with their references, as the detectors read them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.analysis import facts as fact
from paraeval.analysis.scanning import spell
from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.graded.bigrams import bigrams_of
from paraeval.metrics.graded.metrics import Graded
from paraeval.tasks.studies.problems.alignment import FAULT, align_pairs
from paraeval.text.batch import Batch, Derived
from paraeval.text.originals import Original
from paraeval_client.results.scores import Span

MOST_SPANS = 20
"""Of one side of one fault."""
CHARACTERS_PER_WORD = 1.6
"""In a script without spaces."""
_IS_MATCH = ~np.isin(np.arange(matches.ANTONYM + 1), [matches.UNMATCHED, matches.RELATED, matches.ANTONYM])
_QUOTED_CHARACTERS, _QUOTED_SPANS = 60, 3
_LONGEST_TRANSLATION = 4
"""In terms, relative to its source."""
_SCATTER = np.int64(0x2545F4914F6CDD1D)


class Fault(NamedTuple):
    note: str
    hypothesis: list[Span]
    reference: list[Span]


Faults = Iterator[tuple[int, Fault]]
"""Each with its pair's place in the batch."""


class Texts:
    """A batch's terms. Text `i` has the rows from `offsets[i]` up to `offsets[i + 1]`."""

    def __init__(self, given: list[str], metric: Graded) -> None:
        self.given, self.batch, self.metric = given, Batch(given), metric
        self.texts, self.prepared = self.batch.texts, metric.prepare(self.batch)
        self.facts, self.offsets = self.prepared.terms.facts, self.prepared.terms.offsets
        self.stems, self.sizes = self.prepared.stems, np.diff(self.offsets)
        self.ids, self.kinds, self.flags = self.facts.T[[fact.ID, fact.KIND, fact.FLAGS]]
        self.owners = np.arange(len(given)).repeat(self.sizes)
        self._derived: dict[Hashable, Any] = {}

    def shared(self, derive: Callable[["Texts"], Derived]) -> Derived:
        """Return `derive(self)`, computed once for all the systems and detectors that ask."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        derived: Derived = self._derived[derive]
        return derived

    def rows(self, text: int) -> slice:
        return slice(*self.offsets[text : text + 2].tolist())

    def has(self, flags: int) -> Bools:
        chosen: Bools = self.flags & flags != 0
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
        return rows.start + int(np.append(0, best[rows.start : end] <= 0).nonzero()[0].max(initial=0)), end

    def shares(self, other: "Texts", chosen: Bools, *, by_stem: bool = False) -> Bools:
        """Return [terms]: the chosen ones that the other text of their pair has too."""
        known = other.shared(_sorted_stems if by_stem else _sorted_ids)
        keys = (self.stems if by_stem else self.ids)[chosen] + self.owners[chosen] * _SCATTER
        found = chosen.copy()
        found[chosen] = known[known[:-1].searchsorted(keys)] == keys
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
        if text not in self._derived:
            self._derived[text] = Original(self.given[text], self.texts[text])
        original: Original = self._derived[text]
        return original.span(Span(start, end, ""))

    def spelt(self, rows: list[int]) -> list[str]:
        """Some terms as they are compared, in lower case."""
        return spell(self.prepared.terms, np.array(rows, np.int64))

    def by_text(self, chosen: Bools) -> defaultdict[int, list[int]]:
        """The rows of the chosen terms, for each text that has any."""
        rows = defaultdict(list)
        for text, row in zip(self.owners[chosen].tolist(), places(chosen), strict=True):
            rows[text].append(row)
        return rows


def _sorted_ids(texts: Texts) -> Ints:
    return np.append(np.sort(texts.ids + texts.owners * _SCATTER), 0)


def _sorted_stems(texts: Texts) -> Ints:
    return np.append(np.sort(texts.stems + texts.owners * _SCATTER), 0)


def in_words(texts: Texts) -> Floats:
    """Return [terms]: how much of a word each is."""
    return np.where(texts.has(fact.IS_UNSPACED), 1 / CHARACTERS_PER_WORD, 1.0)


class Side(NamedTuple):
    """One side's terms, and what the alignment says of each."""

    texts: Texts
    alignment: Ints  # [terms, matches.COLUMNS + 1]
    is_matched: Bools

    @classmethod
    def of(cls, texts: Texts, alignment: Ints) -> "Side":
        return cls(texts, alignment, _IS_MATCH[alignment[:, matches.TIER]])

    @property
    def faults(self) -> Ints:
        return self.alignment[:, FAULT]

    def counterpart(self, row: int, other: "Side") -> range | None:
        """The other text's rows between the partners of the nearest matches around a term.

        None if those are far from the term or from each other, or in the wrong order.
        """
        text = int(self.texts.owners[row])
        own, theirs = self.texts.rows(text), other.texts.rows(text)
        ends = []
        for step, column, edge in [
            (-1, matches.OTHER_END, theirs.start),
            (1, matches.OTHER_START, theirs.stop),
        ]:
            for near in range(row + step, row + step * (matches.REACH + 1), step):
                if not own.start <= near < own.stop:
                    ends.append(edge)
                    break
                if self.is_matched[near]:
                    ends.append(theirs.start + int(self.alignment[near, column]))
                    break
        is_close = len(ends) == 2 and 0 <= ends[1] - ends[0] <= 2 * matches.REACH
        return range(*ends) if is_close else None


class Pairs(NamedTuple):
    """An absent reference or source is an empty text."""

    hypothesis: Side
    reference: Side
    sources: Texts

    @classmethod
    def aligned(cls, hypotheses: Texts, references: Texts, sources: Texts) -> "Pairs":
        by = hypotheses.metric
        own, others = align_pairs(
            by.index, bigrams_of(by.paraphrases), hypotheses.prepared, references.prepared
        )
        return cls(Side.of(hypotheses, own), Side.of(references, others), sources)

    @property
    def has_source(self) -> Bools:
        """Return [pairs]. A column called `source` may hold no more than the name of a data set."""
        plausible: Bools = self.sources.sizes * _LONGEST_TRANSLATION > self.reference.texts.sizes
        return plausible


def places(chosen: Bools) -> list[int]:
    return np.flatnonzero(chosen).tolist()


def quoted(*spans: Span) -> str:
    """The first few spans, shortened and in quotation marks, for a note."""
    texts = list(dict.fromkeys(" ".join(span.text.split()) for span in spans))
    shown = [
        f'"{text[:_QUOTED_CHARACTERS]}{"…" * (len(text) > _QUOTED_CHARACTERS)}"'
        for text in texts[:_QUOTED_SPANS]
    ]
    return ", ".join(shown + ["…"] * (len(texts) > _QUOTED_SPANS))


def exchanged(hypothesis: list[Span], reference: list[Span]) -> Fault:
    """The fault of having the one words in place of the others. Either may be none."""
    if hypothesis and reference:
        note = f"has {quoted(*hypothesis)} for {quoted(*reference)}"
    else:
        note = f"adds {quoted(*hypothesis)}" if hypothesis else f"lacks {quoted(*reference)}"
    return Fault(note, hypothesis, reference)
