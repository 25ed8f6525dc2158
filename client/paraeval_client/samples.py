"""The few texts by which a corpus is identified and checked, chosen alike on every machine."""

import functools
from collections.abc import Iterable, Sequence
from typing import TypeVar

SAMPLE_TEXTS = 32
ENOUGH_TEXTS = 4
"""Fewer can be one odd prompt's references, and so must not speak for a whole run."""
SAMPLE_CHARACTERS = 200
_GOLDEN_RATIO = 0.6180339887498949
"""Steps of this share of the corpus spread evenly, and keep in step with no period in it."""
_Row = TypeVar("_Row")


def spread(rows: Sequence[_Row], count: int = SAMPLE_TEXTS) -> Sequence[_Row]:
    """Return some rows from all over. Columns of one length give the same rows."""
    return rows if len(rows) <= count else [rows[at] for at in _places(len(rows), count)]


@functools.lru_cache(maxsize=64)
def _places(size: int, count: int) -> list[int]:
    return [int(step * _GOLDEN_RATIO % 1 * size) for step in range(count)]


def draw_sample(texts: Sequence[str]) -> list[str]:
    """Return the beginnings of some distinct texts. A sample is its own sample."""
    beginnings = (text[:SAMPLE_CHARACTERS].strip() for text in spread(texts))
    return list(dict.fromkeys(filter(None, beginnings)))


def sample_of_rows(references: Iterable[Iterable[str]], sources: Sequence[str] = ()) -> list[str]:
    """Draw from each segment's references, or else from the sources."""
    return draw_sample([text for row in references for text in row] or sources)
