"""The pretrained models that metrics were fitted to, each at the commit that was used."""

from paraeval.models.loading import Pretrained

INFERENCE = Pretrained(
    "cross-encoder/nli-deberta-v3-xsmall",
    classifier=True,
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
)
MULTILINGUAL = Pretrained(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
