"""The deep metrics beside their peers, on one thread. It needs the `neural-dev` extra."""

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
from tools.datasets.translations import read_judged

_MOST_MEGABYTES = {"English": 1500, "German": 2500}
_PAIRS, _PEER_PAIRS, _PEER_BATCH = 256, 48, 8
_LARGE = {"hidden_size": 1024, "intermediate_size": 4096, "num_attention_heads": 16}

Texts = dict[str, list[str]]


def figures() -> Iterator[Figure]:
    if not find_spec("bert_score"):
        yield Figure("paraeval-mt-deep", "not run: it needs the neural-dev extra")
        return
    yield from _recorded_agreement()
    english, german = _texts("wmt23-mqm-heen"), _texts("wmt21-news-mqm-ende")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        for language, texts, peer, time_peer, least in [
            ("English", english, "bert-score", _bertscore, 8),
            ("German", german, "COMET-22's encoder", _comet, 5),
        ]:
            ours, megabytes = processes.apply(_ours, ("paraeval-mt-deep", texts))
            theirs, most = processes.apply(time_peer, (texts,)), _MOST_MEGABYTES[language]
            yield speedup(f"paraeval-mt-deep, a pair in {language}", peer, ours, theirs, least)
            yield Figure(
                "its peak memory", f"{megabytes:,.0f} MB", f"{most:,} MB", megabytes < most
            )
        for spec in "paraeval-mt-deep:precision=bfloat16", "paraeval-qe":
            seconds, megabytes = processes.apply(_ours, (spec, german))
            yield Figure(
                f"{spec}, German", f"{1 / seconds:.0f} pairs a second, {megabytes:,.0f} MB"
            )
    engine = Engine(threads=1)
    for name, work in {
        "paraeval-mt++": lambda h, r: engine.score(
            hypotheses=h, references=r, metrics=["paraeval-mt++:language=en"]
        ),
        "sacrebleu's chrF": lambda h, r: sacrebleu.CHRF().corpus_score(h, [r]),
    }.items():
        seconds, _ = best_time(work, english["hypotheses"], english["references"])
        yield Figure(
            name,
            f"{_PAIRS / seconds:,.0f} pairs a second",
        )


def _recorded_agreement() -> Iterator[Figure]:
    """Of the scores that WMT23 published for other metrics."""
    rows = [row for row in read_judgments("wmt23-mqm-heen") if not row["is_human"]]
    judged = [row for row in read_judged("wmt23-mqm-heen") if not row.is_human]
    for peer in ("BERTscore", "COMET", "YiSi-1", "MetricX-23"):
        scores = np.array([row["peers"][peer] for row in rows])
        yield Figure(f"{peer}, agreement on WMT23", f"{agreement(judged, scores):.3f}")


def _texts(name: str) -> Texts:
    """No reference occurs twice, since a metric that reads texts apart would read it once."""
    by_reference = {row.references[0]: row for row in read_judged(name) if not row.is_human}
    references = random.Random(0).sample(sorted(by_reference), _PAIRS)
    return {
        "hypotheses": [by_reference[text].translation for text in references],
        "references": references,
        "sources": [by_reference[text].source for text in references],
    }


def _ours(spec: str, texts: Texts) -> tuple[float, float]:
    """Return the seconds for a pair, and the process's peak megabytes."""
    import torch

    torch.set_num_threads(1)
    engine = Engine(threads=1)
    engine.score(**{name: side[:8] for name, side in texts.items()}, metrics=[spec])
    start = time.process_time()
    engine.score(**texts, metrics=[spec])
    seconds = (time.process_time() - start) / _PAIRS
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _bertscore(texts: Texts) -> float:
    """The seconds for a pair, with random weights in the shape of roberta-large to layer 17.

    It takes the first pairs only, and is scaled by characters. Its batches are of 8 texts, not 64,
    so that it has no more padding than it would in a large corpus.
    """
    import torch
    import transformers
    from bert_score.utils import bert_cos_score_idf

    torch.set_num_threads(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    model = transformers.RobertaModel(transformers.RobertaConfig(num_hidden_layers=17, **_LARGE))
    hypotheses, references = (texts[side][:_PEER_PAIRS] for side in ("hypotheses", "references"))
    weights = defaultdict(lambda: 1.0)
    bert_cos_score_idf(model, references[:1], hypotheses[:1], tokenizer, weights, device="cpu")
    start = time.process_time()
    bert_cos_score_idf(
        model, references, hypotheses, tokenizer, weights, batch_size=_PEER_BATCH, device="cpu"
    )
    share = len("".join(hypotheses + references)) / len(
        "".join(texts["hypotheses"] + texts["references"])
    )
    return (time.process_time() - start) / share / _PAIRS


def _comet(texts: Texts) -> float:
    """The seconds for a row, with random weights in the shape of COMET-22's XLM-R large.

    It reads the three texts apart, in batches of like length. The time is scaled by tokens.
    """
    import torch
    import transformers

    torch.set_num_threads(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    config = transformers.XLMRobertaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=24, **_LARGE
    )
    model = transformers.XLMRobertaModel(config).eval()
    every = [ids for side in texts.values() for ids in tokenizer(side).input_ids]
    drawn = sorted(random.Random(0).sample(every, 2 * _PEER_PAIRS), key=len)
    start = time.process_time()
    with torch.inference_mode():
        for at in range(0, len(drawn), _PEER_BATCH):
            model(**tokenizer.pad({"input_ids": drawn[at : at + _PEER_BATCH]}, return_tensors="pt"))
    share = sum(map(len, drawn)) / sum(map(len, every))
    return (time.process_time() - start) / share / _PAIRS
