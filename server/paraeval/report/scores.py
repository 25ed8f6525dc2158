"""Corpus scores in the terminal, as LaTeX and as JSON."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from paraeval.metrics.registry import metric_name
from paraeval.report import screen
from paraeval.report.latex import latex_lines
from paraeval.report.tabular import Table
from paraeval.report.terminal import counted, listed, print_json, print_line, tell
from paraeval_client.results.scores import Result, empty_notice

_IN_PERCENT = ("bleu", "chrf", "ter")
_ALL = "(all)"
_LANGUAGE = re.compile(r"\|language:(?!auto)([\w-]+)")


class Scores(NamedTuple):
    """Of a system, or of a group of its segments."""

    metrics: Mapping[str, Result]
    """By spec. There are none if the segments are in several target languages."""
    groups: Mapping[str, "Scores"]

    def relabelled(self, specs: Mapping[str, str]) -> "Scores":
        """Put each spec as the user typed it in place of the full one."""
        return Scores(
            {typed: self.metrics[spec] for typed, spec in specs.items() if self.metrics},
            {name: group.relabelled(specs) for name, group in self.groups.items()},
        )

    def parts(self) -> list[Mapping[str, Result]]:
        """The results of the whole, or else of each of its languages."""
        if self.metrics:
            return [self.metrics]
        return [each for group in self.groups.values() for each in group.parts()]


Systems = Mapping[str, Scores]


class _Row(NamedTuple):
    system: str
    group: str
    """Empty if there are no groups."""
    results: Mapping[str, Result]


def tell_of_empty_outputs(details: Iterable[tuple[str, Mapping[str, float]]]) -> None:
    """One notice for all the systems, given each one's name with a metric's details."""
    if empty := [(system, own) for system, own in details if own.get("empty_hypotheses")]:
        names, parts = zip(*empty, strict=True)
        tell(f"{listed(list(dict.fromkeys(names)))}: {empty_notice(parts)}")


def tell_of_uncertain_claims(parts: Sequence[Mapping[str, Result]]) -> None:
    """Every spec of `faithfulness` judges the same claims, so only the first is counted."""
    specs = (spec for part in parts for spec in part if metric_name(spec) == "faithfulness")
    if spec := next(specs, None):
        count = sum(part[spec].details.get("uncertain_claims", 0) for part in parts)
        if count:
            claims = counted(round(count), "claim")
            tell(
                f"faithfulness leaves {claims} uncertain; faithfulness-deep can judge more of them"
            )


def decimals(spec: str, width: int | None = None) -> int:
    """How many decimals a metric's scores get: `width`, or by default what suits its scale."""
    if width is not None:
        return width
    return 1 if metric_name(spec) in _IN_PERCENT else 4


def print_scores(
    systems: Systems, width: int | None, *, is_higher_better: bool, is_whole: bool
) -> None:
    """Rank the systems by the first metric, which `is_higher_better` or not."""
    rows = _rows(systems)
    spec, group = next(iter(rows[0].results)), rows[0].group
    sign = -1 if is_higher_better else 1
    costs = {row.system: sign * row.results[spec].score for row in rows if row.group == group}
    rows.sort(key=lambda row: costs.get(row.system, math.inf))
    notes = []
    if len(systems) > 1:
        where = f" in {group}" * (group not in ("", _ALL))
        notes.append(f"Best first, by {spec}{where}. `paraeval compare` tests the differences.")
    if len(rows) < len(systems) * len({row.group for row in rows}):
        notes.append("Some systems lack some groups, so compare systems only within a group.")
    notes += _details(rows) if is_whole else _settings(rows)
    more = None if is_whole else "For more, with full signatures, add --details or -f json."
    screen.print_report([], _tables(rows, width, is_whole), notes, more)


def print_scores_as_latex(systems: Systems, width: int | None) -> None:
    rows = _rows(systems)
    notes = [f"{spec}: {text}" for spec in rows[0].results for _, text in _signatures(rows, spec)]
    print(*latex_lines([_table("Scores", rows, width)], notes), sep="\n")


def print_bare_scores(systems: Systems, width: int | None) -> None:
    """One system gets a line per metric, as in sacrebleu. Otherwise each row of the table does."""
    rows = _rows(systems)
    for row in rows:
        print_line(("\n" if len(rows) == 1 else "\t").join(_rounded(row.results, width)))


