"""Fits a head by gradient descent: to judgments, to error spans and to made-up errors at once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.translation.head import COSINE_COSTS, WORD_COSTS, Judgement, judge
from paraeval.text.batch import spanned
from tools.fits.deep_translation.examples import MADE_UP, Examples
from tools.fits.deep_translation.made_up import MadeUp

_ROWS_OF_A_SET = 40
_MADE_UP_ROWS = 32
_WORTHLESS, _FAULTLESS = 0.05, 0.8
"""The most that a worthless text should score, and the least that the best rated should average."""


class Recipe(NamedTuple):
    steps: int
    units: int
    rate: float
    price_rate: float
    token_price: float
    """The price at which the tokens' faults start."""
    piece_price: float
    """The same for the mean cosines over the whole piece."""
    spans: float
    """The weight of the marked spans in the loss, beside 1 for agreement."""
    contrasts: float
    """The same for made-up errors. More of it costs agreement with the experts."""


RECIPES = {
    "english": Recipe(
        steps=300,
        units=64,
        rate=0.005,
        price_rate=0.01,
        token_price=0.3,
        piece_price=0.1,
        spans=0.7,
        contrasts=0.025,
    ),
    # Its sets are noisier, and a head that stays near the plain measures carries over better.
    "multilingual": Recipe(
        steps=200,
        units=32,
        rate=0.004,
        price_rate=0.005,
        token_price=0.1,
        piece_price=0.15,
        spans=1.0,
        contrasts=0.02,
    ),
}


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
            lambda rows: _sums(rows, piece_of, len(pieces)),
            torch,
        )
        scores = _sums(verdict.scores * verdict.sizes, pair_of, len(pairs))
        scores = scores / _sums(verdict.sizes, pair_of, len(pairs))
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


def fit(pool: Pool, names: Sequence[str], recipe: Recipe) -> dict[str, Tensor]:
    """Fit to the named sets, and to the rows that were made up from them."""
    rng, head = np.random.default_rng(0), _initial(pool, recipe)
    groups = [
        {
            "params": [head["vectors"]],
            "lr": 0.0015,
            "weight_decay": 3.0,
        },
        {"params": [head["log_prices"]], "lr": recipe.price_rate, "weight_decay": 0},
        {
            "params": [
                tensor for name, tensor in head.items() if name not in ("vectors", "log_prices")
            ]
        },
    ]
    optimiser = torch.optim.AdamW(groups, lr=recipe.rate, weight_decay=0.05)
    rates = [group["lr"] for group in optimiser.param_groups]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, recipe.steps, pct_start=0.1)
    draws = _Draws(pool, names, rng)
    for _ in range(recipe.steps):
        optimiser.zero_grad()
        _loss(pool, head, draws.next(), recipe).backward()
        torch.nn.utils.clip_grad_norm_(head.values(), 1.0)
        optimiser.step()
        schedule.step()
    return head


class _Step(NamedTuple):
    """The pairs of one step. Those with a human score come first."""

    pairs: list[Ints]  # judged, better, worse and worthless
    human: Tensor
    groups: Tensor
    group_weights: Tensor
    is_best: Tensor


class _Draws:
    """Draws as many rows from each set, in whole items or from one language pair."""

    def __init__(self, pool: Pool, names: Sequence[str], rng: np.random.Generator) -> None:
        self._pool, self._rng = pool, rng
        self._human = {
            name: np.array([row.human for row in pool.sets[name].rows]) for name in names
        }
        self._high = {name: np.quantile(human, 0.8) for name, human in self._human.items()}
        self._groups = {name: self._varied_groups(name) for name in names}
        own = [
            (pair, each)
            for pair, each in zip(pool.pairs[MADE_UP], pool.made_up, strict=True)
            if each.origin in names
        ]
        self._worthless = np.array([pair for pair, each in own if each.better is None])
        self._contrasts = np.array(
            [
                (pool.pairs[each.origin][each.better], pair)
                for pair, each in own
                if each.better is not None
            ]
        )

    def _varied_groups(self, name: str) -> list[Ints]:
        groups = defaultdict(list)
        for place, row in enumerate(self._pool.sets[name].rows):
            groups[row.group].append(place)
        return [np.array(rows) for rows in groups.values() if np.ptp(self._human[name][rows])]

    def next(self) -> _Step:
        pairs, human, is_best, weights = [], [], [], []
        for name, groups in self._groups.items():
            drawn: list[Ints] = []
            while sum(map(len, drawn)) < _ROWS_OF_A_SET:
                rows = groups[self._rng.integers(len(groups))]
                drawn.append(self._rng.permutation(rows)[:_ROWS_OF_A_SET])
            pairs += [self._pool.pairs[name][rows] for rows in drawn]
            human += [self._human[name][rows] for rows in drawn]
            is_best += [self._human[name][rows] >= self._high[name] for rows in drawn]
            weights += [1 / len(drawn)] * len(drawn)
        better, worse = self._rng.choice(self._contrasts, _MADE_UP_ROWS).T
        return _Step(
            [np.concatenate(pairs), better, worse, self._rng.choice(self._worthless, 6)],
            torch.from_numpy(np.concatenate(human)).float(),
            torch.from_numpy(np.arange(len(pairs)).repeat(list(map(len, pairs)))),
            torch.tensor(weights) / sum(weights),
            torch.from_numpy(np.concatenate(is_best)),
        )


