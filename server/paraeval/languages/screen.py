"""A quick look at each text's letters and words, so that few texts need the model.

A text's familiarity in a language is the mean frequency there of its first words, on the Zipf
scale (van Heuven et al. 2014), where "the" is above 7 and a word that is not listed counts 0.
"""

import functools
import re
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Arrays, Bools, Bytes, Ints
from paraeval.languages.codes import Tag
from paraeval.languages.facts import language_facts
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.derived import derived_arrays
from paraeval.runtime.kernels import kernel, leaf_kernel

_TOO_SHORT = -1.0
_FEWEST_WORDS, _MOST_WORDS, _MOST_NAMES = 2, 40, 4
_ENOUGH_WORDS, _ENOUGH, _MARGIN = 8, 5.0, 0.3
"""Reading stops once this many words have this mean, or this margin over a list's least."""
_RAREST_CAPITALISED = 50
"""In tenths, as the tables are. A rarer word with a capital may be a name."""
_USUAL_MEAN, _LEAST, _LEAST_IF_INFLECTED = 5.8, 4.0, 3.3
_CLOSE = (("ru", "uk", "bg"), ("es", "pt", "it"), ("da", "nb", "sv"), ("cs", "sk", "pl"))
_SLOTS = 1 << 20
_BYTES_READ, _BYTES_FOR_WORDS = 128, 600
_NOT_ONE_WORD = re.compile(r"[\x00-`{-\xbf\u2000-\u2fff\U00010000-\U0010ffff]")

_LETTERS_READ = 24
_OWN, _FOREIGN, _BLOCK_BITS = 1, 2, 6
_UNSPACED = {
    "Hani": (0x3400, 0xA000),
    "Jpan": (0x3040, 0x3100),
    "Thai": (0x0E00, 0x0E80),
    "Laoo": (0x0E80, 0x0F00),
    "Tibt": (0x0F00, 0x1000),
    "Mymr": (0x1000, 0x10C0),
    "Khmr": (0x1780, 0x1800),
}


class WordList(NamedTuple):
    table: Bytes
    """Each word's frequency in tenths, by its hash. It is empty if the language has no list."""
    least: float
    """Nearly all texts in the language are more familiar than this, and few others are."""


_NO_WORDS = WordList(np.zeros(0, np.uint8), 0.0)


def doubtful(data: Bytes, offsets: Ints, home: Tag, by_words: bool) -> Bools:
    """Mark the UTF-8 texts that may not be in `home`, by their letters and perhaps their words."""
    marked = np.empty(len(offsets) - 1, np.bool_)
    _mark(data, offsets, *_expected(home, by_words), marked)
    return marked


def may_stray(text: str, home: Tag) -> bool:
    """`doubtful`, for one text."""
    data = _encoded(text)
    return bool(doubtful(data, np.array([0, len(data)]), home, by_words=True)[0])


def familiarity(text: str, code: str) -> float | None:
    """None if the text has too few words, or the language no list of them."""
    if not len(table := word_list(code).table):
        return None
    data = _encoded(text.lower() if text.isupper() else text)
    found = _familiarity(data, 0, len(data), table, _ENOUGH)
    return None if found == _TOO_SHORT else found


@functools.cache
def word_list(code: str) -> WordList:
    facts = language_facts(code)
    if facts.by_character or Tag(code).is_unspaced:
        return _NO_WORDS
    if (listed := facts.frequency_list or code) not in _listed_languages():
        return _NO_WORDS
    stem = cache_folder("identifier") / f"{listed}-{version('wordfreq')}"
    arrays = derived_arrays(stem, _build, listed)
    return WordList(arrays["table"], arrays["least"].item())


@functools.lru_cache(maxsize=256)
def _expected(home: Tag, by_words: bool) -> tuple[Bytes, int, bool, Bytes, float]:
    """What each run of 64 code points is, which a text needs, whether it may have ı, and words."""
    blocks = np.zeros(1 << 10, np.uint8)
    for script, (first, last) in _UNSPACED.items():
        if (script, home.script) != ("Hani", "Jpan"):
            kind = _OWN if script == home.script else _FOREIGN
            blocks[first >> _BLOCK_BITS : last >> _BLOCK_BITS] = kind
    words = word_list(home.code) if by_words else _NO_WORDS
    needs_letters = home.is_unspaced or (by_words and not len(words.table))
    if needs_letters and home.script not in ("Latn", "Zyyy", *_UNSPACED):
        import regex

        with suppress(regex.error):  # Some scripts' codes name a mixture or a style.
            own = regex.compile(rf"\p{{{home.script.replace('Kore', 'Hang')}}}")
            found = own.findall("".join(map(chr, range(1 << 16))))
            blocks[[ord(letter) >> _BLOCK_BITS for letter in found]] = _OWN
    return blocks, _OWN * needs_letters, language_facts(home.code).dotless_i, *words


