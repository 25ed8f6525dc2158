"""Sets of candidates for minimum Bayes risk selection, from text files or from records."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from paraeval.formats.cells import NumberReader
from paraeval.formats.decoders import is_decoded, read_decoded
from paraeval.formats.line_texts import with_texts_as_lines
from paraeval.formats.parquet import is_parquet
from paraeval.formats.records import Column, Record, parquet_records, text_records
from paraeval.formats.segments import SOURCE
from paraeval.formats.text_files import TextFile, open_text
from paraeval.formats.wmt import read_wmt
from paraeval_client.errors import InputError
from paraeval_client.files import check_one_stdin, side_by_side

_MINUS_INFINITY = re.compile(r"""["']?[-\N{MINUS SIGN}]inf(?:inity)?["']?""", re.IGNORECASE)
_COLUMNS = (
    Column("hypotheses", ("hypothesis", "candidate", "hyp"), repeated=True),
    Column("reference", ("sample", "ref"), required=False, repeated=True),
    Column("weights", required=False),
)


class Candidates(NamedTuple):
    place: str
    hypotheses: Sequence[str]
    references: Sequence[str] | None
    weights: list[float] | None
    model_scores: Sequence[float | None] = ()
    """Of the samples, if a decoder printed them, as natural logarithms."""
    source: str | None = None


def record_candidates(
    path: Path, encoding: str, reads_source: bool = False
) -> Iterator[Candidates]:
    """Each record lists one source's `hypotheses`, and perhaps `references` and `weights`."""
    columns = [*_COLUMNS, *[SOURCE] * reads_source]
    if is_parquet(path):
        return map(_of_record, parquet_records(path, columns))
    file = open_text(path, encoding)
    if file.is_test_set or is_decoded(file):
        return _sets([file], None)
    return map(_of_record, text_records(file, columns))


def line_candidates(
    paths: Sequence[Path],
    size: int | None,
    references: Path | None,
    reference_size: int | None,
    weights: Path | None,
    encoding: str,
) -> Iterator[Candidates]:
    """A set is `size` lines in a row of one file, or else the same line of several files.

    A decoder's output and a test set say themselves which source each candidate belongs to.
    """
    check_one_stdin([*paths, *filter(None, [references, weights])])
    sets = _sets([open_text(path, encoding) for path in paths], size)
    if references:
        file = open_text(references, encoding)
        count = reference_size or size or (len(paths) if len(paths) > 1 else None)
        if is_decoded(file):
            count = reference_size
        elif file.is_test_set:
            raise InputError(f"{references}: give the samples as lines, or as an n-best list")
        sets = _with_samples(sets, paths[0], _sets([file], count, "-nr"), references)
    return _with_weights(sets, paths[0], open_text(weights, encoding)) if weights else sets


def with_sources(sets: Iterable[Candidates], path: Path, encoding: str) -> Iterator[Candidates]:
    """Give each set the next line of a file as its source."""
    if (file := open_text(path, encoding)).is_test_set:
        raise InputError(f"{path}: give the sources as plain lines, one for each set")
    file, done = with_texts_as_lines(file, "source"), 0
    for done, own in enumerate(sets, 1):
        if (source := next(file.lines, None)) is None:
            raise _ends_early(path, done - 1)
        yield own._replace(source=source)
    if any(map(str.strip, file.lines)):
        raise InputError(f"{path} has more lines than the {done} sets of candidates")


def _of_record(record: Record) -> Candidates:
    references = record.texts("reference") if record.has_column("reference") else None
    weights = None
    if record.has("weights"):  # JSON has no infinity, and each writer spells it its own way.
        try:
            weights = json.loads(_MINUS_INFINITY.sub("-Infinity", str(record.scalar("weights"))))
        except (ValueError, RecursionError):
            weights = None
        if not _is_numbers(weights):
            raise record.error("expected a list of numbers", "weights")
    source = record.text(SOURCE.name) if record.has_column(SOURCE.name) else None
    return Candidates(record.place, record.texts("hypotheses"), references, weights, source=source)


def _sets(files: Sequence[TextFile], size: int | None, flag: str = "-n") -> Iterator[Candidates]:
    first = files[0]
    if any(file.is_test_set for file in files):
        yield from _system_outputs(files)
    elif any(map(is_decoded, files)):
        if len(files) > 1:
            raise InputError("give one n-best list, or one output of fairseq, and no other files")
        for each in read_decoded(first):
            place = f"{first.path}, the set from line {each.line}"
            if size and len(each.candidates) > size:
                raise InputError(f"{place}: {len(each.candidates)} candidates; leave out {flag}")
            yield Candidates(place, each.candidates, None, None, each.scores)
    elif (len(files) == 1) != bool(size):
        raise InputError(f"give one file and {flag} N, or several line-aligned files without it")
    else:
        files = [with_texts_as_lines(file, "hypothesis") for file in files]
        paths, contents = [file.path for file in files], [file.lines for file in files]
        for at, run in enumerate(_runs(files[0], size) if size else side_by_side(paths, contents)):
            place = f"{first.path}, the set from line {at * (size or 1) + 1}"
            yield Candidates(place, run, None, None)


def _system_outputs(files: Sequence[TextFile]) -> Iterator[Candidates]:
    if not all(file.is_test_set for file in files):
        raise InputError("give all the candidates in files with ids, or all as lines")
    whole, *others = map(read_wmt, files)
    for other in others:
        whole.merge(other)
    whole.check_systems(list(whole.labels))
    for number, key in enumerate(whole.labels, 1):
        hypotheses = [texts[key] for texts in whole.systems.values()]
        yield Candidates(f"{whole.path}, segment {number}", hypotheses, None, None)


def _with_samples(
    sets: Iterable[Candidates], path: Path, samples: Iterable[Candidates], samples_path: Path
) -> Iterator[Candidates]:
    for at, (own, sampled) in enumerate(zip_longest(sets, samples)):
        if own is None or sampled is None:
            raise _ends_early(path if own is None else samples_path, at)
        yield own._replace(references=sampled.hypotheses, model_scores=sampled.model_scores)


def _with_weights(sets: Iterable[Candidates], path: Path, file: TextFile) -> Iterator[Candidates]:
    numbers, lines, done = NumberReader(expect_commas=False), enumerate(file.lines, 1), 0
    for own in sets:
        count = len(own.references or own.hypotheses)
        weights = [
            -math.inf
            if _MINUS_INFINITY.fullmatch(line.strip())
            else numbers.required(line, f"{file.path}, line {number}")
            for number, line in islice(lines, count)
        ]
        if len(weights) < count:
            raise _ends_early(file.path, done)
        done += 1
        yield own._replace(weights=weights)
    if any(line.strip() for _, line in lines):
        raise _ends_early(path, done)


def _ends_early(path: Path, sets: int) -> InputError:
    return InputError(f"{path} ends after {sets} sets, but the other files go on")


def _runs(file: TextFile, size: int) -> Iterator[Sequence[str]]:
    """Blank lines are empty candidates, except those that are surplus after the last full set."""
    count = 0
    while run := list(islice(file.lines, size)):
        count += len(run)
        if len(run) == size:
            yield [line.rstrip(" \r") for line in run]
        elif any(map(str.strip, run)):
            raise InputError(f"{file.path} has {count} lines, which do not make sets of {size}")


def _is_numbers(value: Any) -> bool:
    return type(value) is list and all(type(item) in (int, float) for item in value)
