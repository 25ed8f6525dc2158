"""What the aligner knows: a language's lexicon, and a table's pairs indexed by their stems."""

import functools
import hashlib
import re
import unicodedata
from importlib.metadata import version
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Arrays, Bools, Floats, Ints, SmallInts
from paraeval.languages import Language, language_facts
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.derived import derived_arrays
from paraeval.tables.format import LEMMAS, OPEN_TABLES, STRICT, Table
from paraeval.tables.index import (
    FULL_STRENGTH,
    PhraseIndex,
    build_index,
    has_whole_words,
    whole_words,
)
from paraeval.terms import facts as fact
from paraeval.terms.facts import FLAGS, KIND, STEM
from paraeval.terms.lexicon import Lexicon
from paraeval.terms.scanning import Terms
from paraeval.terms.terms import read_terms
from paraeval.terms.vocabulary import LIBRARIES, Known, build_lexicon
from paraeval.text.batch import Batch

LIKELY_OPPOSITE, OPPOSITE = 2 * FULL_STRENGTH, 3 * FULL_STRENGTH
"""The strengths that mark antonyms, and so override a paraphrase. Outside English a table's come
through pivots, and are only likely."""
WEAKEST_MATCH = 230
"""A weaker pair matches in no context, and its phrases are only ever related."""

_WEAKEST = 0.1
_STRONGEST_FUNCTION_WORDS = (WEAKEST_MATCH - 10) / FULL_STRENGTH
_ROMAN = re.compile("[ivx]+")
# A table spells "the U.S." as "the u s". "I'm" and "I'd" are no initials.
_INITIALS = re.compile(r"(?m)(?:^|(?<=^the ))(?!i [md]$)[a-z](?: [a-z])+$")


class Knowledge(NamedTuple):
    lexicon: Lexicon
    phrases: PhraseIndex


@functools.lru_cache(OPEN_TABLES)
def knowledge_of(table: Table | None, code: str) -> Knowledge:
    language = language_facts(code)
    inputs = [language.checksum, unicodedata.unidata_version, *map(version, LIBRARIES)]
    name = f"{language.code}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    folder = table.folder if table else cache_folder("lexicons")
    arrays = derived_arrays(folder / name, _derive, table, language)
    index = PhraseIndex(*(arrays[field] for field in PhraseIndex._fields))
    return Knowledge(Lexicon.of(language, arrays), index)


def _derive(table: Table | None, language: Language) -> Arrays:
    lexicon = build_lexicon(language, _known(table) if table else Known())
    phrases = _phrases(table) + whole_words(table) if table else []
    antonyms = [word for pair in sorted(language.antonyms) for word in pair.split("/")]
    antonyms += [table.words[word] for word in table.antonyms.ravel()] if table else []
    terms = read_terms(Batch(phrases + antonyms), Lexicon.of(language, lexicon), "newline")
    kinds, says_something = terms.facts[:, KIND], _says_something(terms)
    pairs = np.arange(len(phrases), len(terms.offsets) - 1, dtype=np.int32).reshape(-1, 2)
    is_listed = np.arange(len(pairs)) < len(language.antonyms)
    kept = is_listed | says_something[pairs].all(axis=1)
    # An affix is read as a negation, so "able" and "unable" need no entry. Nor do two numbers.
    kept &= ~_sums(terms, kinds == fact.NEGATION)[pairs].any(axis=1)
    kept &= ~_sums(terms, kinds == fact.NUMBER)[pairs].all(axis=1)
    marks = np.where(is_listed | (language.code == "en"), OPPOSITE, LIKELY_OPPOSITE)
    pairs, strength = pairs[kept], (marks[kept] / FULL_STRENGTH).astype(np.float32)
    if table:
        ceilings = _ceilings(terms, table.pairs, says_something[table.pairs])
        screened = np.minimum(table.strength, ceilings).astype(np.float32)
        is_roman = np.array([bool(_ROMAN.fullmatch(phrase)) for phrase in phrases], np.bool_)
        kept = (screened >= _WEAKEST) & ~is_roman[table.pairs].all(axis=1)
        pairs, strength = np.vstack([table.pairs[kept], pairs]), np.append(screened[kept], strength)
    stems = terms.facts[:, STEM].copy()
    return {**lexicon, **build_index(stems, terms.offsets, pairs, strength, has_whole_words(table))}


def _known(table: Table) -> Known:
    # The scanner folds case, and so spells ß as ss.
    lemmas = {form.casefold(): lemma.casefold() for form, lemma in table.lemma_of.items()}
    close = np.unique(table.pairs[table.strength >= STRICT])
    single = table.phrase_offsets[close[np.diff(table.phrase_offsets)[close] == 1]]
    meaningful = np.union1d(table.phrase_words[single], table.antonyms).tolist()
    return Known(
        dict(zip(table.words, table.word_counts.tolist(), strict=True)),
        lemmas,
        table.phrases_are == LEMMAS,
        [table.words[word].casefold() for word in meaningful] if table.phrases_are else [],
    )


def _phrases(table: Table) -> list[str]:
    words = [table.words[word] for word in table.phrase_words.tolist()]
    bounds = table.phrase_offsets.tolist()
    spelt = "\n".join(" ".join(words[start:end]) for start, end in pairwise(bounds))
    spelt = _INITIALS.sub(lambda found: found[0].replace(" ", "."), spelt)
    return spelt.split("\n")[: len(bounds) - 1]


def _ceilings(terms: Terms, pairs: SmallInts, says_something: Bools) -> Floats:
    """Each pair's greatest strength. Pivoting pairs frequent words by chance, and those get 0."""
    stems, kinds = terms.facts[:, STEM], terms.facts[:, KIND]
    has_pronoun = _sums(terms, terms.facts[:, FLAGS] & fact.IS_PRONOUN)[pairs].any(axis=1)
    is_unsound = says_something[:, 0] != says_something[:, 1]
    is_unsound |= has_pronoun & ~says_something.all(axis=1)
    # Nor is a word with a negative affix a paraphrase of that word, whatever a table says.
    negated = _sums(terms, kinds == fact.NEGATION)[pairs] > 0
    rest = _sums(terms, stems * (kinds != fact.NEGATION))[pairs]
    is_unsound |= (negated[:, 0] != negated[:, 1]) & (rest[:, 0] == rest[:, 1])
    numbers = _sums(terms, stems * (kinds == fact.NUMBER))[pairs]
    is_unsound |= numbers.all(axis=1) & (numbers[:, 0] != numbers[:, 1])
    return np.select([is_unsound, says_something.all(axis=1)], [0, 1], _STRONGEST_FUNCTION_WORDS)


def _says_something(terms: Terms) -> Bools:
    """Return [texts]. Common characters make a word that is more than they are, as 大家 is."""
    is_unspaced = _sums(terms, terms.facts[:, FLAGS] & fact.IS_UNSPACED) > 0
    is_word: Bools = is_unspaced & (np.diff(terms.offsets) > 1)
    return is_word | (_sums(terms, terms.facts[:, KIND] != fact.FUNCTION) > 0)


def _sums(terms: Terms, values: Ints | Bools) -> Ints:
    """Add up each text's values. Two texts' sums of stems are equal if the stems are."""
    return np.diff(np.append(0, values.cumsum())[terms.offsets])
