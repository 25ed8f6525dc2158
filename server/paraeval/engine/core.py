"""The engine: the in-process API, and what the server calls."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, get_args

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.engine import identifying, memory, requests
from paraeval.engine.chunks import Chunk
from paraeval.engine.comparing import Look, measure_chunk
from paraeval.engine.explaining import explanation
from paraeval.engine.lengths import check_references
from paraeval.engine.matrices import score_matrix
from paraeval.engine.measurement import Measurement, check_statistics, finalize
from paraeval.engine.references import CORPUS_COUNTS, SEGMENTS, References, Sources
from paraeval.engine.strays import Languages, stray_columns
from paraeval.languages.identification import identify
from paraeval.metrics.averaged import Plugged
from paraeval.metrics.contract import Metric
from paraeval.metrics.defaults import default_metrics
from paraeval.metrics.plugins import plugged, working_plugins
from paraeval.metrics.registry import METRICS, metric_class, split_spec
from paraeval.metrics.specs import describe_metric, option_types, parse_combination, parse_metric
from paraeval.runtime.caller import keep_texts, need_memory
from paraeval.runtime.limits import Limits
from paraeval.runtime.parallel import Item, Outcome, map_here, map_in_order, usable_cores
from paraeval.runtime.resources import LOCAL, Resources
from paraeval_client import segments
from paraeval_client.errors import InputError
from paraeval_client.functions import FunctionMetric, MetricArgument, named_metrics
from paraeval_client.references import registered_sample
from paraeval_client.results.display import Rows
from paraeval_client.results.scores import Explanation, MetricInfo, Result, Scores
from paraeval_client.samples import draw_sample, spread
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
        self._functions: dict[str, Plugged] = {}

    def metric(self, spec: str) -> Metric[Any]:
        return (
            self._cached_metric(spec)
            or parse_combination(spec, self.metric)
            or parse_metric(spec, self.resources, self._functions)
        )

    def watched(self, report: Callable[[int], None]) -> "Engine":
        """Return an engine that calls `report(amount)` as work is done. Raising there stops it."""
        return self._with(report=report)

    def offering(self, functions: Mapping[str, FunctionMetric]) -> "Engine":
        """Return an engine that knows these functions by name, and remembers their scores."""
        added = {name: plugged(function) for name, function in functions.items()}
        return self._with(_functions=self._functions | added) if added else self

    def for_metrics(self, metrics: Iterable[MetricArgument]) -> tuple["Engine", list[str]]:
        """Return a spec for each metric, after an engine that knows the functions among them."""
        specs, functions = named_metrics(metrics)
        return self.offering(functions), specs

    def score(
        self,
        *,
        hypotheses: Iterable[str],
        references: segments.ReferencesArgument | None = None,
        sources: segments.SourcesArgument | None = None,
        metrics: Iterable[MetricArgument] | None = None,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
    ) -> Scores:
        """Score a corpus. `references[i]` is the string, or strings, for `hypotheses[i]`.

        `sources[i]` is the text that it was made from. Leave out what no metric reads. A spec with
        no language gets that of the references, or of `language_sample` if that is given.
        `force` accepts texts that seem to be wrapped, as subwords or a list's `repr` are.
        """
        measured = self.measure(
            hypotheses=hypotheses,
            references=references,
            sources=sources,
            metrics=metrics,
            language_sample=language_sample,
            force=force,
            is_part=False,
        )
        return Scores({spec: measurement.result() for spec, measurement in measured.items()})

    def measure(
        self,
        *,
        hypotheses: Iterable[str],
        references: segments.ReferencesArgument | None = None,
        sources: segments.SourcesArgument | None = None,
        metrics: Iterable[MetricArgument] | None,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
        is_part: bool = True,
    ) -> dict[str, Measurement]:
        """Return each segment's statistics, for a corpus or any part of one.

        A part does not decide its language. `language_sample`, from the whole corpus, does.
        """
        texts = segments.checked_segments(hypotheses, references, sources)
        texts.check_unwrapped(may_be_reward=is_part, force=force)
        sample = segments.given_sample(language_sample) or registered_sample(references, sources)
        own = sample or segments.own_sample(texts)
        return self._measure_texts(self._languages(metrics, sample if is_part else own, own), texts)

    def pack_references(self, references: segments.ReferencesArgument) -> References:
        """Pack references once, for any number of calls to `measure_against`."""
        flat = segments.flatten_references(references)
        check_references(flat, (), self.limits)
        return References(flat.texts, flat.counts)

    def measure_against(
        self,
        references: References | None,
        *,
        hypotheses: Iterable[str],
        rows: Sequence[int],
        sources: Sources | Iterable[str] | None = None,
        metrics: Iterable[MetricArgument] | None,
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
        sized = segments.sized_texts(hypotheses, "hypotheses")
        segments.check_count(len(sized.texts), len(rows))
        for packed in (references, sources):
            if isinstance(packed, References) and len(rows):
                _check_rows(rows, len(packed))
        parsed = languages.metrics.values()
        work = requests.split_packed(sized, references, rows, sources, parsed, self.limits)
        if not force:  # Unpacking the rows takes time.
            some = list(map(references.row, spread(rows))) if references else []
            check_unwrapped(spread(sized.texts), some, may_be_reward=is_part)
        return self._measure(languages, work, len(rows))

    def finalize(self, *, metric: MetricArgument, statistics: Sequence[int]) -> Result:
        """Turn the sum of several results' `statistics` into their exact joint corpus score."""
        (engine, [spec]), summed = self.for_metrics([metric]), list(map(int, statistics))
        check_statistics(engine.metric(spec), summed)
        parsed = identifying.metric_behind(spec, summed, engine.metric)
        return finalize(
            parsed, np.array(summed[: parsed.width], np.int64), summed[parsed.width :], []
        )

    def pairwise(
        self,
        *,
        hypotheses: Iterable[str],
        references: Iterable[str],
        sources: str | Iterable[str] | None = None,
        metric: MetricArgument = segments.DEFAULT_METRIC,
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
        spec: MetricArgument,
        sources: str | Iterable[str] | None = None,
        force: bool = False,
    ) -> Floats:
        """`pairwise` as an array, [hypotheses, references]."""
        engine, [spec] = self.for_metrics([spec])
        rows = segments.text_list(hypotheses, "hypotheses")
        columns = segments.text_list(references, "references")
        metric = engine.metric_for(spec, columns)
        check_unwrapped(rows, columns, is_one_segment=True, force=force)
        originals = segments.shared_sources(sources, len(rows))
        scores = self.matrix_of(rows, columns, metric, originals)
        for own, places in stray_columns(spec, metric, columns, engine.metric):
            scores[:, places] = self.matrix_of(rows, [columns[at] for at in places], own, originals)
        return scores

    def matrix_of(
        self, rows: list[str], columns: list[str], metric: Metric[Any], sources: list[str] | None
    ) -> Floats:
        """`matrix`, for checked texts and a metric whose language is settled."""

        def run(fill: Callable[[Any], int], pieces: Iterable[Any]) -> None:
            for done in self._mapper([metric])(fill, pieces):
                self.report(done)

        return score_matrix(rows, columns, sources, metric, self.limits, run)

    def explain(
        self,
        *,
        hypothesis: str,
        references: str | Iterable[str] | None = None,
        sources: str | Iterable[str] | None = None,
        metric: MetricArgument = segments.DEFAULT_METRIC,
        language_sample: Sequence[str] | None = None,
        force: bool = False,
    ) -> Explanation:
        """Score one segment and show its matches, with character offsets into the given texts.

        `sources` is the hypothesis's one source text.
        """
        given = None if references is None else [references]
        texts = segments.checked_segments([hypothesis], given, segments.shared_sources(sources, 1))
        texts.check_unwrapped(force=force)
        wanted, originals = (side.texts if side else [] for side in texts[1:])
        own = segments.own_sample(texts)
        sample = segments.given_sample(language_sample) or own
        need_memory.get()(memory.of_explanation(hypothesis, wanted))
        engine, [named] = self.for_metrics([metric])
        spec = identifying.for_one_segment(named, sample, own, engine.metric)
        languages = engine._languages([spec], sample if spec == named else own, own)
        languages.trust_the_sample()
        [measured] = self._measure_texts(languages, texts).values()
        keep_texts.get()(lambda: memory.of_prepared(originals))
        explained: Iterator[Explanation] = self._mapper([measured.metric])(
            lambda result: explanation(
                measured.metric, result, hypothesis, wanted, "".join(originals)
            ),
            [measured.result()],
        )
        return next(explained)

    def list_metrics(self) -> Rows[MetricInfo]:
        return Rows(map(describe_metric, [*METRICS, *working_plugins()]))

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

    def _with(self, **changes: Any) -> "Engine":
        changed = object.__new__(type(self))  # copy.copy would slow a small call by a tenth.
        changed.__dict__ = vars(self) | changes
        return changed

    def _languages(
        self, metrics: Iterable[MetricArgument] | None, sample: Sequence[str], own: Sequence[str]
    ) -> Languages:
        asked = default_metrics(identify(sample)) if metrics is None else metrics
        engine, specs = self.for_metrics(asked)
        return Languages(specs, sample, own, engine.metric)

    def _measure_texts(
        self, languages: Languages, texts: segments.Segments
    ) -> dict[str, Measurement]:
        work = requests.split_texts(texts, languages.metrics.values(), self.limits)
        return self._measure(languages, work, len(texts.hypotheses.texts))

    def _measure(
        self, languages: Languages, work: requests.Work, count: int
    ) -> dict[str, Measurement]:
        measured = self._run(work, count, languages.metrics, languages.look_at)
        return languages.settle(measured, self._measure_strays)

    def _measure_strays(self, texts: segments.Segments, metric: Metric[Any]) -> Measurement:
        work = requests.split_texts(texts, [metric], self.limits)
        return self._run(work, len(texts.hypotheses.texts), {"": metric}, None)[""]

    def _run(
        self, work: requests.Work, count: int, metrics: Metrics, look: Look | None
    ) -> dict[str, Measurement]:
        need_memory.get()(memory.of_scores(count, metrics.values()))
        if isinstance(work, Chunk):
            measured = dict(measure_chunk(work, metrics, look))
            self.report(count)
            return measured
        measured = {
            spec: Measurement(
                metric, np.empty((count, metric.width), np.int64), np.zeros(CORPUS_COUNTS, np.int64)
            )
            for spec, metric in metrics.items()
        }

        def fill(chunk: Chunk) -> list[Ints]:
            counts = []
            for spec, part in measure_chunk(chunk, metrics, look):
                measured[spec].rows[chunk.segments] = part.rows
                counts.append(part.corpus_counts)
            return counts

        for counted in self._mapper(metrics.values())(fill, work):
            for whole, counts in zip(measured.values(), counted, strict=True):
                whole.corpus_counts[:] += counts
            self.report(int(counted[0][SEGMENTS]))
        return measured


def _parse_if_stable(resources: Resources, spec: str) -> Metric[Any] | None:
    """Return None unless the spec is of a built-in metric, and names no file that could change."""
    name, options = split_spec(spec)
    if name not in METRICS:
        return None
    for option, kind in option_types(metric_class(name)).items() if resources.allow_paths else ():
        if option != "language" and option in options and str in (kind, *get_args(kind)):
            return None
    return parse_metric(spec, resources)


def _check_rows(rows: Sequence[int], count: int) -> None:
    if not 0 <= min(rows) <= max(rows) < count:
        wrong = next(at for at, row in enumerate(rows) if not 0 <= row < count)
        raise InputError(f"rows[{wrong}] is {rows[wrong]}, but the set has {count} rows")


LOCAL_ENGINE = Engine()
