"""What every ROUGE variant finds in a pair of texts, and how that becomes precision and recall."""

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.overlap import PRECISION, RECALL, F, first_best
from paraeval.runtime.kernels import kernel
from paraeval.stats.f_measure import f_measure

# Columns of counts, which have a row for each pair.
HITS, HYPOTHESIS_SIZE, REFERENCE_SIZE = range(3)
_PERL_DECIMALS = 5


@kernel
def with_sizes(hits: Ints, left: Ints, right: Ints, pairs: Pairing, order: int) -> FloatMatrix:
    """Return counts. A text's size is its number of n-grams, from its side's token offsets."""
    hypotheses, references, _ = pairs
    counts = np.empty((len(hits), 3))
    for pair in range(len(hits)):
        hypothesis, reference = hypotheses[pair], references[pair]
        counts[pair, HITS] = hits[pair]
        counts[pair, HYPOTHESIS_SIZE] = max(0, left[hypothesis + 1] - left[hypothesis] - order + 1)
        counts[pair, REFERENCE_SIZE] = max(0, right[reference + 1] - right[reference] - order + 1)
    return counts


@kernel
def rates(counts: FloatMatrix, power: float) -> FloatMatrix:
    """Return [pairs, 3] precision, recall and F, undoing the `power` that weighted the counts."""
    values = np.zeros((len(counts), 3))
    for pair in range(len(counts)):
        if counts[pair, HITS] > 0:
            precision = counts[pair, HITS] / counts[pair, HYPOTHESIS_SIZE]
            recall = counts[pair, HITS] / counts[pair, REFERENCE_SIZE]
            if power != 1:
                precision, recall = precision ** (1 / power), recall ** (1 / power)
            values[pair, PRECISION], values[pair, RECALL] = precision, recall
            values[pair, F] = f_measure(precision, recall)
    return values


def perl_values(values: Floats) -> Floats:
    """ROUGE-1.5.5 rounds precision and recall, and computes F from what is left."""
    precision, recall = _as_printed(values[:, PRECISION]), _as_printed(values[:, RECALL])
    mean = np.where(precision + recall > 0, (precision + recall) / 2, 1)
    return np.column_stack([precision, recall, _as_printed(precision * recall / mean)])


def perl_best(counts: Floats, offsets: Ints, *, rounded: bool) -> Floats:
    """Return the counts of each segment's first reference with the highest recall."""
    recalls = counts[:, HITS] / np.maximum(counts[:, REFERENCE_SIZE], 1)
    return counts[first_best(_as_printed(recalls) if rounded else recalls, offsets)]


def _as_printed(values: Floats) -> Floats:
    # Python rounds as printf does. numpy multiplies first, which moves values such as 1/320.
    return np.array([round(value, _PERL_DECIMALS) for value in values.tolist()])
