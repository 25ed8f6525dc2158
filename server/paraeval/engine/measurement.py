"""From rows of statistics to results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, IntMatrix, Ints
from paraeval.engine.identifying import check_counted_language
from paraeval.engine.references import (
    BLANK_SEGMENTS,
    CORPUS_COUNTS,
    EMPTY_HYPOTHESES,
    REFERENCES,
    SEGMENTS,
    SQUARED_REFERENCES,
    UNSPACED_REFERENCES,
)
from paraeval.metrics.averaged import Averaged
from paraeval.metrics.contract import Metric
from paraeval.runtime.kernels import kernel
from paraeval_client.errors import InputError
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import Result


class Measurement(NamedTuple):
    """One metric's statistics on a corpus, or on part of one. It has the fields of a `Part` too."""

    metric: Metric[Any]
    rows: Ints  # [segments, metric.width]
    corpus_counts: Ints  # [CORPUS_COUNTS]
    own_scores: dict[int, float] | None = None
    """Of the segments in another language. Their `rows` keep to the signature, like the rest."""
    has_odd_lines_only: bool = False
    """Whether those have one text for each language, which does not make a call's rows mixed."""

    @property
    def signature(self) -> str:
        return self.metric.signature

    @property
    def statistics(self) -> list[int]:
        """The summed rows, then the corpus counts. Those of the parts add up to the whole."""
        return [*self._total().tolist(), *self.corpus_counts.tolist()]

    @property
    def segments(self) -> list[float]:
        return self.segment_scores().tolist()  # type: ignore[no-any-return]

    def segment_scores(self) -> Floats:
        scores = self.metric.segment_scores(self.rows)
        if self.own_scores:
            scores[list(self.own_scores)] = list(self.own_scores.values())
        return scores

    def part(self) -> Part:
        return Part(self.signature, self.statistics, self.segments)

    def result(self) -> Result:
        counts, is_odd = self.corpus_counts.tolist(), self.has_odd_lines_only
        return finalize(self.metric, self._total(), counts, self.segments, is_odd)

    def _total(self) -> Ints:
        total = np.zeros(self.rows.shape[1], np.int64)
        _add_rows(self.rows, total)
        return total


def finalize(
    metric: Metric[Any],
    total: Ints,
    counts: list[int],
    segments: list[float],
    has_odd_lines_only: bool = False,
) -> Result:
    """Turn a whole corpus's [width] summed rows and its corpus counts into its result."""
    if counts[SEGMENTS] == 0:
        raise InputError("there are no segments to score")
    if not has_odd_lines_only:
        check_counted_language(metric, counts)
    check_script(metric, counts)
    details = metric.details(total)
    if metric.needs:
        details[f"blank_{metric.subject}"] = float(counts[BLANK_SEGMENTS])
    if len(counts) > EMPTY_HYPOTHESES:
        details["empty_hypotheses"] = float(counts[EMPTY_HYPOTHESES])
    return Result(
        score=metric.score(total[np.newaxis]).item(),
        segments=segments,
        details=details,
        signature=metric.signature,
        sacrebleu_signature=metric.sacrebleu_signature(_references_per_segment(counts)),
        statistics=total.tolist() + counts,
    )


def check_statistics(metric: Metric[Any], statistics: list[int]) -> None:
    """Refuse sums that come from a caller and cannot be this metric's.

    Sums that were saved by release 0.1.0 end before the count of empty hypotheses.
    """
    if len(statistics) - metric.width not in (EMPTY_HYPOTHESES, CORPUS_COUNTS):
        raise InputError(
            f"{metric.name} has {metric.width + CORPUS_COUNTS} statistics, not {len(statistics)}"
        )
    signed = metric.width if isinstance(metric, Averaged) else 0
    if min(statistics[signed:]) < 0 or max(map(abs, statistics)) >= 2**63:
        raise InputError("statistics must be counts from 0 to 2^63")


def check_script(metric: Metric[Any], counts: Sequence[int]) -> None:
    """Refuse references that mostly lack word spaces, unless the metric can segment them."""
    written = counts[REFERENCES] - counts[BLANK_SEGMENTS]
    if 2 * counts[UNSPACED_REFERENCES] > written and metric.unspaced_remedy:
        raise InputError(
            f"most {metric.subject} are in a script without word spaces, so {metric.name} "
            f"needs {metric.unspaced_remedy}"
        )


@kernel
def _add_rows(rows: IntMatrix, total: Ints) -> None:
    """Add the rows to `total`. numpy's sum is slow to start, and slow on narrow rows."""
    for row in range(len(rows)):
        for column in range(len(total)):
            total[column] += rows[row, column]


def _references_per_segment(counts: Sequence[int]) -> int | None:
    has_no_variance = counts[SQUARED_REFERENCES] * counts[SEGMENTS] == counts[REFERENCES] ** 2
    return counts[REFERENCES] // counts[SEGMENTS] if has_no_variance else None
