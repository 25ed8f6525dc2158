"""Compiled kernels on disk, in a form that survives damage and that many machines can share.

Each is one file, which is named after all that the code depends on, and starts with its own
checksum. There is no index, so there is nothing to lock.
"""

import functools
import hashlib
import os
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from paraeval.runtime.atomic import drafting
from paraeval.runtime.cache import cache_folder, saving_if_possible, sources_key

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(name: str, key: str) -> bytes | None:
    """Return a kernel's object code, unless it is missing or damaged."""
    path = _path(name, key)
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(path, code) else None


def write(name: str, key: str, code: bytes) -> None:
    path = _path(name, key)
    with saving_if_possible(), drafting(path) as draft:
        draft.write_bytes(_checksum(path, code) + code)


def numba_folder() -> Path:
    spec = find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).parent


def key_of(filename: str) -> str:
    """A hash of all that the code of a module's kernels depends on."""
    return hashlib.sha256(_tools_key() + sources_key(filename).encode()).hexdigest()[:16]


@functools.cache
def _tools_key() -> bytes:
    """The kind of Python and machine, numba's version and our compiler; not the processor."""
    files = [numba_folder() / "_version.py", *sorted(Path(__file__).parent.rglob("*.py"))]
    settings = sysconfig.get_config_var("EXT_SUFFIX"), os.environ.get("NUMBA_BOUNDSCHECK")
    return hashlib.sha256(
        b"".join([repr(settings).encode(), *map(Path.read_bytes, files)])
    ).digest()


def _path(name: str, key: str) -> Path:
    return cache_folder("kernels") / f"{name.replace(':', '.')}-{key}.code"


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()
