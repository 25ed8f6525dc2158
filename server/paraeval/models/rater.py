"""The cross-encoder, adapted to rate translations. `tools/adapter` trains it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraeval.models.deberta import CrossEncoder, spread
from paraeval.models.layers import Output, Padded, Weights
from paraeval.models.tokenizer import ROLES, TRANSLATION

FROZEN_LAYERS = 3
"""These have no adapter, so that training sends no gradient through them."""
_MATCHED_LAYERS = (-5, -3, -1)
"""It reads each token's best cosine with the other text, after these layers."""
_UNITS = 256


class Rater(CrossEncoder):
    """It reads a source or a reference, and then a translation.

    Its one label estimates exp(-MQM points / 15). A token's two marks are the log odds that it is
    in an error (or, in the first text, was not conveyed), and that such an error is major.
    """

    def __init__(self, base: Weights, depth: int) -> None:
        super().__init__(base, depth)
        width = self.words.shape[1]
        self.roles = nn.Parameter(torch.zeros(ROLES, width))
        self.read_states = nn.Linear(width, _UNITS)
        self.read_matches = nn.Linear(len(_MATCHED_LAYERS), _UNITS, bias=False)
        self.decide = nn.Linear(_UNITS, 4)

    def entering(self, layer: int, states: Tensor, batch: Padded) -> Tensor:
        if layer != FROZEN_LAYERS:
            return states
        return states + functional.embedding(batch.types[batch.present], self.roles)

    def forward(self, batch: Padded) -> Output:
        states = super().forward(batch).states
        matches = torch.stack([_best_cosines(states[at], batch) for at in _MATCHED_LAYERS], -1)
        # Cosines lie close together, so they are stretched to the scale of the states.
        hidden = self.read_states(states[-1]) + self.read_matches(4 * (matches - 0.7))
        marks, costs = self.decide(functional.gelu(hidden)).chunk(2, -1)
        local, overall = spread(costs, batch.present).unbind(-1)
        # Errors add up, as in MQM, while some failures are the whole text's at any length.
        cost = (functional.softplus(local) * batch.present).sum(1)
        cost = cost + functional.softplus(overall.sum(1) / batch.present.sum(1))
        return Output(states, (-cost).exp()[:, None], marks)


def _best_cosines(states: Tensor, batch: Padded) -> Tensor:
    """[tokens]: each token's highest cosine with a token of the other text."""
    units = spread(functional.normalize(states.detach(), dim=-1), batch.present)
    is_judged = batch.types >= TRANSLATION
    across = (is_judged[:, :, None] != is_judged[:, None]) & batch.present[:, None]
    return (units @ units.mT).masked_fill(~across, -1).amax(-1)[batch.present]
