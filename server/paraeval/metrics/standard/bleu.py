"""BLEU (Papineni et al. 2002), with the numbers and options of sacrebleu (Post 2018)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, IntMatrix, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.ngrams import MAX_ORDER, clipped_matches
from paraeval.metrics.standard.sacre import SacreMetric
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import Batch
from paraeval.text.borrowed import Borrowed, Tokenizer, bleu_tokenizer
from paraeval.text.tokens import Scheme, Tokens, split_characters, split_tokens

TokenizerName = Literal[Scheme, "char", Borrowed]

# Columns of the statistics. The matches of each order are followed by the n-grams of each order.
_HYPOTHESIS_LENGTH, _REFERENCE_LENGTH, _MATCHES = range(3)
# Rows of an evaluation, which ends with the precision of each order.
_SCORE, _BREVITY_PENALTY, _PRECISIONS = range(3)
_PRECISION_NAMES = [f"precision_{order + 1}" for order in range(MAX_ORDER)]

_BY_SCRIPT = {"Hani": "zh", "Jpan": "ja-mecab", "Kore": "ko-mecab"}
_DEFAULT_SMOOTH_VALUES = {"floor": 0.1, "add-k": 1.0}


@dataclass(frozen=True, kw_only=True)
class Bleu(SacreMetric[Tokens]):
    tokenizer_hint = "; tokenize=char splits any script"

    tokenize: TokenizerName | None = None
    lowercase: bool = False
    smooth_method: Literal["exp", "floor", "add-k", "none"] = "exp"
    smooth_value: float | None = None
    max_ngram_order: int = 4
    effective_order: bool | None = None
    """By default on for segments and off for the corpus, as in sacrebleu's functions."""

    def __post_init__(self) -> None:
        self.require_between("max_ngram_order", 1, MAX_ORDER)
        if self.smooth_value is not None:
            # A floor above one match would put a precision above 100.
            self.require_between("smooth_value", 0, 1 if self.smooth_method == "floor" else 1000)
        _ = self._borrowed  # A missing package is reported before any work.

    def prepare(self, batch: Batch) -> Tokens:
        if self.lowercase:
            batch = batch.rewritten(str.lower)
        if self._borrowed:
            return batch.rewritten(self._borrowed.rewrite).shared(split_tokens, "none")
        if self._tokenizer == "char":
            return batch.shared(split_characters, False)
        return batch.shared(split_tokens, self._tokenizer)

    def compare(self, hypotheses: Tokens, references: Tokens, pairing: Pairing) -> Ints:
        matches = clipped_matches(hypotheses, references, pairing, self.max_ngram_order)
        return _statistics(matches, hypotheses.offsets, references.offsets, pairing)

    @cached_property
    def width(self) -> int:
        return _MATCHES + 2 * self.max_ngram_order

    def score(self, totals: Ints) -> Floats:
        scores: Floats = self._evaluation(totals, self.effective_order is True)[_SCORE]
        return scores

    def segment_scores(self, rows: Ints) -> Floats:
        scores: Floats = self._evaluation(rows, self.effective_order is not False)[_SCORE]
        return scores

    def details(self, total: Ints) -> dict[str, float]:
        parts = self._evaluation(total[np.newaxis], False).ravel().tolist()
        length, reference_length = total[:_MATCHES].tolist()
        return dict(
            zip(_PRECISION_NAMES, parts[_PRECISIONS:], strict=False),
            brevity_penalty=parts[_BREVITY_PENALTY],
            length_ratio=length / reference_length if reference_length else 0.0,
            hypothesis_length=float(length),
            reference_length=float(reference_length),
        )

    @property
    def unspaced_remedy(self) -> str | None:
        if self.language or self.tokenize:
            return None
        return "language=zh or language=ja, or for any script tokenize=char"

    @property
    def ignores_language(self) -> bool:
        return self.tokenize is not None

    @property
    def reads_unicode_tables(self) -> bool:
        return self.lowercase

    def settings(self) -> dict[str, object]:
        return self.options() | {"tokenize": self._tokenizer_signature}

    def sacrebleu_settings(self) -> dict[str, object]:
        takes_value = self.smooth_method in _DEFAULT_SMOOTH_VALUES
        return {
            "case": "lc" if self.lowercase else "mixed",
            "eff": self.effective_order is True,
            "tok": self._tokenizer_signature,
            "smooth": self.smooth_method + (f"[{self._smooth_value:.2f}]" if takes_value else ""),
        }

    def _evaluation(self, rows: Ints, effective: bool) -> Floats:
        parts = np.zeros((_PRECISIONS + self.max_ngram_order, len(rows)))
        _evaluate(rows, parts, *self._smoothing, effective)
        return parts

    @cached_property
    def _tokenizer(self) -> str:
        if self.tokenize:
            return self.tokenize
        return _BY_SCRIPT.get(self.tag.script, "char" if self.tag.is_unspaced else "13a")

    @cached_property
    def _borrowed(self) -> Tokenizer | None:
        if self._tokenizer not in get_args(Borrowed):
            return None
        return bleu_tokenizer(self._tokenizer, may_download=self.resources.allow_paths)

    @property
    def _tokenizer_signature(self) -> str:
        return self._borrowed.signature if self._borrowed else self._tokenizer

    @property
    def _smooth_value(self) -> float:
        default = _DEFAULT_SMOOTH_VALUES.get(self.smooth_method, 0.0)
        return default if self.smooth_value is None else self.smooth_value

    @cached_property
    def _smoothing(self) -> tuple[float, float, float]:
        """Chen and Cherry's (2014) methods, as `_evaluate`'s `added`, `floor` and `decay`."""
        return {
            "none": (0.0, 0.0, 1.0),
            "floor": (0.0, self._smooth_value, 1.0),
            "add-k": (self._smooth_value, 0.0, 1.0),
            "exp": (0.0, 0.5, 0.5),
        }[self.smooth_method]


