"""Parallel text as word numbers, in parts small enough to align in memory."""

import html
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bytes, Ints, SmallInts
from paraeval.runtime.kernels import kernel
from paraeval.tables.build.corpora import SentencePair, Survey
from paraeval.text.batch import Batch
from paraeval.text.characters import SPACE, character_table, decode, describe
from paraeval.text.words import Words, find_words, spell_chosen

PART_PAIRS = 1_000_000
USER_LINKS = "links.txt"

# A word's flags. No phrase reaches back past a word that OPENS a stretch between punctuation.
OPENS, CAPITAL, AFTER_APOSTROPHE, AFTER_HYPHEN = 1, 2, 4, 8

_CHUNK_PAIRS = 20_000
_APOSTROPHES = (0x27, 0x2019)
_HYPHENS = (0x2D, 0x2010, 0x2011)


class Side(NamedTuple):
    """One language of a part. Sentence `i` is `words[offsets[i]:offsets[i + 1]]`."""

    vocabulary: list[str]
    words: SmallInts  # [words], places in the vocabulary
    flags: Bytes  # [words]
    offsets: Ints  # [sentences + 1]


def write_parts(pool: list[Survey], folder: Path) -> None:
    """Cut corpora of one language pair into equal parts, each a numbered folder."""
    total = sum(member.pairs for member in pool)
    parts = -(-total // PART_PAIRS)
    pairs = chain.from_iterable(member.corpus for member in pool)
    for number in range(parts):
        part = folder / f"{number:05}"
        part.mkdir()
        _write_part(islice(pairs, -(-total // parts)), part, linked=pool[0].linked)


def read_side(part: Path, side: int) -> Side:
    with np.load(part / f"side{side}.npz") as arrays:
        vocabulary = arrays["vocabulary"].tobytes().decode().split()
        return Side(vocabulary, arrays["words"], arrays["flags"], arrays["offsets"])


def _write_part(pairs: Iterator[SentencePair], part: Path, linked: bool) -> None:
    sides = _SideWriter(), _SideWriter()
    while chunk := list(islice(pairs, _CHUNK_PAIRS)):
        sides[0].add([pair.first for pair in chunk])
        sides[1].add([pair.second for pair in chunk])
        if linked:
            with (part / USER_LINKS).open("a", encoding="ascii") as links:
                links.writelines(_word_links(chunk))
    for number, side in enumerate(sides):
        side.save(part / f"side{number}.npz")


def _batch(texts: list[str]) -> Batch:
    # Crawled and Moses-tokenised text holds entities such as &apos;.
    return Batch(list(map(html.unescape, texts)))


class _SideWriter:
    def __init__(self) -> None:
        self._places: dict[int, int] = {}
        self._spellings: list[str] = []
        self._chunks: list[tuple[SmallInts, Bytes, Ints]] = []

    def add(self, sentences: list[str]) -> None:
        batch = _batch(sentences)
        words = find_words(batch)
        ids, firsts, inverse = np.unique(words.ids, return_index=True, return_inverse=True)
        is_new = np.array([word not in self._places for word in ids.tolist()], np.bool_)
        self._places.update(zip(ids[is_new].tolist(), count(len(self._places))))
        self._spellings += spell_chosen(batch, words, firsts[is_new])
        places = np.array([self._places[word] for word in ids.tolist()], np.int32)
        flags = _flag_words(batch.packed.data, words, character_table())
        self._chunks.append((places[inverse], flags, np.diff(words.offsets)))

    def save(self, path: Path) -> None:
        words, flags, lengths = map(np.concatenate, zip(*self._chunks, strict=True))
        vocabulary = np.frombuffer("\n".join(self._spellings).encode(), np.uint8)
        offsets = np.append(0, lengths.cumsum())
        np.savez(path, vocabulary=vocabulary, words=words, flags=flags, offsets=offsets)


@kernel
def _flag_words(data: Bytes, words: Words, table: SmallInts) -> Bytes:
    _, starts, ends, offsets = words
    flags = np.zeros(len(starts), np.uint8)
    for sentence in range(len(offsets) - 1):
        for word in range(offsets[sentence], offsets[sentence + 1]):
            code, _ = decode(data, starts[word])
            flag = CAPITAL if describe(table, code).lower != code else 0
            if word == offsets[sentence]:
                flags[word] = flag | OPENS
                continue
            at, spaces = ends[word - 1], 0
            while at < starts[word]:
                code, at = decode(data, at)
                if describe(table, code).kind == SPACE:
                    spaces += 1
                elif code in _APOSTROPHES:
                    flag |= AFTER_APOSTROPHE
                else:
                    flag |= AFTER_HYPHEN if code in _HYPHENS else OPENS
            is_dash = flag & AFTER_HYPHEN and spaces > 1
            flags[word] = flag | OPENS if is_dash else flag
    return flags


def _word_links(chunk: list[SentencePair]) -> Iterator[str]:
    """Turn links between tokens into links between all the words in those tokens."""
    firsts = _token_edges([pair.first for pair in chunk])
    seconds = _token_edges([pair.second for pair in chunk])
    for pair, first, second in zip(chunk, firsts, seconds, strict=True):
        links = (
            f"{one}-{other}"
            for i, j in pair.links or ()
            for one in range(first[i], first[i + 1])
            for other in range(second[j], second[j + 1])
        )
        yield " ".join(links) + "\n"


def _token_edges(sentences: list[str]) -> Iterator[list[int]]:
    """For each sentence, how many words come before each token, and how many there are in all."""
    tokens = [sentence.split() for sentence in sentences]
    edges, at = find_words(_batch(list(chain.from_iterable(tokens)))).offsets, 0
    for sentence in tokens:
        yield (edges[at : at + len(sentence) + 1] - edges[at]).tolist()
        at += len(sentence)
