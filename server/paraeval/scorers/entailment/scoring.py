"""Scoring a run as at the PASCAL RTE challenges (Dagan et al. 2005)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc, digamma

from paraeval.arrays import Bools, Floats, Ints
from paraeval.runtime.limits import Limits
from paraeval.scorers.entailment.answers import classified
from paraeval.scorers.entailment.labels import NO_LABEL, THREE_WAY
from paraeval.scorers.measures import counted, measure, ratio
from paraeval.scorers.uncertainty import Scores, estimate, estimate_recomputed, systems_of
from paraeval_client.errors import InputError
from paraeval_client.labels import as_records
from paraeval_client.results.annotations import Estimate
from paraeval_client.results.entailment import EntailmentResult, GoldLabel, Judgement, RunScores


class _Run(NamedTuple):
    """A run's answers for the labelled pairs, in its own order."""

    places: Ints
    """The index of each answer among the key's labelled pairs."""
    gold_class: Ints
    """Classes are numbered from 0, which is entailment."""
    said_class: Ints
    confidence: Floats | None
    ranking: Floats | None
    """What average precision sorts by: higher values mean that entailment is more likely."""

    @property
    def gold(self) -> Bools:
        return self.gold_class < 1

    @property
    def correct(self) -> Bools:
        correct: Bools = self.gold_class == self.said_class
        return correct

    def among(self, chosen: Ints) -> "_Run":
        return _Run._make(None if column is None else column[chosen] for column in self)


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
    given = {
        side: as_records(answers, Judgement, side, labels, gold)
        for side, answers in systems_of(response, baseline).items()
    }
    classes, gold, given, merged = classified(gold, given, labels, two_way)
    labelled = [pair for pair in gold if pair.label != NO_LABEL]
    if not labelled:
        raise InputError("the key has no labelled pairs")
    runs = [_read(side, answers, gold, labelled, classes) for side, answers in given.items()]
    return EntailmentResult(
        **vars(_scores(runs[0], len(labelled))),
        **_class_scores(runs[0], classes),
        by_task=_by_task(runs[0], labelled),
        ignored={"unlabelled_pairs": len(gold) - len(labelled)}
        | counted({"merged_three_way_labels": merged}),
        estimates=_estimates(runs, len(labelled), resamples, seed),
        errors=_wrong(given["response"], labelled, classes) if errors else [],
    )


def _wrong(
    answers: list[Judgement], labelled: list[GoldLabel], classes: Sequence[str]
) -> list[Judgement]:
    gold = {pair.id: pair.label for pair in labelled}
    wrong = [answer for answer in answers if gold.get(answer.id, answer.label) != answer.label]
    return wrong if classes == THREE_WAY else [replace(answer, label=None) for answer in wrong]


def _class_scores(run: _Run, classes: Sequence[str]) -> dict[str, Any]:
    table = np.zeros((len(classes), len(classes)), np.int64)
    np.add.at(table, (run.gold_class, run.said_class), 1)
    right, said, known = table.diagonal(), table.sum(axis=0), table.sum(axis=1)
    measures = list(map(measure, right, said, right, known))
    rows = [dict(zip(classes, row, strict=True)) for row in table.tolist()]
    return {
        "by_class": dict(zip(classes, measures, strict=True)),
        "macro_f1": sum(each.f1 for each in measures) / int(np.count_nonzero(said + known)),
        "confusion": dict(zip(classes, rows, strict=True)),
    }


def _read(
    side: str,
    answers: Sequence[Judgement],
    key: Sequence[GoldLabel],
    labelled: list[GoldLabel],
    classes: Sequence[str],
) -> _Run:
    place = {pair.id: -1 for pair in key} | {pair.id: at for at, pair in enumerate(labelled)}
    for at, answer in enumerate(answers):
        if answer.id not in place:
            raise InputError(f"{side}[{at}]: the id {answer.id!r} is not in the key")
    places = np.array([place[answer.id] for answer in answers], np.int64)
    if not (places >= 0).any():
        raise InputError(f"the {side} answers no labelled pair")
    said_class = np.array([classes.index(answer.label) for answer in answers])
    gold_class = np.array([classes.index(pair.label) for pair in labelled])[places]
    said = said_class == 0
    confidence, ranking, rank = (
        _column(side, answers, name) for name in ("confidence", "probability", "rank")
    )
    # With three classes, the probability of entailment is no confidence in the other two.
    if confidence is None and ranking is not None and classes != THREE_WAY:
        confidence = np.where(said, ranking, 1 - ranking)
    if rank is not None:
        ranking = -rank
    elif ranking is None and confidence is not None:
        # A yes outranks a no, even if both have no confidence.
        ranking = np.where(said, np.nextafter(confidence, 2), -confidence)
    run = _Run(places, gold_class, said_class, confidence, ranking)
    return run.among(np.flatnonzero(places >= 0))


def _column(side: str, answers: Sequence[Judgement], name: str) -> Floats | None:
    values = [getattr(answer, name) for answer in answers]
    if all(value is None for value in values):
        return None
    for at, value in enumerate(values):
        if value is None:
            raise InputError(f"{side}[{at}] has no {name}, though others have")
        if name != "rank" and not 0 <= value <= 1:
            raise InputError(f"{side}[{at}]: the {name} {value} is outside 0 to 1")
    return np.array(values, float)


def _by_task(run: _Run, labelled: list[GoldLabel]) -> dict[str, RunScores]:
    answer_at = np.full(len(labelled), -1)
    answer_at[run.places] = np.arange(len(run.places))
    members = defaultdict(list)
    for at, pair in enumerate(labelled):
        members[pair.task].append(at)
    answers = {task: np.sort(answer_at[members[task]]) for task in sorted(members) if task}
    return {task: _scores(run.among(own[own >= 0]), len(own)) for task, own in answers.items()}


def _scores(run: _Run, pairs: int) -> RunScores:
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


def _ranked_scores(run: _Run, weights: Floats) -> dict[str, Floats]:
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


def _estimates(runs: list[_Run], pairs: int, resamples: int, seed: int) -> dict[str, Estimate]:
    def counts(own: _Run) -> Floats:
        return np.column_stack(
            [np.bincount(own.places, column, pairs) for column in (own.correct, None)]
        ).astype(float)

    offered = [_ranked_scores(own, np.ones((1, len(own.places)))) for own in runs]
    names = [name for name in offered[0] if name in offered[-1]]

    def ranked(own: _Run) -> Scores:
        def scores(weights: Floats) -> dict[str, Floats]:
            drawn = _ranked_scores(own, weights[:, own.places])
            return {name: drawn[name] for name in names}

        return scores

    def accuracy(sums: Floats) -> dict[str, Floats]:
        return {"accuracy": ratio(sums[:, 0], sums[:, 1])}

    estimates = estimate(accuracy, list(map(counts, runs)), resamples=resamples, seed=seed)
    if names:
        estimates |= estimate_recomputed(
            list(map(ranked, runs)), units=pairs, resamples=resamples, seed=seed, work=10 * pairs
        )
    return estimates
