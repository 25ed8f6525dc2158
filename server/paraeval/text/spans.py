"""Where words stand in their text. Kernels count bytes, and users count characters."""

import numpy as np

from paraeval.arrays import Ints
from paraeval.text.batch import Batch
from paraeval.text.words import Words
from paraeval_client.results.scores import Span


def span_of(text: str, bounds: tuple[int, int]) -> Span:
    return Span(*bounds, text[slice(*bounds)])


def character_spans(batch: Batch, text: int, words: Words) -> Ints:
    """Return [words, 2]: the start and end of each word of one text, in its characters."""
    first, last = batch.packed.offsets[text : text + 2]
    continuations = np.flatnonzero(batch.packed.data[first:last] & 0xC0 == 0x80)
    own = slice(*words.offsets[text : text + 2])
    in_bytes = np.column_stack([words.starts[own], words.ends[own]]) - first
    spans: Ints = in_bytes - continuations.searchsorted(in_bytes)
    return spans
