"""TER's options, tokens and statistics."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from paraeval.arrays import Floats, IntMatrix, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.standard.sacre import SacreMetric
from paraeval.metrics.standard.ter.shifts import count_edits
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import Batch
from paraeval.text.borrowed import tercom_tokenizer
from paraeval.text.scripts import space_letters
from paraeval.text.tokens import Tokens, split_tokens

# Columns of the statistics. The references' mean length is whole words and a remainder.
_EDITS, _WORDS, _REMAINDER = range(3)
_WIDTH = 3
_WORD = math.lcm(*range(1, 25))
"""One word in `_REMAINDER`. It is close to 2^32, and makes a mean of up to 24 lengths exact."""


class Words(NamedTuple):
    as_hypotheses: Tokens
    as_references: Tokens


@dataclass(frozen=True, kw_only=True)
class Ter(SacreMetric[Words]):
    maximum: ClassVar[float | None] = None
    higher_is_better: ClassVar[bool] = False
    word_limit: ClassVar[Literal["words", "slow_words"]] = "slow_words"

    normalized: bool | None = None
    no_punct: bool = False
    asian_support: bool | None = None
    """This and `normalized` are off by default, unless `language` is Chinese or Japanese."""
    case_sensitive: bool = False

    def prepare(self, batch: Batch) -> Words:
        spaced = self._respace(batch.rewritten(space_letters) if self.splits_letters else batch)
        # sacrebleu tokenises references twice, and a second pass splits `it's.` further.
        again = self._respace(spaced) if self._normalized else spaced
        return Words(spaced.shared(split_tokens, "none"), again.shared(split_tokens, "none"))

    def compare(self, hypotheses: Words, references: Words, pairing: Pairing) -> Ints:
        return _statistics(hypotheses.as_hypotheses, references.as_references, pairing)

    @property
    def width(self) -> int:
        return _WIDTH

    def score(self, totals: Ints) -> Floats:
        return _rates(totals)

    def details(self, total: Ints) -> dict[str, float]:
        edits, words, remainder = total.tolist()
        return {"edits": float(edits), "reference_length": words + remainder / _WORD}

    def word_offsets(self, prepared: Words) -> Ints:
        return prepared.as_references.offsets

    @property
    def unspaced_remedy(self) -> str | None:
        if self.language or (self._normalized and self._asian_support):
            return None
        return "normalized=true,asian_support=true, which language=zh and language=ja imply"

    @cached_property
    def splits_letters(self) -> bool:
        """Tercom's Asian support splits Han characters alone. Either option asks for just that."""
        if self.tag.script == "Jpan":
            return self.normalized is None and self.asian_support is None
        return self.tag.is_unspaced and self.tag.script != "Hani"

    @property
    def reads_unicode_tables(self) -> bool:
        return not self.case_sensitive or self.splits_letters

    def settings(self) -> dict[str, object]:
        chosen = {"normalized": self._normalized, "asian_support": self._asian_support}
        return super().settings() | chosen

    def sacrebleu_settings(self) -> dict[str, object]:
        return {
            "case": "mixed" if self.case_sensitive else "lc",
            "tok": "tercom",
            "norm": self._normalized,
            "punct": not self.no_punct,
            "asian": self._asian_support,
        }

    @cached_property
    def _normalized(self) -> bool:
        return self._by_language(self.normalized)

    @cached_property
    def _asian_support(self) -> bool:
        return self._by_language(self.asian_support)

    def _respace(self, batch: Batch) -> Batch:
        if self._normalized or self.no_punct:
            options = self._normalized, self.no_punct, self._asian_support, self.case_sensitive
            return batch.rewritten(tercom_tokenizer(*options).rewrite)
        return batch if self.case_sensitive else batch.rewritten(str.lower)

    def _by_language(self, option: bool | None) -> bool:
        return self.tag.script in ("Hani", "Jpan") if option is None else option


@kernel
def _statistics(lefts: Tokens, rights: Tokens, pairing: Pairing) -> IntMatrix:
    (left, left_offsets), (right, right_offsets) = lefts, rights
    hypotheses, references, groups = pairing
    rows = np.empty((len(hypotheses), _WIDTH), np.int64)
    for segment in range(len(rows)):
        hypothesis = left[left_offsets[hypotheses[segment]] : left_offsets[hypotheses[segment] + 1]]
        fewest, words, count = 1 << 60, 0, groups[segment + 1] - groups[segment]
        for at in range(groups[segment], groups[segment + 1]):
            reference = right[right_offsets[references[at]] : right_offsets[references[at] + 1]]
            fewest = min(fewest, count_edits(hypothesis, reference))
            words += len(reference)
        rows[segment, _EDITS], rows[segment, _WORDS] = fewest, words // count
        rows[segment, _REMAINDER] = words % count * _WORD // count
    return rows


@kernel
def _rates(rows: IntMatrix) -> Floats:
    rates = np.empty(len(rows), np.float64)
    for at in range(len(rows)):
        edits, length = rows[at, _EDITS], rows[at, _WORDS] + rows[at, _REMAINDER] / _WORD
        rates[at] = 100 * (edits / length if length else min(edits, 1))
    return rates
