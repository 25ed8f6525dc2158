import itertools
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from paraeval.stats import ties
from paraeval.stats.correlation import Sample
from paraeval.stats.grouped import Grouped
from tools.datasets.judged import group_rows

SCIPY = {
    "pearson": stats.pearsonr,
    "spearman": stats.spearmanr,
    "kendall": stats.kendalltau,
    "kendall_c": lambda x, y: stats.kendalltau(x, y, variant="c"),
}
tied_scores = st.integers(0, 5).map(lambda value: value / 10)
tied_rows = st.lists(
    st.tuples(tied_scores, tied_scores, st.integers(0, 2)), min_size=1, max_size=25
)


def unweighted(human, metric, groups=None, **settings):
    return Sample(group_rows(human, metric, groups), np.ones((1, len(human))), **settings)


def accuracy_by_listing_pairs(rows, epsilon):
    verdicts = {}
    for (h1, m1, group), (h2, m2, other) in itertools.combinations(rows, 2):
        if group == other:
            verdict = np.sign(m1 - m2) * (abs(m1 - m2) > epsilon)
            verdicts.setdefault(group, []).append(verdict == np.sign(h1 - h2))
    return np.mean([np.mean(each) for each in verdicts.values()]) if verdicts else np.nan


@pytest.mark.parametrize("statistic", SCIPY)
@settings(max_examples=50)
@given(tied_rows)
def test_weighted_rows_equal_scipy_on_repeated_rows(statistic, rows):
    human, metric, weights = np.array(rows).T
    repeated = [side.repeat(weights.astype(int)) for side in (human, metric)]
    with warnings.catch_warnings(action="ignore"):
        expected = SCIPY[statistic](*repeated).statistic if weights.sum() > 1 else np.nan
    [found] = Sample(group_rows(human, metric), weights[np.newaxis]).by_group(statistic).mean()
    assert found == pytest.approx(expected, nan_ok=True, abs=1e-12)


@pytest.mark.parametrize("statistic", SCIPY)
def test_groups_are_averaged_and_constant_or_lone_ones_skipped(statistic):
    human, metric = np.random.default_rng(0).normal(size=(2, 4, 30)).round(1)
    human[3] = 0.1
    expected = np.mean([SCIPY[statistic](human[g], metric[g]).statistic for g in range(3)])
    groups = [*"abcd" * 30, "lone"]
    sample = unweighted([*human.T.ravel(), 1], [*metric.T.ravel(), 2], groups)
    assert sample.by_group(statistic).mean()[0] == pytest.approx(expected)


@given(tied_rows)
def test_calibration_finds_the_smallest_best_epsilon(rows):
    human, metric, groups = np.array(rows).T
    tried = np.unique(np.abs(metric - metric[:, np.newaxis]))
    accuracies = np.array([accuracy_by_listing_pairs(rows, epsilon) for epsilon in tried])
    epsilon = ties.calibrate_ties(group_rows(human, metric, groups))
    sample = unweighted(human, metric, groups, epsilon=epsilon)
    assert epsilon == tried[np.argmax(accuracies >= accuracies.max() - 1e-12)]
    assert sample.calibrated_accuracy().mean()[0] == pytest.approx(accuracies.max(), nan_ok=True)
    assert sample.accuracy().mean()[0] == pytest.approx(accuracies[0], nan_ok=True)
    assert sample.kendall_23().mean()[0] == pytest.approx(2 * accuracies[0] - 1, nan_ok=True)


def test_calibration_on_a_sample_of_pairs_is_as_good_to_three_places(monkeypatch):
    random = np.random.default_rng(1)
    human = random.integers(3, size=1500).astype(float)
    metric = human + random.normal(size=1500) / 2
    exact = ties.calibrate_ties(group_rows(human, metric))
    monkeypatch.setattr(ties, "MAX_LISTED_PAIRS", 0)
    sampled = ties.calibrate_ties(group_rows(human, metric))
    best, found, plain = (
        unweighted(human, metric, epsilon=epsilon).calibrated_accuracy().mean()[0]
        for epsilon in (exact, sampled, 0)
    )
    assert plain + 0.02 < best - 0.0005 < found <= best


def test_kendall_like_pools_clear_pairs_and_counts_metric_ties_against_it():
    # Item a has the clear pairs 0-25 (right), 0-60 (tied), 10-60 (wrong) and 25-60 (wrong).
    human, metric = [0, 10, 25, 60, 0, 90], [1, 5, 2, 1, 1, 2]
    sample = unweighted(human, metric, list("aaaabb"))
    assert sample.kendall_like().mean()[0] == pytest.approx((2 - 3) / 5)


def test_a_row_drawn_twice_does_not_agree_with_itself():
    sample = Sample(group_rows([1, 2], [2, 1]), np.array([[3.0, 1.0]]))
    assert sample.accuracy().mean()[0] == 0


@pytest.mark.parametrize("statistic", SCIPY)
def test_many_draws_of_units_at_once_equal_scipy_on_each(statistic):
    random = np.random.default_rng(2)
    human, metric, groups, units = random.integers([[4], [30], [2], [15]], size=(4, 80))
    weights = random.poisson(size=(37, 15))
    sample = Sample(Grouped(human / 10, metric / 10, groups, units), weights)
    for counts, found in zip(weights, sample.by_group(statistic).values, strict=True):
        rows = [np.arange(80).repeat(counts[units] * (groups == group)) for group in range(2)]
        assert found == pytest.approx([SCIPY[statistic](human[at], metric[at])[0] for at in rows])
