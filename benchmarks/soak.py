"""A bounded soak: ever-new text through a server, with every kind of awkward request mixed in.

Those are wide requests, requests too wide to fit, missed deadlines, mistakes, cancellations and a
deep metric. Every answer must equal the in-process one, and the server's memory must stay flat.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

import psutil

import paraeval
from benchmarks.servers import running_server
from paraeval.service.heap import TRIM_SECONDS
from paraeval_client import Client
from paraeval_client.errors import DeadlineError, InputError, LimitError

METRICS = ["paraeval-mt++", "bleu", "chrf", "rougeL:stem=true"]
DEEP = "paraeval-mt-deep"
WIDE = [f"chrf:char_order=16,word_order=16,beta={beta}" for beta in range(1, 101)]
CLIENTS = 4
STAGES = 20
TOLERATED_GROWTH_MB = 10
_SHORT_DEADLINE = 0.05
_COMMON = ["the", "of", "was", "plant", "factory", "big", "large", "bombed", ",", "café", "1999"]
_MISTAKES = [
    {"metrics": ["blue"]},
    {"metrics": ["bleu:tokenize=?"]},
    {"references": [["a"] * 1001]},
]


class User:
    """One client, with text that nobody has sent before."""

    def __init__(self, address: str, seed: int, metrics: list[str], deep: list[str]) -> None:
        self._client, self._hasty = Client(address), Client(address, timeout=_SHORT_DEADLINE)
        self._draw, self._metrics, self._deep = random.Random(seed), metrics, deep

    def run(self, segments: int) -> Counter[str]:
        done: Counter[str] = Counter()
        steps = {self.call: 120, self.wide: 2, self.too_wide: 1, self.missed_deadline: 2}
        steps |= dict.fromkeys([self.stream, self.registered], 20)
        steps |= dict.fromkeys([self.bad_request, self.cancelled_stream], 20)
        steps[self.deep] = 20 * len(self._deep)
        while done["segments"] < segments:
            (step,) = self._draw.choices(list(steps), list(steps.values()))
            done["segments"] += step()
            done[step.__name__] += 1
        return done

    def call(self) -> int:
        batch = self._batch(self._draw.choices([1, 8, 64, 1024], [40, 10, 5, 1])[0])
        return _checked(batch, self._client.score(**batch))

    def stream(self) -> int:
        batches = [self._batch(16) for _ in range(8)]
        answers = zip(batches, self._client.stream(batches), strict=True)
        return sum(_checked(batch, results) for batch, results in answers)

    def registered(self) -> int:
        batch = self._batch(128)
        references = self._client.register(references=batch["references"])
        return _checked(batch, self._client.score(**batch | {"references": references}))

    def wide(self) -> int:
        batch = self._batch(16) | {"metrics": WIDE}
        return _checked(batch, self._client.score(**batch))

    def too_wide(self) -> int:
        try:
            self._client.score(hypotheses=["a"] * 60_000, references=["a"] * 60_000, metrics=WIDE)
        except LimitError:
            return 0
        raise AssertionError("a request of several gigabytes was answered")

    def missed_deadline(self) -> int:
        """Each of these takes the server a second or more."""
        words = [" ".join(self._draw.choices(_COMMON, k=4_000)) for _ in range(20)]
        metric = self._draw.choice(["rougeW", *self._deep])
        try:
            self._hasty.score(hypotheses=words, references=words[::-1], metrics=[metric])
        except DeadlineError:
            return 0
        raise AssertionError(f"{metric} met a deadline of {_SHORT_DEADLINE} s")

    def deep(self) -> int:
        """An encoder's scores depend on the batch, which is shared with other callers, to 1e-4."""
        batch = self._batch(self._draw.randrange(1, 5)) | {"metrics": self._deep}
        served, here = self._client.score(**batch), paraeval.score(**batch)
        for spec in self._deep:
            pairs = zip(served[spec].segments, here[spec].segments, strict=True)
            if not all(math.isclose(*pair, abs_tol=1e-4) for pair in pairs):
                raise AssertionError(f"a wrong answer for {batch}")
        return len(batch["hypotheses"])

    def bad_request(self) -> int:
        try:
            self._client.score(**self._batch(1) | self._draw.choice(_MISTAKES))
        except InputError:
            return 0
        raise AssertionError("a bad request was answered")

    def cancelled_stream(self) -> int:
        batches = [self._batch(16) for _ in range(4)]
        with closing(self._client.stream(batches)) as answers:
            return _checked(batches[0], next(answers))

    def _batch(self, size: int) -> dict[str, Any]:
        hypotheses, references = [], []
        for _ in range(size):
            words = [*_COMMON, *(f"w{self._draw.getrandbits(40):x}ing" for _ in range(4))]
            hypotheses.append(" ".join(self._draw.choices(words, k=self._draw.randrange(30))))
            references.append(" ".join(self._draw.choices(words, k=20)))
        return {"hypotheses": hypotheses, "references": references, "metrics": self._metrics}


def _checked(batch: dict[str, Any], results: object) -> int:
    if results != paraeval.score(**batch):
        raise AssertionError(f"a wrong answer for {batch}")
    return len(batch["hypotheses"])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--segments", type=int, default=1_000_000)
    parser.add_argument("--metrics", nargs="+", default=METRICS)
    parser.add_argument(
        "--deep", nargs="*", default=[DEEP], help="give no spec to do without torch"
    )
    arguments = parser.parse_args()
    done: Counter[str] = Counter()
    megabytes = []
    flags = ["--warm", "rougeW", *arguments.metrics, "--max-references-mb", 32]
    flags += ["--neural", *arguments.deep] if arguments.deep else []
    with running_server(*flags) as server, ThreadPoolExecutor(CLIENTS) as pool:
        users = [
            User(server.address, seed, arguments.metrics, arguments.deep) for seed in range(CLIENTS)
        ]
        share = -(-arguments.segments // (STAGES * CLIENTS))
        for _ in range(STAGES):
            done = sum(pool.map(User.run, users, [share] * CLIENTS), done)
            time.sleep(TRIM_SECONDS + 0.5)  # Until the server has given back what it has freed.
            memory = psutil.Process(server.process.pid).memory_info()
            # Mapped files, such as a model's weights, come and go as the system pleases.
            megabytes.append((memory.rss - memory.shared) / 1e6)
            print(f"{done['segments']:>10,} segments, {megabytes[-1]:.1f} MB", flush=True)
        faults = [event for event in server.events() if event["event"] == "fault"]
    # The first quarter is warm-up. The last quarter is set against the second.
    quarter = STAGES // 4
    growth = statistics.mean(megabytes[-quarter:]) - statistics.mean(megabytes[quarter:][:quarter])
    print(", ".join(f"{name}: {count:,}" for name, count in done.items()))
    print(f"every answer right; {len(faults)} faults; memory grew {growth:.1f} MB after warm-up")
    return int(bool(faults) or growth > TOLERATED_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
