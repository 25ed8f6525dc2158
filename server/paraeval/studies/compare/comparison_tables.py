"""The tables of a comparison of systems."""

from paraeval.report.tabular import Table
from paraeval.studies import cells
from paraeval_client.results.studies import Comparison, SystemTest


def system_table(comparison: Comparison, metric: str) -> Table:
    scores = {system.name: system.metrics[metric] for system in comparison.systems}
    baseline, first = next(iter(scores.items()))
    decimals = cells.decimals_for(each.score for each in scores.values())
    tests = {t.system: t for t in comparison.tests if (t.metric, t.baseline) == (metric, baseline)}
    if first.rank:
        sign = -1 if first.higher_is_better else 1
        scores = dict(sorted(scores.items(), key=lambda entry: sign * entry[1].score))
    rows = [
        [
            name,
            str(each.rank or ""),
            f"{each.score:.{decimals}f}",
            cells.interval_cell(each.interval, decimals),
            "baseline" if name == baseline else f"{each.score - first.score:+.{decimals}f}",
            *_test_cells(tests.get(name)),
        ]
        for name, each in scores.items()
    ]
    interval = cells.interval_title(comparison)
    header = ["system", "rank", "score", interval, "difference", "p", "Holm p", ""]
    title = metric if first.higher_is_better else f"{metric} (lower is better)"
    return cells.without_blank_columns(Table(title, header, rows, [first.signature]))


def system_matrix(comparison: Comparison, metric: str) -> Table:
    p_values = {}
    for test in comparison.tests:
        if test.metric == metric:
            p_value = cells.p_cell(test.adjusted_p_value)
            for row, column in [(test.baseline, test.system), (test.system, test.baseline)]:
                p_values[row, column] = p_value + "*" * (test.winner == row)
    names = [row[0] for row in system_table(comparison, metric).rows]
    return cells.significance_matrix(f"{metric}: Holm p for each pair", names, p_values)


def comparison_summary(comparison: Comparison) -> list[str]:
    segments = len(next(iter(comparison.systems[0].metrics.values())).segments)
    lines = [
        f"{cells.counted(len(comparison.systems), 'system')}, {cells.counted(segments, 'segment')}."
    ]
    if comparison.tests:
        exact = all(test.exact for test in comparison.tests)
        draws = "exact" if exact else f"{comparison.resamples:,} resamples, seed {comparison.seed}"
        lines.append(
            f"Two-sided {cells.TEST_TITLES[comparison.test]} ({draws}). A verdict needs "
            f"Holm p ≤ {1 - comparison.confidence:.3g} among a metric's tests."
        )
    return lines


def _test_cells(test: SystemTest | None) -> list[str]:
    if test is None:
        return ["", "", ""]
    verdict = {test.system: "better", test.baseline: "worse", None: ""}[test.winner]
    return [cells.p_cell(test.p_value), cells.p_cell(test.adjusted_p_value), verdict]
