"""Systems' outputs with their human and outside scores, from JSON Lines, CSV or TSV."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.cells import TRUTH, NumberReader
from paraeval.formats.columns import column_key
from paraeval.formats.labels import spelling_key
from paraeval.formats.language_pairs import pair_label
from paraeval.formats.records import Column, Record, read_records
from paraeval.formats.segments import (
    HYPOTHESIS,
    ITEM,
    LANGUAGE_PAIR,
    REFERENCE,
    SOURCE,
    SYSTEM,
    source_column,
    source_text,
)
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.studies import HUMAN
from paraeval_client.samples import sample_of_rows

ROLES = {
    "hypothesis": HYPOTHESIS,
    "reference": REFERENCE,
    "source": SOURCE,
    "system": SYSTEM,
    "item": ITEM,
    "lp": LANGUAGE_PAIR,
}
_LOST_VALUE = re.compile(r"NaN|#N/A|#(DIV/0|REF|VALUE|NUM|NULL)!|#NAME\?")
_IS_HUMAN = "is_human"
_NESTS = (HUMAN, "scores")
"""Columns that may hold an object of named scores."""


class Row(NamedTuple):
    """One system's output for one item. A label that the input lacks is empty."""

    place: str
    lp: str
    system: str
    item: str
    group: str
    is_human: bool
    hypothesis: str
    references: list[str]
    scores: dict[str, float | None]
    """The outside scores, and the judgment under the name `human`."""
    is_missing: bool = False
    """Whether a test set says that this output, or its every reference, was not supplied."""
    source: str | None = None
    """None unless it was asked for."""


@dataclass(frozen=True)
class Wanted:
    """What to read."""

    human: str | None
    """The name of the judgments; empty for the only ones there are, and None for none."""
    scores: Sequence[str] = ()
    texts: bool = True
    """Whether hypotheses, and the texts in `needs`, are required."""
    group: str | None = None
    pairs: Sequence[str] = ()
    """The language pairs to keep; empty for all."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The file's own names for any of `ROLES`."""
    references: Sequence[str] = ()
    """For a folder, the names of the references to use; empty for all."""
    encoding: str = "utf-8"
    excluded: Sequence[str] = ()
    """The systems to leave out."""
    needs: Collection[str] = ("references",)


class Judgments(NamedTuple):
    rows: list[Row]
    human: str
    """The name that the judgments have in the input."""
    scores: list[str]
    reference_names: Sequence[str] = ()


def without_blanks(references: list[str]) -> list[str]:
    """A blank cell stands for no reference, unless the row has no other."""
    return [text for text in references if text.strip()] or references[:1]


def check_excluded(path: Path, excluded: Sequence[str], systems: Set[str]) -> None:
    if absent := [name for name in excluded if name not in systems]:
        has = ", ".join(sorted(systems - {""})) or "none"
        raise InputError(f"{path} has no system {absent[0]!r} to leave out; it has {has}")
    if excluded and systems <= set(excluded):
        raise InputError(f"--exclude-systems leaves no system of {path}")


def read_judgments(path: Path, wanted: Wanted) -> Judgments:
    reader = _Reader(path, wanted)
    rows = list(map(reader.row, read_records(path, reader.columns, wanted.encoding)))
    if not rows:
        raise InputError(f"{path} has no rows")
    reader.check_complete()
    kept = [row for row in rows if not wanted.pairs or row.lp in wanted.pairs]
    if absent := set(wanted.pairs) - {row.lp for row in kept}:
        has = ", ".join(sorted({row.lp for row in rows})) or "none"
        raise InputError(f"{path} has no rows of the language pair {min(absent)}; it has {has}")
    check_excluded(path, wanted.excluded, {row.system for row in kept})
    kept = [row for row in kept if row.system not in wanted.excluded]
    return Judgments(kept, reader.human or HUMAN, list(wanted.scores))


def read_system_columns(path: Path, wanted: Wanted, names: Sequence[str]) -> Judgments:
    """Read a table in which each of these columns holds a system's outputs."""
    if wanted.scores or wanted.excluded or not path.is_file():
        raise InputError("a column for each system needs a file, and no --scores or exclusions")
    rows = []
    for name in dict.fromkeys(names):
        own = read_judgments(path, replace(wanted, columns={**wanted.columns, "hypothesis": name}))
        rows += [row._replace(system=f"{row.system} {name}".lstrip()) for row in own.rows]
    return own._replace(rows=rows)


