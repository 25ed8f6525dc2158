"""The encoder's readings of pairs, kept on disk, since they take far longer than fitting."""

import functools
import hashlib
import pickle
import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from paraeval.metrics.deep.translation.encoding import DESIGNS, Seen, read_pairs
from paraeval.models.encoder import Encoder, open_encoder
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.resources import LOCAL

_PAIRS_PER_COMMIT = 500
_KEPT_AS = {"features": np.float32, "vectors": np.float16}


def encoder_of(design: str) -> Encoder:
    return open_encoder(LOCAL, DESIGNS[design].pretrained._replace(precision="bfloat16"))


def stored(design: str, pairs: Sequence[tuple[str, str]]) -> list[list[Seen]]:
    """Return each pair's pieces in order. A run that was stopped goes on where it was."""
    (folder := cache_folder("deep-features")).mkdir(parents=True, exist_ok=True)
    keys = {pair: hashlib.sha256(repr(pair).encode()).digest() for pair in pairs}
    with closing(sqlite3.connect(folder / f"{_name(design)}.sqlite", timeout=60)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS pairs (key BLOB PRIMARY KEY, pieces BLOB)")
        known = {key for (key,) in store.execute("SELECT key FROM pairs")}
        missing = [pair for pair, key in keys.items() if key not in known]
        for start in range(0, len(missing), _PAIRS_PER_COMMIT):
            own = missing[start : start + _PAIRS_PER_COMMIT]
            rows = list(zip(map(keys.get, own), map(pickle.dumps, _read(design, own)), strict=True))
            with store:
                store.executemany("INSERT OR REPLACE INTO pairs VALUES (?, ?)", rows)
        query = "SELECT pieces FROM pairs WHERE key = ?"
        return [pickle.loads(store.execute(query, [keys[pair]]).fetchone()[0]) for pair in pairs]


@functools.cache
def _name(design: str) -> str:
    pretrained, *rest = DESIGNS[design]
    adapter = pretrained.adapter.read_bytes() if pretrained.adapter else b""
    settings = repr([encoder_of(design).checksum, *rest]).encode()
    return f"{design}-{hashlib.sha256(settings + adapter).hexdigest()[:16]}"


def _read(design: str, pairs: Sequence[tuple[str, str]]) -> list[list[Seen]]:
    found: list[list[Seen]] = [[] for _ in pairs]
    for place, seen in read_pairs(encoder_of(design), DESIGNS[design], pairs):
        narrow = {name: getattr(seen, name).astype(kind) for name, kind in _KEPT_AS.items()}
        found[place].append(seen._replace(**narrow))
    return [sorted(pieces, key=lambda seen: seen.order) for pieces in found]
