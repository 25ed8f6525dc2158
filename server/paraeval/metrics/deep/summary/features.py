"""What the head is told about each word of a sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats
from paraeval.metrics.deep.summary.inference import ENTAILMENT, Answer, Question, questions
from paraeval.metrics.deep.summary.words import Side, Text

Ask = Callable[[list[Question]], Iterable[tuple[Question, Answer]]]

_FLOOR = 1e-3
"""Keeps the logarithm of a probability finite."""


class Sentence(NamedTuple):
    place: int
    """Which side it belongs to."""
    words: slice
    features: Floats | None
    """[words, features], or None if the other text has the very same sentence."""
    is_read: Bools | bool = True
    """False for a word of which the model saw no token."""
    entailment: float = 1.0
    """The model's probability that the evidence entails the whole sentence."""


def read_sentences(ask: Ask, sides: Sequence[tuple[Side, Text]]) -> Iterator[Sentence]:
    """Read each side against the other text of its pair, in any order, asking nothing twice."""
    waiting: dict[Question, list[tuple[int, int]]] = defaultdict(list)
    for place, (side, other) in enumerate(sides):
        for sentence, question in enumerate(questions(side, other) if other.sentences else []):
            if question.is_copy:
                yield Sentence(place, side.text.words(sentence), None)
            else:
                waiting[question].append((place, sentence))
    for question, answer in ask(list(waiting)):
        for place, sentence in waiting[question]:
            side = sides[place][0]
            words = side.text.words(sentence)
            entailment = float(answer.labels[ENTAILMENT])
            yield Sentence(place, words, *_features(side, words, answer), entailment)


def _features(side: Side, words: slice, answer: Answer) -> tuple[Floats, Bools]:
    """A word has its own features, the means of its tokens', and those of its sentence."""
    spans = side.text.spans[words] - side.text.spans[words.start, 0]
    overlaps = (spans[:, :1] < answer.spans[:, 1]) & (answer.spans[:, 0] < spans[:, 1:])
    means = overlaps / np.maximum(overlaps.sum(axis=1, keepdims=True), 1)
    own = np.column_stack([side.features[words], means @ answer.cosines])
    shares = side.weights[words] / side.weights[words].sum()
    whole = [shares @ own[:, 0], shares @ own[:, -2], *answer.labels]
    whole += np.log(answer.labels + _FLOOR).tolist()
    return np.column_stack([own, np.tile(whole, (len(own), 1))]), overlaps.any(axis=1)
