"""Estimates, in bytes, of the memory that a study holds at its peak."""

from collections.abc import Sequence

from paraeval.engine import Engine
from paraeval.engine.memory import NUMBER_BYTES, SCORE_BYTES
from paraeval.stats.draws import BLOCK_DRAWS
from paraeval_client.results.studies import STATISTICS

USUAL_PARTS = 70
"""At most, in a gap with no columns."""
_BYTES_PER_CHARACTER = 60
"""For the index of the references' words and phrases."""
_OUTSIDE_WIDTH = 2
_RESULT_BYTES = 2_000
_COPIES = 2
"""Resampling copies the statistics as floats, and joins its blocks of draws."""


def row_widths(specs: Sequence[str], outside: int, engine: Engine) -> list[int]:
    return [engine.metric(spec).width for spec in specs] + [_OUTSIDE_WIDTH] * outside


def of_comparison(
    widths: list[int], systems: int, segments: int, tests: int, resamples: int, threads: int
) -> int:
    """Every metric's statistics are kept, and each thread resamples one metric at a time."""
    kept = systems * segments * (sum(widths) + len(widths))
    rows = segments + min(resamples, BLOCK_DRAWS)
    resampled = sum(rows * width + _COPIES * resamples for width in sorted(widths)[-threads:])
    results = len(widths) * (systems + tests)
    return NUMBER_BYTES * (kept + systems * resampled) + _RESULT_BYTES * results


def of_analysis(
    outputs: int, reference_characters: int, parts: int, pairs: int, resamples: int, threads: int
) -> int:
    """Every output may have a finding, and each thread resamples the parts of one gap at a time."""
    resampled = min(pairs, threads) * parts * (resamples + BLOCK_DRAWS) * _COPIES * NUMBER_BYTES
    words = reference_characters * _BYTES_PER_CHARACTER
    return _RESULT_BYTES * (outputs + pairs * parts) + resampled + words


def of_correlation(widths: list[int], rows: int, resamples: int) -> int:
    numbers = rows * sum(widths) + resamples * len(widths) * len(STATISTICS)
    return _COPIES * NUMBER_BYTES * numbers + SCORE_BYTES * rows * len(widths)
