"""The small fitted network that turns what is seen in a piece into credits and a score."""

import functools
import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.metrics.deep.translation.encoding import DESIGNS, Design, Seen
from paraeval.metrics.deep.translation.lexical import FLOOR, Lexical

Array = Any
"""numpy's when scoring, and torch's when fitting."""

HEADS = Path(__file__).with_name("heads")
OUTPUTS = 4
"""For each side: a token's weight, its fault, the odds of a mark, and those of a major one."""
_LEAST_WEIGHT = 0.25
"""Without it a fit can make the reference weigh nothing, and then long texts score low."""
_SPARE_WEIGHT = 1.0
"""Added to the reference's weight, so that one slip does not ruin a very short text."""
_NO_CEILING = 1e4


class Head(NamedTuple):
    weights: Mapping[str, Floats]
    encoder: str
    """The checksum of the weights that it was fitted to."""
    threshold: float
    """A word of the hypothesis is flagged if its chance of being marked is at least this."""
    checksum: str
    """Of all that we trained: the head, and the adapter under it."""


class Costs(NamedTuple):
    """Measures of a whole piece, which are never negative. `judge` takes them end to end."""

    cosines: Floats
    words: Floats
    log_words: Floats
    lengths: Floats
    doubts: Floats
    log_doubts: Floats
    ceiling: Floats
    """The costs above have fitted prices, and together approach this one at most."""
    forfeit: Floats
    """It is added as it is."""


class Judgement(NamedTuple):
    weights: Array  # [tokens]
    faults: Array  # [tokens], from 0 to 1; a token's credit is the rest
    odds: Array  # [tokens], the log odds that a rater would mark the token
    gravity: Array  # [tokens], the log odds that such an error would be major
    scores: Array  # [pieces]
    sizes: Array  # [pieces], the tokens of the longer side, by which scores are averaged


@functools.cache
def fitted_head(design: str) -> Head:
    data = (HEADS / f"{design}.json").read_bytes()
    fields = json.loads(data)
    weights = {name: np.array(values) for name, values in fields["weights"].items()}
    if adapter := DESIGNS[design].pretrained.adapter:
        data += adapter.read_bytes()
    checksum = hashlib.sha256(data).hexdigest()[:16]
    return Head(weights, fields["encoder"], fields["threshold"], checksum)


def token_features(seen: Seen, lexical: Lexical) -> Floats:
    """Return [tokens, features]. The last is 1 in the reference, and 0 in the hypothesis."""
    own, theirs = np.split(seen.spans, [seen.hypothesis_tokens])
    words = np.concatenate([lexical.hypothesis.at(own), lexical.reference.at(theirs)])
    is_reference = np.arange(len(words)) >= len(own)
    return np.column_stack([seen.features, words, is_reference])


def piece_costs(design: Design, seen: Seen, lexical: Lexical) -> Costs:
    best_cosines = [seen.features[side, 1 : len(design.layers)] for side in seen.sides]
    unlike = [1 - side.sum(axis=0) / max(len(side), 1) for side in best_cosines]
    log_doubts, ceiling, forfeit = -np.log(1 - 0.99 * seen.doubts), _NO_CEILING, lexical.forfeit
    if design.pretrained.adapter and design.has_reference:
        ceiling, meaning = _trusting_the_rater(seen, log_doubts[0], lexical)
        forfeit += meaning
    return Costs(
        cosines=np.concatenate(unlike).clip(min=0),
        words=1 - lexical.overlaps,
        # Logarithms take unrelated texts near 0.
        log_words=np.log((1 + FLOOR) / (lexical.overlaps + FLOOR)),
        lengths=lexical.stretches,
        doubts=seen.doubts,
        log_doubts=log_doubts,
        ceiling=np.array([ceiling]),
        forfeit=np.array([forfeit]),
    )


def _trusting_the_rater(seen: Seen, log_doubt: float, lexical: Lexical) -> tuple[float, float]:
    """Return a ceiling on what other wording can cost, and a cost of errors that has none.

    Judged sets have too few free rewordings and near copies to fit these. The numbers come from a
    search for the best agreement at which benchmarks/deep/cases/tuning.toml is passed.
    """
    (doubt,), (*_, chrf) = seen.doubts, lexical.overlaps
    # A near copy earns much for its wording, and loses that if a word of the reference is changed.
    changed = (seen.risks[seen.sides[1]].max(initial=0) * chrf) ** 3.5
    return 0.06 + 1.4 * doubt, 0.28 * log_doubt + 1.4 * changed + doubt**8


def judge(
    head: Mapping[str, Array],
    features: Array,
    projected: Array,
    costs: Array,
    by_piece: Callable[[Array], Array],
    arrays: ModuleType = np,
) -> Judgement:
    """`projected` is the tokens' vectors times `head["vectors"]`, and `by_piece` sums their rows.

    A score is exp(-cost), and no part of the cost is negative. Faults on both sides are set against
    the reference's weight, so padding a hypothesis with easy words does not dilute its errors.
    """
    is_reference = features[:, -1:]
    hidden = (features @ head["features"] + projected + head["bias"]).clip(min=0)
    outputs = hidden @ head["outputs"] + head["output_bias"]
    outputs = outputs[:, :OUTPUTS] * (1 - is_reference) + outputs[:, OUTPUTS:] * is_reference
    squashed = (1 + arrays.tanh(outputs[:, :2] / 2)) / 2
    weights, faults = _LEAST_WEIGHT + squashed[:, 0], squashed[:, 1]
    sides = arrays.hstack([1 - is_reference, is_reference])
    lost = by_piece((weights * faults)[:, None] * sides)
    grave = by_piece((weights * faults**4)[:, None] * sides)
    whole = by_piece(weights[:, None] * is_reference) + _SPARE_WEIGHT
    pooled = arrays.hstack([lost / whole, arrays.log1p(lost), grave / (1 + grave), costs[:, :-2]])
    priced, (*_, ceiling, forfeit) = pooled @ arrays.exp(head["log_prices"]), costs.T
    scores = arrays.exp(-ceiling * arrays.tanh(priced / ceiling) - forfeit)
    sizes = arrays.amax(by_piece(sides), 1)
    return Judgement(weights, faults, outputs[:, 2], outputs[:, 3], scores, sizes)
