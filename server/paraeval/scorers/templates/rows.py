"""The arithmetic of the MUC score report."""

import math
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.stats.f_measure import f_measure
from paraeval_client.results.templates import TemplateRow

COLUMNS = (
    *("correct", "partial", "incorrect", "ruled_correct", "ruled_partial"),
    *("spurious", "missing", "noncommittal", "possible_incorrect"),
)
COR, PAR, INC, ICR, IPA, SPU, MIS, NON, POSSIBLE_INCORRECT = range(len(COLUMNS))

STATUSES = MATCHED, MISSING, SPURIOUS = range(3)
SUMMARY_ROWS = {
    "MATCHED/MISSING": [MATCHED, MISSING],
    "MATCHED/SPURIOUS": [MATCHED, SPURIOUS],
    "MATCHED ONLY": [MATCHED],
    "ALL TEMPLATES": [MATCHED, MISSING, SPURIOUS],
}
_BETAS = {"P&R": 1.0, "2P&R": 0.5, "P&2R": 2.0}


class StatusCounts(NamedTuple):
    """Counts by the status of the templates that they come from. The last axis is `COLUMNS`."""

    templates: Ints  # [..., statuses, columns]
    fills: Ints  # [..., statuses, columns]

    def total(self, row: str, muc3: bool) -> Ints:
        """MUC-3 added template ids, and charged for a spurious template's id in every row."""
        statuses = SUMMARY_ROWS[row]
        total: Ints = self.fills[..., statuses, :].sum(axis=-2)
        if muc3:
            total += self.templates[..., sorted({*statuses, SPURIOUS}), :].sum(axis=-2)
        return total


def row(counts: Ints, with_fallout: bool = False) -> TemplateRow:
    *shown, possible_incorrect = counts.tolist()
    credit, possible, actual = map(float, _sums(counts.astype(float)))
    return TemplateRow(
        possible=int(possible),
        actual=int(actual),
        **dict(zip(COLUMNS, shown, strict=False)),
        recall=share(credit, possible),
        precision=share(credit, actual),
        overgeneration=share(shown[SPU], actual),
        fallout=share(shown[INC] + shown[SPU], possible_incorrect) if with_fallout else None,
        f1=share(2 * credit, possible + actual),
    )


def rates(counts: Floats) -> dict[str, Floats]:
    """For `counts[draws, columns]`, with NaN where a rate is undefined."""
    credit, possible, actual = _sums(counts)
    wholes = {"f1": (possible + actual) / 2, "precision": actual, "recall": possible}
    return {name: credit / np.where(whole, whole, np.nan) for name, whole in wholes.items()}


def f_measures(total: TemplateRow, rounded: bool) -> dict[str, float | None]:
    if total.precision is None and total.recall is None:
        return dict.fromkeys(_BETAS)
    both = (total.precision or 0.0, total.recall or 0.0)
    precision, recall = np.array([whole_percent(rate) / 100 if rounded else rate for rate in both])
    return {name: float(f_measure(precision, recall, beta**2)) for name, beta in _BETAS.items()}


def whole_percent(rate: float) -> int:
    """As the official scorer prints: cut off to tenths of a percent, then round half to even."""
    return round(math.floor(rate * 1000 + 1e-9) / 10)


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _sums(counts: Floats) -> tuple[Floats, Floats, Floats]:
    """The credit earned, and the possible and actual fills."""
    paired = counts[..., COR] + counts[..., PAR] + counts[..., INC]
    credit = counts[..., COR] + counts[..., PAR] / 2
    return credit, paired + counts[..., MIS], paired + counts[..., SPU]
