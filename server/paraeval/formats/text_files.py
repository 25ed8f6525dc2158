"""Telling a file's format from its first lines, without opening it twice, as a pipe forbids."""

import re
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from paraeval_client.errors import InputError
from paraeval_client.structures import peek, unread

MOST_CHARACTERS_HELD = 250_000_000
"""Of a file whose format cannot be streamed."""
_SEGMENT_TAG = re.compile(r"\s*<seg\s+id\s*=", re.IGNORECASE)
_N_BEST = re.compile(r"\s*\d+ \|\|\|(?:\s|$)")
_FAIRSEQ = re.compile(r"[HD]-\d+\t(?:-\d[\d.e-]*|-inf|0\.0+)(?:\t|$)")


class Format(Enum):
    """Each value is the name that `peek` and messages use."""

    LINES = ""
    JSON = "JSON"
    N_BEST = "n-best list"
    FAIRSEQ = "fairseq"
    WMT_XML = "WMT XML"
    SGML = "SGML"
    XLIFF = "XLIFF"
    TMX = "TMX"
    PO = "PO"
    SRT = "SRT"
    WEBVTT = "WebVTT"


class TextFile(NamedTuple):
    path: Path
    format: Format
    top: list[str]
    lines: Iterator[str]
    """All the lines, those of `top` included. They can be read once."""

    @property
    def is_test_set(self) -> bool:
        """Whether its texts have ids, by which they are paired."""
        return self.has_units or self.format in (Format.WMT_XML, Format.SGML)

    @property
    def has_units(self) -> bool:
        """Whether it holds one translation, which may be a reference or a system's output."""
        return self.format in (Format.XLIFF, Format.TMX, Format.PO, Format.SRT, Format.WEBVTT)

    def held_lines(self) -> Iterator[str]:
        """The lines, for a reader that keeps them in memory."""
        size = 0
        for line in self.lines:
            size += len(line) + 1
            if size > MOST_CHARACTERS_HELD:
                raise InputError(
                    f"{self.path}: a file in this format is read whole, and may have up to "
                    f"{MOST_CHARACTERS_HELD:,} characters; split it, or save it as JSON Lines"
                )
            yield line


def open_text(path: Path, encoding: str) -> TextFile:
    structure, top, lines = peek(path, encoding)
    try:
        return TextFile(path, Format(structure) if structure else _format(top), top, lines)
    except ValueError:
        raise unread(path, structure) from None


def _format(top: list[str]) -> Format:
    if any(map(_SEGMENT_TAG.match, top)):  # Even in a damaged test set, tags are not texts.
        return Format.SGML
    written = list(filter(str.strip, top))
    if 2 * len(list(filter(_N_BEST.match, written))) > len(written):
        return Format.N_BEST
    return Format.FAIRSEQ if any(map(_FAIRSEQ.match, top)) else Format.LINES
