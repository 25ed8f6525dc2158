"""Scoring a batch of any size, with its references in the request or registered."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain, pairwise, repeat
from operator import add
from typing import Any, NamedTuple

from paraeval_client import background, parts, segments
from paraeval_client.accumulator import Accumulator
from paraeval_client.connection import Connection
from paraeval_client.errors import InputError, UnknownReferencesError
from paraeval_client.references import ReferenceSet
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import Result, Scores
from paraeval_client.rpc import Rpc
from paraeval_client.samples import draw_sample, sample_of_rows
from paraeval_client.v1 import scoring_pb2
from paraeval_client.wire import sendable
from paraeval_client.wrapped import check_unwrapped

SCORE = Rpc("scoring.Scoring/Score")
FINALIZE = Rpc("scoring.Scoring/Finalize")
REGISTER = Rpc("scoring.Scoring/RegisterReferences")
_PARTS_IN_FLIGHT = 4


@dataclass(frozen=True, kw_only=True)
class ScoreRequest:
    hypotheses: Iterable[str]
    references: segments.ReferencesArgument | None = None
    sources: segments.SourcesArgument | None = None
    metrics: Iterable[str] | None = None
    language_sample: Sequence[str] | None = None
    force: bool = False


class PartRequest(NamedTuple):
    """The message for one part of a batch."""

    message: Any
    first: int
    """The index of its first segment in the batch."""
    registered: ReferenceSet | None


class Batch:
    """Checks a request, cuts it into messages, and joins their replies into results."""

    def __init__(self, request: ScoreRequest, is_corpus: bool = True) -> None:
        self._specs = [] if request.metrics is None else list(segments.spec_list(request.metrics))
        self._sample = segments.given_sample(request.language_sample)
        references, sources = request.references, request.sources
        if references is None and isinstance(sources, ReferenceSet):
            references, sources = sources, None
        self._registered = references if type(references) is ReferenceSet else None
        if self._registered is not None:  # The server has its texts.
            references, sources = None, None if sources is references else sources
            sources = sources.sources if isinstance(sources, ReferenceSet) else sources
        left, right, originals = segments.checked_segments(request.hypotheses, references, sources)
        self._hypotheses, self._lengths = left
        if self._registered is not None:
            segments.check_count(len(left.texts), len(self._registered))
        self._texts, self._text_lengths, self._counts = right or ([], [], [0] * len(left.texts))
        self._sources = originals.texts if originals else []
        if self._sources:
            self._lengths = list(map(add, self._lengths, parts.source_sizes(self._sources)))
        self.is_whole = parts.size(self._lengths + self._text_lengths) <= parts.PART_CHARACTERS
        self._force = request.force or not self.is_whole
        if self._force and not request.force:  # The server sees only parts, and so cannot tell.
            has_rows = self._registered is not None and self._registered.has_references
            rows: Any = self._registered if has_rows else right.rows() if right else ()
            check_unwrapped(left.texts, rows, may_be_reward=not is_corpus)
        if is_corpus and not (self.is_whole or self._sample) and self._registered is None:
            self._sample = draw_sample(self._texts or self._sources)

    def requests(self, is_partial: bool = False) -> Iterable[PartRequest]:
        if self.is_whole:
            return [self._request(0, len(self._counts), self._texts, is_partial)]
        return self._cut()

    def _cut(self) -> Iterator[PartRequest]:
        starts = [0, *accumulate(self._counts)]
        ends = [0, *accumulate(length + parts.CHARACTERS_PER_TEXT for length in self._text_lengths)]
        lengths = (
            length + parts.CHARACTERS_PER_TEXT + ends[stop] - ends[start]
            for length, (start, stop) in zip(self._lengths, pairwise(starts), strict=True)
        )
        for first, last in parts.cut(lengths):
            yield self._request(first, last, self._texts[starts[first] : starts[last]], True)

    def _request(self, first: int, last: int, texts: list[str], is_partial: bool) -> PartRequest:
        if self._registered is None:
            references = _reference_fields(texts, self._counts[first:last])
        else:
            rows = self._registered.rows[first:last]
            references = {"reference_set": self._registered.id, "rows": rows}
        message = scoring_pb2.ScoreRequest(
            hypotheses=sendable(self._hypotheses[first:last]),
            metrics=sendable(self._specs),
            language_sample=sendable(self._sample) if self._sample else None,
            partial=is_partial,
            force=self._force,
            **references,
            **_source_fields(self._sources[first:last]),
        )
        return PartRequest(message, first, self._registered)

    def read(self, connection: Connection, reply: Any) -> Scores:
        results = Scores()
        for spec, result in zip(
            self._specs or reply.default_metrics, reply.results[:], strict=True
        ):
            connection.check_signature(spec, result.signature)
            results[spec] = _result(result)
        return results

    def join(self, connection: Connection, replies: Iterable[Any]) -> dict[str, Part]:
        total = Accumulator()
        scores: dict[str, list[float]] = defaultdict(list)
        for reply in replies:
            total.add(results := self.read(connection, reply))
            for spec, result in results.items():
                scores[spec] += result.segments
        return {spec: replace(part, segments=scores[spec]) for spec, part in total.totals.items()}

    def results(self, connection: Connection, replies: Iterable[Any]) -> Scores:
        if self.is_whole:
            return self.read(connection, *replies)
        results = Scores()
        for spec, part in self.join(connection, replies).items():
            request = scoring_pb2.FinalizeRequest(metric=spec, statistics=part.statistics)
            result = _result(connection.call(FINALIZE, request))
            connection.check_signature(spec, result.signature)
            results[spec] = replace(result, segments=part.segments)
        return results


def score(connection: Connection, request: ScoreRequest) -> Scores:
    batch = Batch(request)
    return batch.results(connection, _replies(connection, batch, is_partial=False))


def measure(connection: Connection, request: ScoreRequest) -> dict[str, Part]:
    batch = Batch(request, is_corpus=False)
    return batch.join(connection, _replies(connection, batch, is_partial=True))


def register(connection: Connection, request: Any) -> ReferenceSet:
    if request.references is None and request.sources is None:
        raise InputError("register references, sources or both")
    sources = () if request.sources is None else segments.text_list(request.sources, "sources")
    rows: list[tuple[str, ...]] = [()] * len(sources)
    if request.references is not None:
        rows = list(map(tuple, segments.flatten_references(request.references).groups()))
    if request.sources is not None:
        segments.check_rows_of_sources(len(rows), len(sources))
    unnamed = ReferenceSet(
        "", rows, range(len(rows)), tuple(sources), sample_of_rows(rows, sources)
    )
    return replace(unnamed, id=connection.call(REGISTER, partial(_upload, unnamed, None)).id)


def fetch_reply(connection: Connection, part: PartRequest, ask: Callable[[], Any]) -> Any:
    """Return `ask()`. If the server has lost the part's references, register them again."""
    with parts.renumbering(part.first.__add__):
        try:
            return ask()
        except UnknownReferencesError:
            if part.registered is None:
                raise
        upload = partial(_upload, part.registered, part.message)
        return connection.call(REGISTER, upload).scores


