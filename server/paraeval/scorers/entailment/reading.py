"""Entailment pairs and runs: the RTE challenges' files, or records."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.columns import column_key
from paraeval.formats.json_lists import first_line, records_or_lines
from paraeval.formats.records import Column, Record, read_records
from paraeval.formats.xml import read_xml
from paraeval.scorers.entailment.label_lines import Answer, is_label_line, label_lines
from paraeval.scorers.entailment.labels import (
    ENTAILMENT,
    NO_LABEL,
    WHICH_NUMBER,
    Numbering,
    is_word,
    meaning,
    number_in,
)
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines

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
_RUN_COLUMNS = (*_IDS, _GUESS, _CONFIDENCE, _PROBABILITY)

_YES_AND_NO = {"true", "false", "yes", "no", "y", "t", "f", "0", "1"}
_UNNUMBERED = Numbering()


class Pair(NamedTuple):
    place: str
    id: str
    text: str = ""
    hypothesis: str = ""
    entails: bool | None = None
    task: str = ""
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
        lines = enumerate(label_lines(path, list(read_lines(path, encoding)), numbering), 1)
        pairs = [Pair(line.place, line.id or str(at), label=line.label) for at, line in lines]
    else:
        pairs = list(_record_pairs(path, encoding, texts, labels, numbering))
    if not pairs:
        raise InputError(f"{path} has no pairs")
    _check_ids(pairs)
    if not labels:
        return pairs
    return [pair._replace(entails=_entails(pair, numbering)) for pair in pairs]


def read_run(path: Path, key: Sequence[Pair], encoding: str, numbering: Numbering) -> list[Answer]:
    """Read `[ID] LABEL [CONFIDENCE]` lines, or records, and give each answer its id in the key."""
    if _has_label_lines(path, encoding):
        records, lines = list[Record](), list(read_lines(path, encoding))
    else:
        records, lines = records_or_lines(path, _RUN_COLUMNS, encoding)
    answers = [_answer(each, numbering) for each in records] or label_lines(path, lines, numbering)
    if not answers:
        raise InputError(f"{path} has no answers")
    if not all(ids := [answer.id for answer in answers]):
        if len(ids) != len(key):
            raise InputError(f"{path} has no ids, and {len(ids)} answers for {len(key)} pairs")
        ids = [name or pair.id for name, pair in zip(ids, key, strict=True)]
    elif records and not records[0].has_column(_ID.name):
        by_row = {pair.row: pair.id for pair in key}
        ids = [by_row.get(name, name) for name in ids]
    answers = [answer._replace(id=name) for answer, name in zip(answers, ids, strict=True)]
    _check_ids(answers)
    for answer in answers:
        if _entails(answer, numbering) is None:
            raise InputError(f"{answer.place}: {answer.label!r} is no answer; leave the pair out")
    return answers


def _check_ids(pairs: Sequence[Pair | Answer]) -> None:
    seen: dict[str, str] = {}
    for place, name in (pair[:2] for pair in pairs):
        if name in seen:
            raise InputError(f"{place}: the id {name!r} is also at {seen[name]}")
        if not name.isprintable():
            raise InputError(f"{place}: the id {name!r} holds a character that cannot be printed")
        seen[name] = place


def _entails(pair: Pair | Answer, numbering: Numbering) -> bool | None:
    try:
        name = meaning(numbering.word(pair.label))
    except InputError as error:
        raise InputError(f"{pair.place}: {error}") from None
    return None if name == NO_LABEL else name == ENTAILMENT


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
    for number, record in enumerate(read_records(path, columns, encoding), 1):
        text, hypothesis = (record.text(c.name) if texts else "" for c in (_TEXT, _HYPOTHESIS))
        label = _cell(record, _GOLD, numbering) if labels else ""
        task = _composed(record.label(_TASK.name)) if record.has(_TASK.name) else ""
        row = next((record.label(name) for name, *_ in _ROWS if record.has(name)), "")
        name = _id(record) or str(number)
        yield Pair(record.place, name, text, hypothesis, None, task, label, _composed(row))


def _answer(record: Record, numbering: Numbering) -> Answer:
    confidence, probability = record.number(_CONFIDENCE.name), record.number(_PROBABILITY.name)
    if record.has_column(_GUESS.name):
        label = _cell(record, _GUESS, numbering)
    elif probability is not None:
        label = str(probability > 0.5)
    else:
        raise record.error(f"no column {_GUESS.described()}, and no probability")
    return Answer(record.place, _id(record), label, confidence, probability)


def _id(record: Record) -> str:
    names = (record.label(name) for name, *_ in _IDS if record.has_column(name))
    return _composed(next(names, ""))


def _cell(record: Record, column: Column, numbering: Numbering) -> str:
    """A label. Hugging Face's data sets, known by their `idx`, number them the other way."""
    written = "" if (value := record.value(column.name)) is None else str(value).strip()
    is_number = number_in(written) is not None
    if is_number and not numbering.is_given and record.has_column(_HUB_ROW.name):
        raise record.error(WHICH_NUMBER, column.name)
    return written


def _has_label_lines(path: Path, encoding: str) -> bool:
    top = first_line(path, encoding)
    if column_key(top) in _LABEL_NAMES and is_word(top):
        # `entailment` is a label, and also the heading of a column of yes and no.
        below = islice(filter(str.strip, read_lines(path, encoding)), 1, None)
        return not set(map(column_key, below)) & _YES_AND_NO
    return is_label_line(top)
