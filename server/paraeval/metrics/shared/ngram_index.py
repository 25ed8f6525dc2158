"""Clipped n-gram matches between all pairs of two sets of texts, through an inverted index.

The second `the` of a text is a different term from the first. Two texts then share as many terms as
they have clipped matches, and the work for a pair is one addition for each of its matches.
"""

import numpy as np

from paraeval.arrays import Ints, SmallIntMatrix
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import spanned
from paraeval.text.hashing import EMPTY, extend, find_slot, table_size
from paraeval.text.tokens import Tokens


def all_pairs_matches(
    hypotheses: Tokens, references: Tokens, rows: Ints, columns: Ints, orders: int
) -> Ints:
    """Return [rows * columns, orders], as `clipped_matches` would for each pair, row by row."""
    sides = (references, columns), (hypotheses, rows)
    ids = np.concatenate([texts.ids[spanned(texts.offsets, own)] for texts, own in sides])
    sizes = [texts.offsets[own + 1] - texts.offsets[own] for texts, own in sides]
    offsets = np.concatenate([[0], *sizes]).cumsum()
    ngrams = np.full(len(ids), EMPTY)
    matches = np.empty((len(rows), len(columns), orders), np.int64)
    for order in range(orders):
        terms, bounds, vocabulary = _number_terms(ids, offsets, ngrams, order)
        matches[:, :, order] = _count_shared(terms, bounds, vocabulary, len(columns))
    return matches.reshape(-1, orders)


@kernel
def _number_terms(ids: Ints, offsets: Ints, ngrams: Ints, order: int) -> tuple[Ints, Ints, int]:
    """Extend `ngrams` by a token. Returns their terms, each text's bounds, and a bound on terms."""
    size = table_size(len(ids))
    keys, firsts = np.zeros(size, np.int64), np.zeros(size, np.int64)
    # For an n-gram's first term, the latest text that has it and the latest of its terms there.
    owner, latest = np.zeros(len(ids) + 1, np.int64), np.zeros(len(ids) + 1, np.int64)
    successor = np.zeros(len(ids) + 1, np.int64)
    terms, bounds = np.zeros(len(ids), np.int64), np.zeros(len(offsets), np.int64)
    count, fresh = 0, 1
    for text in range(1, len(offsets)):
        for at in range(offsets[text - 1], offsets[text] - order):
            ngram = ngrams[at] = extend(ngrams[at], ids[at + order])
            slot = find_slot(keys, firsts, ngram)
            term = first = firsts[slot] if firsts[slot] else fresh
            keys[slot], firsts[slot] = ngram, first
            if owner[first] == text:
                term = successor[latest[first]] if successor[latest[first]] else fresh
                successor[latest[first]] = term
            owner[first], latest[first], terms[count] = text, term, term
            fresh += term == fresh
            count += 1
        bounds[text] = count
    return terms, bounds, fresh


@kernel
def _count_shared(terms: Ints, bounds: Ints, vocabulary: int, columns: int) -> SmallIntMatrix:
    """Return [rows, columns] shared terms. The columns' texts come first, then the rows'."""
    starts = np.zeros(vocabulary + 1, np.int64)
    for at in range(bounds[columns]):
        starts[terms[at]] += 1
    for term in range(vocabulary):
        starts[term + 1] += starts[term]
    postings = np.zeros(bounds[columns], np.uint32)
    for column in range(columns):
        for at in range(bounds[column], bounds[column + 1]):
            starts[terms[at]] -= 1
            postings[starts[terms[at]]] = column
    shared = np.zeros((len(bounds) - 1 - columns, columns), np.int32)
    for row in range(len(shared)):
        counts = shared[row]
        for at in range(bounds[columns + row], bounds[columns + row + 1]):
            for posting in range(np.uint64(starts[terms[at]]), np.uint64(starts[terms[at] + 1])):
                counts[postings[posting]] += 1
    return shared
