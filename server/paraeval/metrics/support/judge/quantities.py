"""A text's numbers as people read them: with their bounds, their directions and their owners."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.metrics.support.recognisers.features import LIGHT
from paraeval.metrics.support.recognisers.support import information
from paraeval.terms import facts as fact

_WORDS = tomllib.loads(Path(__file__).with_name("quantities.toml").read_text("utf-8"))
_LEAD, _REACH = 48, 3
"""How many characters before a number may qualify it, and how many terms may say whose it is."""
_DIRECTIONS = {"up": "up", "plus": "up", "down": "down", "less": "down"}
_YEAR = re.compile(r"(?:19|20)\d\d")


def _either(kind: str) -> str:
    named = (f"(?P<{name}>{words})" for name, words in _WORDS[kind].items())
    return "|".join(named).replace("\n", "")


_BEFORE = re.compile(
    rf"(?:(?:{_either('directions')})\s*(?:(?:of|del?|una?) )?)?(?:(?:{_either('links')})\s*)?"
    rf"(?:(?:just )?(?:{_either('bounds')})\s*)?(?P<plus>(?<![\w%])\+)?(?:[A-Z]{{0,2}}[$€£¥] ?)?$",
    re.I,
)
_AFTER = re.compile(
    rf"(?:(?P<share> ?%| per ?cent| prozent)| ?[€°]| degrees?)?(?:{_either('late_bounds')}"
    rf"| ?(?:{_either('directions')}|{_either('late_directions')})(?! ?(?:\d|from|to)))?",
    re.I,
)
_SCALE = re.compile(rf"\s?({'|'.join(_WORDS['scales'])})\b")


class Quantity(NamedTuple):
    term: int
    stem: int
    terms: range
    """The number, with the words that qualify it."""
    written: str
    size: float
    is_negative: bool
    bound: str | None
    bound_words: str
    direction: str | None
    link: str | None
    """Whether something moved `by` it, `to` it or `from` it."""
    unit: int | None
    """The stem that follows it."""
    has_measure: bool
    """Whether that is a unit such as `%` or "km", and not just what is counted."""
    is_share: bool
    owners: set[int]
    """The stems of the telling words just before it."""
    context: set[int]
    """The stems of the content words and the years on both sides of it."""


def read_quantities(text: str, facts: Ints, spans: Ints) -> Iterator[Quantity]:
    """`facts` is [terms, FACTS], and `spans` is [terms, 2], in characters."""
    kinds, stems, flags = facts.T[[fact.KIND, fact.STEM, fact.FLAGS]]
    is_content, sentences = kinds == fact.CONTENT, (flags & fact.BEGINS_SENTENCE > 0).cumsum()
    is_telling = is_content & (information(facts) > LIGHT)
    is_year = np.array([bool(_YEAR.fullmatch(text, *span)) for span in spans.tolist()], np.bool_)

    def stems_of(kept: Bools, term: int, first: int, end: int) -> set[int]:
        near = slice(max(0, first), end)
        return set(stems[near][kept[near] & (sentences[near] == sentences[term])].tolist())

    for term in np.flatnonzero((kinds == fact.NUMBER) & (flags & fact.HAS_VALUE > 0)).tolist():
        (start, end), value = spans[term].tolist(), float(facts[term, fact.VALUE].view(float))
        before, after = _BEFORE.search(text, max(0, start - _LEAD), start), _AFTER.match(text, end)
        assert before and after  # Every part of each is optional.
        said = [name for own in (before, after) for name, part in own.groupdict().items() if part]
        first, scale = (
            min(term, int((spans[:, 1] <= before.start()).sum())),
            _SCALE.match(text, end),
        )
        following = min(term + 1 + bool(scale), len(kinds))
        bound = next(
            (name for name in said if name in _WORDS["bounds"] and not is_year[term]), None
        )
        kind = kinds[following] if following < len(kinds) else fact.FUNCTION
        yield Quantity(
            term,
            int(stems[term]),
            range(first, following),
            text[start : scale.end() if scale else end],
            abs(value) * (_WORDS["scales"][scale[1]] if scale else 1),
            value < 0,
            bound,
            before[bound] or "" if bound else "",
            next((_DIRECTIONS[name] for name in said if name in _DIRECTIONS), None),
            next((name for name in said if name in _WORDS["links"]), None),
            None if kind == fact.FUNCTION else int(stems[following]),
            bool(kind == fact.MEASURE),
            "share" in said,
            stems_of(is_telling, term, first - _REACH, first),
            stems_of(is_content | is_year, term, first - _REACH, following + _REACH),
        )
