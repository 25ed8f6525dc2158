"""The UCD system of Stokes and Newman (2005): a decision tree over similarity measures."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from paraeval.metrics.support.recognisers.recogniser import (
    Account,
    Pairs,
    SlowRecogniser,
)
from paraeval.metrics.support.recognisers.ucd_features import FEATURES, Knowledge, measure
from paraeval.stats.logistic import checked_number
from paraeval.text.batch import Batch
from paraeval.text.wordnet import open_wordnet
from paraeval_client.results.entailment import Reason


class Node(NamedTuple):
    probability: float
    """Of entailment among the training pairs that reach it, and never 0 or 1."""
    feature: str = ""
    threshold: float = 0.0
    branches: "tuple[Node, ...]" = ()
    """For values up to the threshold, and above it. A leaf has none."""


@dataclass(frozen=True)
class Ucd(SlowRecogniser):
    tree: Node
    knowledge: Knowledge
    checksum: str

    @property
    def settings(self) -> dict[str, object]:
        return {"recogniser": "ucd", "model": self.checksum, "wordnet": open_wordnet().edition}

    def accounts(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> list[Account]:
        features = measure(self.knowledge, texts, hypotheses, pairs).tolist()
        worded = self.have_words(texts, hypotheses, pairs)
        return [
            self._descend(dict(zip(FEATURES, row, strict=True)))
            if has_words
            else Account(0.0, [], [])
            for row, has_words in zip(features, worded, strict=True)
        ]

    def _descend(self, values: dict[str, float]) -> Account:
        """The reasons are the tests on the way down, and then the features that none asked for."""
        node, reasons = self.tree, []
        while node.branches:
            value = values[node.feature]
            branch = node.branches[value > node.threshold]
            reasons.append(Reason(node.feature, value, _log_odds(branch) - _log_odds(node)))
            node = branch
        asked = {reason.feature for reason in reasons}
        reasons += [Reason(name, value, 0.0) for name, value in values.items() if name not in asked]
        return Account(node.probability, reasons, [])


def ucd_from(fields: dict[str, Any], checksum: str) -> Ucd:
    """Read the fields of a model file."""
    return Ucd(_node_from(fields["tree"]), knowledge_from(fields), checksum)


def knowledge_from(fields: dict[str, Any]) -> Knowledge:
    vectors = np.array(list(fields["index"].values()), float)
    if vectors.ndim != 2:
        raise ValueError("its index must give each stem a list of numbers")
    checked_number(float(np.abs(vectors).max()))
    index = dict(zip(fields["index"], vectors, strict=True))
    return Knowledge(_both_ways(fields["synonyms"]), _both_ways(fields["antonyms"]), index)


def _both_ways(listed: dict[str, list[str]]) -> dict[str, frozenset[str]]:
    related = defaultdict(set)
    for verb, others in listed.items():
        for other in others:
            related[verb].add(other)
            related[other].add(verb)
    return {verb: frozenset(others) for verb, others in related.items()}


def _node_from(fields: dict[str, Any]) -> Node:
    if not 0 < (probability := checked_number(fields["probability"])) < 1:
        raise ValueError("a node's probability must lie between 0 and 1")
    if "feature" not in fields:
        return Node(probability)
    if fields["feature"] not in FEATURES:
        raise ValueError(f"the feature {fields['feature']!r} is unknown to this release")
    branches = _node_from(fields["up_to"]), _node_from(fields["above"])
    return Node(probability, fields["feature"], checked_number(fields["threshold"]), branches)


def _log_odds(node: Node) -> float:
    return math.log(node.probability / (1 - node.probability))
