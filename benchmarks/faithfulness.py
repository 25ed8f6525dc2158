"""Fit the faithfulness metrics, and measure them on each set with a fit that did not see it.

`python -m benchmarks.faithfulness` prints the figures, and `--write` also replaces the shipped
weights with a fit to all the sets. `--deep FILE` does so for `faithfulness-deep`, partly on
samples, and keeps the model's outputs in FILE.
"""

import argparse
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from scipy.stats import mannwhitneyu

import paraeval
from benchmarks.data import read_rows
from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.faithfulness import DeepFaithfulness, Faithfulness
from paraeval.metrics.support.faithfulness.cases import statements
from paraeval.metrics.support.faithfulness.metric import Measured
from paraeval.metrics.support.faithfulness.weights import FEATURES, WEIGHTS_FILE, Weights
from paraeval.text.batch import Batch, find_distinct
from paraeval.text.claims import claim_spans

SETS = ("qags-cnndm", "summeval", "ragtruth", "summedits", "xsumfaith")
DEEP_SAMPLES = {"ragtruth": 250, "summedits": 400, "xsumfaith": 250}
"""The other sets are read whole."""
_PENALTY = 1e-3


class Labelled(NamedTuple):
    rows: list[dict[str, Any]]
    is_faithful: Bools  # [rows]
    owners: Ints  # [claims], each one's row
    is_marked: Bools  # [claims], whether it overlaps a span that people marked
    measured: Measured

    def chances(self, weights: Weights) -> Floats:
        return self.measured.settled(weights.probabilities(self.measured.features))

    def scores(self, weights: Weights) -> Floats:
        scores = (np.bincount(self.owners, minlength=len(self.rows)) > 0).astype(float)
        np.minimum.at(scores, self.owners, self.chances(weights))
        return scores


@dataclass(frozen=True, kw_only=True)
class _Stored(DeepFaithfulness):
    """Runs the model only on the pairs that a file does not hold yet."""

    file: Path

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        with self.file.open("a+", encoding="utf-8") as lines:
            lines.seek(0)
            known = {(premise, claim): found for premise, claim, found in map(json.loads, lines)}
            if new := [pair for pair in pairs if pair not in known]:
                known |= dict(zip(new, super().infer(new).tolist(), strict=True))
                lines.writelines(json.dumps([*pair, known[pair]]) + "\n" for pair in new)
        return np.array([known[pair] for pair in pairs])


def labelled(metric: Faithfulness, name: str, sample: int | None = None) -> Labelled:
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


def _groups(own: Labelled) -> tuple[Floats, Ints, Bools]:
    """Return the unsettled claims' features, their groups, and whether each group is faithful.

    A claim is a group by itself where people marked the faults, and else a summary is.
    """
    kept = own.measured.has_evidence & ~own.measured.is_copy
    if own.is_marked.any():
        return own.measured.features[kept], np.arange(kept.sum()), ~own.is_marked[kept]
    rows, groups = np.unique(own.owners[kept], return_inverse=True)
    return own.measured.features[kept], groups, own.is_faithful[rows]


def fit(metric: str, sets: Sequence[Labelled]) -> Weights:
    """Maximise the likelihood that a group is faithful just when all of its claims are.

    The sets count equally, whatever their sizes.
    """
    grouped = list(map(_groups, sets))

    def loss(parameters: Floats) -> tuple[float, Floats]:
        bias, costs = parameters[0], parameters[1:]
        total, gradient = _PENALTY * costs @ costs, np.append(0, 2 * _PENALTY * costs)
        for features, groups, is_faithful in grouped:
            log_odds = bias - features @ costs
            log_whole = np.minimum(np.bincount(groups, log_expit(log_odds)), -1e-9)
            faulty = -np.expm1(log_whole)
            total -= np.where(is_faithful, log_whole, np.log(faulty)).mean()
            slopes = np.where(is_faithful, -1, (1 - faulty) / faulty)[groups] * expit(-log_odds)
            gradient += np.append(slopes.sum(), -slopes @ features) / len(is_faithful)
        return total, gradient

    least = list(FEATURES[metric].values())
    bounds = [(None, None), *((cost, None) for cost in least)]
    found = minimize(loss, [2.0, *least], jac=True, bounds=bounds).x.round(3)
    return Weights(float(found[0]), found[1:])


