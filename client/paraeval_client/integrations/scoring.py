"""What the adapters share: their metrics, and who computes them."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from paraeval_client.client import Client
from paraeval_client.errors import InputTypeError
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import MetricInfo, Result, empty_notice
from paraeval_client.segments import (
    checked_segments,
    metric_name,
    sample_of,
    spec_list,
)

Scorer = Client | str | Sequence[str] | ModuleType | None
"""A client, an address, replicas' addresses, or the module `paraeval`.

None is the server at PARAEVAL_SERVER if that is set, else `paraeval` if that is installed, else
the server at the default address.
"""


class Scoring:
    """Metrics and their scorer. It pickles, and every copy must give the same signatures."""

    def __init__(self, metrics: Iterable[str], scorer: Scorer) -> None:
        specs = spec_list(metrics)
        self._client = _connect(scorer)
        self.measure: Callable[..., dict[str, Part]] = (
            partial(self._client.measure, metrics=specs)
            if self._client
            else self.scorer.BatchScorer(metrics=specs, threads=None).measure
        )
        # A wrong spec or address fails here, and not hours later at the first validation.
        self.empty = self.measure(hypotheses=[], references=[])
        offered = {info.name: info for info in self.scorer.list_metrics()}
        self.infos: dict[str, MetricInfo] = {spec: offered[metric_name(spec)] for spec in specs}
        self.needs = {need for info in self.infos.values() for need in info.needs}

    @property
    def scorer(self) -> Any:
        return self._client or import_module("paraeval")

    def finalize(self, spec: str, statistics: Sequence[int]) -> Result:
        result: Result = self.scorer.finalize(metric=spec, statistics=statistics)
        return result

    def corpus_scores(self, *, force: bool = False, **texts: Any) -> dict[str, float]:
        """Score the arguments of `measure` as a whole corpus."""
        if not force:
            columns = map(texts.get, ("references", "sources"))
            checked_segments(texts["hypotheses"], *columns).check_unwrapped()
        parts = self.measure(**texts, language_sample=sample_of(texts), force=True)
        results = {spec: self.finalize(spec, part.statistics) for spec, part in parts.items()}
        if notice := empty_notice([next(iter(results.values())).details]):
            print(f"paraeval: {notice}", file=sys.stderr)
        return {spec: result.score for spec, result in results.items()}

    def to_maximise(self, spec: str, score: float) -> float:
        # Not `-score`, which makes a perfect TER -0.0.
        return score if self.infos[spec].higher_is_better else 0.0 - score


def _connect(scorer: Scorer) -> Client | None:
    """Return None for scoring in this process."""
    if scorer is None:
        is_local = not os.environ.get("PARAEVAL_SERVER") and find_spec("paraeval")
        return None if is_local else Client()
    if isinstance(scorer, Client):
        return scorer
    if isinstance(scorer, str | list | tuple):
        return Client(scorer)
    if getattr(scorer, "__name__", "") == "paraeval":
        return None
    raise InputTypeError(
        f"scorer must be a Client, an address or the module paraeval, not {type(scorer).__name__}"
    )
