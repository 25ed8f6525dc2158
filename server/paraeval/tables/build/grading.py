"""From evidence to entries: each pair's strength, and which pairs are worth keeping."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations, pairwise, product
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from paraeval.tables.build.pivoting import Pivoted
from paraeval.tables.format import STRICT
from paraeval.tables.screen import LOOSE, Screen
from paraeval.tables.thesaurus import Pair, Thesaurus
from paraeval.tables.writing import Entry, rounded

HALF_SUPPORT, _MOST_HALF_SUPPORT = 1.5, 6
"""The uses in common at which the pivots' overlap counts half: in a large corpus, and a small."""
_LARGE_CORPUS = 500_000
_STRICT_SUPPORT = 2
"""Times the half support."""
_AGREEMENT = 0.15
"""What each doubling of the pivot languages that link a pair adds to its overlap."""
_OVERLAP_POWER = 0.6
_PHRASE_WEIGHT = 0.85
"""Phrases of several words overlap by chance more readily than single words."""
_LEAST_STRENGTH, _LEAST_PHRASE_STRENGTH = 0.15, 0.25
_CONTEXT_GAIN = 0.05
"""How much stronger than the pair inside it a longer pair must be."""
_NAME_STRENGTH = 0.6
"""From here, two names are one thing's, as Burma and Myanmar are."""
_FUNCTION_STRENGTH = 0.65
"""From here, two function words are kept, at half their strength."""
_LOOSE_PAIRS = 60
"""Per phrase."""
_SMALL_CORPUS, _COMMON_SHARE, _SHORTEST_PART = 0.85, 4e-4, 5
_NAME_CAPITALS = 0.9
_ALIKE_SPELLING = 0.7

Entries = dict[Pair, Entry]


class Trust(NamedTuple):
    """What a thesaurus's likeness is worth."""

    words: float
    phrases: float
    """Of two words, such as phrasal verbs."""
    unconfirmed: float
    """The factor for two words that it knows and does not relate."""


def half_support(aligned_pairs: int) -> float:
    """An aligner errs more on a small corpus, so its pairs need more uses. Users' links do not."""
    smallness = _LARGE_CORPUS / aligned_pairs if aligned_pairs else 1
    return min(_MOST_HALF_SUPPORT, HALF_SUPPORT * math.sqrt(max(1, smallness)))


def add_thesaurus(entries: Entries, thesaurus: Thesaurus, trust: Trust) -> None:
    for pair, entry in entries.items():
        if thesaurus.words.issuperset(pair) and pair not in thesaurus.likeness:
            entries[pair] = entry._replace(strength=entry.strength * trust.unconfirmed)
    for pair, alike in thesaurus.likeness.items():
        # Either source may be right, independently of the other.
        entry = entries.get(pair) or Entry(*pair, 0)
        weight = trust.phrases if max(text.count(" ") for text in pair) == 1 else trust.words
        entries[pair] = entry._replace(strength=1 - (1 - entry.strength) * (1 - weight * alike))


def doubt(entries: Entries, shares: Mapping[str, float]) -> None:
    """Weaken the pairs of a small corpus that no dictionary can confirm.

    Its aligner confuses common words with one another, and a compound with its first part.
    """
    for (a, b), entry in entries.items():
        stem = len(commonprefix([a, b]))  # noqa: RUF071 - these are words, not paths
        is_compound = stem >= _SHORTEST_PART and max(len(a), len(b)) - stem >= _SHORTEST_PART
        is_common = max(shares.get(a, 0), shares.get(b, 0)) >= _COMMON_SHARE
        ceiling = LOOSE if is_compound or is_common else 1
        entries[a, b] = entry._replace(strength=min(entry.strength * _SMALL_CORPUS, ceiling))


def sifted(
    entries: Entries, idioms: set[str], capitals: Mapping[str, float], screen: Screen
) -> list[Entry]:
    names = _names(capitals, screen)
    passed = []
    for (a, b), (_, _, strength, forward, backward) in entries.items():
        is_phrase = " " in a or " " in b
        if strength < (_LEAST_PHRASE_STRENGTH if is_phrase else _LEAST_STRENGTH):
            continue
        if is_phrase:
            inner = (entries.get(pair) for pair in _inner_pairs(a, b, idioms, screen))
            if any(e and e.strength + _CONTEXT_GAIN > strength for e in inner):
                continue
        if screen.objection(a, b):
            continue
        if strength < _NAME_STRENGTH and _names_differ(a, b, names):
            continue
        if not (screen.profile(a).content or screen.profile(b).content):
            if is_phrase or strength < _FUNCTION_STRENGTH:
                continue
            strength /= 2
        strength = round(min(strength, screen.ceiling(a, b)), 2)
        passed.append(Entry(a, b, strength, rounded(forward), rounded(backward)))
    return passed


