"""The handler of each RPC."""

import functools
import inspect
import pkgutil
from collections.abc import Callable, Collection
from typing import Any

import paraeval
from paraeval.functions import FUNCTIONS
from paraeval.service import scoring
from paraeval.service.calls import Call, Handler, NotOfferedError
from paraeval.service.reference_sets import ReferenceSets
from paraeval_client.remote import Remote


def handlers(sets: ReferenceSets, offered: Collection[str]) -> dict[str, Handler]:
    """Return the handlers by route: those of the text metrics, and those of `FUNCTIONS`."""
    scorer = scoring.Scorer(sets)
    routes: dict[str, Handler] = {
        "scoring.Scoring/Score": scorer.score,
        "scoring.Scoring/ScoreStream": scorer.score_stream,
        "scoring.Scoring/RegisterReferences": scorer.register,
        "scoring.Scoring/Finalize": scoring.finalize,
        "scoring.Scoring/Pairwise": scoring.matrix,
        "scoring.Scoring/Mbr": scoring.select,
        "scoring.Scoring/Explain": scoring.explain,
        "scoring.Scoring/ListMetrics": scoring.metrics,
        "scoring.Scoring/ListTables": scoring.tables,
    }
    for name, function in FUNCTIONS.items():
        remote = pkgutil.resolve_name(f"paraeval_client.calls.{function.calls}.{name}")
        routes[remote.route] = functools.partial(_run_task, name, remote, name in offered)
    return routes


def _run_task(name: str, remote: Remote[..., Any], offered: bool, message: Any, call: Call) -> Any:
    if not offered:
        raise NotOfferedError(f"this server's --only leaves out {name}")
    function, engine = getattr(paraeval, name), call.engine
    # The server fills these in for a function that takes them, and no request can set them.
    supplied = {"engine": engine, "resources": engine.resources, "limits": engine.limits}
    wanted = {key: supplied[key] for key in _parameters(function) if key in supplied}
    return scoring.answer(remote, message, function, **wanted)


@functools.cache
def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)
