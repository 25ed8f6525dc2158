"""Training the UCD system: VerbOcean's relations, a latent semantic index, and the tree.

The paper's learner is C5.0. This is scikit-learn's CART with the same criterion, information gain,
and a size chosen by cross-validation in place of pruning.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.tree import DecisionTreeClassifier

from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.recognisers.models import model_text
from paraeval.metrics.support.recognisers.ucd import knowledge_from
from paraeval.metrics.support.recognisers.ucd_features import FEATURES, content_stems, measure
from paraeval.scorers.entailment.inputs import Request
from paraeval.scorers.entailment.validation import Examples, choose, deal_folds
from paraeval.text.wordnet import open_wordnet
from paraeval.text.words import spell_words
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.entailment import TrainedModel, VerbRelation

MAX_NEWS_CHARACTERS = 200_000_000
_NO_VERBS = (
    "ucd needs VerbOcean (--verbocean): the file verbocean.unrefined.2004-05-20.txt, which is "
    "under core/src/main/resources/VerbOcean in github.com/hltfbk/Excitement-Open-Platform"
)
_NO_NEWS = (
    "ucd needs news articles for its index (--news), some thousands that share words; "
    "`python -m nltk.downloader reuters` fetches 10,788"
)
_DIMENSIONS, _STEMS = 100, 10_000
_RESOLUTION = 10_000
"""The index is saved as whole numbers, up to this. A cosine ignores the scale."""
_DEPTHS, _LEAF_SIZES = (2, 3, 4, 6, 8), (5, 10, 20, 40, 80)


def train_ucd(
    request: Request, labels: Bools, verbs: Sequence[VerbRelation], news: list[str]
) -> TrainedModel:
    wordnet = open_wordnet().edition
    learnt = {
        "synonyms": _related(verbs, ("similar", "stronger-than")),
        "antonyms": _related(verbs, ("opposite-of",)),
    }
    if not any(learnt.values()):
        raise InputError(_NO_VERBS)
    parameters = {**learnt, "index": _latent_index(news)}
    features = request.measured(partial(measure, knowledge_from(parameters)))
    examples = Examples(features, labels, np.ones(len(labels)), deal_folds(request.texts))
    size, accuracy = choose(examples, list(product(_DEPTHS, _LEAF_SIZES)), _predictor)
    settings = {"depth": size[0], "leaf_size": size[1]}
    training = {"pairs": len(labels), "articles": len(news), "wordnet": wordnet, **settings}
    tree = _node(_grow(examples, size).tree_, 0)
    text = model_text("ucd", training | {"accuracy": round(accuracy, 4)}, tree=tree, **parameters)
    return TrainedModel(text, len(labels), accuracy, {k: float(v) for k, v in settings.items()})


def _related(verbs: Sequence[VerbRelation], relations: tuple[str, ...]) -> dict[str, list[str]]:
    related = defaultdict(set)
    for line in verbs:
        if line.relation in relations:
            related[line.verb].add(line.other)
    return {verb: sorted(related[verb]) for verb in sorted(related)}


def _latent_index(news: list[str]) -> dict[str, list[int]]:
    if (size := sum(map(len, news))) > MAX_NEWS_CHARACTERS:
        raise LimitError(
            f"the news has {size:,} characters, and the limit is {MAX_NEWS_CHARACTERS:,}"
        )

    def stems_of(article: str) -> list[str]:
        return content_stems([word for word in spell_words([article])[0] if word.isalpha()])

    counter = TfidfVectorizer(analyzer=stems_of, min_df=2, max_features=_STEMS, sublinear_tf=True)
    try:
        articles = counter.fit_transform(news)
        # With every dimension kept, no two words would come together.
        dimensions = min(_DIMENSIONS, min(articles.shape) // 2)
        space = TruncatedSVD(dimensions, random_state=0).fit(articles)
    except ValueError:
        raise InputError(_NO_NEWS) from None
    vectors = (space.components_ * counter.idf_).T
    whole = (vectors * (_RESOLUTION / np.abs(vectors).max())).round().astype(int)
    return dict(zip(counter.get_feature_names_out(), whole.tolist(), strict=True))


def _grow(examples: Examples, size: tuple[int, int]) -> Any:
    learner = DecisionTreeClassifier(
        criterion="entropy", max_depth=size[0], min_samples_leaf=size[1], random_state=0
    )
    return learner.fit(examples.features, examples.labels)


def _predictor(examples: Examples, size: tuple[int, int]) -> Callable[[Floats], Floats]:
    grown = _grow(examples, size)
    return lambda features: _probabilities(grown.tree_)[grown.apply(features)]


def _probabilities(tree: Any) -> Floats:
    """Each node's share of entailing pairs, with Laplace's correction as in C5.0."""
    shares: Floats = (tree.value[:, 0, -1] * tree.n_node_samples + 1) / (tree.n_node_samples + 2)
    return shares


def _node(tree: Any, at: int) -> dict[str, object]:
    node = {"probability": float(_probabilities(tree)[at]), "pairs": int(tree.n_node_samples[at])}
    if tree.children_left[at] < 0:
        return {**node}
    return {
        **node,
        "feature": FEATURES[tree.feature[at]],
        "threshold": float(tree.threshold[at]),
        "up_to": _node(tree, tree.children_left[at]),
        "above": _node(tree, tree.children_right[at]),
    }
