"""References and sources packed for scoring: blank ones dropped, identical ones prepared once."""

import threading
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Bytes, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.with_sources import ReadsSources
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import Texts, running_totals, spanned
from paraeval.text.survey import BLANK_TEXT, UNSPACED_TEXT, survey
from paraeval_client.samples import draw_sample

# The corpus counts describe a request's references, or its sources for a metric that reads no
# references. They follow every metric's own statistics, and add up as those do.
SEGMENTS, BLANK_SEGMENTS, REFERENCES, SQUARED_REFERENCES, UNSPACED_REFERENCES = range(5)
EMPTY_HYPOTHESES = 5
# Sums of the numbers that `identifying` gives to languages: of the one that each segment was scored
# in, and of the one that each mistaken segment is really in.
LANGUAGES, MISTAKEN_SEGMENTS, FOUND_LANGUAGES = range(6, 9)
CORPUS_COUNTS = 9


def row_offsets(texts: list[str], counts: list[int]) -> Ints:
    return np.arange(len(counts) + 1) if len(texts) == len(counts) else running_totals(counts)


class References:
    """Rows of references. Keep one to score against many times: each metric prepares it once."""

    def __init__(self, texts: list[str], counts: list[int]) -> None:
        self.texts = Texts(texts)
        self.offsets = row_offsets(texts, counts)
        self.admitted: set[str] = set()
        """The signatures of the metrics that have had memory to prepare all the texts."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.texts.distinct), default=0)

    @cached_property
    def sample(self) -> list[str]:
        """What decides the language of all the rows."""
        return draw_sample([self.texts.distinct[place] for place in self.texts.places.tolist()])

    @property
    def nbytes(self) -> int:
        """Roughly the memory held, which grows as more metrics prepare the texts."""
        return self.texts.nbytes + self.offsets.nbytes

    def row(self, row: int) -> list[str]:
        return self.texts_of(np.array([row]))

    def texts_of(self, rows: Ints) -> list[str]:
        places = self.texts.places[spanned(self.offsets, rows)]
        return list(map(self.texts.distinct.__getitem__, places.tolist()))

    def first(self, row: int) -> str:
        """The row's first text that is not blank, by which its language is told."""
        return next(filter(str.strip, self.row(row)), "")

    def pair(self, hypotheses: Ints, rows: Ints, normalize: str) -> tuple[Pairing, Ints]:
        """Set each hypothesis against one row. Returns the pairing and the corpus counts."""
        kinds = self.texts.batch(normalize).shared(survey)
        offsets, counts = np.zeros(len(rows) + 1, np.int64), np.zeros(CORPUS_COUNTS, np.int64)
        references = _select(self.texts.places, self.offsets, kinds, rows, offsets, counts)
        return Pairing(hypotheses, references, offsets), counts


class Sources(References):
    """Rows of one source each. Threads can share it, and each metric still prepares it once."""

    def __init__(self, texts: list[str]) -> None:
        super().__init__(texts, [1] * len(texts))
        self.lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self._lock = threading.Lock()

    def prepared_for(self, metric: ReadsSources[Any, Any]) -> Any:
        with self._lock:
            return metric.prepare_sources(self.texts.batch(metric.normalize))


class SourceRows(NamedTuple):
    sources: Sources
    rows: Ints
    """Each hypothesis's row of `sources`."""


@kernel
def _select(
    places: Ints, bounds: Ints, kinds: Bytes, rows: Ints, offsets: Ints, counts: Ints
) -> Ints:
    """Return the rows' references without the blank ones, and fill in `offsets` and `counts`."""
    capacity = 0
    for segment in range(len(rows)):
        capacity += bounds[rows[segment] + 1] - bounds[rows[segment]]
    kept = np.empty(capacity, np.int64)
    size = 0
    for segment in range(len(rows)):
        for at in range(bounds[rows[segment]], bounds[rows[segment] + 1]):
            place = kept[size] = places[at]
            size += kinds[place] != BLANK_TEXT
            counts[UNSPACED_REFERENCES] += kinds[place] == UNSPACED_TEXT
        if size == offsets[segment]:  # All are blank: keep one.
            size += 1
            counts[BLANK_SEGMENTS] += 1
        offsets[segment + 1] = size
        counts[SQUARED_REFERENCES] += (size - offsets[segment]) ** 2
    counts[SEGMENTS], counts[REFERENCES] = len(rows), size
    return kept[:size]
