"""Which model to load, and the ones that metrics were fitted to, each at the commit used."""

from pathlib import Path
from typing import Literal, NamedTuple

Precision = Literal["float32", "bfloat16"]


class Pretrained(NamedTuple):
    name: str
    """A name on the hub, or a folder."""
    classifier: bool = False
    """Whether to load its classifier of pairs too."""
    depth: int | None = None
    """How many layers to keep, if not all."""
    revision: str | None = None
    """A commit on the hub, so that a later upload changes nothing."""
    adapter: Path | None = None
    """Our own weights for it. Without a classifier, they make it a `Rater` of translations."""
    precision: Precision = "float32"
    """Only DeBERTa-v3 models have a choice."""
    device: str | None = None
    """None is the GPU that is current when the model first reads, or else the CPU."""


INFERENCE = Pretrained(
    "cross-encoder/nli-deberta-v3-xsmall",
    classifier=True,
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
)
MULTILINGUAL = Pretrained(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    classifier=True,
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    adapter=Path(__file__).with_name("claims.safetensors"),
)
RATER = MULTILINGUAL._replace(
    classifier=False, depth=9, adapter=Path(__file__).with_name("adapter.safetensors")
)