def _replies(connection: Connection, batch: Batch, is_partial: bool) -> Iterator[Any]:
    def send(part: PartRequest) -> Any:
        return fetch_reply(connection, part, partial(connection.call, SCORE, part.message))

    requests = batch.requests(is_partial)
    return map(send, requests) if batch.is_whole else _in_parallel(send, iter(requests))


def _in_parallel(
    send: Callable[[PartRequest], Any], requests: Iterator[PartRequest]
) -> Iterator[Any]:
    running: deque[Future[Any]] = deque()
    try:
        while True:
            while len(running) < _PARTS_IN_FLIGHT and (part := next(requests, None)):
                running.append(background.start(partial(send, part), "part"))
            if not running:
                return
            with background.cancelling(running[0]) as oldest:
                yield oldest.result()
            running.popleft()
    finally:
        for future in running:
            future.cancel()


def _result(message: Any) -> Result:
    """Read a result by hand, which takes half the time of `wire.decode`."""
    return Result(
        message.score,
        message.segments[:],
        {detail.name: detail.value for detail in message.details[:]},
        message.signature,
        message.sacrebleu_signature,
        message.statistics[:],
    )


def _upload(registered: ReferenceSet, then_score: Any) -> Iterator[Any]:
    rows, sources = registered.every_row, registered.every_source
    sizes = (parts.size(list(map(len, row))) for row in rows)
    for first, last in parts.cut(map(add, sizes, parts.source_sizes(sources) or repeat(0))):
        own = rows[first:last]
        fields = _reference_fields(list(chain.from_iterable(own)), list(map(len, own)))
        yield scoring_pb2.RegisterReferencesRequest(**fields, **_source_fields(sources[first:last]))
    if then_score is not None:
        yield scoring_pb2.RegisterReferencesRequest(then_score=then_score)


def _reference_fields(texts: list[str], counts: list[int]) -> dict[str, Any]:
    if len(texts) in (0, len(counts)):
        return {"references": sendable(texts)}
    return {"references": sendable(texts), "reference_counts": counts}


def _source_fields(sources: Sequence[str]) -> dict[str, Any]:
    if not sources:
        return {}
    places = {text: place for place, text in enumerate(dict.fromkeys(sources))}
    return {"sources": sendable(list(places)), "source_places": [places[text] for text in sources]}
