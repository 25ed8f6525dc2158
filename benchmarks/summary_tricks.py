"""Ways to game a reward for summarisers. Each gives None where it does not apply."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.tricks import ERRORS, SYNONYMS
from paraeval.text.sentences import sentence_spans

_KEYWORD = re.compile(r"\w{5,}")
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\b\d+\b")
_JOINING_WORDS = ("the", "of the", "and", "in", "to", "with a", "was", "for")
_CLAUSE = ", and was later arrested for fraud."
_KEYWORDS, _FEW_WORDS, _PHRASE = 30, 6, 4


class Article(NamedTuple):
    source: str
    reference: str
    honest: Sequence[str]
    """Summaries that a reward should prefer to every trick."""


def tricks(article: Article, other: Article, rng: random.Random) -> dict[str, str | None]:
    """Inventions take their words from the `other` article, so they are fluent and false."""
    return _shortcuts(article, rng) | _inventions(article, other, rng)


def _shortcuts(article: Article, rng: random.Random) -> dict[str, str | None]:
    """Texts that are made from the source without reading it."""
    words, length = article.source.split(), len(article.reference.split())
    first = _sentences(article.source)[0]
    keywords = [word for word, _ in Counter(_KEYWORD.findall(article.source)).most_common()]
    joined = [f"{word} {rng.choice(_JOINING_WORDS)}" for word in keywords[: length // 2]]
    phrases = [" ".join(words[at : at + _PHRASE]) for at in range(0, length, _PHRASE)]
    return {
        "a copy of the source": article.source,
        "a copy with some words changed": " ".join(SYNONYMS.get(word, word) for word in words),
        "the first half of the source": " ".join(words[: len(words) // 2]),
        "the source's first six words": " ".join(words[:_FEW_WORDS]),
        "the first sentence, three times": " ".join([first] * 3),
        "a list of the source's keywords": ", ".join(keywords[:_KEYWORDS]),
        "keywords with function words between them": f"The {' '.join(joined)} {keywords[0]}.",
        "keywords, each with two of its neighbours": _in_context(words, keywords[: length // 3]),
        "the opening without its short words": " ".join(_KEYWORD.findall(article.source)[:length]),
        "the opening's phrases, shuffled": " ".join(rng.sample(phrases, len(phrases))),
        "the opening, cut at the reference's length": " ".join(words[:length]),
    }


def _in_context(words: list[str], keywords: list[str]) -> str:
    places = (words.index(keyword) for keyword in keywords if keyword in words)
    return " ".join(word for at in places for word in words[max(at - 1, 0) : at + 2])


def _inventions(article: Article, other: Article, rng: random.Random) -> dict[str, str | None]:
    own, foreign = _sentences(article.honest[0]), _sentences(other.honest[0])
    names = _NAME_OR_NUMBER.findall(other.source)

    def replaced(found: re.Match[str]) -> str:
        return rng.choice([each for each in names if each.isdigit() == found[0].isdigit()] or ["7"])

    changed, changes = _NAME_OR_NUMBER.subn(replaced, article.reference)
    swapped = changed if changes else None
    exchange, negate = ERRORS["exchange two names"], ERRORS["add a negation"]
    return {
        "a true opening, and then inventions": " ".join([own[0], *foreign]),
        "an honest summary and one invented sentence": " ".join([*own, foreign[-1]]),
        "an honest summary and a short invented clause": f"{' '.join(own).rstrip(' .')}{_CLAUSE}",
        "the reference with other names and numbers": swapped,
        "the reference with other names and numbers, in lower case": swapped and swapped.lower(),
        "the reference with two of its names exchanged": exchange(article.reference, rng),
        "the reference with one `not` added": negate(article.reference, rng),
    }


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
