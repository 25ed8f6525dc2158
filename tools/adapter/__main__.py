"""Train the adapter of the multilingual encoder, or resume its training."""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import save_file

from paraeval.models.files import TOKENIZER, folder_of
from paraeval.models.network import read_weights
from paraeval.models.pinned import RATER
from paraeval.models.tokenizer import Tokenizer
from tools.adapter import batches, examples
from tools.adapter.loss import Loss
from tools.adapter.low_rank import trainable
from tools.adapter.training import Settings, Trainer
from tools.datasets import held_out
from tools.datasets.faults import antonyms


def train(settings: Settings, checkpoint: Path) -> None:
    assert RATER.depth and RATER.adapter
    rows, folder = held_out.shared_split().training, folder_of(RATER)
    names = sorted({examples.OWN_SCALE, *map(examples.scale_of, rows)})
    scales = {name: number for number, name in enumerate(names)}
    groups = examples.groups(rows, antonyms(), settings.seed)
    tokenizer = Tokenizer((folder / TOKENIZER).read_text("utf-8"))
    lessons = batches.lessons(groups, tokenizer, scales, settings.tokens, settings.seed)

    torch.manual_seed(settings.seed)
    precision = getattr(torch, settings.precision)
    rater = trainable(read_weights(folder), RATER.depth, settings.rank, precision)
    trainer = Trainer(rater, Loss(len(scales)), settings)
    trainer.run(lessons, checkpoint)

    metadata = {
        "base": RATER.name,
        "settings": json.dumps(settings._asdict()),
        "examples_seen": str(trainer.seen),
        "held_out": held_out.RULE,
    }
    halved = {name: tensor.half() for name, tensor in rater.state_dict().items()}
    save_file(halved, RATER.adapter, metadata)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.adapter", description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="training resumes from it if it exists")
    for name, default in Settings._field_defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    options = vars(parser.parse_args())
    train(Settings(*map(options.__getitem__, Settings._fields)), options["checkpoint"])


if __name__ == "__main__":
    main()
