"""Test sets, whose texts are paired by id: WMT's XML and SGML, subtitles and localisation files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paraeval.formats.gettext import read_messages
from paraeval.formats.localisation import read_localised
from paraeval.formats.sgml import read_sgml
from paraeval.formats.subtitles import read_cues
from paraeval.formats.text_files import Format, TextFile
from paraeval.formats.xml import Element, parse_xml
from paraeval.report.terminal import tell
from paraeval.text.composing import compose
from paraeval_client.errors import InputError

Key = tuple[str, str]
"""A document's id, and a segment's id in it."""

_LABELS = ("domain", "genre", "origlang", "collection")
_UNIT_READERS = {
    Format.XLIFF: read_localised,
    Format.TMX: read_localised,
    Format.PO: read_messages,
    Format.SRT: read_cues,
    Format.WEBVTT: read_cues,
}


@dataclass
class WmtSet:
    """The texts of one or more files. Each reference and system maps keys to texts."""

    path: Path
    labels: dict[Key, dict[str, str]] = field(default_factory=dict)
    """Every segment in the files' order, with its document's attributes."""
    sources: dict[Key, str] = field(default_factory=dict)
    references: dict[str, dict[Key, str]] = field(default_factory=dict)
    systems: dict[str, dict[Key, str]] = field(default_factory=dict)
    has_units: bool = False
    """Whether ids are a cue's times or a unit's name, which say nothing of a test set."""

    def scored_keys(self) -> list[Key]:
        """As in sacrebleu, test suites and segments without a reference are not scored."""
        referenced = set().union(*self.references.values()) if self.references else self.labels
        return [
            key for key, own in self.labels.items() if key in referenced and "testsuite" not in own
        ]

    def merge(self, other: "WmtSet") -> None:
        """Take in another file's texts. A name that is taken gets that file's name before it."""
        for own, theirs in (self.references, other.references), (self.systems, other.systems):
            for name, texts in theirs.items():
                own[f"{other.path}: {name}" if name in own else name] = texts
        self.check_same_sources(other)
        self.sources = other.sources | self.sources
        for key, labels in other.labels.items():
            self.labels[key] = labels | self.labels.get(key, {})

    def check_same_sources(self, other: "WmtSet") -> None:
        """Tools number units from 1, so equal ids do not show that two files belong together."""
        for key, text in other.sources.items() if self.has_units and other.has_units else ():
            if compose(own := self.sources.get(key, text)) != compose(text):
                raise InputError(
                    f"{other.path}: {_described(key)} translates {text[:60]!r}, but in "
                    f"{self.path} it translates {own[:60]!r}"
                )

    def in_order(self, path: Path, lines: Iterable[str]) -> dict[Key, str]:
        """Pair a plain file's lines with the scored segments, or with all of them."""
        texts, scored = list(lines), self.scored_keys()
        written = max((at for at, text in enumerate(texts, 1) if text.strip()), default=0)
        for keys in scored, list(self.labels):
            if written <= len(keys) <= len(texts):
                return dict(zip(keys, texts, strict=False))
        raise InputError(
            f"{path} has {len(texts)} lines, but {self.path} has {len(scored)} segments to score"
        )

    def rows(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yield a row for each segment and system, with the segment's number."""
        keys = self.scored_keys()
        self.check_systems(keys)
        if skipped := len(self.labels) - len(keys):
            tell(f"{self.path}: skipped {skipped} segments in test suites or without a reference")
        for number, key in enumerate(keys, 1):
            labels = self.labels[key]
            named = {f"ref:{name}": texts.get(key) for name, texts in self.references.items()}
            shared = {
                "item": ":".join(key).lstrip(":"),
                "reference": list(named.values()),
                "source": self.sources.get(key),
                "lp": _language_pair(labels),
                **dict.fromkeys(("doc", "docid", "document"), key[0]),
                **{name: labels.get(name) for name in _LABELS},
                "domain": labels.get("domain") or labels.get("genre"),
                **named,
            }
            if self.sources and self.has_units and key not in self.sources:
                raise InputError(f"{self.path}: the source lacks {_described(key)}{_advice(key)}")
            for system, texts in self.systems.items():
                yield number, {"system": system, "hypothesis": texts[key], **shared}

    def check_systems(self, keys: Sequence[Key]) -> None:
        if not self.systems:
            raise InputError(
                f"{self.path} holds no system's output; name it as in `{self.path} -i HYP`"
            )
        scored = set(keys)
        for system, texts in self.systems.items():
            if absent := next((key for key in keys if key not in texts), None):
                raise InputError(
                    f"{self.path}: the system {system!r} lacks {_described(absent)}"
                    + _advice(absent)
                )
            for key in texts:
                if not (key in scored or key in self.sources or "testsuite" in self.labels[key]):
                    raise InputError(
                        f"{self.path}: {system!r} has {_described(key)}, which has no reference"
                        + _advice(key)
                    )


def read_wmt(file: TextFile, side: str = "hypothesis") -> WmtSet:
    """`side` says what a file of one translation is given as. A cue's text can be a source."""
    found = WmtSet(file.path, has_units=file.has_units)
    if file.has_units:
        _add_units(found, file, side)
        return found
    if file.format is Format.WMT_XML:
        _add_xml(found, parse_xml(file.path, "\n".join(file.held_lines())))
        return found
    for place, kind, labels, segment, text in read_sgml(file):
        key, name = (labels["docid"], segment), labels.get("refid") or labels.get("sysid")
        texts = found.references if kind == "ref" else found.systems
        own = found.sources if kind == "src" else texts.setdefault(name or str(file.path), {})
        _add(own, key, text, place)
        found.labels[key] = labels | found.labels.get(key, {})
    return found


def _add_units(found: WmtSet, file: TextFile, side: str) -> None:
    texts, unfinished = dict[Key, str](), set[Key]()
    for unit in _UNIT_READERS[file.format](file):
        key = unit.document, compose(unit.id)
        _add(texts, key, unit.target, unit.place)
        source, target = unit.languages
        found.labels[key] = {"srclang": source or "", "trglang": target} if target else {}
        if unit.source is not None or side == "source":
            found.sources[key] = unit.target if unit.source is None else unit.source
        if unit.source is not None and (unit.is_draft or not unit.target):
            unfinished.add(key)
    if side != "reference":
        found.systems[str(file.path)] = texts
    elif finished := {key: text for key, text in texts.items() if key not in unfinished}:
        found.references[str(file.path)] = finished


def _add_xml(found: WmtSet, root: Element) -> None:
    collections = {
        document: collection.get("id", "")
        for collection in root.descendants("collection")
        for document in collection.descendants("doc")
    }
    for document in root.descendants("doc"):
        labels = {"collection": collections.get(document, ""), **document.attrib}
        for tag in ("src", "ref", "hyp"):
            for number, part in enumerate(document.descendants(tag), 1):
                if language := part.get("lang") or part.get("language"):
                    first = labels.setdefault("srclang" if tag == "src" else "trglang", language)
                    if tag == "ref" and first != language:
                        raise part.error(f"the references are in both {first} and {language}")
                for segment in part.descendants("seg"):
                    key = document.attribute("id"), segment.attribute("id")
                    found.labels.setdefault(key, labels)
                    text = "".join(segment.itertext()).strip()
                    if text or tag != "ref":
                        _add(_texts_of(found, part, number), key, text, segment.place)


def _texts_of(found: WmtSet, part: Element, number: int) -> dict[Key, str]:
    if part.tag == "ref":
        return found.references.setdefault(part.get("translator") or str(number), {})
    if part.tag == "hyp":
        return found.systems.setdefault(part.get("system") or str(found.path), {})
    return found.sources


def _add(texts: dict[Key, str], key: Key, text: str, place: str) -> None:
    if key in texts:
        raise InputError(f"{place}: {_described(key)} is there twice")
    texts[key] = text


def _described(key: Key) -> str:
    name = key[1] if " " in key[1] else f"segment {key[1]}"
    return f"{name} of the document {key[0]!r}" if key[0] else name


def _advice(key: Key) -> str:
    return (
        "; cues are paired by their times, and these differ. To score each file as one text, "
        "give `score` --whole-files"
    ) * key[1].startswith("the cue")


def _language_pair(labels: dict[str, str]) -> str | None:
    if not labels.get("trglang"):
        return None
    codes = labels.get("srclang") or "any", labels["trglang"]
    return "-".join(code.replace("-", "_") for code in codes)