def print_scores_as_json(systems: Systems) -> None:
    print_json({"systems": [{"name": name, **_plain(own)} for name, own in systems.items()]})


def describe_details(details: Mapping[str, float]) -> str:
    return "  ".join(
        f"{name} {value:.0f}" if value == round(value) else f"{name} {value:.4f}"
        for name, value in details.items()
    )


def _rows(systems: Systems) -> list[_Row]:
    def flattened(system: str, scores: Scores, groups: list[str]) -> Iterator[_Row]:
        if scores.metrics:
            yield _Row(system, " ".join(groups) or _ALL * bool(scores.groups), scores.metrics)
        for name, group in scores.groups.items():
            yield from flattened(system, group, [*groups, name or "(none)"])

    return [row for name, scores in systems.items() for row in flattened(name, scores, [])]


def _tables(rows: list[_Row], width: int | None, is_whole: bool) -> list[Table]:
    """Where the rows would not fit a screen, groups become columns, for the first metric alone."""
    first = rows[0].results
    if len(rows) == 1:
        cells = zip(first, _rounded(first, width), strict=True)
        return [Table("", ["metric", "score"], list(map(list, cells)))]
    systems = dict.fromkeys(row.system for row in rows)
    if is_whole or len(rows) <= screen.ROWS or not 1 < len(systems) <= screen.ROWS:
        return [_table("", rows, width)]
    groups = dict.fromkeys(row.group for row in rows)
    scores = {(row.system, row.group): _rounded(row.results, width)[0] for row in rows}
    by_group = [[name, *(scores.get((name, group), "") for group in groups)] for name in systems]
    tables = [Table(f"{next(iter(first))} in each group", ["system", *groups], by_group)]
    if len(first) > 1 and (wholes := [row._replace(group="") for row in rows if row.group == _ALL]):
        tables.append(_table("Every metric, on all segments", wholes, width))
    return tables


def _table(title: str, rows: Sequence[_Row], width: int | None) -> Table:
    labels = ["system", "group"] if rows[0].group else ["system"]
    cells = [[row.system, row.group][: len(labels)] + _rounded(row.results, width) for row in rows]
    return Table(title, [*labels, *rows[0].results], cells, labels=len(labels))


def _settings(rows: Sequence[_Row]) -> list[str]:
    """The short form of the signatures: the languages, and what sacrebleu would print."""
    results = [(spec, result) for row in rows for spec, result in row.results.items()]
    codes = {code for _, result in results for code in _LANGUAGE.findall(result.signature)}
    lines = [f"Language: {', '.join(sorted(codes))}."] if codes else []
    lines += [f"{spec}: {r.sacrebleu_signature}" for spec, r in results if r.sacrebleu_signature]
    return list(dict.fromkeys(lines))


def _details(rows: Sequence[_Row]) -> Iterator[str]:
    for spec, result in rows[0].results.items():
        yield spec
        if len(rows) == 1:
            yield f"  {describe_details(result.details)}"
        yield from (f"  {kind}  {signature}" for kind, signature in _signatures(rows, spec))


def _signatures(rows: Sequence[_Row], spec: str) -> list[tuple[str, str]]:
    """Rows may differ in their language, and in their number of references."""
    results = [row.results[spec] for row in rows]
    ours = [("signature", result.signature) for result in results]
    theirs = [("sacrebleu", r.sacrebleu_signature) for r in results if r.sacrebleu_signature]
    return list(dict.fromkeys(ours + theirs))


def _rounded(results: Mapping[str, Result], width: int | None) -> list[str]:
    return [f"{result.score:.{decimals(spec, width)}f}" for spec, result in results.items()]


def _plain(scores: Scores) -> dict[str, object]:
    metrics = {spec: _fields(result) for spec, result in scores.metrics.items()}
    groups = {name: _plain(group) for name, group in scores.groups.items()}
    return {"metrics": metrics, **({"groups": groups} if groups else {})}


def _fields(result: Result) -> dict[str, object]:
    fields = {"score": result.score, "signature": result.signature, "details": result.details}
    extras = {"sacrebleu_signature": result.sacrebleu_signature, "segments": result.segments}
    return fields | {name: value for name, value in extras.items() if value}
