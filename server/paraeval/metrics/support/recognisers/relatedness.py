"""Relatedness of words in WordNet, after Hirst and St-Onge (1998).

A path may go up (to a hypernym or a whole), then sideways, then down, or else down and then
sideways. It has at most five links, and is worth 8 less its links and its turns. Paths are sought
from both ends, so no search ever fans out downwards.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paraeval.text.wordnet import WordNet

STRONG = 16
"""The worth of a shared sense, or of one sideways link."""
_MEDIUM, _LONGEST = 8, 5
_MOST_SIDEWAYS = 3
"""From one end. The other end supplies the rest of a longer run."""
_REMEMBERED_WORDS = 1 << 13

Synset = Any


class _Reach(NamedTuple):
    senses: frozenset[Synset]
    onward: dict[Synset, list[tuple[int, int]]]
    """The links up, and then sideways, of each way to a synset."""
    lifted: dict[Synset, int]
    """The fewest links to a synset by going sideways, and then up."""


class Relatedness:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._reach = functools.lru_cache(_REMEMBERED_WORDS)(self._explore)
        self._above, self._beside = functools.cache(_above), functools.cache(_beside)

    def between(self, word: str, other: str) -> int:
        """From 0 to `STRONG`."""
        if word == other:
            return STRONG
        mine, theirs = self._reach(word), self._reach(other)
        best = 0
        for meeting in mine.onward.keys() & theirs.onward.keys():
            for up, across in mine.onward[meeting]:
                for down, back in theirs.onward[meeting]:
                    best = max(best, _worth(up, across + back, down))
        for start, end in ((mine, theirs), (theirs, mine)):
            for sense in start.senses & end.lifted.keys():
                best = max(best, _MEDIUM - end.lifted[sense] - 1)
        return best

    def _explore(self, word: str) -> _Reach:
        senses = frozenset(self._wordnet.synsets(word))
        onward: dict[Synset, list[tuple[int, int]]] = {}
        lifted: dict[Synset, int] = {}
        for up, level in enumerate(_levels(senses, self._above, _LONGEST)):
            room = min(_MOST_SIDEWAYS, _LONGEST - up)
            for across, reached in enumerate(_levels(level, self._beside, room)):
                for synset in reached:
                    onward.setdefault(synset, []).append((up, across))
                if across and not up:
                    higher = _levels(reached, self._above, _LONGEST - across)[1:]
                    for links, synsets in enumerate(higher, across + 1):
                        lifted |= {each: min(links, lifted.get(each, links)) for each in synsets}
        return _Reach(senses, onward, lifted)


def _worth(up: int, sideways: int, down: int) -> int:
    links = up + sideways + down
    if up == down == 0 and sideways <= 1:
        return STRONG
    turns = (up > 0) + (sideways > 0) + (down > 0) - 1
    return _MEDIUM - links - turns if links <= _LONGEST else 0


def _levels(
    start: Iterable[Synset], step: Callable[[Synset], list[Synset]], depth: int
) -> list[set[Synset]]:
    """The synsets that are 0, 1, ... `depth` steps away."""
    levels = [set(start)]
    seen = set(levels[0])
    while levels[-1] and len(levels) <= depth:
        levels.append({reached for synset in levels[-1] for reached in step(synset)} - seen)
        seen |= levels[-1]
    return levels


def _above(synset: Synset) -> list[Synset]:
    kinds = [*synset.hypernyms(), *synset.instance_hypernyms()]
    return [
        *kinds,
        *synset.part_holonyms(),
        *synset.member_holonyms(),
        *synset.substance_holonyms(),
    ]


def _beside(synset: Synset) -> list[Synset]:
    words = [other for lemma in synset.lemmas() for other in lemma.antonyms() + lemma.pertainyms()]
    linked = [*synset.similar_tos(), *synset.also_sees(), *synset.attributes()]
    return [*linked, *(word.synset() for word in words)]
