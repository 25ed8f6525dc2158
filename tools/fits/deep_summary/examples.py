"""Judged summaries as the head sees them, with people's labels carried over to words."""

import functools
import json
import random
import shelve
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import paraeval
from paraeval.arrays import Floats
from paraeval.metrics.deep.summary import DeepSummary
from paraeval.metrics.deep.summary.features import Sentence, read_sentences
from paraeval.metrics.deep.summary.inference import Answer, Question, ask
from paraeval.metrics.deep.summary.words import Side, match_words
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import INFERENCE
from paraeval.runtime.cache import cache_folder
from paraeval.text.batch import Batch
from tools.datasets.files import read_judgments
from tools.datasets.judged import SUMMARIES

METRIC = DeepSummary(name="paraeval-summ-deep")


class Item(NamedTuple):
    """All the summaries of one article."""

    human: Floats  # [summaries]
    baseline: Floats  # [summaries], the scores of `paraeval-summ++`
    sides: list[Side]
    """Each summary's references in turn, and then, if F is judged, their hypotheses."""
    sentences: list[Sentence]
    masses: Floats | None
    """[the reference's words], how much of people's units each word makes up."""
    labels: Floats | None
    """[summaries, the reference's words], the share of that which people found conveyed."""


@functools.cache
def encoder() -> Encoder:
    return Encoder(INFERENCE._replace(precision="bfloat16"))


def read_items(name: str, count: int | None = None) -> list[Item]:
    """Read a seeded sample of a set's articles. The cache folder keeps the model's answers."""
    rows, source = read_judgments(name), SUMMARIES[name]
    articles = sorted({row["item"] for row in rows})
    random.Random(0).shuffle(articles)
    store = cache_folder("pyramid-answers")
    store.mkdir(parents=True, exist_ok=True)
    items = []
    for article in articles[:count]:
        own = [row for row in rows if row["item"] == article]
        summaries = Batch([row["hypothesis"] for row in own])
        targets = Batch(own[0]["references"])
        pairs = [(one, other) for one in range(len(own)) for other in range(len(targets))]
        matched = list(match_words(METRIC.fast, summaries, targets, pairs))
        facing = [(reference, hypothesis.text) for hypothesis, reference in matched]
        if source.value == "f":
            facing += [(hypothesis, reference.text) for hypothesis, reference in matched]
        asking = functools.partial(_ask_once, store / f"{name}-{article}")
        sentences = list(read_sentences(asking, facing))
        masses = labels = None
        if "units" in own[0]:
            shares = _unit_shares(Batch(own[0]["units"]), targets)
            masses = shares.sum(axis=0)
            labels = [row["unit_labels"] for row in own] @ shares / np.where(masses, masses, 1)
        human = np.array([row["human"][source.human] for row in own])
        [result] = paraeval.score(
            hypotheses=summaries.texts,
            references=[targets.texts] * len(own),
            metrics=[f"paraeval-summ++:value={source.value},language=en"],
        ).values()
        baseline = np.array(result.segments)
        items.append(Item(human, baseline, [side for side, _ in facing], sentences, masses, labels))
    return items


def _unit_shares(units: Batch, reference: Batch) -> Floats:
    """Return [units, the reference's words]. A unit is shared among the words aligned to it."""
    matched = match_words(METRIC.fast, units, reference, [(at, 0) for at in range(len(units))])
    weights = np.array([side.weights * (side.partners >= 0) for _, side in matched])
    totals = weights.sum(axis=1, keepdims=True)
    shares: Floats = weights / np.where(totals, totals, 1)
    return shares


def _ask_once(shelf: Path, asked: list[Question]) -> Iterator[tuple[Question, Answer]]:
    with shelve.open(str(shelf)) as kept:
        if new := [question for question in asked if json.dumps(question) not in kept]:
            for question, answer in ask(encoder(), new):
                kept[json.dumps(question)] = answer
        yield from ((question, kept[json.dumps(question)]) for question in asked)
