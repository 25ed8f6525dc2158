"""The UCD system of Stokes and Newman (2005): a decision tree over similarity measures."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from paraeval.metrics.support.recognisers.recogniser import Account, Pairs, SlowRecogniser
from paraeval.metrics.support.recognisers.ucd_features import FEATURES, Knowledge, measure
from paraeval.stats.logistic import checked_number
from paraeval.text.batch import Batch
from paraeval.text.wordnet import open_wordnet
from paraeval_client.results.entailment import Reason

Tree = dict[str, Any]
"""As a model file holds it. A node has the `probability` of entailment among the training pairs
that reach it. Unless it is a leaf, it has a `feature`, a `threshold` and the two `BRANCHES`."""
BRANCHES = ("up_to", "above")


@dataclass(frozen=True)
class Ucd(SlowRecogniser):
    tree: Tree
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
        while feature := node.get("feature"):
            branch = node[BRANCHES[values[feature] > node["threshold"]]]
            reasons.append(Reason(feature, values[feature], _log_odds(branch) - _log_odds(node)))
            node = branch
        asked = {reason.feature for reason in reasons}
        reasons += [Reason(name, value, 0.0) for name, value in values.items() if name not in asked]
        return Account(node["probability"], reasons, [])


def ucd_from(fields: dict[str, Any], checksum: str) -> Ucd:
    """Read the fields of a model file."""
    _check_tree(fields["tree"])
    return Ucd(fields["tree"], knowledge_from(fields), checksum)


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


def _check_tree(node: Tree) -> None:
    if not 0 < checked_number(node["probability"]) < 1:
        raise ValueError("a node's probability must lie between 0 and 1")
    if "feature" in node:
        if node["feature"] not in FEATURES:
            raise ValueError(f"the feature {node['feature']!r} is unknown to this release")
        checked_number(node["threshold"])
        for branch in BRANCHES:
            _check_tree(node[branch])


def _log_odds(node: Tree) -> float:
    return math.log(node["probability"] / (1 - node["probability"]))
