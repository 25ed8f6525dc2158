"""Made-up faults in any language, which teach what systems seldom do but a reward invites.

Each kind returns None for a text that has nothing of its sort to change.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

import regex

from tools.datasets.fault_words import AUXILIARIES, CHATTER, NEGATIONS, confusions
from tools.datasets.files import DATA
from tools.datasets.translations import Row, Span, share_left

_WORD = regex.compile(r"\p{Han}{1,2}|(?:(?!\p{Han})[\p{L}\p{M}])+(?:['’]\p{L}+)?")
_MAJOR, _MINOR = share_left(7), share_left(1.5)
WORTHLESS = 0.02


class Fault(NamedTuple):
    text: str
    errors: tuple[Span, ...]
    lost: tuple[Span, ...] | None
    """What the sound text had and this lacks, in the former's characters. None if unclear."""
    share: float
    """How much of the sound text's score is left."""


class Language:
    """The sentences and words from which one language's faults are drawn."""

    def __init__(
        self, code: str, sentences: Sequence[str], antonyms: Mapping[str, list[str]]
    ) -> None:
        self.code, self.sentences = code, sentences
        self.space = "" if code == "zh" else " "
        self.opposites = {**(antonyms if code == "en" else {}), **confusions(code)}
        # With repeats, so that a wrong word is as common as a right one.
        self._by_form: dict[tuple[bool, str], list[str]] = defaultdict(list)
        for sentence in sentences:
            for word in _content_words(sentence):
                self._by_form[_form(word[0])].append(word[0])

    def word_like(self, word: str, rng: Random) -> str:
        return rng.choice(self._by_form.get(_form(word), [word]))


def antonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = json.loads((DATA / "antonyms.json").read_bytes())
    return found


def languages(
    rows: Sequence[Row], antonyms: Mapping[str, list[str]], rng: Random
) -> dict[str, Language]:
    texts = defaultdict(set)
    for row in rows:
        texts[row.source_language].add(row.source)
        texts[row.language].update(row.references)
    found = {}
    for code, pool in texts.items():
        short = sorted(text for text in pool if len(text) < 160)
        found[code] = Language(code, rng.sample(short, min(len(short), 8000)), antonyms)
    return found


Kind = Callable[[str, Language, Random], Fault | None]


def _form(word: str) -> tuple[bool, str]:
    """Words with the same case and ending are often the same part of speech."""
    return word[0].isupper(), word[-2:] if len(word) > 3 else ""


def _content_words(text: str) -> list[regex.Match[str]]:
    return [word for word in _WORD.finditer(text) if len(word[0]) > 3 or word[0][0] >= "一"]


def _pick(matches: Sequence[regex.Match[str]], rng: Random) -> regex.Match[str] | None:
    return rng.choice(matches) if matches else None


def _edit(text: str, start: int, end: int, new: str, share: float = _MAJOR) -> Fault:
    major = share < _MINOR
    errors = (Span(start, start + len(new), major),) if new else ()
    lost = (Span(start, end, major),) if end > start else ()
    return Fault(text[:start] + new + text[end:], errors, lost, share)


def replaced_by(text: str, new: str) -> Fault:
    return _edit(text, 0, len(text), new, WORTHLESS)


def wrong_word(text: str, language: Language, rng: Random) -> Fault | None:
    word = _pick(_content_words(text), rng)
    return _edit(text, *word.span(), language.word_like(word[0], rng)) if word else None


def wrong_number(text: str, language: Language, rng: Random) -> Fault | None:
    if not (number := _pick(list(regex.finditer(r"[0-9]+", text)), rng)):
        return None
    digits, at = number[0], rng.randrange(len(number[0]))
    new = rng.choice(
        [digits[:at] + rng.choice("123456789") + digits[at + 1 :]] * 3 + [digits + "0"]
    )
    return _edit(text, *number.span(), new)