@kernel
def _statistics(matches: IntMatrix, left: Ints, right: Ints, pairing: Pairing) -> IntMatrix:
    """`left` and `right` are the two sides' token offsets."""
    (hypotheses, references, groups), (segments, orders) = pairing, matches.shape
    rows = np.empty((segments, _MATCHES + 2 * orders), np.int64)
    for segment in range(segments):
        length = left[hypotheses[segment] + 1] - left[hypotheses[segment]]
        closest = 1 << 60
        for at in range(groups[segment], groups[segment + 1]):
            other = right[references[at] + 1] - right[references[at]]
            nearer = abs(closest - length) - abs(other - length)
            if nearer > 0 or (nearer == 0 and other < closest):
                closest = other
        rows[segment, _HYPOTHESIS_LENGTH], rows[segment, _REFERENCE_LENGTH] = length, closest
        for order in range(orders):
            rows[segment, _MATCHES + order] = matches[segment, order]
            rows[segment, _MATCHES + orders + order] = max(0, length - order)
    return rows


@kernel
def _evaluate(
    rows: IntMatrix, parts: FloatMatrix, added: float, floor: float, decay: float, effective: bool
) -> None:
    """Fill in `parts`, [_PRECISIONS + orders, rows].

    Orders above the first get `added` more matches and n-grams. An order that still has no match
    counts `floor` of one, which then shrinks by `decay`.
    """
    orders = (rows.shape[1] - _MATCHES) // 2
    for at in range(len(rows)):
        length, wanted = rows[at, _HYPOTHESIS_LENGTH], rows[at, _REFERENCE_LENGTH]
        penalty = 1.0 if length >= wanted else math.exp(1 - wanted / length)
        parts[_BREVITY_PENALTY, at] = penalty
        product, counted, credit = 1.0, 0, floor
        for order in range(orders if rows[at, _MATCHES] else 0):
            matches = rows[at, _MATCHES + order] + (added if order else 0.0)
            ngrams = rows[at, _MATCHES + orders + order] + (added if order else 0.0)
            if ngrams == 0:
                break
            if matches == 0:
                matches, credit = credit, credit * decay
            parts[_PRECISIONS + order, at] = 100 * matches / ngrams
            product *= matches / ngrams
            counted += 1
        if counted == orders or (effective and counted):
            parts[_SCORE, at] = 100 * penalty * min(product, 1.0) ** (1 / counted)
