"""Test set folders in the layout of the WMT metrics task's mt-metrics-eval."""

import glob
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from paraeval.formats.cells import NumberReader
from paraeval.formats.line_texts import NO_TRANSLATION
from paraeval.formats.output import open_output
from paraeval.formats.segments import source_column
from paraeval.studies.reading.judgments import Judgments, Row, Wanted, check_excluded
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results.studies import HUMAN

BySystem = dict[str, list[float | None]]

_SEGMENT_SCORES = ".seg.score"
_DOCUMENT_FIELDS = {"domain": 0, "doc": 1}
_TEXT_SUFFIXES = (".txt", ".jsonl")


def read_test_set(folder: Path, wanted: Wanted) -> Judgments:
    """`wanted.scores` names files of metric-scores, such as `COMET-refA`, or patterns of them."""
    pairs = _choose(folder / "sources", "", wanted.pairs, "language pair")
    human = wanted.human
    if human is not None:
        human = human or _only_judgments(folder, pairs)
        judged = [lp for lp in pairs if _human_file(folder, lp, human).exists()]
        pairs = pairs if wanted.pairs or not judged else judged
    scores = [name for pattern in wanted.scores for name in _metrics(folder, pairs, pattern)]
    references = {
        lp: _choose(folder / "references", f"{lp}.", wanted.references, "reference") for lp in pairs
    }
    systems = {name for lp in pairs for name in _text_files(folder / "system-outputs" / lp, "")}
    check_excluded(folder, wanted.excluded, set(map(compose, systems)))
    rows = [
        row for lp in pairs for row in _read_pair(folder, lp, human, scores, references[lp], wanted)
    ]
    used = dict.fromkeys(name for names in references.values() for name in names)
    return Judgments(rows, human or HUMAN, scores, list(used))


def write_scores(
    folder: Path, lp: str, name: str, level: str, scores: Mapping[str, Sequence[float]]
) -> None:
    """Write metric-scores/LP/NAME.LEVEL.score, a block for each system."""
    if not re.fullmatch(r"\w[\w-]*", lp):
        raise InputError(f"{lp!r} cannot name a folder of score files; use a pair such as en-de")
    if spaced := [system for system in scores if len(system.split()) != 1]:
        raise InputError(f"score files cannot hold the system name {spaced[0]!r}: it has a space")
    path = folder / "metric-scores" / lp / f"{name}.{level}.score"
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as file:
        file.writelines(f"{system}\t{score!r}\n" for system in scores for score in scores[system])


def _names(folder: Path, prefix: str, suffix: str, pattern: str = "*") -> list[str]:
    paths = folder.glob(glob.escape(prefix) + pattern + suffix)
    return sorted(path.name[len(prefix) : -len(suffix)] for path in paths if path.name[0] != ".")


def _text_files(folder: Path, prefix: str) -> dict[str, Path]:
    """Each name's file of texts. As in mt-metrics-eval, a source's .txt comes before its .jsonl."""
    files: dict[str, Path] = {}
    for suffix in _TEXT_SUFFIXES:
        for name in _names(folder, prefix, suffix):
            path = folder / f"{prefix}{name}{suffix}"
            if files.setdefault(name, path) != path and folder.name != "sources":
                raise InputError(f"{files[name]} and {path} have the same name; remove one")
    return dict(sorted(files.items()))


def _choose(folder: Path, prefix: str, asked: Sequence[str], kind: str) -> list[str]:
    if not (found := list(_text_files(folder, prefix))):
        raise InputError(
            f"{folder} has no {prefix}*.txt or {prefix}*.jsonl, as an mt-metrics-eval test set does"
        )
    if absent := [name for name in asked if name not in found]:
        raise InputError(f"{folder} has no {kind} {absent[0]!r}; it has {', '.join(found)}")
    return list(dict.fromkeys(asked)) or found


def _human_file(folder: Path, lp: str, name: str) -> Path:
    return folder / "human-scores" / f"{lp}.{name}{_SEGMENT_SCORES}"


def _only_judgments(folder: Path, pairs: list[str]) -> str:
    scores = folder / "human-scores"
    names = sorted({name for lp in pairs for name in _names(scores, f"{lp}.", _SEGMENT_SCORES)})
    if len(names) != 1:
        has = f"choose one of {', '.join(names)} with --human" if names else "it has none"
        raise InputError(f"{scores} must hold the segment-level judgments; {has}")
    return names[0]


def _metrics(folder: Path, pairs: list[str], pattern: str) -> list[str]:
    """The metrics of this name or pattern that every language pair has."""
    stars = re.sub(r"\*+", "*", glob.escape(pattern).replace("[*]", "*"))
    folders = [folder / "metric-scores" / lp for lp in pairs]
    shared = set.intersection(*(set(_names(each, "", _SEGMENT_SCORES, stars)) for each in folders))
    if not shared:
        raise InputError(f"no {pattern}{_SEGMENT_SCORES} is in {' and '.join(map(str, folders))}")
    return sorted(shared)