class _Reader:
    """Turns records into rows, and remembers what it takes to check the file as a whole."""

    def __init__(self, path: Path, wanted: Wanted) -> None:
        self._path, self.wanted, self.human = path, wanted, wanted.human
        roles = {
            role: usual._replace(name=wanted.columns[role], aliases=(), required=True)
            if role in wanted.columns
            else usual._replace(required=usual.required and wanted.texts)
            for role, usual in (ROLES | {"source": source_column(wanted.needs)}).items()
            if usual
        }
        self._source = roles.get("source")
        if "references" not in wanted.needs:
            roles["reference"] = roles["reference"]._replace(required=False)
        self._names = {role: column.name for role, column in roles.items()}
        scores = [name for name in (wanted.human, *wanted.scores) if name]
        columns = {
            name: Column(name, tuple(f"{nest}.{name}" for nest in _NESTS), required=False)
            for name in (*scores, *_NESTS, _IS_HUMAN)
        } | {column.name: column for column in roles.values()}
        if group := wanted.group:
            columns[group] = columns.get(group, Column(group))._replace(required=True)
        self.columns = list(columns.values())
        self._numbers: dict[str, NumberReader] = defaultdict(
            lambda: NumberReader(expect_commas=False)
        )
        self._lines: dict[tuple[str, str, str], int] = {}
        self._spellings: dict[tuple[str, str], tuple[str, int]] = {}
        self._filled: set[str] = set()
        self._first_blank: dict[str, Record] = {}
        self._first_unscored: InputError | None = None

    def row(self, record: Record) -> Row:
        lp, system, item = (self._label(record, role) for role in ("lp", "system", "item"))
        lp = lp and pair_label(lp, record.spelling(self._names["lp"]))
        line = self._lines.setdefault((lp, system, item), record.line)
        if system and item and line != record.line:
            cause = f"system {system!r} already has item {item!r}, on line {line}"
            cause += "; average several raters' scores into one row" * (self.human is not None)
            raise record.error(cause, self._names["item"])
        hypothesis, reference = self._names["hypothesis"], self._names["reference"]
        references = record.texts(reference)
        if self.wanted.texts and "references" in self.wanted.needs and not references:
            raise record.error("a segment needs a reference", reference)
        is_human = self._is_human(record)
        return Row(
            place=record.place,
            lp=lp,
            system=system,
            item=item,
            group=self._spelled_once(record, self.wanted.group) if self.wanted.group else "",
            is_human=is_human,
            hypothesis=record.text(hypothesis)
            if self.wanted.texts or record.has(hypothesis)
            else "",
            references=references,
            scores=self._scores(record, is_human or system in self.wanted.excluded),
            source=source_text(record, self._source) if self._source else None,
        )

    def check_complete(self) -> None:
        """Labels are in every row or in none, and each score is in some row."""
        labels = {self._names[role] for role in ("lp", "system", "item")}
        for name, record in self._first_blank.items():
            if name in labels and name in self._filled:
                raise record.error("is empty", name)
            if name not in labels and name not in self._filled:
                found = [key for key, _ in _nested(record)] + record.others()
                others = ", ".join(repr(other[:40]) for other in found[:20])
                if name == HUMAN and not self.wanted.human:
                    cause = f"name the judgments with --human; it has {others or 'no other column'}"
                    raise InputError(f"{self._path}: {cause}")
                cause = f"no row has such a score; the other columns are {others or 'none'}"
                raise record.error(cause, name)
        if self._first_unscored:
            raise self._first_unscored

    def _label(self, record: Record, role: str) -> str:
        name = self._names[role]
        return (
            self._spelled_once(record, name) if self._note(record, name, record.has(name)) else ""
        )

    def _spelled_once(self, record: Record, column: str) -> str:
        """Refuse two spellings of a label, which would make two systems. Ids may differ in case."""
        label = compose(record.label(column))
        if _LOST_VALUE.fullmatch(label):
            raise record.error(f"{label} stands where a value was lost", column)
        key = spelling_key(label)
        key = key if column == self._names["item"] else key.casefold()
        first, line = self._spellings.setdefault((column, key), (label, record.line))
        if first != label:
            cause = (
                f"{label!r} looks like {first!r} on line {line}; spell them alike, or rename one"
            )
            raise record.error(cause, column)
        return label

    def _is_human(self, record: Record) -> bool:
        cell = str(record.value(_IS_HUMAN)).strip() if record.has(_IS_HUMAN) else "false"
        if (truth := TRUTH.get(cell.lower().removesuffix(".0"))) is None:
            raise record.error(f"{cell[:40]!r} is neither true nor false", _IS_HUMAN)
        return truth

    def _scores(self, record: Record, may_lack: bool) -> dict[str, float | None]:
        scores = {name: self._score(record, name) for name in self.wanted.scores}
        unscored = [name for name, score in scores.items() if score is None]
        if self.human is not None:
            scores[HUMAN] = self._score(record, self._human_name(record))
        is_needed = not may_lack and (self.human is None or scores[HUMAN] is not None)
        if unscored and is_needed and not self._first_unscored:
            self._first_unscored = record.error("the score is missing", unscored[0])
        return scores

    def _human_name(self, record: Record) -> str:
        named = record.value(HUMAN)
        if self.human in ("", HUMAN) and isinstance(named, dict) and named:
            if len(named) > 1:
                raise record.error(f"choose one of {', '.join(named)} with --human", HUMAN)
            self.human = next(iter(named))
        return self.human or HUMAN

    def _score(self, record: Record, name: str) -> float | None:
        nested = [cell for key, cell in _nested(record) if column_key(key) == column_key(name)]
        try:
            score = self._numbers[name].read(nested[0]) if nested else None
        except ValueError as error:
            raise record.error(str(error), name) from None
        if not nested and record.has(name) and record.value(name) != {}:
            score = record.number(name)
        self._note(record, name, score is not None)
        return score

    def _note(self, record: Record, name: str, filled: bool) -> bool:
        if filled:
            self._filled.add(name)
        else:
            self._first_blank.setdefault(name, record)
        return filled


def _nested(record: Record) -> list[tuple[str, object]]:
    cells = map(record.value, _NESTS)
    return [pair for cell in cells if isinstance(cell, dict) for pair in cell.items()]


def language_sample(rows: Sequence[Row]) -> list[str]:
    """What decides the language of the rows that no language pair does."""
    return sample_of_rows((row.references for row in rows), [row.source or "" for row in rows])
