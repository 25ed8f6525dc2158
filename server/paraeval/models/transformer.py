"""Any other model, as transformers runs it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import transformers
from torch import nn
from transformers.integrations import deepspeed

from paraeval.models.layers import Dense, Output, Padded

_FAMILIES = ("bert", "roberta", "xlm-roberta", "deberta-v2")
"""Those whose dense layers we know how to replace."""


class Transformer(nn.Module):  # type: ignore[misc]
    def __init__(self, folder: Path, depth: int | None, classifier: bool) -> None:
        super().__init__()
        with _quiet(), _apart_from_the_trainer():
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            self.model = _load(folder, depth, classifier).float().eval()
        # Without its files, transformers makes up a tokenizer that knows no word.
        if not self.tokenizer.is_fast or 2 * len(self.tokenizer) < self.model.config.vocab_size:
            raise ValueError("it has no usable tokenizer.json")
        self._has_types = classifier and "token_type_ids" in self.tokenizer.model_input_names
        if self.model.config.model_type in _FAMILIES:
            for parent in list(self.model.base_model.encoder.modules()):
                for name, child in parent.named_children():
                    if type(child) is nn.Linear:
                        setattr(parent, name, Dense(child.weight, child.bias))

    def forward(self, batch: Padded) -> Output:
        types = {"token_type_ids": batch.types} if self._has_types else {}
        output = self.model(
            batch.ids, attention_mask=batch.present.long(), **types, output_hidden_states=True
        )
        layers = output.get("hidden_states") or output["encoder_hidden_states"]
        states = [layer[batch.present] for layer in layers]
        logits = output.get("logits", batch.ids[:, :0])
        return Output(states, logits.double().softmax(-1), batch.ids[batch.present][:, None][:, :0])


def _load(folder: Path, depth: int | None, classifier: bool) -> Any:
    config = transformers.AutoConfig.from_pretrained(folder)
    if depth is not None:
        if depth > config.num_hidden_layers:
            raise ValueError(f"it has {config.num_hidden_layers} layers, not {depth}")
        config.num_hidden_layers = depth
    kind = transformers.AutoModelForSequenceClassification if classifier else transformers.AutoModel
    model, report = kind.from_pretrained(
        folder, config=config, use_safetensors=True, output_loading_info=True
    )
    missing = set(report["missing_keys"])
    if not classifier:
        missing = {name for name in missing if not name.startswith("pooler.")}
        model = model.get_encoder() if config.is_encoder_decoder else model
        model.pooler = None  # Nothing reads it, and many models leave it random.
    if missing:
        raise KeyError(min(missing))
    return model


@contextmanager
def _apart_from_the_trainer() -> Iterator[None]:
    """Under FSDP or DeepSpeed, transformers leaves a model empty for the trainer to fill."""
    with (
        patch.dict(os.environ, FSDP_CPU_RAM_EFFICIENT_LOADING="false"),
        patch.object(deepspeed, "_hf_deepspeed_config_weak_ref", None),
    ):
        yield


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers would list every layer that we leave out, under a progress bar."""
    logging = transformers.logging
    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()
