"""Scoring a run as at the PASCAL RTE challenges (Dagan et al. 2005)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.special import bdtr, bdtrc, digamma

from paraeval.arrays import Bools, Floats
from paraeval.runtime.limits import Limits
from paraeval.scorers.arguments import composed, sides_of
from paraeval.scorers.entailment.answers import Answers, Run
from paraeval.scorers.entailment.labels import THREE_WAY
from paraeval.scorers.measures import counted, measure, ratio
from paraeval.scorers.uncertainty import estimate, estimate_recomputed
from paraeval_client.labels import as_records
from paraeval_client.results.annotations import Estimate
from paraeval_client.results.entailment import EntailmentResult, GoldLabel, Judgement, RunScores


def entail_score(
    *,
    key: Sequence[GoldLabel | str | int],
    response: Sequence[Judgement | str | int],
    baseline: Sequence[Judgement | str | int] | None = None,
    labels: Sequence[str] = (),
    two_way: bool = False,
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
    limits: Limits | None = None,
) -> EntailmentResult:
    """Score a run, which may leave pairs out, and test it against chance and against a baseline.

    Either side may be a plain list of labels. `labels` names those that are numbers, from 0.
    """
    gold = as_records(key, GoldLabel, "key", labels)
    (limits or Limits.from_environment()).check("segments", len(gold), "the key")
    _, *runs = sides_of(key, response, baseline).items()
    given = {side: as_records(run, Judgement, side, labels, gold) for side, run in runs}
    answers = Answers({"key": gold, **given}, labels, two_way)
    own, pairs = answers.runs[0], len(answers.labelled)
    return EntailmentResult(
        **vars(_scores(own, pairs)),
        **_class_scores(own, answers.classes),
        by_task=_by_task(own, [composed(gold[at].task) for at in answers.labelled.tolist()]),
        ignored={"unlabelled_pairs": len(gold) - pairs}
        | counted({"merged_three_way_labels": answers.merged}),
        estimates=_estimates(answers.runs, pairs, resamples, seed),
        errors=list(_wrong(own, given["response"], answers.classes)) if errors else [],
    )


def _wrong(run: Run, answers: list[Judgement], classes: Sequence[str]) -> Iterator[Judgement]:
    wrong = run.among(~run.correct)
    for at, said in zip(wrong.positions.tolist(), wrong.said_class.tolist(), strict=True):
        label = classes[said] if classes == THREE_WAY else None
        yield replace(answers[at], id=composed(answers[at].id), entails=said == 0, label=label)


def _class_scores(run: Run, classes: Sequence[str]) -> dict[str, Any]:
    table = np.zeros((len(classes), len(classes)), np.int64)
    np.add.at(table, (run.gold_class, run.said_class), 1)
    right, said, known = table.diagonal(), table.sum(axis=0), table.sum(axis=1)
    measures = list(map(measure, np.column_stack([right, said, right, known])))
    rows = [dict(zip(classes, row, strict=True)) for row in table.tolist()]
    return {
        "by_class": dict(zip(classes, measures, strict=True)),
        "macro_f1": sum(each.f1 for each in measures) / int(np.count_nonzero(said + known)),
        "confusion": dict(zip(classes, rows, strict=True)),
    }


def _by_task(run: Run, tasks: list[str]) -> dict[str, RunScores]:
    answer_at = np.full(len(tasks), -1)
    answer_at[run.places] = np.arange(len(run.places))
    members = defaultdict(list)
    for at, task in enumerate(tasks):
        members[task].append(at)
    answers = {task: np.sort(answer_at[members[task]]) for task in sorted(members) if task}
    return {task: _scores(run.among(own[own >= 0]), len(own)) for task, own in answers.items()}


def _scores(run: Run, pairs: int) -> RunScores:
    answered, correct = len(run.places), int(run.correct.sum())
    if not answered:
        return RunScores(None, None, None, 0.0, pairs, 0, 0, None, None)
    once = np.ones((1, answered))
    ranked = {name: float(value[0]) for name, value in _ranked_scores(run, once).items()}
    chance = int(np.bincount(run.gold_class).max()) / answered
    tail = min(bdtr(correct, answered, chance), bdtrc(correct - 1, answered, chance))
    return RunScores(
        accuracy=correct / answered,
        cws=ranked.get("cws"),
        average_precision=ranked.get("average_precision"),
        coverage=answered / pairs,
        pairs=pairs,
        answered=answered,
        correct=correct,
        chance=chance,
        p_value=min(1.0, 2 * float(tail)) if chance < 1 else None,
    )


def _ranked_scores(run: Run, weights: Floats) -> dict[str, Floats]:
    """`weights[draws, answers]` says how often each answer counts."""
    scores = {}
    if run.ranking is not None and run.gold.any():
        scores["average_precision"] = _average_precision(run.gold, run.ranking, weights)
    if run.confidence is not None:
        scores["cws"] = _confidence_weighted(run.correct, run.confidence, weights)
    return scores


def _confidence_weighted(correct: Bools, confidence: Floats, weights: Floats) -> Floats:
    """The mean accuracy of the surest 1, 2, ... answers. Ties keep the run's order."""
    order = np.argsort(-confidence, kind="stable")
    right, copies = correct[order], weights[:, order]
    seen, hits = copies.cumsum(axis=1), (copies * right).cumsum(axis=1)
    # The accuracies at an answer's copies add up to a stretch of the harmonic series.
    harmonic = np.diff(digamma(seen + 1), axis=1, prepend=digamma(1))
    accuracies = copies * right + (hits - seen * right) * harmonic
    return ratio(accuracies.sum(axis=1), seen[:, -1]).clip(0, 1)


def _average_precision(gold: Bools, ranking: Floats, weights: Floats) -> Floats:
    """Tied pairs all take the precision after the last of them, as in scikit-learn."""
    order = np.argsort(-ranking, kind="stable")
    lasts = np.flatnonzero(np.diff(ranking[order], append=-np.inf))
    seen = weights[:, order].cumsum(axis=1)[:, lasts]
    hits = (weights * gold)[:, order].cumsum(axis=1)[:, lasts]
    return ratio((np.diff(hits, axis=1, prepend=0) * ratio(hits, seen)).sum(axis=1), hits[:, -1])


def _estimates(runs: list[Run], pairs: int, resamples: int, seed: int) -> dict[str, Estimate]:
    def counts(own: Run) -> Floats:
        columns = [np.bincount(own.places, weights, pairs) for weights in (own.correct, None)]
        return np.column_stack(columns).astype(float)

    offered = [_ranked_scores(own, np.ones((1, len(own.places)))) for own in runs]
    names = [name for name in offered[0] if name in offered[-1]]

    def ranked(own: Run, weights: Floats) -> dict[str, Floats]:
        drawn = _ranked_scores(own, weights[:, own.places])
        return {name: drawn[name] for name in names}

    def accuracy(sums: Floats) -> dict[str, Floats]:
        return {"accuracy": ratio(sums[:, 0], sums[:, 1])}

    estimates = estimate(accuracy, list(map(counts, runs)), resamples=resamples, seed=seed)
    if names:
        systems = [partial(ranked, own) for own in runs]
        estimates |= estimate_recomputed(
            systems, units=pairs, resamples=resamples, seed=seed, work=10 * pairs
        )
    return estimates
