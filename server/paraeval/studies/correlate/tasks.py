"""The official tasks of the WMT metrics task, and the weighted ranking over them."""

import itertools
import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from paraeval.engine import Engine
from paraeval.stats.clusters import rank_clusters
from paraeval.stats.draws import Resampling
from paraeval.stats.metric_tests import Leads
from paraeval.studies.correlate.levels import Design, Level
from paraeval.studies.correlate.ranking import levels_of, run_jobs
from paraeval.studies.scores import MetricScores
from paraeval_client.errors import InputError
from paraeval_client.results.studies import Task, TaskSetName

PairLeads = dict[tuple[str, str], Leads]

_OF_EACH_PAIR = {
    "wmt23": [("system", "pearson"), ("pooled", "pearson"), ("item", "calibrated_accuracy")],
    "wmt24": [("system", "soft_accuracy"), ("item", "calibrated_accuracy")],
}
_OF_ALL_PAIRS = {"wmt23": [("system", "accuracy")], "wmt24": []}
"""Such a task weighs as much as one task of each pair."""


def run_tasks(
    name: TaskSetName, design: Design, scored: Mapping[str, MetricScores], engine: Engine
) -> list[Task]:
    """The overall ranking comes first. It has the metrics that have a value in every task."""
    judged, pairs, plan = design.rows, design.pairs, design.settings.plan
    parts = [("", np.arange(len(judged)), _OF_ALL_PAIRS[name], pairs.count)]
    parts += [(judged.pairs[rows[0]], rows, _OF_EACH_PAIR[name], 1) for rows in pairs.members()]
    total = sum(weight * len(wanted) for *_, wanted, weight in parts)
    tasks, leads = [], []
    for pair, rows, wanted, weight in parts:
        levels = levels_of(Design(judged.take(rows), design.human.take(rows), design.settings))
        own = {metric: each.take(rows) for metric, each in scored.items()}
        for level, statistic in wanted:
            if isinstance(found := levels[level], str):
                raise InputError(f"the tasks of {name} cannot be run, as {found}")
            values, own_leads = _run(found, statistic, own, engine)
            ranked = _ranked(values, own_leads, plan)
            tasks.append(Task(pair, level, statistic, weight / total, *ranked))
            leads.append(own_leads)
    return [_overall(tasks, leads, plan), *tasks]


def _run(
    level: Level, statistic: str, scored: Mapping[str, MetricScores], engine: Engine
) -> tuple[dict[str, float], PairLeads]:
    jobs = [(level, partial(level.value, statistic, metric)) for metric in scored.values()]
    found = zip(scored, run_jobs(statistic, jobs, engine), strict=True)
    values = {name: each for name, each in found if math.isfinite(each)}
    pairs = list(itertools.combinations(values, 2)) if level.settings.plan.resamples else []
    tests = [(level, partial(level.leads, statistic, scored[a], scored[b])) for a, b in pairs]
    return values, dict(zip(pairs, run_jobs(f"tests of {statistic}", tests, engine), strict=True))


def _overall(tasks: list[Task], leads: list[PairLeads], plan: Resampling) -> Task:
    """Correlations are first put on the accuracies' scale, from 0 to 1."""
    halved = np.array([task.statistic == "pearson" for task in tasks])
    weights = np.array([task.weight for task in tasks]) / (1 + halved)
    values = {
        metric: float(weights @ (halved + [task.values[metric] for task in tasks]))
        for metric in tasks[0].values
        if all(metric in task.values for task in tasks)
    }
    random, summed = np.random.default_rng(plan.seed), {}
    for pair in filter(lambda pair: values.keys() >= set(pair), leads[0]):
        # The tasks share a seed, and a small one has few draws, so each is shuffled and repeated.
        drawn = [np.resize(random.permutation(own[pair].drawn), plan.resamples) for own in leads]
        summed[pair] = Leads(weights @ [own[pair].observed for own in leads], weights @ drawn)
    return Task("", "all", "mean", 1.0, *_ranked(values, summed, plan))


def _ranked(
    values: dict[str, float], leads: PairLeads, plan: Resampling
) -> tuple[dict[str, float], dict[str, int]]:
    wins = {
        winner
        for pair, own in leads.items()
        for winner, p_value in zip([pair, pair[::-1]], own.p_values() or (), strict=False)
        if p_value <= plan.level
    }
    ranks = rank_clusters(values, wins)
    return {metric: values[metric] for metric in ranks}, ranks if leads else {}
