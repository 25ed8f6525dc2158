"""How unlikely it is for one word to follow another, by the counts stored in a table."""

import functools
import math
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import OTHER_END, OTHER_START, TIER, is_match
from paraeval.arrays import Arrays, IntMatrix, Ints
from paraeval.grading.columns import UNSEEN_BIGRAM, Observations
from paraeval.grading.context import follows
from paraeval.languages import language_facts
from paraeval.runtime.kernels import leaf_kernel
from paraeval.tables.format import OPEN_TABLES, Table
from paraeval.terms.characters import PAUSE, STOP
from paraeval.terms.facts import FLAGS, ID, KIND, NUMBER
from paraeval.terms.lexicon import word_ids
from paraeval.text.hashing import KEY, find_slot, hash_table, pair_id, prefetch_slot, sequence_ids

COUNT = 1
# The penalty grows as a pair's pointwise mutual information falls from the first to the second.
_USUAL, _UNTHINKABLE = 2.0, -4.0
_UNSEEN = 0.15
"""What any pair adds that the corpus lacks, even one of words too rare to be expected together."""
_ALLOWED_PER_PAIR, _TOLERATED = 0.08, 0.5
_SENTENCE, _PARAGRAPH, _MOST_LENIENT = 18, 32, 2.75
"""Both grow with the reference's length, for in longer texts some pairs span a sentence's end."""


class Bigrams(NamedTuple):
    counts: IntMatrix  # [a power of two, 2], a hash table of counts by the id of a word or a pair
    corpus: int
    """The number of words counted, or 0 if the table has no word pairs."""


@functools.lru_cache(OPEN_TABLES)
def bigrams_of(table: Table | None) -> Bigrams:
    if table is None or len(table.bigrams) == 0:
        return Bigrams(hash_table(np.zeros((0, 2), np.int64)), 0)
    name = f"bigrams-{language_facts(table.manifest.language).checksum}"
    return Bigrams(table.derived(name, _derive)["counts"], int(table.word_counts.sum()))


def _derive(table: Table) -> Arrays:
    # Texts are read with "an" as "a", so the counts must be too.
    rewrites = language_facts(table.manifest.language).rewrites
    ids = word_ids([rewrites.get(word, word) for word in table.words])
    pairs = sequence_ids(ids[table.bigrams].ravel(), 2 * np.arange(len(table.bigrams) + 1))
    keys, places = np.unique(np.append(ids, pairs), return_inverse=True)
    counts = np.bincount(places, np.append(table.word_counts, table.bigram_counts))
    return {"counts": hash_table(np.column_stack([keys, counts.astype(np.int64)]))}


@leaf_kernel
def prefetch_bigrams(
    counts: IntMatrix, facts: IntMatrix, mine: IntMatrix, theirs: IntMatrix
) -> None:
    """Fetch the counts that `observe_bigrams` may need, while other things are observed."""
    for term in range(1, len(facts)):
        is_needed = not follows(mine, theirs, term)  # A product, since a branch would be guessed.
        prefetch_slot(counts, is_needed * facts[term, ID])
        prefetch_slot(counts, is_needed * pair_id(facts[term - 1, ID], facts[term, ID]))


@leaf_kernel
def observe_bigrams(
    bigrams: Bigrams,
    facts: IntMatrix,
    reference: IntMatrix,
    mine: IntMatrix,
    theirs: IntMatrix,
    seen: Observations,
) -> None:
    """Judge the pairs of words that the reference does not vouch for, whatever marks part them.

    Good prose has some unlikely pairs too. So unlikeliness is kept as a running balance that each
    new pair pays down a little, and only what exceeds a limit counts.
    """
    keys, counts, surplus = bigrams.counts[:, KEY], bigrams.counts[:, COUNT], 0.0
    share = min(1.0, max(0.0, (len(theirs) - _SENTENCE) / (_PARAGRAPH - _SENTENCE)))
    leniency = 1 + (_MOST_LENIENT - 1) * share
    allowed, tolerated = leniency * _ALLOWED_PER_PAIR, leniency * _TOLERATED
    for term in range(1, len(mine)):
        if NUMBER in (facts[term - 1, KIND], facts[term, KIND]) or follows(mine, theirs, term):
            surplus = max(0.0, surplus - allowed / 2)
        elif not _is_at_break(reference, mine, term):
            pair = facts[term - 1, ID], facts[term, ID]
            surplus += _unlikeliness(keys, counts, bigrams.corpus, *pair) - allowed
            seen[term, UNSEEN_BIGRAM] = max(0.0, surplus - tolerated)
            surplus = min(max(surplus, 0.0), tolerated)


@leaf_kernel
def _is_at_break(reference: IntMatrix, mine: IntMatrix, term: int) -> bool:
    """Whether the reference ends a clause after the term before this one, or before this one."""
    after = mine[term - 1, OTHER_END] - 1 if is_match(mine[term - 1, TIER]) else -1
    before = mine[term, OTHER_START] - 1 if is_match(mine[term, TIER]) else -1
    marks = reference[after, FLAGS] if after >= 0 else 0
    marks |= reference[before, FLAGS] if before >= 0 else 0
    return bool(marks & (1 << STOP | 1 << PAUSE))


@leaf_kernel
def _unlikeliness(keys: Ints, counts: Ints, corpus: int, first: int, second: int) -> float:
    """From 0, for a set phrase, to a little over 1, for common words that never meet."""
    found = counts[find_slot(keys, keys, pair_id(first, second))]
    expected = counts[find_slot(keys, keys, first)] / corpus * counts[find_slot(keys, keys, second)]
    information = math.log((found + 0.5) / (expected + 0.5))
    shortfall = min(1.0, max(0.0, (_USUAL - information) / (_USUAL - _UNTHINKABLE)))
    return shortfall * shortfall + (0.0 if found else _UNSEEN)
