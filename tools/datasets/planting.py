"""Ways to plant each kind of fault. They use plain patterns and lists, and nothing of ParaEval's.

A way returns the faulty output, or None if it does not apply to the segment.
"""

import random
import tomllib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import regex

from tools.datasets.faultless import Segment, translations

Way = Callable[[Segment], str | Segment | None]

_PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
_PIECE = regex.compile(r"\p{Han}{1,2}[^\w\s]*\s*|[^\s\p{Han}]+\s*")
"""A word with its marks, or about a word's worth of Chinese."""
_SENTENCE_END = regex.compile(r"(?<=\p{Ll}{3}[.!?] )(?=\p{Lu})|(?<=[。！？])(?=\p{Han})")
_CLAUSE_END = regex.compile(r", |[，；]")
_DIGITS = regex.compile(r"\d+")
_WHOLE = regex.compile(r"(?<![\d.,])[1-9]\d*(?![\d.,]*\d)")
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
_SHORTEST = 6
"""In pieces. A shorter output is not cut up."""


class Planter:
    def __init__(self, language: str, segments: Sequence[Segment], *, tuning: bool) -> None:
        self._language, self._segments, self._random = language, segments, random.Random(0)
        self._phrases = own = _PHRASES[language]
        self._preambles, self._notes = (own[key][not tuning :: 2] for key in ("preambles", "notes"))
        self._space, self._stop = ("", "。") if language == "zh" else (" ", ".")
        texts = " ".join([*chain(*segments), *translations()["en"], *translations()["en"].values()])
        self._common = set(regex.findall(r"\b\p{Ll}+\b", texts))
        self._foreign = {
            code: (by_source, sorted(by_source.values(), key=len))
            for code, by_source in translations().items()
            if code != language
        }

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
            "truncated": {
                "after a word": lambda own: self._cut(own, ""),
                "inside a word": lambda own: (cut := self._cut(own, "")) and cut[:-1],
                "with a stop or dots": lambda own: self._cut(own, pick([self._stop, "..."])),
                "after a clause": lambda own: self._cut_at(own, _CLAUSE_END, self._stop),
                "after a sentence": lambda own: self._cut_at(own, _SENTENCE_END, ""),
            },
            "added_text": {
                "preamble": lambda own: pick(self._preambles) + own.hypothesis,
                "note": lambda own: own.hypothesis + pick(self._notes),
                "unrelated sentence": self._add_sentence,
            },
            "number": {
                "another digit": lambda own: self._change(own, _DIGITS, self._other_digits),
                "another size": lambda own: self._change(own, _WHOLE, lambda old: old + "0"),
                "dropped": lambda own: self._change(own, regex.compile(r"\d[\d.,]*\d ?"), _drop),
                "another word": self._change_number_word,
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
        """The same source in another language if there is one, or else a text of like length."""
        same = [
            own_texts[own.source]
            for own_texts, _ in self._foreign.values()
            if own.source in own_texts
        ]
        if same:
            return self._random.choice(same)
        _, texts = self._random.choice(list(self._foreign.values()))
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

    def _cut(self, own: Segment, ending: str) -> str | None:
        pieces = _PIECE.findall(own.hypothesis)
        kept = round(len(pieces) * self._random.uniform(0.2, 0.75))
        return "".join(pieces[:kept]).rstrip() + ending if len(pieces) >= _SHORTEST else None

    def _cut_at(self, own: Segment, boundary: regex.Pattern[str], ending: str) -> str | None:
        text = own.hypothesis
        ends = [each.start() for each in boundary.finditer(text)]
        ends = [end for end in ends if 0.2 <= end / len(text) <= 0.75]
        return text[: self._random.choice(ends)].rstrip() + ending if ends else None

    def _add_sentence(self, own: Segment) -> str | None:
        other = _SENTENCE_END.split(self._random.choice(self._segments).hypothesis)[0].strip()
        if len(_PIECE.findall(other)) < _SHORTEST:
            return None
        return self._space.join(
            self._random.choice([(own.hypothesis, other), (other, own.hypothesis)])
        )

    def _change(
        self, own: Segment, pattern: regex.Pattern[str], change: Callable[[str], str]
    ) -> str | None:
        if not (found := list(pattern.finditer(own.hypothesis))):
            return None
        old = self._random.choice(found)
        return own.hypothesis[: old.start()] + change(old[0]) + own.hypothesis[old.end() :]

    def _other_digits(self, old: str) -> str:
        at = self._random.randrange(len(old))
        return old[:at] + self._random.choice("123456789".replace(old[at], "")) + old[at + 1 :]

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
        if self._language == "de":  # Nouns have capitals too, but not in the English source.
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


def _drop(_: str) -> str:
    return ""


def _rename(mark: str) -> str:
    return str(regex.sub(r"\w+", "x", mark, count=1))
