"""Fit the head of `paraeval-summ-deep`, and print each set's agreement from a fit without it."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.pyramid.examples import METRIC, Item, encoder, read_items
from paraeval.arrays import Floats
from paraeval.metrics.deep.summary.head import HEAD_FILE, Head
from paraeval.metrics.shared.overlap import F
from paraeval.models.pinned import INFERENCE
from paraeval.runtime.cache import cache_folder

SAMPLES = {"realsumm": 100, "pyrxsum": 100, "summeval": 40}
"""How many of each set's 100 articles are read."""
LABELLED = ("realsumm", "pyrxsum")

_RIDGE = 0.03


def fit(sets: Sequence[list[Item]]) -> Head:
    """A ridge logistic regression on people's labels of units, in which the sets count alike."""
    features, labels, masses = zip(*map(_labelled_words, sets), strict=True)
    rows, targets, weights = np.vstack(features), np.hstack(labels), np.hstack(masses) / len(sets)
    means, spreads = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    rows = (rows - means) / spreads

    def loss(values: Floats) -> tuple[float, Floats]:
        bias, slopes = values[0], values[1:]
        odds = rows @ slopes + bias
        errors = weights * (expit(odds) - targets)
        cost = weights @ (np.logaddexp(0, odds) - targets * odds) + _RIDGE / 2 * slopes @ slopes
        return cost, np.append(errors.sum(), errors @ rows + _RIDGE * slopes)

    best = minimize(loss, np.zeros(len(means) + 1), jac=True, method="L-BFGS-B").x
    slopes = best[1:] / spreads
    return Head(float(best[0] - means @ slopes), slopes)


def _labelled_words(items: list[Item]) -> tuple[Floats, Floats, Floats]:
    found = [
        (each.features, item.labels[each.place, each.words], item.masses[each.words])
        for item in items
        for each in item.sentences
        if each.features is not None and item.labels is not None and item.masses is not None
    ]
    features, labels, masses = map(np.concatenate, zip(*found, strict=True))
    return features, labels, masses / masses.sum()


def scores(item: Item, head: Head) -> Floats:
    """The value that people judged, as the mean over the references."""
    values = np.array([side.earned_share for side in head.judged(item.sides, item.sentences)])
    if item.labels is None:
        recall, precision = values.reshape(2, -1)
        values = METRIC.values(precision, recall)[:, F]
    means: Floats = values.reshape(len(item.human), -1).mean(axis=1)
    return means


def correlations(items: list[Item], head: Head) -> Floats:
    """Return [2, articles]: Pearson's r of `paraeval-summ++`, and of the head, where defined."""
    rows = (np.array([item.human, item.baseline, scores(item, head)]) for item in items)
    return np.array([np.corrcoef(each)[0, 1:] for each in rows if np.ptp(each, axis=1).all()]).T


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pyramid.fit", description=__doc__)
    parser.add_argument("--answers", type=Path, help="keep the model's answers in this folder")
    parser.add_argument("--all", action="store_true", help="read every article")
    parser.add_argument("--write", action="store_true", help="replace the head in the package")
    arguments = parser.parse_args()
    store = arguments.answers or cache_folder("pyramid-answers")
    sets = {
        name: read_items(store, name, None if arguments.all else count)
        for name, count in SAMPLES.items()
    }
    print("| set | articles | `paraeval-summ++` | `paraeval-summ-deep` | gain |")
    print("|---" * 5 + "|")
    for name, items in sets.items():
        head = fit([sets[other] for other in LABELLED if other != name])
        before, after = correlations(items, head)
        gain = f"{(after - before).mean():+.3f} ± {np.std(after - before) / len(after) ** 0.5:.3f}"
        print(f"| {name} | {len(items)} | {before.mean():.3f} | {after.mean():.3f} | {gain} |")
    if arguments.write:
        head = fit([sets[name] for name in LABELLED])
        fields = {"model": INFERENCE.name, "encoder": encoder().checksum, "fitted_to": LABELLED}
        numbers = {"bias": round(head.bias, 6), "weights": head.weights.round(6).tolist()}
        HEAD_FILE.write_text(json.dumps(fields | numbers, indent=1, allow_nan=False) + "\n")


if __name__ == "__main__":
    main()
