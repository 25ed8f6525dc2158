"""Train the adapter with which the multilingual encoder checks the claims of summaries.

The model learnt inference from short, single-fact sentences. The cases here, which a model wrote,
pair each fused or terse claim with a copy that has one error. The classifier stays the model's own.
"""

import argparse
import random
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor

from paraeval.metrics.support.judge.checker import plain
from paraeval.models.deberta import CrossEncoder
from paraeval.models.files import TOKENIZER, folder_of
from paraeval.models.layers import padded
from paraeval.models.network import read_weights
from paraeval.models.pinned import MULTILINGUAL
from paraeval.models.tokenizer import Input, Tokenizer
from tools.adapter.low_rank import add_adapters

CASES = Path(__file__).with_name("claim_cases")
_DEPTH, _FROZEN, _RANK = 12, 4, 16
_RATE, _WARMING_STEPS, _LESSONS_PER_STEP, _PAIRS_PER_LESSON = 3e-4, 30, 3, 2
_LABELS = {"true": 0, "n": 1, "c": 2}
"""The model's entailment, neutral and contradiction."""
_KIND_WEIGHT = 0.3
"""Whether a false claim is denied or only unsupported matters less than that it is false."""


class Lesson(NamedTuple):
    inputs: list[Input]
    """Each true claim, and then its false copy."""
    labels: list[int]


def lessons(tokenizer: Tokenizer) -> Iterator[Lesson]:
    for file in sorted(CASES.glob("*.toml")):
        for case in tomllib.loads(file.read_text("utf-8"))["case"]:
            [source] = tokenizer.split([plain(case["source"])])
            pairs = sorted(case["pairs"], key=lambda pair: len(pair[0]))
            for first in range(0, len(pairs), _PAIRS_PER_LESSON):
                own = pairs[first : first + _PAIRS_PER_LESSON]
                claims = tokenizer.split([plain(claim) for pair in own for claim in pair[:2]])
                labels = [_LABELS[label] for pair in own for label in ("true", pair[2])]
                yield Lesson([tokenizer.join(source.ids, each.ids) for each in claims], labels)


def loss_of(probabilities: Tensor, labels: Tensor) -> Tensor:
    """Each claim is to be judged rightly, and a true one is to rank above its false copy."""
    logs = probabilities.clamp(min=1e-9).log()
    odds = logs[:, 0] - logs[:, 1:].logsumexp(1)
    signed = torch.where(labels == 0, odds, -odds)
    kinds = logs.gather(1, labels[:, None]).mean()
    ranks = torch.nn.functional.logsigmoid(odds[::2] - odds[1::2]).mean()
    return -(torch.nn.functional.logsigmoid(signed).mean() + _KIND_WEIGHT * kinds + ranks / 2)


def train(epochs: int, output: Path) -> None:
    torch.manual_seed(0)
    folder, rng = folder_of(MULTILINGUAL), random.Random(0)
    network = CrossEncoder(read_weights(folder), _DEPTH, classifier=True)
    add_adapters(network, _FROZEN, _RANK, torch.bfloat16)
    every = list(lessons(Tokenizer((folder / TOKENIZER).read_text("utf-8"))))
    ordered = [lesson for _ in range(epochs) for lesson in rng.sample(every, len(every))]
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    steps, recent = len(ordered) // _LESSONS_PER_STEP, 0.0
    for step in range(1, steps + 1):
        optimiser.param_groups[0]["lr"] = _RATE * min(
            step / _WARMING_STEPS, 1, 2 - 2 * step / steps
        )
        for _ in range(_LESSONS_PER_STEP):
            inputs, labels = ordered.pop()
            loss = loss_of(network(padded(inputs)).labels, torch.tensor(labels)) / _LESSONS_PER_STEP
            loss.backward()
            recent += loss.item()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 50 == 0 or step == steps:
            save_file({name: each.half() for name, each in network.state_dict().items()}, output)
            print(
                f"{time.strftime('%X')}  step {step} of {steps}, loss {recent / 50:.3f}", flush=True
            )
            recent = 0.0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.adapter.claims", description=__doc__)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--output", type=Path, default=MULTILINGUAL.adapter)
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