def _read_pair(
    folder: Path,
    lp: str,
    human: str | None,
    scores: list[str],
    references: list[str],
    wanted: Wanted,
) -> Iterator[Row]:
    outputs = _text_files(folder / "system-outputs" / lp, "")
    every_system = _choose(folder / "system-outputs" / lp, "", (), "system")
    systems = [system for system in every_system if compose(system) not in wanted.excluded]
    translators = _text_files(folder / "references", f"{lp}.")
    source = _text_files(folder / "sources", "")[lp]
    texts = _read_texts(
        {source: "source"}
        | {outputs[system]: "hypothesis" for system in systems}
        | {translators[name]: "target" for name in references},
        wanted.encoding,
    )
    segments = len(texts[source])
    files = {name: folder / "metric-scores" / lp / f"{name}{_SEGMENT_SCORES}" for name in scores}
    files |= {HUMAN: _human_file(folder, lp, human)} if human else {}
    columns = {
        name: _read_scores(path, every_system, segments, wanted.encoding)
        for name, path in files.items()
    }
    documents = _document_labels(folder / "documents" / f"{lp}.docs", segments, wanted)
    needs_references = wanted.texts and "references" in wanted.needs
    for system in systems:
        own = {name: each.get(system, [None] * segments) for name, each in columns.items()}
        others = [texts[translators[name]] for name in references if name != system]
        for line, hypothesis in enumerate(texts[outputs[system]]):
            lacks_reference = bool(others) and all(other[line] is None for other in others)
            row = Row(
                place=f"{outputs[system]}, line {line + 1}",
                lp=lp,
                system=system,
                item=str(line + 1),
                group={"lp": lp, "system": system}.get(wanted.group or "", documents[line]),
                is_human=system in translators,
                hypothesis=hypothesis or "",
                references=[texts[translators[name]][line] or "" for name in references],
                scores={name: each[line] for name, each in own.items()},
                is_missing=hypothesis is None or (lacks_reference and needs_references),
                source=texts[source][line] or "" if source_column(wanted.needs) else None,
            )
            _check_scored(row, {name: files[name] for name in scores})
            yield row


def _check_scored(row: Row, files: Mapping[str, Path]) -> None:
    is_unjudged = HUMAN in row.scores and row.scores[HUMAN] is None
    for name, path in files.items():
        if row.scores[name] is None and not (row.is_human or row.is_missing or is_unjudged):
            raise InputError(
                f"{path} has no score for segment {row.item} of the system {row.system!r}; "
                "to leave a system out, use --exclude-systems"
            )


def _read_texts(fields: Mapping[Path, str], encoding: str) -> dict[Path, list[str | None]]:
    """Read files of the same length, given the field that holds each one's texts in JSON Lines."""
    files = {path: list(_texts(path, field, encoding)) for path, field in fields.items()}
    # Blank lines at the end of every file are not segments.
    count = max(
        (line for texts in files.values() for line, text in enumerate(texts, 1) if text != ""),
        default=0,
    )
    if any(len(texts) < count for texts in files.values()):
        counts = ", ".join(f"{path} has {len(texts)}" for path, texts in files.items())
        raise InputError(f"the files differ in their number of lines: {counts}")
    return {path: texts[:count] for path, texts in files.items()}


def _texts(path: Path, field: str, encoding: str) -> Iterator[str | None]:
    """None stands for a translation that was not supplied."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        text: object = line.rstrip(" \r")
        if path.suffix == ".jsonl":
            if not line.strip():
                continue
            try:
                text = json.loads(line)[field]
            except (ValueError, LookupError, TypeError, RecursionError):
                text = False
        if not isinstance(text, str | None):
            raise InputError(f"{path}, line {number}: expected an object with the text {field!r}")
        yield None if text is None or text.strip() == NO_TRANSLATION else text


def _read_scores(path: Path, systems: list[str], segments: int, encoding: str) -> BySystem:
    scores: BySystem = {}
    numbers = NumberReader(expect_commas=False)
    for line, fields in _fields(path, encoding, "SYSTEM SCORE"):
        if fields[0] not in systems:
            raise InputError(f"{path}, line {line}, column 1: {fields[0]!r} has no system output")
        score = numbers.optional(fields[1], f"{path}, line {line}, column 2")
        scores.setdefault(fields[0], []).append(score)
    for system, listed in scores.items():
        if len(listed) != segments:
            raise InputError(f"{path} has {len(listed)} scores for {system!r}, not {segments}")
    return scores


def _document_labels(path: Path, segments: int, wanted: Wanted) -> list[str]:
    if wanted.group in (None, "lp", "system"):
        return [""] * segments
    if wanted.group not in _DOCUMENT_FIELDS:
        raise InputError(
            f"a test set is grouped by lp, system, domain or doc, not {wanted.group!r}"
        )
    field = _DOCUMENT_FIELDS[wanted.group]
    labels = [fields[field] for _, fields in _fields(path, wanted.encoding, "DOMAIN DOCUMENT")]
    if len(labels) != segments:
        raise InputError(f"{path} has {len(labels)} lines, and the sources have {segments}")
    return labels


def _fields(path: Path, encoding: str, form: str) -> Iterator[tuple[int, list[str]]]:
    for line, text in enumerate(read_lines(path, encoding), 1):
        if fields := text.split():
            if len(fields) != 2:
                raise InputError(f"{path}, line {line}: expected {form}, found {text[:60]!r}")
            yield line, fields
