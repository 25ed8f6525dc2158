"""Every metric on 20,000 words of real text and on one word 20,000 times, in a fresh process."""

import multiprocessing
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Figure
from paraeval.engine import Engine
from paraeval.metrics.registry import METRICS, NEURAL
from paraeval_client.errors import InputError, LimitError
from tools.datasets.files import sentence_pairs

_WORDS = 20_000
_MOST_MEGABYTES = 1000


def figures() -> Iterator[Figure]:
    real = [" ".join(side).split()[:_WORDS] for side in sentence_pairs()]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        for name in METRICS:
            if name not in NEURAL:
                yield processes.apply(_measure, (name, real))


def _measure(name: str, real: list[list[str]]) -> Figure:
    work, engine = f"{name}, {_WORDS:,} words", Engine(threads=1)
    try:
        _seconds(engine, name, ["a", "cat"], ["a", "dog"])
    except InputError as missing:
        return Figure(work, f"not run: {missing}")
    cases = {"real": real, "repeated": [["the"] * _WORDS] * 2}
    times = [f"{case} {_attempt(engine, name, *sides)}" for case, sides in cases.items()]
    # Unlike ru_maxrss, this peak is not inherited from the parent.
    megabytes = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000
    measured = f"{megabytes:.0f} MB; {', '.join(times)}"
    return Figure(work, measured, "1 GB", megabytes < _MOST_MEGABYTES)


def _attempt(engine: Engine, name: str, *sides: list[str]) -> str:
    try:
        return f"{_seconds(engine, name, *sides):.2f} s"
    except LimitError:
        if engine.metric(name).word_limit != "slow_words":
            raise
    words = engine.limits.slow_words * 3 // 4  # A metric may cut words into more tokens.
    seconds = _seconds(engine, name, *(side[:words] for side in sides))
    return f"refused ({words:,} words take {seconds:.2f} s)"


def _seconds(engine: Engine, name: str, hypothesis: list[str], reference: list[str]) -> float:
    start = time.process_time()
    texts = [" ".join(reference)]
    engine.score(hypotheses=[" ".join(hypothesis)], references=texts, sources=texts, metrics=[name])
    return time.process_time() - start
