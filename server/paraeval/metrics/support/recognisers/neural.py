"""A Hugging Face model for natural language inference."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.metrics.support.recognisers.recogniser import Account, Pairs, SlowRecogniser
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import Pretrained
from paraeval.text.batch import Batch
from paraeval.text.claims import claim_spans
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.entailment import Finding, Reason
from paraeval_client.results.scores import Span

_ENTAILMENT = re.compile(r"entail(s|ed|ment)?", re.IGNORECASE)
_LEAST_PASSAGE = 64
"""The tokens that a hypothesis must leave for the text."""
_SHORT_TEXT, _EVIDENCE_SENTENCES = 6, 3
"""A text of more sentences than the first is cut down to the second, for each claim."""
_COVERED_WEIGHT = 0.1


class _Passage(NamedTuple):
    """What the model reads at once: a claim of a pair's hypothesis, and some of the pair's text."""

    pair: int
    claim: Span
    parts: list[Span]
    ids: tuple[Ints, Ints]


class Neural(SlowRecogniser):
    """Inference models learn from single sentences, and reject most hypotheses of several.

    So each claim of a hypothesis is judged by itself, and the least entailed one decides. Evidence
    too long for the model is read in overlapping passages, of which the most entailing decides.
    """

    def __init__(self, source: Path) -> None:
        self._model = Encoder(Pretrained(source.as_posix(), classifier=True))
        self._labels = self._model.labels
        entailing = [at for at, name in enumerate(self._labels) if _ENTAILMENT.fullmatch(name)]
        if len(entailing) != 1 or len(self._labels) < 2:
            raise InputError(
                f"{source} has the labels {', '.join(self._labels)}; id2label in its config.json "
                "must name one of several `entailment`"
            )
        self._entailment = entailing[0]

    @property
    def settings(self) -> dict[str, object]:
        model = self._model.checksum
        return {"recogniser": "neural", "model": model, "marks": "text", "unit": "claim"}

    def accounts(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> list[Account]:
        worded = self.have_words(texts, hypotheses, pairs)
        passages = [
            passage
            for pair, (text, hypothesis) in enumerate(zip(*pairs, strict=True))
            if worded[pair]
            for passage in self._passages(pair, texts.texts[text], hypotheses.texts[hypothesis])
        ]
        verdicts = self._model.classify([passage.ids for passage in passages]).tolist()
        by_claim: list[dict[Span, Account]] = [{} for _ in worded]
        for (pair, claim, parts, _), shares in zip(passages, verdicts, strict=True):
            best = by_claim[pair].get(claim)
            if best is None or shares[self._entailment] >= best.probability:
                by_claim[pair][claim] = Account(
                    shares[self._entailment],
                    list(map(Reason, self._labels, shares)),
                    [Finding("passage", claim, part) for part in parts],
                )
        return [
            min(claims.values(), key=lambda each: each.probability, default=Account(0.0, [], []))
            for claims in by_claim
        ]

    def _passages(self, pair: int, text: str, hypothesis: str) -> Iterator[_Passage]:
        [(ids, spans)] = self._model.tokenizer.split([text])
        # A token's span can begin with the space before it, so its end says where it belongs.
        starts = [start for start, _ in claim_spans(text)[1:]]
        sentences = np.searchsorted(starts, spans[:, 1])
        claims = _claims(hypothesis)
        for claim in claims:
            [(claimed, _)] = self._model.tokenizer.split([claim.text])
            # More sentences often make a model miss what the first says, so add them in turn.
            best = _best_sentences(ids, sentences, claimed)
            premises = [np.isin(sentences, best[:count]) for count in range(1, len(best) + 1)]
            if len(starts) < _SHORT_TEXT:
                whole = [np.ones(len(ids), np.bool_)]
                premises = whole + premises[:1] if starts and len(claims) > 1 else whole
            for kept in self._windows(premises, claim, len(claimed)):
                runs = np.split(kept, np.flatnonzero(np.diff(kept) > 1) + 1)
                bounds = [(int(spans[run[0], 0]), int(spans[run[-1], 1])) for run in runs]
                parts = [Span(start, end, text[start:end]) for start, end in bounds]
                yield _Passage(pair, claim, parts, (ids[kept], claimed))

    def _windows(self, premises: list[Bools], claim: Span, claim_tokens: int) -> Iterator[Ints]:
        """Cut each choice of the text's tokens into runs that fit beside the claim."""
        taken = claim_tokens + self._model.tokenizer.marks(2)
        size = self._model.room - taken
        for tokens in map(np.flatnonzero, filter(np.any, premises)):
            if size < min(len(tokens), _LEAST_PASSAGE):
                raise LimitError(
                    f"the sentence that begins {claim.text[:40]!r} has {taken:,} tokens, and the "
                    f"model can take {self._model.room - _LEAST_PASSAGE:,}; split it up"
                )
            last = max(0, len(tokens) - size)
            for first in [*range(0, last, max(1, (size + 1) // 2)), last]:
                yield tokens[first : first + size]


def _claims(hypothesis: str) -> list[Span]:
    bounds = claim_spans(hypothesis) or [(0, len(hypothesis))]
    return [Span(start, end, hypothesis[start:end]) for start, end in bounds]


def _best_sentences(ids: Ints, sentences: Ints, claimed: Ints) -> list[int]:
    """Pick sentences greedily to cover the claim's tokens. `sentences` has each token's."""
    shared = np.isin(ids, claimed)
    owners, tokens = np.unique([sentences[shared], ids[shared]], axis=1)
    _, tokens, counts = np.unique(tokens, return_inverse=True, return_counts=True)
    weights = 1 / counts  # A token that many sentences have says little.
    chosen: list[int] = []
    for _ in range(_EVIDENCE_SENTENCES):
        gains = np.bincount(owners, weights[tokens], sentences.max(initial=0) + 1).astype(float)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        weights[tokens[owners == chosen[-1]]] *= _COVERED_WEIGHT
    return chosen
