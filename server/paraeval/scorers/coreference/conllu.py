"""CorefUD's CoNLL-U files: a word a line, with `Entity=` brackets in the last column.

The brackets mean what they do to Udapi, with which the CorefUD scorer reads them.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from paraeval.scorers.coreference.documents import UNNAMED, Document
from paraeval.scorers.coreference.spans import joined
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.coreference import EmptyNode, HeadedMention

MAX_OPEN_MENTIONS = 100
"""Each word is visited once for every mention around it, so this keeps the time linear."""

_COLUMNS, _ID, _FORM, _HEAD, _DEPS, _MISC = 10, 0, 1, 6, 8, 9
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id\s*=(.*))?")
_DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_NODE_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_BRACKET = re.compile(r"(\(?)([^()]++)(\)?)")
_BRACKETS = re.compile(r"(?:\([^()]++\)?+|[^()]++\))++")
_ENTITY_AND_PART = re.compile(r"([^\[\]]+)(?:\[(\d{1,9})/(\d{1,9})\])?")


def is_conllu(line: str) -> bool:
    """Whether no other format of coreference has such a line."""
    cells = line.split("\t")
    if len(cells) >= _COLUMNS and _NODE_ID.fullmatch(cells[_ID]):
        return cells[_HEAD] == "_" or cells[_HEAD].isdecimal()
    return bool(_NEW_DOCUMENT.fullmatch(line.strip()) or _DECLARATION.match(line))


def read_conllu(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[Document]:
    reader, documents = None, 0
    fields: list[str] = []
    ranks: dict[str, int] = {}
    for number, written in lines:
        line = written.strip()
        if declared := _DECLARATION.match(line):
            fields = declared[1].split("-")
        is_node = line and not line.startswith("#")
        if (new := _NEW_DOCUMENT.fullmatch(line)) or (is_node and not reader):
            if reader:
                yield reader.finish(ranks)
            documents += 1
            name = (new and new[1] and new[1].strip()) or f"{UNNAMED}{documents}"
            reader = _DocumentReader(path, Document(name, number))
        if reader and is_node:
            reader.add_line(number, line.split("\t"), fields)
    if reader:
        yield reader.finish(ranks)


@dataclass(eq=False)
class _Mention:
    entity: str
    line: int
    parts: int
    parts_seen: int = 0
    head: int = 1
    """Counted from 1 through all its parts."""
    nodes: list[int] = field(default_factory=list)
    """Places among the document's words and empty nodes."""

    def order(self) -> tuple[int, int, int, str]:
        return self.nodes[0], -len(self.nodes), self.nodes[-1], self.entity


