"""Training the UCD system: VerbOcean's relations, a latent semantic index, and the tree.

The paper's learner is C5.0, which prunes. Ours is CART with the same criterion, information gain,
and the tree's size is chosen by cross-validation.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np
from scipy.sparse import csr_array
from scipy.special import entr

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.recognisers.models import model_text
from paraeval.metrics.support.recognisers.ucd import BRANCHES, Tree, knowledge_from
from paraeval.metrics.support.recognisers.ucd_features import FEATURES, content_stems, measure
from paraeval.runtime.caller import need_memory
from paraeval.scorers.entailment.inputs import Request
from paraeval.scorers.entailment.validation import Examples, choose, deal_folds
from paraeval.text.wordnet import open_wordnet
from paraeval.text.words import spell_words
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.entailment import TrainedModel, VerbRelation

_NO_VERBS = (
    "ucd needs VerbOcean (--verbocean): the file verbocean.unrefined.2004-05-20.txt, which is "
    "under core/src/main/resources/VerbOcean in github.com/hltfbk/Excitement-Open-Platform"
)
_DEPTHS, _LEAF_SIZES = (2, 3, 4, 6, 8), (5, 10, 20, 40, 80)

MAX_NEWS_CHARACTERS = 200_000_000
_NO_NEWS = (
    "ucd needs news articles for its index (--news), some thousands that share words; "
    "`python -m nltk.downloader reuters` fetches 10,788"
)
_DIMENSIONS, _STEMS = 100, 10_000
_SPARE_DIMENSIONS, _ROUNDS = 10, 5
_BYTES_PER_NUMBER = 200
_RESOLUTION = 10_000
"""The index is saved as whole numbers, up to this. A cosine ignores the scale."""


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
    parameters = {**learnt, "index": latent_index(news)}
    features = request.measured(partial(measure, knowledge_from(parameters)))
    examples = Examples(features, labels, np.ones(len(labels)), deal_folds(request.texts))
    size, accuracy = choose(
        examples,
        list(product(_DEPTHS, _LEAF_SIZES)),
        lambda part, size: partial(probabilities, grow(part, *size)),
    )
    settings = {"depth": size[0], "leaf_size": size[1]}
    training = {"pairs": len(labels), "articles": len(news), "wordnet": wordnet, **settings}
    tree = grow(examples, *size)
    text = model_text("ucd", training | {"accuracy": round(accuracy, 4)}, tree=tree, **parameters)
    return TrainedModel(text, len(labels), accuracy, {k: float(v) for k, v in settings.items()})


def _related(verbs: Sequence[VerbRelation], relations: tuple[str, ...]) -> dict[str, list[str]]:
    related = defaultdict(set)
    for line in verbs:
        if line.relation in relations:
            related[line.verb].add(line.other)
    return {verb: sorted(related[verb]) for verb in sorted(related)}


def grow(examples: Examples, depth: int, leaf_size: int) -> Tree:
    """A node's probability is its share of entailing pairs, with Laplace's correction."""
    pairs, positives = len(examples.labels), int(examples.labels.sum())
    node = {"probability": (positives + 1) / (pairs + 2), "pairs": pairs}
    if not (depth and 0 < positives < pairs and (split := _best_split(examples, leaf_size))):
        return node
    feature, threshold = split
    is_above = examples.features[:, feature] > threshold
    return node | {
        "feature": FEATURES[feature],
        "threshold": threshold,
        "up_to": grow(examples.among(~is_above), depth - 1, leaf_size),
        "above": grow(examples.among(is_above), depth - 1, leaf_size),
    }


def probabilities(tree: Tree, features: Floats) -> Floats:
    if "feature" not in tree:
        return np.full(len(features), tree["probability"])
    is_above = features[:, FEATURES.index(tree["feature"])] > tree["threshold"]
    up_to, above = (probabilities(tree[side], features) for side in BRANCHES)
    return np.where(is_above, above, up_to)


def _best_split(examples: Examples, leaf_size: int) -> tuple[int, float] | None:
    """Of equally good splits, take the first feature's lowest threshold."""
    # In single precision, so that no split falls between values that differ only by rounding.
    columns = examples.features.T.astype(np.float32).astype(np.float64)
    order = columns.argsort(axis=1)
    values = np.take_along_axis(columns, order, axis=1)
    sizes, positives = np.arange(1, len(examples.labels)), examples.labels[order].cumsum(axis=1)
    below, above = positives[:, :-1], positives[:, -1:] - positives[:, :-1]
    allowed = (np.diff(values) > 0) & (np.minimum(sizes, sizes[::-1]) >= leaf_size)
    if not allowed.any():
        return None
    costs = np.where(allowed, _entropy(below, sizes) + _entropy(above, sizes[::-1]), np.inf)
    feature, at = divmod(int(costs.argmin()), len(sizes))
    return feature, float(values[feature, at : at + 2].mean())


