"""The cross-encoder: DeBERTa-v3 (He et al. 2021), frozen.

This computes what transformers' DebertaV2Model does, with less work. Dense layers skip the
padding, and the keys and queries of relative positions are projected once, at load.
"""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraeval.models.layers import Dense, Output, Padded, Weights

_HEAD_WIDTH, _LONGEST, _EPSILON = 64, 512, 1e-7
_SCALE = (3 * _HEAD_WIDTH) ** -0.5
"""An attention score is the sum of three products."""
_FAMILY = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "layer_norm_eps": _EPSILON,
    "max_position_embeddings": _LONGEST,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "position_buckets": 256,
    "share_att_key": True,
    "type_vocab_size": 0,
}


def is_deberta_v3(config: Mapping[str, Any]) -> bool:
    return (
        _FAMILY.items() <= config.items()
        and config["hidden_size"] == _HEAD_WIDTH * config["num_attention_heads"]
        and not config.get("conv_kernel_size")
    )


class CrossEncoder(nn.Module):  # type: ignore[misc]
    def __init__(self, base: Weights, depth: int, classifier: bool = False) -> None:
        super().__init__()
        self.register_buffer("words", base["embeddings.word_embeddings.weight"], persistent=False)
        self.word_norm = _Norm(base, "embeddings")
        self.layers = nn.ModuleList(_Layer(base, f"encoder.layer.{at}") for at in range(depth))
        self.classify = None
        if classifier:
            pool, decide = _dense(base, "pooler.dense"), _dense(base, "classifier")
            self.classify = nn.Sequential(pool, nn.GELU(), decide)

    def adapt(self, trained: Weights) -> None:
        """Fold low-rank adapters (Hu et al. 2022) into their layers, and take any other weights."""
        own = {name: tensor.float() for name, tensor in trained.items()}
        for layer in [name.removesuffix(".up") for name in own if name.endswith(".up")]:
            self.get_submodule(layer).weight += own.pop(f"{layer}.up") @ own.pop(f"{layer}.down")
        self.load_state_dict(own, assign=True)

    def forward(self, batch: Padded) -> Output:
        states = [self.word_norm(self.words[batch.ids[batch.present]])]
        for number, layer in enumerate(self.layers):
            states.append(layer(self.entering(number, states[-1], batch), batch.present))
        first = spread(states[-1], batch.present)[:, 0]
        logits = self.classify(first) if self.classify else first[:, :0]
        return Output(states, logits.double().softmax(-1), states[-1][:, :0])

    def entering(self, layer: int, states: Tensor, batch: Padded) -> Tensor:
        return states


class _Norm(nn.Module):  # type: ignore[misc]
    """Always in float32."""

    def __init__(self, base: Weights, name: str) -> None:
        super().__init__()
        for part in "weight", "bias":
            self.register_buffer(part, base[f"{name}.LayerNorm.{part}"].float(), persistent=False)

    def forward(self, states: Tensor) -> Tensor:
        shape = self.bias.shape
        return functional.layer_norm(states.float(), shape, self.weight, self.bias, _EPSILON)


class _Layer(nn.Module):  # type: ignore[misc]
    def __init__(self, base: Weights, name: str) -> None:
        super().__init__()
        query, key, value = (f"{name}.attention.self.{x}_proj" for x in ("query", "key", "value"))
        self.project = _dense(base, query, key, value)
        self.mix = _dense(base, f"{name}.attention.output.dense")
        self.widen = _dense(base, f"{name}.intermediate.dense")
        self.narrow = _dense(base, f"{name}.output.dense")
        self.attention_norm = _Norm(base, f"{name}.attention.output")
        self.output_norm = _Norm(base, f"{name}.output")
        for buffer, dense, sign in ("position_keys", key, -1), ("position_queries", query, 1):
            self.register_buffer(buffer, _projected_positions(base, dense, sign), persistent=False)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """`states` is [tokens, width]: a row for each true cell of `present`, [inputs, length]."""
        states = self.attention_norm(states + self.mix(self._attend(states, present)))
        return self.output_norm(states + self.narrow(functional.gelu(self.widen(states))))

    def _attend(self, states: Tensor, present: Tensor) -> Tensor:
        projected = spread(self.project(states), present).unflatten(-1, (3, -1, _HEAD_WIDTH))
        # Each is [heads, inputs, length, head width].
        queries, keys, values = projected.permute(2, 3, 0, 1, 4).contiguous()
        scores = (
            (queries * _SCALE) @ keys.mT
            + _by_distance(queries, self.position_keys)
            + _by_distance(keys, self.position_queries).mT
            + torch.where(present, 0, -1e4).to(keys.dtype)[:, None]
        )
        attended = (scores.softmax(-1) @ values).permute(1, 2, 0, 3)
        return attended.flatten(2).flatten(0, 1).index_select(0, _places(present))


def spread(rows: Tensor, present: Tensor) -> Tensor:
    """[tokens, width] to [inputs, length, width], with zeros for padding."""
    padded = rows.new_zeros(present.numel(), rows.shape[1])
    return padded.index_copy_(0, _places(present), rows).unflatten(0, present.shape)


def _places(present: Tensor) -> Tensor:
    return present.flatten().nonzero()[:, 0]


def _dense(base: Weights, *names: str) -> Dense:
    """Several layers side by side."""
    return Dense(*(torch.cat([base[f"{x}.{part}"] for x in names]) for part in ("weight", "bias")))


def _projected_positions(base: Weights, dense: str, sign: int) -> Tensor:
    """[heads, head width, distances], for distances of `sign` times -511 to 512."""
    embeddings = _Norm(base, "encoder")(base["encoder.rel_embeddings.weight"])
    projected = _dense(base, dense)(embeddings) * _SCALE
    # Distances have a row each up to `exact`, and share rows logarithmically beyond.
    exact = len(embeddings) // 4
    distances = sign * torch.arange(1 - _LONGEST, 1 + _LONGEST)
    beyond = distances.abs().clamp(min=exact).float() / exact
    growth = beyond.log() / math.log((_LONGEST - 1) / exact)
    far = ((growth * (exact - 1)).ceil().long() + exact) * distances.sign()
    rows = torch.where(distances.abs() <= exact, distances, far) + 2 * exact
    table = projected[rows.clamp(0, len(embeddings) - 1)]
    return table.T.unflatten(0, (-1, _HEAD_WIDTH)).contiguous()


def _by_distance(tokens: Tensor, table: Tensor) -> Tensor:
    """[heads, inputs, i, j]: token i's product with the table's column for the distance j - i."""
    heads, inputs, length, _ = tokens.shape
    reached = table[..., _LONGEST - length : _LONGEST + length].to(tokens.dtype)
    products = tokens.flatten(1, 2) @ reached
    # Row i needs the columns from length - 1 - i on. Rereading the rows as one shorter
    # shifts each by one more than the last, with no gather.
    shifted = products.view(heads, inputs, -1)[..., length - 1 : -1]
    return shifted.unflatten(-1, (length, -1))[..., :length]
