"""A pretrained Transformer encoder, with or without a classifier on top."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.models.batching import Batcher, on_model_thread
from paraeval.models.files import check_extra
from paraeval.models.pinned import Pretrained
from paraeval.models.tokenizer import Input
from paraeval.runtime.resources import Resources
from paraeval_client.inputs import note_input

_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 768, 8192


class Reading(NamedTuple):
    """The model's output for one input."""

    states: Floats  # [layers asked for, tokens, width], in float32
    labels: Floats  # [labels], probabilities; empty without a classifier
    marks: Floats  # [tokens, marks]; only a `Rater` has any


def open_encoder(resources: Resources, wanted: Pretrained) -> "Encoder":
    """Load a model once. A server loads only while it starts, so no client can cause a download."""
    source = resources.named("encoder").get(wanted.name) or Path(wanted.name)
    if resources.allow_paths:
        source = source.expanduser()
        note_input(source)
    located = wanted._replace(name=source.as_posix())
    return resources.load_model(wanted.name, located, Encoder)


class Encoder:
    """Safe to share between threads. Outputs vary with the batch by rounding only."""

    def __init__(self, wanted: Pretrained) -> None:
        check_extra(f"the model {wanted.name}")
        from paraeval.models.network import Network  # It imports torch, which may be missing.

        self._network = network = on_model_thread(Network, wanted)
        self.checksum, self.labels = network.checksum, network.labels
        self.tokenizer, self.depth = network.tokenizer, network.depth
        self.room = network.room
        """The most tokens in one input."""
        self._device, self._lock = wanted.device, threading.Lock()
        self._batcher: Batcher[tuple[Input, Sequence[int]], Any] | None = None

    def read(
        self, inputs: Sequence[Input], layers: Sequence[int] = ()
    ) -> Iterator[tuple[int, Reading]]:
        """Yield each input's place with its reading, in any order. Layer 0 is the embeddings."""
        lengths = [len(each.ids) for each in inputs]
        if max(lengths, default=0) > self.room:
            raise ValueError(f"an input has {max(lengths)} tokens; the model takes {self.room}")
        read = self._settled().run([(each, layers) for each in inputs], lengths)
        return ((place, Reading(*parts)) for place, parts in read)

    def classify(self, pairs: Sequence[tuple[Ints, Ints]]) -> Floats:
        """Return [pairs, labels] probabilities. A pair is two texts' token ids, premise first."""
        probabilities = np.empty((len(pairs), len(self.labels)))
        for place, reading in self.read([self.tokenizer.join(*pair) for pair in pairs]):
            probabilities[place] = reading.labels
        return probabilities

    def _settled(self) -> Batcher[tuple[Input, Sequence[int]], Any]:
        """A trainer may choose its GPU after it has made its reward, so the choice waits."""
        from paraeval.models.network import choose_device

        with self._lock:
            if not self._batcher:
                device = choose_device(self._device)
                on_model_thread(self._network.settle, device)
                tokens = _CPU_BATCH_TOKENS if device.type == "cpu" else _GPU_BATCH_TOKENS
                self._batcher = Batcher(self._network.read, tokens)
            return self._batcher
