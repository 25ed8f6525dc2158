"""From texts to the tokens that ROUGE counts: shortened, split, rid of stop words and stemmed."""

import re
from typing import Literal, NamedTuple

import numpy as np

from paraeval.arrays import Ints
from paraeval.metrics.standard.rouge.word_lists import WordList, irregular_forms
from paraeval.terms.porter import porter_ids
from paraeval.terms.stems import exception_table, stem_ids
from paraeval.text.batch import Batch
from paraeval.text.scripts import find_cased_words
from paraeval.text.sentences import Split, mark_sentences
from paraeval.text.shortening import SPACED_WORD, first_words
from paraeval.text.tokens import Tokens
from paraeval.text.words import Words, find_ascii_words

Tokenize = Literal["unicode", "ascii"]

_SHORTEST_STEMMED = 4
# Perl's split finds an empty word before the spaces that begin a line.
_PERL_SPACED_WORD = re.compile(r"\S+|^[^\S\n]+(?=\S)", re.ASCII | re.MULTILINE)


class Reading(NamedTuple):
    """The options that decide a text's tokens. Metrics that agree on them share the work."""

    perl: bool
    tokenize: Tokenize
    stem: bool
    language: str | None
    exceptions: bool
    stop_words: WordList | None
    max_words: int | None
    max_bytes: int | None
    dotless_i: bool
    bytes_per_line: bool = False
    """ROUGE-1.5.5's L and W forget the bytes of earlier lines when they apply a byte limit."""


class Summaries(NamedTuple):
    """Tokens in sentences. Text `i` holds the sentences `firsts[i]` up to `firsts[i + 1]`."""

    ids: Ints  # [tokens]
    offsets: Ints  # [texts + 1], where each text's tokens begin
    bounds: Ints  # [sentences + 1], where each sentence's tokens begin
    firsts: Ints  # [texts + 1]
    counted_ids: Ints
    """The tokens that clip matches: `ids`, but for `Reading.bytes_per_line`."""
    counted_offsets: Ints


def read_tokens(batch: Batch, reading: Reading) -> Tokens:
    batch, words = _read_words(batch, reading)
    ids = _stems(batch, words, reading) if reading.stem else words.ids
    if reading.stop_words is None:
        return Tokens(ids, words.offsets)
    kept = _places_kept(words, reading.stop_words)
    return Tokens(ids[kept], kept.searchsorted(words.offsets))


def read_summaries(batch: Batch, reading: Reading, split: Split) -> Summaries:
    counted = batch.shared(read_tokens, reading)
    if reading.perl and reading.max_bytes:
        reading = reading._replace(bytes_per_line=True)
    ids, offsets = batch.shared(read_tokens, reading)
    batch, words = _read_words(batch, reading)
    bounds = np.append(mark_sentences(batch, words, split), True).nonzero()[0]
    if reading.stop_words:
        bounds = np.unique(_places_kept(words, reading.stop_words).searchsorted(bounds))
    return Summaries(ids, offsets, bounds, bounds.searchsorted(offsets), *counted)


def _read_words(batch: Batch, reading: Reading) -> tuple[Batch, Words]:
    """Return the texts within the length limit, and their words."""
    if reading.max_words or reading.max_bytes:
        batch = batch.shared(_shorten_all, reading)
    if reading.tokenize == "unicode":
        return batch, find_cased_words(batch, reading.dotless_i)
    return batch, batch.shared(find_ascii_words, not reading.perl)


def _places_kept(words: Words, stop_words: WordList) -> Ints:
    return np.flatnonzero(~np.isin(words.ids, stop_words.ids))


def _stems(batch: Batch, words: Words, reading: Reading) -> Ints:
    if not reading.perl:
        return stem_ids(batch, words, reading.language, _SHORTEST_STEMMED)
    known = irregular_forms().ids if reading.exceptions else exception_table({})
    return porter_ids(batch, words, "rouge155", _SHORTEST_STEMMED, known)


def _shorten_all(batch: Batch, reading: Reading) -> Batch:
    return Batch([_shorten(text, reading) for text in batch.texts], normalize=False)


def _shorten(text: str, reading: Reading) -> str:
    if reading.max_words:
        word = _PERL_SPACED_WORD if reading.perl else SPACED_WORD
        return first_words(text, reading.max_words, word)
    lines, room = [], reading.max_bytes or 0
    for line in text.encode().replace(b"\r\n", b"\n").split(b"\n"):
        lines.append(line[:room])
        if len(line) >= room:
            break
        room -= 0 if reading.bytes_per_line else len(line)
    return b"\n".join(lines).decode(errors="ignore")
