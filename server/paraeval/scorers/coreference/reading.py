"""Reading a key or response of coreference in whichever format it has."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from paraeval.formats.cells import NumberReader
from paraeval.scorers.coreference.clusters import read_clusters
from paraeval.scorers.coreference.conll import BEGIN, read_conll
from paraeval.scorers.coreference.conllu import is_conllu, read_conllu
from paraeval.scorers.coreference.documents import Document, by_name
from paraeval.scorers.coreference.spans import checked_span
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results.coreference import EntityMention

_NELEVAL_COLUMNS, _LEAST_TAC_COLUMNS = 6, 8
_TAC_OFFSETS = re.compile(r"(\S+): ?(\d+) ?[-–] ?(\d+)")


def read_coreference(
    path: Path, encoding: str = "utf-8", *, is_key: bool = False
) -> dict[str, Document] | list[EntityMention]:
    """Return documents by name, or the mentions of an entity discovery file."""
    lines = enumerate(read_lines(path, encoding), 1)
    for number, line in lines:
        rest = chain([(number, line)], lines)
        if BEGIN.match(line):
            return by_name(path, read_conll(path, rest))
        if is_conllu(line):
            return by_name(path, read_conllu(path, rest))
        if line.lstrip().startswith(("{", "[")):
            return by_name(path, read_clusters(path, rest, is_key))
        if line.strip() and not line.startswith("#"):
            return _entity_mentions(path, rest)
    raise InputError(f"{path} is empty")


def _entity_mentions(path: Path, lines: Iterable[tuple[int, str]]) -> list[EntityMention]:
    """Read a mention a line, in neleval's columns or in those of TAC 2015-17.

    The most confident come first, since that is the one to keep where a span is repeated.
    """
    confidences = NumberReader(expect_commas=True)
    ranked = []
    for number, line in lines:
        if not line.strip() or line.startswith("#"):
            continue
        try:
            document, start, end, entity, confidence, kind = _fields(line)
            if not (document and entity):
                raise ValueError("the document or the entity is blank")
            if not (start.isdecimal() and end.removeprefix("-").isdecimal()):
                raise ValueError(f"offsets are whole numbers, not {start[:40]!r} and {end[:40]!r}")
            span = checked_span((int(start), int(end)))
            mention = EntityMention(document, *span, entity, kind.upper())
            ranked.append((confidences.read(confidence) or 0.0, mention))
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return [mention for _, mention in sorted(ranked, key=lambda pair: -pair[0])]


def _fields(line: str) -> list[str]:
    cells = [cell.strip().strip('"') for cell in line.rstrip().split("\t")]
    if len(cells) == _NELEVAL_COLUMNS:
        return cells
    if len(cells) >= _LEAST_TAC_COLUMNS and (offsets := _TAC_OFFSETS.fullmatch(cells[3])):
        entity, entity_type, mention_type, confidence = cells[4:_LEAST_TAC_COLUMNS]
        return [*offsets.groups(), entity, confidence, f"{entity_type}/{mention_type}"]
    raise ValueError(
        f"found {len(cells)} tab-separated columns, but entity mentions have 6 (document, start, "
        "end, entity, confidence, type) or TAC's 8; CoNLL files open with `#begin document`, "
        "CoNLL-U with `# newdoc`, and JSON Lines with `{`"
    )
