"""Where sentences begin.

A text with a newline between two of its words has a sentence a line. Any other is split at its
stops. The rules ignore case and spaces before punctuation, so cased, lower-cased and tokenised
forms of one text split alike.

Summarisation data sets and models end sentences with tags. CNN/Daily Mail's preprocessed files wrap
them in `<t>` and `</t>`, PreSumm joins them with `<q>`, and Pegasus with `<n>`.
"""

import functools
import re
from itertools import pairwise
from typing import Literal

import numpy as np

from paraeval.arrays import Bools, Bytes, IntMatrix, Ints, SmallInts
from paraeval.languages import language_facts
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.text.batch import Batch
from paraeval.text.characters import DIGIT, LETTER, SPACE, character_table, decode, describe
from paraeval.text.hashing import extend
from paraeval.text.words import Words, find_words, spelling_ids

Split = Literal["auto", "newline"]

# What lies between two words: no stop, a full stop, an ellipsis, or a stop beyond doubt.
_NO_STOP, _PERIOD, _ELLIPSIS, _STOP = range(4)
_NEWLINE, _DOT = ord("\n"), ord(".")
_SURE_STOPS = "。｡！？।॥؟۔።။។։"
_SURE_STOP_CODES = tuple(map(ord, _SURE_STOPS))
_MARK_CODES = tuple(map(ord, "!?"))
_CLAUSE_CODES = tuple(map(ord, ",;:"))
_APOSTROPHE_ENDS = (ord("'"), "’".encode()[-1])
_SENTENCE_END = re.compile(rf"(?s).*[.!?{_SURE_STOPS}](?:[^\s(\[“‘「『（¿¡]|\s+(?:[)\]”’]|''))*")
_TAG = re.compile(r"<(?:/?t|q|n)>")

_ORDINARY, _TITLE, _ABBREVIATION, _BEFORE_NUMBER, _OPENER = range(5)


def mark_sentences(batch: Batch, words: Words, split: Split = "auto") -> Bools:
    """Return [words]: whether each word is the first of its sentence."""
    data = batch.packed.data
    begins, has_lines = _mark_lines(data, words.starts, words.ends, words.offsets)
    if split == "auto":
        _mark_stops(begins, has_lines, data, words, _roles(), character_table())
    return begins


def sentence_spans(text: str, split: Split = "auto") -> list[tuple[int, int]]:
    """Return each sentence's start and end in characters, its punctuation included."""
    batch = Batch([text], normalize=False)
    words = find_words(batch)
    firsts = np.flatnonzero(mark_sentences(batch, words, split))[1:]
    characters_before = np.append(0, (batch.packed.data & 0xC0 != 0x80).cumsum())
    gap_starts = characters_before[words.ends[firsts - 1]].tolist()
    gap_ends = characters_before[words.starts[firsts]].tolist()
    cuts = [_cut(text, start, end) for start, end in zip(gap_starts, gap_ends, strict=True)]
    return [
        (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for start, end in pairwise([0, *cuts, len(text)])
        if text[start:end].strip()
    ]


def marks_as_newlines(batch: Batch, split: Split) -> Batch:
    """Under `split=auto`, turn each tag into a line break. Call it before finding words.

    Every character keeps its offset, so a span in the outcome is a span in the caller's text.
    """
    return batch.rewritten(_break_lines) if split == "auto" and batch.shared(_has_tags) else batch


def _has_tags(batch: Batch) -> bool:
    return b"<" in batch.packed.data.tobytes()


def _break_lines(text: str) -> str:
    return _TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text)


def _cut(text: str, start: int, end: int) -> int:
    """Share out the punctuation between one sentence's last word and the next one's first."""
    if "\n" not in text[start:end] and (found := _SENTENCE_END.match(text, start, end)):
        return found.end()
    return text.index("\n", start, end)


