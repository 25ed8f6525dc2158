"""The handler of each RPC."""

import functools
from collections.abc import Collection
from typing import Any

from paraeval.functions import FUNCTIONS
from paraeval.service import scoring
from paraeval.service.calls import Call, Handler, NotOfferedError
from paraeval.service.reference_sets import ReferenceSets
from paraeval.service.served_engine import public_function
from paraeval_client import Client, wire

_ALWAYS_OFFERED = ("finalize", "explain", "list_metrics", "list_tables")


def handlers(sets: ReferenceSets, offered: Collection[str]) -> dict[str, Handler]:
    """Return the handlers by route. All but the first few just call a public function."""
    scorer = scoring.Scorer(sets)
    routes: dict[str, Handler] = {
        "scoring.Scoring/Score": scorer.score,
        "scoring.Scoring/ScoreStream": scorer.score_stream,
        "scoring.Scoring/RegisterReferences": scorer.register,
        "scoring.Scoring/Pairwise": scoring.matrix,
        "scoring.Scoring/Mbr": scoring.select,
    }
    for name in (*_ALWAYS_OFFERED, *FUNCTIONS):
        handle = _answer if name in _ALWAYS_OFFERED or name in offered else _refuse
        routes[getattr(Client, name).route] = functools.partial(handle, name)
    return routes


def _answer(name: str, message: Any, call: Call) -> Any:
    remote = getattr(Client, name)
    outcome = public_function(name, call.engine)(**vars(wire.decode(message, remote.request)))
    return wire.encode(outcome, remote.result, remote.rpc.response_class)


def _refuse(name: str, message: Any, call: Call) -> None:
    raise NotOfferedError(f"this server's --only leaves out {name}")
