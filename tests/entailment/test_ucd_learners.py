"""The tree and the index are those that scikit-learn makes."""

import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.tree import DecisionTreeClassifier

from paraeval.metrics.support.recognisers.ucd_features import FEATURES
from paraeval.scorers.entailment import ucd_training
from paraeval.scorers.entailment.ucd_training import grow, probabilities
from paraeval.scorers.entailment.validation import Examples
from paraeval_client.errors import InputError

WORDS = [f"z{one}{other}k" for one in "bcdfg" for other in "bcdfghlmnpqr"]
"""Each is its own stem."""


@pytest.mark.parametrize(("depth", "leaf_size"), [(1, 5), (3, 40), (8, 80)])
def test_the_tree(depth, leaf_size):
    draw = np.random.default_rng(0)
    seen, unseen = draw.normal(size=(2, 1000, len(FEATURES)))
    seen[:, 0] = seen[:, 0].round()  # No split may fall between equal values.
    labels = seen[:, :3].sum(axis=1) + draw.logistic(size=1000) > 0
    tree = grow(Examples(seen, labels, np.ones(1000), np.zeros(1000, int)), depth, leaf_size)
    peer = DecisionTreeClassifier(
        criterion="entropy", max_depth=depth, min_samples_leaf=leaf_size, random_state=0
    ).fit(seen, labels)
    sizes = peer.tree_.n_node_samples[peer.apply(unseen)]
    corrected = (peer.predict_proba(unseen)[:, 1] * sizes + 1) / (sizes + 2)
    assert probabilities(tree, unseen) == pytest.approx(corrected)


@pytest.mark.parametrize("articles", [30, 200])
def test_the_index(articles, monkeypatch):
    monkeypatch.setattr(ucd_training, "_STEMS", 45)
    monkeypatch.setattr(ucd_training, "_DIMENSIONS", 8)
    draw = np.random.default_rng(0)
    news = ["", *(" ".join(draw.choice(WORDS, 20)) for _ in range(articles))]
    counter = TfidfVectorizer(analyzer=str.split, min_df=2, max_features=45, sublinear_tf=True)
    space = TruncatedSVD(8, random_state=0).fit(counter.fit_transform(news))
    vectors, index = (space.components_ * counter.idf_).T, ucd_training.latent_index(news)
    assert list(index) == counter.get_feature_names_out().tolist()
    scaled = vectors * 10_000 / np.abs(vectors).max()
    assert np.array(list(index.values())) == pytest.approx(scaled, abs=0.51)


@pytest.mark.parametrize("news", [[], ["", "the"], ["oil price", "wheat"], ["oil", "oil"]])
def test_news_that_shares_too_few_words_is_refused(news):
    with pytest.raises(InputError, match="some thousands that share words"):
        ucd_training.latent_index(news)