def pivot_entries(pivoted: Pivoted, vocabulary: Iterable[str], half_support: float) -> Entries:
    is_phrase = pivoted.words[:, 1] > 0
    trust = pivoted.support / (pivoted.support + half_support)
    trust *= 1 + _AGREEMENT * np.log2(pivoted.languages.astype(float))
    strength = np.minimum(pivoted.overlap * trust, 1) ** _OVERLAP_POWER
    strength[is_phrase[pivoted.a] | is_phrase[pivoted.b]] *= _PHRASE_WEIGHT
    is_thin = pivoted.support < _STRICT_SUPPORT * half_support
    strength = np.minimum(strength, np.where(is_thin, LOOSE, 1))
    kept = (strength >= _LEAST_STRENGTH / 2) & (pivoted.support >= half_support // 3)
    words, used = ["", *vocabulary], np.union1d(pivoted.a[kept], pivoted.b[kept])
    phrases = {
        phrase: " ".join(words[word] for word in numbers if word)
        for phrase, numbers in zip(used.tolist(), pivoted.words[used].tolist(), strict=True)
    }
    entries = {}
    columns = pivoted.a, pivoted.b, strength, pivoted.forward, pivoted.backward
    rows = zip(*(column[kept].tolist() for column in columns), strict=True)
    for first, second, strong, ahead, back in rows:
        a, b = phrases[first], phrases[second]
        entry = Entry(a, b, strong, ahead, back) if a < b else Entry(b, a, strong, back, ahead)
        entries[entry.a, entry.b] = entry
    return entries


def _inner_pairs(a: str, b: str, idioms: set[str], screen: Screen) -> Iterator[Pair]:
    """The pairs left by taking function words, or words that both have, off the ends.

    An idiom such as "of course" stays whole.
    """
    shared = set(a.split()).intersection(b.split())
    spare = screen.function_words | shared if shared else screen.function_words
    cores = ([text] if text in idioms else _trimmed(text.split(), spare) for text in (a, b))
    return ((min(pair), max(pair)) for pair in product(*cores) if pair != (a, b))


def _trimmed(words: list[str], spare: frozenset[str]) -> Iterator[str]:
    for start, end in combinations(range(len(words) + 1), 2):
        if spare.issuperset(words[:start] + words[end:]):
            yield " ".join(words[start:end])


def _names(capitals: Mapping[str, float], screen: Screen) -> set[str]:
    if screen.classes.capitalises_nouns:
        return set()
    named = {word for word, share in capitals.items() if share >= _NAME_CAPITALS}
    return named - screen.function_words


def _names_differ(a: str, b: str, names: set[str]) -> bool:
    one, other = (" ".join(word for word in text.split() if word in names) for text in (a, b))
    return bool(one and other) and SequenceMatcher(None, one, other).ratio() < _ALIKE_SPELLING


def pruned(entries: list[Entry], root: Callable[[str], str]) -> Iterator[Entry]:
    """The graded metrics match by roots, so one loose pair serves for all of its inflections."""
    seen, links = set(), Counter[str]()
    for entry in sorted(entries, key=lambda entry: (-entry.strength, entry)):
        a, b = sorted(" ".join(map(root, text.split())) for text in entry[:2])
        is_new = a != b and (a, b) not in seen
        if entry.strength >= STRICT or (is_new and min(links[a], links[b]) < _LOOSE_PAIRS):
            yield entry
            if is_new:
                seen.add((a, b))
                links.update((a, b))


def with_objects(
    entries: list[Entry], objects: Iterable[str], bigrams: Container[Pair]
) -> Iterator[Entry]:
    """Yield "let me know" and "tell me" for "let know" and "tell", if the corpus has its parts."""
    for entry, pronoun in product(entries, sorted(objects)):
        sides = [text.split() for text in entry[:2]]
        parted = [[verb, pronoun, *rest] for verb, *rest in sides]
        is_phrasal = max(map(len, sides)) == 2 and not any(pronoun in words for words in sides)
        if is_phrasal and all(pair in bigrams for words in parted for pair in pairwise(words)):
            yield Entry(" ".join(parted[0]), " ".join(parted[1]), entry.strength)
