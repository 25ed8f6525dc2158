"""The metric itself: its options, its signature, and a pair's way from the texts to a score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import ONE, Evidence, Pairing
from paraeval.metrics.deep.summary.units import Unit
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
from paraeval.metrics.support.judge.checker import CHECKSUMS, Checker, signed
from paraeval.metrics.support.judge.judge import Judge, listed_claim
from paraeval.metrics.support.judge.verdicts import fit_checksum
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.models.pinned import INFERENCE, MULTILINGUAL, Pretrained
from paraeval.stats.f_measure import f_measure
from paraeval.text.batch import Batch
from paraeval.text.spans import span_of
from paraeval_client.results.scores import Claim, WordCredit

_PAIRS_AT_ONCE = 256
"""Of a large request, to bound memory."""


@dataclass(frozen=True, kw_only=True)
class DeepSummary(NeuralMetric[Batch], Overlap[Batch]):
    revision = 2

    value: Value = "recall"
    refs: Refs = "mean"

    @cached_property
    def fast(self) -> PlusSummary:
        language, resources = self.tag.code, self.resources
        return PlusSummary(
            name="paraeval-summ++", resources=resources, language=language, split="newline"
        )

    @property
    def pretrained(self) -> Pretrained:
        return INFERENCE if self.tag.code == "en" else MULTILINGUAL

    @cached_property
    def judge(self) -> Judge:
        """Most units are partly conveyed at best, so a second reading would gain little."""
        usual = self.pretrained
        checker = Checker(self.open_fitted(usual, CHECKSUMS[usual]), usual.name, is_fitted=True)
        return Judge(Aligner(self.fast.paraphrases, self.tag.code), lambda _: [checker], views=1)

    def load_models(self) -> None:
        # Scoring a pair loads the tables too.
        self._judged(Batch(["A plant was shut."]), Batch(["The factory closed."]), [(0, 0)])
        if not (self.language or self.model):
            replace(self, language="und").load_models()

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return self.fast.word_offsets(
            self.fast.prepare(prepared.shared(claims_only, self.tag.code))
        )

    def compare(self, hypotheses: Batch, references: Batch, pairing: Pairing) -> Ints:
        pairing = needed_pairs(pairing, self.refs)
        own, theirs, _ = each_reference(pairing)
        distinct, places = np.unique(np.column_stack([theirs, own]), axis=0, return_inverse=True)
        pairs = [(one, other) for other, one in distinct.tolist()]
        shares = [
            side.earned_share
            for at in range(0, len(pairs), _PAIRS_AT_ONCE)
            for side, _ in self._judged(hypotheses, references, pairs[at : at + _PAIRS_AT_ONCE])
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
        own = {"language": self.tag.code, "model": signed(self.pretrained)}
        fast = {f"fast_{name}": self.fast.settings()[name] for name in ("table", "lexicon", "fit")}
        fits = {"fit": fit_checksum(has_model=True), "fast_revision": self.fast.revision}
        return self.options() | own | fast | fits

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        pairs = [(0, index) for index in range(1 if self.refs == "first" else len(references))]
        judged = self._judged(hypothesis, references, pairs)
        claims: list[Claim] = []
        words: list[WordCredit] = []
        for _, index in pairs:
            summary, reference = hypothesis.texts[0], references.texts[index]
            for name, (side, units), own, other in (
                ("reference", judged[2 * index + 1], reference, summary),
                ("hypothesis", judged[2 * index], summary, reference),
            ):
                for unit in units:
                    claim = listed_claim(unit.span, unit.as_conveyed(), unit.missing(), own, other)
                    claims.append(replace(claim, side=name, reference_index=index))
                shares = (side.weights / side.weights.sum()).tolist()
                words += [
                    WordCredit(span_of(own, span), name, index, share, credit, [])
                    for span, share, credit in zip(
                        side.spans.tolist(), shares, side.credits.tolist(), strict=True
                    )
                ]
        return Evidence([], words, claims=claims)

    def _judged(
        self, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
    ) -> list[tuple[Side, list[Unit]]]:
        """Return each pair's hypothesis and then its reference, with this metric's credits."""
        left, right = (each.shared(claims_only, self.tag.code) for each in (hypotheses, references))
        summaries, targets, judge = self.judge.sources(left), self.judge.sources(right), self.judge
        stated = []
        for one, other in pairs:
            stated.append(judge.statements(hypotheses.texts[one], targets[other]))
            stated.append(judge.statements(references.texts[other], summaries[one]))
        judgments, judged = judge.judge([claim for own in stated for claim in own]), []
        for side, claims in zip(match_words(self.fast, left, right, pairs), stated, strict=True):
            units = [
                Unit(claim.span, side.within(claim.span), judgment)
                for claim, judgment in zip(claims, islice(judgments, len(claims)), strict=True)
            ]
            for unit in units:
                unit.give_credit()
            judged.append((side, units))
        return judged
