"""Whether a summary says only what its source says, judged claim by claim."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean
from typing import Literal

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import ONE, Evidence, Pairing
from paraeval.metrics.shared.neural import NeuralMetric
from paraeval.metrics.support.judge.checker import CHECKSUMS, Checker, signed
from paraeval.metrics.support.judge.judge import Judge, listed_claim
from paraeval.metrics.support.judge.passages import Source
from paraeval.metrics.support.judge.verdicts import SUPPORTED, VERDICTS, fit_checksum
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.with_sources import SourceMetric
from paraeval.models.pinned import INFERENCE, MULTILINGUAL, Pretrained
from paraeval.text.batch import Batch
from paraeval.text.words import find_words
from paraeval_client.errors import InputError

_AS_GOOD_AS_SURE = 0.9
"""A true claim in other words seldom gets more. Without this, a product would punish length."""


def _product(chances: list[float]) -> float:
    return math.prod(min(1.0, chance / _AS_GOOD_AS_SURE) for chance in chances)


_VALUES: dict[str, Callable[[list[float]], float]] = {
    "least": min,
    "mean": fmean,
    "product": _product,
}
"""A row has the number of claims with each verdict, each of these, and the number of segments."""


@dataclass(frozen=True, kw_only=True)
class Faithfulness(SourceMetric[Batch, list[Source]]):
    revision = 3

    value: Literal["least", "mean", "product"] = "least"
    """Of the claims' chances of being supported."""
    table: str | None = None

    def __post_init__(self) -> None:
        if self.tag.code != "en" and not self.runs_model:
            raise InputError(
                f"{self.name} is fitted to English only; faithfulness-deep scores {self.tag}"
            )
        self.judge  # noqa: B018 - a missing or damaged table is refused with the spec

    @cached_property
    def judge(self) -> Judge:
        return Judge(Aligner.nearest(self.resources, self.table, self.tag.code), self.checkers)

    def checkers(self, is_english: bool) -> Sequence[Checker]:
        return ()

    def settings(self) -> dict[str, object]:
        return self.options() | self.judge.aligner.settings | {"fit": fit_checksum(self.runs_model)}

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return prepared.shared(find_words).offsets

    def prepare_sources(self, batch: Batch) -> list[Source]:
        return self.judge.sources(batch)

    def compare_to_sources(
        self, hypotheses: Batch, sources: list[Source], pairing: Pairing
    ) -> Ints:
        summaries = [
            self.judge.statements(hypotheses.texts[own], sources[source])
            for own, source in zip(pairing.hypotheses, pairing.references, strict=True)
        ]
        judgments = self.judge.judge([claim for summary in summaries for claim in summary])
        rows = np.zeros((len(summaries), self.width), np.int64)
        for row, summary in zip(rows, summaries, strict=True):
            chances = []
            for judgment in islice(judgments, len(summary)):
                row[judgment.verdict] += 1
                chances.append(judgment.chance)
            values = (round(join(chances or [0.0]) * ONE) for join in _VALUES.values())
            row[len(VERDICTS) :] = *values, 1
        return rows

    @property
    def width(self) -> int:
        return len(VERDICTS) + len(_VALUES) + 1

    def score(self, totals: Ints) -> Floats:
        column = len(VERDICTS) + list(_VALUES).index(self.value)
        return totals[:, column] / ONE / np.maximum(totals[:, -1], 1)

    def details(self, total: Ints) -> dict[str, float]:
        counts, sums = total[: len(VERDICTS)].tolist(), total[len(VERDICTS) : -1]
        values = dict(zip(_VALUES, (sums / ONE / max(total[-1], 1)).tolist(), strict=True))
        return values | {
            f"{name}_claims": float(n) for name, n in zip(VERDICTS, counts, strict=True)
        }

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        [summary], [text] = hypothesis.texts, references.texts
        stated, claims = self.judge.statements(summary, *self.prepare_sources(references)), []
        for statement, judgment in zip(stated, self.judge.judge(stated), strict=True):
            faults = [] if judgment.verdict == SUPPORTED else judgment.faults()
            claims.append(listed_claim(statement.span, judgment, faults, summary, text))
        return Evidence([], [], claims=claims)


@dataclass(frozen=True, kw_only=True)
class DeepFaithfulness(NeuralMetric[Batch], Faithfulness):
    """`model` names a checker to use in place of ours."""

    revision = 4

    def __post_init__(self) -> None:
        Faithfulness.__post_init__(self)
        super().__post_init__()

    @cached_property
    def _checkers(self) -> list[Checker]:
        if self.model:
            encoder = self.open(Pretrained(self.model, classifier=True))
            return [Checker(encoder, self.model, is_fitted=False)]
        encoders = {each.name: self.open_fitted(each, CHECKSUMS[each]) for each in self._usual}
        return [Checker(encoder, name, is_fitted=True) for name, encoder in encoders.items()]

    @property
    def _usual(self) -> list[Pretrained]:
        """The two models make different mistakes, so English gets both."""
        return [MULTILINGUAL, INFERENCE] if self.tag.code == "en" else [MULTILINGUAL]

    def checkers(self, is_english: bool) -> Sequence[Checker]:
        return self._checkers[: None if is_english else 1]

    def load_models(self) -> None:
        self.evidence(Batch(["A plant was shut."]), Batch(["A factory closed."]))

    def settings(self) -> dict[str, object]:
        own = [self._checkers[0].encoder.checksum] if self.model else []
        return super().settings() | {"model": "+".join(own or map(signed, self._usual))}
