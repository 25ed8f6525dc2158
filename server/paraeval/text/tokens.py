"""Cutting texts into the tokens of BLEU, chrF and TER.

mteval's tokenizers, and so sacrebleu's, are chains of regular expressions. All of them come down to
one pass in which each character has one of a few roles, so they differ only in a table.
"""

import functools
import string
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from paraeval.arrays import Bytes, Ints
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.text import octets
from paraeval.text.batch import Batch
from paraeval.text.characters import SPACES, decode
from paraeval.text.hashing import EMPTY, extend, sequence_id

Outcome = TypeVar("Outcome")
Scheme = Literal["13a", "intl", "zh", "none"]

_PLAIN, _DIGIT, _DASH, _POINT, _ALONE, _SPACE = range(6)
"""A dash stands alone after a digit. A point does unless it is between digits."""

_MTEVAL_ROLES = {b"'": _PLAIN, b"0123456789": _DIGIT, b"-": _DASH, b".,": _POINT}
_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_MARKUP_STARTS = tuple(int.from_bytes(markup[:2].encode()) for markup in _MARKUP)
# The first range is sacrebleu's reading of U+20000 to U+2A6D6 as four hexadecimal digits each.
_CHINESE_RANGES = (
    *((0x2001, 0x2A6D), (0x2E80, 0x2FDF), (0x2FF0, 0x303F), (0x3100, 0x312F), (0x31A0, 0x31EF)),
    *((0x3200, 0x4DB5), (0x4E00, 0x9FBB), (0xF900, 0xFA2D), (0xFA30, 0xFA6A), (0xFA70, 0xFAD9)),
    *((0xFE10, 0xFE1F), (0xFE30, 0xFE4F), (0xFF00, 0xFFEF)),
)


class Tokens(NamedTuple):
    """Text `i` holds the tokens `ids[offsets[i]:offsets[i + 1]]`."""

    ids: Ints  # [tokens]
    offsets: Ints  # [texts + 1]


def split_tokens(batch: Batch, scheme: Scheme) -> Tokens:
    """The tokens of sacrebleu's tokenizer of that name."""
    if scheme in ("zh", "intl"):
        batch = batch.rewritten(str.strip if scheme == "zh" else str.rstrip)
    tokens, has_markup = _tokenize(_split, batch, _roles(scheme), scheme == "13a")
    if has_markup and scheme == "13a" and (plain := batch.rewritten(_unescape)) is not batch:
        tokens, _ = _tokenize(_split, plain, _roles(scheme), True)
    return tokens


def split_characters(batch: Batch, keep_spaces: bool) -> Tokens:
    """Each character as a token, whose id is its code point."""
    return _tokenize(_split_characters, batch, _roles("none"), keep_spaces)[0]


def split_edge_punctuation(batch: Batch) -> Tokens:
    """chrF++'s words: one ASCII punctuation mark comes off the end, or else off the start."""
    return _tokenize(_split_edges, batch, _roles("edges"))[0]


def _tokenize(
    split: Callable[..., Outcome], batch: Batch, *settings: object
) -> tuple[Tokens, Outcome]:
    """Give a kernel its output arrays, which costs less than having it return new ones."""
    data, texts = batch.packed
    ids, offsets = np.empty(len(data), np.int64), np.zeros(len(texts), np.int64)
    outcome = split(data, texts, ids, offsets, *settings)
    return Tokens(ids[: offsets[-1]].copy(), offsets), outcome


def _unescape(text: str) -> str:
    if "&" in text or "<" in text or "\n" in text:
        text = text.rstrip()
        for markup, meaning in _MARKUP.items():
            text = text.replace(markup, meaning)
    return text


@functools.cache
def _roles(scheme: Scheme | Literal["edges"]) -> Bytes:
    """Return [code points]: each character's role."""
    roles = np.zeros(sys.maxunicode + 1, np.uint8)
    if scheme == "intl":
        _mark_unicode_classes(roles)
    elif scheme != "none":
        roles[list(string.punctuation.encode())] = _ALONE
    if scheme in ("13a", "zh"):
        for members, role in _MTEVAL_ROLES.items():
            roles[list(members)] = role
    if scheme == "zh":
        for first, last in _CHINESE_RANGES:
            roles[first : last + 1] = _ALONE
    roles[SPACES] = _SPACE
    return roles


