"""Coreference on LitBank, and entity discovery on 100,000 mentions linked across documents."""

import contextlib
import io
import json
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import paraeval
from benchmarks.timing import Figure, best_time
from paraeval.cli.main import main
from paraeval_client.results.coreference import EntityMention
from tools.datasets.files import DATA

MENTIONS_PER_DOCUMENT = 50


def figures() -> Iterator[Figure]:
    for case in json.loads((DATA / "coref" / "expected.json").read_text())["cases"]:
        if case["key"].endswith("litbank10.key"):
            yield _litbank(case)
    for label, wrong in (("a fifth", 0.2), ("all", 1.0)):
        # In a process of its own, whose peak memory is this work's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds, megabytes = pool.submit(_across_documents, wrong).result()
        yield Figure(
            f"entity discovery, 100,000 mentions, {label} of them linked at random",
            f"{megabytes:,.0f} MB, {seconds:.1f} s",
            "1 GB",
            megabytes < 1000,
        )


def linked_mentions(count: int, wrong: float) -> tuple[list[EntityMention], list[EntityMention]]:
    """A key with a few large entities and many small ones, and a response with some links wrong."""
    draw = np.random.default_rng(0)
    gold, guesses = (count / 4 * draw.random((2, count)) ** 3).astype(int)
    found = np.where(draw.random(count) < wrong, guesses, gold)
    places = [divmod(number, MENTIONS_PER_DOCUMENT) for number in range(count)]
    key, response = (
        [
            EntityMention(f"d{document}", at, at, f"E{entity}", ("PER", "ORG")[entity % 2])
            for (document, at), entity in zip(places, entities.tolist(), strict=True)
        ]
        for entities in (gold, found)
    )
    return key, response


def _litbank(case: dict[str, Any]) -> Figure:
    def command() -> Any:
        files = [str(DATA / "coref" / case[side]) for side in ("key", "response")]
        with contextlib.redirect_stdout(io.StringIO()) as out:
            main(["coref", *files, "-f", "json"])
        return json.loads(out.getvalue())

    seconds, ours = best_time(command)
    if any(abs(ours[name]["f1"] - one["f1"]) > 1e-6 for name, one in case["scores"].items()):
        raise AssertionError(f"{case['response']} does not get the official scores")
    perl = sum(timing["cpu"] for timing in case["perl_seconds"].values())
    return Figure(
        f"coreference, all measures, from files: {case['response']}",
        f"{seconds:.3f} s (the Perl scorer's recorded time is {perl:.1f} s)",
        "0.3 s",
        seconds < 0.3,
    )


def _across_documents(wrong: float) -> tuple[float, float]:
    score = paraeval.entity_discovery
    key, response = linked_mentions(100_000, wrong)
    start = time.process_time()
    score(key=key, response=response)
    seconds = time.process_time() - start
    # getrusage would give the parent's peak, if that was higher.
    kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return seconds, int(kilobytes) / 1024
