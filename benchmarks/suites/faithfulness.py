"""The faithfulness metrics' speed on news articles, and their cost on a very long source."""

import json
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from rouge_score import rouge_scorer

from benchmarks.commands import score_command
from benchmarks.timing import Figure, best_time, speedup
from paraeval import Engine
from paraeval.metrics.support.faithfulness import DeepFaithfulness
from paraeval.metrics.support.judge.checker import plain
from tools.datasets.files import read_rows

ENGINE = Engine(threads=1)
ARTICLES, DEEP_ARTICLES, LONG_WORDS = 100, 12, 100_000


def figures() -> Iterator[Figure]:
    yield against_rouge_score()
    yield long_source("faithfulness")
    if find_spec("torch"):
        yield from (against_one_pass(name) for name in ("summeval", "ragtruth"))
        yield long_source("faithfulness-deep")


def _news(name: str, count: int) -> tuple[list[str], list[str]]:
    """One summary of each article, so that no work on a source is shared."""
    rows = {row["source"]: row["hypothesis"] for row in read_rows("faithfulness", name)}
    return list(rows.values())[:count], list(rows)[:count]


def _seconds(metric: str, texts: tuple[list[str], list[str]], repeats: int) -> float:
    return best_time(
        lambda h, s: ENGINE.score(hypotheses=h, sources=s, metrics=[metric]),
        *texts,
        repeats=repeats,
    )[0]


def against_rouge_score() -> Figure:
    texts = _news("ragtruth", ARTICLES)
    peer = rouge_scorer.RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    theirs, _ = best_time(lambda h, s: list(map(peer.score, s, h)), *texts, repeats=1)
    ours = _seconds("faithfulness", texts, 3)
    return speedup(f"faithfulness, {ARTICLES} articles", "rouge-score", ours, theirs, 5)


def against_one_pass(name: str) -> Figure:
    texts = _news(name, DEEP_ARTICLES)
    encoder = DeepFaithfulness(name="faithfulness-deep").checkers(is_english=False)[0].encoder

    def one_pass(summaries: list[str], sources: list[str]) -> None:
        """Each source in as few windows as hold it, with the summary beside each."""
        pairs = []
        for both in zip(sources, summaries, strict=True):
            source, summary = (each.ids for each in encoder.tokenizer.split([*map(plain, both)]))
            size = encoder.room - encoder.tokenizer.marks(2) - len(summary)
            pairs += [(source[at : at + size], summary) for at in range(0, len(source), size)]
        encoder.classify(pairs)

    theirs, _ = best_time(one_pass, *texts, repeats=1)
    ours = _seconds("faithfulness-deep", texts, 1)
    work = f"faithfulness-deep, {DEEP_ARTICLES} articles of {name}"
    return speedup(work, "one pass of its larger model", ours, theirs, 1)


def long_source(metric: str) -> Figure:
    summaries, sources = _news("ragtruth", 150)
    words = ("\n".join(sources * 2)).split(" ")[:LONG_WORDS]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.jsonl")
        path.write_text(json.dumps({"hypothesis": summaries[0], "source": " ".join(words)}))
        cost = score_command("--data", path, "-m", metric)
    measured = f"{cost.megabytes:,.0f} MB and {cost.cpu:.1f} CPU-seconds for the whole command"
    work = f"{metric}, a source of {len(words):,} words"
    return Figure(work, measured, "2,000 MB", cost.megabytes < 2000)
