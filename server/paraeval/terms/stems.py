"""Stems as ids. A stem's id is the id of the word that it spells."""

import functools
from collections.abc import Mapping

import numpy as np

from paraeval.arrays import Ints
from paraeval.languages import described_languages, language_facts
from paraeval.terms.porter import porter_ids
from paraeval.text.batch import Batch
from paraeval.text.words import Words, spell_chosen, spelling_ids

_NLTK_IRREGULAR = {
    **{word: word for word in ("sky", "news", "howe", "proceed", "exceed", "succeed")},
    **{word + plural: word for word in ("inning", "outing", "canning") for plural in ("", "s")},
    **{f"{letter}ying": f"{letter}ie" for letter in "dlt"},
    "skies": "sky",
}
_REMEMBERED_STEMS = 1 << 16
_LONGEST_REMEMBERED = 40


def stemmer_name(language: str | None) -> str:
    """`porter` for English or no language, `snowball-LANGUAGE`, or `none`. For signatures."""
    return language_facts(language or "en").stemmer


def stemmed_languages() -> list[str]:
    return [code for code in described_languages() if stemmer_name(code) != "none"]


def stem_ids(batch: Batch, words: Words, language: str | None, shortest: int = 3) -> Ints:
    """Return [words]: the id of each word's stem, as nltk stems it.

    Words stay whole if they have under `shortest` letters, or if the language has no stemmer.
    """
    if stemmer_name(language) == "porter":
        return porter_ids(batch, words, "nltk", shortest, _nltk_irregular())
    if stemmer_name(language) == "none":
        return words.ids
    _, firsts, places = np.unique(words.ids, return_index=True, return_inverse=True)
    spelt = spell_chosen(batch, words, firsts)
    stems = [stem_word(word, language) if len(word) >= shortest else word for word in spelt]
    return spelling_ids(stems)[places]


def stem_word(word: str, language: str | None) -> str:
    """Return nltk's stem of a lower-case word, or the word if the language has no stemmer."""
    stem = _stem_word if len(word) <= _LONGEST_REMEMBERED else _stem_word.__wrapped__
    return stem(word, language)


def exception_table(stems: Mapping[str, str]) -> Ints:
    """Turn words and their stems into the `known` table of `porter_ids`."""
    table = spelling_ids([*stems, *stems.values()]).reshape(2, -1)
    return np.ascontiguousarray(table[:, table[0].argsort()])


@functools.cache
def _nltk_irregular() -> Ints:
    return exception_table(_NLTK_IRREGULAR)


@functools.lru_cache(_REMEMBERED_STEMS)
def _stem_word(word: str, language: str | None) -> str:
    from nltk.stem import PorterStemmer, SnowballStemmer

    algorithm, _, name = stemmer_name(language).partition("-")
    if algorithm == "snowball":
        # A stemmer for each word, since the Arabic one carries state from word to word.
        return str(SnowballStemmer(name).stem(word))
    return str(PorterStemmer().stem(word)) if algorithm == "porter" else word
