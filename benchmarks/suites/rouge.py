"""ROUGE beside its peers, on one thread."""

import random
import time
from collections.abc import Callable, Iterator

import fast_rouge
import numpy as np
from rouge_score import rouge_scorer
from rouge_score_rs import rouge_scorer as rust_scorer

from benchmarks.timing import Figure, best_time, speedup
from paraeval import Engine
from tools.datasets.files import sentence_pairs, summary_pairs

ENGINE = Engine(threads=1)
SENTENCE_NAMES = ["rouge1", "rouge2", "rougeL"]
SUMMARY_NAMES = ["rouge1", "rouge2", "rougeLsum"]
PARITY = "tokenize=ascii,split=newline,normalize=none"
PYTHON_SAMPLE = 200
LONG = 20_000

Scorer = Callable[[list[str], list[str]], list[list[float]]]
"""Gives each metric's F score on each segment."""


def figures() -> Iterator[Figure]:
    sentences, summaries = sentence_pairs(), summary_pairs()
    peers = {"rouge-rust": _fast_rouge, "rouge-score-rs": _rouge_score_rs(SENTENCE_NAMES, False)}
    work = f"ROUGE-1/2/L, {len(sentences[0]):,} sentences"
    yield from _race(work, SENTENCE_NAMES, False, peers, sentences)
    peers = {"rouge-score-rs": _rouge_score_rs(SUMMARY_NAMES, True)}
    work = f"stemmed ROUGE-1/2/Lsum, {len(summaries[0]):,} summaries"
    yield from _race(work, SUMMARY_NAMES, True, peers, summaries)
    yield _against_rouge_score(*(texts[:PYTHON_SAMPLE] for texts in summaries))
    yield from _long_segments(summaries)


def _race(
    work: str,
    names: list[str],
    stem: bool,
    peers: dict[str, Scorer],
    texts: tuple[list[str], list[str]],
) -> Iterator[Figure]:
    """With the parity options outputs are checked equal. The defaults keep every script."""
    parity, scores = best_time(_ours(names, f"stem={stem},{PARITY}"), *texts, repeats=15)
    default, _ = best_time(_ours(names, f"stem={stem}"), *texts, repeats=15)
    seconds = {}
    for peer, scorer in peers.items():
        seconds[peer], expected = best_time(scorer, *texts, repeats=15)
        np.testing.assert_allclose(scores, expected, atol=1e-9, rtol=0, err_msg=peer)
    fastest = min(seconds, key=seconds.__getitem__)
    yield speedup(work, fastest, parity, seconds[fastest], 3)
    yield speedup(f"{work}, default options", fastest, default, seconds[fastest], 3)


def _against_rouge_score(*texts: list[str]) -> Figure:
    scorer = rouge_scorer.RougeScorer(SUMMARY_NAMES, use_stemmer=True)
    ours, scores = best_time(_ours(SUMMARY_NAMES, f"stem=true,{PARITY}"), *texts)
    theirs, rows = best_time(lambda h, r: list(map(scorer.score, r, h)), *texts, repeats=1)
    expected = [[row[name].fmeasure for row in rows] for name in SUMMARY_NAMES]
    np.testing.assert_allclose(scores, expected, atol=1e-9, rtol=0)
    work = f"stemmed ROUGE-1/2/Lsum, {PYTHON_SAMPLE} summaries"
    return Figure(work, speedup(work, "rouge-score", ours, theirs, 1).measured)


def _long_segments(summaries: tuple[list[str], list[str]]) -> Iterator[Figure]:
    draw = random.Random(0)
    real = [[" ".join(" ".join(draw.sample(t, len(t))).split(" ")[:LONG])] for t in summaries]
    names = ["rouge4", "rougeSU4", "rougeL", "rougeLsum", "rougeW", "rougeW:compat=rouge155"]
    for kind, (hypotheses, references) in {
        "real words": real,
        "copies of one word": [["word " * LONG]] * 2,
    }.items():
        timings = []
        for name in names:
            ENGINE.score(hypotheses=["a b"], references=["a b"], metrics=[name])
            start = time.process_time()
            ENGINE.score(hypotheses=hypotheses, references=references, metrics=[name])
            timings.append(f"{name} {(time.process_time() - start) * 1e3:,.0f} ms")
        yield Figure(f"ROUGE, one pair of {LONG:,} {kind}", ", ".join(timings))


def _ours(names: list[str], options: str) -> Scorer:
    specs = [f"{name}:{options}" for name in names]

    def score(hypotheses: list[str], references: list[str]) -> list[list[float]]:
        results = ENGINE.score(hypotheses=hypotheses, references=references, metrics=specs)
        return [result.segments for result in results.values()]

    return score


def _fast_rouge(hypotheses: list[str], references: list[str]) -> list[list[float]]:
    columns = fast_rouge.score_batch_flat(references, hypotheses)
    return [columns.rouge1_fmeasure, columns.rouge2_fmeasure, columns.rougeL_fmeasure]


def _rouge_score_rs(names: list[str], stem: bool) -> Scorer:
    def score(hypotheses: list[str], references: list[str]) -> list[list[float]]:
        rows = rust_scorer.RougeScorer(names, use_stemmer=stem).score_batch(references, hypotheses)
        return [[row[name].fmeasure for row in rows] for name in names]

    return score