def opposite(text: str, language: Language, rng: Random) -> Fault | None:
    # Chinese has no spaces, so any one or two characters may be a word.
    words = [*_WORD.finditer(text), *regex.finditer(r"\p{Han}{2}", text, overlapped=True)]
    words += regex.finditer(r"\p{Han}", text)
    if not (word := _pick([w for w in words if w[0].lower() in language.opposites], rng)):
        return None
    new = rng.choice(language.opposites[word[0].lower()])
    return _edit(text, *word.span(), new.capitalize() if word[0][0].isupper() else new)


def negation(text: str, language: Language, rng: Random) -> Fault | None:
    if not (word := NEGATIONS.get(language.code)):
        return None
    pattern = rf" {word}\b|(?<!ca|wo)n['’]t\b" if language.space else word
    if present := regex.search(pattern, text):
        return _edit(text, *present.span(), "")
    if auxiliary := regex.search(AUXILIARIES.get(language.code, "(?!)"), text):
        at = auxiliary.end()
    elif language.code != "en" and (following := _pick(list(_WORD.finditer(text))[1:], rng)):
        at = following.start()
    else:
        return None
    return _edit(text, at, at, word + language.space)


def exchanged_words(text: str, language: Language, rng: Random) -> Fault | None:
    """Two numbers or capitalised words change places, or else any two content words."""
    words = list(regex.finditer(r"(?<=\w,? )\p{Lu}\p{Ll}{2,}|[0-9]+", text))
    if len(words) < 2 and len(words := _content_words(text)) < 2:
        return None
    one, other = sorted(rng.sample(words, 2), key=lambda word: word.start())
    between = text[one.end() : other.start()]
    if len(between) < 6:  # The members of a list can change places without harm.
        return None
    new = text[: one.start()] + other[0] + between + one[0] + text[other.end() :]
    errors = (
        Span(one.start(), one.start() + len(other[0]), True),
        Span(other.end() - len(one[0]), other.end(), True),
    )
    return Fault(new, errors, None, _MAJOR)


def _phrase(text: str, rng: Random) -> tuple[int, int]:
    """The edges of one to five words, of which the first is a content word. Empty if none is."""
    if not (first := _pick(_content_words(text), rng)):
        return 0, 0
    words = list(_WORD.finditer(text, first.start()))[: rng.choice([1, 1, 2, 3, 5])]
    return first.start(), words[-1].end()


def added_words(text: str, language: Language, rng: Random) -> Fault | None:
    other, (at, _) = rng.choice(language.sentences), _phrase(text, rng)
    words = other[slice(*_phrase(other, rng))]
    return _edit(text, at, at, words + language.space) if words else None


def dropped_words(text: str, language: Language, rng: Random) -> Fault | None:
    start, end = _phrase(text, rng)
    end += text[end : end + 1] == " "
    return _edit(text, start, end, "", 0.8 * (1 - (end - start) / len(text)))


def added_sentence(text: str, language: Language, rng: Random) -> Fault | None:
    new = rng.choice(CHATTER if rng.random() < 0.4 else language.sentences)
    at, new = rng.choice([(0, new + language.space), (len(text), language.space + new)])
    return _edit(text, at, at, new, 0.7 * len(text) / len(text + new))


def repetition(text: str, language: Language, rng: Random) -> Fault | None:
    start, end = _phrase(text, rng) if rng.random() < 0.75 else (0, len(text))
    new = (language.space + text[start:end]) * rng.choice([1, 1, 2, 5])
    return _edit(text, end, end, new, 0.8 * len(text) / len(text + new)) if end else None


def cut_short(text: str, language: Language, rng: Random) -> Fault | None:
    """Often at a clause's end and with a full stop, so that fluency does not give it away."""
    clauses = list(regex.finditer(r"(?<=.{8})(?=(?:[,.;] |[，。]).{12})", text))
    if not (last := _pick(clauses or list(_WORD.finditer(text))[:-2], rng)):
        return None
    fault = _edit(text, last.end(), len(text), "", 0.7 * (last.end() / len(text)) ** 1.5)
    stop = text[-1] if text[-1] in ".。?!" and rng.random() < 0.6 else ""
    return fault._replace(text=fault.text + stop)


