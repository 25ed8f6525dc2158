"""Whether systems differ: intervals, paired tests and rank clusters."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from paraeval.engine import LOCAL_ENGINE, Engine
from paraeval.languages.identification import identify
from paraeval.runtime.caller import need_memory
from paraeval.stats.clusters import rank_clusters
from paraeval.stats.draws import MAX_RESAMPLES, Resampling
from paraeval.stats.resampling import bootstrap, differing, holm, randomize_pairs
from paraeval.studies import memory
from paraeval.studies.scores import MetricScores, check_among, named, numbers, text_metrics
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results import studies
from paraeval_client.results.statistics import PairedTest
from paraeval_client.segments import checked_segments, sample_of, text_list

Pairs = list[tuple[int, int]]
Details = dict[str, float]
BySystem = dict[str, tuple[MetricScores, Details]]

_SYSTEMS_PER_DRAW = 10
"""Drawing the segments costs about as much as summing this many systems over them."""


def compare(
    *,
    systems: Mapping[str, Sequence[str]] | None = None,
    references: Sequence[str | Sequence[str]] | None = None,
    sources: Sequence[str] | None = None,
    metrics: Sequence[str] | None = None,
    scores: Mapping[str, Mapping[str, Sequence[float]]] | None = None,
    lower_is_better: Sequence[str] = (),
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
    score from elsewhere. Without `metrics` or `scores`, the usual metrics are used.
    """
    systems, scores = named(systems, "systems"), named(scores, "scores")
    # Every system reads them, so an iterator must not run out.
    references = list(references) if isinstance(references, Iterator) else references
    sources = list(sources) if isinstance(sources, Iterator) else sources
    sample = sample_of({"references": references, "sources": sources})
    specs = text_metrics(metrics, scores, identify(sample))
    check_among([test], get_args(studies.SystemTestName), "test")
    check_among(lower_is_better, scores, "lower_is_better")
    names = _system_names(systems, scores, baseline)
    plan = _plan(Resampling(resamples, seed, confidence, engine.report), len(names), all_pairs)
    pairs = (
        list(itertools.combinations(range(len(names)), 2))
        if all_pairs and resamples
        else [(0, place) for place in range(1, len(names))]
    )

    texts = {name: text_list(each, f"systems[{name!r}]") for name, each in systems.items()}
    given = {metric: _outside(metric, scores[metric], names, lower_is_better) for metric in scores}
    segments = count_segments(texts, given)
    engine.limits.check("segments", segments * len(names), "the comparison")
    engine.limits.check("cells", plan.resamples * len(names), "the table of systems by resamples")
    drawn = segments * math.ceil(len(names) / _SYSTEMS_PER_DRAW)
    plan.check_work((len(specs) + len(given)) * (drawn + len(pairs)))
    widths = memory.row_widths(specs, len(given), engine)
    need_memory.get()(
        memory.of_comparison(
            widths, len(names), segments, len(pairs), plan.resamples, engine.threads
        )
    )
    for name, own in texts.items() if specs and not force else ():
        checked = checked_segments(own, references, sources)
        checked.check_unwrapped(names=(f"systems[{name!r}]", "references"))
    scored = _measure(specs, texts, names, references, sources, sample, engine) | given

    outcomes = list(
        engine.map(lambda name: _test_systems(name, scored[name], pairs, test, plan), scored)
    )
    by_metric = dict(zip(scored, (each for each, _ in outcomes), strict=True))
    compared = [
        studies.ComparedSystem(name, {metric: each[name] for metric, each in by_metric.items()})
        for name in names
    ]
    tests = [each for _, tested in outcomes for each in tested]
    return studies.Comparison(compared, tests, test, plan.resamples, seed, confidence)


