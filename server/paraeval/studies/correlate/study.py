"""How well metrics agree with people."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from paraeval.arrays import Bools
from paraeval.engine import LOCAL_ENGINE, Engine
from paraeval.formats.language_pairs import found_language
from paraeval.runtime.caller import need_memory
from paraeval.stats.draws import Resampling
from paraeval.studies import memory
from paraeval.studies.correlate.levels import Design
from paraeval.studies.correlate.ranking import BASELINES, Ranker
from paraeval.studies.correlate.rows import Labels, StudyRows, check_lengths, checked_rows
from paraeval.studies.correlate.translators import human_standings
from paraeval.studies.scores import MetricScores, check_among, named, numbers, text_metrics
from paraeval_client.errors import InputError
from paraeval_client.results import studies
from paraeval_client.samples import sample_of_rows
from paraeval_client.wrapped import check_unwrapped


def correlate(
    *,
    human: Sequence[float | None],
    hypotheses: Sequence[str] | None = None,
    references: Sequence[str | Sequence[str]] | None = None,
    sources: Sequence[str] | None = None,
    metrics: Sequence[str] | None = None,
    scores: Mapping[str, Sequence[float | None]] | None = None,
    lower_is_better: Sequence[str] = (),
    systems: Sequence[object] | None = None,
    items: Sequence[object] | None = None,
    language_pairs: Sequence[str] | None = None,
    groups: Sequence[object] | None = None,
    is_human: Sequence[bool] | None = None,
    include_humans: bool = False,
    first_reference: bool = False,
    system_score: studies.SystemScoring = "corpus",
    undefined_groups: studies.UndefinedGroups = "skip",
    human_gap: float = 25.0,
    single_references: bool = False,
    rank_humans: bool = False,
    rank_by: Sequence[str] = (),
    test: studies.MetricTestName = "perm-items",
    resample: studies.Resampled = "items",
    resamples: int = 1000,
    seed: int = 0,
    confidence: float = 0.95,
    force: bool = False,
    engine: Engine = LOCAL_ENGINE,
) -> studies.Study:
    """Correlate metrics with human scores across systems, within items and groups, and pooled.

    The lists are columns: row `i` is one system's output for one item, and a row whose human
    score is None or NaN is left out. `scores` holds columns of outside metrics. Without `metrics`
    or `scores`, the usual metrics are used. docs/studies.md describes the options.
    """
    check_among([system_score], get_args(studies.SystemScoring), "system_score")
    check_among([undefined_groups], get_args(studies.UndefinedGroups), "undefined_groups")
    check_among([test], get_args(studies.MetricTestName), "test")
    check_among([resample], get_args(studies.Resampled), "resample")
    check_among(rank_by, studies.STATISTICS, "rank_by")
    if not 0 < human_gap < math.inf:
        raise InputError(f"human_gap must be a positive number, not {human_gap}")
    if first_reference and single_references:
        raise InputError("single references are set against all of them, not against the first")
    plan = Resampling(resamples, seed, confidence, engine.report)

    people = numbers(human, "human")
    engine.limits.check("segments", len(people), "the study")
    given = _outside_scores(named(scores, "scores"), len(people), lower_is_better)
    labels = {
        "language_pairs": language_pairs,
        "systems": systems,
        "items": items,
        "groups": groups,
    }
    every = checked_rows(people, labels, is_human, hypotheses, references, sources)
    language = found_language(every.pairs, sample_of_rows(every.references, every.sources))
    scorer = _Scorer(text_metrics(metrics, given, language), given, system_score, engine)
    for rows in every.system_labels().members() if scorer.specs and not force else ():
        own = every.take(rows)
        check_unwrapped(own.hypotheses, own.references)
    every = every.with_reference(0) if first_reference else every
    judged, left_out = _select(every, include_humans)
    singles = _count_references(judged, scorer.specs) if single_references else 0
    count = len(scorer.specs) + len(given) + len(BASELINES)
    engine.limits.check("cells", len(judged) * count * (1 + singles), "the table of all scores")
    plan.check_work(len(judged) * (math.comb(count + 1, 2) + 2 * singles * len(scorer.specs)))
    widths = memory.row_widths(scorer.specs, count - len(scorer.specs), engine)
    need_memory.get()(memory.of_correlation(widths, len(judged) * (1 + singles), plan.resamples))

    judgments = MetricScores.outside(studies.HUMAN, people, lower_is_better)
    design = Design(
        human=judgments.take(judged.places),
        systems=judged.system_labels(),
        items=judged.item_labels(),
        pairs=Labels.of(judged.pairs),
        plan=plan,
        resample=resample,
        test=test,
        undefined_groups=undefined_groups,
        human_gap=human_gap,
    )
    ranker = Ranker(judged, design, rank_by, engine)
    scored = scorer.complete(judged)
    standings = []
    if rank_humans:
        standings = human_standings(
            every.take(np.flatnonzero(~_is_the_reference(every))),
            lambda rows: {studies.HUMAN: judgments.take(rows.places)} | scorer.score(rows),
            plan,
            engine.limits,
        )
    agreements, tests = ranker.rank(scored, outside=given)
    return studies.Study(
        metrics=agreements,
        ranked_by=ranker.ranked_by,
        tests=tests,
        single_references=_single_references(judged, singles, scorer, scored, ranker),
        humans=standings,
        rows=judged.places.tolist(),
        left_out=left_out,
        items=design.items.count,
        systems=ranker.system_names(),
        human=studies.HumanScores(
            judgments.higher_is_better,
            ranker.system_scores(design.human),
            design.human.segments.tolist(),
        ),
        test=test,
        resample=resample,
        resamples=resamples,
        seed=seed,
        confidence=confidence,
    )


@dataclass(frozen=True)
class _Scorer:
    specs: list[str]
    given: dict[str, MetricScores]
    system_score: studies.SystemScoring
    engine: Engine

    def score(self, rows: StudyRows) -> dict[str, MetricScores]:
        measured = rows.measure(self.specs, self.engine)
        if self.system_score == "mean":
            measured = {
                spec: MetricScores.averaged(each.segments, each.signature, each.higher_is_better)
                for spec, each in measured.items()
            }
        return measured | {name: each.take(rows.places) for name, each in self.given.items()}

    def complete(self, rows: StudyRows) -> dict[str, MetricScores]:
        """As `score`, for rows that must all have their outside scores."""
        for name, each in self.given.items():
            if len(missing := rows.places[np.isnan(each.segments[rows.places])]):
                raise InputError(f"scores[{name!r}][{missing[0]}] is missing, in a judged row")
        return self.score(rows)


def _outside_scores(
    scores: Mapping[str, Sequence[float | None]], rows: int, lower_is_better: Sequence[str]
) -> dict[str, MetricScores]:
    if taken := [name for name in scores if name in (studies.HUMAN, *BASELINES)]:
        raise InputError(f"the study has its own {taken[0]!r}; give those scores another name")
    check_among(lower_is_better, [*scores, studies.HUMAN], "lower_is_better")
    columns = {name: numbers(column, f"scores[{name!r}]") for name, column in scores.items()}
    check_lengths(rows, columns)
    return {name: MetricScores.outside(name, columns[name], lower_is_better) for name in columns}


def _is_the_reference(rows: StudyRows) -> Bools:
    """Marks human translations that have no reference but themselves."""
    return np.array([not texts for texts in rows.references] or [False] * len(rows), np.bool_)


def _select(every: StudyRows, include_humans: bool) -> tuple[StudyRows, dict[str, int]]:
    humans = _is_the_reference(every) if include_humans else every.is_human
    missing = np.isnan(every.human) & ~humans
    left_out = {"human_translations": int(humans.sum()), "missing_judgments": int(missing.sum())}
    judged = every.take(np.flatnonzero(~humans & ~missing))
    if len(judged) < 2:
        raise InputError(
            f"a study needs two judged rows or more, and has {len(judged)}, after leaving out "
            f"{missing.sum()} with no judgment and {humans.sum()} human translations"
        )
    return judged, left_out


def _count_references(judged: StudyRows, specs: list[str]) -> int:
    """How many references every row has."""
    if not specs or (fewest := min(map(len, judged.references), default=0)) < 2:
        raise InputError(
            "studying single references needs a text metric, and two references or more in each row"
        )
    return fewest


def _single_references(
    judged: StudyRows,
    count: int,
    scorer: _Scorer,
    with_all: dict[str, MetricScores],
    ranker: Ranker,
) -> list[studies.SingleReference]:
    found = []
    for place in range(count):
        scored = scorer.score(judged.with_reference(place))
        for spec in scorer.specs:
            agreement, p_values = ranker.against(scored[spec], with_all[spec])
            found.append(studies.SingleReference(spec, place + 1, agreement, p_values))
    return sorted(found, key=lambda single: scorer.specs.index(single.metric))
