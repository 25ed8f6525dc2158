"""How well the flags of an explanation find the raters' error spans, and their severity."""

import random

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor

from paraeval.text.batch import Batch
from paraeval.text.spans import character_spans
from paraeval.text.words import find_words
from tools.datasets.translations import Span
from tools.fits.deep_translation.examples import overlaps
from tools.fits.deep_translation.pool import Pool

_ROWS = 500


def word_table(pool: Pool, head: dict[str, Tensor], name: str) -> np.ndarray:
    """Return [words, 4]: whether it is marked, and as major, and the head's chances of both."""
    examples, table = pool.sets[name], []
    bounds, count = examples.token_offsets[examples.piece_offsets], len(examples.rows)
    for place in random.Random(0).sample(range(count), min(_ROWS, count)):
        row, pair = examples.rows[place], examples.pairs[place]
        with torch.no_grad():
            verdict = pool.judge(head, pool.pairs[name][[place]])[1]
        chances = torch.stack([verdict.odds, verdict.gravity], 1).sigmoid().numpy()
        tokens, text = slice(*bounds[pair : pair + 2]), Batch([row.translation])
        is_own, words = (
            examples.features[tokens, -1] == 0,
            character_spans(text, 0, find_words(text)),
        )
        marked = overlaps(words, row.errors), overlaps(words, [x for x in row.errors if x.major])
        for word, *marks in zip(words, *marked, strict=True):
            if (own := is_own & overlaps(examples.spans[tokens], [Span(*word, False)])).any():
                table.append([*marks, *chances[own].mean(axis=0)])
    return np.array(table)


def span_figures(pool: Pool, head: dict[str, Tensor], threshold: float, name: str) -> str:
    is_marked, is_major, risks, gravities = word_table(pool, head, name).T
    flags, area = risks >= threshold, roc_auc_score(is_marked, risks)
    right = flags & (is_marked > 0)
    agreed = (is_major == (gravities >= 0.5))[right].mean()
    shares = (
        right.sum() / flags.sum(),
        right.sum() / is_marked.sum(),
        agreed,
        is_major[right].mean(),
    )
    return f"{is_marked.mean():.0%} | {area:.2f} | " + " | ".join(f"{x:.0%}" for x in shares)
