"""Measuring whole `paraeval score` processes on corpora of any size."""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.timing import Figure
from tools.datasets.files import sentence_pairs


class Cost(NamedTuple):
    cpu: float
    """Seconds, in the command and every process that it started."""
    wall: float
    megabytes: float
    """The peak of the largest of those processes."""
    scores: Any


def distinct_pairs(count: int) -> Iterator[tuple[str, str]]:
    """Real translations, each on one line and numbered so that no text occurs twice."""
    real = [
        [" ".join(text.split()) for text in pair] for pair in zip(*sentence_pairs(), strict=True)
    ]
    for number, (hypothesis, reference) in zip(range(count), cycle(real)):
        yield f"{hypothesis} {number}", f"{reference} {number}"


def write_records(path: Path, count: int) -> Path:
    with path.open("w") as file:
        for hypothesis, reference in distinct_pairs(count):
            print(json.dumps({"hypothesis": hypothesis, "reference": reference}), file=file)
    return path


def score_command(*words: object) -> Cost:
    command = [sys.executable, "-m", "paraeval", "score", *map(str, words), "-f", "json"]
    before, start, peak = os.times(), time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, *(member.memory_info().rss for member in family))
            time.sleep(0.1)
        scores = json.load(process.stdout)["systems"][0]["metrics"]
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Cost(cpu, time.perf_counter() - start, peak / 1e6, scores)


def typical(run: Callable[[], Cost]) -> Cost:
    """The middle of three runs, for those so short that the noise in starting up counts."""
    return sorted((run() for _ in range(3)), key=lambda cost: cost.cpu)[1]


def growth(work: str, start_up: Cost, small: Cost, large: Cost) -> list[Figure]:
    """How time, less that of starting, and memory grow when the corpus is ten times as large."""
    few, many = small.cpu - start_up.cpu, large.cpu - start_up.cpu
    time_taken = (
        f"{many / few:.1f} × ({few:.1f} s to {many:.1f} s, after {start_up.cpu:.1f} s to start)"
    )
    memory = f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB"
    return [
        Figure(f"{work}: CPU time", time_taken, "about 10 ×", many / few < 12),
        Figure(
            f"{work}: memory of a process", memory, "flat", large.megabytes < 1.1 * small.megabytes
        ),
    ]