def _loss(pool: Pool, head: dict[str, Tensor], step: _Step, recipe: Recipe) -> Tensor:
    scores, verdict, tokens = pool.judge(head, np.concatenate(step.pairs))
    judged, better, worse, worthless = scores.split(list(map(len, step.pairs)))
    agreement = (
        _pearson(judged, step.human, step.groups, len(step.group_weights)) @ step.group_weights
    )
    contrasts = functional.softplus((worse - better) / 0.03).mean()
    anchors = (worthless - _WORTHLESS).relu().mean() + (
        _FAULTLESS - judged[step.is_best].mean()
    ).relu()
    marks = pool.marks[tokens]
    known = ~marks.isnan()
    spans = functional.binary_cross_entropy_with_logits(verdict.odds[known], marks[known])
    # Faults learn from the spans too, so that credit is lost on the words that caused the loss.
    spans += functional.binary_cross_entropy(verdict.faults[known], marks[known]) / 2
    return recipe.contrasts * contrasts + recipe.spans * spans + anchors - agreement


def _pearson(scores: Tensor, human: Tensor, groups: Tensor, count: int) -> Tensor:
    """Within each group. The small constant calms groups whose scores are almost equal."""
    both = torch.stack([scores, human], dim=1)
    both = both - (_sums(both, groups, count) / torch.bincount(groups)[:, None])[groups]
    spreads = (_sums(both**2, groups, count) + 1e-3).sqrt()
    return _sums(both.prod(dim=1), groups, count) / spreads.prod(dim=1)


def _initial(pool: Pool, recipe: Recipe) -> dict[str, Tensor]:
    torch.manual_seed(0)
    head = {
        "features": torch.randn(pool.features.shape[1], recipe.units) * 0.1,
        "vectors": torch.zeros(pool.vectors.shape[1], recipe.units),
        "bias": torch.zeros(recipe.units),
        "outputs": torch.randn(recipe.units, 6) * 0.05,
        "output_bias": torch.tensor([0.0, -1.5, -1.5] * 2),
        "log_prices": _first_prices(pool, recipe).log(),
    }
    return {name: tensor.requires_grad_() for name, tensor in head.items()}


def _first_prices(pool: Pool, recipe: Recipe) -> Tensor:
    """In the order of `judge`'s costs. Plain means start dear, as they carry over to new sets."""
    tokens = torch.tensor([1, 1, 0.05, 0.05, 0.05, 0.05]) * recipe.token_price
    pieces = torch.full([pool.costs.shape[1] - 1], 0.015)
    pieces[COSINE_COSTS], pieces[WORD_COSTS] = recipe.piece_price, 2.5 * recipe.piece_price
    return torch.cat([tokens, pieces])


def _sums(rows: Tensor, owners: Tensor, count: int) -> Tensor:
    return rows.new_zeros(count, *rows.shape[1:]).index_add(0, owners, rows)


def _scale(rows: Floats) -> tuple[Tensor, Tensor]:
    return torch.tensor(rows.mean(axis=0, dtype=np.float64)).float(), torch.tensor(
        rows.std(axis=0, dtype=np.float64) + 0.02
    ).float()


def _joined(offsets: list[Ints]) -> Ints:
    return np.append(0, np.concatenate([np.diff(each) for each in offsets]).cumsum())