def _mark_unicode_classes(roles: Bytes) -> None:
    # sacrebleu's classes are this package's, which knows a later Unicode than Python.
    import regex

    everything = np.arange(len(roles), dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for pattern, role in (r"\p{N}+", _DIGIT), (r"\p{P}+", _POINT), (r"\p{S}+", _ALONE):
        for run in regex.finditer(pattern, everything):
            roles[run.start() : run.end()] = role


@kernel
def _split(data: Bytes, texts: Ints, ids: Ints, offsets: Ints, roles: Bytes, padded: bool) -> bool:
    """`padded` texts are read as if they had a space at each end. Also says if markup may occur."""
    has_markup = False
    count = 0
    for text in range(len(texts) - 1):
        at, end = texts[text], texts[text + 1]
        word, previous = EMPTY, _SPACE if padded else _POINT
        while at < end:
            letters, size = _ascii_run(data, at, end)
            if size:
                # A number this wide must be mixed twice, or later letters could cancel it.
                word, previous, at = extend(extend(word, letters), size), _PLAIN, at + size
                if size == octets.SIZE or at == end:
                    continue
            code, at = decode(data, at)
            role = int(roles[code])
            if role <= _DIGIT:
                word, previous = extend(word, code), role
                continue
            if role == _SPACE:
                ids[count] = word
                count += word != EMPTY
                word, previous = EMPTY, role
                continue
            has_markup |= (code << 8 | data[at]) in _MARKUP_STARTS
            alone = role == _ALONE or (role == _DASH and previous == _DIGIT)
            if role == _POINT:
                # mteval matches a point together with the character before it. Its matches cannot
                # overlap, so a point that is found that way cannot lead to the next one.
                if previous != _DIGIT and previous != _POINT:
                    alone = True
                else:
                    alone = roles[decode(data, at).code] != _DIGIT if at < end else padded
                    role = _ALONE
            previous = role
            if alone:
                ids[count], ids[count + (word != EMPTY)] = word, extend(EMPTY, code)
                count += (word != EMPTY) + 1
                word = EMPTY
            else:
                word = extend(word, code)
        ids[count] = word
        count += word != EMPTY
        offsets[text + 1] = count
    return has_markup


@leaf_kernel
def _ascii_run(data: Bytes, at: int, end: int) -> tuple[int, int]:
    """Up to eight ASCII letters from `at` on, as a number that is no code point, and how many."""
    octet = octets.read(data, at)
    stops = octets.MARKS & ~octets.ascii_letters(octet)
    if end - at < octets.SIZE:
        stops |= octets.MARKS << np.uint64(8 * (end - at))
    run = octets.before(stops)
    return np.int64(~(octet & run)), octets.count(run)  # type: ignore[return-value]


@kernel
def _split_characters(
    data: Bytes, texts: Ints, ids: Ints, offsets: Ints, roles: Bytes, keep_spaces: bool
) -> None:
    count = 0
    for text in range(len(texts) - 1):
        at, end = texts[text], texts[text + 1]
        while at < end:
            code, at = decode(data, at)
            ids[count] = code
            count += keep_spaces | (roles[code] != _SPACE)
        offsets[text + 1] = count


@kernel
def _split_edges(data: Bytes, texts: Ints, ids: Ints, offsets: Ints, roles: Bytes) -> None:
    count = 0
    for text in range(len(texts) - 1):
        start, end = texts[text], texts[text + 1]
        while start < end:
            stop = following = start
            while stop < end:
                code, following = decode(data, stop)
                if roles[code] == _SPACE:
                    break
                stop = following
            marked_last = stop > start and roles[data[stop - 1]] == _ALONE
            if stop - start > 1 and (marked_last or roles[data[start]] == _ALONE):
                cut = stop - 1 if marked_last else start + 1
                ids[count], start = sequence_id(data, start, cut), cut
                count += 1
            ids[count] = sequence_id(data, start, stop)
            count += start < stop
            start = following
        offsets[text + 1] = count
