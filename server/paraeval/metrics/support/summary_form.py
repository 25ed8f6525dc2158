"""Whether a text has the form of a summary at all: about the right length, and running prose.

Metrics of content can be pleased by a copy of the source or its opening, a fragment or a list of
keywords. This one is a factor for a reward: it is 1 for most real summaries, and falls for those.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.contract import ONE, Pairing
from paraeval.metrics.with_sources import SourceAndReferenceMetric
from paraeval.terms.facts import FUNCTION, KIND, STEM
from paraeval.terms.terms import read_terms
from paraeval.text.batch import Batch

CHECKS = ("length", "function_words", "phrases", "repetition", "opening")
_PRODUCT, _SEGMENTS = len(CHECKS), len(CHECKS) + 1
"""A row has the outcome of each check, and then these."""

_SHORTEST, _LONGEST = 0.4, 2.5
"""The lengths that cost nothing, as multiples of the references'."""
_STRETCH_POWER = 4
"""A power never reaches 0, so a model that writes far too much can still learn to write less."""

# The measures at which a check gives 0 and 1. It is linear between them.
_FUNCTION_WORDS = 0.25, 0.5
"""Their share, as a part of their share in the references."""
_ISOLATED = 0.7, 0.45
_REPEATED = 0.6, 0.1
_FROM_THE_OPENING = 1.05, 0.6
_OPENING = 1.2
"""How long a source's opening is, as a multiple of the summary's length."""


class Text(NamedTuple):
    stems: list[int]
    is_function: list[bool]

    @property
    def function_share(self) -> float:
        return sum(self.is_function) / len(self.stems)


class Source(NamedTuple):
    length: int
    stems: Ints
    bigrams: Ints
    """Each array is sorted, and has no value twice."""
    firsts: Ints  # [bigrams], where each first stands


@dataclass(frozen=True, kw_only=True)
class SummaryForm(SourceAndReferenceMetric[list[Text], list[Source]]):
    revision = 2

    def settings(self) -> dict[str, object]:
        lexicon = knowledge_of(None, self.tag.code).lexicon
        return self.options() | {"language": self.tag.code, "lexicon": lexicon.checksum}

    def prepare(self, batch: Batch) -> list[Text]:
        return batch.shared(_read, self.tag.code)

    def prepare_sources(self, batch: Batch) -> list[Source]:
        return batch.shared(_read_sources, self.tag.code)

    def compare_to_both(
        self,
        hypotheses: list[Text],
        references: list[Text],
        pairing: Pairing,
        sources: list[Source],
        source_places: Ints,
    ) -> Ints:
        checks = np.zeros((len(source_places), len(CHECKS)))
        for segment, (first, end) in enumerate(pairwise(pairing.offsets.tolist())):
            summary = hypotheses[pairing.hypotheses[segment]]
            given = (references[place] for place in pairing.references[first:end])
            models = [reference for reference in given if reference.stems]
            if summary.stems and models:
                checks[segment] = _check(summary, models, sources[source_places[segment]])
        fractions = np.rint(np.column_stack([checks, checks.prod(axis=1)]) * ONE)
        return np.column_stack([fractions, np.ones(len(checks))]).astype(np.int64)

    @property
    def width(self) -> int:
        return _SEGMENTS + 1

    def score(self, totals: Ints) -> Floats:
        return totals[:, _PRODUCT] / ONE / np.maximum(totals[:, _SEGMENTS], 1)

    def details(self, total: Ints) -> dict[str, float]:
        scale = ONE * max(int(total[_SEGMENTS]), 1)
        return {name: int(total[at]) / scale for at, name in enumerate(CHECKS)}


def _read(batch: Batch, language: str) -> list[Text]:
    facts, offsets, _, _ = read_terms(batch, knowledge_of(None, language).lexicon, "newline")
    own_facts = (facts[start:end] for start, end in pairwise(offsets.tolist()))
    return [Text(own[:, STEM].tolist(), (own[:, KIND] == FUNCTION).tolist()) for own in own_facts]


def _read_sources(batch: Batch, language: str) -> list[Source]:
    facts, offsets, _, _ = read_terms(batch, knowledge_of(None, language).lexicon, "newline")
    sources = []
    for start, end in pairwise(offsets.tolist()):
        stems, places = np.unique(facts[start:end, STEM], return_inverse=True)
        bigrams, firsts = np.unique(_bigrams(places, len(stems)), return_index=True)
        sources.append(Source(end - start, stems, bigrams, firsts))
    return sources


def _bigrams(places: Ints, distinct: int) -> Ints:
    """A number for each two neighbours, from their places among a source's distinct stems."""
    return places[:-1] * distinct + places[1:]


def _check(summary: Text, references: list[Text], source: Source) -> list[float]:
    """Return the outcome of each of `CHECKS`, from 0 to 1."""
    usual = min(each.function_share for each in references)
    isolated, from_the_opening = _borrowed_shares(summary, source)
    allowed = max(_borrowed_shares(each, source)[1] for each in references)
    return [
        _length(len(summary.stems), [len(each.stems) for each in references], source.length),
        _ramp(summary.function_share / usual, *_FUNCTION_WORDS) if usual else 1.0,
        _ramp(isolated, *_ISOLATED),
        _ramp(_repeated_share(summary.stems), *_REPEATED),
        _ramp(from_the_opening - max(0, allowed - _FROM_THE_OPENING[1]), *_FROM_THE_OPENING),
    ]


def _length(length: int, references: list[int], source: int) -> float:
    shortest, longest = min(references), max(references)
    stretch = max(1, _SHORTEST * shortest / length, length / (_LONGEST * longest))
    # A source may be little longer than its reference, and a copy of it is still no summary.
    shortened = _ramp(length, source, (source + longest) / 2) if source > longest else 1.0
    return shortened / stretch**_STRETCH_POWER


def _borrowed_shares(summary: Text, source: Source) -> tuple[float, float]:
    """Return the share of content words that are taken from the source without either neighbour,
    and the share of word pairs that are taken from its opening.

    Prose that uses the source's words uses some of its phrases too. Keywords do not, whatever
    stands between them.
    """
    places, is_taken = _look_up(np.array(summary.stems), source.stems)
    pairs, is_copied = _look_up(_bigrams(places, len(source.stems)), source.bigrams)
    is_copied &= is_taken[:-1] & is_taken[1:]
    early = np.count_nonzero(source.firsts[pairs[is_copied]] < _OPENING * len(places))
    is_joined = np.append(is_copied, False) | np.append(False, is_copied)
    isolated = (is_taken & ~is_joined)[~np.array(summary.is_function)]
    return np.count_nonzero(isolated) / max(len(isolated), 1), early / max(len(pairs), 1)


def _look_up(keys: Ints, ordered: Ints) -> tuple[Ints, Bools]:
    """Return each key's place, and whether it is there at all."""
    places = ordered.searchsorted(keys)
    return places, ordered.searchsorted(keys, "right") > places


def _repeated_share(stems: list[int]) -> float:
    trigrams = list(zip(stems, stems[1:], stems[2:], strict=False))
    return (len(trigrams) - len(set(trigrams))) / len(stems)


def _ramp(measure: float, worst: float, best: float) -> float:
    return min(1.0, max(0.0, (measure - worst) / (best - worst)))
