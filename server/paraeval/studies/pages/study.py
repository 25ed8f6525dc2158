"""The page for a correlation study."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from paraeval.arrays import Floats
from paraeval.report.html.pages import write_page
from paraeval.studies.cells import decimals_for
from paraeval.studies.correlate import study_tables
from paraeval.studies.correlate.study_tables import study_answer
from paraeval.studies.pages.matching import Matcher, Matches, Segment
from paraeval.studies.pages.plots import Estimate, interval_bars, scatter_plot
from paraeval.studies.pages.sampling import sampled, size_of
from paraeval.studies.reading.judgments import Judgments, Row
from paraeval_client.results.studies import HumanScores, MetricAgreement, SingleStudy


def write_study(
    path: Path,
    study: SingleStudy,
    judgments: Judgments,
    matcher: Matcher,
    statistics: Sequence[str] = (),
) -> None:
    rows, human = [judgments.rows[place] for place in study.rows], judgments.human
    studied = {name: each for name, each in study.metrics.items() if each.kind != "baseline"}
    metrics = {name: each for name, each in studied.items() if each.segments}
    judges: list[HumanScores | MetricAgreement] = [study.human, *metrics.values()]
    scores = np.array([judge.segments for judge in judges])  # [judges, rows]
    signs = np.array([[1 if judge.higher_is_better else -1] for judge in judges])
    percentiles = np.array(list(map(_percentiles, signs * scores)))

    alike = _alike(rows, scores)
    sizes = [size_of(_texts(rows[places[0]]), 2 * len(judges)) for places in alike]
    shown = [alike[at] for at in sampled(sizes, study.seed)]
    firsts = [places[0] for places in shown]
    gaps = np.abs(percentiles[1:] - percentiles[0]).max(axis=0, initial=0)
    matches = matcher.matches(
        _segment(rows[at]) for at in sorted(np.concatenate(shown), key=lambda at: -gaps[at])
    )
    data = {
        "judges": [
            _judge(name, scores[at, firsts], percentiles[at, firsts])
            for at, name in enumerate([human, *metrics])
        ],
        "outputs": [
            _output([rows[at] for at in places], study.rows[places[0]], matches) for places in shown
        ],
        "matchedBy": matches.metric,
    }
    # The level of the answer comes first, and that of systems, which has the fewest points, last.
    levels = study_tables.shown_levels(study)
    levels.sort(key=lambda level: (level not in study.ranked_by, level == "system"))
    write_page(
        path,
        Path(__file__).with_name("study.html"),
        data,
        human=human,
        summary=study_tables.study_summary(study, human),
        answer=study_answer(study, human),
        sections={level: _section(study, level, statistics) for level in levels},
        further=study_tables.further_tables(study, human),
        statistic_titles=study_tables.STATISTIC_TITLES,
        system_plots={
            name: scatter_plot(each.system_scores, study.human.system_scores, study.systems)
            for name, each in studied.items()
            if study.systems
        },
        segment_plots={
            name: scatter_plot(each.segments, study.human.segments)
            for name, each in metrics.items()
        },
        matches=matches,
        has_texts=any(row.hypothesis for row in rows),
        systems=sorted({row.system for row in rows} - {""}),
        has_references=any(row.references for row in rows),
        shown=len(shown),
        total=len(alike),
        study=study,
    )


def _section(study: SingleStudy, level: str, statistics: Sequence[str]) -> dict[str, object]:
    statistic, estimates = study.ranked_by.get(level, "pearson"), []
    for each in study_tables.ranked_metrics(study, level).values():
        agreement = getattr(each, level)
        value, interval = getattr(agreement, statistic), agreement.intervals.get(statistic)
        estimates.append(Estimate(value, interval, each.kind == "baseline"))
    return {
        "table": study_tables.level_table(study, level, statistics),
        "bars": interval_bars(estimates),
        "plotted": study_tables.STATISTIC_TITLES[statistic],
        "matrix": study_tables.metric_matrix(study, level),
    }


def _alike(rows: Sequence[Row], scores: Floats) -> list[list[int]]:
    """The places of the rows, with those together that have the same item, text and scores.

    An item's rows stay next to each other, which lets their references be compressed.
    """
    items: dict[object, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, (row, own) in enumerate(zip(rows, scores.T.tolist(), strict=True)):
        items[row.lp, row.item or at][row.hypothesis or row.system, *own].append(at)
    return [places for item in items.values() for places in item.values()]


def _judge(name: str, scores: Floats, percentiles: Floats) -> dict[str, object]:
    decimals = decimals_for([np.abs(scores).max()])
    return {
        "name": name,
        "decimals": decimals,
        "scores": scores.round(decimals).tolist(),
        "percentiles": percentiles.round(1).tolist(),
    }


def _output(alike: Sequence[Row], place: int, matches: Matches) -> dict[str, object]:
    row = alike[0]
    return {
        "item": " ".join(filter(None, [row.lp, row.item or str(place + 1)])),
        "systems": [each.system for each in alike if each.system],
        "source": row.source or "",
        "references": row.references,
        "text": row.hypothesis,
        "matches": matches.packed.get(_segment(row)),
    }


def _percentiles(scores: Floats) -> Floats:
    """Tied scores stand in the middle of their run."""
    ordered = np.sort(scores)
    return 50 * (ordered.searchsorted(scores) + ordered.searchsorted(scores, "right")) / len(scores)


def _texts(row: Row) -> list[str]:
    return [row.hypothesis, row.source or "", *row.references]


def _segment(row: Row) -> Segment:
    return Segment(row.hypothesis, tuple(row.references), row.lp)
