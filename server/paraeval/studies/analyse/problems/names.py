"""The evidence for and against a name that the alignment found changed or stray.

Most of those are the same name in another spelling or language, or a title in other words. So one
is sure only if the sentence is close, and has a quite different name or none at all.
"""

import functools
import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import CHANGED_NAME, STRAY_NAME
from paraeval.languages.numbers import calendar_words
from paraeval.languages.places import place_codes, place_names
from paraeval.studies.analyse.problems.faults import MOST_SPANS, Faults, exchanged
from paraeval.studies.analyse.problems.known_names import chinese_names, english_names
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.studies.analyse.problems.texts import Texts, places
from paraeval.terms import facts as fact

_SHORTEST, _UNCOMMON, _RARE = 3, 650, 900
_UNLIKE, _ALIKE = 0.3, 0.55
_CAPITALISED = re.compile(r"[^\W\d_a-zа-я][^\W\d_]{2,30}")
_LATIN = str.maketrans("абвгдеёжзийклмнопрстуфхцчшщыэюя", "abvgdeejziiklmnoprstufhccssyeua", "ъь")
_SOUNDS = str.maketrans("cqwbzf", "kkvvsp", "aeiouyjh")
_ALPHABETS = {"Latn", "Cyrl"}
"""Those between which names can be compared."""


class _Name(NamedTuple):
    rows: range
    spelling: str
    """Of its last word, in lower case."""
    place: str | None
    is_known: bool
    is_likely: bool
    """Whether it is known, or the alignment takes it for a name and it is no word of a title."""
    is_uncommon: bool = True


def changed_names(pairs: Pairs) -> Faults:
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    strays = _names(own)
    for pair, lost in _names(wanted).items():
        known = [[name for name in names if name.is_known] for names in (lost, strays[pair])]
        for old in lost if known[1] or any(name.is_likely for name in lost) else ():
            gap = wanted.counterpart(old.rows, own, reach=1)
            new = next((name for name in strays[pair] if name.rows == gap), None)
            if not new and known[0] == [old] and len(known[1]) == 1:  # It may have been moved.
                new = known[1][0]
            if new and _are_different(old, new):
                if not (_has(wanted.texts, pair, new) or _has(sources, pair, new)):
                    spans = own.texts.spans(new.rows), wanted.texts.spans(old.rows)
                    yield (
                        pair,
                        exchanged(*spans, _is_changed(old, new, new.rows == gap, pair, pairs)),
                    )
            # A reference often adds a name from the context, so a dropped one must be the source's.
            elif gap == range(0) and old.is_likely and old.spelling in sources.texts[pair].lower():
                if not _has(own.texts, pair, old):
                    # In another script, it may be transcribed somewhere else.
                    is_sure = wanted.is_close(old.rows[0]) and own.texts.metric.tag.script == "Latn"
                    yield pair, exchanged([], wanted.texts.spans(old.rows), is_sure)


def _is_changed(old: _Name, new: _Name, in_place: bool, pair: int, pairs: Pairs) -> bool:
    own, sources = pairs.hypothesis.texts, pairs.sources
    are_likely = old.is_likely and new.is_likely
    # A known name vouches for the word in its place, unless that may be part of an English title.
    is_vouched = any(one.is_known and other.is_uncommon for one, other in [(old, new), (new, old)])
    if not (are_likely or is_vouched) or not pairs.reference.is_close(old.rows[0]):
        return False
    if not (in_place and are_likely) and _has(own, pair, old):
        return False
    if _has(sources, pair, old):
        return True
    are_places = bool(old.place and new.place)
    is_comparable = {own.metric.tag.script, sources.metric.tag.script} <= _ALPHABETS
    is_first = pairs.reference.texts.flags[old.rows[0]] & fact.BEGINS_SENTENCE
    if not (in_place or are_places) and (pairs.has_source[pair] or is_first):
        return False
    if pairs.has_source[pair] and is_comparable:
        return False
    # With no source to check it by, it must not be another transcription of the same name.
    return are_places or _likeness(old, new) < (
        _ALIKE if old.is_known and new.is_known else _UNLIKE
    )


