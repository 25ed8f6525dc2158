"""What word matching says about a pair: `paraeval-mt++` word by word, and chrF."""

import functools
import math
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.alignment.aligner import Prepared
from paraeval.alignment.matches import LITERAL, VARIANT
from paraeval.arrays import Floats, Ints
from paraeval.grading import columns as column
from paraeval.grading.grades import Grades
from paraeval.languages.codes import COMMON_SCRIPTS, Tag
from paraeval.languages.identification import own_language, plain_language
from paraeval.metrics.contract import Pairing
from paraeval.metrics.plus import PlusMT
from paraeval.metrics.standard.chrf import Chrf
from paraeval.text.batch import Batch
from paraeval.text.spans import character_spans
from paraeval_client.samples import SAMPLE_CHARACTERS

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
FLOOR = 0.02
"""Keeps the logarithm of a score of 0 finite."""
_FREE_STRETCH = math.log(2)
"""A hypothesis forfeits nothing from half the length of its reference to twice that."""
_AMPLE_OVERLAP = 0.5
"""With this much precision and recall, two texts are in one language whatever they seem to be."""
_FREE_STRETCH_OF_SOURCE = math.log(2.5)
_KINDRED_CHRF = 0.8
"""A translation into a close language may have this chrF against its source. More is a copy."""
_FEWEST_TO_TRANSLATE = 4
"""A source of fewer words may be a name, which is rightly copied."""
_UNTRANSLATED = 3.0
"""The forfeit for a copy of the source or the wrong language. It leaves a twentieth."""
_LETTERS_PER_WIDE_SIGN = 2.5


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
    overlaps: Floats
    """Precision, recall and chrF, from 0 to 1. Against a source there are none."""
    stretches: Floats
    """The logarithms of how much longer and how much shorter the hypothesis is. Likewise."""
    forfeit: float
    """A cost for the wrong language or length. Judged sets have too few such outputs to fit it."""


class _Text(NamedTuple):
    """What is needed of one text, whichever texts it is paired with."""

    whole: str
    spans: Ints  # [terms, 2], in characters
    log_length: float


class _Matched(NamedTuple):
    hypothesis: _Text
    reference: _Text
    terms: tuple[Terms, Terms]
    overlaps: Floats  # precision, recall and chrF

    @property
    def stretch(self) -> float:
        return self.hypothesis.log_length - self.reference.log_length


Places = Sequence[tuple[int, int]]


def match_words(
    fast: PlusMT, hypotheses: Batch, references: Batch, pairs: Places
) -> Iterator[Lexical]:
    """Yield the findings for each pair of places."""
    language_of = functools.cache(plain_language)
    for pair in _matched(fast, hypotheses, references, pairs):
        forfeit, overlap = 2 * max(abs(pair.stretch) - _FREE_STRETCH, 0), pair.overlaps[:2].mean()
        if overlap < _AMPLE_OVERLAP:
            found = language_of(pair.hypothesis.whole)
            if found not in (None, fast.text_language, language_of(pair.reference.whole)):
                forfeit += 2 * math.log(_AMPLE_OVERLAP / max(overlap, FLOOR))
        stretches = np.maximum([pair.stretch, -pair.stretch], 0)
        yield Lexical(*pair.terms, pair.overlaps, stretches, forfeit)


def match_to_sources(
    fast: PlusMT, hypotheses: Batch, sources: Batch, pairs: Places, target: Tag | None
) -> Iterator[Lexical]:
    """As `match_words`. What matches across languages is names, numbers and untranslated words."""
    language_of = functools.cache(plain_language)
    for pair in _matched(fast, hypotheses, sources, pairs):
        hypothesis, source, _, (_, _, chrf) = pair
        # A rarer language is too often taken for its neighbours.
        if target and target.code in COMMON_SCRIPTS and not target.unusual_script:
            is_astray = bool(own_language(hypothesis.whole[:SAMPLE_CHARACTERS], target))
        else:
            found = language_of(hypothesis.whole)
            is_astray = found is not None and found == language_of(source.whole)
        copied = max(chrf - _KINDRED_CHRF, 0) / (1 - _KINDRED_CHRF)
        copied *= len(source.spans) >= _FEWEST_TO_TRANSLATE
        forfeit = 2 * max(abs(pair.stretch) - _FREE_STRETCH_OF_SOURCE, 0)
        forfeit += _UNTRANSLATED * max(is_astray, copied)
        yield Lexical(*pair.terms, np.empty(0), np.empty(0), forfeit)


def _matched(
    fast: PlusMT, hypotheses: Batch, references: Batch, pairs: Places
) -> Iterator[_Matched]:
    if not pairs:
        return
    left, right = fast.prepare(hypotheses), fast.prepare(references)
    rows, columns = np.array(pairs, np.int64).T.copy()
    own, theirs = _texts(hypotheses, left, rows), _texts(references, right, columns)
    for (one, other), chrf in zip(pairs, _chrf(hypotheses, references, rows, columns), strict=True):
        graded = fast.grade(left, one, right, other)
        both = graded.hypothesis, graded.reference
        # A text of punctuation alone has no precision or recall, so chrF stands in.
        shares = [np.average(g.credits, weights=g.weights) if len(g.seen) else chrf for g in both]
        terms = _terms(own[one].spans, both[0]), _terms(theirs[other].spans, both[1])
        yield _Matched(own[one], theirs[other], terms, np.array([*shares, chrf]).clip(max=1))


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


def _log_length(text: str) -> float:
    """Of letters and digits only, so that spaces and invisible characters cannot pad a text."""
    widths = list(map(unicodedata.east_asian_width, filter(str.isalnum, text)))
    return math.log(len(widths) + (_LETTERS_PER_WIDE_SIGN - 1) * widths.count("W") + 10)
