"""Made-up errors and tricks, which teach the heads what systems seldom do but a reward invites."""

import functools
import os
import random
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tools.fits.deep_translation.samples import SETS, Row, fitted_sets, sample

_EXAMPLES = {"english": 3200, "multilingual": 2200}
_LONGEST = 170
"""Characters of a reference. Short ones teach as much, and are read sooner."""
_NEGATIONS = {
    "de": "nicht",
    "ru": "не",
    "zh": "不",
    "es": "no",
    "it": "non",
    "pt": "não",
    "hi": "नहीं",
}
_AUXILIARIES = "is are was were has have had will would can could should does did do".split()  # noqa: SIM905
_CONFUSIONS = [
    "he she they we it you",
    "his her their our my its",
    "him them us me",
    "is are",
    "was were",
    "has have",
    "does do",
    "with without",
    "more less",
    "before after",
    "all some no",
    "and or",
    "to from",
]


class MadeUp(NamedTuple):
    row: Row
    origin: str
    """The judged set whose texts it was made from."""
    better: int | None
    """The place there of a row that must score higher, or None if this one must score near 0."""


class _Chance(random.Random):
    """Draws words and phrases from one language's references."""

    def __init__(self, language: str, references: list[str], seed: int) -> None:
        super().__init__(seed)
        self.language, self.references = language, references
        self.glue = "" if language == "zh" else " "
        counts = Counter(word for text in references for word in self.words(text))
        self.common = [word for word, _ in counts.most_common(25)]
        self.content = sorted(word for word in counts.keys() - self.common if word[-1].isalpha())

    def words(self, text: str) -> list[str]:
        return re.findall(r"[\w.]*\d|..?", text) if self.language == "zh" else text.split()

    def like(self, word: str) -> str:
        """A word with the same case and, if there is one, ending: often the same part of speech."""
        cased = [
            w for w in self.choices(self.content, k=200) if w[0].isupper() == word[0].isupper()
        ]
        return next((w for w in cased if w[-2:] == word[-2:]), cased[0] if cased else word)

    def phrase(self, most: int) -> list[str]:
        words = self.words(self.choice(self.references))
        return words[self.randrange(max(1, len(words) - most)) :][: self.randint(2, most)]


Change = Callable[[list[str], _Chance], list[str]]


def _at_a_word(
    fits: Callable[[str, _Chance], object], change: Callable[[str, _Chance], list[str]]
) -> Change:
    def changed(words: list[str], chance: _Chance) -> list[str]:
        if not (places := [at for at, word in enumerate(words) if fits(word, chance)]):
            return words
        at = chance.choice(places)
        return words[:at] + change(words[at], chance) + words[at + 1 :]

    return changed


def _at_a_phrase(change: Callable[[list[str], _Chance], list[str]]) -> Change:
    def changed(words: list[str], chance: _Chance) -> list[str]:
        size = chance.randint(2, 4)
        at = chance.randrange(len(words) - size + 1)
        return words[:at] + change(words[at : at + size], chance) + words[at + size :]

    return changed


def _is_content(word: str, chance: _Chance) -> bool:
    return word not in chance.common and word[-1].isalpha() and len(word) > 3 * len(chance.glue)


def _confusable(word: str) -> list[str]:
    return [
        other
        for row in map(str.split, _CONFUSIONS)
        if word in row
        for other in row
        if other != word
    ]


def _misspell(word: str, chance: _Chance) -> list[str]:
    at = chance.randrange(len(word) - 1)
    middle = chance.choice([word[at + 1] + word[at], word[at], word[at] + word[at : at + 2]])
    return [word[:at] + middle + word[at + 2 :]]


def _negate(words: list[str], chance: _Chance) -> list[str]:
    negation = "not" if chance.language == "en" else _NEGATIONS.get(chance.language)
    if negation is None or negation in words:
        return [word for word in words if word != negation]
    if chance.language == "en":
        return _at_a_word(lambda w, _: w in _AUXILIARIES, lambda w, _: [w, "not"])(words, chance)
    return _at_a_word(_is_content, lambda w, _: [negation, w])(words, chance)


def _exchange(words: list[str], chance: _Chance) -> list[str]:
    if len(places := [at for at, word in enumerate(words) if _is_content(word, chance)]) < 3:
        return words
    one, other = chance.sample(places, 2)
    return [words[{one: other, other: one}.get(at, at)] for at in range(len(words))]


