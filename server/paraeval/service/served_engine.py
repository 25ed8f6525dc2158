"""The metrics and tasks that a server offers."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import paraeval
from paraeval.engine.core import REMEMBERED_SPECS, Engine
from paraeval.functions import FUNCTIONS
from paraeval.metrics.contract import Metric
from paraeval.metrics.plugins import plugin_names, working_plugins
from paraeval.metrics.registry import METRICS, NEURAL, metric_name
from paraeval.metrics.specs import describe_metric, parse_combination, parse_metric
from paraeval.runtime.resources import Resources
from paraeval.service.settings import Settings
from paraeval_client.errors import InputError
from paraeval_client.results.display import Rows
from paraeval_client.results.scores import MetricInfo

_LONGEST_SPEC = 1_000
_signature = functools.cache(inspect.signature)


class ServedEngine(Engine):
    """The server's engine. It opens tables by name only, and runs only the chosen metrics."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(Resources(settings.named), settings.limits, settings.threads)
        # Every plug-in is loaded now, so that no request can make the server run new code.
        self._metrics = [*METRICS, *working_plugins()]
        known = [*self._metrics, *sorted(FUNCTIONS)]
        usual = settings.only or [name for name in known if name not in NEURAL]
        self.offered = _names([*usual, *settings.neural], known)
        # A server's files never change, so every spec is checked and parsed just once.
        self.metric = functools.lru_cache(REMEMBERED_SPECS)(self._offered_metric)  # type: ignore[method-assign]

    def list_metrics(self) -> Rows[MetricInfo]:
        return Rows(describe_metric(name) for name in self._metrics if name in self.offered)

    def _offered_metric(self, spec: str) -> Metric[Any]:
        if len(spec) > _LONGEST_SPEC:
            raise InputError(f"a metric spec may have {_LONGEST_SPEC:,} characters")
        if combined := parse_combination(spec, self.metric):
            return combined
        if (name := metric_name(spec)) not in self.offered and name in (*METRICS, *plugin_names()):
            cause = f"it runs with --only {' '.join(self.offered)}"
            if name in NEURAL:
                cause = f"its operator can add it with `paraeval serve --neural {name}`"
            raise InputError(f"this server does not offer {name}: {cause}")
        return parse_metric(spec, self.resources)


def public_function(name: str, engine: Engine) -> Callable[..., Any]:
    """`paraeval.NAME`, set to work with this engine, its files and its limits."""
    if method := getattr(engine, name, None):
        return method  # type: ignore[no-any-return]
    function = getattr(paraeval, name)
    supplied = {"engine": engine, "resources": engine.resources, "limits": engine.limits}
    taken = supplied.keys() & _signature(function).parameters
    return functools.partial(function, **{key: supplied[key] for key in taken})


def _names(chosen: Sequence[str], known: list[str]) -> list[str]:
    for name in map(metric_name, chosen):
        if name not in known:
            raise InputError(f"unknown metric or task {name!r}; choose from {', '.join(known)}")
    return list(dict.fromkeys(map(metric_name, chosen)))
