"""How well metrics agree with people."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.engine import LOCAL_ENGINE, Engine
from paraeval.formats.language_pairs import found_language
from paraeval.runtime.caller import need_memory
from paraeval.stats.draws import Resampling
from paraeval.studies import memory
from paraeval.studies.correlate.given import check_names_are_free, given_scores, is_known
from paraeval.studies.correlate.levels import Design, Settings
from paraeval.studies.correlate.ranking import BASELINES, Ranker
from paraeval.studies.correlate.rows import StudyRows, checked_rows, marks
from paraeval.studies.correlate.tasks import run_tasks
from paraeval.studies.correlate.translators import human_standings
from paraeval.studies.scores import MetricScores, check_among, numbers, text_metrics
from paraeval_client.errors import InputError
from paraeval_client.functions import MetricArgument
from paraeval_client.results import studies
from paraeval_client.samples import sample_of_rows
from paraeval_client.wrapped import check_unwrapped

Scored = dict[str, MetricScores]

_TESTS_PER_METRIC = 4
"""So many tests between metrics cost about as much as one metric's intervals."""


def correlate(
    *,
    human: Sequence[float | None],
    more_humans: Mapping[str, Sequence[float | None]] | None = None,
    hypotheses: Sequence[str] | None = None,
    references: Sequence[str | Sequence[str]] | None = None,
    sources: Sequence[str] | None = None,
    metrics: Sequence[MetricArgument] | None = None,
    scores: Mapping[str, Sequence[float | None]] | None = None,
    system_scores: Mapping[str, Mapping[str, float]] | None = None,
    lower_is_better: Sequence[str] = (),
    systems: Sequence[object] | None = None,
    items: Sequence[object] | None = None,
    documents: Sequence[object] | None = None,
    language_pairs: Sequence[str] | None = None,
    groups: Sequence[object] | None = None,
    is_human: Sequence[bool] | None = None,
    system_rows: Sequence[bool] | None = None,
    include_humans: bool = False,
    first_reference: bool = False,
    system_score: studies.SystemScoring = "corpus",
    undefined_groups: studies.UndefinedGroups = "skip",
    human_gap: float = 25.0,
    single_references: bool = False,
    rank_humans: bool = False,
    rank_by: Sequence[str] = (),
    tasks: studies.TaskSetName | None = None,
    test: studies.MetricTestName = "perm-items",
    resample: studies.Resampled = "auto",
    resamples: int = 1000,
    seed: int = 0,
    confidence: float = 0.95,
    force: bool = False,
    engine: Engine = LOCAL_ENGINE,
) -> studies.Study:
    """Correlate metrics with human scores across systems, within items and groups, and pooled.

    The lists are columns: row `i` is one system's output for one item, and a row in which a
    score is None or NaN is left out. `scores` holds columns of outside metrics. Without `metrics`
    or `scores`, the usual metrics are used. docs/interfaces.md describes the options.
    """
    check_among([system_score], get_args(studies.SystemScoring), "system_score")
    check_among([undefined_groups], get_args(studies.UndefinedGroups), "undefined_groups")
    check_among([test], get_args(studies.MetricTestName), "test")
    check_among([resample], get_args(studies.Resampled), "resample")
    check_among(rank_by, studies.STATISTICS, "rank_by")
    check_among([tasks] if tasks else [], get_args(studies.TaskSetName), "tasks")
    test = "wmt" if tasks else test
    if not 0 < human_gap < math.inf:
        raise InputError(f"human_gap must be a positive number, not {human_gap}")
    if first_reference and single_references:
        raise InputError("single references are set against all of them, not against the first")
    plan = Resampling(resamples, seed, confidence, engine.report)
    settings = Settings(plan, resample, test, undefined_groups, human_gap)

    size = len(numbers(human, "human"))
    engine.limits.check("segments", size, "the study")
    labels = {
        "language_pairs": language_pairs,
        "systems": systems,
        "items": items,
        "documents": documents,
        "groups": groups,
    }
    every = checked_rows(size, labels, is_human, hypotheses, references, sources)
    people, given = given_scores(every, human, more_humans, scores, system_scores, lower_is_better)
    language = found_language(every.pairs, sample_of_rows(every.references, every.sources))
    engine, specs = text_metrics(metrics, given, language, engine)
    check_names_are_free(specs)
    scorer = _Scorer(specs, given, system_score, engine)
    by_system = every.system_labels()
    for part in map(every.take, by_system.members()) if scorer.specs and not force else ():
        check_unwrapped(part.hypotheses, part.references)
    every = every.with_reference(0) if first_reference else every
    excluded = _is_the_reference(every) if include_humans else every.is_human
    chosen = {name: _select(each, given, excluded) for name, each in people.items()}
    is_judged = np.any([is_kept for is_kept, _ in chosen.values()], axis=0)
    is_extra = marks(system_rows, "system_rows", size) & ~excluded
    is_extra &= np.isin(by_system.codes, by_system.codes[is_judged])
    rows = every.take(np.flatnonzero(is_judged | is_extra))
    singles = _count_references(rows, scorer.specs) if single_references else 0
    _check_work(len(rows), sum(int(own.sum()) for own, _ in chosen.values()), scorer, singles, plan)
    scored, *by_reference = (
        scorer.score(each, whole_systems=bool(is_extra.any()))
        for each in [rows, *map(rows.with_reference, range(singles))]
    )

    def study(name: str) -> studies.SingleStudy:
        is_kept, left_out = chosen[name]
        kept = np.flatnonzero(is_kept[rows.places])
        design = Design(rows.take(kept), people[name].take(rows.places[kept]), settings)
        # The tasks take the place of the usual intervals and tests.
        usual = settings._replace(plan=replace(plan, resamples=0))
        ranker = Ranker(
            Design(design.rows, design.human, usual) if tasks else design, rank_by, engine
        )
        own, *variants = (_taken(each, kept) for each in (scored, *by_reference))
        standings = []
        if rank_humans:
            standings = human_standings(
                every.take(np.flatnonzero(~_is_the_reference(every))),
                lambda some: {studies.HUMAN: people[name].take(some.places)} | scorer.score(some),
                plan,
                engine.limits,
            )
        agreements, tests = ranker.rank(own, outside=given)
        return studies.SingleStudy(
            metrics=agreements,
            ranked_by=ranker.ranked_by,
            tests=tests,
            single_references=[
                studies.SingleReference(spec, place, *ranker.against(variant[spec], own[spec]))
                for spec in scorer.specs
                for place, variant in enumerate(variants, 1)
            ],
            humans=standings,
            rows=design.rows.places.tolist(),
            left_out=left_out,
            items=design.items.count,
            systems=ranker.system_names(),
            human=studies.HumanScores(
                design.human.higher_is_better,
                ranker.system_scores(design.human),
                design.human.segments.tolist(),
            ),
            test=test,
            resample=resample,
            resamples=resamples,
            seed=seed,
            confidence=confidence,
            documents=design.units.documents,
            notes=ranker.notes(),
            tasks=run_tasks(tasks, design, own, engine) if tasks else [],
        )

    found = {name: study(name) for name in people}
    return studies.Study(**vars(found.pop(studies.HUMAN)), more=found)


