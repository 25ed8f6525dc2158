"""chrF (Popović 2015) and chrF++ (Popović 2017), with the numbers and options of sacrebleu."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paraeval.arrays import FloatMatrix, Floats, IntMatrix, Ints
from paraeval.metrics.contract import Pairing, all_pairs
from paraeval.metrics.shared.ngram_index import all_pairs_matches
from paraeval.metrics.shared.ngrams import MAX_ORDER, clipped_matches, each_reference
from paraeval.metrics.shared.overlap import first_best
from paraeval.metrics.standard.sacre import SacreMetric
from paraeval.runtime.kernels import kernel
from paraeval.stats.f_measure import f_measure
from paraeval.text.batch import Batch
from paraeval.text.scripts import space_letters
from paraeval.text.tokens import Tokens, split_characters, split_edge_punctuation
from paraeval_client.errors import InputError

# The statistics hold these three columns for each order: first of characters, then of words.
_HYPOTHESIS_NGRAMS, _REFERENCE_NGRAMS, _MATCHES = range(3)
_COLUMNS = 3
# Rows of an evaluation.
_SCORE, _PRECISION, _RECALL = range(3)
_EPSILON = 1e-16
_FEWEST_TO_INDEX = 8
"""Indexing a text costs about as much as comparing it with this many others."""


class Level(NamedTuple):
    """The texts as characters or as words, and how many orders of their n-grams count."""

    tokens: Tokens
    orders: int


@dataclass(frozen=True, kw_only=True)
class Chrf(SacreMetric[list[Level]]):
    char_order: int = 6
    word_order: int = 0
    beta: float = 2.0
    lowercase: bool = False
    whitespace: bool = False
    eps_smoothing: bool = False

    def __post_init__(self) -> None:
        self.require_between("char_order", 0, MAX_ORDER)
        self.require_between("word_order", 0, MAX_ORDER)
        self.require_between("beta", 0, 1000)
        if not self.char_order + self.word_order:
            raise InputError(f"{self.name}: char_order and word_order cannot both be 0")

    def prepare(self, batch: Batch) -> list[Level]:
        if self.lowercase:
            batch = batch.rewritten(str.lower)
        levels = []
        if self.char_order:
            levels.append(Level(batch.shared(split_characters, self.whitespace), self.char_order))
        if self.word_order:
            spaced = batch.rewritten(space_letters) if self.splits_letters else batch
            levels.append(Level(spaced.shared(split_edge_punctuation), self.word_order))
        return levels

    def compare(self, hypotheses: list[Level], references: list[Level], pairing: Pairing) -> Ints:
        pairs = each_reference(pairing)
        matches = [
            clipped_matches(left.tokens, right.tokens, pairs, left.orders)
            for left, right in zip(hypotheses, references, strict=True)
        ]
        rows = self._statistics(hypotheses, references, matches, pairs)
        return rows if pairs is pairing else rows[first_best(self.score(rows), pairing.offsets)]

    def matrix(
        self, hypotheses: list[Level], references: list[Level], rows: Ints, columns: Ints
    ) -> Floats:
        if min(len(rows), len(columns)) < _FEWEST_TO_INDEX:
            return super().matrix(hypotheses, references, rows, columns)
        matches = [
            all_pairs_matches(left.tokens, right.tokens, rows, columns, left.orders)
            for left, right in zip(hypotheses, references, strict=True)
        ]
        statistics = self._statistics(hypotheses, references, matches, all_pairs(rows, columns))
        return self.score(statistics).reshape(len(rows), len(columns))

    @property
    def width(self) -> int:
        return _COLUMNS * (self.char_order + self.word_order)

    def score(self, totals: Ints) -> Floats:
        scores: Floats = _evaluate(totals, self.beta**2, self.eps_smoothing)[_SCORE]
        return scores

    def details(self, total: Ints) -> dict[str, float]:
        parts = _evaluate(total[np.newaxis], self.beta**2, self.eps_smoothing).ravel().tolist()
        return {"precision": parts[_PRECISION], "recall": parts[_RECALL]}

    @property
    def unspaced_remedy(self) -> str | None:
        return super().unspaced_remedy if self.word_order else None

    @cached_property
    def splits_letters(self) -> bool:
        return self.word_order > 0 and self.tag.is_unspaced

    @property
    def reads_unicode_tables(self) -> bool:
        return self.lowercase or self.splits_letters

    def sacrebleu_settings(self) -> dict[str, object]:
        return {
            "case": "lc" if self.lowercase else "mixed",
            "eff": not self.eps_smoothing,
            "nc": self.char_order,
            "nw": self.word_order,
            "space": self.whitespace,
        }

    def _statistics(
        self, hypotheses: list[Level], references: list[Level], matches: list[Ints], pairs: Pairing
    ) -> Ints:
        """Return a row for each segment of `pairs`, which has one reference."""
        rows, first = np.empty((len(pairs.hypotheses), self.width), np.int64), 0
        for left, right, matched in zip(hypotheses, references, matches, strict=True):
            _fill(rows, first, matched, left.tokens.offsets, right.tokens.offsets, pairs)
            first += left.orders
        return rows


@kernel
def _fill(
    rows: IntMatrix, first: int, matches: IntMatrix, left: Ints, right: Ints, pairs: Pairing
) -> None:
    lefts, rights, _ = pairs
    for pair in range(len(rows)):
        length = left[lefts[pair] + 1] - left[lefts[pair]]
        reference_length = right[rights[pair] + 1] - right[rights[pair]]
        for order in range(matches.shape[1]):
            column, wanted = _COLUMNS * (first + order), max(0, reference_length - order)
            rows[pair, column + _HYPOTHESIS_NGRAMS] = max(0, length - order) if wanted else 0
            rows[pair, column + _REFERENCE_NGRAMS] = wanted
            rows[pair, column + _MATCHES] = matches[pair, order]


@kernel
def _evaluate(rows: IntMatrix, weight: float, eps_smoothing: bool) -> FloatMatrix:
    """Return [3, rows]. The arithmetic is in sacrebleu's order, so that ties fall the same way."""
    orders = rows.shape[1] // _COLUMNS
    parts = np.empty((3, len(rows)), np.float64)
    for at in range(len(rows)):
        precisions = recalls = f_scores = 0.0
        counted = 0
        for column in range(0, rows.shape[1], _COLUMNS):
            given = rows[at, column + _HYPOTHESIS_NGRAMS]
            wanted = rows[at, column + _REFERENCE_NGRAMS]
            precision = rows[at, column + _MATCHES] / given if given else _EPSILON
            recall = rows[at, column + _MATCHES] / wanted if wanted else _EPSILON
            if eps_smoothing:
                is_defined = weight * precision + recall > 0
                f_scores += f_measure(precision, recall, weight) if is_defined else _EPSILON
            if given and wanted:
                precisions, recalls, counted = precisions + precision, recalls + recall, counted + 1
        precision, recall = precisions / max(counted, 1), recalls / max(counted, 1)
        if eps_smoothing:
            score = 100 * f_scores / orders
        else:
            score = 100 * f_measure(precision, recall, weight)
        parts[_SCORE, at] = min(score, 100.0)
        parts[_PRECISION, at], parts[_RECALL, at] = 100 * precision, 100 * recall
    return parts
