"""The similarity measures of the UCD system (Stokes and Newman 2005, section 5).

The paper names the measures and gives no formulas, so their details are ours. Model files name
them, so a definition must not change.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.languages import language_facts
from paraeval.metrics.contract import Metric, Pairing
from paraeval.metrics.specs import parse_metric
from paraeval.metrics.support.recognisers.recogniser import Pairs
from paraeval.metrics.support.recognisers.relatedness import STRONG, Relatedness
from paraeval.runtime.resources import LOCAL
from paraeval.terms.stems import stem_word
from paraeval.text.batch import Batch
from paraeval.text.wordnet import open_wordnet
from paraeval.text.words import spell_words

_ROUGES = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeW")
FEATURES = (
    *_ROUGES,
    *("cosine", "wordnet", "verb_synonyms", "verb_antonyms", "lsi", "verb_contradiction"),
)

_ENGLISH = language_facts("en")
_STOP_WORDS = _ENGLISH.function_words | _ENGLISH.negations
_NEGATION_REACH = 3
_relatedness = functools.lru_cache(maxsize=1)(Relatedness)


class Knowledge(NamedTuple):
    """What training takes from VerbOcean and from the news."""

    synonyms: Mapping[str, frozenset[str]]
    antonyms: Mapping[str, frozenset[str]]
    vectors: Mapping[str, Floats]
    """Each stem's place in the latent space, times its inverse document frequency."""


class _Word(NamedTuple):
    spelling: str
    stem: str
    verb: str | None
    """Its base form, if WordNet knows it as a verb. There is no tagger."""
    is_negated: bool


def content_stems(words: list[str]) -> list[str]:
    return [stem_word(word, "en") for word in words if word not in _STOP_WORDS]


def measure(knowledge: Knowledge, texts: Batch, hypotheses: Batch, pairs: Pairs) -> Floats:
    """Return [pairs, FEATURES]."""
    pairing = Pairing(pairs.hypotheses, pairs.texts, np.arange(len(pairs.texts) + 1))
    rouges = [
        rouge.segment_scores(
            rouge.compare(rouge.prepare(hypotheses), rouge.prepare(texts), pairing)
        )
        for rouge in _rouges()
    ]
    left, right = texts.shared(_read), hypotheses.shared(_read)
    rest = [list(_compare(knowledge, left[t], right[h])) for t, h in zip(*pairs, strict=True)]
    return np.column_stack([*rouges, rest])


@functools.cache
def _rouges() -> list[Metric[Any]]:
    options = "stem=true,value=precision,split=newline"  # As saved models were trained.
    return [parse_metric(f"{name}:{options}", LOCAL) for name in _ROUGES]


def _read(batch: Batch) -> list[list[_Word]]:
    """Return each text's content words."""
    morphy = open_wordnet().morphy
    return [
        [
            _Word(word, stem_word(word, "en"), morphy(word, "v"), _follows_negation(words, at))
            for at, word in enumerate(words)
            if word not in _STOP_WORDS
        ]
        for words in spell_words(batch.texts)
    ]


def _follows_negation(words: list[str], at: int) -> bool:
    return not _ENGLISH.negations.isdisjoint(words[max(0, at - _NEGATION_REACH) : at])


def _compare(knowledge: Knowledge, text: list[_Word], hypothesis: list[_Word]) -> Iterator[float]:
    """Yield the features after ROUGE."""
    counts = [Counter(word.stem for word in side) for side in (text, hypothesis)]
    stems = sorted(counts[0] | counts[1])
    yield _cosine(*(np.array([side[stem] for stem in stems], float) for side in counts))

    between, said = _relatedness(open_wordnet()).between, {word.spelling for word in text}
    nearest = [
        STRONG
        if word.stem in counts[0]
        else max((between(word.spelling, s) for s in said), default=0)
        for word in hypothesis
    ]
    yield sum(nearest) / (STRONG * max(len(nearest), 1))

    known, claimed = ({word.verb for word in side if word.verb} for side in (text, hypothesis))
    for related in (knowledge.synonyms, knowledge.antonyms):
        found = [verb for verb in claimed - known if not known.isdisjoint(related.get(verb, ()))]
        yield len(found) / max(len(claimed), 1)

    vectors = [
        [knowledge.vectors[s] * n for s, n in c.items() if s in knowledge.vectors] for c in counts
    ]
    yield _cosine(*(np.sum(side, axis=0) for side in vectors)) if all(vectors) else 0.0
    yield _contradictions(knowledge, text, hypothesis)


def _cosine(one: Floats, other: Floats) -> float:
    norms = math.sqrt((one @ one) * (other @ other))
    return float(one @ other) / norms if norms else 0.0


def _contradictions(knowledge: Knowledge, text: list[_Word], hypothesis: list[_Word]) -> int:
    """Count the clashing verbs in a longest common subsequence in which related verbs pair up."""
    # Each cell holds a subsequence's length and its clashes, negated so that fewer is better.
    row = [(0, 0)] * (len(text) + 1)
    for word in hypothesis:
        alike, opposite = (
            related.get(word.verb or "", ()) for related in (knowledge.synonyms, knowledge.antonyms)
        )
        above, row = row, [(0, 0)]
        for at, other in enumerate(text):
            best = max(row[at], above[at + 1])
            is_same = word.stem == other.stem or (word.verb and word.verb == other.verb)
            if is_same or other.verb in alike or other.verb in opposite:
                flips = (
                    word.is_negated + other.is_negated + (not is_same and other.verb in opposite)
                )
                best = max(best, (above[at][0] + 1, above[at][1] - bool(word.verb and flips % 2)))
            row.append(best)
    return -row[-1][1]
