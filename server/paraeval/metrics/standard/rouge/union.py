"""Summary-level ROUGE-L and ROUGE-W.

A token of a reference sentence is marked if it lies on that sentence's common subsequence with any
sentence of the hypothesis. From left to right, marks are hits while both texts have the word left.
"""

import numpy as np

from paraeval.arrays import Bools, ByteMatrix, Bytes, FloatMatrix, Floats, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared import lcs
from paraeval.metrics.shared.lcs import ALL_BITS, BLOCK, LOW_BIT, NO_BITS, Bits, longest
from paraeval.metrics.standard.rouge.counts import HITS, HYPOTHESIS_SIZE, REFERENCE_SIZE
from paraeval.metrics.standard.rouge.tokens import Summaries
from paraeval.metrics.standard.rouge.weighted import mark_weighted, run_weights
from paraeval.runtime.kernels import inner_kernel, kernel
from paraeval.text.bits import highest_bit
from paraeval.text.hashing import find_slot


@kernel
def union_counts(
    left: Summaries, right: Summaries, pairs: Pairing, power: float, stop: Bytes
) -> FloatMatrix:
    hypotheses, references, _ = pairs
    left_ids, left_offsets, left_bounds, left_firsts, left_counted, left_counted_offsets = left
    ids, offsets, bounds, firsts, counted, counted_offsets = right
    width, height = longest(left_offsets, hypotheses), longest(offsets, references)
    # Empty weights stand for the plain subsequence.
    weights = np.empty(0) if power == 1 else run_weights(max(width, height), power)
    keys, masks = lcs.sparse_table(height), lcs.sparse_table(height)
    supply, demand = np.zeros(len(keys), np.uint64), np.zeros(len(keys), np.uint64)
    across, down = np.empty(width, np.uint64), np.empty(height, np.uint64)
    columns, cursors = np.empty(width, np.uint64), np.empty(width, np.int64)
    carries, marks = np.zeros((height // BLOCK + 2, width), np.uint8), np.zeros(height, np.bool_)
    counts = np.zeros((len(hypotheses), 3))
    for pair in range(len(counts)):
        hypothesis, reference = hypotheses[pair], references[pair]
        rows = lcs.enter(keys, ids, offsets[reference], offsets[reference + 1], down)
        lcs.look_up(keys, left_ids, left_offsets[hypothesis], left_offsets[hypothesis + 1], across)
        size = _tally(supply, keys, down[:rows], left_counted, left_counted_offsets, hypothesis)
        _tally(demand, keys, down[:rows], counted, counted_offsets, reference)
        others = left_bounds[left_firsts[hypothesis] : left_firsts[hypothesis + 1] + 1]
        for sentence in range(firsts[reference], firsts[reference + 1]):
            start, end = bounds[sentence], bounds[sentence + 1]
            slots = down[start - offsets[reference] : end - offsets[reference]]
            if not len(weights):
                _mark_common(across, others, slots, masks, carries, columns, cursors, marks)
            else:
                mark_weighted(left_ids, others, ids[start:end], weights, marks, stop)
            counts[pair, HITS] += _take_hits(slots, marks, supply, demand, weights)
            counts[pair, REFERENCE_SIZE] += weights[len(slots)] if len(weights) else len(slots)
        counts[pair, HYPOTHESIS_SIZE] = weights[size] if len(weights) else size
        lcs.clear(keys, down, 0, rows)
    return counts


@inner_kernel
def _tally(tallies: Bits, keys: Bits, slots: Bits, ids: Ints, offsets: Ints, text: int) -> int:
    """Count how often a text has each word in `slots`, and return its length."""
    lcs.clear(tallies, slots, 0, len(slots))
    for at in range(np.uint64(offsets[text]), np.uint64(offsets[text + 1])):
        tallies[find_slot(keys, keys, ids[at])] += LOW_BIT
    return int(offsets[text + 1] - offsets[text])


@inner_kernel
def _take_hits(slots: Bits, marks: Bools, supply: Bits, demand: Bits, weights: Floats) -> float:
    """Use up a sentence's marks. ROUGE-1.5.5 credits a run only when it ends on a hit."""
    hits, run = 0.0, 0
    for at in range(len(slots)):
        slot = slots[at]
        is_hit = marks[at] & (min(supply[slot], demand[slot]) != 0)
        supply[slot] -= np.uint64(is_hit)
        demand[slot] -= np.uint64(is_hit)
        marks[at] = False
        run += is_hit
        if len(weights) and is_hit and (at + 1 == len(slots) or not marks[at + 1]):
            hits, run = hits + weights[run], 0
    return hits if len(weights) else run


@inner_kernel
def _mark_common(
    across: Bits,
    bounds: Ints,
    sentence: Bits,
    masks: Bits,
    carries: ByteMatrix,
    columns: Bits,
    cursors: Ints,
    marks: Bools,
) -> None:
    """Mark the tokens of `sentence` that match in any of the hypothesis's sentences.

    Only the carries between blocks are kept, and a block's columns are filled again when the paths
    climb into it.
    """
    last, base = (len(sentence) - 1) // BLOCK, bounds[0]
    for other in range(len(bounds) - 1):
        cursors[other] = bounds[other + 1] - base
    for step in range(2 * last + 1):
        block = last - abs(last - step)
        first, end = block * BLOCK, min(block * BLOCK + BLOCK, len(sentence))
        lcs.set_masks(masks, sentence, first, end)
        for other in range(len(bounds) - 1):
            start = bounds[other] - base
            lcs.advance(masks, across, start, cursors[other], carries, block, block + 1, columns)
        marked = _climb(masks, across, bounds, columns, cursors) if step >= last else NO_BITS
        lcs.clear(masks, sentence, first, end)
        for at in range(end - first):
            marks[first + at] = marked >> np.uint64(at) & LOW_BIT


@inner_kernel
def _climb(masks: Bits, across: Bits, bounds: Ints, columns: Bits, cursors: Ints) -> np.uint64:
    """Follow each sentence's path back from its cursor through a block. Returns the matched rows.

    A path takes any match, and otherwise drops a reference token unless that would shorten it, as
    in rouge-score and ROUGE-1.5.5. So in each column it climbs to a match or a 0 bit.
    """
    marked = NO_BITS
    for other in range(len(bounds) - 1):
        at, start, open_rows = cursors[other], bounds[other] - bounds[0], ALL_BITS
        while at > start:
            matches = masks[across[at - 1]]
            stops = (matches | ~columns[at - 1]) & open_rows
            if not stops:
                break
            row = highest_bit(stops)
            marked |= row & matches
            open_rows = (row - LOW_BIT) | (row & ~matches)
            at -= 1
        cursors[other] = at
    return marked
