"""How well scores agree with people, and the scores of other metrics on the same rows."""

import json
import subprocess
from collections.abc import Sequence

import numpy as np

import paraeval
from paraeval.arrays import Floats
from paraeval.stats.correlation import Sample
from tools.datasets.judged import group_rows
from tools.datasets.translations import Row, grouped

_SCORE_ELSEWHERE = """
import json, sys, paraeval
calls = json.load(sys.stdin)
print(json.dumps([paraeval.score(**call)[call["metrics"][0]].segments for call in calls]))
"""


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


def figure(rows: Sequence[Row], scores: Floats) -> float:
    return (wins if rows[0].dataset == "contrasts" else agreement)(rows, scores)


def scores_of(metric: str, rows: Sequence[Row], python: str | None = None) -> Floats:
    """Against the references, by this ParaEval or by the one that another `python` has."""
    places = grouped(range(len(rows)), lambda at: rows[at].language)
    calls = [
        {
            "hypotheses": [rows[at].translation for at in own],
            "references": [rows[at].references[0] for at in own],
            "metrics": [f"{metric}:language={language}"],
        }
        for language, own in places.items()
    ]
    if python:
        command = [python, "-I", "-c", _SCORE_ELSEWHERE]
        found = json.loads(subprocess.check_output(command, input=json.dumps(calls).encode()))
    else:
        found = [paraeval.score(**call)[call["metrics"][0]].segments for call in calls]
    scores = np.empty(len(rows))
    scores[np.concatenate(list(places.values()))] = np.concatenate(found)
    return scores
