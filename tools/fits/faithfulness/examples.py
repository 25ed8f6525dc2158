"""Summaries that people labelled, with each claim measured against its source."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.faithfulness import DeepFaithfulness, Faithfulness
from paraeval.metrics.support.faithfulness.cases import statements
from paraeval.metrics.support.faithfulness.metric import Measured
from paraeval.runtime.cache import cache_folder
from paraeval.stats.logistic import Logistic
from paraeval.text.batch import Batch, find_distinct
from paraeval.text.claims import claim_spans
from tools.datasets.files import read_rows

SETS = ("qags-cnndm", "summeval", "ragtruth", "summedits", "xsumfaith")
DEEP_SAMPLES = {"ragtruth": 250, "summedits": 400, "xsumfaith": 250}
"""The other sets are read whole."""


class Labelled(NamedTuple):
    rows: list[dict[str, Any]]
    is_faithful: Bools  # [rows]
    owners: Ints  # [claims], each one's row
    is_marked: Bools  # [claims], whether it overlaps a span that people marked
    measured: Measured

    def chances(self, weights: Logistic) -> Floats:
        return self.measured.settled(weights.probabilities(self.measured.features))

    def scores(self, weights: Logistic) -> Floats:
        scores = (np.bincount(self.owners, minlength=len(self.rows)) > 0).astype(float)
        np.minimum.at(scores, self.owners, self.chances(weights))
        return scores


@dataclass(frozen=True, kw_only=True)
class _Stored(DeepFaithfulness):
    """Runs the model only on the pairs that the cache folder does not hold yet."""

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        folder = cache_folder("faithfulness-answers")
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{self.encoder.checksum}.jsonl").open("a+", encoding="utf-8") as lines:
            lines.seek(0)
            known = {(premise, claim): found for premise, claim, found in map(json.loads, lines)}
            if new := [pair for pair in pairs if pair not in known]:
                known |= dict(zip(new, super().infer(new).tolist(), strict=True))
                lines.writelines(json.dumps([*pair, known[pair]]) + "\n" for pair in new)
        return np.array([known[pair] for pair in pairs])


def metric_named(name: str) -> Faithfulness:
    return (_Stored if name == "faithfulness-deep" else Faithfulness)(name=name)


def labelled_sets(metric: Faithfulness) -> dict[str, Labelled]:
    samples = DEEP_SAMPLES if metric.runs_model else {}
    return {name: _labelled(metric, name, samples.get(name)) for name in SETS}


def _labelled(metric: Faithfulness, name: str, sample: int | None) -> Labelled:
    rows = list(read_rows("faithfulness", name))
    random.Random(0).shuffle(rows)
    rows = rows[:sample]
    texts, places = find_distinct([row["source"] for row in rows])
    sources = metric.prepare_sources(Batch(texts))
    stated, owners, is_marked = [], [], []
    for at, summary in enumerate(Batch([row["hypothesis"] for row in rows]).texts):
        spans, marked = claim_spans(summary), _marked_spans(rows[at])
        stated += statements(summary, spans, sources[places[at]])
        owners += [at] * len(spans)
        is_marked += [any(a < end and start < b for a, b in marked) for start, end in spans]
    human = [row["human"] for row in rows]
    is_faithful = np.array(
        [own.get("faithful") == 1 or own.get("consistency") == 5 for own in human]
    )
    return Labelled(
        rows, is_faithful, np.array(owners), np.array(is_marked), metric.measure(stated)
    )


def _marked_spans(row: dict[str, Any]) -> list[tuple[int, int]]:
    spans, start = [(first, last) for first, last, _ in row.get("spans", [])], 0
    for line, label in zip(
        row["hypothesis"].split("\n"), row.get("sentence_labels", []), strict=False
    ):
        spans += [] if label else [(start, start + len(line))]
        start += len(line) + 1
    return spans
