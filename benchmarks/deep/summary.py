"""Print the agreement of `paraeval-summ-deep` with people, beside that of `paraeval-summ++`."""

import argparse
import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from paraeval.arrays import Floats
from paraeval.metrics.contract import Metric, Pairing
from paraeval.metrics.deep.summary import DeepSummary
from paraeval.metrics.plus import PlusSummary
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import Pretrained
from paraeval.text.batch import Batch, find_distinct
from tools.datasets.files import read_judgments
from tools.datasets.judged import SUMMARIES

SAMPLES = {"realsumm": 100, "pyrxsum": 100, "summeval": 12, "multi-summeval": 50}
"""How many of each set's articles are read, in each language."""

Rows = list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class _Quick(DeepSummary):
    def open(self, wanted: Pretrained) -> Encoder:
        return super().open(wanted._replace(precision="bfloat16"))


def articles(rows: Rows, count: int) -> list[Rows]:
    items = sorted({row["item"] for row in rows})
    random.Random(0).shuffle(items)
    return [[row for row in rows if row["item"] == item] for item in items[:count]]


def scores(metric: Metric[Any], rows: Rows) -> Floats:
    references, places = find_distinct([text for row in rows for text in row["references"]])
    offsets = np.cumsum([0, *(len(row["references"]) for row in rows)])
    batches = Batch([row["hypothesis"] for row in rows]), Batch(references)
    pairing = Pairing(np.arange(len(rows)), np.asarray(places), offsets)
    return metric.segment_scores(metric.compare(*map(metric.prepare, batches), pairing))


def correlations(groups: list[Rows], human: str, **options: Any) -> Floats:
    """Return [2, groups]: Pearson's r of the fast metric and of the deep one, where defined."""
    metrics = PlusSummary(name="paraeval-summ++", **options), _Quick(name="deep", **options)
    columns = (
        np.array([[row["human"][human] for row in rows], *(scores(each, rows) for each in metrics)])
        for rows in groups
    )
    return np.array([np.corrcoef(own)[0, 1:] for own in columns if np.ptp(own, axis=1).all()]).T


def figures(name: str) -> Floats:
    """Within each article, or where there are only two systems, within each language."""
    rows = read_judgments(name)
    if name != "multi-summeval":
        kind = SUMMARIES[name]
        return correlations(articles(rows, SAMPLES[name]), kind.human, value=kind.value)
    found = []
    for pair in sorted({row["lp"] for row in rows}):
        sample = articles([row for row in rows if row["lp"] == pair], SAMPLES[name])
        pooled = [row for own in sample for row in own]
        found.append(correlations([pooled], "coverage", language=pair[-2:]))
    return np.hstack(found)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.deep.summary", description=__doc__)
    parser.add_argument("sets", nargs="*", default=SAMPLES, help=", ".join(SAMPLES))
    print(
        "| set | articles | `paraeval-summ++` | `paraeval-summ-deep` | gain |\n" + "|---" * 5 + "|"
    )
    for name in parser.parse_args().sets:
        before, after = figures(name)
        gain = f"{(after - before).mean():+.3f} ± {np.std(after - before) / len(after) ** 0.5:.3f}"
        cells = f"{SAMPLES[name]} | {before.mean():.3f} | {after.mean():.3f} | {gain}"
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
