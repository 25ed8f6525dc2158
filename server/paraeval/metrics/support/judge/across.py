"""Finding a claim's evidence in a source of another language, by a model's token states."""

from collections.abc import Iterator, Sequence

import numpy as np

from paraeval.arrays import Floats
from paraeval.metrics.support.judge.checker import directions, plain
from paraeval.metrics.support.judge.passages import Source, Views, views_of
from paraeval.models.encoder import Encoder

_DEPTH_SHARE = 0.6
"""Languages look most alike a little past a model's middle layer."""
_MOST_PASSAGES, _LEAST_GAIN = 4, 0.1
"""A further passage must bring this share of what the best one brought."""


def find_across(encoder: Encoder, claims: Sequence[str], source: Source) -> Iterator[Views]:
    """Read the source once, a passage at a time, and cover each claim's tokens greedily."""
    read = dict(_read_alone(encoder, claims))
    tokens = np.vstack([read[claim] for claim in range(len(claims))])
    likeness = np.zeros((len(tokens), len(source.spans)), np.float32)
    for passage, theirs in _read_alone(encoder, [source.text[a:b] for a, b in source.spans]):
        likeness[:, passage] = (tokens @ theirs.T).max(axis=1, initial=0)
    # Every passage has something like a common word, so only what stands out counts.
    excess = np.maximum(likeness - np.median(likeness, axis=1, keepdims=True), 0)
    for own in np.split(excess, np.cumsum([len(read[at]) for at in range(len(claims) - 1)])):
        yield views_of(source, _cover(own), own.sum(axis=0))


def _read_alone(encoder: Encoder, texts: Sequence[str]) -> Iterator[tuple[int, Floats]]:
    """Yield each text's place with its tokens' states, [tokens, width], at unit length."""
    tokenizer, layer = encoder.tokenizer, round(_DEPTH_SHARE * encoder.depth)
    room = encoder.room - tokenizer.marks(1)
    inputs = [tokenizer.join(each.ids[:room]) for each in tokenizer.split([*map(plain, texts)])]
    for place, reading in encoder.read(inputs, [layer]):
        yield place, directions(reading.states[0, inputs[place].sides == 0])


def _cover(excess: Floats) -> list[int]:
    """`excess` is [tokens, passages]. Return passages, the best first."""
    chosen = [int(excess.sum(axis=0).argmax())]
    while len(chosen) < _MOST_PASSAGES:
        gains = np.maximum(excess - excess[:, chosen].max(axis=1, keepdims=True), 0).sum(axis=0)
        if gains.max() <= _LEAST_GAIN * excess[:, chosen[0]].sum():
            break
        chosen.append(int(gains.argmax()))
    return chosen
