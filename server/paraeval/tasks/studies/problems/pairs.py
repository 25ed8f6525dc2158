"""Hypotheses aligned with their references, as the detectors read them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paraeval.alignment import matches
from paraeval.analysis import facts as fact
from paraeval.arrays import Bools, Ints
from paraeval.metrics.graded.bigrams import bigrams_of
from paraeval.metrics.graded.metrics import Graded
from paraeval.tasks.studies.problems.alignment import FAULT, align_pairs
from paraeval.text.batch import Batch
from paraeval.text.originals import Original
from paraeval_client.results.scores import Span

MOST_SPANS = 20
"""Of one side of one fault."""
_QUOTED_CHARACTERS, _QUOTED_SPANS = 60, 3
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
        self.given, self.batch = given, Batch(given)
        self.texts, self.prepared = self.batch.texts, metric.prepare(self.batch)
        self.facts, self.offsets = self.prepared.terms.facts, self.prepared.terms.offsets
        self.stems, self.sizes = self.prepared.stems, np.diff(self.offsets)
        self.kinds, self.flags = self.facts[:, fact.KIND].copy(), self.facts[:, fact.FLAGS].copy()
        self.owners = np.arange(len(given)).repeat(self.sizes)

    def rows(self, text: int) -> slice:
        return slice(int(self.offsets[text]), int(self.offsets[text + 1]))

    def has(self, flags: int) -> Bools:
        chosen: Bools = self.flags & flags != 0
        return chosen

    def count(self, chosen: Bools) -> Ints:
        """Return [texts]: how many of the chosen terms each has."""
        return np.bincount(self.owners[chosen], minlength=len(self.given))

    def ends_with(self, flags: int) -> Bools:
        """Return [texts]: whether each one's last term has any of these flags."""
        chosen: Bools = (np.append(0, self.flags)[self.offsets[1:]] & flags != 0) & (self.sizes > 0)
        return chosen

    def keys(self, column: int) -> Ints:
        """Hash a column of each term together with its text, to search all the texts at once."""
        keys: Ints = self.facts[:, column] + self.owners * _SCATTER
        return keys

    def shares(self, other: "Texts", chosen: Bools) -> Bools:
        """Return [terms]: the chosen ones whose word is in the other text of their pair."""
        found, known = chosen.copy(), other._sorted_words
        keys = self.facts[chosen, fact.ID] + self.owners[chosen] * _SCATTER
        found[chosen] = known[known[:-1].searchsorted(keys)] == keys
        return found

    @cached_property
    def _sorted_words(self) -> Ints:
        return np.append(np.sort(self.keys(fact.ID)), 0)

    def span(self, first: int, end: int) -> Span:
        """The characters of some rows of one text."""
        text, (data, offsets) = int(self.owners[first]), self.batch.packed
        bounds = self.facts[first:end, fact.START].min(), self.facts[first:end, fact.END].max()
        start, stop = (len(data[offsets[text] : at].tobytes().decode()) for at in bounds)
        return self.characters(text, start, stop)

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
        return Original(self.given[text], self.texts[text]).span(Span(start, end, ""))


class Side(NamedTuple):
    """One side's terms, and what the alignment says of each."""

    texts: Texts
    alignment: Ints  # [terms, matches.COLUMNS + 1]
    is_matched: Bools

    @classmethod
    def of(cls, texts: Texts, alignment: Ints) -> "Side":
        tiers = alignment[:, matches.TIER]
        return cls(texts, alignment, (tiers != matches.UNMATCHED) & (tiers < matches.RELATED))

    @property
    def faults(self) -> Ints:
        return self.alignment[:, FAULT]


class Pairs(NamedTuple):
    """An absent reference or source is an empty text."""

    hypothesis: Side
    reference: Side
    sources: Texts
    metric: Graded

    @classmethod
    def aligned(cls, hypotheses: Texts, references: Texts, sources: Texts, by: Graded) -> "Pairs":
        own, others = align_pairs(
            by.index, bigrams_of(by.paraphrases), hypotheses.prepared, references.prepared
        )
        return cls(Side.of(hypotheses, own), Side.of(references, others), sources, by)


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
