"""The encoder's readings of pairs, kept on disk, since they take far longer than fitting."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.deep.translation.encoding import Design, read_pairs
from paraeval.models.encoder import Encoder
from paraeval.runtime.cache import cache_folder


class Stored(NamedTuple):
    """The fields of `Seen`, for many pieces end to end."""

    pairs: Ints  # [pieces], the place of each one's pair
    sizes: Ints  # [pieces, 2], the tokens of the hypothesis and of the reference
    verdicts: Floats
    spans: Ints
    likeness: Floats
    vectors: Floats


def stored(
    encoder: Callable[[], Encoder], design: Design, pairs: Sequence[tuple[str, str]]
) -> Stored:
    folder = cache_folder("deep-features")
    home = folder / hashlib.sha256(json.dumps([design, pairs]).encode()).hexdigest()[:16]
    files = [home / f"{name}.npy" for name in Stored._fields]
    if not files[-1].exists():
        home.mkdir(parents=True, exist_ok=True)
        for file, array in zip(files, _read(encoder(), design, pairs), strict=True):
            np.save(file, array)
    return Stored(*(np.load(file, mmap_mode="r") for file in files))


def _read(encoder: Encoder, design: Design, pairs: Sequence[tuple[str, str]]) -> Stored:
    pieces = [
        (place, seen._replace(vectors=seen.vectors.astype(np.float16)))
        for place, seen in read_pairs(encoder, design, pairs)
    ]
    places, seen = zip(*sorted(pieces, key=lambda piece: piece[1].order), strict=True)
    return Stored(
        np.array(places),
        np.array([(s.hypothesis_tokens, len(s.spans) - s.hypothesis_tokens) for s in seen]),
        np.array([each.verdict for each in seen]),
        np.concatenate([each.spans for each in seen], dtype=np.int32),
        np.concatenate([each.likeness for each in seen], dtype=np.float32),
        np.concatenate([each.vectors for each in seen]),
    )
