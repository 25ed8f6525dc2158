"""The tables of an analysis of systems."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from paraeval.report.tabular import Table
from paraeval.studies import cells
from paraeval_client.results.analysis import AnalysedSystem, Analysis, Gap, GapPart, Terminology
from paraeval_client.results.statistics import Interval

_PERCENT = 100


def problem_table(analysis: Analysis) -> Table:
    systems = analysis.systems
    rows = [
        [kind, *(f"{len(system.problems[kind]):,}" for system in systems)]
        for kind in systems[0].problems
        if kind not in analysis.unchecked
    ]
    rows.append(["any", *(f"{len({f.segment for f in own.findings}):,}" for own in systems)])
    reasons = defaultdict(list)
    for kind, reason in analysis.unchecked.items():
        reasons[reason].append(kind)
    notes = [f"Not checked, since {why}: {', '.join(kinds)}." for why, kinds in reasons.items()]
    title = f"Segments with each problem, of {systems[0].segments:,}"
    return Table(title, ["problem", *(system.name for system in systems)], rows, notes)


def score_table(analysis: Analysis) -> Table:
    systems, rows = analysis.systems, []
    for metric in systems[0].metrics:
        scores = [system.metrics[metric].score for system in systems]
        rows.append([metric, *(f"{score:.{cells.decimals_for(scores)}f}" for score in scores)])
    if terms := [system.terminology for system in systems if system.terminology]:
        rows.append(["terminology accuracy", *map(accuracy_cell, terms)])
    return Table("Scores", ["metric", *(system.name for system in systems)], rows)


def accuracy_cell(terms: Terminology) -> str:
    return "no terms" if terms.accuracy is None else f"{terms.accuracy:.1%} of {terms.expected:,}"


def finding_table(system: AnalysedSystem, most: int) -> Table:
    """The first few findings of each kind."""
    rows = [
        [kind, str(finding.segment), finding.note]
        for kind in system.problems
        for finding in islice((each for each in system.findings if each.kind == kind), most)
    ]
    notes = []
    if left := len(system.findings) - len(rows):
        notes = [f"{left:,} more; raise --examples, or use -f json or -f csv."]
    return Table(system.name, ["problem", "segment", "found"], rows, notes, labels=3)


def gap_tables(analysis: Analysis, gap: Gap) -> Iterator[Table]:
    title, whole = f"{gap.system} against {gap.baseline}", gap.whole
    decimals = cells.decimals_for([whole.baseline, whole.system])
    interval = cells.interval_title(analysis)
    header = ["segments", "baseline", "system", "difference", interval, "contribution"]
    parts = {"problem": gap.problems, "length": gap.lengths}
    rows = [["all", "", *_cells(whole, 1, decimals)]] + [
        [name if at == 0 else "", part.label, *_cells(part, 1, decimals)]
        for name, own in [*parts.items(), *gap.groups.items()]
        for at, part in enumerate(own)
    ]
    is_lower = not analysis.systems[0].metrics[gap.metric].higher_is_better
    measure = f"mean {gap.metric} of segments{' (lower is better)' * is_lower}"
    yield cells.without_blank_columns(
        Table(f"{title}: {measure}", ["by", "part", *header], rows, labels=2)
    )
    words, phrases = (list(filter(_is_telling, own)) for own in (gap.words, gap.phrases))
    parts = {"frequency": gap.frequencies, "word": words, "phrase": phrases}
    rows = [
        [name if at == 0 else "", part.label, *_cells(part, _PERCENT, 1)[:-1]]
        for name, own in parts.items()
        for at, part in enumerate(own)
    ]
    header = ["by", "part", "occurrences", *header[1:-1]]
    if rows:
        yield cells.without_blank_columns(
            Table(f"{title}: percent of the references' words conveyed", header, rows, labels=2)
        )


def _is_telling(part: GapPart) -> bool:
    """An interval that holds every possible difference says nothing."""
    return not part.interval or tuple(part.interval) != (-1, 1)


def _cells(part: GapPart, scale: int, decimals: int) -> list[str]:
    interval = part.interval and Interval(*(scale * end for end in part.interval))
    return [
        f"{part.count:,}",
        *(f"{scale * value:.{decimals}f}" for value in (part.baseline, part.system)),
        f"{scale * part.difference:+z.{decimals}f}",
        cells.interval_cell(interval, decimals),
        f"{scale * part.contribution:+z.{decimals}f}",
    ]
