"""ParaEval's three tiers, on one hypothesis and one reference.

Positions count through the hypothesis's words (left) and then the reference's (right). A search
covers as many words as it can on one side: the left for precision, the right for recall.
"""

from typing import NamedTuple

import numpy as np

from paraeval.alignment.chains import NOWHERE, Chains, ascending, first_place, pair_places
from paraeval.alignment.links import LEFT, RIGHT, STRENGTH, Phrases
from paraeval.arrays import Bools, IntMatrix, Ints
from paraeval.metrics.published.packing import (
    CANDIDATE_WIDTH,
    LEFT_END,
    LEFT_START,
    RIGHT_END,
    RIGHT_START,
    VALUE,
    is_free,
    mark,
    pack,
)
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel
from paraeval.tables.index import FULL_STRENGTH

TIER = VALUE
"""The last column of a match. The others are a candidate's."""
PHRASE, WORD, LITERAL = range(3)
TIER_NAMES = ("phrase", "word", "literal")

# Covering one more word outweighs any number of words spared on the other side.
_COVERED_WORD = 1 << 24


class Pair(NamedTuple):
    left_words: Chains
    types: Ints  # [positions], where the same word first stands in the hypothesis, or NOWHERE
    left: Phrases
    right: Phrases
    links: IntMatrix


@inner_kernel
def word_types(left_words: Chains, right_words: Ints) -> Ints:
    ids, keys, heads, _, _ = left_words
    types = np.empty(len(ids) + len(right_words), np.int64)
    for position, word in enumerate(ids):
        types[position] = first_place(keys, heads, word)
    for position, word in enumerate(right_words):
        types[len(ids) + position] = first_place(keys, heads, word)
    return types


@kernel
def search(pair: Pair, side: int) -> tuple[IntMatrix, bool]:
    """Return the [matches, CANDIDATE_WIDTH], and whether tier 1 is proven best."""
    literal = match_literally(pair)
    if len(pair.links) == 0:
        return literal, True
    matches = np.empty((len(pair.left_words.items) + 1, CANDIDATE_WIDTH), np.int64)
    used = np.zeros(len(pair.types), np.bool_)
    count, exact = _match_phrases(pair, side, used, matches)
    count = _match_words(pair, side, used, matches, count)
    count = _match_identical(pair, used, matches, count)
    # A paraphrase can use up words that matched as they were, so the tiers may do worse.
    tiers = matches[:count]
    return (tiers if covered(tiers, side) > len(literal) else literal), exact


@inner_kernel
def match_literally(pair: Pair) -> IntMatrix:
    matches = np.empty((len(pair.left_words.items), CANDIDATE_WIDTH), np.int64)
    used = np.zeros(len(pair.types), np.bool_)
    return matches[: _match_identical(pair, used, matches, 0)]


@inner_kernel
def covered(matches: IntMatrix, side: int) -> int:
    total = 0
    for row in range(len(matches)):
        total += _length(matches, row, side)
    return total


@inner_kernel
def _match_phrases(pair: Pair, side: int, used: Bools, matches: IntMatrix) -> tuple[int, bool]:
    """Tier 1: multi-word against multi-word paraphrases, optimally."""
    left, right, links = pair.left, pair.right, pair.links
    firsts, count, possible = np.empty((len(links), 2), np.int64), 0, 0
    for link in range(len(links)):
        mine, theirs = links[link, LEFT], links[link, RIGHT]
        if left.lengths[mine] > 1 and right.lengths[theirs] > 1:
            firsts[count, LEFT], firsts[count, RIGHT], count = mine, theirs, count + 1
            possible += left.chains.repeats[mine] * right.chains.repeats[theirs]
    if count == 0:
        return 0, True
    places = pair_places(left.chains, right.chains, firsts[:count])
    candidates = np.empty((len(places), CANDIDATE_WIDTH), np.int64)
    for row in range(len(places)):
        _put_phrases(candidates, row, pair, places[row, LEFT], places[row, RIGHT])
        spent = _length(candidates, row, 1 - side)
        candidates[row, VALUE] = _length(candidates, row, side) * _COVERED_WORD - spent
    chosen, exact = pack(candidates, used)
    for at, row in enumerate(chosen):
        _put_phrases(matches, at, pair, places[row, LEFT], places[row, RIGHT])
        matches[at, TIER] = PHRASE
    return len(chosen), exact and len(places) == possible


