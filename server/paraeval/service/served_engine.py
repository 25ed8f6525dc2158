"""The metrics and tasks that a server offers."""

import functools
from collections.abc import Sequence
from typing import Any

from paraeval.engine.core import REMEMBERED_SPECS, Engine
from paraeval.functions import FUNCTIONS
from paraeval.metrics.contract import Metric
from paraeval.metrics.registry import METRICS, NEURAL
from paraeval.metrics.specs import describe_metric, parse_metric
from paraeval.runtime.resources import Resources
from paraeval.service.settings import Settings
from paraeval_client.errors import InputError
from paraeval_client.results.display import Rows
from paraeval_client.results.scores import MetricInfo
from paraeval_client.segments import metric_name

_ALL = [*METRICS, *sorted(FUNCTIONS)]
_LONGEST_SPEC = 1_000


class ServedEngine(Engine):
    """The server's engine. It opens tables by name only, and runs only the chosen metrics."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(Resources(settings.named), settings.limits, settings.threads)
        usual = settings.only or [name for name in _ALL if name not in NEURAL]
        self.offered = _names([*usual, *settings.neural])
        # A server's files never change, so every spec is checked and parsed just once.
        self.metric = functools.lru_cache(REMEMBERED_SPECS)(self._offered_metric)  # type: ignore[method-assign]

    def list_metrics(self) -> Rows[MetricInfo]:
        return Rows(describe_metric(name) for name in METRICS if name in self.offered)

    def _offered_metric(self, spec: str) -> Metric[Any]:
        if len(spec) > _LONGEST_SPEC:
            raise InputError(f"a metric spec may have {_LONGEST_SPEC:,} characters")
        if (name := metric_name(spec)) not in self.offered and name in METRICS:
            cause = f"it runs with --only {' '.join(self.offered)}"
            if name in NEURAL:
                cause = f"its operator can add it with `paraeval serve --neural {name}`"
            raise InputError(f"this server does not offer {name}: {cause}")
        return parse_metric(spec, self.resources)


def _names(chosen: Sequence[str]) -> list[str]:
    for name in map(metric_name, chosen):
        if name not in _ALL:
            raise InputError(f"unknown metric or task {name!r}; choose from {', '.join(_ALL)}")
    return list(dict.fromkeys(map(metric_name, chosen)))