@functools.cache
def _listed_languages() -> set[str]:
    """Those of wordfreq, which is slow to import."""
    package = find_spec("wordfreq")
    assert package and package.origin
    files = Path(package.origin).parent.glob("data/small_*")
    return {file.name.removeprefix("small_").partition(".")[0] for file in files}


def _encoded(text: str) -> Bytes:
    return np.frombuffer(bytearray(text.encode(errors="replace")), np.uint8)


def _build(code: str) -> Arrays:
    words = _frequencies(code)
    # The more a language inflects, the more of its words are not listed, and the more texts vary.
    zipf = np.array(list(words.values())) / 10
    least = _LEAST if 10 ** (zipf - 9) @ zipf > _USUAL_MEAN else _LEAST_IF_INFLECTED
    # Every list has the English that is quoted in its language, and some of its neighbours' words.
    for other in {"en", *(own for near in _CLOSE if code in near for own in near)} - {code}:
        theirs = _frequencies(other)
        words = {word: own for word, own in words.items() if own + 10 > theirs.get(word, 0)}
    words |= {word.capitalize(): own for word, own in words.items() if not word[0].isascii()}
    table = np.zeros(_SLOTS, np.uint8)
    _fill(_encoded(" ".join(words)), np.array(list(words.values()), np.uint8), table)
    return {"table": table, "least": np.array([least])}


def _frequencies(code: str) -> dict[str, int]:
    import wordfreq

    file = wordfreq.available_languages("small")[code]
    bands = enumerate(wordfreq.read_cBpack(file))  # In centibels below 1.
    listed = ((word, 90 - rank // 10) for rank, band in bands for word in band)
    return {word: tenths for word, tenths in listed if not _NOT_ONE_WORD.search(word)}


@leaf_kernel
def _word(data: Bytes, at: int, end: int) -> tuple[int, int]:
    """Return the slot of the word at `at`, and where it ends. ASCII letters lose their case."""
    slot = np.uint64(0)
    while at < end:
        byte = data[at]
        if byte < 0x80:
            if not 0x61 <= (byte | 0x20) <= 0x7A:
                break
            byte |= np.uint8(0x20)
        elif byte in (0xC2, 0xE2, 0xF0):  # These begin punctuation, symbols and emoji.
            break
        slot = (slot + np.uint64(byte)) * np.uint64(0x9E3779B97F4A7C15)
        at += 1
    return np.int64(slot >> np.uint64(44)), at  # type: ignore[return-value]


@kernel
def _fill(data: Bytes, frequencies: Bytes, table: Bytes) -> None:
    at = 0
    for frequency in frequencies:
        slot, at = _word(data, at, len(data))
        table[slot] = max(table[slot], frequency)
        at += 1


@kernel
def _familiarity(data: Bytes, at: int, end: int, table: Bytes, enough: float) -> float:
    total = words = names = 0
    while at < end and words < _MOST_WORDS:
        slot, after = _word(data, at, end)
        if after - at > 1:
            is_capital = 0x41 <= data[at] <= 0x5A or (data[at] == 0xD0 and data[at + 1] < 0xB0)
            if is_capital and table[slot] < _RAREST_CAPITALISED:
                names += 1
            else:
                total, words = total + table[slot], words + 1
        if words >= _ENOUGH_WORDS and total >= 10 * enough * words:
            break
        at = after + 1
        while at < end and data[at] & 0xC0 == 0x80:
            at += 1
    if not words or words + names < _FEWEST_WORDS:
        return 0.0 if names >= _MOST_NAMES else _TOO_SHORT
    return total / words / 10


@kernel
def _mark(
    data: Bytes,
    offsets: Ints,
    blocks: Bytes,
    needed: int,
    has_dotless_i: bool,
    table: Bytes,
    least: float,
    marked: Bools,
) -> None:
    for text in range(len(marked)):
        start = offsets[text]
        end = min(offsets[text + 1], start + _BYTES_READ)
        long_letters = dotless = False
        for byte in range(np.uint64(start), np.uint64(max(start, end - 1))):
            lead, second = data[byte], data[byte + np.uint64(1)]
            long_letters |= (lead >= 0xE0) & (lead != 0xE2)  # That one begins punctuation.
            dotless |= (lead == 0xC4) & (second & 0xFE == 0xB0)  # İ or ı
        kinds = read = 0
        at = start if long_letters or needed else end
        while at < end - 1 and read < _LETTERS_READ:
            if data[at] & 0xF0 == 0xE0:
                kinds |= blocks[(data[at] & 15) << 6 | data[at + 1] & 63]
                at, read = at + 2, read + 1
            elif data[at] & 0xE0 == 0xC0:
                kinds |= blocks[data[at] & 31]
            at += 1
        # A row's blank first reference stands for the next one.
        marked[text] = start == end or kinds != needed or (dotless and not has_dotless_i)
        if len(table) and not marked[text]:
            end = min(offsets[text + 1], start + _BYTES_FOR_WORDS)
            found = _familiarity(data, start, end, table, least + _MARGIN)
            marked[text] = _TOO_SHORT < found < least