@dataclass(frozen=True)
class _Scorer:
    specs: list[str]
    given: Scored
    system_score: studies.SystemScoring
    engine: Engine

    def score(self, rows: StudyRows, *, whole_systems: bool = False) -> Scored:
        """With `whole_systems`, a system keeps its score if some of its rows are left out."""
        scored = rows.measure(self.specs, self.engine)
        if self.system_score == "mean":
            scored = {
                spec: MetricScores.averaged(each.segments, each.signature, each.higher_is_better)
                for spec, each in scored.items()
            }
        scored |= _taken(self.given, rows.places)
        for name, each in scored.items():
            if whole_systems and each.whole is None:
                whole = np.empty(len(rows))
                for own in rows.system_labels().members():
                    whole[own] = each.take(own[np.isfinite(each.segments[own])]).corpus_score()
                scored[name] = each._replace(whole=whole)
        return scored


def _taken(scored: Scored, places: Ints) -> Scored:
    return {name: each.take(places) for name, each in scored.items()}


def _is_the_reference(rows: StudyRows) -> Bools:
    """Marks human translations that have no reference but themselves."""
    return np.array([not texts for texts in rows.references] or [False] * len(rows), np.bool_)


def _select(human: MetricScores, given: Scored, excluded: Bools) -> tuple[Bools, dict[str, int]]:
    """Mark the rows to study, and count the others by cause."""
    is_judged = ~excluded & is_known(human)
    is_kept = np.logical_and.reduce([is_judged, *map(is_known, given.values())])
    left_out = {
        "human_translations": int(excluded.sum()),
        "missing_judgments": int((~excluded & ~is_judged).sum()),
        "missing_scores": int((is_judged & ~is_kept).sum()),
    }
    if is_kept.sum() < 2:
        causes = ", ".join(f"{cause.replace('_', ' ')}: {n}" for cause, n in left_out.items())
        raise InputError(
            f"a study needs two judged rows or more, and has {is_kept.sum()} ({causes})"
        )
    return is_kept, left_out


def _count_references(judged: StudyRows, specs: list[str]) -> int:
    """How many references every row has."""
    if not specs or (fewest := min(map(len, judged.references), default=0)) < 2:
        raise InputError(
            "studying single references needs a text metric, and two references or more in each row"
        )
    return fewest


def _check_work(rows: int, studied: int, scorer: _Scorer, singles: int, plan: Resampling) -> None:
    """So many `rows` are scored. A row is `studied` once for each of its judgments."""
    specs, engine = scorer.specs, scorer.engine
    count = len(specs) + len(scorer.given) + len(BASELINES)
    kept = max(rows, studied) * (1 + singles)
    engine.limits.check("cells", kept * count, "the table of all scores")
    tests = math.comb(count, 2) // _TESTS_PER_METRIC
    plan.check_work(studied * (count + tests + 2 * singles * len(specs)))
    widths = memory.row_widths(specs, count - len(specs), engine)
    need_memory.get()(memory.of_correlation(widths, kept, plan.resamples))
