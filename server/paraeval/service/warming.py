"""Loading tables, models and code, by running each metric and task on a small sample."""

import logging
from typing import Any

from paraeval.engine import Engine
from paraeval.functions import FUNCTIONS
from paraeval.languages.model import guess
from paraeval.metrics.registry import METRICS, NEURAL, metric_name
from paraeval.runtime.limits import Limits
from paraeval.service import telemetry
from paraeval.service.served_engine import ServedEngine, public_function
from paraeval.service.settings import Settings
from paraeval.tables.catalog import find_table
from paraeval_client.errors import InputError

_OUTPUTS = ["The plant was blown up in 1999.\nNobody was hurt.", "Zoë's café isn't open"]
_TEXTS = ["No one was injured.\nThey bombed the factory in 1999.", "The café is closed"]
# Importing the other tasks loads all that they need.
_SAMPLES: dict[str, dict[str, Any]] = {
    "analyse": {"systems": {"a": _OUTPUTS}, "references": _TEXTS, "metrics": ["paraeval-mt++"]},
    "correlate": {"human": [1, 2, 4], "scores": {"a": [1, 3, 2]}, "resamples": 10},
    "entail_predict": {"texts": _TEXTS, "hypotheses": _OUTPUTS},
    "redundancy": {"documents": _TEXTS},
}
# WordNet takes a third of a server's memory and only a second to load, so it loads on first use.
_LIGHTER = {"meteor": "meteor:synonyms=false"}


def warm(engine: ServedEngine, settings: Settings) -> None:
    guess("")  # Unpacking its model takes more memory than a call may.
    for name in engine.resources.named("table"):
        find_table(engine.resources, name, None)
    for name in engine.resources.named("model"):
        from paraeval.metrics.support.recognisers.models import open_recogniser

        open_recogniser(engine.resources, name)
    _run_samples(engine, settings)
    for spec in [*(settings.only or ()), *settings.neural, *(settings.warm or ())]:
        if metric_name(spec) in NEURAL:
            engine.metric(spec).load_models()
    engine.resources.loads_models = False


def _run_samples(served: ServedEngine, settings: Settings) -> None:
    """A failure is an error if the operator named the metric or task, and otherwise a warning."""
    chosen = settings.only if settings.warm is None else settings.warm
    engine = served.watched(lambda done: None)
    engine.limits = Limits()  # The operator's may be too low for the samples.
    everything = [_LIGHTER.get(name, name) for name in served.offered]
    for name in everything if chosen is None else chosen:
        is_plugin = metric_name(name) not in METRICS and name not in FUNCTIONS
        if metric_name(name) in NEURAL or (is_plugin and not settings.warm):  # It may cost money.
            continue
        try:
            _run_sample(name, engine)
        except InputError as error:
            if chosen is not None:
                raise
            telemetry.log("unavailable", logging.WARNING, name=name, reason=str(error))


def _run_sample(name: str, engine: Engine) -> None:
    if name not in FUNCTIONS:
        engine.score(hypotheses=_OUTPUTS, references=_TEXTS, sources=_TEXTS, metrics=[name])
        return
    task = public_function(name, engine)
    if name in _SAMPLES:
        task(**_SAMPLES[name])
