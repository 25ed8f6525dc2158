"""Names of the reference that the output lacks.

`paraeval-mt++` takes a capital for a name. That is too much here, since "the Ministry" may well be
reworded, and too little in German and Chinese. So a name must also be rare, or known as one.
"""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.analysis import facts as fact
from paraeval.analysis.terms import read_terms
from paraeval.arrays import Bools, Ints
from paraeval.languages import language_facts
from paraeval.languages.places import place_names
from paraeval.tasks.studies.problems.pairs import (
    MOST_SPANS,
    Faults,
    Pairs,
    Side,
    Texts,
    exchanged,
    places,
)
from paraeval.text.batch import Batch

_RARE = 700
_ALIKE = 0.5
_SHORTEST = 3
_NATIVE = 60
"""A word that is this much rarer in English than in its own language is no name. See `RARITY`."""
_MOST_RIVALS = 50
_SPELLING_PLACES = 2
"""A character serves to spell foreign names if this many places have it."""


def changed_names(pairs: Pairs) -> Faults:
    own, wanted = pairs.hypothesis, pairs.reference
    lost, in_characters = wanted.texts.by_text(_lost_words(pairs)), _lost_characters(pairs)
    for pair in sorted({*lost, *in_characters}):
        rows = sorted({*_without_other_spellings(pairs, pair, lost[pair]), *in_characters[pair]})
        if rows:
            rivals = {at for row in rows for at in wanted.counterpart(row, own) or ()}
            free = [at for at in sorted(rivals) if not own.is_matched[at]]
            yield pair, exchanged(own.texts.spans(free), wanted.texts.spans(rows))


def _lost_words(pairs: Pairs) -> Bools:
    """Return [terms]: the names with capitals that the hypothesis has in no form."""
    references = pairs.reference.texts
    lost = references.shared(_capitalised) & ~pairs.reference.is_matched
    lost &= ~references.shares(pairs.hypothesis.texts, lost, by_stem=True)
    language = language_facts(references.metric.text_language)
    is_rare = references.facts[:, fact.RARITY] >= _RARE
    if not (language.capitalises_nouns or language.by_character):
        return lost & references.has(fact.IS_NAME) & (is_rare | references.has(fact.IS_PROPER))
    rows = np.flatnonzero(lost)
    words = references.spelt(rows.tolist())
    english = _in_english(words)
    is_known = english[:, fact.FLAGS] & fact.IS_PROPER != 0
    is_known |= np.array([word in _places(language.code) for word in words], bool)
    is_shared = english[:, fact.RARITY] <= references.facts[rows, fact.RARITY] + _NATIVE
    is_shared &= (english[:, fact.RARITY] >= _RARE) & (english[:, fact.FLAGS] & fact.IS_UNKNOWN == 0)
    is_given = _is_name_in_source(pairs, lost)[rows] & (english[:, fact.RARITY] >= _RARE - 100)
    has_source = pairs.has_source[references.owners[rows]]
    lost[rows] = is_known | np.where(has_source, is_given, is_shared)
    return lost


def _capitalised(texts: Texts) -> Bools:
    """Abbreviations are left out, since a translation may spell them out or drop them."""
    letters = texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST]
    is_word = (texts.kinds == fact.CONTENT) & (letters >= _SHORTEST)
    chosen: Bools = is_word & texts.has(fact.IS_CAPITALISED) & ~texts.has(fact.HAS_INNER_CAPITAL)
    return chosen


def _is_name_in_source(pairs: Pairs, chosen: Bools) -> Bools:
    references, sources = pairs.reference.texts, pairs.sources
    names = sources.has(fact.IS_NAME)
    given = set(zip(sources.owners[names].tolist(), sources.ids[names].tolist(), strict=True))
    found = chosen.copy()
    found[chosen] = [key in given for key in zip(references.owners[chosen].tolist(), references.ids[chosen].tolist(), strict=True)]
    return found


def _in_english(words: list[str]) -> Ints:
    """Return [words, FACTS]. Names are the same in English, and common nouns are not."""
    terms = read_terms(Batch(words), knowledge_of(None, "en").lexicon, "newline")
    return terms.facts[terms.offsets[:-1]]


@functools.cache
def _places(language: str) -> frozenset[str]:
    return frozenset(name.casefold() for name in place_names(language))


def _without_other_spellings(pairs: Pairs, pair: int, rows: list[int]) -> Iterator[int]:
    """A name may be transcribed in another way, run together with others, or left as it was."""
    if not rows:
        return
    own = pairs.hypothesis
    bounds, letters = own.texts.rows(pair), "".join(own.texts.texts[pair].casefold().split())
    free = ~own.is_matched[bounds] & (own.texts.flags[bounds] & fact.IS_CAPITALISED != 0)
    rivals = own.texts.spelt([bounds.start + at for at in places(free)[:_MOST_RIVALS]])
    rows = rows[:MOST_SPANS]
    for row, name in zip(rows, pairs.reference.texts.spelt(rows), strict=True):
        if name not in letters.replace("-", "") and not any(_are_alike(name, each) for each in rivals):
            yield row


def _are_alike(name: str, other: str) -> bool:
    if len(other) >= _SHORTEST and other in name:
        return True
    return SequenceMatcher(None, name[:30], other[:30]).ratio() >= _ALIKE + 0.1 * (name[0] != other[0])


def _lost_characters(pairs: Pairs) -> defaultdict[int, list[int]]:
    return defaultdict(list)
