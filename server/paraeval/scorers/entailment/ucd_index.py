"""The UCD system's latent semantic index: a vector for each stem, from news articles."""

import numpy as np
from scipy.sparse import csr_array

from paraeval.arrays import Floats
from paraeval.metrics.support.recognisers.ucd_features import content_stems
from paraeval.runtime.caller import need_memory
from paraeval.text.words import spell_words
from paraeval_client.errors import InputError, LimitError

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


def latent_index(news: list[str]) -> dict[str, list[int]]:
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
