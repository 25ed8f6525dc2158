"""CoNLL-2011 and 2012 files: a token a line, with coreference brackets in the last column."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraeval.scorers.coreference.documents import Document
from paraeval_client.errors import InputError
from paraeval_client.results.coreference import Extent

BEGIN = re.compile(r"\s*#\s*begin document(.*)")
_END = re.compile(r"\s*#\s*end document")
_NAME_AND_PART = re.compile(r"\((.*)\); *part +0*(\d+)")
_MARK = re.compile(r"(\(?)(\d+)(\)?)")
_MARKS = re.compile(r"(?:(?:\(\d++\)?+|\d++\)?+)[|,;]?)++")
_ORDER = ("()", "(", "", ")")
_WORD_COLUMN = 3


def read_conll(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[Document]:
    reader = None
    for number, line in lines:
        if not (columns := line.split()):
            continue
        comment = columns[0].startswith("#")
        if comment and (begin := BEGIN.match(line)):
            if reader:
                raise reader.unfinished()
            reader = _DocumentReader(path, Document(_name(begin[1].strip()), number))
        elif reader and comment and _END.match(line):
            yield reader.finish()
            reader = None
        elif reader:
            reader.add_token(number, columns)
        elif not comment:
            raise InputError(f"{path}, line {number}: a token outside any `#begin document`")
    if reader:
        raise reader.unfinished()


def _name(heading: str) -> str:
    """`(nw/xinhua/0009); part 002` is `nw/xinhua/0009_2`, as in the toolkits' JSON Lines."""
    named = _NAME_AND_PART.fullmatch(heading)
    return f"{named[1]}_{named[2]}" if named else heading


class _DocumentReader:
    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document = path, document
        self._chains: dict[str, list[Extent]] = {}
        self._open: dict[str, list[tuple[int, int]]] = {}  # Each entity's (line, token) stack.

    def add_token(self, line: int, columns: list[str]) -> None:
        words = self._document.words
        if columns[-1] not in ("-", "_"):
            self._add_marks(line, len(words), columns[-1])
        words.append(columns[_WORD_COLUMN] if len(columns) > _WORD_COLUMN + 1 else "")

    def finish(self) -> Document:
        unclosed = [(line, entity) for entity, stack in self._open.items() for line, _ in stack]
        if unclosed:
            line, entity = min(unclosed)
            raise self._error(line, f"`({entity}` is never closed")
        self._document.chains = list(self._chains.values())
        return self._document

    def unfinished(self) -> InputError:
        return self._error(self._document.line, "this document has no `#end document`")

    def _add_marks(self, line: int, token: int, cell: str) -> None:
        if not _MARKS.fullmatch(cell):
            raise self._error(
                line, f"the last column is {cell[:40]!r}, not `-` or brackets such as `(7|(12)`"
            )
        # As in the official scorer: one-token mentions, then openings, then closings. A bare id
        # only repeats that its mention goes on.
        marks = sorted(_MARK.findall(cell), key=lambda mark: _ORDER.index(mark[0] + mark[2]))
        for opens, entity, closes in marks:
            chain, stack = self._chains.setdefault(entity, []), self._open.setdefault(entity, [])
            if opens:
                stack.append((line, token))
            if closes:
                if not stack:
                    raise self._error(line, f"`{entity})` closes no open mention")
                chain.append((stack.pop()[1], token))
            elif not stack:
                raise self._error(
                    line, f"`{entity}` is in no open mention; one token alone is `({entity})`"
                )

    def _error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._path}, line {line}: {cause}")
