"""Bringing spans of characters, as fastcoref writes them, to another file's words."""

from bisect import bisect_right
from itertools import accumulate

from paraeval_client.results.coreference import Extent


def in_words(chains: list[list[Extent]], text: str, words: list[str]) -> list[list[Extent]] | None:
    """Return the first and last word that each span touches, or None if the words are another text.

    A span ends after its last character.
    """
    tokens = ["".join(word.split()) for word in words]
    if "".join(tokens) != "".join(text.split()):
        return None
    letters = [0, *accumulate(not character.isspace() for character in text)]
    ends = list(accumulate(map(len, tokens)))

    def extent(start: int, end: int) -> Extent:
        return bisect_right(ends, letters[start]), bisect_right(ends, letters[end] - 1)

    return [[extent(*span) for span in chain] for chain in chains]
