"""Where unpacked tables and lexicons are kept, and what tells that one is out of date."""

import functools
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

UNSAVED: list[str] = []
"""Why this process could not save something, each reason once."""

_PACKAGE = str(Path(__file__).parents[1])
_OWN_IMPORT = re.compile(r"\nfrom paraeval\.([\w.]+) import (\([^)]*|.*)")
_IMPORTED_NAME = re.compile(r"(\w+)(?: as \w+)?")
_is_file = functools.cache(os.path.isfile)


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get("PARAEVAL_CACHE") or user_cache_path("paraeval")) / kind


@functools.cache
def sources_key(filename: str) -> str:
    """Hash a module and all that it imports of ours, which is all that its output can depend on."""
    reached = [filename]
    digest = hashlib.sha256()
    for source in reached:
        checksum, imported = _survey(source)
        digest.update(checksum)
        reached += [each for each in imported if each not in reached]
    return digest.hexdigest()[:16]


@functools.cache
def _survey(filename: str) -> tuple[bytes, list[str]]:
    """Return a file's checksum, and the files of our modules that it imports."""
    source = Path(filename).read_text(encoding="utf-8")
    imported = [
        file for module, names in _OWN_IMPORT.findall(source) for file in _files_of(module, names)
    ]
    return hashlib.sha256(source.encode()).digest(), list(dict.fromkeys(imported))


def _files_of(module: str, names: str) -> list[str]:
    """The files behind `from module import names`."""
    stem = f"{_PACKAGE}/{module.replace('.', '/')}"  # Paths would slow every start.
    if _is_file(f"{stem}.py"):
        return [f"{stem}.py"]
    submodules = (f"{stem}/{name}.py" for name in _IMPORTED_NAME.findall(names))
    return [file if _is_file(file) else f"{stem}/__init__.py" for file in submodules]


def cannot_write(error: OSError) -> str:
    return (
        f"cannot write to the cache {cache_folder('')} ({error.strerror or error}); "
        "set PARAEVAL_CACHE to a writable folder with free space"
    )


@contextmanager
def saving_if_possible() -> Iterator[None]:
    """For saving what this process already has, so that a failure costs later runs only time."""
    try:
        yield
    except OSError as error:
        problem = cannot_write(error)
        if problem not in UNSAVED:
            UNSAVED.append(problem)
            with suppress(OSError):  # stderr may be on the same full disk.
                print(f"paraeval: {problem}, so that later runs start sooner", file=sys.stderr)
