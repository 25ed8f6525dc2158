"""Telling a structured file from plain lines, so that its markup is never scored."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from paraeval_client.errors import InputError
from paraeval_client.files import check_one_stdin, read_lines, side_by_side

LINES_SEEN = 200

_DECLARATION = r"<[?!](?!--)[^<>[]*(?:\[[^\]]*\]\s*)?>"
_PROLOG = rf"(?:\s|{_DECLARATION}|<!--(?:(?!-->)[\s\S])*-->)*"
_TIME = r"(?:\d+:)?\d\d?:\d\d?[.,]\d+"
_COMMENTS = r"(?:[ \t]*(?:#.*)?\n)*"


def _root(names: str) -> str:
    """Another tag must follow the root's, since a sentence about a format may begin with it."""
    return rf"{_PROLOG}<(?:\w+:)?(?:{names})(?:\s[^<>]*)?>\s*<"


_OPENINGS = {
    "WMT XML": rf"{_PROLOG}<dataset[\s>]",
    "SGML": rf"{_PROLOG}<(?i:dataset|mteval|srcset|refset|tstset)[\s>]",
    "XLIFF": _root("xliff"),
    "TMX": _root("tmx"),
    "TTML": _root("tt"),
    "Qt Linguist": _root("TS"),
    "Android resources": _root("resources"),
    "SAMI": _root("(?i:sami)"),
    "HTML": _root("(?i:html)"),
    "XML": r"\s*<\?xml [^<>]*>\s*<|\s*<\w[^<>\n/]*>\n[ \t]+<\w",
    "WebVTT": rf"\s*WEBVTT(?:[ \t]*(?:\n|$)|[ \t](?:.*\n)+?{_TIME} *-->)",
    "PO": rf'{_COMMENTS}[ \t]*msg(?:id|ctxt)[ \t]+".*"[ \t]*\n(?:.*\n)*?[ \t]*msgstr',
    "SubStation Alpha": r"\s*\[Script Info\][ \t]*\n",
    "SBV": rf"\s*{_TIME},{_TIME}[ \t]*\n",
    "SCC": r"Scenarist_SCC V1",
    "JSON": r'\s*[{\[][ \t]*\n\s*["{\[]',
    "RTF": r"\{\\rtf1\\",
    "PDF": r"%PDF-\d\.\d[ \t]*\n",
}
_RECURRING = {
    "SRT": (0.1, rf"\s*{_TIME} *--> *{_TIME}(?: +\w+:\S+)*\s*$"),
    "Whisper's log": (0.5, rf"\[{_TIME} --> {_TIME}\]"),
    "MicroDVD": (0.5, r"\{\d+\}\{\d+\}"),
    "LRC": (0.5, r"\[\d\d:\d\d\.\d+\]"),
    "Apple strings": (0.3, r'\s*"[^"]*" *= *".*";\s*$'),
    "CoNLL-U": (0.3, r"\d+(?:\t[^\t]+){5}\t[\d_]+(?:\t[^\t]+){3}$"),
}
"""A line's pattern, and the share of the written lines that it must pass."""
_SUFFIXES = {
    **dict.fromkeys([".yaml", ".yml"], "YAML"),
    **dict.fromkeys([".docx", ".xlsx", ".xls", ".pptx", ".odt", ".ods"], "an office document"),
    ".properties": "Java properties",
    ".ftl": "Fluent",
    ".toml": "TOML",
    ".ini": "INI",
    ".parquet": "Parquet",
    ".pdf": "PDF",
}


def peek(path: Path, encoding: str) -> tuple[str, list[str], Iterator[str]]:
    """Return the name of a file's structure if it has one, its first lines, and all its lines."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _SUFFIXES:
        raise unread(path, _SUFFIXES[suffix])
    lines = read_lines(path, encoding)
    top = list(islice(lines, LINES_SEEN))
    # A catalogue's list of translators can be longer than the lines seen.
    is_catalogue = suffix == ".po" and next(filter(str.strip, top), "").startswith("#")
    return "PO" if is_catalogue else _structure(top), top, chain(top, lines)


def plain_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """As `read_lines`, for a reader that knows no structure."""
    structure, _, lines = peek(path, encoding)
    if structure:
        raise unread(path, structure)
    return lines


def read_aligned(paths: Sequence[Path], encoding: str = "utf-8") -> Iterator[tuple[str, ...]]:
    check_one_stdin(paths)
    yield from side_by_side(paths, [plain_lines(path, encoding) for path in paths])


def unread(path: Path, structure: str) -> InputError:
    return InputError(
        f"{path}: this format ({structure}) is not read here, and its markup would be scored; "
        "save its texts one on each line, or as JSON Lines"
    )


def _structure(top: Sequence[str]) -> str:
    text = "\n".join(line[:10_000] for line in top)
    for name, opening in _OPENINGS.items():
        if re.match(opening, text):
            return name
    written = list(filter(str.strip, text.split("\n")))
    for name, (share, pattern) in _RECURRING.items():
        if sum(bool(re.match(pattern, line)) for line in written) > share * len(written):
            return name
    return ""
