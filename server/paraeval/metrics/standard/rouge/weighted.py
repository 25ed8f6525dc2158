"""Weighted longest common subsequences (Lin 2004): a run of `k` matches counts `k ** power`."""

import numpy as np

from paraeval.arrays import Bools, Bytes, FloatMatrix, Floats, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.lcs import BLOCK, LOW_BIT, NO_BITS, TOP, Bits, longest
from paraeval.metrics.standard.rouge.counts import HITS, HYPOTHESIS_SIZE, REFERENCE_SIZE
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.text.tokens import Tokens

_BLOCK_SHIFT = np.uint64(6)


@kernel
def weighted_counts(
    lefts: Tokens, rights: Tokens, pairs: Pairing, power: float, stop: Bytes
) -> FloatMatrix:
    """The counts are void if another thread sets `stop[0]`, which cuts the work short."""
    (left, left_offsets), (right, right_offsets) = lefts, rights
    hypotheses, references, _ = pairs
    width = longest(left_offsets, hypotheses)
    weights = run_weights(max(width, longest(right_offsets, references)), power)
    scores, runs = np.empty(width), np.empty(width, np.int64)
    moves = np.empty(width // BLOCK + 1, np.uint64)
    counts = np.empty((len(hypotheses), 3))
    for pair in range(len(counts)):
        hypothesis = left[left_offsets[hypotheses[pair]] : left_offsets[hypotheses[pair] + 1]]
        reference = right[right_offsets[references[pair]] : right_offsets[references[pair] + 1]]
        counts[pair, HITS] = _fill(hypothesis, reference, weights, scores, runs, moves, False, stop)
        counts[pair, HYPOTHESIS_SIZE] = weights[len(hypothesis)]
        counts[pair, REFERENCE_SIZE] = weights[len(reference)]
    return counts


@inner_kernel
def run_weights(most: int, power: float) -> Floats:
    weights = np.empty(most + 1)
    for length in range(most + 1):
        weights[length] = length**power
    return weights


@inner_kernel
def mark_weighted(
    hypothesis: Ints, bounds: Ints, sentence: Ints, weights: Floats, marks: Bools, stop: Bytes
) -> None:
    """Mark the tokens of `sentence` that match in any of the hypothesis's sentences."""
    width = 0
    for other in range(len(bounds) - 1):
        width = max(width, bounds[other + 1] - bounds[other])
    scores, runs = np.empty(width), np.empty(width, np.int64)
    moves = np.empty(len(sentence) * (width // BLOCK + 1), np.uint64)
    unmarked = len(sentence)
    for other in range(len(bounds) - 1):
        own = hypothesis[bounds[other] : bounds[other + 1]]
        if not _fill(own, sentence, weights, scores, runs, moves, True, stop):
            continue
        row, at, stride = len(sentence) - 1, len(own) - 1, len(own) // BLOCK + 1
        while row >= 0 and at >= 0:
            if sentence[row] == own[at]:
                unmarked -= not marks[row]
                marks[row] = True
                row, at = row - 1, at - 1
            elif moves[row * stride + at // BLOCK] >> np.uint64(at % BLOCK) & LOW_BIT:
                at -= 1
            else:
                row -= 1
        if not unmarked:
            break


@inner_kernel
def _fill(
    hypothesis: Ints,
    reference: Ints,
    weights: Floats,
    scores: Floats,
    runs: Ints,
    moves: Bits,
    keep_moves: bool,
    stop: Bytes,
) -> float:
    """Fill Lin's table a row at a time, and return its last cell.

    `moves` gets a bit a cell, set where the best path comes from the left.
    """
    stride = len(hypothesis) // BLOCK + 1 if keep_moves else 0
    for at in range(len(hypothesis)):
        scores[at], runs[at] = 0.0, 0
    score = 0.0
    for row in range(len(reference)):
        if stop[0]:
            return 0.0
        word, base = reference[row], np.uint64(row * stride)
        score, diagonal, run, bits = 0.0, 0.0, 0, NO_BITS
        for at in range(np.uint64(len(hypothesis))):
            above, run_above = scores[at], runs[at]
            bits = (bits if at & TOP else NO_BITS) | np.uint64(score > above) << (at & TOP)
            if hypothesis[at] == word:
                # In ROUGE-1.5.5's order, since rounding here decides its ties.
                score, runs[at] = diagonal + weights[run + 1] - weights[run], run + 1
            else:
                score, runs[at] = max(score, above), 0
            scores[at], moves[base + (at >> _BLOCK_SHIFT)] = score, bits
            diagonal, run = above, run_above
    return score