def roc_auc(scores: Floats | list[float], is_positive: Bools) -> float:
    positive, negative = np.asarray(scores)[is_positive], np.asarray(scores)[~is_positive]
    return float(mannwhitneyu(positive, negative).statistic / len(positive) / len(negative))


def held_out_figures(metric: Faithfulness, sets: dict[str, Labelled], name: str) -> str:
    own = sets[name]
    weights = fit(metric.name, [other for other in sets.values() if other is not own])
    rouge = paraeval.score(
        hypotheses=[row["hypothesis"] for row in own.rows],
        references=[row["source"] for row in own.rows],
        metrics=[f"rouge{n}:stem=true,value=precision" for n in (1, 2)],
    )
    scores, chances = own.scores(weights), own.chances(weights)
    is_flagged = metric.flags(own.measured, chances)
    has_flag = np.bincount(own.owners, is_flagged, len(own.rows)) > 0
    areas = [scores, *(result.segments for result in rouge.values())]
    cells = [f"{roc_auc(each, own.is_faithful):.3f}" for each in areas]
    cells += [f"{has_flag[rows].mean():.0%}" for rows in (~own.is_faithful, own.is_faithful)]
    if own.is_marked.any():
        cells += [
            f"{own.is_marked[is_flagged].mean():.0%}",
            f"{is_flagged[own.is_marked].mean():.0%}",
        ]
        cells += [f"{own.is_marked.mean():.0%}", f"{roc_auc(-chances, own.is_marked):.3f}"]
        claims = paraeval.score(
            hypotheses=own.measured.cases.claims.texts,
            references=[own.rows[row]["source"] for row in own.owners],
            metrics=["rouge2:stem=true,value=precision"],
        )
        cells += [f"{roc_auc(each.segments, ~own.is_marked):.3f}" for each in claims.values()]
    return f"| {name} | {len(own.rows):,} | {' | '.join(cells)} |"


def facts_figures(name: str, own: Labelled) -> str:
    spec = "faithfulness:value=facts"
    summaries, sources = ([row[key] for row in own.rows] for key in ("hypothesis", "source"))
    result = paraeval.score(hypotheses=summaries, sources=sources, metrics=[spec])[spec]
    has_flag = np.array(result.segments) < 1
    shares = (f"{has_flag[rows].mean():.0%}" for rows in (~own.is_faithful, own.is_faithful))
    return f"| {name} | {roc_auc(result.segments, own.is_faithful):.3f} | {' | '.join(shares)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faithfulness", description=__doc__)
    parser.add_argument("--deep", type=Path, metavar="FILE")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    metric, samples = Faithfulness(name="faithfulness"), dict[str, int]()
    if arguments.deep:
        metric, samples = _Stored(name="faithfulness-deep", file=arguments.deep), DEEP_SAMPLES
    sets = {name: labelled(metric, name, samples.get(name)) for name in SETS}
    print(
        "| set | rows | AUC | ROUGE-1 precision | ROUGE-2 precision | unfaithful, flagged "
        "| faithful, flagged | flagged claims, marked | marked claims, flagged | claims marked "
        "| claims' AUC | by ROUGE-2 precision |\n" + "|---" * 12 + "|"
    )
    for name in SETS:
        print(held_out_figures(metric, sets, name), flush=True)
    if not arguments.deep:
        print(
            "\n| value=facts | AUC | unfaithful, flagged | faithful, flagged |\n|---|---|---|---|"
        )
        print(*(facts_figures(name, own) for name, own in sets.items()), sep="\n")
    if arguments.write:
        bias, costs = fit(metric.name, list(sets.values()))
        fitted = json.loads(WEIGHTS_FILE.read_text("utf-8"))
        fitted[metric.name] = {"bias": bias, **dict(zip(FEATURES[metric.name], costs, strict=True))}
        WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
