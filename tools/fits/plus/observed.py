"""Texts aligned once, so that scoring them with other parameters costs little."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from paraeval.arrays import Floats
from paraeval.engine import LOCAL_ENGINE
from paraeval.grading.bigrams import bigrams_of
from paraeval.grading.columns import Observations
from paraeval.grading.observations import observe
from paraeval.grading.parameters import Parameters
from paraeval.grading.weighing import rate_observed
from paraeval.metrics.plus import Plus
from paraeval.metrics.shared.overlap import Value
from paraeval.text.batch import Batch, find_distinct


class Observed:
    def __init__(
        self, spec: str, hypotheses: Sequence[str], references: Sequence[Sequence[str]], value: str
    ) -> None:
        metric = LOCAL_ENGINE.metric(spec)
        assert isinstance(metric, Plus)
        self._counts, self._column = (
            np.array(list(map(len, references))),
            get_args(Value).index(value),
        )
        (own, lefts), (others, rights) = map(
            find_distinct, (list(hypotheses), [text for texts in references for text in texts])
        )
        pairs, self._places = np.unique(
            np.column_stack([lefts.repeat(self._counts), rights]), axis=0, return_inverse=True
        )
        left, right = metric.prepare(Batch(own)), metric.prepare(Batch(others))
        index, bigrams = metric.index, bigrams_of(metric.paraphrases)
        sides: list[Observations] = []
        for one, other in pairs.tolist():
            sides += (text.seen for text in observe(index, bigrams, left, one, right, other))
        self.seen, self._bounds = np.concatenate(sides), np.cumsum([0, *map(len, sides)])

    def scores(self, parameters: Parameters) -> Floats:
        """The mean over each segment's references."""
        values = rate_observed(self.seen, self._bounds, parameters)[self._places, self._column]
        means: Floats = np.add.reduceat(values, self._counts.cumsum() - self._counts) / self._counts
        return means
