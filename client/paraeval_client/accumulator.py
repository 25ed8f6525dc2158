"""The exact corpus score of many batches."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from paraeval_client.errors import InputError, check_signature
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import Result, Scores


@dataclass
class Accumulator:
    """Sums statistics across steps and workers, in constant memory. It pickles."""

    totals: dict[str, Part] = field(default_factory=dict)

    def add(self, results: Mapping[str, Result | Part]) -> None:
        """Count what `score` or `measure` returned. If it is refused, nothing is counted."""
        summed = {}
        for spec, result in results.items():
            statistics = list(result.statistics)
            if total := self.totals.get(spec):
                check_signature(spec, total.signature, result.signature)
                # Sums that were saved by an earlier release can lack the last counts.
                statistics = list(map(sum, zip_longest(total.statistics, statistics, fillvalue=0)))
            summed[spec] = Part(result.signature, statistics, [])
        self.totals.update(summed)

    def merge(self, other: Accumulator) -> None:
        self.add(other.totals)

    def results(self, scorer: Any) -> Scores:
        """Score all that was added, without segment scores. `scorer` is a Client or `paraeval`."""
        if not self.totals:
            raise InputError("there are no segments to score")
        results = Scores()
        for spec, total in self.totals.items():
            results[spec] = scorer.finalize(metric=spec, statistics=total.statistics)
            check_signature(spec, total.signature, results[spec].signature)
        return results
