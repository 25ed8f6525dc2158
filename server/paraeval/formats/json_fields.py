"""JSON documents, and the fields of records that hold more than plain texts."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paraeval.formats.cells import listed_texts
from paraeval_client.errors import InputError

Steps = Sequence[int | str]
"""A place in the header, and then a key or an index for each level below it."""


def parse_json(path: Path, text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None


def nested_path(name: str, header: Sequence[str]) -> Steps:
    """Read a name such as `doc.translation.de` or `choices.0.text`. Any other gives no steps."""
    first, *below = name.split(".")
    return [header.index(first), *below] if below and first in header else []


def nested_field(cells: Any, steps: Steps) -> Any:
    """Return None where a level is missing. A key is looked up in every item of a list."""
    return functools.reduce(_below, map(str, steps[1:]), cells[steps[0]])


def _below(value: Any, step: str) -> Any:
    if type(value) is list:
        if not step.isdecimal():
            found = [_below(item, step) for item in value]
            return None if None in found else found
        value = {str(at): item for at, item in enumerate(value)}
    return value.get(step) if type(value) is dict else None


def comet_rows(path: Path, document: Any) -> list[dict[str, Any]]:
    """`comet-score --to_json` lists segments under the name of each file that it scored."""
    lists = document.values() if type(document) is dict else [None]
    if not all(type(own) is list and all(map(_has_comet_score, own)) for own in lists):
        raise InputError(
            f"{path}: expected JSON Lines, one JSON array of objects, "
            "or what `comet-score --to_json` writes"
        )
    return [{"system": name, **row} for name, rows in document.items() for row in rows]


def _has_comet_score(row: Any) -> bool:
    return type(row) is dict and "COMET" in row


def harness_sample(fields: dict[str, Any]) -> dict[str, Any]:
    """Name the parts of a sample that lm-evaluation-harness logged.

    It prints a list of targets into one string, and repeats each sample for each of a task's
    filters, so these count as systems.
    """
    target, name = fields.get("target"), fields.get("filter")
    return {
        "hypothesis": fields["filtered_resps"],
        **({"item": fields["doc_id"]} if "doc_id" in fields else {}),
        **({"system": name} if name not in (None, "none") else {}),
        **fields,
        **({"target": listed_texts(target)} if type(target) is str else {}),
    }
