"""Relation labels, one per instance, and fills as (subject, relation, filler) or as DocRED's."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paraeval.formats.json_lists import first_line, records_or_lines
from paraeval.formats.records import Column, Record, read_records
from paraeval.scorers.slots.tags import is_tag, tag_labels
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines

_ID = Column("id", required=False)
_TAGS = ("labels", "tags", "ner tags")
_GOLD = Column("relation", ("label", "gold", *_TAGS), last_resorts=_TAGS)
# A file of predictions may carry the gold relation along.
_GUESSED_TAGS = ("predictions", "predicted tags", "pred tags", *_TAGS)
_GUESSES = ("predicted", "pred", "relation", "label", *_GUESSED_TAGS)
_GUESS = Column("prediction", _GUESSES, last_resorts=_GUESSED_TAGS)
_FILL_COLUMNS = [
    Column("subject", aliases=("entity", "head")),
    Column("relation", aliases=("slot", "predicate")),
    Column("filler", aliases=("object", "tail")),
]
_DIGIT = re.compile(r"\d")
_ID_WITHOUT_TAB = re.compile(r"([^\s,;]++)(?<=\d)[ ,;]")

_DOCRED_FIELD = re.compile(r'"(?:vertexSet|h_idx)"\s*:|"labels"\s*:\s*\[\s*\{\s*"[htr]"')
_DOCRED_COLUMNS = [
    Column("title"),
    *(Column(name, required=False) for name in ("labels", "h_idx", "t_idx", "r")),
]


class _Row(NamedTuple):
    place: str
    id: str
    label: str


class Labels(NamedTuple):
    path: Path
    labels: list[str]
    ids: dict[str, str]
    """The place of each id, in order. Empty if the file has none."""


def read_labels(
    key: Path, responses: Sequence[Path], encoding: str = "utf-8"
) -> tuple[list[str], list[list[str]]]:
    """Return the key's ids, if any, and each file's labels in the key's order, the key's first."""
    gold = _labels(key, _GOLD, encoding)
    guesses = [_in_order(_labels(path, _GUESS, encoding), gold) for path in responses]
    return list(gold.ids), [gold.labels, *guesses]


def read_fills(path: Path, encoding: str = "utf-8") -> list[list[str]]:
    if is_docred(path, encoding):
        return _docred_fills(path, encoding)
    records, lines = records_or_lines(path, _FILL_COLUMNS, encoding)
    if any(map(str.strip, lines)):
        raise InputError(f"{path}: expected JSON, or a table named .csv or .tsv")
    return [[record.label(column.name) for column in _FILL_COLUMNS] for record in records]


def _labels(path: Path, column: Column, encoding: str) -> Labels:
    columns = [column, _ID]
    first = first_line(path, encoding)
    cells = [cell.strip('" ') for cell in first.split("\t")]
    if any(each.spellings(cells) for each in columns):
        records, lines = list(read_records(path, columns, encoding)), list[str]()
    elif len(cells) == 2 and all(cells) and not first.startswith(("{", "[")):
        records, lines = [], list(read_lines(path, encoding))
    else:
        records, lines = records_or_lines(path, columns, encoding)
    if (tags := tag_labels(lines, is_key=column is _GOLD)) and not _has_token_ids(lines):
        return Labels(path, tags, {})
    has_ids = any(record.has("id") for record in records)
    rows = [
        _Row(record.place, record.label("id") if has_ids else "", _label(record, column.name))
        for record in records
    ] or _line_rows(path, lines)
    ids: dict[str, str] = {}
    for place, written, _ in rows:
        if (name := compose(written)) in ids:
            raise InputError(f"{place}: the id {name!r} is also at {ids[name]}")
        if name:
            ids[name] = place
    return Labels(path, [row.label for row in rows], ids)


def _has_token_ids(lines: list[str]) -> bool:
    """Whether lines are `id TAB tag`. Tokens repeat or lack digits, and ids do neither."""
    ids = [line.partition("\t")[0] for line in lines if line.count("\t") == 1]
    is_unbroken = len(set(ids)) == len("\n".join(lines).strip().split("\n"))
    return is_unbroken and all(map(_DIGIT.search, ids))


def _label(record: Record, column: str) -> str:
    """A list of tags is a sentence."""
    with suppress(InputError):
        if (tags := record.texts(column)) and all(map(is_tag, tags)):
            return " ".join(tags)
    return record.label(column)


def _line_rows(path: Path, lines: list[str]) -> list[_Row]:
    """Read a label on each line, or `id TAB label` as in SemEval-2010 task 8."""
    split = [[cell.strip().strip('"') for cell in line.strip().split("\t")] for line in lines]
    while split and not any(split[-1]):
        split.pop()
    has_ids = len(next(filter(any, split), ())) > 1
    rows = []
    for number, cells in enumerate(split, 1):
        place = f"{path}, line {number}"
        if has_ids and not any(cells):
            continue
        if len(cells) != 1 + has_ids or not all(cells):
            raise InputError(
                f"{place}: expected one label on every line, or an id, a tab and a label on every "
                "line; a table needs a header that names its `relation` column"
            )
        rows.append(_Row(place, cells[0] if has_ids else "", cells[-1]))
    _check_layout(rows)
    return rows


def _check_layout(rows: list[_Row]) -> None:
    """Refuse lines that would be read without complaint, but not as they were meant."""
    if len(rows) < 2:
        return
    first, *rest = rows
    if first.id and not _DIGIT.search(first.id) and all(_DIGIT.search(row.id) for row in rest):
        raise InputError(f"{first.place}: if this is a header, name the columns id and relation")
    numbers = {found[1] for row in rows if (found := _ID_WITHOUT_TAB.match(row.label))}
    if not first.id and len(numbers) == len(rows):
        raise InputError(f"{first.place}: put a tab between the id and the label")


def _in_order(guess: Labels, gold: Labels) -> list[str]:
    if not (guess.ids and gold.ids):
        if len(gold.ids) > 1 and gold.ids.keys() == set(guess.labels) != set(gold.labels):
            raise InputError(f"{guess.path} has the instances' ids, but no labels")
        are_sentences = all(map(is_tag, " ".join(gold.labels).split()))  # The scorer checks those.
        if len(guess.labels) != len(gold.labels) and not are_sentences:
            raise InputError(
                f"{gold.path} has {len(gold.labels)} labels, and {guess.path} {len(guess.labels)}"
            )
        return guess.labels
    for here, there in ((guess, gold), (gold, guess)):
        for name, place in here.ids.items():
            if name not in there.ids:
                raise InputError(f"{place}: the id {name!r} is not in {there.path}")
    by_id = dict(zip(guess.ids, guess.labels, strict=True))
    return [by_id[name] for name in gold.ids]


def is_docred(path: Path, encoding: str) -> bool:
    """A pipe cannot be looked into, since it is read only once."""
    is_json = path.is_file() and {".json", ".jsonl"} & set(path.suffixes)
    return bool(is_json) and any(map(_DOCRED_FIELD.search, read_lines(path, encoding)))


def _docred_fills(path: Path, encoding: str) -> list[list[str]]:
    """The facts that its evaluation.py counts. The subject, which is resampled, is the document."""
    return [
        [record.label("title"), relation, f"{head} to {tail}"]
        for record in read_records(path, _DOCRED_COLUMNS, encoding)
        for head, tail, relation in _docred_facts(record)
    ]


def _docred_facts(record: Record) -> list[tuple[Any, Any, Any]]:
    labels = record.value("labels")
    try:
        if record.has("h_idx"):
            facts = [(record.value("h_idx"), record.value("t_idx"), record.value("r"))]
        elif isinstance(labels, dict):  # As the `datasets` library has them.
            facts = list(zip(labels["head"], labels["tail"], labels["relation_id"], strict=True))
        else:
            facts = [(label["h"], label["t"], label["r"]) for label in labels]
        if all(tuple(map(type, fact)) == (int, int, str) for fact in facts):
            return facts
    except (LookupError, TypeError, ValueError):
        pass
    raise record.error("expected DocRED's `labels` of h, t and r, or `h_idx`, `t_idx` and `r`")
