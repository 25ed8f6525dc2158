"""`paraeval-mt-deep` beside its peers, on one thread. It needs the `neural-dev` extra."""

import multiprocessing
import random
import resource
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import sacrebleu

from benchmarks.deep.measures import agreement
from benchmarks.timing import Figure, best_time, speedup
from paraeval.engine import Engine
from tools.datasets.files import read_judgments
from tools.fits.deep_translation.samples import distinct_pairs, sample

_MOST_MEGABYTES = 1500
_PAIRS, _PEER_PAIRS = 256, 48


def figures() -> Iterator[Figure]:
    if not find_spec("bert_score"):
        yield Figure("paraeval-mt-deep", "not run: it needs the neural-dev extra")
        return
    yield from _recorded_agreement()
    english, german = _texts("news23"), _texts("news21-de")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        ours, megabytes = processes.apply(_ours, ("en", english))
        others, other_megabytes = processes.apply(_ours, ("de", german))
        theirs = processes.apply(_bertscore, (english,))
    yield speedup("paraeval-mt-deep, an English pair", "bert-score", ours, theirs, 8)
    limit = f"{_MOST_MEGABYTES:,} MB"
    yield Figure("its peak memory", f"{megabytes:,.0f} MB", limit, megabytes < _MOST_MEGABYTES)
    yield Figure(
        "paraeval-mt-deep, German", f"{1 / others:,.0f} pairs a second, {other_megabytes:,.0f} MB"
    )
    engine = Engine(threads=1)
    for name, work in {
        "paraeval-mt++": lambda h, r: engine.score(
            hypotheses=h, references=r, metrics=["paraeval-mt++:language=en"]
        ),
        "sacrebleu's chrF": lambda h, r: sacrebleu.CHRF().corpus_score(h, [r]),
    }.items():
        yield Figure(name, f"{_PAIRS / best_time(work, *english)[0]:,.0f} pairs a second")


def _recorded_agreement() -> Iterator[Figure]:
    """Of the scores that WMT23 published for other metrics."""
    rows = [row for row in read_judgments("wmt23-mqm-heen") if not row["is_human"]]
    for peer in ("BERTscore", "COMET", "YiSi-1", "MetricX-23"):
        scores = np.array([row["peers"][peer] for row in rows])
        yield Figure(f"{peer}, agreement on WMT23", f"{agreement(sample('news23'), scores):.3f}")


def _texts(name: str) -> tuple[list[str], list[str]]:
    """No reference occurs twice, since a metric that reads texts apart would read it once."""
    by_reference = {reference: text for text, reference in distinct_pairs(sample(name))}
    references = random.Random(0).sample(sorted(by_reference), min(_PAIRS, len(by_reference)))
    return [by_reference[reference] for reference in references], references


def _ours(language: str, texts: tuple[list[str], list[str]]) -> tuple[float, float]:
    """Return the seconds for a pair, and the process's peak megabytes."""
    import torch

    torch.set_num_threads(1)
    engine, metrics = Engine(threads=1), [f"paraeval-mt-deep:language={language}"]
    engine.score(hypotheses=texts[0][:8], references=texts[1][:8], metrics=metrics)
    start = time.process_time()
    engine.score(hypotheses=texts[0], references=texts[1], metrics=metrics)
    seconds = (time.process_time() - start) / len(texts[0])
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _bertscore(texts: tuple[list[str], list[str]]) -> float:
    """The seconds for a pair, with random weights in the shape of roberta-large to layer 17.

    It takes the first pairs only, and is scaled by characters. Its batches are of 8 texts, not 64,
    so that it has no more padding than it would in a large corpus.
    """
    import torch
    import transformers
    from bert_score.utils import bert_cos_score_idf

    torch.set_num_threads(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    shape = {"hidden_size": 1024, "intermediate_size": 4096, "num_attention_heads": 16}
    model = transformers.RobertaModel(transformers.RobertaConfig(num_hidden_layers=17, **shape))
    hypotheses, references = (side[:_PEER_PAIRS] for side in texts)
    weights = defaultdict(lambda: 1.0)
    bert_cos_score_idf(model, references[:1], hypotheses[:1], tokenizer, weights, device="cpu")
    start = time.process_time()
    bert_cos_score_idf(
        model, references, hypotheses, tokenizer, weights, batch_size=8, device="cpu"
    )
    share = len("".join(hypotheses + references)) / len("".join(texts[0] + texts[1]))
    return (time.process_time() - start) / share / len(texts[0])
