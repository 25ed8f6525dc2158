"""Where the parts of a plot go. The templates draw them, in the page's own colours and type."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from paraeval.arrays import Floats
from paraeval.report.terminal import visible
from paraeval_client.results.statistics import Interval

_MOST_DOTS = 400
_CELLS_ACROSS = 30
_MOST_TICKS = 7
_MARGIN = 0.06
_OUT_OF_SIGHT = -10.0
_LONGEST_LABEL = 24
# In the units of a plot's picture.
_DOT, _LETTER, _MORE_FOR_A_CAPITAL, _LINE = 4.0, 5.6, 1.5, 11.0
_LABEL_DISTANCES = (6, 14, 26, 40, 58, 80)
_LABEL_DIRECTIONS = [(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, 1), (1, 1), (-1, -1)]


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


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Dot(NamedTuple):
    x: float
    y: float
    name: str = ""
    caption: str = ""
    label: str = ""
    label_box: Box | None = None
    """None if the plot has no room left for the label."""


class Scatter(NamedTuple):
    titles: tuple[str, str]
    width: int
    height: int
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    dots: list[Dot]
    cells: list[tuple[Box, float]]
    """In place of many dots, each with its darkness from 0 to 1."""


def interval_bars(estimates: Sequence[Estimate]) -> list[Bar | None]:
    ends = [end for each in estimates for end in (each.value, *(each.interval or ()))]
    least = min((end for end in ends if end is not None), default=0)
    width = max((end for end in ends if end is not None), default=0) - least or 1

    def place(value: float) -> float:
        return round(100 * (value - least) / width, 1)

    zero = place(0) if least < 0 else _OUT_OF_SIGHT

    def bar(value: float, interval: Interval | None, is_baseline: bool) -> Bar:
        low, high = interval or (value, value)
        return Bar(place(value), place(low), place(high), zero, is_baseline)

    return [
        None if value is None else bar(value, interval, is_baseline)
        for value, interval, is_baseline in estimates
    ]


def scatter_plot(
    metric: Sequence[float],
    human: Sequence[float],
    titles: tuple[str, str],
    names: Sequence[str] = (),
) -> Scatter:
    """Many points without names become a map of their density, so that the page stays small."""
    width, height = (420, 300) if names else (270, 200)
    xs, x_ticks = _axis(metric, 0, width)
    ys, y_ticks = _axis(human, height, 0)
    dots, cells = [], []
    if names:
        labels = list(map(_label, names))
        boxes = _label_boxes(xs, ys, labels, Box(0, 0, width, height))
        captions = [
            f"{titles[0]} {score:.4g}, {titles[1]} {judged:.4g}"
            for score, judged in zip(metric, human, strict=True)
        ]
        dots = list(map(Dot, xs.tolist(), ys.tolist(), names, captions, labels, boxes))
    elif len(xs) <= _MOST_DOTS:
        dots = list(map(Dot, xs.tolist(), ys.tolist()))
    else:
        cells = _density(xs, ys, width / _CELLS_ACROSS)
    return Scatter(
        (_label(titles[0]), _label(titles[1])), width, height, x_ticks, y_ticks, dots, cells
    )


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


def _density(xs: Floats, ys: Floats, side: float) -> list[tuple[Box, float]]:
    corners, counts = np.unique(
        np.column_stack([xs, ys]) // side * side, return_counts=True, axis=0
    )
    darkness = (np.log1p(counts) / np.log1p(counts.max())).round(2)
    return [
        (Box(x, y, x + side, y + side), dark)
        for (x, y), dark in zip(corners.tolist(), darkness.tolist(), strict=True)
    ]


def _label_boxes(xs: Floats, ys: Floats, labels: Sequence[str], frame: Box) -> list[Box | None]:
    """Put each label as near to its dot as it can be without covering a dot or another label."""
    taken = np.column_stack([xs - _DOT, ys - _DOT, xs + _DOT, ys + _DOT])

    def is_free(box: Box) -> bool:
        overlaps = (taken[:, :2] < box[2:]).all(axis=1) & (taken[:, 2:] > box[:2]).all(axis=1)
        is_inside = min(box[:2]) >= 0 and box.right <= frame.right and box.bottom <= frame.bottom
        return is_inside and not overlaps.any()

    boxes = []
    for x, y, label in zip(xs.tolist(), ys.tolist(), labels, strict=True):
        boxes.append(box := next(filter(is_free, _boxes_around(x, y, label)), None))
        taken = np.vstack([taken, box]) if box else taken
    return boxes


def _boxes_around(x: float, y: float, label: str) -> Iterator[Box]:
    width = _LETTER * cell_len(label) + _MORE_FOR_A_CAPITAL * sum(map(str.isupper, label))
    half_width, half_height = width / 2, _LINE / 2
    for distance in _LABEL_DISTANCES:
        for across, down in _LABEL_DIRECTIONS:
            middle = x + across * (distance + half_width), y + down * (distance + half_height)
            left, top = round(middle[0] - half_width, 1), round(middle[1] - half_height, 1)
            yield Box(left, top, round(left + width, 1), top + _LINE)


def _label(text: str) -> str:
    """Long names are mostly paths, which differ at the end."""
    shown = " ".join(visible(text).split())
    return shown if len(shown) <= _LONGEST_LABEL else "…" + shown[1 - _LONGEST_LABEL :]
