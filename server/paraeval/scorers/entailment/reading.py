"""Entailment pairs and runs: the RTE challenges' files, or records."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.columns import column_key
from paraeval.formats.json_lists import first_line, records_or_lines
from paraeval.formats.records import Column, Record, read_records
from paraeval.formats.xml import read_xml
from paraeval.scorers.entailment.label_lines import is_label_line, label_lines
from paraeval.scorers.entailment.labels import ENTAILMENT, NO_LABEL, is_word, meaning, number_in
from paraeval.scorers.entailment.numbering import WHICH_NUMBER, Numbering
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results.entailment import Judgement

_ID = Column("pair id", ("id",), required=False)
_UID = Column("uid", required=False)
_ROW = Column("index", required=False)
_HUB_ROW = Column("idx", required=False)
_ROWS = (_ROW, _HUB_ROW)
_IDS = (_ID, *_ROWS, _UID)
_TEXT = Column(
    "premise",
    ("text", "t", "sentence1", "text1", "text a", "sentence a", "context", "doc"),
    last_resorts=("doc",),
    has_passages=True,
)
_HYPOTHESIS = Column(
    "hypothesis",
    ("h", "sentence2", "text2", "text b", "sentence b", "claim"),
    last_resorts=("claim",),
)
_TASK = Column("task", ("genre",), required=False)
_LABEL_NAMES = ("label", "entailment", "entails", "value", "judgement", "judgment")
_GOLD = Column("gold label", ("gold", "entailment label", "entailment judgment", *_LABEL_NAMES))
# A file of predictions may carry the gold label along.
_GUESS = Column("prediction", ("predicted", "predicted label", "pred", *_LABEL_NAMES), False)
_CONFIDENCE = Column("confidence", ("conf",), required=False)
_PROBABILITY = Column("probability", ("prob",), required=False)

_YES_AND_NO = {"true", "false", "yes", "no", "y", "t", "f", "0", "1"}
_UNNUMBERED = Numbering()


class Pair(NamedTuple):
    place: str
    id: str
    text: str
    hypothesis: str
    entails: bool | None
    task: str
    label: str = ""
    """As the file has it."""
    row: str = ""
    """Its `index` or `idx`, by which GLUE's runs name a pair even if it has an id too."""


def read_pairs(
    path: Path,
    encoding: str = "utf-8",
    *,
    texts: bool,
    labels: bool,
    numbering: Numbering = _UNNUMBERED,
) -> list[Pair]:
    """Read the `texts`, the `labels` or both."""
    if first_line(path, encoding).startswith("<"):
        pairs = list(_xml_pairs(path, encoding, texts))
    elif not texts and _has_label_lines(path, encoding):
        pairs = list(_line_pairs(path, list(read_lines(path, encoding)), numbering))
    else:
        pairs = list(_record_pairs(path, encoding, texts, labels, numbering))
    if not pairs:
        raise InputError(f"{path} has no pairs")
    _check_ids([(pair.place, pair.id) for pair in pairs])
    if not labels:
        return pairs
    return [pair._replace(entails=_entails(pair.label, pair.place, numbering)) for pair in pairs]


def read_run(
    path: Path, key: Sequence[Pair], encoding: str = "utf-8", numbering: Numbering = _UNNUMBERED
) -> list[Judgement]:
    """Read `[ID] LABEL [CONFIDENCE]` lines, or records. Each answer's `label` is as written."""
    if _has_label_lines(path, encoding):
        records, lines = list[Record](), list(read_lines(path, encoding))
    else:
        records, lines = records_or_lines(
            path, [*_IDS, _GUESS, _CONFIDENCE, _PROBABILITY], encoding
        )
    placed = (
        _record_run(path, records, key, numbering) if records else _run(path, lines, key, numbering)
    )
    if not placed:
        raise InputError(f"{path} has no answers")
    _check_ids([(place, answer.id) for place, answer in placed])
    known, first = {pair.id for pair in key}, placed[0][1]
    for place, answer in placed:
        if answer.id not in known:
            raise InputError(f"{place}: the id {answer.id!r} is not among the gold pairs")
        for name in ("confidence", "probability"):
            if ((value := getattr(answer, name)) is None) != (getattr(first, name) is None):
                raise InputError(f"{place}: give a {name} for every pair or for none")
            if value is not None and not 0 <= value <= 1:
                raise InputError(f"{place}: the {name} {value:g} is outside 0 to 1")
    return [answer for _, answer in placed]


def _check_ids(placed: list[tuple[str, str]]) -> None:
    seen: dict[str, str] = {}
    for place, name in placed:
        if name in seen:
            raise InputError(f"{place}: the id {name!r} is also at {seen[name]}")
        if not name.isprintable():
            raise InputError(f"{place}: the id {name!r} holds a character that cannot be printed")
        seen[name] = place


def _entails(written: str, place: str, numbering: Numbering) -> bool | None:
    try:
        name = meaning(numbering.word(written))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return None if name == NO_LABEL else name == ENTAILMENT


