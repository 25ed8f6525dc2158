"""From a comparison's tests to its verdicts: Holm's adjustment, winners and rank clusters."""

import math
from collections.abc import Sequence
from dataclasses import replace

from paraeval.stats.clusters import rank_clusters
from paraeval.stats.draws import MAX_RESAMPLES, Resampling
from paraeval.stats.resampling import holm
from paraeval_client.results.studies import ComparedSystem, Comparison, SystemScore, SystemTest


def needed_resamples(tests: int, level: float) -> int:
    """With fewer, no p-value could survive Holm's adjustment."""
    return math.ceil(2 * tests / max(level, 1 / MAX_RESAMPLES)) if tests > 1 else 0


def judged(comparison: Comparison, tests: Sequence[SystemTest]) -> Comparison:
    """Give the comparison these tests, and the verdicts that follow from them alone."""
    level = Resampling(confidence=comparison.confidence).level
    systems, adjusted = [ComparedSystem(each.name, {}) for each in comparison.systems], []
    for metric in comparison.systems[0].metrics:
        scores = {system.name: system.metrics[metric] for system in comparison.systems}
        own = _adjusted([test for test in tests if test.metric == metric], scores, level)
        ranks = _ranks(scores, own)
        against_baseline = {test.system: test for test in own if test.baseline == systems[0].name}
        for system in systems:
            test = against_baseline.get(system.name)
            system.metrics[metric] = replace(
                scores[system.name],
                p_value=test.p_value if test else None,
                adjusted_p_value=test.adjusted_p_value if test else None,
                rank=ranks.get(system.name),
            )
        adjusted += own
    return replace(comparison, systems=systems, tests=adjusted)


def against_baseline(ranked: Comparison, *, keeps_ranks: bool) -> Comparison:
    """From a comparison of all pairs, the one that tests only those with the baseline."""
    baseline = ranked.systems[0].name
    found = judged(ranked, [test for test in ranked.tests if test.baseline == baseline])
    for system, own in zip(found.systems, ranked.systems, strict=True) if keeps_ranks else ():
        for metric, score in own.metrics.items():
            system.metrics[metric] = replace(system.metrics[metric], rank=score.rank)
    return found


def _adjusted(
    tests: list[SystemTest], scores: dict[str, SystemScore], level: float
) -> list[SystemTest]:
    adjusted = []
    for test, p_value in zip(tests, holm([test.p_value for test in tests]), strict=True):
        gain = test.difference if scores[test.system].higher_is_better else -test.difference
        winner = None if p_value > level else test.system if gain > 0 else test.baseline
        adjusted.append(replace(test, adjusted_p_value=p_value, winner=winner))
    return adjusted


def _ranks(scores: dict[str, SystemScore], tests: list[SystemTest]) -> dict[str, int]:
    if not tests or len(tests) < math.comb(len(scores), 2):
        return {}
    signed = {name: s.score if s.higher_is_better else -s.score for name, s in scores.items()}
    return rank_clusters(signed, wins(tests))


def wins(tests: Sequence[SystemTest]) -> set[tuple[str, str]]:
    """Each winner, with the system that it beat."""
    return {
        (test.winner, test.baseline if test.winner == test.system else test.system)
        for test in tests
        if test.winner is not None
    }
