"""What wordnets and dictionaries say of a language's words: which are alike, and which opposed.

In one source, two words' overlap is the Bhattacharyya coefficient of their pivots, as it is in
parallel text. Links between pivots bring near synonyms and antonyms along.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from paraeval.tables.build.dictionaries import SENSES, Dictionary, Gloss
from paraeval.tables.build.lemmas import Lemmatiser
from paraeval.tables.thesaurus import (
    Pair,
    Thesaurus,
    find_antonyms,
    find_lemmas,
    link_synsets,
    listed_pairs,
    matrix,
)
from paraeval.text.wordnet import open_wordnet

_MOST_WORDS_PER_PIVOT = 80
_UNSEEN_SOURCES = 0.5
"""Added to the number of dictionaries that have both words, so that one alone is never sure."""
_OVERLAP_POWER = 0.6
_WORTH_OF_GLOSSES = 0.6
"""For antonyms, beside senses: two English glosses may be opposed in other senses than theirs."""
_LEAST_LIKENESS, _LEAST_OPPOSITION = 0.1, 0.3

_Links = Mapping[str, Mapping[str, float]]


def consult_dictionaries(
    dictionaries: list[Dictionary], in_english: list[Gloss], lemmatiser: Lemmatiser
) -> tuple[Thesaurus, set[Pair]]:
    """Return likenesses and antonyms. Parallel text's `in_english` tells only of the latter."""
    listed = chain(in_english, *(each.glosses for each in dictionaries))
    spelt = lemmatiser.read(list({gloss.word for gloss in listed}))
    words = sorted(set(spelt.values()))
    place = {word: number for number, word in enumerate(words)}
    rows = {text: place[word] for text, word in spelt.items()}
    wordnets = [each for each in dictionaries if each.pivot_language == SENSES]
    bilingual = [each for each in dictionaries if each.pivot_language != SENSES]
    by_senses, opposed = _sense_overlaps(wordnets, rows, len(words))
    by_translations = _translation_overlaps(bilingual, rows, len(words))
    if wordnets:
        glossed = [g for each in bilingual if each.pivot_language == "en" for g in each.glosses]
        for glosses, worth in (in_english, 1), (glossed, _WORTH_OF_GLOSSES):
            opposed = opposed.maximum(worth * _through_english(glosses, rows, len(words)))
    opposed = opposed.multiply(opposed > by_senses.maximum(by_translations))
    antonyms = set(listed_pairs(opposed, words, _LEAST_OPPOSITION))
    # Either kind of source may be right, independently of the other.
    alike = by_senses + by_translations - by_senses.multiply(by_translations)
    return Thesaurus(set(words), listed_pairs(alike, words, _LEAST_LIKENESS)), antonyms


def _sense_overlaps(wordnets: list[Dictionary], rows: Mapping[str, int], size: int) -> list[Any]:
    """Wordnets are pooled, so a sense that two of them give a word counts twice."""
    if not wordnets:
        return [sparse.csr_array((size, size))] * 2
    glosses = [gloss for each in wordnets for gloss in each.glosses if gloss.word in rows]
    synsets = link_synsets(open_wordnet(), {gloss.pivot for gloss in glosses})
    weighted = [
        gloss._replace(weight=(1 + synsets.uses[gloss.pivot]) ** 0.5)
        for gloss in glosses
        if gloss.pivot in synsets.uses
    ]
    roots, pivots = _roots(weighted, rows, size)
    return [_through(roots, links, pivots) for links in (synsets.alike, synsets.opposed)]


def _translation_overlaps(
    dictionaries: list[Dictionary], rows: Mapping[str, int], size: int
) -> Any:
    """Means over the dictionaries that have both words, so one ambiguous pivot counts little.

    Words of many senses overlap little in each, so it also counts how many dictionaries agree.
    """
    alike = agreeing = sparse.csr_array((size, size))
    has_word = np.zeros((size, len(dictionaries)), np.bool_)
    for number, dictionary in enumerate(dictionaries):
        roots, _ = _roots(dictionary.glosses, rows, size)
        overlaps, has_word[:, number] = roots @ roots.T, roots.sum(axis=1) > 0
        alike, agreeing = alike + overlaps, agreeing + overlaps.sign()
    cells = sparse.triu(alike.multiply(agreeing.sqrt()), 1, format="coo")
    cells.data /= (has_word[cells.row] & has_word[cells.col]).sum(axis=1) + _UNSEEN_SOURCES
    return cells.tocsr().minimum(1).power(_OVERLAP_POWER)


def _roots(glosses: list[Gloss], rows: Mapping[str, int], size: int) -> tuple[Any, dict[str, int]]:
    """Return [words, pivots], the square root of each pivot's chance, and the pivots' columns."""
    weights = [Counter[str]() for _ in range(size)]
    for word, pivot, weight in glosses:
        if word in rows:
            weights[rows[word]][pivot] += weight  # type: ignore[assignment]
    words = Counter(pivot for own in weights for pivot in own)
    kept = sorted(pivot for pivot, count in words.items() if count <= _MOST_WORDS_PER_PIVOT)
    pivots = {pivot: column for column, pivot in enumerate(kept)}
    totals = np.array([own.total() or 1 for own in weights], float)
    return (sparse.diags_array(1 / totals) @ matrix(weights, pivots)).sqrt(), pivots


def _through(roots: Any, links: _Links, pivots: Mapping[str, int]) -> Any:
    linked = matrix([links.get(pivot, {}) for pivot in pivots], pivots)
    return sparse.triu(roots @ linked.maximum(linked.T) @ roots.T, 1, format="csr").minimum(1)


def _through_english(glosses: list[Gloss], rows: Mapping[str, int], size: int) -> Any:
    """How far two words' English translations are antonyms."""
    lemmas = dict(sorted(find_lemmas(open_wordnet())))
    links = defaultdict[str, dict[str, float]](dict)
    for one, other in find_antonyms(open_wordnet()):
        links[one][other] = 1
    # "Rose" is "rise", but "worse" has an antonym of its own.
    glosses = [
        g._replace(pivot=g.pivot if g.pivot in links else lemmas.get(g.pivot, g.pivot))
        for g in glosses
    ]
    roots, pivots = _roots(glosses, rows, size)
    return _through(roots, links, pivots)
