"""What the encoder sees in a pair of texts. Nothing here is fitted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.translation.likeness import likeness
from paraeval.metrics.deep.translation.pieces import aligned_pieces
from paraeval.models.alone import read_apart
from paraeval.models.encoder import Encoder
from paraeval.models.loading import Pretrained
from paraeval.models.pinned import INFERENCE, MULTILINGUAL
from paraeval.models.tokenizer import Tokens


class Design(NamedTuple):
    """An encoder, and how it is read."""

    pretrained: Pretrained
    layers: tuple[int, ...]
    vector_layers: tuple[int, ...]
    """The layers whose states the head reads, besides comparing them."""

    @property
    def together(self) -> bool:
        """Whether an inference model reads both texts in one pass, the reference first."""
        return self.pretrained.classifier


DESIGNS = {
    "english": Design(INFERENCE, (0, 3, 6, 8, 10), (8, 10)),
    "multilingual": Design(MULTILINGUAL, (0, 3, 6, 9, 12), ()),
}


class Seen(NamedTuple):
    """One piece of a pair. Rows are the hypothesis's tokens, and then the reference's."""

    order: int
    """It rises through the pieces of a pair."""
    hypothesis_tokens: int
    spans: Ints  # [tokens, 2], characters of the whole texts
    partners: Ints  # [tokens], the most alike token's place in the other side, or -1
    likeness: Floats  # [tokens, features]
    vectors: Floats  # [tokens, vector layers * width]
    verdict: Floats
    """How the sides compare as wholes: the labels' probabilities, or each layer's cosine."""

    @property
    def sides(self) -> tuple[slice, slice]:
        return slice(self.hypothesis_tokens), slice(self.hypothesis_tokens, None)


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
    read = _read_together if design.together else _read_apart
    kept = [design.layers.index(layer) for layer in design.vector_layers]
    for (place, order, hypothesis, reference), states, verdict in read(encoder, design, stretches):
        features, partners = zip(*likeness((hypothesis.ids, reference.ids), states), strict=True)
        vectors = np.concatenate([side[kept] for side in states], axis=1).transpose(1, 0, 2)
        yield (
            place,
            Seen(
                order,
                len(hypothesis.ids),
                np.concatenate([hypothesis.spans, reference.spans]),
                np.concatenate(partners),
                np.concatenate(features),
                vectors.reshape(len(vectors), len(kept) * vectors.shape[2]),
                verdict,
            ),
        )


_Read = Iterator[tuple[_Stretch, tuple[Floats, Floats], Floats]]


def _read_together(encoder: Encoder, design: Design, stretches: list[_Stretch]) -> _Read:
    inputs = [encoder.tokenizer.join(each.reference.ids, each.hypothesis.ids) for each in stretches]
    for place, (states, labels) in encoder.read(inputs, design.layers):
        sides = inputs[place].sides
        yield stretches[place], (states[:, sides == 1], states[:, sides == 0]), labels


def _read_apart(encoder: Encoder, design: Design, stretches: list[_Stretch]) -> _Read:
    pairs = [(each.hypothesis.ids, each.reference.ids) for each in stretches]
    for place, *sides in read_apart(encoder, pairs, design.layers):
        left, right = (side.states[:, side.is_text] for side in sides)
        means = np.array([side.states.mean(axis=1) for side in sides])
        means /= np.linalg.norm(means, axis=2, keepdims=True)
        yield stretches[place], (left, right), (means[0] * means[1]).sum(axis=1)