def _system_names(
    systems: Mapping[str, object],
    scores: Mapping[str, Mapping[str, Sequence[float]]],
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
    if not asked.resamples or tests < 2:
        return asked
    needed = math.ceil(2 * tests / max(asked.level, 1 / MAX_RESAMPLES))
    if needed > MAX_RESAMPLES:
        raise LimitError(
            f"Holm's method needs {needed:,} resamples for {tests:,} tests, and the limit is "
            f"{MAX_RESAMPLES:,}; compare fewer systems, or each with a baseline"
        )
    return replace(asked, resamples=max(asked.resamples, needed))


def _outside(
    metric: str,
    columns: Mapping[str, Sequence[float]],
    names: list[str],
    lower_is_better: Sequence[str],
) -> BySystem:
    if extra := sorted(columns.keys() ^ set(names)):
        raise InputError(
            f"scores[{metric!r}] and the other inputs differ in the system {extra[0]!r}"
        )
    scored: BySystem = {}
    for name in names:
        label = f"scores[{metric!r}][{name!r}]"
        column = numbers(columns[name], label)
        if np.isnan(column).any():
            raise InputError(f"{label}[{np.isnan(column).argmax()}] is missing")
        scored[name] = MetricScores.outside(metric, column, lower_is_better), {}
    return scored


def count_segments(texts: dict[str, list[str]], given: dict[str, BySystem]) -> int:
    counts = {name: len(hypotheses) for name, hypotheses in texts.items()} | {
        f"{metric} of {name}": len(scored.segments)
        for metric, by_system in given.items()
        for name, (scored, _) in by_system.items()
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
    names: list[str],
    references: Sequence[str | Sequence[str]] | None,
    sources: Sequence[str] | None,
    sample: list[str],
    engine: Engine,
) -> dict[str, BySystem]:
    scored: dict[str, BySystem] = {spec: {} for spec in specs}
    if not specs:
        return scored
    if not texts or (references is None and sources is None):
        raise InputError(
            f"{specs[0]} needs systems and {' and '.join(engine.metric(specs[0]).needs)}"
        )
    for name in names:
        try:
            measured = engine.measure(
                hypotheses=texts[name],
                references=references,
                sources=sources,
                metrics=specs,
                language_sample=sample,
                force=True,
            )
        except LimitError as error:
            raise LimitError(f"{name}: {error}") from None
        for spec, measurement in measured.items():
            scored[spec][name] = MetricScores.measured(measurement), measurement.result().details
    return scored


def _test_systems(
    metric: str, by_system: BySystem, pairs: Pairs, test: studies.SystemTestName, plan: Resampling
) -> tuple[dict[str, studies.SystemScore], list[studies.SystemTest]]:
    names, scored = list(by_system), [each for each, _ in by_system.values()]
    rows, score, sign = [each.rows for each in scored], scored[0].score, scored[0].sign
    resampled = bootstrap(rows, score, plan)
    if test == "randomization":
        outcomes = randomize_pairs(rows, pairs, score, plan)
    else:
        outcomes = [
            resampled[b].against(resampled[a], len(differing([rows[a], rows[b]]))) for a, b in pairs
        ]
    tested = {
        (names[a], names[b]): outcome
        for (a, b), [outcome] in zip(pairs, outcomes, strict=True)
        if outcome
    }
    tests = _adjust(metric, tested, sign, plan.level)
    totals = {name: each.corpus_score() for name, each in zip(names, scored, strict=True)}
    ranks = _ranks({name: sign * total for name, total in totals.items()}, tests)
    against_baseline = {each.system: each for each in tests if each.baseline == names[0]}
    verdicts = {}
    for (name, (each, details)), draws in zip(by_system.items(), resampled, strict=True):
        own = against_baseline.get(name)
        verdicts[name] = studies.SystemScore(
            score=totals[name],
            signature=each.signature,
            details=details,
            higher_is_better=each.higher_is_better,
            interval=draws.intervals(plan.confidence)[0],
            p_value=own.p_value if own else None,
            adjusted_p_value=own.adjusted_p_value if own else None,
            rank=ranks.get(name),
            segments=each.segments.tolist(),
        )
    return verdicts, tests


def _adjust(
    metric: str, tested: dict[tuple[str, str], PairedTest], sign: int, level: float
) -> list[studies.SystemTest]:
    tests = []
    adjusted = holm([outcome.p_value for outcome in tested.values()])
    for ((baseline, system), outcome), p_value in zip(tested.items(), adjusted, strict=True):
        better = system if sign * outcome.difference > 0 else baseline
        tests.append(
            studies.SystemTest(
                metric=metric,
                baseline=baseline,
                system=system,
                difference=outcome.difference,
                p_value=outcome.p_value,
                adjusted_p_value=p_value,
                exact=outcome.exact,
                winner=better if p_value <= level else None,
            )
        )
    return tests


def _ranks(scores: dict[str, float], tests: list[studies.SystemTest]) -> dict[str, int]:
    if not tests or len(tests) < math.comb(len(scores), 2):
        return {}
    wins = {
        (test.winner, test.baseline if test.winner == test.system else test.system)
        for test in tests
        if test.winner is not None
    }
    return rank_clusters(scores, wins)
