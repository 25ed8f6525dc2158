"""Compiling the kernels that have changed, on every core, and linking all of them."""

import gc
import hashlib
import multiprocessing
import os
import re
import sys
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from paraeval.runtime.atomic import drafting
from paraeval.runtime.fingerprints import fingerprint, reached
from paraeval.runtime.kernels import COUNTS_REFERENCES, EXTENSION, KERNELS
from paraeval.runtime.parallel import usable_cores
from tools.kernels.linking import Export, link
from tools.kernels.platforms import Platform

SUFFIX: str = sysconfig.get_config_var("EXT_SUFFIX")
_MOST_WORKERS = 8
"""Each lowers again the functions that kernels share, and takes some hundreds of megabytes."""


class Build(NamedTuple):
    objects: Path
    """The folder that keeps each kernel's object code from one build to the next."""
    platform: Platform
    bounds_checks: bool
    fingerprints: bool
    """Whether a kernel refuses to run once its source has changed."""


def kernel_modules(package: Path) -> list[str]:
    files = [path for path in sorted(package.rglob("*.py")) if b"\n@kernel" in path.read_bytes()]
    return [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in files]


def build_extension(modules: list[str], output: Path, build: Build) -> None:
    for module in modules:
        import_module(module)
    names = sorted(name for name in KERNELS if name.partition(":")[0] in modules)
    variant = f"{build.platform.triple}-{sys.implementation.cache_tag}"
    folder = build.objects / (f"{variant}-checked" if build.bounds_checks else variant)
    compiler = _compiler_key()
    exports = [_export(name, folder, compiler, build) for name in names]
    if changed := [export for export in exports if not export.code.exists()]:
        _compile_all(changed, build)
    for old in set(folder.glob("*.o")) - {export.code for export in exports}:
        old.unlink()
    # The module's name holds a hash of what is in it, so an unchanged one is not linked again.
    contents = hashlib.sha256(repr((exports, compiler)).encode()).hexdigest()
    linked_as = f"{contents}.{EXTENSION}"
    if not (output.exists() and linked_as.encode() in output.read_bytes()):
        with drafting(output) as draft:  # A running program keeps the file that it loaded.
            link(exports, linked_as, draft, build.platform)


def _compiler_key() -> bytes:
    sources = [*sorted(Path(__file__).parent.glob("*.*")), _module_file("paraeval.runtime.kernels")]
    versions = f"{version('numba')} {version('llvmlite')}".encode()
    return hashlib.sha256(b"".join([versions, *map(Path.read_bytes, sources)])).digest()


def _module_file(name: str) -> Path:
    return Path(str(import_module(name).__file__))


def _export(name: str, folder: Path, compiler: bytes, build: Build) -> Export:
    source = fingerprint(KERNELS[name], COUNTS_REFERENCES)
    key = hashlib.sha256(compiler + source.encode()).hexdigest()[:16]
    symbol = re.sub(r"\W", "_", name)
    return Export(name, symbol, source if build.fingerprints else "", folder / f"{symbol}-{key}.o")


def _compile_all(exports: list[Export], build: Build) -> None:
    workers = min(usable_cores(), len(exports), _MOST_WORKERS)
    count = f"{len(exports)} kernel{'s' * (len(exports) > 1)}"
    print(f"Compiling {count}. Each takes about a second of one core.", file=sys.stderr, flush=True)
    # The largest go first, so that no worker is left alone with one at the end.
    exports.sort(key=lambda export: -len(reached(KERNELS[export.name], COUNTS_REFERENCES)))
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _start_worker, (build.bounds_checks,)) as pool:
        list(pool.map(_compile, exports, [build.platform] * len(exports)))


def _start_worker(bounds_checks: bool) -> None:
    for setting in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[setting]  # They are meant for the user's own code.
    os.environ["NUMBA_BOUNDSCHECK"] = str(int(bounds_checks))
    gc.disable()  # Collecting as it goes would take a quarter of the time.


def _compile(export: Export, platform: Platform) -> None:
    from tools.kernels.optimising import object_code  # It alters numba, so only workers import it.

    import_module(export.name.partition(":")[0])
    try:
        code = object_code(KERNELS[export.name], export.symbol, platform)
    except Exception as error:
        raise RuntimeError(f"{export.name} does not compile: {error}") from None
    with drafting(export.code) as draft:
        draft.write_bytes(code)
    gc.collect(0)