@functools.cache
def _roles() -> Ints:
    """[listed words, 2]: id and role."""
    known = language_facts("mul")
    roles = {
        _TITLE: known.titles,
        _ABBREVIATION: known.abbreviations,
        _BEFORE_NUMBER: known.before_numbers,
        _OPENER: known.sentence_openers,
    }
    listed = {word: role for role, words in roles.items() for word in words}
    return np.column_stack([spelling_ids(list(listed)), list(listed.values())])


@kernel
def _mark_lines(data: Bytes, starts: Ints, ends: Ints, offsets: Ints) -> tuple[Bools, Bools]:
    begins, has_lines = np.zeros(len(starts), np.bool_), np.zeros(len(offsets) - 1, np.bool_)
    for text in range(len(has_lines)):
        if offsets[text] < offsets[text + 1]:
            begins[offsets[text]] = True
        for word in range(offsets[text] + 1, offsets[text + 1]):
            for at in range(ends[word - 1], starts[word]):
                if data[at] == _NEWLINE:
                    begins[word] = has_lines[text] = True
    return begins, has_lines


@kernel
def _mark_stops(
    begins: Bools, has_lines: Bools, data: Bytes, words: Words, roles: IntMatrix, table: SmallInts
) -> None:
    ids, starts, ends, offsets = words
    for text in range(len(has_lines)):
        if has_lines[text]:
            continue
        for word in range(offsets[text] + 1, offsets[text + 1]):
            if starts[word] - ends[word - 1] < 2:
                continue
            stop = _read_gap(data, ends[word - 1], starts[word], table)
            if stop in (_NO_STOP, _STOP):
                begins[word] = stop == _STOP
                continue
            role = _role_before_period(word - 1, begins, data, words, roles, table)
            if stop == _ELLIPSIS or role == _ABBREVIATION:
                begins[word] = _role(roles, ids[word]) == _OPENER
            elif role == _BEFORE_NUMBER:
                begins[word] = describe(table, decode(data, starts[word]).code).kind != DIGIT
            else:
                begins[word] = role != _TITLE


@leaf_kernel
def _role_before_period(
    word: int, begins: Bools, data: Bytes, words: Words, roles: IntMatrix, table: SmallInts
) -> int:
    ids, starts, ends, _ = words
    code, second = decode(data, starts[word])
    kind, lower = describe(table, code)
    if kind == DIGIT and begins[word]:  # The number of an item in a list.
        return _TITLE
    if kind == LETTER and second < ends[word] and data[second] == _DOT:  # ParaEval++'s "U.S".
        return _ABBREVIATION
    if kind != LETTER or second != ends[word]:
        return _role(roles, ids[word])
    if begins[word]:
        return _ABBREVIATION
    if data[starts[word] - 1] in _APOSTROPHE_ENDS:
        return _ORDINARY
    # Joined to the word before it, the g of e.g. spells a listed word.
    return _TITLE if _role(roles, extend(ids[word - 1], lower)) == _TITLE else _ABBREVIATION


@leaf_kernel
def _role(roles: IntMatrix, word: int) -> int:
    role = _ORDINARY
    for row in range(len(roles)):
        if roles[row, 0] == word:
            role = roles[row, 1]
    return role


@leaf_kernel
def _read_gap(data: Bytes, at: int, end: int, table: SmallInts) -> int:
    """A Latin stop counts if a space follows it, as none does in `3.5`, and no comma."""
    stop, spaced, previous = _NO_STOP, False, 0
    while at < end:
        code, at = decode(data, at)
        if code in _SURE_STOP_CODES:
            return _STOP
        if code == _DOT:
            stop = max(stop, _ELLIPSIS if previous == _DOT else _PERIOD)
        elif code in _MARK_CODES:
            stop = _STOP
        elif code in _CLAUSE_CODES:
            stop, spaced = _NO_STOP, False
        elif stop != _NO_STOP and describe(table, code).kind == SPACE:
            spaced = True
        previous = code
    return stop if spaced else _NO_STOP
