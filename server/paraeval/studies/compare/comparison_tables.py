"""The tables of a comparison of systems."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from paraeval.report.tabular import Table
from paraeval.report.terminal import counted, listed
from paraeval.studies import cells
from paraeval.studies.compare.verdicts import wins
from paraeval_client.results.analysis import AnalysedSystem
from paraeval_client.results.studies import ComparedSystem, Comparison, SystemTest

System = TypeVar("System", ComparedSystem, AnalysedSystem)

_MARKS = {"better": "+", "worse": "-", "": "~"}


def best_first(systems: Sequence[System], metric: str) -> list[System]:
    sign = -1 if systems[0].metrics[metric].higher_is_better else 1
    return sorted(systems, key=lambda system: sign * system.metrics[metric].score)


def comparison_answer(comparison: Comparison, *, is_ranking: bool) -> list[str]:
    """Who leads by the first metric and how surely, and which metrics have another leader."""
    baseline, *others = comparison.systems
    ranked = {metric: best_first(comparison.systems, metric) for metric in baseline.metrics}
    first, order = next(iter(ranked.items()))
    ranks = {system.name: system.metrics[first].rank for system in order}
    lines = [f"By {first}, {order[0].name} scores best.{cells.how_sure_a_lead(ranks)}"]
    if comparison.tests and len(others) > 1 and not is_ranking:
        verdicts = Counter(_verdict(test) for test in comparison.tests if test.metric == first)
        lines.append(
            f"Significantly better than the baseline, {baseline.name}: {verdicts['better']} of "
            f"{len(others)}. Significantly worse: {verdicts['worse']}."
        )
    if rivals := [f"{own[0].name} by {m}" for m, own in ranked.items() if own[0] is not order[0]]:
        lines.append(f"Other metrics have another leader: {listed(rivals)}.")
    return lines if others else []


def overview_table(
    title: str, columns: Mapping[str, tuple[Comparison, str]], *, is_ranking: bool
) -> Table:
    """A column for each comparison and metric, in which a score has its rank or its verdict."""
    by_column = [_marked_scores(*column, is_ranking) for column in columns.values()]
    first, metric = next(iter(columns.values()))
    ranks = {
        own.name: str(own.metrics[metric].rank or "") for own in first.systems if not is_ranking
    }
    names = dict.fromkeys(name for scores in by_column for name in scores)
    rows = [[name, *(own.get(name, "") for own in [ranks, *by_column])] for name in names]
    notes = ["Ranks are in brackets."] if is_ranking and first.tests else []
    return cells.without_blank_columns(Table(title, ["system", "rank", *columns], rows, notes))


def system_table(comparison: Comparison, metric: str, *, is_ranking: bool = False) -> Table:
    """Each system against the baseline, or in a ranking against all the others."""
    baseline, first = comparison.systems[0].name, comparison.systems[0].metrics[metric]
    systems = best_first(comparison.systems, metric)
    decimals = cells.decimals_for(system.metrics[metric].score for system in systems)
    tests = [test for test in comparison.tests if test.metric == metric]
    against_baseline = {test.system: test for test in tests if test.baseline == baseline}
    won, lost = (Counter(pair[side] for pair in wins(tests)) for side in (0, 1))
    rows = []
    for system in systems:
        name, each = system.name, system.metrics[metric]
        score, interval = f"{each.score:.{decimals}f}", cells.interval_cell(each.interval, decimals)
        if is_ranking:
            verdicts = [str(count[name]) if tests else "" for count in (won, lost)]
        else:
            gain = "baseline" if name == baseline else f"{each.score - first.score:+.{decimals}f}"
            verdicts = [gain, *_test_cells(against_baseline.get(name))]
        rows.append([name, str(each.rank or ""), score, interval, *verdicts])
    header = ["system", "rank", "score", cells.interval_title(comparison)]
    header += ["beats", "loses to"] if is_ranking else ["difference", "p", "Holm p", ""]
    title = metric if first.higher_is_better else f"{metric} (lower is better)"
    return cells.without_blank_columns(Table(title, header, rows, [first.signature]))


def system_matrix(comparison: Comparison, metric: str) -> Table:
    p_values = {}
    for test in comparison.tests:
        if test.metric == metric:
            p_value = cells.p_cell(test.adjusted_p_value)
            for row, column in [(test.baseline, test.system), (test.system, test.baseline)]:
                p_values[row, column] = p_value + "*" * (test.winner == row)
    names = [system.name for system in best_first(comparison.systems, metric)]
    return cells.significance_matrix(f"{metric}: Holm p for each pair", names, p_values)


def comparison_summary(comparison: Comparison) -> list[str]:
    segments = len(next(iter(comparison.systems[0].metrics.values())).segments)
    counts = counted(len(comparison.systems), "system"), counted(segments, "segment")
    lines = [f"{', '.join(counts)}{cells.in_documents(comparison)}."]
    if comparison.tests:
        exact = all(test.exact for test in comparison.tests)
        draws = "exact" if exact else f"{comparison.resamples:,} resamples, seed {comparison.seed}"
        draws += ", by document" * bool(comparison.documents)
        lines.append(
            f"Two-sided {cells.TEST_TITLES[comparison.test]} ({draws}). A verdict needs "
            f"Holm p ≤ {1 - comparison.confidence:.3g} among a metric's tests."
        )
    return lines + comparison.notes


def _marked_scores(comparison: Comparison, metric: str, is_ranking: bool) -> dict[str, str]:
    """The best system comes first."""
    scores = {own.name: own.metrics[metric] for own in best_first(comparison.systems, metric)}
    decimals = cells.decimals_for(each.score for each in scores.values())
    values = {name: f"{each.score:.{decimals}f}" for name, each in scores.items()}
    if is_ranking:
        return {name: cells.with_rank(values[name], each.rank) for name, each in scores.items()}
    marks = {t.system: _MARKS[_verdict(t)] for t in comparison.tests if t.metric == metric}
    return (
        {name: f"{own} {marks.get(name, 'b')}" for name, own in values.items()} if marks else values
    )


def _test_cells(test: SystemTest | None) -> list[str]:
    if test is None:
        return ["", "", ""]
    return [cells.p_cell(test.p_value), cells.p_cell(test.adjusted_p_value), _verdict(test)]


def _verdict(test: SystemTest) -> str:
    return {test.system: "better", test.baseline: "worse", None: ""}[test.winner]