def _answer(written: str, place: str, numbering: Numbering) -> bool:
    if (label := _entails(written, place, numbering)) is None:
        raise InputError(f"{place}: {written!r} is no answer; leave the pair out instead")
    return label


def _composed(name: str) -> str:
    return compose(name.strip())


def _xml_pairs(path: Path, encoding: str, texts: bool) -> Iterator[Pair]:
    for pair in read_xml(path, encoding).descendants("pair"):
        # A line break here is layout, and would be taken for the end of a sentence.
        text, hypothesis = (" ".join(pair.child_text(tag).split()) if texts else "" for tag in "th")
        label = pair.get("entailment", pair.get("value", "")).strip()
        name, task = _composed(pair.attribute("id")), _composed(pair.get("task", ""))
        yield Pair(pair.place, name, text, hypothesis, None, task, label)


def _record_pairs(
    path: Path, encoding: str, texts: bool, labels: bool, numbering: Numbering
) -> Iterator[Pair]:
    columns = [*_IDS, _TASK, *([_TEXT, _HYPOTHESIS] if texts else []), *([_GOLD] if labels else [])]
    is_list = first_line(path, encoding).startswith("[")
    records = (
        records_or_lines(path, columns, encoding)[0]
        if is_list
        else read_records(path, columns, encoding)
    )
    for number, record in enumerate(records, 1):
        text, hypothesis = (record.text(c.name) if texts else "" for c in (_TEXT, _HYPOTHESIS))
        label = _cell(record, _GOLD, numbering) if labels else ""
        task = _composed(record.label(_TASK.name)) if record.has(_TASK.name) else ""
        row = next((record.label(name) for name, *_ in _ROWS if record.has(name)), "")
        name = _id(record) or str(number)
        yield Pair(record.place, name, text, hypothesis, None, task, label, _composed(row))


def _line_pairs(path: Path, lines: list[str], numbering: Numbering) -> Iterator[Pair]:
    for at, line in enumerate(label_lines(path, lines, numbering), 1):
        yield Pair(line.place, line.id or str(at), "", "", None, "", line.label)


def _id(record: Record) -> str | None:
    names = (record.label(name) for name, *_ in _IDS if record.has_column(name))
    return next(map(_composed, names), None)


def _cell(record: Record, column: Column, numbering: Numbering) -> str:
    """A label. Hugging Face's data sets, known by their `idx`, number them the other way."""
    written = "" if (value := record.value(column.name)) is None else str(value).strip()
    is_number = number_in(written) is not None
    if is_number and not numbering.is_given and record.has_column(_HUB_ROW.name):
        raise record.error(WHICH_NUMBER, column.name)
    return written


def _ids_in_order(path: Path, answers: int, key: Sequence[Pair]) -> list[str]:
    if answers != len(key):
        raise InputError(f"{path} has no ids, and {answers} answers for {len(key)} pairs")
    return [pair.id for pair in key]


def _record_ids(path: Path, records: list[Record], key: Sequence[Pair]) -> list[str]:
    ids = list(map(_id, records))
    if None in ids:
        in_order = _ids_in_order(path, len(ids), key)
        return [name or gold for name, gold in zip(ids, in_order, strict=True)]
    by_row = {} if records[0].has_column(_ID.name) else {pair.row: pair.id for pair in key}
    return [by_row.get(name, name) for name in ids if name]


def _record_run(
    path: Path, records: list[Record], key: Sequence[Pair], numbering: Numbering
) -> list[tuple[str, Judgement]]:
    placed = []
    for record, name in zip(records, _record_ids(path, records, key), strict=True):
        confidence, probability = record.number(_CONFIDENCE.name), record.number(_PROBABILITY.name)
        if record.has_column(_GUESS.name):
            label = _cell(record, _GUESS, numbering)
        elif probability is not None:
            label = str(probability > 0.5)
        else:
            raise record.error(f"no column {_GUESS.described()}, and no probability")
        entails = _answer(label, record.place, numbering)
        answer = Judgement(name, entails, confidence, probability, label=label)
        placed.append((record.place, answer))
    return placed


def _has_label_lines(path: Path, encoding: str) -> bool:
    top = first_line(path, encoding)
    if column_key(top) in _LABEL_NAMES and is_word(top):
        # `entailment` is a label, and also the heading of a column of yes and no.
        below = islice(filter(str.strip, read_lines(path, encoding)), 1, None)
        return not set(map(column_key, below)) & _YES_AND_NO
    return is_label_line(top)


def _run(
    path: Path, lines: list[str], key: Sequence[Pair], numbering: Numbering
) -> list[tuple[str, Judgement]]:
    found = label_lines(path, lines, numbering)
    ids = [line.id for line in found]
    if found and not ids[0]:
        ids = _ids_in_order(path, len(ids), key)
    placed = []
    for name, (place, _, label, confidence, rank) in zip(ids, found, strict=True):
        entails = _answer(label, place, numbering)
        placed.append((place, Judgement(name, entails, confidence, rank=rank, label=label)))
    return placed
