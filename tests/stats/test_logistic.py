import numpy as np
import pytest

from paraeval.stats.logistic import Logistic
from paraeval.stats.logistic_fitting import fit_logistic

TRUE = Logistic(2.0, np.array([1.5, -1.0, 0.0]))


def test_the_rows_model_is_recovered_from_the_labels_of_groups():
    draw = np.random.default_rng(0)
    features, groups = draw.normal(size=(30_000, 3)), np.arange(10_000).repeat(3)
    is_true = draw.random(len(features)) < TRUE.probabilities(features)
    labels = is_true.reshape(-1, 3).all(axis=1)
    fitted = fit_logistic(features, labels, np.ones(len(labels)), penalty=0, groups=groups)
    assert [fitted.bias, *fitted.weights] == pytest.approx([2, 1.5, -1, 0], abs=0.1)


@pytest.mark.parametrize("start", [None, Logistic(-1.0, np.ones(3))])
def test_shares_as_labels_give_their_model_from_any_start(start):
    features = np.random.default_rng(0).normal(1, size=(200, 3))
    labels = TRUE.probabilities(features)
    fitted = fit_logistic(features, labels, np.ones(200), penalty=0, start=start)
    assert [fitted.bias, *fitted.weights] == pytest.approx([2, 1.5, -1, 0], abs=1e-3)


def test_named_weights_follow_the_names_and_a_new_feature_has_none():
    model = Logistic.from_fields(TRUE.fields(2, ["a", "b", "c"]), ["b", "new", "a", "c"])
    assert (model.bias, model.weights.tolist()) == (2, [-1, 0, 1.5, 0])
