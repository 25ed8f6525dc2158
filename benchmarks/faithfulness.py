"""Measure the faithfulness metrics on each labelled set, with a fit that did not see it."""

import argparse

import numpy as np
from scipy.stats import mannwhitneyu

import paraeval
from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.judge.verdicts import CONTRADICTED, SUPPORTED, UNCERTAIN, UNSUPPORTED
from paraeval.stats.logistic import Logistic
from tools.fits.faithfulness.examples import Labelled, labelled
from tools.fits.faithfulness.fitting import fit, training_sets

UNSEEN = ("ragtruth-qa", "wice", "reporting")
"""No fit and no threshold has seen these, but the first suggested the rule for refusals."""
HEADER = (
    "| set | rows | AUC | by ROUGE-2 precision | unfaithful, flagged | faithful, flagged "
    "| claims uncertain | supported claims, sound | flagged claims, faulty |"
)


def roc_auc(scores: Floats | list[float], is_positive: Bools) -> float:
    positive, negative = np.asarray(scores)[is_positive], np.asarray(scores)[~is_positive]
    return float(mannwhitneyu(positive, negative).statistic / len(positive) / len(negative))


def rouge_auc(own: Labelled) -> str:
    [rouge] = paraeval.score(
        hypotheses=[each.text for each in own.summaries],
        references=[each.source for each in own.summaries],
        metrics=["rouge2:stem=true,value=precision,language=en"],
    ).values()
    return f"{roc_auc(rouge.segments, own.is_faithful):.3f}"


def figures(name: str, own: Labelled, weights: Logistic) -> str:
    scores, verdicts = own.judged(weights)
    is_flagged = np.isin(verdicts, (UNSUPPORTED, CONTRADICTED))
    has_flag = np.bincount(own.owners, is_flagged, len(scores)) > 0
    cells = [f"{roc_auc(scores, own.is_faithful):.3f}"]
    cells.append(rouge_auc(own) if all(each.language == "en" for each in own.summaries) else "")
    cells += [f"{has_flag[rows].mean():.0%}" for rows in (~own.is_faithful, own.is_faithful)]
    cells.append(f"{(verdicts == UNCERTAIN).mean():.0%}")
    for are_right in (~own.is_marked[verdicts == SUPPORTED], own.is_marked[is_flagged]):
        is_known = own.is_marked.any() and len(are_right)
        cells.append(f"{are_right.mean():.0%} of {len(are_right):,}" if is_known else "")
    return f"| {name} | {len(scores):,} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faithfulness", description=__doc__)
    parser.add_argument("--deep", action="store_true", help="faithfulness-deep, partly on samples")
    is_deep = parser.parse_args().deep
    sets = training_sets(is_deep)
    print(HEADER, "|---" * HEADER.count("| ") + "|", sep="\n")
    for name, own in sets.items():
        others = [other for other in sets.values() if other is not own]
        print(figures(name, own, fit(is_deep, others)), flush=True)
    for name in UNSEEN[: None if is_deep else -1]:
        print(figures(name, labelled(name, is_deep), fit(is_deep, sets.values())), flush=True)


if __name__ == "__main__":
    main()
