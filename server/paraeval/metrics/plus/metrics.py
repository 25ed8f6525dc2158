"""`paraeval-mt++` and `paraeval-summ++`, which differ in their parameters and defaults only."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np

from paraeval.alignment.aligner import Prepared, prepare
from paraeval.alignment.knowledge import knowledge_of
from paraeval.arrays import FloatMatrix, Floats, Ints
from paraeval.grading.bigrams import Bigrams, bigrams_of
from paraeval.grading.grades import GradedPair, grade
from paraeval.grading.observations import observe
from paraeval.grading.parameters import Parameters, fitted, kind_of
from paraeval.grading.weighing import VALUES, rate
from paraeval.metrics.contract import ONE, Evidence, Pairing
from paraeval.metrics.plus.credits import word_credits
from paraeval.metrics.plus.derivation import Derivation
from paraeval.metrics.plus.matches import Side, listed_matches
from paraeval.metrics.shared.overlap import (
    SEGMENTS,
    WIDTH,
    Overlap,
    Refs,
    Value,
    combine,
    needed_pairs,
)
from paraeval.metrics.shared.table_metric import TableMetric, span_finder
from paraeval.runtime.kernels import kernel
from paraeval.tables.index import PhraseIndex
from paraeval.text.batch import Batch
from paraeval.text.shortening import first_words
from paraeval_client.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Plus(TableMetric[Prepared], Overlap[Prepared]):
    revision = 5
    fitted_for: ClassVar[str]

    refs: Refs
    max_words: int | None = None
    """As in ROUGE, hypotheses and references keep only this many words."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_words is not None and self.max_words < 1:
            raise InputError(f"{self.name}: max_words must be 1 or more")

    @property
    def parameters(self) -> Parameters:
        return fitted(self.fitted_for, kind_of(self.text_language))

    @property
    def index(self) -> PhraseIndex:
        return knowledge_of(self.paraphrases, self.text_language).phrases

    def prepare(self, batch: Batch) -> Prepared:
        return self._shortened(batch).shared(
            prepare, self.paraphrases, self.text_language, self.split
        )

    def word_offsets(self, prepared: Prepared) -> Ints:
        return prepared.terms.offsets

    def compare(self, hypotheses: Prepared, references: Prepared, pairing: Pairing) -> Ints:
        pairing = needed_pairs(pairing, self.refs)
        values = self._rate(hypotheses, references, pairing)
        return combine(values, pairing.offsets, self.refs, self.value)

    def grade(self, hypotheses: Prepared, one: int, references: Prepared, other: int) -> GradedPair:
        """What the score of one pair of places is made of."""
        bigrams = bigrams_of(self.paraphrases)
        return grade(self.index, bigrams, hypotheses, one, references, other, self.parameters)

    @property
    def width(self) -> int:
        return VALUES + 1

    def details(self, total: Ints) -> dict[str, float]:
        parts = super().details(total)
        f1, form = (total[WIDTH:] / (max(total[SEGMENTS], 1) * ONE)).tolist()
        weighted = {"weighted_f": parts["f1"], "recall_share": self.parameters.recall_share}
        return parts | {"f1": f1} | weighted | {"form": form}

    def settings(self) -> dict[str, object]:
        lexicon = knowledge_of(self.paraphrases, self.text_language).lexicon
        fit = hashlib.sha256(repr(self.parameters).encode()).hexdigest()[:8]
        return super().settings() | {"lexicon": lexicon.checksum, "fit": fit}

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        left, right, fit = self.prepare(hypothesis), self.prepare(references), self.parameters
        read = np.arange(1 if self.refs == "first" else len(references))
        values = self._rate(left, right, Pairing(read[:1], read, np.array([0, len(read)])))
        derived = Derivation(values, self.value, self.refs, fit.recall_share)
        found = Evidence([], [], derivation=derived.line(), counted=derived.counted)
        left_span = cache(span_finder(self._shortened(hypothesis), 0, left.terms.words()))
        for index in range(len(read)):
            graded = self.grade(left, 0, right, index)
            right_span = cache(span_finder(self._shortened(references), index, right.terms.words()))
            sides = Side(graded.hypothesis, left_span), Side(graded.reference, right_span)
            found.matches.extend(listed_matches(*sides, index))
            found.words.extend(word_credits(sides, index, graded.form, derived.stakes(index), fit))
        return found

    def _rate(self, hypotheses: Prepared, references: Prepared, pairing: Pairing) -> Floats:
        bigrams = bigrams_of(self.paraphrases)
        return _rate_pairs(self.index, bigrams, hypotheses, references, pairing, self.parameters)

    def _shortened(self, batch: Batch) -> Batch:
        batch = self.unmarked(batch)
        return batch.shared(_shorten, self.max_words) if self.max_words else batch


@dataclass(frozen=True, kw_only=True)
class PlusMT(Plus):
    fitted_for = "paraeval-mt++"
    value: Value = "f"
    refs: Refs = "best"


@dataclass(frozen=True, kw_only=True)
class PlusSummary(Plus):
    fitted_for = "paraeval-summ++"
    value: Value = "recall"
    refs: Refs = "mean"


def _shorten(batch: Batch, words: int) -> Batch:
    return Batch([first_words(text, words) for text in batch.texts], normalize=False)


@kernel
def _rate_pairs(
    index: PhraseIndex,
    bigrams: Bigrams,
    hypotheses: Prepared,
    references: Prepared,
    pairing: Pairing,
    fit: Parameters,
) -> FloatMatrix:
    """Return a row of `rate`'s values for each pair."""
    values = np.empty((len(pairing.references), VALUES))
    for segment, hypothesis in enumerate(pairing.hypotheses):
        for pair in range(pairing.offsets[segment], pairing.offsets[segment + 1]):
            left, right = observe(
                index, bigrams, hypotheses, hypothesis, references, pairing.references[pair]
            )
            rate(left.seen, right.seen, fit, values[pair])
    return values
