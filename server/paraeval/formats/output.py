"""Writing users' files: whole or not at all, and with their text kept as text."""

import csv
import gzip
import io
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from paraeval.runtime.atomic import writing
from paraeval_client.errors import InputError
from paraeval_client.inputs import check_not_an_input

STDOUT = Path("-")
_HELD_IN_MEMORY = 1 << 20
_FORMULA_STARTS = ("=", "+", "-", "@")


def folder_beside(output: Path) -> tempfile.TemporaryDirectory[str]:
    """Make a hidden scratch folder on the file system that will hold the output."""
    try:
        with writing(output):
            return tempfile.TemporaryDirectory(
                ".partial", f".{output.name}.", output.resolve().parent, ignore_cleanup_errors=True
            )
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to. It takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with writing(path):
            yield path
        return
    check_not_an_input(path)
    with folder_beside(path) as folder, writing(path):
        partial = Path(folder, path.name)
        partial.touch()
        if path.exists():
            shutil.copymode(path, partial)
        yield partial
        check_not_an_input(path)  # The block may have read more files.
        partial.replace(path.resolve())


@contextmanager
def open_output(path: Path) -> Iterator[IO[str]]:
    """Write UTF-8, gzipped for `.gz`, or to stdout for `-`. Nothing shows if the block fails."""
    if path == STDOUT:
        with tempfile.SpooledTemporaryFile(
            _HELD_IN_MEMORY, "w+", encoding="utf-8", errors="replace", newline=""
        ) as held:
            yield held
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
        return
    with ExitStack() as stack:
        raw = stack.enter_context(stack.enter_context(replacing(path)).open("wb"))
        sink = gzip.GzipFile("", "wb", 6, raw, mtime=0) if path.suffix == ".gz" else raw
        yield stack.enter_context(io.TextIOWrapper(sink, "utf-8", "replace", newline=""))


def write_csv(file: IO[str], rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    """Write rows. A string that a spreadsheet would run as a formula gets an apostrophe first."""
    writer = csv.writer(_UnixLines(file), delimiter=delimiter)
    writer.writerows(map(_escape_formula, row) for row in rows)


class _UnixLines:
    """Turns the csv module's CRLF into LF. Told to write LF, it would not quote a cell's CR."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, row: str) -> None:
        self._file.write(row[:-2] + "\n")


def _escape_formula(cell: object) -> object:
    if type(cell) is not str:
        return cell
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return "'" + cell if risky else cell
