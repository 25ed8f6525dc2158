"""The handler of each RPC."""

import functools
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise
from typing import Any

from paraeval.engine import Engine, Measurement
from paraeval.engine.selection import signed_selection
from paraeval.functions import FUNCTIONS
from paraeval.service import telemetry
from paraeval.service.calls import Call, Handler, NotOfferedError
from paraeval.service.reference_sets import ReferenceSet, ReferenceSets, Upload
from paraeval.service.served_engine import public_function
from paraeval_client import Client, wire
from paraeval_client.calls.scoring import MbrRequest, PairwiseRequest
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.scores import Selection
from paraeval_client.segments import DEFAULT_METRICS
from paraeval_client.v1 import scoring_pb2

_MOST_SPECS = 100
_MOST_SCORES = 7_000_000
"""Segments times metrics in one message. The client's parts stay below it."""
_CELLS_PER_MESSAGE = 250_000
_BYTES_PER_CELL = 8
_PACKING_GROWTH = 12
_ALWAYS_OFFERED = ("finalize", "explain", "list_metrics", "list_tables")


def handlers(sets: ReferenceSets, offered: Collection[str]) -> dict[str, Handler]:
    """Return the handlers by route. All but the first few just call a public function."""
    scorer = Scorer(sets)
    routes: dict[str, Handler] = {
        "scoring.Scoring/Score": scorer.score,
        "scoring.Scoring/ScoreStream": scorer.score_stream,
        "scoring.Scoring/RegisterReferences": scorer.register,
        "scoring.Scoring/Pairwise": _matrix,
        "scoring.Scoring/Mbr": _select,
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


class Scorer:
    """Handles the calls that can use registered references."""

    def __init__(self, sets: ReferenceSets) -> None:
        self._sets = sets

    def score_stream(self, requests: Iterator[Any], call: Call) -> Iterator[Any]:
        return (self.score(request, call) for request in requests)

    def score(self, request: Any, call: Call, registered: ReferenceSet | None = None) -> Any:
        specs = request.metrics[:]
        segments = len(request.hypotheses)
        if len(specs) > _MOST_SPECS or len(specs or DEFAULT_METRICS) * segments > _MOST_SCORES:
            raise LimitError(
                f"a message may ask for {_MOST_SPECS} metrics and {_MOST_SCORES:,} scores; split it"
            )
        if request.reference_set and registered is None:
            registered = self._sets.find(request.reference_set)
        measured = self._measure(request, specs, registered, call.engine)
        response = scoring_pb2.ScoreResponse(
            results=[_fields(measured[spec], request.partial) for spec in specs or measured],
            default_metrics=() if specs else measured,
        )
        telemetry.SEGMENTS.inc(segments)
        return response

    def _measure(
        self, request: Any, specs: list[str], registered: ReferenceSet | None, engine: Engine
    ) -> dict[str, Measurement]:
        hypotheses = request.hypotheses[:]
        if request.rows if registered is None else request.references:
            raise InputError("give either references, or a reference_set and rows")
        sources = _sources(request) or None
        sample = request.language_sample[:]
        how: dict[str, Any] = {"metrics": specs or None, "language_sample": sample or None}
        how |= {"force": request.force, "is_part": request.partial}
        if registered is None:
            return engine.measure(
                hypotheses=hypotheses, references=_rows(request) or None, sources=sources, **how
            )
        may_grow = bool(sample) or not specs or not registered.specs.issuperset(specs)
        try:
            measured = engine.measure_against(
                registered.references,
                hypotheses=hypotheses,
                rows=request.rows[:],
                sources=sources or registered.sources,
                **how,
            )
            if not sources and not sample:  # Or the set's own sources may be unprepared still.
                registered.specs.update(specs)
            return measured
        finally:
            if may_grow:  # Even if the call was cancelled.
                self._sets.recount(registered)

    def register(self, requests: Iterator[Any], call: Call) -> Any:
        upload, then_score = Upload(self._sets.budget), None
        for request in requests:
            upload.add(_rows(request), _sources(request))
            call.make_room(upload.size)
            if request.HasField("then_score"):
                then_score = request.then_score
        call.make_room(upload.size)
        call.memory.need("upload", _PACKING_GROWTH * upload.size)
        registered = self._sets.add(upload, call.engine)
        scores = None if then_score is None else self.score(then_score, call, registered)
        return scoring_pb2.RegisterReferencesResponse(id=registered.id, scores=scores)


def _fields(measurement: Measurement, is_part: bool) -> dict[str, Any]:
    """Return fields for protobuf to convert, which is a few times as quick as `wire`."""
    if is_part:
        return vars(measurement.part())
    result = measurement.result()
    details = [{"name": name, "value": value} for name, value in result.details.items()]
    return vars(result) | {"details": details}


def _rows(request: Any) -> list[str] | list[list[str]]:
    texts: list[str] = request.references[:]
    if not request.reference_counts:
        return texts
    starts = [0, *accumulate(request.reference_counts)]
    if starts[-1] != len(texts):
        raise InputError(f"reference_counts add up to {starts[-1]}, for {len(texts)} references")
    return [texts[start:stop] for start, stop in pairwise(starts)]


def _sources(request: Any) -> list[str]:
    texts: list[str] = request.sources[:]
    if not (places := request.source_places[:]):
        return texts
    if max(places) >= len(texts):
        raise InputError(f"source_places has {max(places)}, for {len(texts)} sources")
    return [texts[place] for place in places]


def _matrix(message: Any, call: Call) -> Iterator[Any]:
    request, engine = wire.decode(message, PairwiseRequest), call.engine
    _make_room(len(request.hypotheses) * len(request.references), call)
    metric = engine.metric_for(request.metric, request.references)
    scores = engine.matrix(
        request.hypotheses, request.references, request.metric, request.sources, request.force
    )
    step = max(1, _CELLS_PER_MESSAGE // max(1, scores.shape[1]))
    for first in range(0, max(1, len(scores)), step):
        response = scoring_pb2.PairwiseResponse(signature=metric.signature)
        for row in scores[first : first + step].tolist():
            response.rows.add(scores=row)
        yield response


def _select(message: Any, call: Call) -> Any:
    samples = message.references.texts if message.HasField("references") else message.hypotheses
    _make_room(len(message.hypotheses) * len(samples), call)
    request = wire.decode(message, MbrRequest)
    selection, signature = signed_selection(**vars(request), engine=call.engine)
    response = wire.encode(selection, Selection, scoring_pb2.MbrResponse)
    response.signature = signature
    return response


def _make_room(cells: int, call: Call) -> None:
    call.engine.limits.check("cells", cells, "the matrix")
    call.make_room(cells * _BYTES_PER_CELL)
