"""The model reads each sentence against its evidence in the other text. Nothing here is fitted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.summary.words import Side, Text
from paraeval.models.encoder import Encoder

ENTAILMENT = 1
"""Its place among the model's labels."""
LAYERS = (0, 3, 6, 9, 12)

_LEAST_SENTENCES, _MOST_SENTENCES = 2, 3
_WORTH_READING = 0.1
"""The share of a sentence's weight that must be matched in a further sentence of evidence."""
_SENTENCE_SHARE = 3
"""A sentence may fill one part in this many of the model's window."""


class Question(NamedTuple):
    """Which words of `sentence` does `evidence` convey? Both are in lower case."""

    evidence: tuple[str, ...]
    sentence: str

    @property
    def is_copy(self) -> bool:
        return self.sentence in self.evidence


class Answer(NamedTuple):
    """What the model saw in each of a sentence's tokens."""

    spans: Ints  # [tokens, 2], in the sentence's characters
    cosines: Floats  # [tokens, layers], the highest with a token of the evidence
    labels: Floats  # [labels], the probabilities for the sentence as a whole


def evidence_for(side: Side, sentence: int, other: Text) -> list[int]:
    """The other text's sentences to which most of a sentence's weight is aligned, in order."""
    words = side.text.words(sentence)
    partners, weights = side.partners[words], side.weights[words]
    homes = other.offsets.searchsorted(partners[partners >= 0], "right") - 1
    # The opening sentences stand in where no word is aligned.
    votes = dict.fromkeys(other.sentences[:_LEAST_SENTENCES], 0.0)
    for home, vote in zip(homes.tolist(), weights[partners >= 0].tolist(), strict=True):
        votes[home] = votes.get(home, 0.0) + vote
    best = sorted(votes, key=votes.__getitem__, reverse=True)[:_MOST_SENTENCES]
    least = _WORTH_READING * weights.sum()
    further = [each for each in best[_LEAST_SENTENCES:] if votes[each] >= least]
    return sorted(best[:_LEAST_SENTENCES] + further)


def questions(side: Side, other: Text) -> list[Question]:
    """One for each sentence of `side`."""
    return [
        Question(
            tuple(_plain(other, each) for each in evidence_for(side, sentence, other)),
            _plain(side.text, sentence),
        )
        for sentence in side.text.sentences
    ]


def ask(encoder: Encoder, asked: Sequence[Question]) -> Iterator[tuple[Question, Answer]]:
    """Yield the answers in any order."""
    tokenizer, longest = encoder.tokenizer, encoder.room // _SENTENCE_SHARE
    sentences = tokenizer.split([each.sentence for each in asked])
    premises = tokenizer.split([" ".join(each.evidence) for each in asked])
    room = encoder.room - tokenizer.marks(2) - longest
    inputs = [
        tokenizer.join(premise.ids[:room], sentence.ids[:longest])
        for premise, sentence in zip(premises, sentences, strict=True)
    ]
    for place, (states, labels, _) in encoder.read(inputs, LAYERS):
        sides = inputs[place].sides
        units = states / np.linalg.norm(states, axis=2, keepdims=True)
        cosines = units[:, sides == 1] @ units[:, sides == 0].transpose(0, 2, 1)
        spans = sentences[place].spans[:longest]
        yield asked[place], Answer(spans, cosines.max(axis=2, initial=0).T, labels)


def _plain(text: Text, sentence: int) -> str:
    """Characters keep their places: only the dotted capital I would grow in lower case."""
    return text.whole[text.characters(text.words(sentence))].replace("İ", "i").lower() + "."
