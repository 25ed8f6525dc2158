"""A model's network and tokenizer, from its files to its readings."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from paraeval.arrays import Floats
from paraeval.models.deberta import CrossEncoder, is_deberta_v3
from paraeval.models.files import CONFIG, TOKENIZER, folder_of, weight_files
from paraeval.models.layers import Dense, Padded, Weights, padded
from paraeval.models.pinned import Pretrained
from paraeval.models.rater import Rater
from paraeval.models.tokenizer import Input, Tokenizer
from paraeval_client.errors import InputError

_USUAL_POSITIONS = 512
_SAMPLED_WEIGHTS = 4096


class Network:
    """It is loaded on the CPU, and stays there until `settle`."""

    def __init__(self, wanted: Pretrained) -> None:
        self._wanted, self._device = wanted, torch.device("cpu")
        try:
            with torch.random.fork_rng(devices=[]):  # New layers draw from the host's generator.
                self._load(folder_of(wanted))
        except (ImportError, KeyError, OSError, RuntimeError, SafetensorError, ValueError) as error:
            cause = f"its weights lack {error.args[0]}" if type(error) is KeyError else error
            raise InputError(f"cannot load the model {wanted.name}: {cause}") from None

    def _load(self, folder: Path) -> None:
        wanted, weights = self._wanted, read_weights(folder)
        config = json.loads((folder / CONFIG).read_bytes())
        # transformers' releases make different tokenizers of one file, so we read it ourselves.
        words = (folder / TOKENIZER).read_text("utf-8") if (folder / TOKENIZER).exists() else None
        self._filler, self._pads_left, most = config.get("pad_token_id") or 0, False, np.inf
        self.depth = depth = wanted.depth or config.get("num_hidden_layers", 0)
        if not (words and is_deberta_v3(config) and depth <= config["num_hidden_layers"]):
            from paraeval.models.transformer import Transformer  # transformers is slow to import.

            self._module = Transformer(folder, wanted.depth, wanted.classifier)
            theirs = self._module.tokenizer
            words = words or theirs.backend_tokenizer.to_str()
            self._pads_left, most = theirs.padding_side == "left", theirs.model_max_length
        else:
            rates = wanted.adapter and not wanted.classifier
            self._module = (
                Rater(weights, depth) if rates else CrossEncoder(weights, depth, wanted.classifier)
            )
            self._module.adapt(load_file(wanted.adapter) if wanted.adapter else {})
        self.tokenizer, self.checksum = Tokenizer(words), _checksum(weights, words)
        labels = sorted((int(at), name) for at, name in config.get("id2label", {}).items())
        self.labels = [name.lower() for _, name in labels] or ["label_0", "label_1"]
        # XLNet gives -1, and T5 nothing: their positions are relative.
        positions = max(config.get("max_position_embeddings", 0), 0) or _USUAL_POSITIONS
        # RoBERTa spends two of its positions on padding.
        self.room = int(min(most, positions - positions % 8))

    def settle(self, device: torch.device) -> None:
        self._device = device
        self._module.requires_grad_(False).to(device)
        is_own = isinstance(self._module, CrossEncoder)
        for part in (self._module.layers if is_own else self._module).modules():
            if isinstance(part, Dense):
                part.settle(getattr(torch, self._wanted.precision) if is_own else torch.float32)

    def read(self, batch: list[tuple[Input, Sequence[int]]]) -> list[tuple[Floats, Floats, Floats]]:
        """Return each input's states after its chosen layers, its labels and its marks."""
        inputs, chosen = zip(*batch, strict=True)
        tensors = (each.to(self._device) for each in padded(inputs, self._filler, self._pads_left))
        with torch.inference_mode():
            output = self._module(Padded(*tensors))
        states = {layer: output.states[layer].cpu().numpy() for layer in set().union(*chosen)}
        labels, marks = output.labels.cpu().numpy(), output.marks.cpu().numpy()
        if not all(np.isfinite(each).all() for each in (labels, *states.values())):
            raise InputError(f"the model {self._wanted.name} gave NaN; its weights may be damaged")
        ends = np.cumsum([len(each.ids) for each in inputs])
        return [
            (np.array([states[layer][tokens] for layer in layers]), own, marks[tokens])
            for layers, own, tokens in zip(
                chosen, labels, map(slice, [0, *ends], ends), strict=True
            )
        ]


def choose_device(name: str | None) -> torch.device:
    """Each thread has its own current GPU, so this must run on the caller's."""
    try:
        return torch.empty(
            0, device=name or ("cuda" if torch.cuda.is_available() else "cpu")
        ).device
    except (AssertionError, ImportError, RuntimeError) as error:
        raise InputError(f"cannot use the device {name}: {str(error).splitlines()[0]}") from None


def read_weights(folder: Path) -> Weights:
    files = map(load_file, weight_files(folder))
    return {name.removeprefix("deberta."): each for file in files for name, each in file.items()}


def _checksum(weights: Weights, tokenizer: str) -> str:
    """A sample of every tensor tells models apart, and takes no time."""
    digest = hashlib.sha256(tokenizer.encode())
    for name in sorted(weights):
        flat = weights[name].flatten()
        digest.update(flat[:: max(1, len(flat) // _SAMPLED_WEIGHTS)].float().numpy().tobytes())
    return digest.hexdigest()[:16]
