"""The rows of a correlation study: checked, labelled, and scored."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.engine import Engine
from paraeval.formats.language_pairs import in_language, target_of
from paraeval.studies.reading.judgments import system_title, without_blanks
from paraeval.studies.scores import MetricScores, showing_progress
from paraeval.studies.units import Labels
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.parts import renumbering
from paraeval_client.samples import sample_of_rows
from paraeval_client.segments import flatten_references, ordered, text_list

_OWN_REFERENCE_SHARE = 0.9
"""A reference that equals a translator's output in this share of the rows is that translator's."""


@dataclass(frozen=True)
class StudyRows:
    """The columns of a study, with one entry for each row. A missing column is an empty list."""

    places: Ints
    """The index of each row in the caller's columns."""
    is_human: Bools
    pairs: list[str]
    systems: list[str]
    items: list[str]
    documents: list[str]
    groups: list[str]
    hypotheses: list[str]
    references: list[list[str]]
    sources: list[str]

    def __len__(self) -> int:
        return len(self.places)

    def take(self, rows: Ints) -> "StudyRows":
        listed = rows.tolist()

        def taken(column: Any) -> Any:
            if isinstance(column, list):
                return [column[row] for row in listed] if column else []
            return column[rows]

        return StudyRows(*(taken(getattr(self, column.name)) for column in fields(self)))

    def system_labels(self) -> Labels:
        return self._within_pairs(self.systems or [""] * len(self))

    def item_labels(self) -> Labels:
        """Without item names, each row is an item of its own. Numbered items keep their order."""
        return self._within_pairs([(len(item), item) for item in self.items] or range(len(self)))

    def document_labels(self) -> Labels | None:
        return self._within_pairs(self.documents) if self.documents else None

    def system_name(self, row: int) -> str:
        return system_title(self.systems[row], self.pairs[row])

    def with_reference(self, place: int) -> "StudyRows":
        return replace(self, references=[texts[place : place + 1] for texts in self.references])

    def measure(self, specs: list[str], engine: Engine) -> dict[str, MetricScores]:
        """Score every row in its pair's target language, or else in that of its label's rows."""
        if not specs:
            return {}
        needs = engine.metric(specs[0]).needs
        if not self.hypotheses or (needs and not (self.references or self.sources)):
            raise InputError(f"{specs[0]} needs {' and '.join(['hypotheses', *needs])}")
        targets = {pair: target_of(pair) or pair for pair in set(self.pairs)}
        languages = Labels.of([targets[pair] for pair in self.pairs]).members()
        with showing_progress(engine, "rows", len(self)) as watched:
            parts = [self.take(rows)._measure_one_language(specs, watched) for rows in languages]
        back = np.concatenate(languages).argsort()
        return {spec: _joined([part[spec] for part in parts]).take(back) for spec in specs}

    def _measure_one_language(self, specs: list[str], engine: Engine) -> dict[str, MetricScores]:
        full = {spec: in_language(spec, target_of(self.pairs[0])) for spec in specs}
        with renumbering(self.places.__getitem__):
            measured = engine.measure(
                hypotheses=self.hypotheses,
                references=self.references or None,
                sources=self.sources or None,
                metrics=full.values(),
                language_sample=sample_of_rows(self.references, self.sources),
                force=True,
            )
        for measurement in measured.values():
            measurement.result()  # It refuses what is wrong with a corpus as a whole.
        return {spec: MetricScores.measured(measured[full[spec]]) for spec in specs}

    def _within_pairs(self, names: Iterable[object]) -> Labels:
        return Labels.of(list(zip(self.pairs, names, strict=True)))


def checked_rows(
    count: int,
    labels: Mapping[str, Iterable[object] | None],
    is_human: Iterable[bool] | None,
    hypotheses: Iterable[str] | None,
    references: Iterable[str | Iterable[str]] | None,
    sources: Iterable[str] | None = None,
) -> StudyRows:
    """Check the caller's columns. `labels` has language_pairs, systems, items, and so on."""
    columns: dict[str, list[Any]] = {
        name: list(map(str, _listed(column, name))) for name, column in labels.items()
    }
    columns["hypotheses"] = text_list(() if hypotheses is None else hypotheses, "hypotheses")
    columns["sources"] = text_list(() if sources is None else sources, "sources")
    flat = flatten_references(() if references is None else references)
    texts = iter(flat.texts)
    columns["references"] = [list(islice(texts, size)) for size in flat.counts]
    check_lengths(count, {name: column for name, column in columns.items() if column})
    judged = StudyRows(
        places=np.arange(count),
        is_human=marks(is_human, "is_human", count),
        pairs=columns.pop("language_pairs") or [""] * count,
        **columns,
    )
    _check_distinct(judged)
    return replace(judged, references=list(map(without_blanks, _others_references(judged))))


def marks(column: Iterable[bool] | None, name: str, rows: int) -> Bools:
    listed = _listed(column, name) or [False] * rows
    check_lengths(rows, {name: listed})
    if not set(listed) <= {True, False}:
        raise InputTypeError(f"{name} must be a list of True and False")
    return np.array(listed, np.bool_)


def check_lengths(rows: int, columns: Mapping[str, Sized]) -> None:
    for name, column in columns.items():
        if len(column) != rows:
            raise InputError(f"got {rows} human scores but {len(column)} in {name}")


def _listed(column: Iterable[object] | None, name: str) -> list[Any]:
    return [] if column is None else list(ordered(column, name))


def _check_distinct(judged: StudyRows) -> None:
    seen: dict[tuple[str, str, str], int] = {}
    for row, key in enumerate(zip(judged.pairs, judged.systems, judged.items, strict=False)):
        if seen.setdefault(key, row) != row:
            raise InputError(
                f"rows {seen[key]} and {row} are both system {key[1]!r} on item {key[2]!r}"
            )
    documents: dict[tuple[str, str], str] = {}
    for pair, item, document in zip(judged.pairs, judged.items, judged.documents, strict=False):
        if (first := documents.setdefault((pair, item), document)) != document:
            raise InputError(f"item {item!r} is in two documents, {first!r} and {document!r}")


def _others_references(judged: StudyRows) -> list[list[str]]:
    """A human translation that also serves as a reference must not be scored against itself."""
    if not (judged.is_human.any() and judged.hypotheses and judged.references):
        return judged.references
    references = list(judged.references)
    for members in judged.system_labels().members():
        rows = members[judged.is_human[members]].tolist()
        repeats = Counter(
            place
            for row in rows
            for place, text in enumerate(references[row])
            if text == judged.hypotheses[row]
        )
        own = {
            place for place, count in repeats.items() if count > _OWN_REFERENCE_SHARE * len(rows)
        }
        for row in rows:
            references[row] = [text for at, text in enumerate(references[row]) if at not in own]
    return references


def _joined(parts: list[MetricScores]) -> MetricScores:
    return parts[0]._replace(
        rows=np.concatenate([part.rows for part in parts]),
        segments=np.concatenate([part.segments for part in parts]),
        signature=" ".join(dict.fromkeys(part.signature for part in parts)),
    )
