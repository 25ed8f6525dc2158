"""Intervals and paired tests for named scores between 0 and 1, over units such as documents."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from paraeval.arrays import Floats
from paraeval.runtime.caller import need_memory
from paraeval.stats import resampling
from paraeval.stats.draws import Resampling, block_bytes
from paraeval_client.results.annotations import Estimate

Scores = Callable[[Floats], Mapping[str, Floats]]
"""Takes an array with a row per draw, and gives each score's value in every draw."""
_BYTES_PER_DRAWN_SCORE = 24


def estimate(
    scores: Scores, systems: Sequence[Floats], *, resamples: int, seed: int
) -> dict[str, Estimate]:
    """Estimate scores that are functions of summed counts, `[draws, columns]`.

    `systems` has the response's counts, `[units, columns]`, and then perhaps the baseline's.
    The test is approximate randomisation, as at MUC. A score may be NaN where it is undefined:
    such draws are passed over, and a score that is undefined on the data gets no estimate.
    """
    counts, *baseline = systems
    plan = _plan(resamples, seed, tested=bool(baseline))
    if not plan.resamples:
        return {}
    plan.check_work(counts.size)
    names = list(scores(counts.sum(axis=0, keepdims=True)))
    _ask_for_memory(plan, max(counts.shape), len(systems) * len(names))
    stacked = _stacked(scores)
    draws = resampling.bootstrap(systems, stacked, plan)
    tests = resampling.randomization(baseline[0], counts, stacked, plan) if baseline else None
    return _estimates(names, draws, tests, plan)


def estimate_recomputed(
    systems: Sequence[Scores],
    *,
    units: int,
    resamples: int,
    seed: int,
    work: int = 0,
    linked: bool = False,
) -> dict[str, Estimate]:
    """Estimate scores that are not functions of summed counts, by computing them in each draw.

    Each of the `systems` takes how often each unit was drawn, `[draws, units]`.
    `work` is what one draw costs, in values touched. The test is the paired bootstrap.

    Units are `linked` if entities run through several. A unit drawn twice would then agree with its
    own copy, so the scores must count a drawn unit once, which makes each draw a subsample.
    """
    plan = _plan(resamples, seed, tested=len(systems) > 1)
    if not plan.resamples:
        return {}
    plan.check_work(work)
    names = list(systems[0](np.ones((1, units))))
    _ask_for_memory(plan, units, len(systems) * len(names))
    draws = resampling.recompute(units, list(map(_stacked, systems)), plan)
    if linked:
        draws = list(map(_rescaled, draws))
    tests = draws[0].against(draws[1], units) if draws[1:] else None
    return _estimates(names, draws, tests, plan)


def _plan(resamples: int, seed: int, tested: bool) -> Resampling:
    return Resampling(seed=seed) if tested and not resamples else Resampling(resamples, seed)


def _ask_for_memory(plan: Resampling, units: int, scores: int) -> None:
    kept = _BYTES_PER_DRAWN_SCORE * plan.resamples * scores
    need_memory.get()(kept + block_bytes(plan.resamples, units))


def _stacked(scores: Scores) -> Callable[[Floats], Floats]:
    return lambda draws: np.column_stack(list(scores(draws).values()))


def _rescaled(draws: resampling.Bootstrap) -> resampling.Bootstrap:
    """Give subsamples the spread of whole samples, and centre them on the observed score."""
    if draws.units < 2:
        return draws
    left_out = (1 - 1 / draws.units) ** draws.units
    spread = (draws.drawn - draws.drawn.mean(axis=0)) * np.sqrt((1 - left_out) / left_out)
    return draws._replace(drawn=(draws.observed + spread).clip(0, 1))


def _estimates(
    names: list[str],
    draws: list[resampling.Bootstrap],
    tests: resampling.Tests | None,
    plan: Resampling,
) -> dict[str, Estimate]:
    is_enough = draws[0].units >= resampling.FEWEST_UNITS
    intervals = draws[0].intervals(plan.confidence)
    estimates = {}
    for column, name in enumerate(names):
        score, *baseline = (float(system.observed[column]) for system in draws)
        if np.isnan(score):
            continue
        test = tests[column] if tests else None
        estimates[name] = Estimate(
            score,
            intervals[column] if is_enough else None,
            baseline[0] if baseline and np.isfinite(baseline[0]) else None,
            test.p_value if test else None,
        )
    return estimates
