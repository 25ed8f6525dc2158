"""How well redundancy finds the content units that people marked in both of two summaries."""

import random
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

import paraeval
from paraeval.metrics.support.recognisers.ucd_features import content_stems
from paraeval.text.words import spell_words
from tools.datasets.files import read_judgments

Row = dict[str, Any]


class Agreement(NamedTuple):
    found: float
    """The share of pairs with a unit in common in which some repetition is found."""
    false_alarms: float
    """The same for summaries of different articles."""
    precision: float
    """Of the units taken to be in both summaries: those whose words are mostly in shared spans."""
    recall: float
    base_rate: float
    """The share of units that people marked in both."""


def agreement(pairs_per_article: int) -> Agreement:
    articles, draw = defaultdict(list), random.Random(0)
    for row in read_judgments("realsumm"):
        articles[row["item"]].append(row)
    groups = list(articles.values())
    marked, taken, found = [], [], []
    for first, second in (draw.sample(rows, 2) for rows in groups * pairs_per_article):
        shared = _shared_stems(first, second)
        both = np.logical_and(first["unit_labels"], second["unit_labels"])
        marked += both.tolist()
        units = [set(content_stems(words)) for words in spell_words(first["units"])]
        taken += [2 * len(unit & shared) > len(unit) for unit in units]
        found += [bool(shared)] * bool(both.any())
    strangers = (map(draw.choice, draw.sample(groups, 2)) for _ in groups * pairs_per_article)
    alarms = [bool(_shared_stems(*pair)) for pair in strangers]
    hits = np.logical_and(marked, taken).sum()
    return Agreement(
        np.mean(found), np.mean(alarms), hits / sum(taken), hits / sum(marked), np.mean(marked)
    )


def _shared_stems(first: Row, second: Row) -> set[str]:
    documents = [first["hypothesis"], second["hypothesis"]]
    repetitions = paraeval.redundancy(documents=documents, scope="across").repetitions
    spans = [span.first.text for each in repetitions for span in each.shared]
    return set(content_stems(spell_words([" ".join(spans)])[0]))
