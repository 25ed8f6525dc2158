"""The texts of a file that has one segment on each line."""

from collections.abc import Iterator

from paraeval.formats.delimited import find_header
from paraeval.formats.records import json_records
from paraeval.formats.segments import HYPOTHESIS, REFERENCE, SOURCE
from paraeval.formats.text_files import Format, TextFile
from paraeval_client.errors import InputError

NO_TRANSLATION = "[No translation supplied]"
"""What mt-metrics-eval writes in place of a missing text."""
_COLUMNS = {column.name: column._replace(flag="") for column in (HYPOTHESIS, REFERENCE, SOURCE)}


def with_texts_as_lines(file: TextFile, side: str) -> TextFile:
    """Take the `side`'s field from JSON Lines, and leave a line blank where its text is missing.

    Both the name and the content must show records, since JSON can be a system's output too.
    """
    if file.format is Format.JSON and ".txt" not in file.path.suffixes:
        raise InputError(f"{file.path} is one JSON document; if it lists records, use --data")
    suffix = file.path.name.lower().removesuffix(".gz").rpartition(".")[2]
    first = next(filter(None, map(str.strip, file.top)), "")
    if suffix in ("jsonl", "ndjson") and first.startswith("{"):
        records = json_records(file.path, [_COLUMNS[side]], enumerate(file.lines, 1))
        texts = (record.text(side) if record.has(side) else "" for record in records)
        file = file._replace(top=[], lines=texts)
    elif (suffix == "json" and first.startswith(("{", "["))) or (
        suffix in ("csv", "tsv") and find_header([first], _names_a_text)
    ):
        raise InputError(
            f"{file.path} holds records, and their markup or header would be scored; give such a "
            "file with --data, or name it .txt if each line is a text"
        )
    return file._replace(lines=_without_placeholders(file.lines))


def _names_a_text(header: list[str]) -> bool:
    return any(column.spellings(header) for column in _COLUMNS.values())


def _without_placeholders(lines: Iterator[str]) -> Iterator[str]:
    return ("" if line.strip() == NO_TRANSLATION else line for line in lines)
