"""What word matching says about a pair: `paraeval-mt++` word by word, and chrF."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.alignment.aligner import Prepared
from paraeval.alignment.matches import LITERAL, VARIANT
from paraeval.arrays import Floats, Ints
from paraeval.grading import columns as column
from paraeval.grading.grades import Grades
from paraeval.languages.identification import plain_language
from paraeval.metrics.contract import Pairing
from paraeval.metrics.plus import PlusMT
from paraeval.metrics.standard.chrf import Chrf
from paraeval.text.batch import Batch
from paraeval.text.spans import character_spans

_COPIED = [
    column.RARITY,
    column.IS_FUNCTION,
    column.REPEATS,
    column.ISOLATED,
    column.OUT_OF_CONTEXT,
    column.SHARED_LETTERS,
    column.FAULT_SIZE,
    column.UNSEEN_BIGRAM,
    column.WRONG_CASE,
    column.MISSING_MARK,
    column.JUNK_MARKS,
]
_FLOOR = 0.02
"""Keeps the logarithm of a score of 0 finite."""
_FREE_STRETCH = math.log(2)
"""A hypothesis forfeits nothing from half the length of its reference to twice that."""
_AMPLE_OVERLAP = 0.5
"""With this much precision and recall, two texts are in one language whatever they seem to be."""


class Terms(NamedTuple):
    """One text's words and numbers."""

    spans: Ints  # [terms, 2], in characters
    features: Floats  # [terms + 1, features]; the last row, of zeros, is for punctuation

    def at(self, spans: Ints) -> Floats:
        """The features of the term in which each of [tokens, 2] spans ends."""
        places = self.spans[:, 1].searchsorted(spans[:, 1])
        is_inside = np.append(self.spans[:, 0], np.inf)[places] < spans[:, 1]
        return self.features[np.where(is_inside, places, -1)]


class Lexical(NamedTuple):
    hypothesis: Terms
    reference: Terms
    costs: Floats
    """Measures of the whole pair that are 0 for equal texts, and rise as they differ."""
    forfeit: float
    """A cost for the wrong language or length. Judged sets have too few such outputs to fit it."""


class _Text(NamedTuple):
    """What is needed of one text, whichever texts it is paired with."""

    whole: str
    spans: Ints  # [terms, 2], in characters
    log_length: float


def match_words(
    fast: PlusMT, hypotheses: Batch, references: Batch, pairs: Sequence[tuple[int, int]]
) -> Iterator[Lexical]:
    """Yield the findings for each pair of places."""
    if not pairs:
        return
    left, right = fast.prepare(hypotheses), fast.prepare(references)
    rows, columns = np.array(pairs, np.int64).T.copy()
    own, theirs = _texts(hypotheses, left, rows), _texts(references, right, columns)
    language_of = functools.cache(plain_language)
    for (one, other), chrf in zip(pairs, _chrf(hypotheses, references, rows, columns), strict=True):
        hypothesis, reference = own[one], theirs[other]
        graded = fast.grade(left, one, right, other)
        both = graded.hypothesis, graded.reference
        # A text of punctuation alone has no precision or recall, so chrF stands in.
        shares = [np.average(g.credits, weights=g.weights) if len(g.seen) else chrf for g in both]
        sides = list(map(_terms, (hypothesis.spans, reference.spans), both))
        stretch, overlap = hypothesis.log_length - reference.log_length, sum(shares) / 2
        forfeit = 2 * max(abs(stretch) - _FREE_STRETCH, 0)
        if overlap < _AMPLE_OVERLAP:
            found = language_of(hypothesis.whole)
            if found not in (None, fast.text_language) and found != language_of(reference.whole):
                forfeit += 2 * math.log(_AMPLE_OVERLAP / max(overlap, _FLOOR))
        yield Lexical(sides[0], sides[1], _costs(np.array([*shares, chrf]), stretch), forfeit)


def _texts(batch: Batch, prepared: Prepared, places: Ints) -> dict[int, _Text]:
    words, texts = prepared.terms.words(), batch.texts
    return {
        place: _Text(texts[place], character_spans(batch, place, words), _log_length(texts[place]))
        for place in set(places.tolist())
    }


def _chrf(hypotheses: Batch, references: Batch, rows: Ints, columns: Ints) -> Floats:
    """Of each pair of places, from 0 to 1."""
    chrf, pairing = Chrf(name="chrf"), Pairing(rows, columns, np.arange(len(rows) + 1))
    statistics = chrf.compare(chrf.prepare(hypotheses), chrf.prepare(references), pairing)
    return chrf.segment_scores(statistics) / 100


def _terms(spans: Ints, grades: Grades) -> Terms:
    seen = grades.seen
    features = np.zeros((len(seen) + 1, 5 + len(_COPIED)))
    own, tiers = features[:-1], seen[:, column.TIER]
    own[:, 0], own[:, 1], own[:, 2] = 1, np.log1p(grades.weights), grades.credits
    own[:, 3], own[:, 4] = tiers == LITERAL, tiers == VARIANT
    own[:, 5:] = np.minimum(seen[:, _COPIED], 2)
    return Terms(spans, features)


def _costs(scores: Floats, stretch: float) -> Floats:
    """`scores` are precision, recall and chrF. Their logarithms take unrelated texts near 0."""
    logarithms = np.log((1 + _FLOOR) / (scores + _FLOOR))
    return np.concatenate([1 - scores, logarithms, np.maximum([stretch, -stretch], 0)])


def _log_length(text: str) -> float:
    """Of letters and digits only, so that spaces and invisible characters cannot pad a text."""
    return math.log(sum(map(str.isalnum, text)) + 10)
