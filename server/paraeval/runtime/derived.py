"""Arrays that are slow to work out, and so are kept in the cache and mapped into memory."""

import contextlib
import inspect
import io
import json
import os
import threading
import tokenize
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from paraeval.arrays import Arrays
from paraeval.runtime.atomic import drafting
from paraeval.runtime.cache import saving_if_possible, sources_key
from paraeval.runtime.eviction import discard, evict_beside, mark_used

DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, SyntaxError, tokenize.TokenError)
"""What json and NumPy raise between them on bytes that are not what they expect."""
_CHECKSUM = "checksum"
_LOCKS: dict[tuple[int, Path], threading.Lock] = {}
"""So that threads do not all build one entry. By process, since a fork may copy a held lock."""


def derived_arrays(stem: Path, build: Callable[..., Arrays], *inputs: object) -> Arrays:
    """Return `build(*inputs)`, kept in a folder named after `stem` and the code of `build`.

    A damaged copy is built again. Where none can be saved, the arrays stay in this process.
    """
    folder = stem.with_name(f"{stem.name}-{sources_key(inspect.getfile(build))}")
    with _LOCKS.setdefault((os.getpid(), folder), threading.Lock()):
        if (stored := _sound_arrays(folder)) is None:
            return _built(folder, build, inputs)
    mark_used(folder)
    return stored


def _built(folder: Path, build: Callable[..., Arrays], inputs: tuple[object, ...]) -> Arrays:
    discard(folder)
    built = {key: np.array(array, order="C") for key, array in build(*inputs).items()}
    with saving_if_possible(), drafting(folder) as draft:
        draft.mkdir()
        for key, array in built.items():
            # Given a real file, NumPy can cut it short on a full disk and raise nothing.
            np.save(content := io.BytesIO(), array, allow_pickle=False)
            (draft / f"{key}.npy").write_bytes(content.getbuffer())
        (draft / _CHECKSUM).write_bytes(_quick_checksum(built))
    evict_beside(folder)
    for array in built.values():
        array.flags.writeable = False  # As mapped arrays are.
    return _sound_arrays(folder) or built


def _sound_arrays(folder: Path) -> Arrays | None:
    with contextlib.suppress(*DAMAGE):
        arrays = map_arrays(folder)
        if (folder / _CHECKSUM).read_bytes() == _quick_checksum(arrays):
            return arrays
    return None


def _quick_checksum(arrays: Arrays) -> bytes:
    """A CRC is enough to notice accidents, and every process pays for it as it starts."""
    described = [
        (name, array.dtype.str, array.shape, zlib.crc32(np.ascontiguousarray(array).ravel().data))
        for name, array in sorted(arrays.items())
    ]
    return json.dumps(described).encode()


def map_arrays(folder: Path) -> Arrays:
    return {
        file.stem: np.asarray(np.load(file, mmap_mode="r", allow_pickle=False))
        for file in sorted(folder.glob("*.npy"))
    }
