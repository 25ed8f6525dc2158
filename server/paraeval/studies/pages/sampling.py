"""Which segments a page holds, when all of them would make it too large to open at once."""

from collections.abc import Iterable, Sequence

import numpy as np

MOST_BYTES = 20_000_000
"""Before compression."""
_BYTES_PER_TEXT, _BYTES_PER_SCORE = 40, 8


def size_of(texts: Iterable[str], scores: int) -> int:
    written = sum(len(text.encode(errors="replace")) + _BYTES_PER_TEXT for text in texts)
    return written + _BYTES_PER_SCORE * scores


def sampled(sizes: Sequence[int], seed: int) -> list[int]:
    """The places, in order, of as many segments as fit. They are drawn at random."""
    drawn = np.random.default_rng(seed).permutation(len(sizes))
    fitting = np.array(sizes)[drawn].cumsum().searchsorted(MOST_BYTES, "right")
    return sorted(drawn[: max(1, int(fitting))].tolist())
