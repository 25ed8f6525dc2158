"""What every network here takes and gives, and the dense layers that take most of its time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from paraeval.models.tokenizer import Input

Weights = Mapping[str, Tensor]

_ROW_STEP, _LENGTH_STEP = 16, 8
"""oneDNN keeps compiled code for each shape that it meets, so we show it few."""


class Padded(NamedTuple):
    """Each field is [inputs, length]."""

    ids: Tensor
    types: Tensor
    present: Tensor
    """False for padding."""


class Output(NamedTuple):
    """Tokens lie end to end, without their padding."""

    states: Sequence[Tensor]  # [tokens, width], of the embeddings and after each layer
    labels: Tensor  # [inputs, labels], probabilities
    marks: Tensor  # [tokens, marks], whatever else the network says of each token


def padded(inputs: Sequence[Input], filler: int = 0, on_the_left: bool = False) -> Padded:
    length = max(len(each.ids) for each in inputs)
    ids, types, present = np.zeros((3, len(inputs), length + -length % _LENGTH_STEP), np.int64)
    ids[:] = filler
    for row, each in enumerate(inputs):
        place = slice(-len(each.ids), None) if on_the_left else slice(len(each.ids))
        ids[row, place], types[row, place], present[row, place] = each.ids, each.types, 1
    return Padded(*map(torch.from_numpy, (ids, types, present > 0)))


class Dense(nn.Module):  # type: ignore[misc]
    """A frozen dense layer. Its output has the precision of its weights."""

    weight: Tensor
    bias: Tensor

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.register_buffer("weight", weight.detach().float(), persistent=False)
        self.register_buffer("bias", bias.detach().float(), persistent=False)

    def settle(self, precision: torch.dtype) -> None:
        """Move to oneDNN. On AMD processors, torch's default library has half its speed."""
        self.to(precision)
        has_avx = torch.backends.cpu.get_cpu_capability().startswith("AVX")
        if not (self.weight.is_cpu and has_avx and torch.backends.mkldnn.is_available()):
            return
        if precision == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported():
            self.weight = torch.ops.mkldnn._reorder_linear_weight(self.weight)

    def forward(self, states: Tensor) -> Tensor:
        states = states.to(self.bias.dtype)
        if not self.weight.is_mkldnn:
            return functional.linear(states, self.weight, self.bias)
        rows = states.flatten(0, -2)
        even = functional.pad(rows, (0, 0, 0, -len(rows) % _ROW_STEP))
        product = torch.ops.mkldnn._linear_pointwise(even, self.weight, self.bias, "none", [], "")
        return product[: len(rows)].unflatten(0, states.shape[:-1])
