"""Which terms of a text are names.

`paraeval-mt++` takes a capital for a name. That is too much here, since "the Ministry" may well be
reworded, and too little in German, which capitalises every noun, and in Chinese, which has no case.
"""

import functools
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.analysis import facts as fact
from paraeval.analysis.characters import JOINER
from paraeval.analysis.facts import FLAGS, RARITY
from paraeval.analysis.terms import read_terms
from paraeval.arrays import Bools, Floats, Ints
from paraeval.languages import language_facts
from paraeval.languages.numbers import calendar_words
from paraeval.languages.places import place_names
from paraeval.metrics.graded.metrics import Graded
from paraeval.tasks.studies.problems.phrases import Phrases
from paraeval.tasks.studies.problems.texts import Texts, places
from paraeval.text.batch import Batch

_SHORTEST, _LONGEST = 3, 12
_LONGEST_UNKNOWN = 9
"""A longer noun that no list has is more likely a compound than a name."""
_UNCOMMON, _RARE = 550, 680
_NATIVE = 60
"""A word that is this much rarer in English than in its own language is a word of that language."""
_NATS_PER_RARITY = np.log(1e7) / fact.RAREST
_AT_A_DOT, _TRANSCRIBED = 3.0, 5.0
"""Log odds: for a character beside the dot of 乔治·布什, and enough for a name."""


class Name(NamedTuple):
    rows: range
    spelling: str
    """In lower case."""
    is_sure: bool
    """Whether it is known or rare. If not, it may also be a title or part of a longer name."""
    is_place: bool = False

    @property
    def is_unspaced(self) -> bool:
        return len(self.rows) > 1


def capitalised_names(texts: Texts, chosen: Bools, in_source: Bools) -> list[Name]:
    """The names among the chosen terms. `in_source` marks those that a source has as names.

    Abbreviations are left out, since a translation may spell them out or drop them.
    """
    language = language_facts(texts.metric.text_language)
    rows = places(chosen & texts.shared(_are_capitalised))
    words, facts = texts.spelt(rows), texts.facts[rows]
    english = facts if language.code == "en" else _in_english(words)
    # Names are the same in English, and common nouns are not.
    is_shared = english[:, RARITY] <= facts[:, RARITY] + _NATIVE
    is_known = is_shared & (english[:, FLAGS] & fact.IS_PROPER != 0)
    is_name, is_rare = facts[:, FLAGS] & fact.IS_NAME != 0, facts[:, RARITY] >= _RARE
    if language.capitalises_nouns:
        is_short = facts[:, fact.LAST] - facts[:, fact.FIRST] <= _LONGEST_UNKNOWN
        is_unlisted = facts[:, FLAGS] & fact.IS_UNKNOWN != 0
        is_shared &= (english[:, FLAGS] & fact.IS_UNKNOWN == 0) | (is_short & is_unlisted)
        is_shared &= (english[:, RARITY] >= _UNCOMMON) & (
            facts[:, FLAGS] & fact.BEGINS_SENTENCE == 0
        )
        is_name |= in_source[rows] | is_shared
        is_rare = in_source[rows] | (english[:, RARITY] >= _RARE)
    known, calendar = place_names(language.code), _calendar(language.code)
    is_place = np.array([word in known for word in words], bool)
    is_date = np.array([word in calendar for word in words], bool)
    is_rare &= facts[:, fact.LAST] - facts[:, fact.FIRST] <= _LONGEST
    is_sure = is_place | (~is_date & (is_known | (is_name & is_rare)))
    return [
        Name(range(rows[at], rows[at] + 1), words[at], bool(is_sure[at]), bool(is_place[at]))
        for at in places(is_name | is_sure)
    ]


def unspaced_names(texts: Texts) -> list[Name]:
    """Places, and foreign names, which are spelt with the same few characters as foreign places."""
    if not texts.metric.tag.is_unspaced:
        return []
    listed, characters, log_shares = _places(texts.metric)
    found = [rows for _, rows, _ in listed.find(texts, nested=False) if len(rows) > 1]
    is_free = texts.has(fact.IS_UNSPACED)
    has_dot = texts.has(1 << JOINER) & is_free & np.roll(is_free, -1)
    is_free[[row for rows in found for row in rows]] = False
    at = characters[:-1].searchsorted(texts.ids)
    odds = log_shares[at] + _NATS_PER_RARITY * texts.facts[:, RARITY]
    odds = odds * (characters[at] == texts.ids) + _AT_A_DOT * (has_dot | np.roll(has_dot, 1))
    is_spelling = is_free & (odds > 0)
    runs_on = is_spelling & np.roll(is_spelling, -1) & texts.is_followed(fact.MARKS)
    edges = np.flatnonzero(np.diff(runs_on, prepend=False, append=False)).tolist()
    runs = (range(first, last + 1) for first, last in list(pairwise(edges))[::2])
    transcribed = [
        rows for rows in runs if odds[rows].sum() >= _TRANSCRIBED and len(set(texts.ids[rows])) > 1
    ]
    return [
        Name(rows, "".join(texts.spelt(rows)), is_sure=True, is_place=own is found)
        for own in (found, transcribed)
        for rows in own
    ]


def _are_capitalised(texts: Texts) -> Bools:
    letters = texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST]
    is_word = (texts.kinds == fact.CONTENT) & (letters >= _SHORTEST)
    chosen: Bools = is_word & texts.has(fact.IS_CAPITALISED) & ~texts.has(fact.HAS_INNER_CAPITAL)
    return chosen


def _in_english(words: list[str]) -> Ints:
    """Return [words, FACTS], as the English lexicon has them."""
    terms = read_terms(Batch([*words, "end"]), knowledge_of(None, "en").lexicon, "newline")
    return terms.facts[terms.offsets[:-2]]


_calendar = functools.cache(calendar_words)


@functools.lru_cache(maxsize=16)
def _places(metric: Graded) -> tuple[Phrases, Ints, Floats]:
    """The places' names, the ids of their characters in order, and the log of each one's share."""
    texts = Texts(sorted(place_names(metric.text_language)), metric)
    characters, counts = np.unique(texts.ids, return_counts=True)
    shares = np.log(counts / max(counts.sum(), 1))
    return Phrases(texts), np.append(characters, 0), np.append(shares, 0)
