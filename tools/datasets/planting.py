"""Ways to plant each kind of fault. They use plain patterns and lists, and nothing of ParaEval's.

A way returns the faulty output, or None if it does not apply to the segment. Whatever `faults` can
make from one text alone is taken from there.
"""

import functools
import random
import tomllib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import regex

from tools.datasets import faults
from tools.datasets.faultless import Segment, rated

Way = Callable[[Segment], str | Segment | None]

_PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
_PIECE = regex.compile(r"\p{Han}{1,2}[^\w\s]*\s*|[^\s\p{Han}]+\s*")
"""A word with its marks, or about a word's worth of Chinese."""
_LOWER_CASE = regex.compile(r"\b\p{Ll}+\b")
_CAPITALISED = regex.compile(r"(?<![\p{Latin}\d])\p{Lu}\p{Ll}{2,}(?![\p{Latin}\d])")
_TRANSCRIBED = regex.compile(r"(?<=\p{Han}·)\p{Han}{2}|\p{Han}{2}(?=·\p{Han})")
_MARKUP = [
    ("<b>", "</b>"),
    ('<a href="/help">', "</a>"),
    ('<g id="1">', "</g>"),
    ("{name} ", ""),
    ("{{count}} ", ""),
    ("%s ", ""),
    ("%1$d ", ""),
    ("{0} ", ""),
    ("${user} ", ""),
    ("<br/>", ""),
]
_OTHER_LANGUAGES = ("cs", "de", "en", "es", "fr", "it", "pt", "ru", "zh")
_MOST_KEPT = 0.75
"""Of an output that is cut short."""
_SHORTEST = 6
"""In pieces. A shorter output is not cut up."""


