"""What the engine adds: a second thread, a corpus ten times as large, and a call of one pair."""

import functools
import time
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.commands import distinct_pairs
from benchmarks.timing import Figure, best_time, speedup
from paraeval.engine import Engine
from paraeval_client.results.scores import Result
from paraeval_client.segments import DEFAULT_METRICS

_PAIRS = 100_000
_CALLS = 1000
_ROUNDS = 4


def figures() -> Iterator[Figure]:
    texts = [list(side) for side in zip(*distinct_pairs(_PAIRS), strict=True)]
    tenth = [side[: _PAIRS // 10] for side in texts]
    yield _two_threads(list(DEFAULT_METRICS), [side[: _PAIRS // 2] for side in texts])
    yield _two_threads(["bleu"], texts)
    yield _two_threads(["chrf"], texts)
    yield _two_threads(["ter"], tenth)
    bleu = functools.partial(_score, Engine(threads=1), ["bleu"])
    (whole, _), (part, _) = _in_turn([(bleu, texts), (bleu, tenth)], time.process_time)
    growth = whole / part
    yield Figure("BLEU, ten times the pairs", f"{growth:.1f} × the time", "about 10 ×", growth < 12)
    seconds, _ = best_time(
        lambda *sides: [bleu([left], [right]) for left, right in zip(*sides, strict=True)],
        *(side[:_CALLS] for side in texts),
    )
    yield Figure("BLEU, one pair a call, in-process", f"{seconds / _CALLS * 1e6:.0f} µs")


def _two_threads(metrics: list[str], texts: list[list[str]]) -> Figure:
    scorers = (functools.partial(_score, Engine(threads=threads), metrics) for threads in (1, 2))
    (one, alone), (two, together) = _in_turn([(each, texts) for each in scorers], time.perf_counter)
    if alone != together:
        raise AssertionError(f"two threads changed the results of {metrics}")
    work = f"two threads, {len(texts[0]):,} pairs, wall time: {', '.join(metrics)}"
    return speedup(work, "one thread", two, one, 1.7)


def _in_turn(
    runs: list[tuple[Callable[..., Any], list[list[str]]]], clock: Callable[[], float]
) -> list[tuple[float, Any]]:
    """Each run's best time and its outcome. They take turns, since a machine's speed drifts."""
    rounds = [
        [best_time(work, *texts, repeats=1, clock=clock) for work, texts in runs]
        for _ in range(_ROUNDS)
    ]
    return [min(timed, key=lambda each: each[0]) for timed in zip(*rounds, strict=True)]


def _score(
    engine: Engine, metrics: list[str], hypotheses: list[str], references: list[str]
) -> dict[str, Result]:
    return engine.score(hypotheses=hypotheses, references=references, metrics=metrics)
