"""The metrics themselves: their options, their signatures, and a pair's way to a score."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.languages.codes import UNDETERMINED, Tag
from paraeval.metrics.contract import ONE, Evidence, Pairing
from paraeval.metrics.deep.translation.encoding import DESIGNS, Seen, read_pairs
from paraeval.metrics.deep.translation.evidence import Judged, explain_pair
from paraeval.metrics.deep.translation.head import (
    Head,
    fitted_head,
    judge,
    piece_costs,
    token_features,
)
from paraeval.metrics.deep.translation.lexical import Lexical, Places, match_to_sources, match_words
from paraeval.metrics.plus import PlusMT
from paraeval.metrics.shared.neural import NeuralMetric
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
from paraeval.metrics.with_sources import SourceMetric
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import Precision
from paraeval.runtime.resources import Resources
from paraeval.text.batch import Batch

_PAIRS_AT_ONCE = 2_000
"""Of a large matrix, to bound memory."""


def fast_metric(resources: Resources, tag: Tag) -> PlusMT:
    """`paraeval-mt++` as the heads were fitted to it: with a table in English only."""
    return PlusMT(
        name="paraeval-mt++",
        resources=resources,
        language=tag.code,
        script=tag.unusual_script,
        table=None if tag.code == "en" else "none",
        split="newline",
    )


@dataclass(frozen=True, kw_only=True)
class Deep(NeuralMetric[Batch]):
    """What the two metrics share. To it, a source is a reference in another language."""

    precision: Precision = "float32"

    @property
    @abstractmethod
    def design(self) -> str:
        """Its key in `DESIGNS`."""

    @property
    def head(self) -> Head:
        return fitted_head(self.design)

    @cached_property
    def fast(self) -> PlusMT:
        has_reference = DESIGNS[self.design].has_reference
        return fast_metric(self.resources, self.tag if has_reference else Tag(UNDETERMINED))

    @cached_property
    def encoder(self) -> Encoder:
        usual = DESIGNS[self.design].pretrained._replace(precision=self.precision)
        return self.open_fitted(usual, self.head.encoder)

    def match_words(self, hypotheses: Batch, references: Batch, pairs: Places) -> Iterator[Lexical]:
        """Yield the findings for each pair of places."""
        if DESIGNS[self.design].has_reference:
            return match_words(self.fast, hypotheses, references, pairs)
        return match_to_sources(self.fast, hypotheses, references, pairs, self.stated_language)

    def load_models(self) -> None:
        # Scoring a pair loads the tables too.
        self._values(Batch(["A plant was shut."]), Batch(["The factory closed."]), [(0, 0)])

    def prepare(self, batch: Batch) -> Batch:
        return batch

    def word_offsets(self, prepared: Batch) -> Ints:
        return self.fast.word_offsets(self.fast.prepare(prepared))

    def _compare(self, hypotheses: Batch, references: Batch, pairing: Pairing, refs: Refs) -> Ints:
        pairing = needed_pairs(pairing, refs)
        own, theirs, _ = each_reference(pairing)
        distinct, places = np.unique(np.column_stack([theirs, own]), axis=0, return_inverse=True)
        pairs = [(one, other) for other, one in distinct.tolist()]
        values = [
            self._values(hypotheses, references, pairs[at : at + _PAIRS_AT_ONCE])
            for at in range(0, len(pairs), _PAIRS_AT_ONCE)
        ]
        return combine(np.concatenate(values)[places.ravel()], pairing.offsets, refs, "f")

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
        own = {"model": self.head.encoder, "head": self.head.checksum}
        options = {name: value for name, value in self.options().items() if name != "model"}
        return options | own | fast | {"fast_revision": self.fast.revision}

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        found = []
        for index, reference in enumerate(references.texts):
            if pieces := [each for _, each in self._judged(hypothesis, references, [(0, index)])]:
                pair = hypothesis.texts[0], reference
                found.append(explain_pair(pair, pieces, index, self.head.threshold))
        return Evidence(
            [match for each in found for match in each.matches],
            [word for each in found for word in each.words],
            [error for each in found for error in each.errors],
        )

    def _judged(
        self, hypotheses: Batch, references: Batch, pairs: Places
    ) -> Iterator[tuple[int, Judged]]:
        """Yield each piece with its pair's place, in any order. A blank text leaves no pieces."""
        encoder, design = self.encoder, DESIGNS[self.design]
        texts = [(hypotheses.texts[one], references.texts[other]) for one, other in pairs]
        places = [at for at, pair in enumerate(texts) if all(map(str.strip, pair))]
        written = [texts[place] for place in places]
        lexical = list(self.match_words(hypotheses, references, [pairs[at] for at in places]))
        for at, seen in read_pairs(encoder, design, written):
            hypothesis, reference = written[at]
            is_copy = design.has_reference and hypothesis.split() == reference.split()
            yield places[at], self._judge(seen, lexical[at], is_copy)

    def _judge(self, seen: Seen, lexical: Lexical, is_copy: bool) -> Judged:
        weights = self.head.weights
        verdict = judge(
            weights,
            token_features(seen, lexical),
            seen.vectors @ weights["vectors"].reshape(-1, len(weights["bias"])),
            np.concatenate(piece_costs(DESIGNS[self.design], seen, lexical))[np.newaxis],
            lambda rows: rows.sum(axis=0, keepdims=True),
        )
        if is_copy:  # Whatever the model thinks of the reference's wording, nothing may beat it.
            faultless = np.zeros_like(verdict.faults)
            verdict = verdict._replace(scores=np.ones(1), faults=faultless, odds=faultless - np.inf)
        return Judged(seen._replace(vectors=np.empty(0)), lexical, verdict)

    def _values(self, hypotheses: Batch, references: Batch, pairs: Places) -> Floats:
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


@dataclass(frozen=True, kw_only=True)
class DeepMT(Deep):
    revision = 2

    refs: Refs = "best"

    @property
    def design(self) -> str:
        return "english" if self.tag.code == "en" else "multilingual"

    def load_models(self) -> None:
        super().load_models()
        if not self.language and not self.model:
            replace(self, language="de").load_models()

    def compare(self, hypotheses: Batch, references: Batch, pairing: Pairing) -> Ints:
        return self._compare(hypotheses, references, pairing, self.refs)

    def settings(self) -> dict[str, object]:
        return super().settings() | {"language": self.fast.settings()["language"]}

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        first = Batch(references.texts[:1], normalize=False)
        return super().evidence(hypothesis, first if self.refs == "first" else references)


@dataclass(frozen=True, kw_only=True)
class QualityEstimate(Deep, SourceMetric[Batch, Batch]):
    """Its `language` is that of the translations, which the sources cannot tell."""

    design = "source"

    def prepare_sources(self, batch: Batch) -> Batch:
        return batch

    def compare_to_sources(self, hypotheses: Batch, sources: Batch, pairing: Pairing) -> Ints:
        return self._compare(hypotheses, sources, pairing, "first")

    def depends_on(self, found: Tag) -> bool:
        return False

    def may_depend_on_language(self, sample: Sequence[str]) -> bool:
        return False

    @property
    def unspaced_remedy(self) -> None:
        return None

    def settings(self) -> dict[str, object]:
        return super().settings() | {"language": self.stated_language or UNDETERMINED}