class _DocumentReader:
    def __init__(self, path: Path, document: Document) -> None:
        self._path, self._document, self._line = path, document, document.line
        self._nodes: list[int | EmptyNode] = []
        self._dependencies: dict[EmptyNode, list[str]] = {}
        self._mentions: list[_Mention] = []
        self._unfinished = 0
        # By entity: the mentions with an open bracket, each with the node where it opened, and
        # those that wait for their next part.
        self._open: dict[str, list[tuple[_Mention, int]]] = defaultdict(list)
        self._waiting: dict[str, list[_Mention]] = defaultdict(list)
        self._last_id = (0, 0)

    def add_line(self, line: int, cells: list[str], fields: list[str]) -> None:
        self._line = line
        if len(cells) != _COLUMNS:
            raise self._error(f"found {len(cells)} tab-separated columns, but CoNLL-U has 10")
        if not (node := _NODE_ID.fullmatch(cells[_ID].strip())):
            raise self._error(f"the id {cells[_ID][:40]!r} is not like 3, 3-4 or 3.1")
        if node[2] == "-":  # The words of a multiword token follow on lines of their own.
            return
        self._add_node(int(node[1]), int(node[3] or 0), cells)
        for attribute in cells[_MISC].strip(' "').split("|"):
            if attribute.startswith("Entity="):
                self._add_brackets(attribute.removeprefix("Entity="), fields)

    def finish(self, ranks: dict[str, int]) -> Document:
        """`ranks` has the file's entities in order of first mention, which the scorer goes by."""
        still_open = (mention for stack in self._open.values() for mention, _ in stack)
        for mention in still_open:
            raise self._error(f"`({mention.entity}` is never closed", mention.line)
        for mention in self._mentions:
            if mention.parts_seen < mention.parts:
                missing = f"{mention.entity}[{mention.parts_seen + 1}/{mention.parts}]"
                raise self._error(f"the mention's part `{missing}` never comes", mention.line)
        chains = defaultdict(list)
        for mention in sorted(self._mentions, key=_Mention.order):
            rank = ranks.setdefault(mention.entity, len(ranks))
            chains[rank].append(self._headed(mention))
        self._document.headed_chains = [chains[rank] for rank in sorted(chains)]
        return self._document

    def _add_node(self, word: int, empty: int, cells: list[str]) -> None:
        words, starts = self._document.words, self._document.sentence_starts
        last_word, last_empty = self._last_id
        follows = (word == last_word and empty > last_empty) if empty else word == last_word + 1
        if not (follows and starts):
            if (word, empty) not in ((1, 0), (0, 1)):
                raise self._error(f"the id {cells[_ID]} is out of order")
            starts.append(len(words))
        self._last_id = word, empty
        if empty:
            node = EmptyNode(len(words), len(starts) - 1, empty)
            self._dependencies[node] = [] if cells[_DEPS] == "_" else cells[_DEPS].split("|")
            self._nodes.append(node)
        else:
            self._nodes.append(len(words))
            words.append(sys.intern(compose(cells[_FORM])))

    def _add_brackets(self, brackets: str, fields: list[str]) -> None:
        id_field = next((name for name in ("eid", "GRP") if name in fields), None)
        if not id_field:
            raise self._error("no line above is like `# global.Entity = eid-etype-head-other`")
        if not _BRACKETS.fullmatch(brackets):
            raise self._error(f"Entity={brackets[:40]!r} is not brackets like `(e2-person-1)e1)`")
        for opens, content, closes in _BRACKET.findall(compose(brackets)):
            values = dict(zip(fields, content.split("-"), strict=False))
            named = _ENTITY_AND_PART.fullmatch(values.get(id_field, "") if opens else content)
            if not named:
                raise self._error(f"{content[:40]!r} has no entity id like `e1` or `e1[1/2]`")
            if opens:
                part, parts = int(named[2] or 1), int(named[3] or 1)
                self._open_part(named[1], part, parts, values.get("head") or "1")
            if closes:
                self._close_part(named[1])

    def _open_part(self, entity: str, part: int, parts: int, head: str) -> None:
        if not (head.isdecimal() and len(head) < 10):
            raise self._error(f"the head of `({entity}` is {head[:40]!r}, not a word's number")
        if part == 1:
            self._mentions.append(mention := _Mention(entity, self._line, max(parts, 1)))
            self._unfinished += 1
            if self._unfinished > MAX_OPEN_MENTIONS:
                raise LimitError(
                    f"{self._path}, line {self._line}: more than {MAX_OPEN_MENTIONS} mentions are "
                    "open at once, which is the limit; are closing brackets missing?"
                )
        else:
            waiting = self._waiting[entity]
            fitting = [one for one in waiting if (one.parts_seen + 1, one.parts) == (part, parts)]
            if not fitting:
                raise self._error(f"`({entity}[{part}/{parts}]` follows no part {part - 1}")
            waiting.remove(mention := fitting[-1])
        mention.parts_seen, mention.head = part, max(int(head), 1)
        self._open[entity].append((mention, len(self._nodes) - 1))

    def _close_part(self, entity: str) -> None:
        if not self._open[entity]:
            raise self._error(f"`{entity})` closes no open mention")
        mention, start = self._open[entity].pop()
        mention.nodes += range(start, len(self._nodes))
        if mention.parts_seen < mention.parts:
            self._waiting[entity].append(mention)
        else:
            self._unfinished -= 1

    def _headed(self, mention: _Mention) -> HeadedMention:
        nodes = [self._nodes[place] for place in mention.nodes]
        if mention.head > len(nodes):
            cause = f"the head of `({mention.entity}` is word {mention.head} of {len(nodes)}"
            raise self._error(cause, mention.line)
        parts = joined((node, node) for node in nodes if isinstance(node, int))
        empty = [node for node in nodes if isinstance(node, EmptyNode)]
        if isinstance(head := nodes[mention.head - 1], int):
            return HeadedMention(parts, head, empty)
        return HeadedMention(parts, None, empty, head, self._dependencies[head])

    def _error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self._path}, line {line or self._line}: {cause}")
