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
from paraeval.metrics.deep.translation.encoding import Design, Seen
from paraeval.metrics.deep.translation.lexical import Lexical

Array = Any
"""numpy's when scoring, and torch's when fitting."""

HEADS = Path(__file__).with_name("heads")
COSINE_COSTS, WORD_COSTS = slice(8), slice(8, 11)
"""The plain means among `piece_costs`."""
_LEAST_WEIGHT = 0.25
"""Without it a fit can make the reference weigh nothing, and then long texts score low."""
_SPARE_WEIGHT = 1.0
"""Added to the reference's weight, so that one slip does not ruin a very short text."""


class Head(NamedTuple):
    weights: Mapping[str, Floats]
    encoder: str
    """The checksum of the weights that it was fitted to."""
    checksum: str


class Judgement(NamedTuple):
    weights: Array  # [tokens]
    faults: Array  # [tokens], from 0 to 1; a token's credit is the rest
    odds: Array  # [tokens], the log odds that a rater would mark the token
    scores: Array  # [pieces]
    sizes: Array  # [pieces], the tokens of the longer side, by which scores are averaged


@functools.cache
def fitted_head(design: str) -> Head:
    data = (HEADS / f"{design}.json").read_bytes()
    fields = json.loads(data)
    weights = {name: np.array(values) for name, values in fields["weights"].items()}
    return Head(weights, fields["encoder"], hashlib.sha256(data).hexdigest()[:16])


def token_features(seen: Seen, lexical: Lexical) -> Floats:
    """Return [tokens, features]. The last is 1 in the reference, and 0 in the hypothesis."""
    own, theirs = np.split(seen.spans, [seen.hypothesis_tokens])
    words = np.concatenate([lexical.hypothesis.at(own), lexical.reference.at(theirs)])
    is_reference = np.arange(len(words)) >= len(own)
    return np.column_stack([seen.likeness, words, is_reference])


def piece_costs(design: Design, seen: Seen, lexical: Lexical) -> Floats:
    """Measures of the whole piece, all of them 0 for equal texts and never negative.

    The last has a fixed price of 1. Those of the others are fitted.
    """
    best_cosines = [seen.likeness[side, 1 : len(design.layers)] for side in seen.sides]
    unlike = [1 - side.sum(axis=0) / max(len(side), 1) for side in best_cosines]
    if design.together:
        contradiction, entailment, _ = seen.verdict
        doubts = np.array([contradiction, 1 - entailment])
        wholes = [doubts, -np.log(1 - 0.99 * doubts)]
    else:
        wholes = [1 - seen.verdict]
    costs: Floats = np.concatenate([*unlike, lexical.costs, *wholes, [lexical.forfeit]])
    return costs.clip(min=0)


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
    outputs = outputs[:, :3] * (1 - is_reference) + outputs[:, 3:] * is_reference
    squashed = (1 + arrays.tanh(outputs[:, :2] / 2)) / 2
    weights, faults = _LEAST_WEIGHT + squashed[:, 0], squashed[:, 1]
    sides = arrays.hstack([1 - is_reference, is_reference])
    lost = by_piece((weights * faults)[:, None] * sides)
    grave = by_piece((weights * faults**4)[:, None] * sides)
    whole = by_piece(weights[:, None] * is_reference) + _SPARE_WEIGHT
    pooled = arrays.hstack([lost / whole, arrays.log1p(lost), grave / (1 + grave), costs[:, :-1]])
    scores = arrays.exp(-pooled @ arrays.exp(head["log_prices"]) - costs[:, -1])
    return Judgement(weights, faults, outputs[:, 2], scores, arrays.amax(by_piece(sides), 1))
