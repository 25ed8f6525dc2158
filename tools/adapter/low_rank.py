"""Low-rank adapters (Hu et al. 2022) on a cross-encoder's upper layers, so that it can learn."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraeval.models.deberta import CrossEncoder
from paraeval.models.layers import Dense, Weights
from paraeval.models.rater import FROZEN_LAYERS, Rater


class _Adapted(nn.Module):  # type: ignore[misc]
    """A frozen layer, plus `up @ down`."""

    def __init__(self, frozen: Dense, rank: int) -> None:
        super().__init__()
        outputs, inputs = frozen.weight.shape
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, states: Tensor) -> Tensor:
        outputs = self.frozen(states)
        narrow = functional.linear(states.to(outputs.dtype), self.down.to(outputs.dtype))
        return outputs.addmm_(narrow, self.up.to(outputs.dtype).T)


def add_adapters(network: CrossEncoder, frozen: int, rank: int, precision: torch.dtype) -> None:
    """Its state dict then holds only what is trained, in the form that `adapt` takes."""
    for number, layer in enumerate(network.layers):
        for name, part in layer.named_children():
            if isinstance(part, Dense):
                part.to(precision)
                setattr(layer, name, _Adapted(part, rank) if number >= frozen else part)


def trainable(base: Weights, depth: int, rank: int, precision: torch.dtype) -> Rater:
    rater = Rater(base, depth)
    add_adapters(rater, FROZEN_LAYERS, rank, precision)
    # Start by finding few errors and small costs, as in most translations.
    rater.decide.bias.data = torch.tensor([-2.0, 0.0, -6.0, -2.0])
    return rater
