"""The rows of a correlation study: checked, labelled, and scored."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.engine import Engine
from paraeval.formats.language_pairs import in_language, target_of
from paraeval.studies.reading.judgments import without_blanks
from paraeval.studies.scores import MetricScores
from paraeval_client.errors import InputError, InputTypeError, LimitError
from paraeval_client.samples import sample_of_rows
from paraeval_client.segments import flatten_references, ordered, text_list

_OWN_REFERENCE_SHARE = 0.9
"""A reference that equals a translator's output in this share of the rows is that translator's."""
_SEGMENT_PLACE = re.compile(
    r"(?<=hypotheses\[)\d+|(?<=references\[)\d+|(?<=sources\[)\d+|(?<=^segment )\d+"
)


@dataclass(frozen=True)
class Labels:
    """A column of names, each coded as its index among the sorted distinct names."""

    codes: Ints  # [rows]
    count: int

    @classmethod
    def of(cls, names: Sequence[Any]) -> "Labels":
        places = {name: place for place, name in enumerate(sorted(set(names)))}
        return cls(np.array([places[name] for name in names], np.int64), len(places))

    def first_rows(self) -> Ints:
        return np.unique(self.codes, return_index=True)[1]

    def members(self) -> list[Ints]:
        return np.split(self.codes.argsort(kind="stable"), np.bincount(self.codes).cumsum()[:-1])


@dataclass(frozen=True)
class StudyRows:
    """The columns of a study, with one entry for each row. A missing column is an empty list."""

    places: Ints
    """The index of each row in the caller's columns."""
    human: Floats
    is_human: Bools
    pairs: list[str]
    systems: list[str]
    items: list[str]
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

    def system_name(self, row: int) -> str:
        """Return the name of a row's system, with its language pair if it has one."""
        pair = self.pairs[row]
        return f"{self.systems[row]} ({pair})" if pair else self.systems[row]

    def with_reference(self, place: int) -> "StudyRows":
        return replace(self, references=[texts[place : place + 1] for texts in self.references])

    def measure(self, specs: list[str], engine: Engine) -> dict[str, MetricScores]:
        """Score every row in its pair's target language, or else in that of its label's rows."""
        if not specs:
            return {}
        if not self.hypotheses or not (self.references or self.sources):
            needs = " and ".join(engine.metric(specs[0]).needs)
            raise InputError(f"{specs[0]} needs hypotheses and {needs}")
        targets = {pair: target_of(pair) or pair for pair in set(self.pairs)}
        languages = Labels.of([targets[pair] for pair in self.pairs]).members()
        parts = [self.take(rows)._measure_one_language(specs, engine) for rows in languages]
        back = np.concatenate(languages).argsort()
        return {spec: _joined([part[spec] for part in parts]).take(back) for spec in specs}

    def _measure_one_language(self, specs: list[str], engine: Engine) -> dict[str, MetricScores]:
        full = {spec: in_language(spec, target_of(self.pairs[0])) for spec in specs}
        try:
            measured = engine.measure(
                hypotheses=self.hypotheses,
                references=self.references or None,
                sources=self.sources or None,
                metrics=full.values(),
                language_sample=sample_of_rows(self.references, self.sources),
                force=True,
            )
        except LimitError as error:
            message = _SEGMENT_PLACE.sub(lambda row: str(self.places[int(row[0])]), str(error))
            raise LimitError(message) from None
        for measurement in measured.values():
            measurement.result()  # It refuses what is wrong with a corpus as a whole.
        return {spec: MetricScores.measured(measured[full[spec]]) for spec in specs}

    def _within_pairs(self, names: Iterable[object]) -> Labels:
        return Labels.of(list(zip(self.pairs, names, strict=True)))


def checked_rows(
    human: Floats,
    labels: Mapping[str, Iterable[object] | None],
    is_human: Iterable[bool] | None,
    hypotheses: Iterable[str] | None,
    references: Iterable[str | Iterable[str]] | None,
    sources: Iterable[str] | None = None,
) -> StudyRows:
    """Check the caller's columns. `labels` has language_pairs, systems, items and groups."""
    columns: dict[str, list[Any]] = {
        name: list(map(str, _listed(column, name))) for name, column in labels.items()
    }
    columns["is_human"] = _listed(is_human, "is_human")
    columns["hypotheses"] = text_list(() if hypotheses is None else hypotheses, "hypotheses")
    columns["sources"] = text_list(() if sources is None else sources, "sources")
    flat = flatten_references(() if references is None else references)
    texts = iter(flat.texts)
    columns["references"] = [list(islice(texts, count)) for count in flat.counts]
    check_lengths(len(human), {name: column for name, column in columns.items() if column})
    if not set(columns["is_human"]) <= {True, False}:
        raise InputTypeError("is_human must be a list of True and False")
    judged = StudyRows(
        places=np.arange(len(human)),
        human=human,
        is_human=np.array(columns.pop("is_human") or [False] * len(human), np.bool_),
        pairs=columns.pop("language_pairs") or [""] * len(human),
        **columns,
    )
    _check_distinct(judged)
    return replace(judged, references=list(map(without_blanks, _others_references(judged))))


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
