"""The metric itself: its options, its signature, and a pair's way from the texts to a score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import ONE, Evidence, Metric, Pairing
from paraeval.metrics.deep.translation.encoding import DESIGNS, Seen, read_pairs
from paraeval.metrics.deep.translation.evidence import Judged, explain_pair
from paraeval.metrics.deep.translation.head import (
    Head,
    fitted_head,
    judge,
    piece_costs,
    token_features,
)
from paraeval.metrics.deep.translation.lexical import Lexical, match_words
from paraeval.metrics.plus import PlusMT
from paraeval.metrics.shared.ngrams import each_reference
from paraeval.metrics.shared.overlap import (
    PRECISION,
    RECALL,
    SEGMENTS,
    WIDTH,
    F,
    Refs,
    combine,
    needed_pairs,
)
from paraeval.models.encoder import Encoder, open_fitted
from paraeval.models.loading import check_extra
from paraeval.runtime.resources import Resources
from paraeval.text.batch import Batch

_PAIRS_AT_ONCE = 2_000
"""Of a large matrix, to bound memory."""


def design_for(language: str) -> str:
    return "english" if language == "en" else "multilingual"


def fast_metric(resources: Resources, language: str, script: str = "") -> PlusMT:
    """`paraeval-mt++` as the heads were fitted to it: with a table in English only."""
    table = None if language == "en" else "none"
    return PlusMT(
        name="paraeval-mt++",
        resources=resources,
        language=language,
        script=script,
        table=table,
        split="newline",
    )


@dataclass(frozen=True, kw_only=True)
class DeepMT(Metric[Batch]):
    refs: Refs = "best"
    model: str | None = None
    """A folder that holds a copy of the language's encoder."""

    def __post_init__(self) -> None:
        check_extra(self.name)

    @property
    def _design(self) -> str:
        return design_for(self.tag.code)

    @property
    def head(self) -> Head:
        return fitted_head(self._design)

    @cached_property
    def fast(self) -> PlusMT:
        return fast_metric(self.resources, self.tag.code, self.script)

    @cached_property
    def encoder(self) -> Encoder:
        usual = DESIGNS[self._design].pretrained
        fitted_to = f"{self.name} was fitted to for {self.tag.code}"
        return open_fitted(self.resources, usual, self.model, self.head.encoder, fitted_to)

    @property
    def runs_model(self) -> bool:
        return True

    def load_models(self) -> None:
        # Scoring a pair loads the tables too.
        self._values(Batch(["A plant was shut."]), Batch(["The factory closed."]), [(0, 0)])
        if not self.language and not self.model:
            DeepMT(name=self.name, resources=self.resources, language="de").load_models()

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return self.fast.word_offsets(self.fast.prepare(prepared))

    def compare(self, hypotheses: Batch, references: Batch, pairing: Pairing) -> Ints:
        pairing = needed_pairs(pairing, self.refs)
        own, theirs, _ = each_reference(pairing)
        distinct, places = np.unique(np.column_stack([theirs, own]), axis=0, return_inverse=True)
        pairs = [(one, other) for other, one in distinct.tolist()]
        values = [
            self._values(hypotheses, references, pairs[at : at + _PAIRS_AT_ONCE])
            for at in range(0, len(pairs), _PAIRS_AT_ONCE)
        ]
        return combine(np.concatenate(values)[places.ravel()], pairing.offsets, self.refs, "f")

    @property
    def width(self) -> int:
        return WIDTH

    def score(self, totals: Ints) -> Floats:
        return totals[:, F] / ONE / np.maximum(totals[:, SEGMENTS], 1)

    def details(self, total: Ints) -> dict[str, float]:
        whole = max(int(total[SEGMENTS]), 1) * ONE
        return {"precision": int(total[PRECISION]) / whole, "recall": int(total[RECALL]) / whole}

    def settings(self) -> dict[str, object]:
        fast = {f"fast_{name}": self.fast.settings()[name] for name in ("table", "lexicon", "fit")}
        own = {
            "language": self.fast.settings()["language"],
            "model": self.head.encoder,
            "head": self.head.checksum,
        }
        return self.options() | own | fast | {"fast_revision": self.fast.revision}

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        found = []
        for index, reference in enumerate(references.texts[: 1 if self.refs == "first" else None]):
            if pieces := [each for _, each in self._judged(hypothesis, references, [(0, index)])]:
                found.append(explain_pair((hypothesis.texts[0], reference), pieces, index))
        return Evidence(
            [match for each in found for match in each.matches],
            [word for each in found for word in each.words],
            [error for each in found for error in each.errors],
        )

    def _judged(
        self, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
    ) -> Iterator[tuple[int, Judged]]:
        """Yield each piece with its pair's place, in any order. A blank text leaves no pieces."""
        encoder, design = self.encoder, DESIGNS[self._design]
        texts = [(hypotheses.texts[one], references.texts[other]) for one, other in pairs]
        places = [at for at, pair in enumerate(texts) if all(map(str.strip, pair))]
        written = [texts[place] for place in places]
        lexical = list(match_words(self.fast, hypotheses, references, [pairs[at] for at in places]))
        for at, seen in read_pairs(encoder, design, written):
            hypothesis, reference = written[at]
            yield (
                places[at],
                self._judge(seen, lexical[at], hypothesis.split() == reference.split()),
            )

    def _judge(self, seen: Seen, lexical: Lexical, is_copy: bool) -> Judged:
        weights = self.head.weights
        verdict = judge(
            weights,
            token_features(seen, lexical),
            seen.vectors @ weights["vectors"].reshape(-1, len(weights["bias"])),
            piece_costs(DESIGNS[self._design], seen, lexical)[np.newaxis],
            lambda rows: rows.sum(axis=0, keepdims=True),
        )
        if is_copy:  # Whatever the model thinks of the reference's wording, nothing may beat it.
            faultless = np.zeros_like(verdict.faults)
            verdict = verdict._replace(scores=np.ones(1), faults=faultless, odds=faultless - np.inf)
        return Judged(seen._replace(vectors=np.empty(0)), lexical, verdict)

    def _values(
        self, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
    ) -> Floats:
        """Return [pairs, 3]: each side's weighted credit, and the pieces' mean score by length."""
        earned, possible = np.zeros((2, len(pairs), 3))
        for place, (seen, _, verdict) in self._judged(hypotheses, references, pairs):
            for side, tokens in enumerate(seen.sides):
                earned[place, side] += verdict.weights[tokens] @ (1 - verdict.faults[tokens])
                possible[place, side] += verdict.weights[tokens].sum()
            earned[place, F] += verdict.sizes[0] * verdict.scores[0]
            possible[place, F] += verdict.sizes[0]
        values: Floats = np.divide(earned, possible, np.zeros_like(earned), where=possible > 0)
        return values
