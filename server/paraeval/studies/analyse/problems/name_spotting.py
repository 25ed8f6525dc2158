"""Which terms of a text are names.

`paraeval-mt++` takes a capital for a name. That is too much here, since "the Ministry" may well be
reworded, and too little in German, which capitalises every noun, and in Chinese, which has no case.
"""

import functools
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.arrays import Bools, Floats, IntMatrix, Ints
from paraeval.languages import language_facts
from paraeval.languages.numbers import calendar_words
from paraeval.languages.places import place_codes
from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.phrases import Phrases
from paraeval.studies.analyse.problems.texts import Texts, places
from paraeval.studies.analyse.problems.word_lists import chinese_places, lacks_english_plural
from paraeval.terms import facts as fact
from paraeval.terms.characters import JOINER
from paraeval.terms.facts import FLAGS, RARITY
from paraeval.terms.terms import read_terms
from paraeval.text.batch import Batch

_SHORTEST, _LONGEST = 3, 12
_LONGEST_UNKNOWN = 9
"""A longer noun that no list has is more likely a compound than a name."""
_RARE = 680
_NATIVE = 150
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
        is_rare = english[:, RARITY] >= _RARE
        lacks_plural = np.array(list(map(lacks_english_plural, words)), bool)
        is_shared &= (is_rare | lacks_plural) & (facts[:, FLAGS] & fact.BEGINS_SENTENCE == 0)
        is_name |= in_source[rows] | is_shared
        is_rare = in_source[rows] | (is_rare & lacks_plural)
    known, calendar = place_codes(language.code), _calendar(language.code)
    is_place = np.array([word in known for word in words], bool)
    is_date = np.array([word in calendar for word in words], bool)
    is_rare &= facts[:, fact.LAST] - facts[:, fact.FIRST] <= _LONGEST
    is_sure = is_place | (~is_date & (is_known | (is_name & is_rare)))
    return [
        Name(range(rows[at], rows[at] + 1), words[at], bool(is_sure[at]), bool(is_place[at]))
        for at in places(is_name | is_sure)
    ]


def unspaced_names(texts: Texts, chosen: Bools) -> list[Name]:
    """The names without spaces of which half or more is chosen, and places of which any is."""
    if not texts.metric.tag.is_unspaced:
        return []
    firsts, ends, are_places = texts.shared(_unspaced_bounds)
    before = np.append(0, chosen.cumsum())
    counts = before[ends] - before[firsts]
    kept = places(np.where(are_places, counts > 0, 2 * counts >= ends - firsts))
    spans = list(map(range, firsts[kept].tolist(), ends[kept].tolist()))
    characters = iter(texts.spelt(list(chain(*spans))))
    return [
        Name(rows, "".join(islice(characters, len(rows))), is_sure=True, is_place=bool(is_place))
        for rows, is_place in zip(spans, are_places[kept].tolist(), strict=True)
    ]


def _unspaced_bounds(texts: Texts) -> tuple[Ints, Ints, Ints]:
    """Return each name's first row, the row after it, and whether it is a listed place.

    Other foreign names are spelt with the same few characters as foreign places.
    """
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
    firsts, lasts = np.flatnonzero(np.diff(runs_on, prepend=False, append=False)).reshape(-1, 2).T
    before = np.append(0, odds.cumsum())
    is_name = before[lasts + 1] - before[firsts] >= _TRANSCRIBED
    is_name &= texts.ids[firsts] != texts.ids[lasts]  # Not 哈哈.
    bounds = [(rows.start, rows.stop, 1) for rows in found]
    bounds += zip(firsts[is_name], lasts[is_name] + 1, repeat(0))
    starts, ends, are_places = np.array(bounds, np.int64).reshape(-1, 3).T
    return starts, ends, are_places


def _are_capitalised(texts: Texts) -> Bools:
    letters = texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST]
    is_word = (texts.kinds == fact.CONTENT) & (letters >= _SHORTEST)
    chosen: Bools = is_word & texts.has(fact.IS_CAPITALISED) & ~texts.has(fact.HAS_INNER_CAPITAL)
    return chosen


def _in_english(words: list[str]) -> IntMatrix:
    """Return [words, FACTS], as the English lexicon has them."""
    terms = read_terms(Batch([*words, "end"]), knowledge_of(None, "en").lexicon, "newline")
    return terms.facts[terms.offsets[:-2]]


_calendar = functools.cache(calendar_words)


@functools.lru_cache(maxsize=16)
def _places(metric: Plus) -> tuple[Phrases, Ints, Floats]:
    """The places' names, the ids of their characters in order, and the log of each one's share."""
    texts = Texts(sorted(place_codes(metric.text_language)), metric)
    characters, counts = np.unique(texts.ids, return_counts=True)
    shares = np.log(counts / max(counts.sum(), 1))
    if metric.text_language == "zh":  # Its own places say nothing of how foreign names are spelt.
        texts = Texts([*texts.given, *chinese_places()], metric)
    return Phrases(texts), np.append(characters, 0), np.append(shares, 0)
