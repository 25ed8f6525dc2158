"""What the encoder sees in a pair of texts. Nothing here is fitted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.translation.likeness import likeness
from paraeval.metrics.deep.translation.pieces import aligned_pieces
from paraeval.models.encoder import Encoder, Reading
from paraeval.models.pinned import INFERENCE, RATER, Pretrained
from paraeval.models.tokenizer import Input, Tokens

_SQUASHED_ERROR = -2
"""A rater's two marks end each token's features, first as they are and then squashed."""


class Design(NamedTuple):
    """An encoder, and how it is read."""

    pretrained: Pretrained
    layers: tuple[int, ...]
    vector_layers: tuple[int, ...]
    """The layers whose states the head reads, besides comparing them."""
    has_reference: bool = True
    """If not, the source stands wherever this package speaks of the reference."""


DESIGNS = {
    "english": Design(INFERENCE, (0, 3, 6, 8, 10), (8, 10)),
    "multilingual": Design(RATER, (0, 3, 5, 7, 9), ()),
    "source": Design(RATER, (0, 3, 5, 7, 9), (), has_reference=False),
}


class Seen(NamedTuple):
    """One piece of a pair. Rows are the hypothesis's tokens, and then the reference's."""

    order: int
    """It rises through the pieces of a pair."""
    hypothesis_tokens: int
    spans: Ints  # [tokens, 2], characters of the whole texts
    partners: Ints  # [tokens], the most alike token's place in the other side, or -1
    features: Floats  # [tokens, features], its likeness and the encoder's own marks
    vectors: Floats  # [tokens, vector layers * width]
    doubts: Floats
    """The encoder's chances that the hypothesis as a whole is wrong."""

    @property
    def sides(self) -> tuple[slice, slice]:
        return slice(self.hypothesis_tokens), slice(self.hypothesis_tokens, None)

    @property
    def risks(self) -> Floats:
        """[tokens]: a rater's own chances that each is wrong or was not conveyed."""
        return (1 + self.features[:, _SQUASHED_ERROR]) / 2


class _Stretch(NamedTuple):
    pair: int
    order: int
    hypothesis: Tokens
    reference: Tokens


def read_pairs(
    encoder: Encoder, design: Design, pairs: Sequence[tuple[str, str]]
) -> Iterator[tuple[int, Seen]]:
    """Yield the pieces of each hypothesis and reference with the pair's place, in any order.

    A pair has no pieces if the tokenizer drops the whole of either text, as it does control codes.
    """
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    tokens = dict(zip(texts, encoder.tokenizer.split(texts), strict=True))
    stretches: list[_Stretch] = []
    for place, pair in enumerate(pairs):
        sides = tokens[pair[0]], tokens[pair[1]]
        if not all(len(side.ids) for side in sides):
            continue
        for piece in aligned_pieces(pair, sides):
            parts = (
                Tokens(s.ids[part], s.spans[part]) for s, part in zip(sides, piece, strict=True)
            )
            stretches.append(_Stretch(place, len(stretches), *parts))
    inputs = [_input(encoder, design, stretch) for stretch in stretches]
    for at, reading in encoder.read(inputs, design.layers):
        yield stretches[at].pair, _seen(design, stretches[at], inputs[at].sides, reading)


def _input(encoder: Encoder, design: Design, stretch: _Stretch) -> Input:
    texts = stretch.reference.ids, stretch.hypothesis.ids
    if design.pretrained.adapter:
        return encoder.tokenizer.for_rating(*texts, design.has_reference)
    return encoder.tokenizer.join(*texts)


def _seen(design: Design, stretch: _Stretch, sides: Ints, reading: Reading) -> Seen:
    _, order, hypothesis, reference = stretch
    own, theirs = np.flatnonzero(sides == 1), np.flatnonzero(sides == 0)
    states, both = (reading.states[:, own], reading.states[:, theirs]), np.append(own, theirs)
    alike, partners = zip(*likeness((hypothesis.ids, reference.ids), states), strict=True)
    kept = [design.layers.index(layer) for layer in design.vector_layers]
    vectors, marks = reading.states[kept][:, both].transpose(1, 0, 2), reading.marks[both]
    if design.pretrained.adapter:
        doubts = 1 - reading.labels
    else:
        contradiction, entailment, _ = reading.labels
        doubts = np.array([contradiction, 1 - entailment])
    return Seen(
        order,
        len(own),
        np.concatenate([hypothesis.spans, reference.spans]),
        np.concatenate(partners),
        np.hstack([np.concatenate(alike), marks, np.tanh(marks / 2)]),
        vectors.reshape(len(both), len(kept) * vectors.shape[2]),
        doubts,
    )
