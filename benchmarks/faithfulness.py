"""Measure the faithfulness metrics on each labelled set, with a fit that did not see it."""

import argparse

import numpy as np
from scipy.stats import mannwhitneyu

import paraeval
from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.faithfulness import Faithfulness
from tools.fits.faithfulness.examples import SETS, Labelled, labelled_sets, metric_named
from tools.fits.faithfulness.fitting import fit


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
    parser.add_argument("--deep", action="store_true", help="faithfulness-deep, partly on samples")
    arguments = parser.parse_args()
    metric = metric_named("faithfulness-deep" if arguments.deep else "faithfulness")
    sets = labelled_sets(metric)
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


if __name__ == "__main__":
    main()
