"""Whether systems differ: intervals, paired tests and rank clusters."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import numpy as np

from paraeval.arrays import Ints
from paraeval.engine import LOCAL_ENGINE, Engine
from paraeval.languages.identification import identify
from paraeval.runtime.caller import need_memory
from paraeval.stats import resampling
from paraeval.stats.draws import MAX_RESAMPLES, Resampling
from paraeval.stats.resampling import Bootstrap, Rows, Score
from paraeval.studies import memory
from paraeval.studies.compare.verdicts import judged, needed_resamples
from paraeval.studies.scores import (
    MetricScores,
    check_among,
    named,
    numbers,
    showing_progress,
    text_metrics,
)
from paraeval.studies.units import Units, segment_labels
from paraeval_client.errors import InputError, LimitError, MetricError
from paraeval_client.functions import MetricArgument
from paraeval_client.results import studies
from paraeval_client.segments import checked_segments, sample_of, text_list

Pairs = list[tuple[int, int]]
BySystem = dict[str, MetricScores]

_SYSTEMS_PER_DRAW = 10
"""Drawing the segments costs about as much as summing this many systems over them."""


def compare(
    *,
    systems: Mapping[str, Sequence[str]] | None = None,
    references: Sequence[str | Sequence[str]] | None = None,
    sources: Sequence[str] | None = None,
    metrics: Sequence[MetricArgument] | None = None,
    scores: Mapping[str, Mapping[str, Sequence[float | None]]] | None = None,
    lower_is_better: Sequence[str] = (),
    documents: Sequence[object] | None = None,
    baseline: str | None = None,
    all_pairs: bool = False,
    test: studies.SystemTestName = "randomization",
    resamples: int = 10_000,
    seed: int = 0,
    confidence: float = 0.95,
    force: bool = False,
    engine: Engine = LOCAL_ENGINE,
) -> studies.Comparison:
    """Test systems against a baseline, by default the first, or between `all_pairs`.

    `systems[name][i]` is a hypothesis for `references[i]`, and `scores[metric][name][i]` is its
    score from elsewhere. Without `metrics` or `scores`, the usual metrics are used. A segment that
    lacks a score is left out for every system. `documents[i]` names its document.
    """
    systems, scores = named(systems, "systems"), named(scores, "scores")
    # Every system reads them, so an iterator must not run out.
    references = list(references) if isinstance(references, Iterator) else references
    sources = list(sources) if isinstance(sources, Iterator) else sources
    sample = sample_of({"references": references, "sources": sources})
    engine, specs = text_metrics(metrics, scores, identify(sample), engine)
    check_among([test], get_args(studies.SystemTestName), "test")
    check_among(lower_is_better, scores, "lower_is_better")
    names = _system_names(systems, scores, baseline)
    plan = _plan(Resampling(resamples, seed, confidence), len(names), all_pairs)
    pairs = (
        list(itertools.combinations(range(len(names)), 2))
        if all_pairs and resamples
        else [(0, place) for place in range(1, len(names))]
    )

    texts = {name: text_list(systems[name], f"systems[{name!r}]") for name in names if systems}
    given = {metric: _outside(metric, scores[metric], names, lower_is_better) for metric in scores}
    segments = count_segments(texts, given)
    engine.limits.check("segments", segments * len(names), "the comparison")
    engine.limits.check("cells", plan.resamples * len(names), "the table of systems by resamples")
    drawn = segments * math.ceil(len(names) / _SYSTEMS_PER_DRAW)
    plan.check_work((len(specs) + len(given)) * (drawn + len(pairs)))
    widths = memory.row_widths(specs, len(given), engine)
    sizes = len(names), segments, len(pairs), plan.resamples, engine.threads
    need_memory.get()(memory.of_comparison(widths, *sizes))
    for name, own in texts.items() if specs and not force else ():
        checked = checked_segments(own, references, sources)
        checked.check_unwrapped(names=(f"systems[{name!r}]", "references"))
    labels = [] if documents is None else segment_labels(documents, "documents", segments)
    outside = [each.segments for by_system in given.values() for each in by_system.values()]
    is_missing = np.isnan(np.reshape(outside, (-1, segments))).any(axis=0)
    if not len(kept := np.flatnonzero(~is_missing)):
        raise InputError("no segment has a score for every system")
    shared = {"references": references, "sources": sources, "language_sample": sample}
    with showing_progress(engine, "segments", segments * len(names)) as watched:
        scored = _measure(specs, texts, shared, watched, kept)
    for metric, by_system in given.items():
        scored[metric] = {name: each.take(kept) for name, each in by_system.items()}

    units = Units.of_segments(len(kept), labels and [labels[at] for at in kept])
    rounds = 1 + len(scored) * (test == "randomization" and bool(pairs))
    with showing_progress(engine, "resamples", rounds * plan.resamples) as watched:
        tester = _Tester(pairs, test, replace(plan, report=watched.report), units)
        compared, tests = tester.run(scored, engine)
    left_out, notes = np.flatnonzero(is_missing).tolist(), units.notes(resamples)
    found = studies.Comparison(
        compared, tests, test, plan.resamples, seed, confidence, units.documents, left_out, notes
    )
    return judged(found, tests)


def _system_names(
    systems: Mapping[str, object],
    scores: Mapping[str, Mapping[str, object]],
    baseline: str | None,
) -> list[str]:
    columns = [named(each, f"scores[{metric!r}]") for metric, each in scores.items()]
    names = list(systems or (columns[0] if columns else []))
    if not names:
        raise InputError("there are no systems to compare")
    check_among([names[0] if baseline is None else baseline], names, "baseline")
    return sorted(names, key=lambda name: name != baseline)


def _plan(asked: Resampling, systems: int, all_pairs: bool) -> Resampling:
    """Add resamples if there are too few for a p-value to survive Holm's correction."""
    tests = math.comb(systems, 2) if all_pairs else systems - 1
    needed = needed_resamples(tests, asked.level) if asked.resamples else 0
    if needed > MAX_RESAMPLES:
        raise LimitError(
            f"Holm's method needs {needed:,} resamples for {tests:,} tests, and the limit is "
            f"{MAX_RESAMPLES:,}; compare fewer systems, or each with a baseline"
        )
    return replace(asked, resamples=max(asked.resamples, needed))


