"""Where the parts of a plot go. The templates draw them, in the page's own colours and type."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.report.screen import without_middle
from paraeval_client.results.statistics import Interval

_MOST_DOTS = 400
_MOST_TICKS = 6
_MARGIN = 0.06
_OUT_OF_SIGHT = -10.0
_LONGEST_LABEL = 20
# In the units of a plot's picture.
_WIDTH, _HEIGHT, _CELL, _LINE = 240, 200, 8, 15


class Estimate(NamedTuple):
    value: float | None
    interval: Interval | None
    is_baseline: bool


class Bar(NamedTuple):
    """An estimate's places, in percent of the width that all its table's estimates span."""

    value: float
    low: float
    high: float
    zero: float
    is_baseline: bool


class NamedDot(NamedTuple):
    y: float
    x: float
    name: str
    label: str
    score: float
    judged: float


class Scatter(NamedTuple):
    height: int
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    named: Sequence[NamedDot] = ()
    """From the top down."""
    dots: Sequence[tuple[float, float]] = ()
    cells: Sequence[tuple[float, float, float]] = ()
    """In place of many dots: each square's corner, and its darkness from 0 to 1."""
    width: int = _WIDTH
    cell: int = _CELL


def interval_bars(estimates: Sequence[Estimate]) -> list[Bar | None]:
    ends = [e for each in estimates for e in (each.value, *(each.interval or ())) if e is not None]
    least = min(ends, default=0)
    width = max(ends, default=0) - least or 1

    def bar(value: float, interval: Interval | None, is_baseline: bool) -> Bar:
        marks = value, *(interval or (value, value)), 0
        middle, low, high, zero = (round(100 * (mark - least) / width, 1) for mark in marks)
        return Bar(middle, low, high, zero if least < 0 else _OUT_OF_SIGHT, is_baseline)

    return [None if each.value is None else bar(each.value, *each[1:]) for each in estimates]


def scatter_plot(
    metric: Sequence[float], human: Sequence[float], names: Sequence[str] = ()
) -> Scatter:
    """Many points without names become a map of their density, so that the page stays small."""
    height = max(_HEIGHT, _LINE * len(names))
    (xs, x_ticks), (ys, y_ticks) = _axis(metric, 0, _WIDTH), _axis(human, height, 0)
    plot = Scatter(height, x_ticks, y_ticks)
    if names:
        dots = map(NamedDot, ys.tolist(), xs.tolist(), names, _labels(names), metric, human)
        return plot._replace(named=sorted(dots))
    points = np.column_stack([xs, ys])
    if len(points) <= _MOST_DOTS:
        return plot._replace(dots=points.tolist())
    corners, counts = np.unique(points // _CELL * _CELL, return_counts=True, axis=0)
    darkness = (np.log1p(counts) / np.log1p(counts.max())).round(2)
    return plot._replace(cells=np.column_stack([corners, darkness]).tolist())


def _axis(values: Sequence[float], start: int, end: int) -> tuple[Floats, list[tuple[float, str]]]:
    """Return the values' places, and those of some round numbers among them."""
    least, most = min(values), max(values)
    margin = _MARGIN * (most - least if not math.isclose(most, least) else abs(most) or 1)
    ends = least - margin, most + margin
    rough = (ends[1] - ends[0]) / _MOST_TICKS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    ticks = step * np.arange(math.ceil(ends[0] / step), math.floor(ends[1] / step) + 1)
    places, tick_places = (
        np.interp(each, ends, (start, end)).round(1) for each in (np.array(values), ticks)
    )
    return places, list(zip(tick_places.tolist(), map("{:zg}".format, ticks), strict=True))


def _labels(names: Sequence[str]) -> list[str]:
    """Long names are mostly paths, and what all of them begin or end with tells none apart."""
    paths = [re.split("([/ ])", name) for name in names]
    for end in (0, -1) if max(map(len, names)) > _LONGEST_LABEL else ():
        while min(map(len, paths)) > 1 and len({path[end] for path in paths}) == 1:
            paths = [path[:-1] if end else path[1:] for path in paths]
    return [without_middle("".join(path), _LONGEST_LABEL) for path in paths]
