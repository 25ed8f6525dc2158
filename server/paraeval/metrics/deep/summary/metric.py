"""The metric itself: its options, its signature, and a pair's way from the texts to a score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import ONE, Evidence, Pairing
from paraeval.metrics.deep.summary.evidence import judged_claims, word_credits
from paraeval.metrics.deep.summary.features import read_sentences
from paraeval.metrics.deep.summary.head import fitted_head
from paraeval.metrics.deep.summary.inference import ask
from paraeval.metrics.deep.summary.words import Side, claims_only, match_words
from paraeval.metrics.plus import PlusSummary
from paraeval.metrics.shared.neural import NeuralMetric
from paraeval.metrics.shared.ngrams import each_reference
from paraeval.metrics.shared.overlap import (
    SEGMENTS,
    WIDTH,
    Overlap,
    Refs,
    Value,
    combine,
    needed_pairs,
)
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import INFERENCE
from paraeval.stats.f_measure import f_measure
from paraeval.text.batch import Batch
from paraeval_client.errors import InputError
from paraeval_client.results.scores import Claim, WordCredit

_PAIRS_AT_ONCE = 256
"""Of a large request, to bound memory."""


@dataclass(frozen=True, kw_only=True)
class DeepSummary(NeuralMetric[Batch], Overlap[Batch]):
    value: Value = "recall"
    refs: Refs = "mean"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tag.code != "en":
            raise InputError(
                f"{self.name} reads English only; paraeval-summ++ scores {self.tag.code}"
            )

    @cached_property
    def fast(self) -> PlusSummary:
        return PlusSummary(
            name="paraeval-summ++", resources=self.resources, language="en", split="newline"
        )

    @cached_property
    def encoder(self) -> Encoder:
        return self.open_fitted(INFERENCE, fitted_head().encoder)

    def load_models(self) -> None:
        # Scoring a pair loads the tables too.
        self._judged(Batch(["A plant was shut."]), Batch(["The factory closed."]), [(0, 0)])

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return self.fast.word_offsets(self.fast.prepare(prepared.rewritten(claims_only)))

    def compare(self, hypotheses: Batch, references: Batch, pairing: Pairing) -> Ints:
        pairing = needed_pairs(pairing, self.refs)
        own, theirs, _ = each_reference(pairing)
        distinct, places = np.unique(np.column_stack([theirs, own]), axis=0, return_inverse=True)
        pairs = [(one, other) for other, one in distinct.tolist()]
        shares = [
            [side.earned_share for side in sides]
            for at in range(0, len(pairs), _PAIRS_AT_ONCE)
            for sides in self._judged(hypotheses, references, pairs[at : at + _PAIRS_AT_ONCE])
        ]
        values = self.values(*np.reshape(shares, (-1, 2))[places.ravel()].T)
        return combine(values, pairing.offsets, self.refs, self.value)

    def values(self, precision: Floats, recall: Floats) -> Floats:
        """Return [pairs, 4]: precision, recall, F as `paraeval-summ++` weights it, and F1."""
        share = self.fast.parameters.recall_share
        weighted = f_measure(precision, recall, share, 1 - share)
        return np.column_stack([precision, recall, weighted, f_measure(precision, recall)])

    @property
    def width(self) -> int:
        return WIDTH + 1

    def details(self, total: Ints) -> dict[str, float]:
        parts, f1 = super().details(total), float(total[WIDTH] / max(total[SEGMENTS], 1) / ONE)
        weighted = {"weighted_f": parts["f1"], "recall_share": self.fast.parameters.recall_share}
        return parts | {"f1": f1} | weighted

    def settings(self) -> dict[str, object]:
        head = fitted_head()
        own = {"language": "en", "model": head.encoder, "head": head.checksum}
        fast = {f"fast_{name}": self.fast.settings()[name] for name in ("table", "lexicon", "fit")}
        return self.options() | own | fast | {"fast_revision": self.fast.revision}

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        pairs = [(0, index) for index in range(1 if self.refs == "first" else len(references))]
        claims: list[Claim] = []
        words: list[WordCredit] = []
        for index, sides in enumerate(self._judged(hypothesis, references, pairs)):
            summary, reference = (
                side._replace(text=side.text._replace(whole=whole))
                for side, whole in zip(
                    sides, (hypothesis.texts[0], references.texts[index]), strict=True
                )
            )
            for name, side, other in (
                ("reference", reference, summary),
                ("hypothesis", summary, reference),
            ):
                claims += judged_claims(side, other.text, name, index)
                words += word_credits(side, name, index)
        return Evidence([], words, claims=claims)

    def _judged(
        self, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
    ) -> list[tuple[Side, Side]]:
        """Return each pair's hypothesis and reference, with this metric's credits."""
        matched = list(match_words(self.fast, hypotheses, references, pairs))
        facing = [(side, other.text) for pair in matched for side, other in (pair, pair[::-1])]
        sentences = read_sentences(partial(ask, self.encoder), facing)
        sides = fitted_head().judged([side for side, _ in facing], sentences)
        return list(zip(sides[::2], sides[1::2], strict=True))
