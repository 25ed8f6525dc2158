"""Whole commands on one test set, where starting up is most of the work, beside sacrebleu's."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.servers import running_server
from benchmarks.timing import Figure
from tools.datasets.files import sentence_pairs

LINES = 2_000
_ROUNDS = 11
_FILES = ["reference", "-i", "hypothesis"]


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, texts in zip(["hypothesis", "reference"], sentence_pairs(), strict=True):
            lines = (" ".join(text.split()) + "\n" for text in texts[-LINES:])
            (folder / name).write_text("".join(lines), encoding="utf-8")
        _run(folder, "rehearsal", "paraeval", "compile")  # Writes every module's bytecode.
        yield from _on_an_empty_cache(folder)
        yield from _on_a_full_cache(folder)


def _on_an_empty_cache(folder: Path) -> Iterator[Figure]:
    seconds, _ = _run(folder, "bleu", "paraeval", "score", *_FILES, "-m", "bleu")
    yield Figure("empty cache: `score -m bleu`", f"{seconds:.1f} s")
    seconds, _ = _run(folder, "default", "paraeval", "score", *_FILES)
    yield Figure("empty cache: `score`, default metrics", f"{seconds:.1f} s", "3 s", seconds <= 3)
    seconds = _start_server(folder, "server")
    yield Figure("empty cache: `serve` is ready", f"{seconds:.1f} s")
    seconds, _ = _run(folder, "full", "paraeval", "compile")
    megabytes = sum(file.stat().st_size for file in (folder / "full").rglob("*")) / 1e6
    yield Figure("empty cache: `compile`", f"{seconds:.1f} s, and {megabytes:.0f} MB")


def _on_a_full_cache(folder: Path) -> Iterator[Figure]:
    """The commands take turns, so that the machine's drift hits all alike."""
    commands = [
        ["sacrebleu", *_FILES],
        ["paraeval", "score", *_FILES, "-m", "bleu"],
        ["paraeval", "score", *_FILES],
    ]
    printed = [_run(folder, "full", *words, "-b", "-w", "4")[1] for words in commands[:2]]
    if printed[0] != printed[1]:
        raise AssertionError(f"sacrebleu and we print {printed}")
    rounds = [[_run(folder, "full", *words)[0] for words in commands] for _ in range(_ROUNDS)]
    theirs, *ours = map(statistics.median, zip(*rounds, strict=True))
    for work, seconds, most in zip(
        ["`score -m bleu`", "`score`, default metrics"], ours, [1, 1.5], strict=True
    ):
        measured = f"{seconds / theirs:.2f} × sacrebleu ({seconds:.2f} s against {theirs:.2f} s)"
        yield Figure(work, measured, f"at most {most} ×", seconds <= most * theirs)
    yield Figure("`serve` is ready", f"{_start_server(folder, 'full'):.1f} s")


def _start_server(folder: Path, cache: str) -> float:
    start = time.perf_counter()
    with running_server(lazy=False, **_variables(folder, cache)):
        return time.perf_counter() - start


def _run(folder: Path, cache: str, *words: str) -> tuple[float, str]:
    """Return a module's wall seconds and its output."""
    start = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-m", *words],
        cwd=folder,
        env=os.environ | _variables(folder, cache),
        stderr=subprocess.DEVNULL,
        text=True,
    )
    return time.perf_counter() - start, printed.strip()


def _variables(folder: Path, cache: str) -> dict[str, str]:
    """Both programs run from bytecode, as installed packages do."""
    return {
        "PARAEVAL_CACHE": str(folder / cache),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "pycache"),
    }
