"""How well the words' credits, and the flags of an explanation, find the raters' error spans."""

import random

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor

from paraeval.metrics.deep.translation.evidence import LIKELY
from paraeval.metrics.deep.translation.metric import fast_metric
from paraeval.runtime.resources import LOCAL
from paraeval.text.batch import Batch
from tools.fits.deep_translation.examples import overlaps
from tools.fits.deep_translation.training import Pool

_ROWS = 500


def word_table(pool: Pool, head: dict[str, Tensor], name: str) -> np.ndarray:
    """Return [words, 4]: whether it is marked, each metric's lost credit, and its predicted risk.

    The words are those of `paraeval-mt++`, so that both metrics are judged on the same ones.
    """
    examples, table = pool.sets[name], []
    bounds = examples.token_offsets[examples.piece_offsets]
    for place in random.Random(0).sample(range(len(examples.rows)), _ROWS):
        row, pair = examples.rows[place], examples.pairs[place]
        with torch.no_grad():
            verdict = pool.judge(head, pool.pairs[name][[place]])[1]
        weights, faults = verdict.weights.numpy(), verdict.faults.numpy()
        risks, tokens = verdict.odds.sigmoid().numpy(), slice(*bounds[pair : pair + 2])
        is_own, spans = examples.features[tokens, -1] == 0, examples.spans[tokens]
        texts = Batch([row.hypothesis]), Batch([row.reference])
        for word in fast_metric(LOCAL, row.language).evidence(*texts).words:
            ends = word.span.start, word.span.end
            if word.side == "hypothesis" and (own := is_own & overlaps(spans, (ends,))).any():
                is_marked = overlaps(np.array([ends]), row.errors)[0]
                lost = np.average(faults[own], weights=weights[own])
                table.append([is_marked, 1 - word.credit, lost, risks[own].mean()])
    return np.array(table)


def span_figures(pool: Pool, head: dict[str, Tensor], name: str) -> str:
    is_marked, fast, deep, risks = word_table(pool, head, name).T
    found = is_marked[risks >= LIKELY]
    areas = " | ".join(f"{roc_auc_score(is_marked, lost):.2f}" for lost in (fast, deep))
    flags = f"{found.mean():.0%} | {found.sum() / is_marked.sum():.0%}"
    return f"{is_marked.mean():.0%} | {areas} | {flags}"