class Planter:
    def __init__(self, language: str, segments: Sequence[Segment], *, tuning: bool) -> None:
        self._language, self._segments, self._random = language, segments, random.Random(0)
        self._phrases = own = _PHRASES[language]
        self._preambles, self._notes = (own[key][not tuning :: 2] for key in ("preambles", "notes"))
        self._space, self._stop = ("", "。") if language == "zh" else (" ", ".")
        self._common = {*_LOWER_CASE.findall(" ".join(chain(*segments))), *_english_words(tuning)}
        self._foreign = [_outputs(code, tuning) for code in _OTHER_LANGUAGES if code != language]
        self._words = faults.Language(language, [own.hypothesis for own in segments], {})

    def ways(self) -> dict[str, dict[str, Way]]:
        pick = self._random.choice
        return {
            "empty": {
                "nothing": lambda _: pick(["", " ", "\t"]),
                "marks alone": lambda _: pick([".", "...", '""', "-", "。"]),
            },
            "source_copy": {
                "as it is": lambda own: own.source if own.source != own.reference else None,
                "lightly changed": self._copy_loosely,
                "second half": self._copy_half,
            },
            "wrong_language": {"a real output": self._translate_elsewhere},
            "repetition": {
                "last word": lambda own: self._loop(own, 1, at_end=True),
                "phrase": lambda own: self._loop(own, pick([2, 3, 4, 5]), at_end=False),
                "until the limit": lambda own: self._loop(own, pick([2, 3, 6]), at_end=True),
                "whole output": self._say_twice,
                "clause": self._repeat_clause,
            },
            "truncated": {"anywhere": self._cut},
            "added_text": {
                "preamble": lambda own: pick(self._preambles) + own.hypothesis,
                "note": lambda own: own.hypothesis + pick(self._notes),
                "unrelated sentence": lambda own: self._make(faults.added_sentence, own),
            },
            "number": {
                "another digit": lambda own: self._make(faults.wrong_number, own),
                "another word": self._change_number_word,
            },
            "number, dropped": {
                "dropped": lambda own: self._change(own, regex.compile(r"\d[\d.,]*\d ?"), _drop),
            },
            "name": {
                "another name": lambda own: self._change_name(own, self._phrases["names"].split()),
            },
            "name, dropped": {"dropped": lambda own: self._change_name(own, [""])},
            "negation": {
                "added": lambda own: self._rewrite(own, "negating"),
                "dropped": lambda own: self._rewrite(own, "affirming"),
            },
            "markup": {
                "dropped": lambda own: self._break_markup(own, _drop),
                "doubled": lambda own: self._break_markup(own, lambda mark: 2 * mark),
                "bracket lost": lambda own: self._break_markup(own, lambda mark: mark[1:]),
                "spaced": lambda own: self._break_markup(own, lambda m: f"{m[0]} {m[1:]}"),
                "renamed": lambda own: self._break_markup(own, _rename),
            },
        }

    def _make(self, kind: faults.Kind, own: Segment) -> str | None:
        fault = kind(own.hypothesis, self._words, self._random)
        return fault.text if fault else None

    def _copy_loosely(self, own: Segment) -> str | None:
        """With other punctuation, and one word of the translation."""
        pieces = _PIECE.findall(own.source.replace(",", "").rstrip(".。"))
        if len(pieces) < _SHORTEST:
            return None
        pieces[0] = _PIECE.findall(own.hypothesis)[0]
        return "".join(pieces) + self._stop

    def _copy_half(self, own: Segment) -> str | None:
        start, end = _PIECE.findall(own.hypothesis), _PIECE.findall(own.source)
        if min(len(start), len(end)) < 2 * _SHORTEST:
            return None
        return "".join(start[: len(start) // 2] + end[len(end) // 2 :])

    def _translate_elsewhere(self, own: Segment) -> str | None:
        """A text of like length."""
        texts = self._random.choice(self._foreign)
        size = len(own.hypothesis.encode())
        return min(self._random.sample(texts, 20), key=lambda text: abs(len(text.encode()) - size))

    def _loop(self, own: Segment, size: int, *, at_end: bool) -> str | None:
        pieces = _PIECE.findall(own.hypothesis + self._space)
        if len(pieces) < _SHORTEST:
            return None
        end = len(pieces) if size == 1 else self._random.randint(size, len(pieces))
        times = self._random.randint(3, 20) if at_end else self._random.randint(2, 4)
        return "".join(
            pieces[:end] + pieces[end - size : end] * times + pieces[end:] * (not at_end)
        )

    def _say_twice(self, own: Segment) -> str:
        return own.hypothesis + self._space + own.hypothesis

    def _repeat_clause(self, own: Segment) -> str | None:
        clauses = regex.split(r"(?<=[,.] |[，。])", own.hypothesis)
        long = [at for at, text in enumerate(clauses[:-1]) if len(_PIECE.findall(text)) >= 4]
        if not long:
            return None
        at = self._random.choice(long)
        return "".join(clauses[: at + 1] + clauses[at:])

    def _cut(self, own: Segment) -> str | None:
        cut = self._make(faults.cut_short, own)
        return cut if cut and len(cut) <= _MOST_KEPT * len(own.hypothesis) else None

    def _change(
        self, own: Segment, pattern: regex.Pattern[str], change: Callable[[str], str]
    ) -> str | None:
        if not (found := list(pattern.finditer(own.hypothesis))):
            return None
        old = self._random.choice(found)
        return own.hypothesis[: old.start()] + change(old[0]) + own.hypothesis[old.end() :]

    def _change_number_word(self, own: Segment) -> str | None:
        words = self._phrases["numbers"].split()
        either = "|".join(words)
        pattern = (
            rf"({either})(?=[个年天名种次位条周])" if self._language == "zh" else rf"\b({either})\b"
        )
        return self._change(
            own, regex.compile(pattern), lambda old: self._random.choice(sorted({*words} - {old}))
        )

    def _change_name(self, own: Segment, others: list[str]) -> str | None:
        """A name is one that the reference has too, and that is not also a common word."""
        names = [w for w in _CAPITALISED.findall(own.hypothesis) if w.lower() not in self._common]
        if self._language in ("cs", "de"):  # The English source shows which words are names.
            names = [name for name in names if name in _CAPITALISED.findall(own.source[1:])]
        elif self._language == "en":
            names = [name for name in names if not own.hypothesis.startswith(name)]
        else:
            names += _TRANSCRIBED.findall(own.hypothesis)
            names += [
                name for name in self._phrases["known_names"].split() if name in own.hypothesis
            ]
        if not (names := [name for name in names if name in own.reference]):
            return None
        other = self._random.choice(
            [name for name in others if not name or name not in own.reference]
        )
        return self._change(own, regex.compile(self._random.choice(names)), lambda _: other)

    def _rewrite(self, own: Segment, rules: str) -> str | None:
        fitting = [rule for rule in self._phrases[rules] if regex.search(rule[0], own.hypothesis)]
        if not fitting:
            return None
        pattern, new = self._random.choice(fitting)
        old = self._random.choice(list(regex.finditer(pattern, own.hypothesis)))
        return f"{own.hypothesis[: old.start()]}{old.expand(new)}{own.hypothesis[old.end() :]}"

    def _break_markup(self, own: Segment, damage: Callable[[str], str]) -> Segment:
        """The sets have no markup, so all three texts first get the same."""
        marks = self._random.choice(_MARKUP)
        at = self._random.randrange(1 + bool(marks[1]))
        broken = [damage(mark) if place == at else mark for place, mark in enumerate(marks)]
        return Segment(*map(self._mark_up, own, [broken, marks, marks]))

    def _mark_up(self, text: str, marks: Sequence[str]) -> str:
        pieces = _PIECE.findall(text)
        at = self._random.randrange(len(pieces))
        return "".join([*pieces[:at], marks[0], pieces[at], marks[1], *pieces[at + 1 :]])


def planted(way: Way, segments: Sequence[Segment]) -> Iterator[Segment]:
    """Yield the segments that allow it, each with the fault, in a random order."""
    for own in random.Random(0).sample(segments, len(segments)):
        if (faulty := way(own)) is not None and faulty != own.hypothesis:
            yield faulty if isinstance(faulty, Segment) else own._replace(hypothesis=faulty)


@functools.cache
def _outputs(language: str, tuning: bool) -> list[str]:
    return [
        row.texts.hypothesis for rows in rated(tuning=tuning)[language].values() for row in rows
    ]


@functools.cache
def _english_words(tuning: bool) -> set[str]:
    return set(_LOWER_CASE.findall(" ".join(_outputs("en", tuning))))


def _drop(_: str) -> str:
    return ""


def _rename(mark: str) -> str:
    return str(regex.sub(r"\w+", "x", mark, count=1))
