"""A design's judged and made-up rows, as the arrays that its head reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.deep.translation.encoding import DESIGNS
from paraeval.metrics.deep.translation.head import piece_costs, token_features
from paraeval.metrics.deep.translation.lexical import Lexical
from paraeval.metrics.deep.translation.metric import Deep, DeepMT, QualityEstimate
from paraeval.text.batch import Batch, running_totals
from tools.datasets.translations import Row, Span, grouped
from tools.fits.deep_translation.store import stored

Pair = tuple[str, str]


class Examples(NamedTuple):
    """One set. Equal pairs are kept once, and each pair's pieces and tokens lie end to end."""

    rows: list[Row]
    pairs: Ints  # [rows], the pair of each
    is_copy: Bools  # [pairs]
    piece_offsets: Ints  # [pairs + 1]
    token_offsets: Ints  # [pieces + 1]
    cost_kinds: list[str]  # [costs], fields of `Costs`
    costs: Floats  # [pieces, costs]
    features: Floats  # [tokens, features]
    vectors: Floats  # [tokens, width]
    spans: Ints  # [tokens, 2]
    marks: Floats  # [tokens, 2]
    """The share of rows in which it was marked, and of those marks that were major, or NaN."""


def metric_of(design: str, language: str) -> Deep:
    kind = DeepMT if DESIGNS[design].has_reference else QualityEstimate
    return kind(name=design, language=language)


def pair_of(design: str, row: Row) -> Pair:
    return row.translation, row.references[0] if DESIGNS[design].has_reference else row.source


def examples(design: str, rows: list[Row]) -> Examples:
    languages = {pair_of(design, row): row.language for row in rows}
    places = {pair: place for place, pair in enumerate(languages)}
    read, lexical = stored(design, list(places)), _lexical(design, languages)
    pieces = [(seen, lexical[pair]) for pair, own in zip(places, read, strict=True) for seen in own]
    costs = [piece_costs(DESIGNS[design], *piece) for piece in pieces]
    has_reference = DESIGNS[design].has_reference
    found = Examples(
        rows,
        np.array([places[pair_of(design, row)] for row in rows]),
        np.array([has_reference and one.split() == other.split() for one, other in places]),
        running_totals(map(len, read)),
        running_totals(len(seen.spans) for seen, _ in pieces),
        [kind for kind, values in costs[0]._asdict().items() for _ in values],
        np.array(list(map(np.concatenate, costs)), np.float32),
        np.concatenate([token_features(*piece) for piece in pieces], dtype=np.float32),
        np.concatenate([seen.vectors for seen, _ in pieces]),
        np.concatenate([seen.spans for seen, _ in pieces]),
        np.empty(0),
    )
    return found._replace(marks=_marks(found))


def _lexical(design: str, languages: dict[Pair, str]) -> dict[Pair, Lexical]:
    found: dict[Pair, Lexical] = {}
    for language, own in grouped(languages, languages.__getitem__).items():
        left, right = (Batch(list(texts), normalize=False) for texts in zip(*own, strict=True))
        places = [(at, at) for at in range(len(own))]
        matched = metric_of(design, language).match_words(left, right, places)
        found.update(zip(own, matched, strict=True))
    return found


def _marks(found: Examples) -> Floats:
    known, marked, major = np.zeros((3, len(found.spans)), np.float32)
    bounds = found.token_offsets[found.piece_offsets]
    for row, pair in zip(found.rows, found.pairs, strict=True):
        sides = found.features[bounds[pair] : bounds[pair + 1], -1]
        for side, spans in enumerate([row.errors, row.omissions]):
            if spans is not None:
                tokens = bounds[pair] + np.flatnonzero(sides == side)
                known[tokens] += 1
                marked[tokens] += overlaps(found.spans[tokens], spans)
                major[tokens] += overlaps(found.spans[tokens], [s for s in spans if s.major])
    with np.errstate(invalid="ignore"):
        return np.column_stack([marked / known, major / marked])


def overlaps(spans: Ints, stretches: Sequence[Span]) -> Bools:
    """Whether each of [spans, 2] shares a character with one of the stretches."""
    ends = np.array([each[:2] for each in stretches], np.int64).reshape(-1, 2)
    shared = np.minimum(spans[:, 1:], ends[:, 1]) - np.maximum(spans[:, :1], ends[:, 0])
    return np.asarray((shared > 0).any(axis=1))