def _entropy(positives: Ints, sizes: Ints) -> Floats:
    total: Floats = sizes * (entr(positives / sizes) + entr((sizes - positives) / sizes))
    return total


def latent_index(news: list[str]) -> dict[str, list[int]]:
    """Return a vector for each stem."""
    if (size := sum(map(len, news))) > MAX_NEWS_CHARACTERS:
        raise LimitError(
            f"the news has {size:,} characters, and the limit is {MAX_NEWS_CHARACTERS:,}"
        )
    stems, counts = _count_stems(news)
    # With every dimension kept, no two words would come together.
    if not (dimensions := min(_DIMENSIONS, min(counts.shape) // 2)):
        raise InputError(_NO_NEWS)
    need_memory.get()(_BYTES_PER_NUMBER * (dimensions * sum(counts.shape) + counts.nnz))
    rarities = 1 + np.log((1 + len(news)) / (1 + np.bincount(counts.indices)))
    counts.data = (1 + np.log(counts.data)) * rarities[counts.indices]
    counts.data /= np.sqrt((counts**2).sum(axis=1)).repeat(np.diff(counts.indptr))
    vectors = (_main_directions(counts, dimensions) * rarities).T
    whole = (vectors * (_RESOLUTION / np.abs(vectors).max())).round().astype(int)
    return dict(zip(stems, whole.tolist(), strict=True))


def _count_stems(news: list[str]) -> tuple[list[str], csr_array]:
    """Return the commonest stems that two articles share, in order, and [articles, stems]."""
    ids: dict[str, int] = {}
    rows = []
    for article in news:
        stems = content_stems([word for word in spell_words([article])[0] if word.isalpha()])
        rows.append(np.array([ids.setdefault(stem, len(ids)) for stem in stems], np.int32))
    columns = np.concatenate([np.empty(0, np.int32), *rows])
    owners = np.arange(len(news), dtype=np.int32).repeat([len(row) for row in rows])
    counts = csr_array((np.ones(len(columns)), (owners, columns)), (len(news), len(ids)))
    spread, totals = np.bincount(counts.indices), counts.sum(axis=0)
    shared = sorted(stem for stem, at in ids.items() if spread[at] > 1)
    commonest = np.argsort([-totals[ids[stem]] for stem in shared])[:_STEMS]
    kept = sorted(shared[at] for at in commonest)
    return kept, counts[:, [ids[stem] for stem in kept]]


def _main_directions(matrix: csr_array, count: int) -> Floats:
    """Return [count, columns]: right singular vectors, by Halko et al.'s randomised method."""
    is_wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T if is_wide else matrix
    basis = np.random.RandomState(0).normal(size=(tall.shape[1], count + _SPARE_DIMENSIONS))
    for factor in [tall, tall.T] * _ROUNDS + [tall]:
        basis = np.linalg.qr(factor @ basis).Q
    left, _, right = np.linalg.svd(basis.T @ tall, full_matrices=False)
    directions: Floats = ((basis @ left).T if is_wide else right)[:count]
    # A singular vector's sign is arbitrary, so its largest entry is made positive.
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return np.where(largest < 0, -directions, directions)
