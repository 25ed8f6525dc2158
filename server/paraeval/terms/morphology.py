"""The stems of the graded metrics, and words that are negated by an affix."""

import functools
import re

import Stemmer

from paraeval.languages import Language


def snowball_stems(words: list[str], language: Language) -> list[str]:
    """The words as they are if the language has no stemmer."""
    if not has_stemmer(language):
        return words
    # A stemmer is not safe to share between threads, and costs nothing to make.
    stems: list[str] = Stemmer.Stemmer(language.snowball or language.code, 0).stemWords(words)
    return stems


@functools.cache
def has_stemmer(language: Language) -> bool:
    try:
        Stemmer.Stemmer(language.snowball or language.code)
    except KeyError:
        return False
    return True


def positive_forms(words: list[str], language: Language) -> dict[int, str]:
    """For the place of each word that looks negated, the word without its affix."""
    if not language.negative_form:
        return {}
    found = enumerate(map(re.compile(language.negative_form).fullmatch, words))
    return {
        place: "".join(match.groups(""))
        for place, match in found
        if match and match[0] not in language.not_negations
    }


def usual_spellings(words: list[str], language: Language) -> list[str]:
    """`colour` becomes `color`."""
    text = "\n".join(words)
    for other, usual in language.spellings.items():
        text = re.sub(other, usual, text, flags=re.MULTILINE)
    return text.split("\n")[: len(words)]


def listed_roots(language: Language) -> dict[str, tuple[str, str]]:
    """A listed word is of another's `family`, `negates` it, or is a `name`."""
    lines = language.roots_file.read_text("utf-8").splitlines() if language.has_roots else ()
    return {word: (relation, other) for word, relation, other in map(str.split, lines)}
