"""A pretrained Transformer encoder, with or without a classifier on top."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.models.batching import Batcher
from paraeval.models.loading import Pretrained, checksum, load
from paraeval.models.tokenizer import Input, Tokenizer
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError
from paraeval_client.inputs import note_input

_BATCH_TOKENS = {"cpu": 768, "cuda": 8192}
_USUAL_POSITIONS = 512


class Reading(NamedTuple):
    """The model's output for one input."""

    states: Floats  # [layers asked for, tokens, width], in float32
    labels: Floats  # [labels], probabilities; empty without a classifier


def open_encoder(resources: Resources, wanted: Pretrained) -> "Encoder":
    """Load a model once. A server loads only while it starts, so no client can cause a download."""
    source = resources.named("encoder").get(wanted.name) or Path(wanted.name)
    if resources.allow_paths:
        source = source.expanduser()
        note_input(source)
    located = wanted._replace(name=source.as_posix())
    return resources.load_model(wanted.name, located, Encoder)


def open_fitted(
    resources: Resources, usual: Pretrained, copy: str | None, fitted_checksum: str, fitted_to: str
) -> "Encoder":
    """Open the `usual` model, or a user's `copy` of it, and refuse any other weights.

    `fitted_to` names the metric in the refusal, as in "paraeval-summ-deep was fitted to".
    """
    wanted = usual._replace(name=copy, revision=None) if copy else usual
    encoder = open_encoder(resources, wanted)
    if encoder.checksum != fitted_checksum:
        raise InputError(
            f"{wanted.name} has other weights than {fitted_to}; "
            f"it needs {usual.name} at revision {usual.revision}"
        )
    return encoder


class Encoder:
    """Safe to share between threads. Outputs vary with the batch by rounding only."""

    def __init__(self, wanted: Pretrained, *, bfloat16: bool = False) -> None:
        """`bfloat16` is faster on some processors, and too coarse for anything but fitting."""
        loaded, self._model = load(wanted)
        from paraeval.models.speedups import speed_up  # It imports torch, which may be missing.

        config = self._model.config
        self.checksum = checksum(self._model)
        self.labels = [config.id2label[at].lower() for at in range(config.num_labels)]
        self.tokenizer = Tokenizer(
            loaded.backend_tokenizer, loaded.all_special_ids, loaded.unk_token_id
        )
        # XLNet gives -1, and T5 nothing: their positions are relative.
        positions = max(getattr(config, "max_position_embeddings", 0), 0) or _USUAL_POSITIONS
        # RoBERTa spends two of its positions on padding.
        self.room: int = min(loaded.model_max_length, positions - positions % 8)
        """The most tokens in one input."""
        self._padding, self._pads_left = loaded.pad_token_id or 0, loaded.padding_side == "left"
        self._has_types = wanted.classifier and "token_type_ids" in loaded.model_input_names
        speed_up(self._model, bfloat16=bfloat16)
        self._batcher = Batcher(self._run, _BATCH_TOKENS[self._model.device.type])

    def read(
        self, inputs: Sequence[Input], layers: Sequence[int] = ()
    ) -> Iterator[tuple[int, Reading]]:
        """Yield each input's place with its reading, in any order. Layer 0 is the embeddings."""
        lengths = [len(each.ids) for each in inputs]
        if max(lengths, default=0) > self.room:
            raise ValueError(f"an input has {max(lengths)} tokens; the model takes {self.room}")
        return self._batcher.run([(each, layers) for each in inputs], lengths)

    def classify(self, pairs: Sequence[tuple[Ints, Ints]]) -> Floats:
        """Return [pairs, labels] probabilities. A pair is two texts' token ids, premise first."""
        probabilities = np.empty((len(pairs), len(self.labels)))
        for place, reading in self.read([self.tokenizer.join(*pair) for pair in pairs]):
            probabilities[place] = reading.labels
        return probabilities

    def _run(self, batch: list[tuple[Input, Sequence[int]]]) -> list[Reading]:
        import torch

        inputs, layers = zip(*batch, strict=True)
        arrays, places = self._padded(inputs)
        asked = set().union(*layers)
        with torch.inference_mode():
            device = self._model.device
            tensors = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
            output = self._model(**tensors, output_hidden_states=bool(asked))
            logits = output.get("logits", torch.empty(len(batch), 0))
            labels = logits.double().softmax(dim=-1).cpu().numpy()
            states = {layer: output.hidden_states[layer].cpu().numpy() for layer in asked}
        return [
            Reading(np.array([states[layer][row, place] for layer in layers[row]]), labels[row])
            for row, place in enumerate(places)
        ]

    def _padded(self, inputs: Sequence[Input]) -> tuple[dict[str, Ints], list[slice]]:
        """Return the model's arguments, and where in its row each input lies."""
        longest = max(len(each.ids) for each in inputs)
        ids, types, mask = np.zeros((3, len(inputs), longest), np.int64)
        ids[:], places = self._padding, []
        for row, each in enumerate(inputs):
            place = slice(-len(each.ids), None) if self._pads_left else slice(len(each.ids))
            ids[row, place], types[row, place], mask[row, place] = each.ids, each.types, 1
            places.append(place)
        arrays = {"input_ids": ids, "attention_mask": mask}
        return arrays | ({"token_type_ids": types} if self._has_types else {}), places
