"""DocRED's documents and its `result.json`, as fills. Its evaluation.py counts the same facts."""

import re
from pathlib import Path
from typing import Any

from paraeval.formats.records import Column, Record, read_records
from paraeval_client.files import read_lines

_FIELD = re.compile(r'"(?:vertexSet|h_idx)"\s*:|"labels"\s*:\s*\[\s*\{\s*"[htr]"')
_COLUMNS = [
    Column("title"),
    *(Column(name, required=False) for name in ("labels", "h_idx", "t_idx", "r")),
]


def is_docred(path: Path, encoding: str) -> bool:
    """A pipe cannot be looked into, since it is read only once."""
    is_json = path.is_file() and {".json", ".jsonl"} & set(path.suffixes)
    return bool(is_json) and any(map(_FIELD.search, read_lines(path, encoding)))


def read_docred(path: Path, encoding: str) -> list[list[str]]:
    """The subject is the document, so that intervals resample documents."""
    return [
        [record.label("title"), relation, f"{head} to {tail}"]
        for record in read_records(path, _COLUMNS, encoding)
        for head, tail, relation in _facts(record)
    ]


def _facts(record: Record) -> list[tuple[Any, Any, Any]]:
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
