"""BERTScore (Zhang et al. 2020), with the numbers of the bert-score package."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.neural import NeuralMetric
from paraeval.metrics.shared.ngrams import each_reference
from paraeval.metrics.shared.overlap import (
    PRECISION,
    RECALL,
    F,
    Overlap,
    Refs,
    combine,
    needed_pairs,
)
from paraeval.models.alone import Alone, read_apart
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import Pretrained
from paraeval.runtime.caller import check_caller
from paraeval.stats.f_measure import f_measure
from paraeval.text.batch import Batch
from paraeval_client.errors import InputError

# The package's model for each language, and the layer that its authors chose for each model.
_MODELS = {"en": "roberta-large", "zh": "bert-base-chinese", "tr": "dbmdz/bert-base-turkish-cased"}
_MULTILINGUAL = "bert-base-multilingual-cased"
_LAYERS = {
    "bert-base-chinese": 8,
    "bert-base-multilingual-cased": 9,
    "bert-base-turkish-cased": 10,
    "bert-base-uncased": 9,
    "distilbert-base-multilingual-cased": 5,
    "distilbert-base-uncased": 5,
    "distilroberta-base": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "roberta-large-mnli": 19,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
}
_BLOCK_TOKENS = 512
"""Cosines are taken for this many of a hypothesis's tokens at a time, which bounds memory."""


@dataclass(frozen=True, kw_only=True)
class BertScore(NeuralMetric[Batch], Overlap[Batch]):
    """Each token earns its highest cosine with a token of the other text."""

    refs: Refs = "best"
    layer: int | None = None
    prefix_space: bool = False
    """Whether a space goes before each text, as the package did for RoBERTa on transformers 4."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self._layer < 1:
            raise InputError(f"{self.name}: give layer=N, the layer of {self._model} to compare")

    @property
    def _model(self) -> str:
        return self.model or _MODELS.get(self.language or "en", _MULTILINGUAL)

    @property
    def _layer(self) -> int:
        return _LAYERS.get(self._model.rpartition("/")[2], 0) if self.layer is None else self.layer

    @cached_property
    def encoder(self) -> Encoder:
        return self.open(Pretrained(self._model, depth=self._layer))

    def load_models(self) -> None:
        self.encoder  # noqa: B018

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def compare(self, hypotheses: Batch, references: Batch, pairing: Pairing) -> Ints:
        pairing = needed_pairs(pairing, self.refs)
        own, theirs, _ = each_reference(pairing)
        pairs = list(zip(self._ids(hypotheses, own), self._ids(references, theirs), strict=True))
        values = np.zeros((len(pairs), 3))
        for place, *sides in read_apart(self.encoder, pairs, [self._layer]):
            values[place, [PRECISION, RECALL]] = _greedy_cosines(*sides)
        values[:, F] = f_measure(values[:, PRECISION], values[:, RECALL])
        if self.refs != "best":
            return combine(values, pairing.offsets, self.refs, self.value)
        # The package takes the highest of each value, though they come from different references.
        highest = np.maximum.reduceat(values, pairing.offsets[:-1])
        return combine(highest, np.arange(len(pairing.offsets)), "first", self.value)

    def settings(self) -> dict[str, object]:
        return self.options() | {"model": self.encoder.checksum, "layer": self._layer}

    def _ids(self, batch: Batch, places: Ints) -> list[Ints]:
        distinct, order = np.unique(places, return_inverse=True)
        texts = [batch.texts[place].strip() for place in distinct]
        tokens = self.encoder.tokenizer.split(
            [text and " " * self.prefix_space + text for text in texts]
        )
        return [tokens[place].ids for place in order]


def _greedy_cosines(hypothesis: Alone, reference: Alone) -> tuple[float, float]:
    """Return precision and recall. The model's marks can be matched, but have no weight."""
    if not hypothesis.is_text.any() or not reference.is_text.any():
        return 0.0, 0.0
    left, right = _unit_vectors(hypothesis), _unit_vectors(reference)
    precisions, recalls = np.zeros(len(left)), np.zeros(len(right))
    for first in range(0, len(left), _BLOCK_TOKENS):
        check_caller.get()()
        cosines = left[first : first + _BLOCK_TOKENS] @ right.T
        precisions[first : first + _BLOCK_TOKENS] = cosines.max(axis=1, initial=0)
        recalls = np.maximum(recalls, cosines.max(axis=0))
    return precisions[hypothesis.is_text].mean(), recalls[reference.is_text].mean()


def _unit_vectors(text: Alone) -> Floats:
    units: Floats = text.states[0] / np.linalg.norm(text.states[0], axis=1, keepdims=True)
    return units
