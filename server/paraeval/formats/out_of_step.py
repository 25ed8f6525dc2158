"""Noticing that a line was lost or added in one file, although the numbers of lines agree."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence

from paraeval.formats.segments import Block
from paraeval.report.terminal import tell

_SHIFTS = (1, -1, 2, -2, 3, -3)
_FEWEST_PROBES, _WIDEST_STEP = 16, 256
_CHARACTERS_SEEN = 200
_ALIKE = 0.3
"""Of letter trigrams. Unrelated sentences seldom share so many."""
_WINDOW, _VOTES = 5, 3

_Likeness = Callable[[int, int], float]
"""Of a row's hypothesis to the other text that many rows further on."""


def noting_shifts(blocks: Iterable[Block]) -> Iterator[Block]:
    """Pass blocks on, and tell once for each system where its texts fit their neighbours'."""
    told: set[str] = set()
    for block in blocks:
        for system, rows in block.by_system().items():
            if system not in told and (found := _first_shift(block, rows)):
                told.add(system)
                row, shift, side = found
                first, own, other = (
                    f"{block.unit} {block.lines[rows[row + step]]}"
                    for step in (min(shift, 0), 0, shift)
                )
                tell(
                    f"{system}: the lines seem to be out of step from {first}, since the "
                    f"hypothesis of {own} fits the {side} of {other}; was one lost or added?"
                )
        yield block


def _first_shift(block: Block, rows: Sequence[int]) -> tuple[int, int, str] | None:
    """Look at a few rows only, since this must cost little beside scoring them all."""
    step = min(_WIDEST_STEP, 1 + len(rows) // _FEWEST_PROBES)
    columns = [*range(min(len(block.references[rows[0]]), 4)), *[None] * bool(block.sources)]
    for column in columns:
        likeness = _likeness(block, rows, column)
        for row in range(0, len(rows), step):
            if likeness(row, 0) >= _ALIKE:
                continue
            for shift in _SHIFTS:
                if _is_shifted(likeness, row, shift, len(rows)):
                    side = "source" if column is None else "reference"
                    side += f" in place {column + 1}" if column else ""
                    return _start(likeness, row, shift), shift, side
    return None


def _likeness(block: Block, rows: Sequence[int], column: int | None) -> _Likeness:
    """`column` is the place among a row's references, or None for its source."""
    trigrams = functools.lru_cache(64)(_trigrams)

    def likeness(row: int, shift: int) -> float:
        if min(row, row + shift) < 0 or max(row, row + shift) >= len(rows):
            return 0
        at = rows[row + shift]
        text = [block.sources[at]] if column is None else block.references[at][column : column + 1]
        own, other = trigrams(block.hypotheses[rows[row]]), trigrams("".join(text))
        return 2 * len(own & other) / (len(own) + len(other) or 1)

    return likeness


def _trigrams(text: str) -> set[tuple[str, ...]]:
    text = text[:_CHARACTERS_SEEN].lower()
    return set(zip(text, text[1:], text[2:], strict=False))


def _is_shifted(likeness: _Likeness, row: int, shift: int, count: int) -> bool:
    def votes(at: int) -> bool:
        return likeness(at, shift) >= max(_ALIKE, 2 * likeness(at, 0))

    window = range(row, min(row + _WINDOW, count - max(shift, 0)))
    return votes(row) and sum(map(votes, window)) >= max(2, min(_VOTES, len(window)))


def _start(likeness: _Likeness, row: int, shift: int) -> int:
    """Walk back to where the shifted pairs have gained most over the given ones."""
    start, gain = row, 0.0
    while gain > -1 and (row := row - 1) >= max(0, -shift):
        if (gain := gain + likeness(row, shift) - likeness(row, 0)) > _ALIKE / 2:
            start, gain = row, 0.0
    return start
