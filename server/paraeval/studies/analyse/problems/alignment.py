"""The alignments and faults behind `paraeval-mt++`, for a whole batch at once."""

import numpy as np

from paraeval.alignment.aligner import Prepared
from paraeval.alignment.matches import COLUMNS
from paraeval.arrays import IntMatrix
from paraeval.grading import columns
from paraeval.grading.bigrams import Bigrams
from paraeval.grading.observations import ObservedText, observe
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.tables.index import PhraseIndex

FAULT = COLUMNS
"""A term's fault follows the columns of its alignment."""


@kernel
def align_pairs(
    index: PhraseIndex, bigrams: Bigrams, hypotheses: Prepared, references: Prepared
) -> tuple[IntMatrix, IntMatrix]:
    """Align each hypothesis with the reference at its place. Each side is [terms, COLUMNS + 1]."""
    own = np.empty((len(hypotheses.stems), COLUMNS + 1), np.int64)
    others = np.empty((len(references.stems), COLUMNS + 1), np.int64)
    for pair in range(len(hypotheses.terms.offsets) - 1):
        mine, theirs = observe(index, bigrams, hypotheses, pair, references, pair)
        _keep(mine, own, hypotheses.terms.offsets[pair])
        _keep(theirs, others, references.terms.offsets[pair])
    return own, others


@leaf_kernel
def _keep(text: ObservedText, kept: IntMatrix, first: int) -> None:
    for term in range(len(text.seen)):
        for column in range(COLUMNS):
            kept[first + term, column] = text.alignment[term, column]
        kept[first + term, FAULT] = int(text.seen[term, columns.FAULT])
