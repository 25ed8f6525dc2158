"""How well scores agree with people, and how well words' credits find the marked errors."""

from collections.abc import Sequence

import numpy as np

import paraeval
from paraeval.arrays import Floats
from paraeval.stats.correlation import Sample, group_rows
from tools.fits.deep_translation.samples import Row


def agreement(rows: Sequence[Row], scores: Floats) -> float:
    """Pearson's r within each group, averaged over the groups where it is defined."""
    groups = np.unique([row.group for row in rows], return_inverse=True)[1]
    grouped = group_rows(np.array([row.human for row in rows]), scores, groups)
    return float(Sample(grouped, np.ones((1, len(scores)))).pearson().mean()[0])


def wins(rows: Sequence[Row], scores: Floats) -> float:
    """Of groups of a right and a wrong row, the share where the right one scores higher."""
    groups = np.unique([row.group for row in rows], return_inverse=True)[1]
    signs = np.array([1 if row.human else -1 for row in rows])
    return float((np.bincount(groups, signs * scores) > 0).mean())


def figure(name: str, rows: Sequence[Row], scores: Floats) -> float:
    return (wins if name == "contrasts" else agreement)(rows, scores)


def scores_of(metric: str, rows: Sequence[Row]) -> Floats:
    scores = np.empty(len(rows))
    for language in {row.language for row in rows}:
        places = [at for at, row in enumerate(rows) if row.language == language]
        (result,) = paraeval.score(
            hypotheses=[rows[at].hypothesis for at in places],
            references=[rows[at].reference for at in places],
            metrics=[f"{metric}:language={language}"],
        ).values()
        scores[places] = result.segments
    return scores