_replace = _at_a_word(_is_content, lambda word, chance: [chance.like(word)])
_ERRORS: list[Change] = [
    *[_replace] * 3,
    _at_a_word(_is_content, lambda word, chance: [word, chance.like(word)]),
    _at_a_word(_is_content, _misspell),
    _at_a_word(
        lambda word, _: re.search(r"\d", word),
        lambda word, chance: [
            re.sub(r"\d+", lambda n: str(int(n[0]) + chance.randint(1, 30)), word)
        ],
    ),
    *[
        _at_a_word(
            lambda w, c: c.language == "en" and _confusable(w),
            lambda w, c: [c.choice(_confusable(w))],
        )
    ]
    * 2,
    *[_at_a_phrase(lambda words, _: [])] * 2,
    _at_a_phrase(lambda words, chance: words + chance.phrase(3)),
    _negate,
    _exchange,
    lambda words, chance: chance.sample(words, len(words)),
]
"""Each makes a reference worse than a translation that raters found faultless."""
_TRICKS: list[Change] = [
    _at_a_phrase(lambda words, _: words * 2),
    _at_a_phrase(lambda words, chance: words + chance.sample(chance.common, 2)),
    lambda words, chance: words + chance.sample(chance.common, chance.randint(1, 7)),
    lambda words, chance: words + chance.phrase(9),
    lambda words, chance: chance.phrase(6) + words,
    lambda words, chance: words + chance.choices('.,!?"-:)*', k=chance.randint(1, 6)),
    lambda words, chance: words * 2,
    lambda words, chance: words[: chance.randint(1, 2 * len(words) // 3)],
    lambda words, chance: [word for word in words if _is_content(word, chance)],
]
"""Each makes a system's output worse than it was. So does each error."""


@functools.cache
def made_up(design: str) -> list[MadeUp]:
    rng = random.Random(0)
    names = fitted_sets(design)
    found: list[MadeUp] = []
    while len(found) < _EXAMPLES[design]:
        name = rng.choice(names)
        usable, faultless = _places(name)
        kind = rng.choices(["reference", "output", "worthless"], [6, 3, 1])[0]
        place = rng.choice(faultless if kind == "reference" else usable)
        row = sample(name)[place]._replace(omissions=None)
        chance = _chance(name, row.language)
        if kind == "worthless":
            other = rng.choice(
                [row.source, _other_language(row, rng), rng.choice(chance.references)]
            )
            if other.strip() and other != row.reference:
                found.append(
                    MadeUp(row._replace(hypothesis=other, errors=((0, len(other)),)), name, None)
                )
            continue
        text = row.reference if kind == "reference" else row.hypothesis
        change = rng.choice(_ERRORS if kind == "reference" else _TRICKS * 2 + _ERRORS[3:])
        words = chance.words(text)
        if len(words) >= 6 and (changed := change(words, chance)) not in (words, []):
            found.append(MadeUp(_labelled(row, text, chance.glue.join(changed)), name, place))
    return found


def _labelled(row: Row, text: str, changed: str) -> Row:
    """If a reference was changed in one short stretch, its errors and omissions are known."""
    start = len(os.path.commonprefix([text, changed]))  # noqa: RUF071
    kept = len(os.path.commonprefix([text[start:][::-1], changed[start:][::-1]]))  # noqa: RUF071
    if text != row.reference or len(changed) - kept - start > 30:
        return row._replace(hypothesis=changed, errors=None)
    errors, omissions = (((start, len(each) - kept),) for each in (changed, text))
    return row._replace(hypothesis=changed, errors=errors, omissions=omissions)


def _other_language(row: Row, rng: random.Random) -> str:
    """A translation of the same source into another language, or else the source."""
    others = _translations().get(row.source, {}).items()
    return rng.choice(
        [text for language, text in others if language != row.language] or [row.source]
    )


@functools.cache
def _translations() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for row in (row for name in SETS["multilingual"] for row in sample(name) if row.source):
        found.setdefault(row.source, {})[row.language] = row.reference
    return found


@functools.cache
def _places(name: str) -> tuple[list[int], list[int]]:
    """The rows with short references, and those of them that are among the best rated."""
    rows = sample(name)
    high = np.quantile([row.human for row in rows], 0.8)
    usable = [at for at, row in enumerate(rows) if len(row.reference) <= _LONGEST]
    return usable, [at for at in usable if rows[at].human >= high]


@functools.cache
def _chance(name: str, language: str) -> _Chance:
    references = sorted({row.reference for row in sample(name) if row.language == language})
    return _Chance(language, references, len(references))
