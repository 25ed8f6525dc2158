import numpy as np
import pytest
from scipy import stats

from paraeval.stats import resampling
from paraeval.stats.draws import MAX_RESAMPLES, Resampling
from paraeval_client.errors import InputError, LimitError

PLAN = Resampling(resamples=1000, seed=1)


def intervals(rows, score, plan):
    return resampling.bootstrap([rows], score, plan)[0].intervals(plan.confidence)


def paired_bootstrap(baseline, rows, score, plan):
    first, second = resampling.bootstrap([baseline, rows], score, plan)
    return second.against(first, len(resampling.differing([baseline, rows])))


PAIRED_TESTS = [paired_bootstrap, resampling.randomization]


def rows_of(scores):
    return np.column_stack([scores, np.ones(len(scores))])


def mean(totals):
    return totals[:, 0] / totals[:, 1]


@pytest.mark.parametrize("test", PAIRED_TESTS)
def test_a_system_against_its_copy_gives_one(test):
    rows = rows_of(np.random.default_rng(0).random(200))
    [outcome] = test(rows, rows.copy(), mean, PLAN)
    assert (outcome.difference, outcome.p_value) == (0, 1)


@pytest.mark.parametrize("test", PAIRED_TESTS)
def test_three_wins_of_three_are_one_chance_in_four(test):
    [outcome] = test(rows_of([0, 0, 0]), rows_of([1, 1, 1]), mean, PLAN)
    assert (outcome.difference, outcome.p_value) == (1, 0.25)


def test_exact_randomisation_equals_scipy_and_ignores_equal_units():
    first, second = np.random.default_rng(2).random((2, 9)).round(1)
    expected = stats.permutation_test(
        (second, first), lambda a, b: a.mean() - b.mean(), permutation_type="samples"
    )
    padded = [rows_of(np.append(scores, np.arange(50))) for scores in (first, second)]
    [outcome] = resampling.randomization(*padded, mean, PLAN)
    assert outcome.exact
    assert outcome.p_value == pytest.approx(expected.pvalue)


def test_interval_is_close_to_scipys():
    scores = np.random.default_rng(3).exponential(size=400)
    expected = stats.bootstrap((scores,), np.mean, method="percentile", random_state=0)
    [found] = intervals(rows_of(scores), mean, Resampling(10_000))
    assert found == pytest.approx(tuple(expected.confidence_interval), abs=0.005)


@pytest.mark.parametrize("test", PAIRED_TESTS)
def test_with_no_true_difference_a_test_rejects_at_its_nominal_rate(test):
    random, rejected = np.random.default_rng(4), 0
    for seed in range(1000):
        first, second = random.normal(size=100) + random.normal(size=(2, 100))
        [outcome] = test(rows_of(first), rows_of(second), mean, Resampling(199, seed))
        rejected += outcome.p_value <= 0.05
    assert 30 <= rejected <= 70


@pytest.mark.parametrize("units", [10, 100])
def test_intervals_cover_the_true_mean_95_times_in_100(units):
    random, covered = np.random.default_rng(5), 0
    for seed in range(1000):
        rows = rows_of(random.normal(size=units))
        [(low, high)] = intervals(rows, mean, Resampling(400, seed))
        covered += low <= 0 <= high
    assert 925 <= covered <= 970


@pytest.mark.parametrize("units", [3, 9, 10, 16, 17, 499, 500, 5000])
@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.99])
def test_intervals_are_widened_as_students_t_is(units, confidence):
    tail = (1 + confidence) / 2
    expected = np.sqrt(units / (units - 1)) * stats.t.ppf(tail, units - 1) / stats.norm.ppf(tail)
    assert resampling.widening(units, confidence) == pytest.approx(expected, rel=2e-5)


def test_recomputed_measures_agree_with_additive_ones():
    first, second = np.random.default_rng(6).random((2, 40))
    rows = rows_of(first), rows_of(second)

    def measure(scores):
        return lambda counts: counts @ scores / 40

    [interval] = resampling.recompute(40, [measure(first)], PLAN)[0].intervals(PLAN.confidence)
    assert interval == pytest.approx(intervals(rows[0], mean, PLAN)[0])
    baseline, system = resampling.recompute(40, [measure(first), measure(second)], PLAN)
    [drawn] = system.against(baseline, 40)
    assert drawn.p_value == paired_bootstrap(*rows, mean, PLAN)[0].p_value


def test_each_measure_gets_its_own_result_and_undefined_ones_none():
    def both(totals):
        return np.column_stack([mean(totals), np.full(len(totals), np.nan)])

    rows = rows_of(np.arange(30))
    assert intervals(rows, both, PLAN) == [*intervals(rows, mean, PLAN), None]
    for test in PAIRED_TESTS:
        assert test(rows, rows * [2, 1], both, PLAN)[1] is None


def test_no_resamples_or_one_unit_give_no_interval():
    rows = rows_of([1, 2, 3])
    assert intervals(rows, mean, Resampling(0)) == [None]
    assert intervals(rows[:1], mean, PLAN) == [None]
    for test in PAIRED_TESTS:
        assert test(rows, rows, mean, Resampling(0)) == [None]


def test_holm_steps_down_and_keeps_the_order():
    assert resampling.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert resampling.holm([0.9, 0.8]) == [1, 1]


def test_unbounded_work_is_refused():
    with pytest.raises(LimitError, match="resamples"):
        Resampling(MAX_RESAMPLES + 1)
    with pytest.raises(LimitError, match="at most 20,000"):
        next(Resampling(MAX_RESAMPLES).counts(1_000_000))
    with pytest.raises(InputError, match="between 0 and 1"):
        Resampling(confidence=95)
