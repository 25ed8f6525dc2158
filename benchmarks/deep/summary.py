"""Print each set's agreement with `paraeval-summ-deep`, from a head that was fitted without it."""

import argparse

import numpy as np

from paraeval.arrays import Floats
from paraeval.metrics.deep.summary.head import Head
from paraeval.metrics.shared.overlap import F
from tools.fits.deep_summary.examples import METRIC, Item, read_items
from tools.fits.deep_summary.fitting import LABELLED, fit

SAMPLES = {"realsumm": 100, "pyrxsum": 100, "summeval": 40}
"""How many of each set's 100 articles are read."""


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
    parser = argparse.ArgumentParser(prog="python -m benchmarks.deep.summary", description=__doc__)
    parser.add_argument("--all", action="store_true", help="read every article")
    reads_all = parser.parse_args().all
    sets = {name: read_items(name, None if reads_all else count) for name, count in SAMPLES.items()}
    print("| set | articles | `paraeval-summ++` | `paraeval-summ-deep` | gain |")
    print("|---" * 5 + "|")
    for name, items in sets.items():
        head = Head(fit([sets[other] for other in LABELLED if other != name]))
        before, after = correlations(items, head)
        gain = f"{(after - before).mean():+.3f} ± {np.std(after - before) / len(after) ** 0.5:.3f}"
        print(f"| {name} | {len(items)} | {before.mean():.3f} | {after.mean():.3f} | {gain} |")


if __name__ == "__main__":
    main()
