"""Fits a head by gradient descent: to judgments, to error spans and to made-up errors at once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from paraeval.arrays import Ints
from paraeval.metrics.deep.translation.head import OUTPUTS
from tools.datasets.translations import TATOEBA
from tools.fits.deep_translation.pool import BETTER, MADE_UP, Pool, sums

_ROWS_OF_A_SET = 40
_MADE_UP_ROWS = 32
_GRAVITY_WEIGHT = 0.1
_LOW_PRICE = 0.015
_WORTHLESS, _FAULTLESS = 0.05, 0.8
"""The most that a worthless text should score, and the least that the best rated should average."""


class Recipe(NamedTuple):
    steps: int
    units: int
    rate: float
    price_rate: float
    token_price: float
    """The price at which the tokens' faults start."""
    prices: dict[str, float]
    """The same for fields of `Costs`. Plain means start dear, as they carry over to new sets."""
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
        prices={"cosines": 0.1, "words": 0.25},
        spans=0.7,
        contrasts=0.025,
    ),
    # These sets are small and noisy, so the heads stay near the adapter's own score.
    "multilingual": Recipe(
        steps=200,
        units=32,
        rate=0.004,
        price_rate=0.001,
        token_price=0.07,
        prices={"cosines": 0.02, "words": 0.05, "doubts": 0.001, "log_doubts": 0.001},
        spans=1.0,
        contrasts=0.03,
    ),
    "source": Recipe(
        steps=200,
        units=32,
        rate=0.004,
        price_rate=0.005,
        token_price=0.1,
        prices={"cosines": 0.001, "doubts": 0.4, "log_doubts": 0.3},
        spans=1.0,
        contrasts=0.03,
    ),
}


def fit(pool: Pool, names: Sequence[str], recipe: Recipe, seed: int = 0) -> dict[str, Tensor]:
    """Fit to the named sets, and to the rows that were made up from them."""
    torch.manual_seed(seed)
    rng, head = np.random.default_rng(seed), _initial(pool, recipe)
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
        is_own = np.array([each.origin in (*names, TATOEBA) for each in pool.made_up])
        is_worthless = np.array([each.better is None for each in pool.made_up])
        pairs = np.column_stack([pool.pairs[BETTER], pool.pairs[MADE_UP]])
        self._worthless = pool.pairs[MADE_UP][is_own & is_worthless]
        self._contrasts = pairs[is_own & ~is_worthless]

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
    marks, majors = pool.marks[tokens].T
    known, marked = ~marks.isnan(), ~majors.isnan()
    spans = functional.binary_cross_entropy_with_logits(verdict.odds[known], marks[known])
    # Faults learn from the spans too, so that credit is lost on the words that caused the loss.
    spans += functional.binary_cross_entropy(verdict.faults[known], marks[known]) / 2
    gravity = functional.binary_cross_entropy_with_logits(verdict.gravity[marked], majors[marked])
    spans += _GRAVITY_WEIGHT * gravity
    return recipe.contrasts * contrasts + recipe.spans * spans + anchors - agreement


def _pearson(scores: Tensor, human: Tensor, groups: Tensor, count: int) -> Tensor:
    """Within each group. The small constant calms groups whose scores are almost equal."""
    both = torch.stack([scores, human], dim=1)
    both = both - (sums(both, groups, count) / torch.bincount(groups)[:, None])[groups]
    spreads = (sums(both**2, groups, count) + 1e-3).sqrt()
    return sums(both.prod(dim=1), groups, count) / spreads.prod(dim=1)


def _initial(pool: Pool, recipe: Recipe) -> dict[str, Tensor]:
    head = {
        "features": torch.randn(pool.features.shape[1], recipe.units) * 0.1,
        "vectors": torch.zeros(pool.vectors.shape[1], recipe.units),
        "bias": torch.zeros(recipe.units),
        "outputs": torch.randn(recipe.units, 2 * OUTPUTS) * 0.05,
        "output_bias": torch.tensor([0.0, -1.5, -1.5, 0.0] * 2),
        "log_prices": _first_prices(pool, recipe).log(),
    }
    return {name: tensor.requires_grad_() for name, tensor in head.items()}


def _first_prices(pool: Pool, recipe: Recipe) -> Tensor:
    """In the order of `judge`'s costs."""
    tokens = torch.tensor([1, 1, 0.05, 0.05, 0.05, 0.05]) * recipe.token_price
    pieces = [recipe.prices.get(kind, _LOW_PRICE) for kind in pool.cost_kinds[:-2]]
    return torch.cat([tokens, torch.tensor(pieces)])
