"""BLEU, chrF and TER beside sacrebleu and the Rust packages, on one thread."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import bleuscore
import fastchrf
import numpy as np
import sacrebleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp
from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer
from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

from benchmarks.timing import Figure, best_time, speedup
from paraeval.engine import Engine
from paraeval.text.batch import Batch
from paraeval_client.results.scores import Result
from tools.datasets.files import read_judgments, sentence_pairs

ENGINE = Engine(threads=1)
_TER_SAMPLE = slice(None, None, 6)  # sacrebleu's TER takes milliseconds a pair.
_CANDIDATES = 256


def figures() -> Iterator[Figure]:
    # The peers do not normalise text, so both sides get it composed already.
    hypotheses, references = (Batch(side).texts for side in sentence_pairs())
    yield from _bleu(hypotheses, references)
    yield from _chrf(hypotheses, references)
    yield _ter(hypotheses[_TER_SAMPLE], references[_TER_SAMPLE])
    yield _matrix("distinct sentences", hypotheses[:_CANDIDATES], references[:_CANDIDATES])
    yield _matrix("rival translations", *[_rivals()] * 2)


def _bleu(*texts: list[str]) -> Iterator[Figure]:
    work = f"BLEU, {len(texts[0]):,} sentences"
    ours, result = best_time(functools.partial(_score, "bleu"), *texts, repeats=15)
    theirs, corpus = time_sacrebleu(lambda h, r: sacrebleu.BLEU().corpus_score(h, [r]), *texts)
    _require_equal(result.score, corpus.score)
    yield speedup(f"corpus {work}", "sacrebleu", ours, theirs, 35)
    by_sentence = functools.partial(_sentence_scores, sacrebleu.BLEU(effective_order=True))
    theirs, segments = time_sacrebleu(by_sentence, *texts)
    _require_equal(result.segments, segments)
    yield speedup(f"segment {work}", "sacrebleu", ours, theirs, 35)
    theirs, corpus = best_time(lambda h, r: _bleuscore(h, [[text] for text in r]), *texts)
    _require_equal(result.score, corpus)
    yield speedup(f"corpus {work}", "bleuscore", ours, theirs, 15)
    # bleuscore has neither sacrebleu's smoothing nor its effective order.
    plain = functools.partial(_score, "bleu:smooth_method=none,effective_order=false")
    ours, result = best_time(plain, *texts, repeats=15)
    theirs, segments = best_time(
        lambda h, r: [_bleuscore([a], [[b]]) for a, b in zip(h, r, strict=True)], *texts
    )
    _require_equal(result.segments, segments)
    yield speedup(f"segment {work}", "bleuscore", ours, theirs, 15)


def _chrf(*texts: list[str]) -> Iterator[Figure]:
    ours, result = best_time(functools.partial(_score, "chrf"), *texts, repeats=15)
    theirs, scores = best_time(
        lambda h, r: fastchrf.pairwise_chrf([[a] for a in h], [[b] for b in r]), *texts, repeats=3
    )
    _require_equal(result.segments, np.ravel(scores))
    yield speedup(f"chrF, {len(texts[0]):,} sentences", "fastchrf", ours, theirs, 4)


def _ter(*texts: list[str]) -> Figure:
    ours, result = best_time(functools.partial(_score, "ter"), *texts, repeats=15)
    by_sentence = functools.partial(_sentence_scores, sacrebleu.TER())
    theirs, segments = time_sacrebleu(by_sentence, *texts)
    _require_equal(result.segments, segments)
    return speedup(f"TER, {len(texts[0]):,} sentences", "sacrebleu", ours, theirs, 50)


def _matrix(kind: str, *texts: list[str]) -> Figure:
    ours, matrix = best_time(
        lambda h, r: ENGINE.pairwise(hypotheses=h, references=r, metric="chrf"), *texts
    )
    theirs, peer = best_time(lambda h, r: fastchrf.pairwise_chrf([h], [r])[0], *texts, repeats=2)
    _require_equal(matrix, peer)
    work = f"{_CANDIDATES} × {_CANDIDATES} chrF matrix, {kind}"
    return speedup(work, "fastchrf", ours, theirs, 10)


def _rivals() -> list[str]:
    """Several systems' versions of the same few sentences, which overlap as MBR samples do."""
    rows = sorted(read_judgments("wmt21-news-mqm-zhen"), key=lambda row: row["item"])
    return list(dict.fromkeys(row["hypothesis"] for row in rows))[:_CANDIDATES]


def _score(spec: str, hypotheses: list[str], references: list[str]) -> Result:
    return ENGINE.score(hypotheses=hypotheses, references=references, metrics=[spec])[spec]


def _bleuscore(hypotheses: list[str], references: list[list[str]]) -> float:
    return 100 * bleuscore.compute(references, hypotheses, 4, False, "closest")["bleu"]


def _sentence_scores(metric: Any, hypotheses: list[str], references: list[str]) -> list[float]:
    pairs = zip(hypotheses, references, strict=True)
    return [metric.sentence_score(text, [reference]).score for text, reference in pairs]


def time_sacrebleu(work: Callable[..., Any], *texts: list[str]) -> tuple[float, Any]:
    def forget() -> None:
        for tokenizer in Tokenizer13a, TokenizerRegexp, TokenizerZh, TercomTokenizer:
            tokenizer.__call__.cache_clear()

    return best_time(work, *texts, repeats=1, reset=forget)


def _require_equal(ours: Any, theirs: Any) -> None:
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
