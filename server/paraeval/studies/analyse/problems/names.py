"""The evidence for and against a name that the alignment found changed or stray.

Most of those are the same name in another spelling or language, or a title in other words. So one
is sure only if the sentence is close, and has a quite different name or none at all.
"""

import functools
import re
import unicodedata
from difflib import SequenceMatcher
from itertools import groupby

from paraeval.languages.places import place_names
from paraeval.studies.analyse.problems.faults import Faults, exchanged
from paraeval.studies.analyse.problems.name_spotting import Name, in_latin, unmatched_names
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.terms.facts import BEGINS_SENTENCE

_UNLIKE, _ALIKE = 0.3, 0.55
_LONGEST = 30
_SENTENCE, _FEW = 20, 0.25
"""The terms on either side of a name that no source backs, and the share that may differ."""
_CAPITALISED = re.compile(r"[^\W\d_a-zа-я][^\W\d_]{2,30}")
_SOUNDS, _ROOT = str.maketrans("cqwbzf", "kkvvsp", "aeiouyjh"), 3
_ALPHABETS = {"Latn", "Cyrl"}
"""Those between which names can be compared."""


def changed_names(pairs: Pairs) -> Faults:
    own, wanted, sources = pairs.hypothesis, pairs.reference, pairs.sources
    strays = unmatched_names(own)
    for pair, lost in unmatched_names(wanted).items():
        known = [[name for name in names if name.is_known] for names in (lost, strays[pair])]
        for old in (name for name in lost if name.is_likely or known[1]):
            gap = wanted.counterpart(old.rows, own, reach=1)
            new = next((name for name in strays[pair] if name.rows == gap), None)
            if not new and known[0] == [old] and len(known[1]) == 1:  # It may have been moved.
                new = known[1][0]
            if new and _are_different(old, new):
                if not (_has(wanted.texts, pair, new) or _has(sources, pair, new)):
                    spans = own.texts.spans(new.rows), wanted.texts.spans(old.rows)
                    is_sure = _is_changed(old, new, new.rows == gap, pair, pairs)
                    yield pair, exchanged(*spans, is_sure)
            elif gap == range(0) and old.is_likely and not _has(own.texts, pair, old):
                # A reference often adds a name from the context, and another script transcribes it.
                is_sure = wanted.is_close(old.rows[0]) and own.texts.metric.tag.script == "Latn"
                if old.spelling in sources.texts[pair].lower():
                    yield pair, exchanged([], wanted.texts.spans(old.rows), is_sure)


def _is_changed(old: Name, new: Name, in_place: bool, pair: int, pairs: Pairs) -> bool:
    own, wanted, sources = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    are_likely, are_places = old.is_likely and new.is_likely, bool(old.place and new.place)
    # A known name vouches for an uncommon word in its place.
    is_vouched = (old.is_known and new.is_uncommon) or (new.is_known and old.is_uncommon)
    if not (are_likely or is_vouched) or not pairs.reference.is_close(old.rows[0]):
        return False
    if not (in_place and are_likely) and _has(own, pair, old):
        return False
    if _has(sources, pair, old):  # An everyday word in its place may be its translation.
        return old.is_known or new.is_known or new.is_uncommon
    has_source, is_first = pairs.has_source[pair], wanted.flags[old.rows[0]] & BEGINS_SENTENCE
    if has_source and {own.metric.tag.script, sources.metric.tag.script} <= _ALPHABETS:
        return False
    # With no source to check it by, it may be the same name, translated or transcribed otherwise.
    if not (old.is_known or new.is_known or own.metric.tag.code in ("en", "zh")):
        return False
    differences = len(pairs.hypothesis.unmatched_around(new.rows[0], _SENTENCE)) - len(new.rows)
    if not are_places and differences > _FEW * len(own.around(new.rows[0], _SENTENCE)):
        return False
    may_be_transcribed = own.metric.tag.code == "en" and not (old.is_known and new.is_known)
    is_unlike = _likeness(old, new) < (_UNLIKE if may_be_transcribed else _ALIKE)
    return are_places or (is_unlike and (in_place or not (has_source or is_first)))


def _are_different(old: Name, new: Name) -> bool:
    """Whether they are names, and not two spellings of one. Across scripts there is no telling."""
    if old.place and new.place:
        return old.place != new.place
    are_chinese = [unicodedata.east_asian_width(name.spelling[0]) == "W" for name in (old, new)]
    if any(are_chinese):
        return all(are_chinese) and set(old.spelling).isdisjoint(new.spelling)
    most = 1 if old.is_known and new.is_known else _ALIKE
    return (old.is_likely or new.is_likely) and _likeness(old, new) < most


def _has(texts: Texts, text: int, name: Name) -> bool:
    """Whether a text has the name with any ending, or a place under its own name for it."""
    written = texts.texts[text].casefold().replace("-", "")
    if name.spelling in written:
        return True
    if name.place:
        in_english = name.place.rpartition("/")[2].replace("_", " ").lower()
        translated = place_names(texts.metric.text_language).get(name.place, in_english)
        return translated.rstrip("aeoyаея") in written
    for word in _CAPITALISED.findall(texts.texts[text]):
        shorter, longer = sorted(map(_sounds, (word, name.spelling)), key=len)
        if shorter == longer or (len(shorter) >= _ROOT and longer.startswith(shorter)):
            return True
    return False


def _likeness(old: Name, new: Name) -> float:
    return SequenceMatcher(None, _sounds(old.spelling), _sounds(new.spelling)).ratio()


@functools.lru_cache(maxsize=4096)
def _sounds(name: str) -> str:
    """Its first consonants, on which "Kiev", "Kyiv" and "Киев" agree."""
    return "".join(sound for sound, _ in groupby(in_latin(name[:_LONGEST]).translate(_SOUNDS)))