@inner_kernel
def _match_words(pair: Pair, side: int, used: Bools, matches: IntMatrix, count: int) -> int:
    """Tier 2: paraphrases of or by one word, greedily, while they add to what tier 3 would find."""
    left_following, right_following = pair.left.chains.following, pair.right.chains.following
    spare = np.zeros((2, len(pair.left_words.items)), np.int64)
    for position, word in enumerate(pair.types):
        if word != NOWHERE and not used[position]:
            spare[int(position >= len(pair.left_words.items)), word] += 1
    for link in _word_links(pair, side):
        mine, theirs = pair.links[link, LEFT], pair.links[link, RIGHT]
        while mine != NOWHERE and theirs != NOWHERE:
            _put_phrases(matches, count, pair, mine, theirs)
            if not is_free(used, matches, count, LEFT_START):
                mine = left_following[mine]
            elif not is_free(used, matches, count, RIGHT_START):
                theirs = right_following[theirs]
            elif _spend(spare, pair.types, matches, count, -1) < _length(matches, count, side):
                mark(used, matches, count)
                matches[count, TIER], count = WORD, count + 1
            else:
                _spend(spare, pair.types, matches, count, 1)
                break
    return count


@inner_kernel
def _word_links(pair: Pair, side: int) -> Ints:
    """The links with one word on a side: those that cover most first, then the strongest."""
    keys, count = np.zeros(len(pair.links), np.int64), 0
    for link in range(len(keys)):
        mine, theirs = pair.links[link, LEFT], pair.links[link, RIGHT]
        lengths = (pair.left.lengths[mine], pair.right.lengths[theirs])
        if min(lengths) == 1:
            keys[link] = -lengths[side] * 2 * FULL_STRENGTH - pair.links[link, STRENGTH]
            count += 1
    return ascending(keys)[:count]


@inner_kernel
def _spend(spare: IntMatrix, types: Ints, spans: IntMatrix, row: int, change: int) -> int:
    """Change the [2, words] counts of unmatched words. Returns the literal matches lost."""
    lost = 0
    for side in (LEFT, RIGHT):
        for word in types[spans[row, 2 * side] : spans[row, 2 * side + 1]]:
            if word != NOWHERE:
                lost += spare[side, word] <= spare[1 - side, word]
                spare[side, word] += change
    return lost


@inner_kernel
def _match_identical(pair: Pair, used: Bools, matches: IntMatrix, count: int) -> int:
    """Tier 3: identical words, each used once, as in ROUGE-1."""
    types, following = pair.types, pair.left_words.following
    next_unused = np.arange(len(following))
    for position in range(len(following), len(types)):
        if used[position] or types[position] == NOWHERE:
            continue
        mine = next_unused[types[position]]
        while mine != NOWHERE and used[mine]:
            mine = following[mine]
        next_unused[types[position]] = mine
        if mine != NOWHERE:
            used[mine] = used[position] = True
            _put(matches, count, mine, 1, position, 1)
            matches[count, TIER], count = LITERAL, count + 1
    return count


@inner_kernel
def _put_phrases(spans: IntMatrix, row: int, pair: Pair, mine: int, theirs: int) -> None:
    start = len(pair.left_words.items) + pair.right.starts[theirs]
    length = pair.right.lengths[theirs]
    _put(spans, row, pair.left.starts[mine], pair.left.lengths[mine], start, length)


@leaf_kernel
def _put(
    spans: IntMatrix, row: int, left: int, left_length: int, right: int, right_length: int
) -> None:
    spans[row, LEFT_START], spans[row, LEFT_END] = left, left + left_length
    spans[row, RIGHT_START], spans[row, RIGHT_END] = right, right + right_length


@leaf_kernel
def _length(spans: IntMatrix, row: int, side: int) -> int:
    return int(spans[row, 2 * side + 1] - spans[row, 2 * side])
