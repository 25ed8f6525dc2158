"""The tables of an analysis of systems."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from paraeval.report.screen import COLUMNS
from paraeval.report.tabular import Table
from paraeval.report.terminal import counted, listed
from paraeval.studies import cells
from paraeval.studies.compare.comparison_tables import best_first
from paraeval_client.results.analysis import AnalysedSystem, Analysis, Gap, GapPart, Terminology
from paraeval_client.results.scores import Span
from paraeval_client.results.statistics import Interval

_PERCENT = 100
_SENTENCE, _BEFORE = COLUMNS - 34, 25
"""How many columns of a sentence are shown, and how many before the words at fault."""
_MOST_SIDE_BY_SIDE = 4


class Problems(NamedTuple):
    kinds: list[str]
    """Those that some system has, the gravest first."""
    absent: list[str]
    counts: dict[str, dict[str, int]]
    """For each system, its segments with any problem, and then with each of `kinds`."""

    def total(self, kind: str) -> int:
        return sum(own[kind] for own in self.counts.values())


def problems_of(analysis: Analysis, order: Sequence[str]) -> Problems:
    systems = sorted(analysis.systems, key=lambda system: order.index(system.name))
    checked = [kind for kind in systems[0].problems if kind not in analysis.unchecked]
    found = [kind for kind in checked if any(system.problems[kind] for system in systems)]
    counts = {
        system.name: {"any": _flagged(system)}
        | {kind: len(system.problems[kind]) for kind in found}
        for system in systems
    }
    return Problems(found, [kind for kind in checked if kind not in found], counts)


def answer(analysis: Analysis) -> list[str]:
    """Who has the fewest problems and who the most, and which is the commonest."""
    ranked = sorted(analysis.systems, key=_flagged)
    problems = problems_of(analysis, [system.name for system in ranked])
    best, worst, segments = ranked[0], ranked[-1], counted(ranked[0].segments, "segment")
    if not problems.kinds:
        return [f"No problem was found in {segments}."]
    line = f"{worst.name} has a problem in {_flagged(worst):,} of {segments}"
    if len(ranked) > 1:
        line += f", and {best.name} in {_flagged(best):,}"
        line += ": the most and the fewest" * (len(ranked) > 2)
    most = max(map(problems.total, problems.kinds))
    commonest = [kind for kind in problems.kinds if problems.total(kind) == most]
    if commonest != problems.kinds:
        line += f". The commonest {'kinds are' if commonest[1:] else 'kind is'} {listed(commonest)}"
    return [f"{line}."]


def overview(analysis: Analysis) -> Table:
    """The systems are ranked by the first metric, and the commonest problems come first.

    A few systems stand side by side, so that every kind has a row. More have a row each.
    """
    systems = best_first(analysis.systems, next(iter(analysis.systems[0].metrics)))
    names = [system.name for system in systems]
    scores = []
    for metric in systems[0].metrics:
        own = [system.metrics[metric].score for system in systems]
        scores.append([metric, *(f"{score:.{cells.decimals_for(own)}f}" for score in own)])
    if terms := [system.terminology for system in systems if system.terminology]:
        scores.insert(1, ["terms right", *map(_accuracy_cell, terms)])
    problems = problems_of(analysis, names)
    counts = [
        [kind, *(f"{problems.counts[name][kind]:,}" for name in names)]
        for kind in ["any", *sorted(problems.kinds, key=problems.total, reverse=True)]
    ]
    notes = [f"No system has: {', '.join(problems.absent)}."] if problems.absent else []
    notes += _unchecked_notes(analysis)
    if len(systems) == 1:  # Its scores take one line, which leaves room for the examples.
        notes.append(f"Scores: {', '.join(map(' '.join, scores))}.")
        return Table("Segments with each problem", ["", *names], counts, notes)
    if len(systems) <= _MOST_SIDE_BY_SIDE:
        return Table("Segments with each problem, and scores", ["", *names], counts + scores, notes)
    header, *rows = zip(["system", *names], scores[0], *counts, *scores[1:], strict=True)
    return Table("Scores, and segments with each problem", [*header], [*map(list, rows)], notes)


def _flagged(system: AnalysedSystem) -> int:
    return len({finding.segment for finding in system.findings})


def _unchecked_notes(analysis: Analysis) -> list[str]:
    reasons = defaultdict(list)
    for kind, reason in analysis.unchecked.items():
        reasons[reason].append(kind)
    return [f"Not checked, since {why}: {', '.join(kinds)}." for why, kinds in reasons.items()]


def _accuracy_cell(terms: Terminology) -> str:
    return "no terms" if terms.accuracy is None else f"{terms.accuracy:.1%} of {terms.expected:,}"


def finding_table(system: AnalysedSystem, most: int) -> Table:
    """The gravest few findings of each kind, each above its sentence."""
    rows, shown = [], [each for kind in system.problems for each in system.gravest(kind)[:most]]
    for each in shown:
        rows.append([each.kind + "?" * each.is_doubtful, str(each.segment), each.note])
        if each.hypothesis_sentence:
            rows.append(["", "", f"in: {_excerpt(each.hypothesis_sentence, each.hypothesis)}"])
    notes = []
    if left := len(system.findings) - len(shown):
        notes = [f"{left:,} more; raise --examples, or use -f json or -f csv."]
    return Table(system.name, ["problem", "segment", "found"], rows, notes, labels=3)


def _excerpt(sentence: str, spans: list[Span]) -> str:
    """As much as fits a line, from shortly before the words at fault."""
    start = sentence.find(spans[0].text[:_BEFORE]) if spans else 0
    if cell_len(sentence) > _SENTENCE and start > _BEFORE:
        sentence = "…" + sentence[start - _BEFORE :]
    return (
        sentence
        if cell_len(sentence) <= _SENTENCE
        else set_cell_size(sentence, _SENTENCE - 1) + "…"
    )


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
