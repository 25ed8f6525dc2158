"""The tables of a correlation study."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from paraeval.report.tabular import Table
from paraeval.report.terminal import counted
from paraeval.studies import cells
from paraeval_client.results.studies import HUMAN, LEVELS, Agreement, MetricAgreement, SingleStudy

LEVEL_TITLES = {
    "system": "Across systems",
    "item": "Within items",
    "group": "Within groups",
    "pooled": "All rows pooled",
}
STATISTIC_TITLES = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "kendall": "Kendall",
    "kendall_c": "tau-c",
    "kendall_23": "tau-23",
    "kendall_like": "Kendall-like",
    "accuracy": "accuracy",
    "soft_accuracy": "soft acc.",
    "calibrated_accuracy": "calib. acc.",
    "auc": "AUC",
    "balanced_accuracy": "balanced acc.",
}


def study_answer(study: SingleStudy, human: str) -> list[str]:
    """Which metric agrees best, and how surely."""
    if study.tasks:
        overall = study.tasks[0]
        if not (best := next(iter(overall.values), "")):
            return ["No metric has a value in every task."]
        sure = cells.how_sure_a_lead(overall.ranks)
        return [f"Over all tasks, {best} agrees best with {human}.{sure}"]
    level = _main_level(study)
    found = {name: getattr(each, level) for name, each in ranked_metrics(study, level).items()}
    best, statistic = next(iter(found)), study.ranked_by[level]
    if reason := found[best].undefined.get(statistic):
        return [f"Agreement with {human} is undefined, as {reason}."]
    kind = ", a trivial baseline," * (study.metrics[best].kind == "baseline")
    value = " ".join(filter(None, _estimate(found[best], statistic)))
    sure = cells.how_sure_a_lead({name: each.rank for name, each in found.items()})
    lead = f"{LEVEL_TITLES[level]}, {best}{kind} agrees best with {human}"
    return [f"{lead}: {STATISTIC_TITLES[statistic]} {value}.{sure}"]


def overview_table(study: SingleStudy, human: str) -> Table:
    """Each metric's value and rank at each level, in the order of the answer's level."""
    rows = []
    for name, metric in ranked_metrics(study, _main_level(study)).items():
        found = [(getattr(metric, level), own) for level, own in study.ranked_by.items()]
        if any(getattr(agreement, own) is not None for agreement, own in found):
            rows.append(
                [name, *(cells.with_rank(_estimate(a, own)[0], a.rank) for a, own in found)]
            )
    header = ["metric", *(LEVEL_TITLES[level].lower() for level in study.ranked_by)]
    statistics = ["", *(STATISTIC_TITLES[own] for own in study.ranked_by.values())]
    notes = ["Ranks are in brackets."] if study.tests else []
    return Table(f"Agreement with {human}", header, [statistics, *rows], notes)


def level_table(study: SingleStudy, level: str, statistics: Sequence[str] = ()) -> Table:
    """Show an interval for each of `statistics`, or by default for the ranking statistic only."""
    found = {name: getattr(each, level) for name, each in ranked_metrics(study, level).items()}
    if level not in study.ranked_by:
        reason = found[list(study.metrics)[-1]].undefined["pearson"]
        return Table(LEVEL_TITLES[level], [], [], [f"undefined, as {reason}."])
    ranking = study.ranked_by[level]
    own = ["accuracy", "soft_accuracy"] if level == "system" else ["kendall", "calibrated_accuracy"]
    is_yes_or_no = any(each.threshold is not None for each in found.values())
    others = (
        ["auc", "balanced_accuracy", "pearson"] if is_yes_or_no else ["pearson", "spearman", *own]
    )
    usual = [ranking, *others]
    shown = list(dict.fromkeys(statistics or usual))
    header, rows = ["metric", "rank"], [[name, str(a.rank or "")] for name, a in found.items()]
    for statistic in shown:
        with_interval = bool(statistics) or statistic == ranking
        header += [STATISTIC_TITLES[statistic], *[cells.interval_title(study)] * with_interval]
        for row, agreement in zip(rows, found.values(), strict=True):
            row += _estimate(agreement, statistic)[: 1 + with_interval]
    title = LEVEL_TITLES[level]
    if any(each.rank for each in found.values()):
        title += f", ranked by {STATISTIC_TITLES[ranking]}"
    return cells.without_blank_columns(Table(title, header, rows, _reasons(found, shown)))


def ranked_metrics(study: SingleStudy, level: str) -> dict[str, MetricAgreement]:
    """The best first, and those with no value last."""

    def sort_key(name: str) -> float:
        value = getattr(getattr(study.metrics[name], level), study.ranked_by.get(level, "pearson"))
        return math.inf if value is None else -float(value)

    return {name: study.metrics[name] for name in sorted(study.metrics, key=sort_key)}


def metric_matrix(study: SingleStudy, level: str) -> Table:
    p_values = {
        (test.metric, test.other): _metric_p_value(study, test.p_value) + "*" * test.significant
        for test in study.tests
        if test.level == level
    }
    tested = {metric for metric, _ in p_values}
    names = [name for name in ranked_metrics(study, level) if name in tested]
    title = f"{LEVEL_TITLES[level]}: one-sided p, row over column"
    return cells.significance_matrix(title, names, p_values)


def single_reference_table(study: SingleStudy) -> Table:
    header = ["metric", "reference"]
    for level, statistic in study.ranked_by.items():
        header += [f"{level} {STATISTIC_TITLES[statistic]}", "p"]
    rows = []
    for metric in dict.fromkeys(single.metric for single in study.single_references):
        variants = [("all", study.metrics[metric], dict[str, float]())] + [
            (str(single.reference), single.agreement, single.p_values)
            for single in study.single_references
            if single.metric == metric
        ]
        for reference, agreement, p_values in variants:
            rows.append([metric, reference])
            for level, statistic in study.ranked_by.items():
                value, _ = _estimate(getattr(agreement, level), statistic)
                rows[-1] += [value, _metric_p_value(study, p_values.get(level))]
    note = "A small p means that all references together agree with people better."
    return cells.without_blank_columns(
        Table("Each single reference against all", header, rows, [note], 2)
    )


def humans_table(study: SingleStudy, human: str) -> Table:
    rows = []
    for each in study.humans:
        decimals = cells.decimals_for([each.score, each.best_system_score])
        rows.append(
            [
                each.translator,
                f"people ({human})" if each.metric == HUMAN else each.metric,
                each.best_system,
                f"{each.best_system_score:.{decimals}f}",
                f"{each.score:.{decimals}f}",
                cells.p_cell(each.p_value),
                f"{each.systems_below} of {each.systems}",
            ]
        )
    header = ["translator", "judge", "best system", "its score", "translator's", "p", "beats"]
    note = "Systems are scored against the same references as the translator."
    return cells.without_blank_columns(
        Table("Human translations among systems", header, rows, [note], 3)
    )


def task_tables(study: SingleStudy) -> list[Table]:
    """The overall ranking and the tasks on all language pairs, and then each pair's tasks."""
    tables = []
    metrics = list(dict.fromkeys(metric for task in study.tasks for metric in task.values))
    for pair, tasks in groupby(study.tasks, lambda task: task.language_pair):
        header, rows = ["metric"], [[metric] for metric in metrics]
        for task in tasks:
            title = STATISTIC_TITLES.get(task.statistic)
            header += [f"{task.level} {title}" if title else "weighted mean", "rank"]
            for row in rows:
                row += [_value(task.values.get(row[0])), str(task.ranks.get(row[0], ""))]
        tables.append(cells.without_blank_columns(Table(pair or "All tasks", header, rows)))
    return tables


