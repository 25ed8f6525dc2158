"""Several sets of examples, which a head in training can judge."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.translation.head import Judgement, judge
from paraeval.text.batch import spanned
from tools.fits.deep_translation.examples import Examples
from tools.fits.deep_translation.made_up import MadeUp

MADE_UP, BETTER = "made-up", "better"
"""The sets of the made-up rows, and of the rows that each must lose to."""
_WORTH_OF_RECALL = 0.5
"""Beside 1 for precision, since people stop reading flags that are mostly wrong."""
_THRESHOLDS = np.arange(5, 60) / 100


class Pool:
    """Several sets end to end, with standardised features."""

    def __init__(self, sets: dict[str, Examples], made_up: list[MadeUp]) -> None:
        self.sets, self.made_up = sets, made_up
        every = sets.values()
        firsts = np.cumsum([0, *(len(each.is_copy) for each in every)])
        self.pairs = {
            name: each.pairs + first
            for (name, each), first in zip(sets.items(), firsts, strict=False)
        }
        self.piece_offsets = _joined([each.piece_offsets for each in every])
        self.token_offsets = _joined([each.token_offsets for each in every])
        self.cost_kinds = sets[MADE_UP].cost_kinds
        self.is_copy, self.costs, self.features, self.marks = (
            torch.from_numpy(np.concatenate([getattr(each, field) for each in every]))
            for field in ("is_copy", "costs", "features", "marks")
        )
        # The made-up rows set the scales, since they come from no set that is kept for measuring.
        self.feature_scale = _scale(sets[MADE_UP].features[:, :-1])
        self.vector_scale = _scale(sets[MADE_UP].vectors[::10])
        self.features[:, :-1].sub_(self.feature_scale[0]).div_(self.feature_scale[1])
        self.vectors = torch.empty(
            len(self.features), len(self.vector_scale[0]), dtype=torch.bfloat16
        )
        blocks = (block for each in every for block in np.array_split(each.vectors, 100))
        first = 0
        for block in blocks:
            standard = (torch.tensor(block).float() - self.vector_scale[0]) / self.vector_scale[1]
            self.vectors[first : first + len(block)] = standard
            first += len(block)

    def judge(self, head: dict[str, Tensor], pairs: Ints) -> tuple[Tensor, Judgement, Tensor]:
        """Return the pairs' scores, their pieces' judgement, and the places of their tokens."""
        pieces = spanned(self.piece_offsets, pairs)
        sizes = np.diff(self.token_offsets)[pieces]
        tokens = torch.from_numpy(spanned(self.token_offsets, pieces))
        piece_of = torch.from_numpy(np.arange(len(pieces)).repeat(sizes))
        pair_of = torch.from_numpy(np.arange(len(pairs)).repeat(np.diff(self.piece_offsets)[pairs]))
        verdict = judge(
            head,
            self.features.index_select(0, tokens),
            (self.vectors.index_select(0, tokens) @ head["vectors"].bfloat16()).float(),
            self.costs[pieces],
            lambda rows: sums(rows, piece_of, len(pieces)),
            torch,
        )
        scores = sums(verdict.scores * verdict.sizes, pair_of, len(pairs))
        scores = scores / sums(verdict.sizes, pair_of, len(pairs)).clamp(min=1)
        return torch.where(self.is_copy[pairs], 1.0, scores), verdict, tokens

    def scores(self, head: dict[str, Tensor], name: str) -> Floats:
        distinct, places = np.unique(self.pairs[name], return_inverse=True)
        with torch.no_grad():
            parts = [
                self.judge(head, part)[0]
                for part in np.array_split(distinct, 1 + len(distinct) // 300)
            ]
        scores: Floats = torch.cat(parts).double().numpy()[places]
        return scores

    def best_threshold(self, head: dict[str, Tensor], names: Sequence[str]) -> float:
        """That at which flagged tokens match the raters' marks best, by the sets' mean F."""
        totals = np.zeros(len(_THRESHOLDS))
        for name in names:
            if self.sets[name].rows[0].errors is not None:
                with torch.no_grad():
                    _, verdict, tokens = self.judge(head, np.unique(self.pairs[name])[:1500])
                marks, is_own = self.marks[tokens, 0], self.features[tokens, -1] == 0
                marks, risks = marks[is_own].nan_to_num(), verdict.odds[is_own].sigmoid()
                flags = (risks >= torch.tensor(_THRESHOLDS)[:, None]).float()
                totals += (flags @ marks / (flags.sum(1) + _WORTH_OF_RECALL * marks.sum())).numpy()
        return float(_THRESHOLDS[totals.argmax()])

    def unscaled(self, head: dict[str, Tensor]) -> dict[str, Floats]:
        """The same head, for features and vectors as the metric has them."""
        weights = {name: tensor.detach().clone() for name, tensor in head.items()}
        for matrix, (mean, spread) in [
            (weights["features"][:-1], self.feature_scale),
            (weights["vectors"], self.vector_scale),
        ]:
            matrix /= spread[:, None]
            weights["bias"] -= mean @ matrix
        return {name: tensor.double().numpy() for name, tensor in weights.items()}


def sums(rows: Tensor, owners: Tensor, count: int) -> Tensor:
    return rows.new_zeros(count, *rows.shape[1:]).index_add(0, owners, rows)


def _scale(rows: Floats) -> tuple[Tensor, Tensor]:
    return torch.tensor(rows.mean(axis=0, dtype=np.float64)).float(), torch.tensor(
        rows.std(axis=0, dtype=np.float64) + 0.02
    ).float()


def _joined(offsets: list[Ints]) -> Ints:
    return np.append(0, np.concatenate([np.diff(each) for each in offsets]).cumsum())
