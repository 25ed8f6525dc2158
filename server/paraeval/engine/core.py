"""The engine: the in-process API, and what the server calls."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, get_args

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.engine import chunks, identifying, memory
from paraeval.engine.comparing import Look, measure_chunk, measure_in_turn
from paraeval.engine.explaining import explanation
from paraeval.engine.lengths import check_hypotheses, check_references, check_sources, within_limits
from paraeval.engine.measurement import Measurement, check_statistics, finalize
from paraeval.engine.references import CORPUS_COUNTS, SEGMENTS, References
from paraeval.engine.sources import SourceRows, Sources, is_needed
from paraeval.engine.strays import Languages, stray_columns
from paraeval.languages.identification import identify
from paraeval.metrics.contract import Metric
from paraeval.metrics.defaults import default_metrics
from paraeval.metrics.registry import METRICS
from paraeval.metrics.specs import describe_metric, option_types, parse_metric
from paraeval.runtime.caller import borrow, keep_texts, need_memory
from paraeval.runtime.limits import Limits
from paraeval.runtime.parallel import Item, Outcome, map_here, map_in_order, usable_cores
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.text.batch import Texts
from paraeval_client import segments
from paraeval_client.errors import InputError
from paraeval_client.references import ReferenceSet
from paraeval_client.results.display import Rows
from paraeval_client.results.scores import Explanation, MetricInfo, Result, Scores
from paraeval_client.samples import draw_sample, spread
from paraeval_client.spellings import split_spec
from paraeval_client.wrapped import check_unwrapped

Metrics = dict[str, Metric[Any]]
"""By spec."""

REMEMBERED_SPECS = 256


class Engine:
    """Scores texts. Safe to share between threads. Results never depend on `threads`."""

    def __init__(
        self, resources: Resources = LOCAL, limits: Limits | None = None, threads: int | None = None
    ) -> None:
        if threads is not None and threads < 0:
            raise InputError(f"threads cannot be {threads}; leave it out to use every core")
        self.resources = resources
        self.limits = limits or Limits.from_environment()
        self.threads = threads or usable_cores()
        self._cached_metric = functools.lru_cache(REMEMBERED_SPECS)(
            functools.partial(_parse_if_stable, resources)
        )
        self.report: Callable[[int], None] = lambda done: None

    def metric(self, spec: str) -> Metric[Any]:
        return self._cached_metric(spec) or parse_metric(spec, self.resources)

    def watched(self, report: Callable[[int], None]) -> "Engine":
        """Return an engine that calls `report(amount)` as work is done. Raising there stops it."""
        watched = object.__new__(type(self))  # copy.copy would slow a small call by a tenth.
        watched.__dict__ = vars(self) | {"report": report}
        return watched

    def score(
        self,
        *,
        hypotheses: Iterable[str],
        references: segments.ReferencesArgument | None = None,
        sources: segments.SourcesArgument | None = None,
        metrics: Iterable[str] | None = None,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
    ) -> Scores:
        """Score a corpus. `references[i]` is the string, or strings, for `hypotheses[i]`.

        `sources[i]` is the text that it was made from. Leave out what no metric reads. A spec with
        no language gets that of the references, or of `language_sample` if that is given.
        `force` accepts texts that seem to be wrapped, as subwords or a list's `repr` are.
        """
        texts = segments.checked_segments(hypotheses, references, sources)
        if not force:
            texts.check_unwrapped()
        sample = segments.given_sample(language_sample) or _registered_sample(references, sources)
        measured = self.measure_texts(texts, metrics, sample or segments.own_sample(texts))
        return Scores({spec: measurement.result() for spec, measurement in measured.items()})

    def measure(
        self,
        *,
        hypotheses: Iterable[str],
        references: segments.ReferencesArgument | None = None,
        sources: segments.SourcesArgument | None = None,
        metrics: Iterable[str] | None,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
    ) -> dict[str, Measurement]:
        """Return each segment's statistics, for a corpus or any part of one.

        A part does not decide its language. `language_sample`, from the whole corpus, does.
        """
        texts = segments.checked_segments(hypotheses, references, sources)
        if not force:
            texts.check_unwrapped(may_be_reward=True)
        sample = segments.given_sample(language_sample) or _registered_sample(references, sources)
        return self.measure_texts(texts, metrics, sample)

    def measure_texts(
        self, texts: segments.Segments, metrics: Iterable[str] | None, sample: Sequence[str]
    ) -> dict[str, Measurement]:
        """`measure`, for texts that have been checked and a sample that has been drawn."""
        return self._measure_in(
            self._languages(metrics, sample, sample or segments.own_sample(texts)), texts
        )

    def _measure_in(self, languages: Languages, texts: segments.Segments) -> dict[str, Measurement]:
        measured = self._measure_parsed(texts, languages.metrics, languages.look_at)
        return languages.settle(measured, self._measure_one)

    def _measure_one(self, texts: segments.Segments, metric: Metric[Any]) -> Measurement:
        return self._measure_parsed(texts, {"": metric}, None)[""]

    def _measure_parsed(
        self, texts: segments.Segments, parsed: Metrics, look: Look | None
    ) -> dict[str, Measurement]:
        left, right, originals = texts
        if not (count := len(left.texts)):
            return self._run(iter(()), 0, parsed)
        check_hypotheses(left, parsed.values(), self.limits)
        right = right if is_needed("references", right, parsed.values()) else None
        if right:
            check_references(right, _reading_references(parsed), self.limits)
        size = chunks.chunk_size(parsed.values())
        if is_needed("sources", originals, parsed.values()) and originals:
            check_sources(originals, self.limits)
            work = chunks.split_by_source(left, right, originals, size)
            return self._run(work, count, parsed, look)
        assert right
        runs_model = any(metric.runs_model for metric in parsed.values())
        if runs_model or not chunks.fits_one_chunk(left, right, size):
            return self._run(chunks.split(left, right, size), count, parsed, look)
        need_memory.get()(memory.of_scores(count, parsed.values()))
        pack = functools.partial(References, right.texts, right.counts)
        measured = measure_chunk(
            chunks.Chunk(slice(count), left.texts, pack, np.arange(count)), parsed, look
        )
        self.report(count)
        return measured

    def pack_references(self, references: segments.ReferencesArgument) -> References:
        """Pack references once, for any number of calls to `measure_against`."""
        flat = segments.flatten_references(references)
        check_references(flat, (), self.limits)
        return References(flat.texts, flat.counts)

    def pack_sources(self, sources: Iterable[str]) -> Sources:
        """As `pack_references`."""
        sized = segments.sized_texts(sources, "sources")
        check_sources(sized, self.limits)
        return Sources(sized.texts)

    def measure_against(
        self,
        references: References | None,
        *,
        hypotheses: Iterable[str],
        rows: Sequence[int],
        sources: Sources | Iterable[str] | None = None,
        metrics: Iterable[str] | None,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
        is_part: bool = True,
    ) -> dict[str, Measurement]:
        """As `measure`, with `hypotheses[i]` set against row `rows[i]` of packed references.

        `sources` are packed ones with the same rows, or else one text for each hypothesis.
        """
        whole = references or (sources if isinstance(sources, Sources) else None)
        sample = segments.given_sample(language_sample) or (whole.sample if whole else ())
        languages = self._languages(metrics, sample, sample)
        parsed, sized = languages.metrics, segments.sized_texts(hypotheses, "hypotheses")
        segments.check_counts(len(sized.texts), len(rows))
        if not len(rows):
            return self._run(iter(()), 0, parsed)
        for packed in (references, sources):
            if isinstance(packed, References):
                _check_rows(rows, len(packed))
        check_hypotheses(sized, parsed.values(), self.limits)
        if not force:
            some = list(map(references.row, spread(rows))) if references else []
            check_unwrapped(spread(sized.texts), some, may_be_reward=is_part)
        chosen, sourced = np.array(rows, np.int64), None
        if is_needed("sources", sources, parsed.values()) and sources is not None:
            if isinstance(sources, Sources):
                sourced = SourceRows(sources, chosen)
            else:
                sourced = SourceRows(self.pack_sources(sources), np.arange(len(rows)))
                segments.check_source_count(len(rows), len(sourced.sources))
        references = references if is_needed("references", references, parsed.values()) else None
        _admit(parsed.values(), references=references, sources=sourced and sourced.sources)
        if references:
            reading = _reading_references(parsed)
            if not within_limits(references.longest, reading, self.limits):
                used = segments.flatten_references(map(references.row, rows))
                check_references(used, reading, self.limits)
            for metric in reading:  # Prepare now, or each thread would repeat the work.
                metric.prepare(references.texts.batch(metric.normalize))
        size = chunks.chunk_size(parsed.values())
        work = chunks.split_against(sized, references, chosen, sourced, size)
        measured = self._run(work, len(rows), parsed, languages.look_at)
        return languages.settle(measured, self._measure_one)

    def finalize(self, *, metric: str, statistics: Sequence[int]) -> Result:
        """Turn the sum of several results' `statistics` into their exact joint corpus score."""
        summed = list(map(int, statistics))
        check_statistics(self.metric(metric), summed)
        parsed = identifying.metric_behind(metric, summed, self.metric)
        return finalize(
            parsed, np.array(summed[: parsed.width], np.int64), summed[parsed.width :], []
        )

    def pairwise(
        self,
        *,
        hypotheses: Iterable[str],
        references: Iterable[str],
        sources: str | Iterable[str] | None = None,
        metric: str = segments.DEFAULT_METRIC,
        force: bool = False,
    ) -> list[list[float]]:
        """Score every hypothesis against every reference, as `matrix[h][r]`.

        `sources` has a text for each hypothesis, or is the one text that they share.
        """
        scores = self.matrix(hypotheses, references, metric, sources, force)
        return scores.tolist()  # type: ignore[no-any-return]

    def metric_for(self, spec: str, references: Sequence[str]) -> Metric[Any]:
        """A spec's metric for a whole corpus, which is refused if it is in another language."""
        sample = draw_sample(references)
        metric = identifying.for_sample(self.metric(spec), spec, sample, self.metric)
        if found := identifying.other_language(metric, sample):
            raise identifying.language_error(metric, found)
        return metric

    def matrix(
        self,
        hypotheses: Iterable[str],
        references: Iterable[str],
        spec: str,
        sources: str | Iterable[str] | None = None,
        force: bool = False,
    ) -> Floats:
        """`pairwise` as an array, [hypotheses, references]."""
        columns = segments.text_list(references, "references")
        rows, metric = segments.text_list(hypotheses, "hypotheses"), self.metric_for(spec, columns)
        if not force:
            check_unwrapped(rows, columns, is_one_segment=True)
        originals = segments.shared_sources(sources, len(rows))
        scores = self.matrix_of(rows, columns, metric, originals)
        for own, places in stray_columns(spec, metric, columns, self.metric):
            scores[:, places] = self.matrix_of(rows, [columns[at] for at in places], own, originals)
        return scores

    def matrix_of(
        self,
        hypotheses: Iterable[str],
        references: Iterable[str],
        metric: Metric[Any],
        sources: str | Iterable[str] | None = None,
    ) -> Floats:
        """`matrix`, for a metric whose language is settled."""
        if "references" not in metric.needs:
            raise InputError(f"{metric.name} reads no references, so it has no matrix; use score")
        left = segments.sized_texts(hypotheses, "hypotheses")
        right = segments.sized_texts(references, "references")
        height, width = len(left.texts), len(right.texts)
        originals = segments.shared_sources(sources, height)
        self.limits.check("cells", height * width, "the matrix")
        need_memory.get()(memory.of_matrix(height * width))
        if not height or not width:
            return np.zeros((height, width))
        flat = segments.FlatReferences(*right, [1] * width)
        check_hypotheses(left, [metric], self.limits)
        check_references(flat, [metric], self.limits)
        rows, columns = Texts(left.texts), References(flat.texts, flat.counts)
        if is_needed("sources", originals, [metric]) and originals:
            packed = self.pack_sources(originals)
            _admit([metric], references=columns, sources=packed)
            return self._matrix_with_sources(metric, left.texts, columns, packed)
        keep_texts.get()(
            lambda: memory.of_prepared(rows.distinct + columns.texts.distinct, [metric.name])
        )
        distinct = self._distinct_matrix(metric, rows, columns.texts)
        return distinct[np.ix_(rows.places, columns.texts.places)]

    def explain(
        self,
        *,
        hypothesis: str,
        references: str | Iterable[str] | None = None,
        sources: str | Iterable[str] | None = None,
        metric: str = segments.DEFAULT_METRIC,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
    ) -> Explanation:
        """Score one segment and show its matches, with character offsets into the given texts.

        `sources` is the hypothesis's one source text.
        """
        given = None if references is None else [segments.flatten_references([references]).texts]
        originals = segments.shared_sources(sources, 1)
        texts = segments.checked_segments([hypothesis], given, originals)
        if not force:
            texts.check_unwrapped()
        sample = segments.given_sample(language_sample) or segments.own_sample(texts)
        need_memory.get()(memory.of_explanation(hypothesis, given[0] if given else []))
        own = segments.own_sample(texts)
        spec = identifying.for_one_segment(metric, sample, own, self.metric)
        languages = self._languages([spec], sample if spec == metric else own, own)
        languages.trust_the_sample()
        [measured] = self._measure_in(languages, texts).values()
        keep_texts.get()(lambda: memory.of_prepared(originals or []))
        source = originals[0] if originals else ""
        result, texts_given = measured.result(), given[0] if given else []
        explained: Iterator[Explanation] = self._mapper([measured.metric])(
            lambda parsed: explanation(parsed, result, hypothesis, texts_given, source),
            [measured.metric],
        )
        return next(explained)

    def list_metrics(self) -> Rows[MetricInfo]:
        return Rows(map(describe_metric, METRICS))

    def map(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """Run `work` on the pool. A lone item runs here, so small calls never wait in a queue."""
        remaining = iter(items)
        first = list(islice(remaining, 2))
        if len(first) < 2:
            return map(work, first)
        return map_in_order(work, chain(first, remaining), self.threads)

    def _mapper(self, metrics: Iterable[Metric[Any]]) -> Callable[..., Iterator[Any]]:
        """Work that waits for a model stays off the pool, and reports 0 before each batch."""
        if any(metric.runs_model for metric in metrics):
            return functools.partial(map_here, check=lambda: self.report(0))
        return self.map

    def _languages(
        self, metrics: Iterable[str] | None, sample: Sequence[str], own_sample: Sequence[str]
    ) -> Languages:
        specs = default_metrics(identify(sample)) if metrics is None else metrics
        return Languages(segments.spec_list(specs), sample, own_sample, self.metric)

    def _run(
        self, work: Iterator[chunks.Chunk], count: int, metrics: Metrics, look: Look | None = None
    ) -> dict[str, Measurement]:
        need_memory.get()(memory.of_scores(count, metrics.values()))
        measured = {
            spec: Measurement(
                metric, np.empty((count, metric.width), np.int64), np.zeros(CORPUS_COUNTS, np.int64)
            )
            for spec, metric in metrics.items()
        }

        def fill(chunk: chunks.Chunk) -> list[Ints]:
            counts = []
            for spec, part in measure_in_turn(chunk, metrics, look):
                measured[spec].rows[chunk.segments] = part.rows
                counts.append(part.corpus_counts)
            return counts

        for counted in self._mapper(metrics.values())(fill, work):
            for whole, counts in zip(measured.values(), counted, strict=True):
                whole.corpus_counts[:] += counts
            self.report(int(counted[0][SEGMENTS]))
        return measured

    def _matrix_with_sources(
        self, metric: Metric[Any], hypotheses: list[str], columns: References, sources: Sources
    ) -> Floats:
        """Score row by row, since equal hypotheses can have different sources."""
        every = np.arange(len(columns))
        metric.prepare(columns.texts.batch(metric.normalize))
        scores = np.empty((len(hypotheses), len(columns)))

        def fill(row: int) -> int:
            texts, own = [hypotheses[row]] * len(every), np.full(len(every), row)
            chunk = chunks.Chunk(every, texts, lambda: columns, every, SourceRows(sources, own))
            scores[row] = measure_chunk(chunk, {"": metric})[""].segment_scores()
            return len(every)

        for done in self._mapper([metric])(fill, range(len(hypotheses))):
            self.report(done)
        return scores

    def _distinct_matrix(self, metric: Metric[Any], rows: Texts, columns: Texts) -> Floats:
        left, right = rows.batch(metric.normalize), columns.batch(metric.normalize)
        compare = functools.partial(metric.matrix, metric.prepare(left), metric.prepare(right))
        places = np.arange(len(left)), np.arange(len(right))
        scores = np.empty((len(left), len(right)))

        def fill(tile: tuple[slice, slice]) -> int:
            def peak() -> int:
                longest = [
                    max(texts, key=len) for texts in (left.texts[tile[0]], right.texts[tile[1]])
                ]
                return memory.of_tile(scores[tile].size, longest, metric)

            with borrow.get()(peak):
                scores[tile] = compare(places[0][tile[0]], places[1][tile[1]])
            return scores[tile].size

        for done in self._mapper([metric])(fill, chunks.split_matrix(left, right, metric)):
            self.report(done)
        return scores


def _parse_if_stable(resources: Resources, spec: str) -> Metric[Any] | None:
    """Return None for a spec that may name a caller's file, which can change between calls."""
    if resources.allow_paths:
        name, options = split_spec(spec)
        for option, kind in option_types(name).items():
            if option != "language" and option in options and str in (kind, *get_args(kind)):
                return None
    return parse_metric(spec, resources)


def _admit(metrics: Collection[Metric[Any]], **packed: References | None) -> None:
    """Ask for the memory to prepare whole sets of `references` and `sources`, once for each."""
    new = [
        (texts, metric)
        for need, texts in packed.items()
        for metric in metrics
        if texts and need in metric.needs and metric.signature not in texts.admitted
    ]
    keep_texts.get()(
        lambda: sum(memory.of_prepared(own.texts.distinct, [metric.name]) for own, metric in new)
    )
    for texts, metric in new:
        texts.admitted.add(metric.signature)


def _registered_sample(*columns: object) -> list[str]:
    for column in columns:
        if type(column) is ReferenceSet:
            return column.sample
    return []


def _reading_references(metrics: Metrics) -> list[Metric[Any]]:
    return [metric for metric in metrics.values() if "references" in metric.needs]


def _check_rows(rows: Sequence[int], count: int) -> None:
    if not 0 <= min(rows) <= max(rows) < count:
        wrong = next(at for at, row in enumerate(rows) if not 0 <= row < count)
        raise InputError(f"rows[{wrong}] is {rows[wrong]}, but the set has {count} rows")


LOCAL_ENGINE = Engine()
