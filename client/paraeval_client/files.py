"""The one place where users' files become text."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat, zip_longest
from pathlib import Path
from typing import IO, cast

from paraeval_client.errors import InputError, LimitError
from paraeval_client.inputs import STDIN as STDIN
from paraeval_client.inputs import note_input

LONGEST_LINE = 100_000_000
"""In characters. A small gzip file can hold a line that fills the memory."""
_GZIP = b"\x1f\x8b"
_UNDECODABLE = "paraeval.undecodable"
# No decoder yields a lone high surrogate, so one can mark bad bytes until their line is known.
_MARK = "\ud800"
codecs.register_error(_UNDECODABLE, lambda error: (_MARK, error.end))


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a plain or gzipped file, or of stdin for `-`, without their ends.

    Lines end at LF or CRLF only. A byte-order mark is dropped.
    """
    note_input(path)
    try:
        source = sys.stdin.fileno() if path == STDIN else path
        with open(source, "rb", closefd=path != STDIN) as raw:
            data = (
                cast(IO[bytes], gzip.GzipFile(fileobj=raw))
                if raw.peek(2).startswith(_GZIP)
                else raw
            )
            yield from decode_lines(data, path, encoding)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def decode_lines(raw: IO[bytes], path: Path, encoding: str, first: int = 1) -> Iterator[str]:
    """As `read_lines`, for the bytes of `path` from the line numbered `first`."""
    try:
        with io.TextIOWrapper(raw, encoding, _UNDECODABLE, newline="\n") as lines:
            bounded = iter(partial(lines.readline, LONGEST_LINE + 1), "")
            for number, line in enumerate(bounded, first):
                if len(line) > LONGEST_LINE:
                    raise LimitError(
                        f"{path}, line {number}: a line may have up to {LONGEST_LINE:,} "
                        "characters; save the file with line breaks"
                    )
                if _MARK in line or (number == 1 and _is_utf16(line)):
                    raise InputError(
                        f"{path}, line {number}: not {encoding} text; "
                        "save the file as UTF-8 or name its encoding with --encoding"
                    )
                if number == 1:
                    line = line.removeprefix("\ufeff")
                    if "\r" in line[:-1] and not line.endswith("\n"):
                        raise InputError(f"{path}: lines end in CR alone; save it with LF or CRLF")
                yield line[:-2] if line.endswith("\r\n") else line.removesuffix("\n")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"{path}: --encoding {encoding}: {error}") from None


def read_text(path: Path, encoding: str = "utf-8") -> str:
    return "\n".join(read_lines(path, encoding))


def check_one_stdin(paths: Sequence[Path]) -> None:
    if list(paths).count(STDIN) > 1:
        raise InputError("only one input can be read from stdin")


def side_by_side(
    paths: Sequence[Path], contents: Sequence[Iterable[str]], advice: str = ""
) -> Iterator[tuple[str, ...]]:
    """Yield the files' lines side by side, less trailing spaces and blank lines at the very end.

    `advice` ends the error about different numbers of lines.
    """
    files = [(line.rstrip(" \r") for line in lines) for lines in contents]
    rows, blanks = zip_longest(*files), 0
    for number, row in enumerate(rows):
        if None in row:
            _check_ends(paths, number, chain([row], rows), advice)
        elif not any(row):
            blanks += 1
        else:
            if blanks:
                yield from repeat(("",) * len(paths), blanks)
                blanks = 0
            yield row


def is_plain_utf8(path: Path, encoding: str) -> bool:
    """Whether the file can be read from any line's first byte."""
    with path.open("rb") as raw:
        return encoding.lower() in ("utf-8", "utf8") and raw.read(2) != _GZIP


def _is_utf16(line: str) -> bool:
    """UTF-16 without a byte-order mark decodes as UTF-8, with a NUL beside each letter."""
    return line.count("\0") > max(1, len(line) // 3)


def _check_ends(
    paths: Sequence[Path], common: int, rest: Iterable[Sequence[str | None]], advice: str
) -> None:
    """One file has ended after `common` lines, so the others may hold only blank ones."""
    counts, written = [common] * len(paths), False
    for number, row in enumerate(rest, common + 1):
        written = written or any(row)
        counts = [
            count if line is None else number for count, line in zip(counts, row, strict=True)
        ]
    if written:
        each = ", ".join(f"{path} has {count}" for path, count in zip(paths, counts, strict=True))
        raise InputError(f"the files differ in their number of lines: {each}{advice}")