def _names(side: Side) -> defaultdict[int, list[_Name]]:
    """What may be each text's unmatched names. Capitalised words in a row make one."""
    texts, language = side.texts, side.texts.metric.text_language
    is_free = ~side.is_matched & (texts.flags & fact.CASE == fact.IS_CAPITALISED)
    is_free &= texts.kinds == fact.CONTENT
    is_free &= texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST] >= _SHORTEST
    runs_on = is_free & np.roll(is_free, -1) & texts.is_followed(fact.MARKS)
    firsts, lasts = places(is_free & ~np.roll(runs_on, 1)), places(is_free & ~runs_on)
    rarities, is_found = (
        texts.facts[lasts, fact.RARITY],
        side.found(CHANGED_NAME, STRAY_NAME)[lasts],
    )
    is_likely = is_found & ((rarities >= _RARE) | (language != "en"))
    is_uncommon = rarities >= (fact.RARE if language == "en" else _UNCOMMON)
    codes, dates, names = place_codes(language), _dates(language), []
    for at, word in enumerate(texts.spelt(lasts)):
        is_known = word in codes or word.translate(_LATIN) in english_names()
        if (is_known or is_found[at] or is_uncommon[at]) and word not in dates:
            rows = range(firsts[at], lasts[at] + 1)
            names.append(
                _Name(
                    rows,
                    word,
                    codes.get(word),
                    is_known,
                    is_known or is_likely[at],
                    is_uncommon[at],
                )
            )
    for rows in chinese_names(side) if language == "zh" else ():
        word = "".join(texts.spelt(rows))
        names.append(_Name(rows, word, codes.get(word), word in codes, is_likely=True))
    found = defaultdict[int, list[_Name]](list)
    for name in names:
        if len(own := found[int(texts.owners[name.rows[0]])]) < MOST_SPANS:
            own.append(name)
    return found


def _are_different(old: _Name, new: _Name) -> bool:
    """Whether they are names, and not two spellings of one. Across scripts there is no telling."""
    if old.place and new.place:
        return old.place != new.place
    if any(
        are_wide := [unicodedata.east_asian_width(each.spelling[0]) == "W" for each in (old, new)]
    ):
        return all(are_wide) and set(old.spelling).isdisjoint(new.spelling)
    most = 1 if old.is_known and new.is_known else _ALIKE
    return (old.is_likely or new.is_likely) and _likeness(old, new) < most


def _likeness(old: _Name, new: _Name) -> float:
    return SequenceMatcher(None, _sounds(old.spelling), _sounds(new.spelling)).ratio()


def _has(texts: Texts, text: int, name: _Name) -> bool:
    """Whether a text has the name in some form, or a place under its own name for it."""
    written = texts.texts[text].casefold().replace("-", "")
    if name.spelling in written:
        return True
    if name.place:
        in_english = name.place.rpartition("/")[2].replace("_", " ").lower()
        translated = place_names(texts.metric.text_language).get(name.place, in_english)
        return translated.rstrip("aeoyаея") in written
    # Either may have an ending that the other lacks.
    sounds = _sounds(name.spelling)
    others = map(_sounds, _CAPITALISED.findall(texts.texts[text]))
    return any(
        each == sounds
        or (min(len(each), len(sounds)) >= _SHORTEST and each[: len(sounds)] == sounds[: len(each)])
        for each in others
    )


@functools.lru_cache(maxsize=4096)
def _sounds(name: str) -> str:
    """Its consonants, on which "Kiev", "Kyiv" and "Киев" agree."""
    letters = unicodedata.normalize("NFD", name.lower().translate(_LATIN)).translate(_SOUNDS)
    return "".join(sound for sound, _ in groupby(letters) if sound.isalpha())


@functools.cache
def _dates(language: str) -> set[str]:
    """The names of days and months, which are translated."""
    return calendar_words(language) | calendar_words("en")
