"""Comparing systems beside sacrebleu, and how a correlation study's cost grows with its rows."""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
from sacrebleu import BLEU
from sacrebleu.significance import PairedTest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

import paraeval
from benchmarks.timing import Figure, best_time, speedup
from paraeval.engine import Engine
from tools.datasets.files import DATA, read_judgments

TED = "wmt21-ted-mqm-zhen"
FIVE_METRICS = ["paraeval-mt++", "bleu", "chrf", "ter", "rougeL"]
RESAMPLES = 1000
GROWTH, GROWTH_RESAMPLES = 10, 100
ONE_THREAD = Engine(threads=1)


def figures() -> Iterator[Figure]:
    rows = [row for row in read_judgments(TED) if not row.get("is_human")]
    yield _paired_bootstrap(rows)
    yield _whole_study()
    yield from _growth(rows)


def _paired_bootstrap(rows: list[dict[str, Any]]) -> Figure:
    systems: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda row: row["item"]):
        systems.setdefault(row["system"], []).append(row["hypothesis"])
    by_item = {row["item"]: row["references"][0] for row in rows}
    inputs = [[by_item[item] for item in sorted(by_item)], *systems.values()]

    def ours(references: list[str], *outputs: list[str]) -> list[tuple[float, float]]:
        comparison = paraeval.compare(
            systems=dict(zip(systems, outputs, strict=True)),
            references=references,
            metrics=["bleu"],
            test="bootstrap",
            resamples=RESAMPLES,
            engine=ONE_THREAD,
        )
        scores = [system.metrics["bleu"] for system in comparison.systems]
        return [(each.score, (each.interval.high - each.interval.low) / 2) for each in scores]

    def theirs(references: list[str], *outputs: list[str]) -> list[tuple[float, float]]:
        named, metric = list(zip(systems, outputs, strict=True)), BLEU(references=[references])
        _, results = PairedTest(named, {"BLEU": metric}, None, "bs", RESAMPLES, n_jobs=1)()
        return [(each.score, each.ci) for each in results["BLEU"]]

    our_seconds, our_results = best_time(ours, *inputs)
    their_seconds, their_results = best_time(theirs, *inputs, repeats=2, reset=_forget_tokens)
    scores, margins = np.abs(np.subtract(our_results, their_results)).max(axis=0)
    if scores > 1e-9 or margins > 0.25:
        raise AssertionError(f"scores differ by {scores}, and intervals' margins by {margins}")
    work = f"paired bootstrap on BLEU, {len(systems)} systems × {len(by_item)}, 1,000 resamples"
    return speedup(work, "sacrebleu", our_seconds, their_seconds, at_least=10)


def _forget_tokens() -> None:
    Tokenizer13a.__call__.cache_clear()
    TokenizerRegexp.__call__.cache_clear()


def _whole_study() -> Figure:
    path = DATA / "judgments" / f"{TED}.jsonl.gz"
    command = [sys.executable, "-m", "paraeval", "correlate", str(path), "-m", *FIVE_METRICS]
    for resamples in (2, RESAMPLES):  # The first run loads the code.
        start = time.perf_counter()
        subprocess.run([*command, f"--resamples={resamples}"], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    work = f"`paraeval correlate`, five metrics on {TED}, 1,000 resamples, all cores"
    return Figure(work, f"{seconds:.1f} s", "under 30 s", seconds < 30)


def _growth(rows: list[dict[str, Any]]) -> Iterator[Figure]:
    """Quadratic growth would be a hundredfold."""
    scored = paraeval.score(
        hypotheses=[row["hypothesis"] for row in rows],
        references=[row["references"] for row in rows],
        metrics=["bleu", "chrf"],
    )

    def cost(copies: int, renamed: str) -> tuple[float, int]:
        # A little noise, or the copies would be ties and cost less.
        noise = np.random.default_rng(0).normal(scale=0.1, size=copies * len(rows))
        labels = {
            f"{label}s": [
                f"{row[label]}/{copy * (label == renamed)}"
                for copy in range(copies)
                for row in rows
            ]
            for label in ("system", "item")
        }
        tracemalloc.start()
        start = time.process_time()
        paraeval.correlate(
            human=[row["human"]["mqm"] for row in rows] * copies,
            scores={name: np.tile(each.segments, copies) + noise for name, each in scored.items()},
            **labels,
            resamples=GROWTH_RESAMPLES,
            engine=ONE_THREAD,
        )
        seconds, (_, peak) = time.process_time() - start, tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return seconds, peak

    paraeval.correlate(human=[1, 2, 4], scores={"warm-up": [1, 3, 2]}, resamples=2)
    small_seconds, small_peak = cost(1, "item")
    for renamed in ("item", "system"):
        seconds, peak = cost(GROWTH, renamed)
        slower, larger = seconds / small_seconds, peak / small_peak
        yield Figure(
            f"a study of two metrics with ten times the {renamed}s, 100 resamples",
            f"time {slower:.1f} × ({seconds:.1f} s), memory {larger:.1f} × ({peak >> 20} MiB)",
            "under 20 ×",
            max(slower, larger) < 2 * GROWTH,
        )
