"""A language's lexicon, as kernels read it. `vocabulary` builds it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import IntMatrix, Ints, SmallInts
from paraeval.languages import Language
from paraeval.runtime.kernels import kernel
from paraeval.terms import facts as fact
from paraeval.terms.morphology import has_stemmer, positive_forms, snowball_stems
from paraeval.terms.scanning import Terms, spell
from paraeval.text.batch import running_totals
from paraeval.text.hashing import KEY, find_slot, sequence_ids

FIRST_WORD, SECOND_WORD = range(6, 8)
"""An entry begins with a term's facts up to `VALUE`. That of a phrase ends with what it stands for.

The `VALUE` of a word with a negative affix is the id of the word without it.
"""
ENTRY_WIDTH = 8


class Lexicon(NamedTuple):
    language: Language
    entries: Ints  # [a power of two, ENTRY_WIDTH], a hash table by the id of a word or phrase
    characters: SmallInts  # the scanner's table
    decimal_point: int
    has_frequencies: bool
    checksum: str
    """Of all that was taken from libraries and from Python's Unicode tables."""

    @classmethod
    def of(cls, language: Language, arrays: Mapping[str, NDArray[Any]]) -> "Lexicon":
        point, has_frequencies, checksum = arrays["about"].tolist()
        tables = arrays["entries"], arrays["characters"]
        return cls(language, *tables, point, bool(has_frequencies), f"{checksum:08x}")


def describe_unknown(lexicon: Lexicon, tokens: Terms, unknown: Ints) -> None:
    """Stem the tokens that have no entry, and find those that negate a word that has one."""
    language = lexicon.language
    if not (has_stemmer(language) or language.negative_form):
        return
    words = spell(tokens, unknown)
    tokens.facts[unknown, fact.STEM] = word_ids(snowball_stems(words, language))
    if positives := positive_forms(words, language):
        places, bases = unknown[list(positives)], word_ids(list(positives.values()))
        _mark_negative(lexicon.entries, tokens.facts, places, bases)


def word_ids(words: list[str]) -> Ints:
    """The ids of words that are already in the form in which the scanner compares them."""
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.int32)
    return sequence_ids(codes.astype(np.int64), running_totals(map(len, words)))


@kernel
def _mark_negative(entries: IntMatrix, tokens: IntMatrix, places: Ints, bases: Ints) -> None:
    keys = entries[:, KEY]
    for at in range(len(places)):
        if entries[find_slot(keys, keys, bases[at]), fact.STEM]:
            tokens[places[at], fact.FLAGS] |= fact.HAS_NEGATIVE_AFFIX
            tokens[places[at], fact.VALUE] = bases[at]
