"""The one interface of the entailment recognisers."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Literal, NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.contract import Prepared
from paraeval.text.batch import Batch
from paraeval.text.words import find_words
from paraeval_client.results.entailment import Finding, Reason


class Pairs(NamedTuple):
    """Places in the prepared texts, and in the prepared hypotheses."""

    texts: Ints
    hypotheses: Ints


class Account(NamedTuple):
    """One pair's probability and its evidence. Spans count characters of the batches' texts."""

    probability: float
    reasons: list[Reason]
    findings: list[Finding]


class Recogniser(ABC, Generic[Prepared]):
    word_limit: ClassVar[Literal["words", "slow_words"]] = "words"

    @property
    @abstractmethod
    def settings(self) -> dict[str, object]:
        """Everything that decides a probability."""

    @abstractmethod
    def prepare(self, batch: Batch) -> Prepared:
        """Do the work that needs one text only. It serves for texts and hypotheses alike."""

    @abstractmethod
    def word_offsets(self, prepared: Prepared) -> Ints:
        """Return [texts + 1] running word counts."""

    @abstractmethod
    def probabilities(self, texts: Prepared, hypotheses: Prepared, pairs: Pairs) -> Floats:
        """Return [pairs]. A pair with a side that has no words gets 0."""

    @abstractmethod
    def accounts(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> list[Account]:
        """Return the same probabilities, with their evidence."""

    def have_words(self, texts: Prepared, hypotheses: Prepared, pairs: Pairs) -> Bools:
        """Return [pairs]: whether both sides have any."""
        left, right = self.word_offsets(texts), self.word_offsets(hypotheses)
        return (sizes(left, pairs.texts) > 0) & (sizes(right, pairs.hypotheses) > 0)


class SlowRecogniser(Recogniser[Batch]):
    """Works on the texts themselves, and gains nothing by leaving the evidence out."""

    word_limit = "slow_words"

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return prepared.shared(find_words).offsets

    def probabilities(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> Floats:
        return np.array([each.probability for each in self.accounts(texts, hypotheses, pairs)])


def sizes(offsets: Ints, places: Ints) -> Ints:
    return offsets[places + 1] - offsets[places]