def further_tables(study: SingleStudy, human: str) -> list[Table]:
    tables = [*task_tables(study), single_reference_table(study), humans_table(study, human)]
    return [table for table in tables if table.rows]


def shown_levels(study: SingleStudy) -> list[str]:
    """Groups are optional, so their absence needs no explaining."""
    if study.tasks:
        return []
    return [level for level in LEVELS if level != "group" or level in study.ranked_by]


def study_summary(study: SingleStudy, human: str) -> list[str]:
    systems = f"{len(study.systems)} systems, " if study.systems else ""
    items = counted(study.items, "item")
    lines = [
        f"{len(study.rows):,} rows judged by {human}: {systems}{items}{cells.in_documents(study)}."
    ]
    causes = [
        counted(n, cause.replace("_", " ").removesuffix("s"))
        for cause, n in sorted(study.left_out.items())
        if n
    ]
    if causes:
        lines.append(f"Left out: {', '.join(causes)}.")
    negated = [] if study.human.higher_is_better else [human]
    negated += [name for name, each in study.metrics.items() if not each.higher_is_better]
    if negated:
        lines.append(f"Negated, since lower is better: {', '.join(negated)}.")
    if any(getattr(each, level).intervals for each in study.metrics.values() for level in LEVELS):
        units = "documents" if study.documents else "items"
        resampled = {"systems": "systems", "both": f"{units} and systems"}.get(
            study.resample, units
        )
        if study.resample == "auto" and any(m.system.intervals for m in study.metrics.values()):
            resampled += " (across systems, of the systems too)"
        lines.append(
            f"Intervals from {study.resamples:,} resamples of {resampled}, seed {study.seed}."
        )
    if study.tests or any(task.ranks for task in study.tasks):
        lines.append(
            f"A new rank starts at a metric that the rank above beats, by one-sided "
            f"{cells.TEST_TITLES[study.test]} at p ≤ {1 - study.confidence:.3g}."
        )
    return lines + study.notes


def _main_level(study: SingleStudy) -> str:
    """The finest that has a value. Pooling rewards a metric for merely following the length."""
    for level in ("item", "group"):
        statistic = study.ranked_by.get(level, "pearson")
        if any(statistic not in getattr(own, level).undefined for own in study.metrics.values()):
            return level
    return "pooled"


def _estimate(agreement: Agreement, statistic: str) -> list[str]:
    value, interval = getattr(agreement, statistic), agreement.intervals.get(statistic)
    return [_value(value), cells.interval_cell(interval, 3)]


def _value(value: float | None) -> str:
    return "n/a" if value is None else f"{value:z.3f}"


def _reasons(found: Mapping[str, Agreement], statistics: Sequence[str]) -> list[str]:
    metrics: dict[str, dict[str, None]] = defaultdict(dict)
    for name, agreement in found.items():
        for statistic in statistics:
            if reason := agreement.undefined.get(statistic):
                metrics[reason][name] = None
    return [
        f"Undefined for {'all' if len(names) == len(found) else ', '.join(names)}: {reason}."
        for reason, names in metrics.items()
    ]


def _metric_p_value(study: SingleStudy, p_value: float | None) -> str:
    """A permutation test gives 0 for anything rarer than one of its draws."""
    if p_value == 0 and study.test != "williams":
        return f"<{1 / study.resamples:.2g}"
    return cells.p_cell(p_value)
