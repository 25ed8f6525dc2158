"""The titles and cells that the tables of the studies share."""

import math
from collections.abc import Iterable, Mapping

from paraeval.report.tabular import Table
from paraeval.report.terminal import listed
from paraeval_client.results.analysis import Analysis
from paraeval_client.results.statistics import Interval
from paraeval_client.results.studies import Comparison, SingleStudy

TEST_TITLES = {
    "randomization": "approximate randomisation",
    "bootstrap": "paired bootstrap",
    "perm-both": "PERM-BOTH",
    "perm-items": "permutation of items",
    "wmt": "PERM-BOTH (WMT's form)",
    "williams": "Williams' test",
}


def decimals_for(scores: Iterable[float]) -> int:
    """Four significant digits in the largest."""
    largest = max(map(abs, scores), default=0) or 1
    return min(12, max(0, 3 - math.floor(math.log10(largest))))


def how_sure_a_lead(ranks: Mapping[str, int | None]) -> str:
    """Given each name's rank, the leader first. Empty if there were no tests."""
    others = [name for name, rank in ranks.items() if rank][1:]
    if level := [name for name in others if ranks[name] == 1]:
        return f" Its lead over {listed(level)} could be chance."
    return f" Its lead over {others[0]} is significant." if others else ""


def with_rank(value: str, rank: int | None) -> str:
    return f"{value} ({rank})" if rank else value


def significance_matrix(
    title: str, names: list[str], cells: Mapping[tuple[str, str], str]
) -> Table:
    rows = [
        [f"{place}. {name}", *(cells.get((name, other), "") for other in names)]
        for place, name in enumerate(names, 1)
    ]
    header = ["", *(f"{place}." for place in range(1, len(names) + 1))]
    if not cells:
        return Table(title, [], [], ["there are no tests."])
    return Table(title, header, rows, ["* The row is significantly better than the column."])


def without_blank_columns(table: Table) -> Table:
    kept = [at for at in range(len(table.header)) if any(row[at] for row in table.rows)]
    return table._replace(
        header=[table.header[at] for at in kept],
        rows=[[row[at] for at in kept] for row in table.rows],
    )


def in_documents(result: Comparison | SingleStudy) -> str:
    return f" in {result.documents:,} documents" * bool(result.documents)


def interval_title(result: Comparison | Analysis | SingleStudy) -> str:
    return f"{100 * result.confidence:g}% interval"


def interval_cell(interval: Interval | None, decimals: int) -> str:
    return f"[{interval.low:z.{decimals}f}, {interval.high:z.{decimals}f}]" if interval else ""


def p_cell(p_value: float | None) -> str:
    if p_value is None:
        return ""
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"