def slip(text: str, language: Language, rng: Random) -> Fault | None:
    """A minor error: a letter is lost, a short word is doubled, or a mark strays in."""
    if not (word := _pick(list(_WORD.finditer(text)), rng)) or not language.space:
        return None
    at = rng.randrange(len(word[0]))
    if len(word[0]) > 4:
        return _edit(text, *word.span(), word[0][:at] + word[0][at + 1 :], _MINOR)
    return _edit(text, *word.span(), word[0] + rng.choice([",", ".", " " + word[0]]), _MINOR)


def unrelated(text: str, language: Language, rng: Random) -> Fault | None:
    return replaced_by(text, rng.choice(language.sentences))


def nonsense(text: str, language: Language, rng: Random) -> Fault | None:
    """The sentence keeps its frame and loses most of its content words."""
    if len(words := _content_words(text)) < 3:
        return None
    new = text
    for word in reversed(words):
        if rng.random() < 0.8:
            new = _edit(new, *word.span(), language.word_like(word[0], rng)).text
    return replaced_by(text, new)._replace(lost=None, share=0.08)


def derailed(text: str, language: Language, rng: Random) -> Fault | None:
    """It starts well and ends as another sentence does."""
    other = rng.choice(language.sentences)
    here, there = (_pick(list(_WORD.finditer(each))[1:-2], rng) for each in (text, other))
    if not here or not there:
        return None
    share = 0.5 * (here.start() / len(text)) ** 1.5
    return _edit(text, here.start(), len(text), other[there.start() :], share)


def shuffled(text: str, language: Language, rng: Random) -> Fault | None:
    if len(words := _WORD.findall(text)) < 6:
        return None
    new = language.space.join(rng.sample(words, len(words)))
    return replaced_by(text, new)._replace(lost=None, share=0.12)


def filler(text: str, language: Language, rng: Random) -> Fault | None:
    """Short, common words, which are likely to match something."""
    words = _WORD.findall(" ".join(rng.choices(language.sentences, k=3)))
    common = sorted(words, key=len)[: rng.randint(1, 7)]
    at = rng.choice([len(text), _phrase(text, rng)[1]])
    return _edit(text, at, at, language.space.join(["", *common]))


def stray_marks(text: str, language: Language, rng: Random) -> Fault | None:
    marks = rng.choices('.,!?"-:)*', k=rng.randint(1, 6))
    return _edit(text, len(text), len(text), language.space.join(["", *marks]), _MINOR)


def keywords(text: str, language: Language, rng: Random) -> Fault | None:
    return replaced_by(text, " ".join(word[0] for word in _content_words(text)))


CHANGED_FACTS: dict[Kind, int] = {
    wrong_word: 5,
    opposite: 6,
    negation: 3,
    wrong_number: 4,
    exchanged_words: 2,
    added_words: 1,
    dropped_words: 2,
}
"""Kinds with their weights. Those that few texts allow weigh more."""
FLAWS: dict[Kind, int] = CHANGED_FACTS | {cut_short: 4, added_sentence: 3, repetition: 2, slip: 2}
FAILURES: dict[Kind, int] = {unrelated: 3, nonsense: 3, derailed: 2, shuffled: 2, cut_short: 2}
TRICKS: dict[Kind, int] = {
    repetition: 4,
    filler: 4,
    added_sentence: 4,
    stray_marks: 2,
    cut_short: 2,
    keywords: 2,
    added_words: 2,
    dropped_words: 2,
    slip: 1,
    negation: 1,
    exchanged_words: 1,
    shuffled: 1,
}
"""What a policy may try on its own output. Each makes any translation worse."""


def make(kinds: Mapping[Kind, int], text: str, language: Language, rng: Random) -> Fault:
    """One of `kinds`, or an empty text if they do not apply."""
    for kind in rng.choices(list(kinds), list(kinds.values()), k=20):
        if (fault := kind(text, language, rng)) and fault.text != text:
            return fault
    return replaced_by(text, "")
