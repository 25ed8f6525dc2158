"""A design's judged and made-up rows, as the arrays that its head reads."""

import functools
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.deep.translation.encoding import DESIGNS, Seen
from paraeval.metrics.deep.translation.head import piece_costs, token_features
from paraeval.metrics.deep.translation.lexical import Lexical, match_words
from paraeval.metrics.deep.translation.metric import fast_metric
from paraeval.models.encoder import Encoder
from paraeval.runtime.resources import LOCAL
from paraeval.text.batch import Batch
from tools.fits.deep_translation.made_up import made_up
from tools.fits.deep_translation.samples import Row, distinct_pairs, sample
from tools.fits.deep_translation.store import stored

MADE_UP = "made-up"


class Examples(NamedTuple):
    """One set. Equal pairs are kept once, and each pair's pieces and tokens lie end to end."""

    rows: list[Row]
    pairs: Ints  # [rows], the pair of each
    is_copy: Bools  # [pairs]
    piece_offsets: Ints  # [pairs + 1]
    token_offsets: Ints  # [pieces + 1]
    costs: Floats  # [pieces, costs]
    features: Floats  # [tokens, features]
    vectors: Floats  # [tokens, width]
    spans: Ints  # [tokens, 2]
    marks: Floats  # [tokens], the share of rows in which it was marked, or NaN if that is unknown


@functools.cache
def encoder_of(design: str) -> Encoder:
    return Encoder(DESIGNS[design].pretrained, bfloat16=True)


def examples(design: str, name: str) -> Examples:
    rows = [each.row for each in made_up(design)] if name == MADE_UP else sample(name)
    pairs = distinct_pairs(rows)
    places = {pair: place for place, pair in enumerate(pairs)}
    read = stored(lambda: encoder_of(design), DESIGNS[design], pairs)
    lexical, offsets = _lexical(rows, pairs), np.append(0, read.sizes.sum(axis=1).cumsum())
    spans, likeness, verdicts = (
        np.array(read.spans),
        np.array(read.likeness),
        np.array(read.verdicts),
    )
    costs, features = [], []
    for piece, (pair, own) in enumerate(
        zip(read.pairs.tolist(), read.sizes[:, 0].tolist(), strict=True)
    ):
        tokens, unread = slice(*offsets[piece : piece + 2]), np.empty(0, int)
        seen = Seen(piece, own, spans[tokens], unread, likeness[tokens], unread, verdicts[piece])
        costs.append(piece_costs(DESIGNS[design], seen, lexical[pair]))
        features.append(token_features(seen, lexical[pair]))
    found = Examples(
        rows,
        np.array([places[row[:2]] for row in rows]),
        np.array([one.split() == other.split() for one, other in pairs]),
        np.searchsorted(read.pairs, np.arange(len(pairs) + 1)),
        offsets,
        np.array(costs, np.float32),
        np.concatenate(features, dtype=np.float32),
        read.vectors,
        spans,
        np.empty(0),
    )
    return found._replace(marks=_marks(found))


def _lexical(rows: list[Row], pairs: list[tuple[str, str]]) -> list[Lexical]:
    found: dict[tuple[str, str], Lexical] = {}
    for language in sorted({row.language for row in rows}):
        own = distinct_pairs([row for row in rows if row.language == language])
        left, right = (Batch(list(texts), normalize=False) for texts in zip(*own, strict=True))
        places = [(at, at) for at in range(len(own))]
        matched = match_words(fast_metric(LOCAL, language), left, right, places)
        found.update(zip(own, matched, strict=True))
    return [found[pair] for pair in pairs]


def _marks(found: Examples) -> Floats:
    marked, known = np.zeros((2, len(found.spans)), np.float32)
    bounds = found.token_offsets[found.piece_offsets]
    for row, pair in zip(found.rows, found.pairs, strict=True):
        for side, stretches in enumerate([row.errors, row.omissions]):
            if stretches is not None:
                tokens = bounds[pair] + np.flatnonzero(
                    found.features[bounds[pair] : bounds[pair + 1], -1] == side
                )
                known[tokens] += 1
                marked[tokens] += overlaps(found.spans[tokens], stretches)
    return np.divide(marked, known, np.full_like(marked, np.nan), where=known > 0)


def overlaps(spans: Ints, stretches: tuple[tuple[int, int], ...]) -> Bools:
    """Whether each of [spans, 2] shares a character with one of the stretches."""
    ends = np.array(stretches, np.int64).reshape(-1, 2)
    shared = np.minimum(spans[:, 1:], ends[:, 1]) - np.maximum(spans[:, :1], ends[:, 0])
    return np.asarray((shared > 0).any(axis=1))