def _outside(
    metric: str,
    columns: Mapping[str, Sequence[float | None]],
    names: list[str],
    lower_is_better: Sequence[str],
) -> BySystem:
    if extra := sorted(columns.keys() ^ set(names)):
        raise InputError(
            f"scores[{metric!r}] and the other inputs differ in the system {extra[0]!r}"
        )
    read = {name: numbers(columns[name], f"scores[{metric!r}][{name!r}]") for name in names}
    return {name: MetricScores.outside(metric, read[name], lower_is_better) for name in names}


def count_segments(texts: dict[str, list[str]], given: dict[str, BySystem]) -> int:
    counts = {name: len(hypotheses) for name, hypotheses in texts.items()} | {
        f"{metric} of {name}": len(scored.segments)
        for metric, by_system in given.items()
        for name, scored in by_system.items()
    }
    if len(set(counts.values())) > 1:
        each = ", ".join(f"{name} has {count}" for name, count in counts.items())
        raise InputError(f"the systems differ in their number of segments: {each}")
    if not (segments := max(counts.values(), default=0)):
        raise InputError("there are no segments to score")
    return segments


def _measure(
    specs: list[str],
    texts: dict[str, list[str]],
    shared: dict[str, Any],
    engine: Engine,
    kept: Ints,
) -> dict[str, BySystem]:
    """`shared` has what every system is scored against."""
    scored: dict[str, BySystem] = {spec: {} for spec in specs}
    if not specs:
        return scored
    needs = engine.metric(specs[0]).needs
    if not texts or (needs and shared["references"] is None and shared["sources"] is None):
        raise InputError(f"{specs[0]} needs {' and '.join(['systems', *needs])}")
    for name, own in texts.items():
        try:
            measured = engine.measure(hypotheses=own, metrics=specs, force=True, **shared)
        except (LimitError, MetricError) as error:
            raise type(error)(f"{name}: {error}") from error.__cause__
        for spec, whole in measured.items():
            details = whole._replace(rows=whole.rows[kept], own_scores=None).result().details
            scored[spec][name] = MetricScores.measured(whole).take(kept)._replace(details=details)
    return scored


class _Tester(NamedTuple):
    pairs: Pairs
    test: studies.SystemTestName
    plan: Resampling
    units: Units

    def run(
        self, scored: dict[str, BySystem], engine: Engine
    ) -> tuple[list[studies.ComparedSystem], list[studies.SystemTest]]:
        """Return the systems with their intervals, and the tests, which have no verdicts yet."""
        names = list(next(iter(scored.values())))
        summed = [
            ([self.units.sums(each.rows) for each in own.values()], own[names[0]].score)
            for own in scored.values()
        ]
        drawn = resampling.bootstrap_each(summed, self.plan)
        outcomes = engine.map(lambda at: self._test(*summed[at], drawn[at]), range(len(scored)))
        tests = [
            studies.SystemTest(
                metric, names[a], names[b], own.difference, own.p_value, 1.0, own.exact, None
            )
            for metric, by_pair in zip(scored, outcomes, strict=True)
            for (a, b), [own] in zip(self.pairs, by_pair, strict=True)
            if own
        ]
        systems = [studies.ComparedSystem(name, {}) for name in names]
        for metric, by_system in zip(scored, drawn, strict=True):
            for system, own in zip(systems, by_system, strict=True):
                system.metrics[metric] = self._described(scored[metric][system.name], own)
        return systems, tests

    def _test(
        self, rows: list[Rows], score: Score, drawn: list[Bootstrap]
    ) -> list[resampling.Tests]:
        """`rows` has each system's statistics by unit, and `drawn` its resamples."""
        pairs, test, plan, units = self
        if test == "randomization":
            return resampling.randomize_pairs(rows, pairs, score, plan)
        # Documents are few and uneven. Without this, the test would find too much in them.
        widened = resampling.widening(units.worth(), plan.confidence) if units.documents else 1
        return [
            drawn[b].against(drawn[a], len(resampling.differing([rows[a], rows[b]])), widened)
            for a, b in pairs
        ]

    def _described(self, scored: MetricScores, own: Bootstrap) -> studies.SystemScore:
        return studies.SystemScore(
            score=scored.corpus_score(),
            signature=scored.signature,
            details=dict(scored.details),
            higher_is_better=scored.higher_is_better,
            interval=resampling.interval(own.drawn[:, 0], self.units.worth(), self.plan.confidence),
            p_value=None,
            adjusted_p_value=None,
            rank=None,
            segments=scored.segments.tolist(),
        )
