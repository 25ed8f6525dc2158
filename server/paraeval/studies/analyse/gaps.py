"""Where the gap between two systems comes from: in which segments, and in which words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.report.terminal import counted
from paraeval.runtime.caller import check_caller
from paraeval.stats.correlation import ratio
from paraeval.stats.draws import Resampling
from paraeval.stats.resampling import interval, recompute
from paraeval.stats.sums import weighted_sums
from paraeval.studies.analyse.problems.corpus import Corpus
from paraeval.studies.analyse.reference_words import Vocabulary
from paraeval.studies.reading.judgments import without_blanks
from paraeval.studies.units import Units
from paraeval_client.results.analysis import NO_PROBLEM, PROBLEM_KINDS, AnalysedSystem, Gap, GapPart
from paraeval_client.results.statistics import Interval

Partition = dict[str, Ints]
"""The segments that have each label."""

_LENGTH_BANDS = 4


class _Sample(NamedTuple):
    """Two systems' values for some segments, or for some words in them."""

    label: str
    segments: Ints
    baseline: Floats | Bools
    system: Floats | Bools

    @property
    def is_of_words(self) -> bool:
        return self.baseline.dtype == np.bool_


def partition(labels: Sequence[str]) -> Partition:
    segments = defaultdict(list)
    for segment, label in enumerate(labels):
        segments[label].append(segment)
    return {label: np.array(own) for label, own in segments.items()}


def length_bands(corpus: Corpus, by_character: bool) -> Partition:
    """Sort the segments by the length of their references, or else sources, into even bands."""
    texts = [without_blanks(own)[0] for own in corpus.references or ()] or corpus.sources or []
    unit, measure = ("character", str.strip) if by_character else ("word", str.split)
    lengths = np.array([len(measure(text)) for text in texts])
    cuts = np.quantile(lengths, np.arange(1, _LENGTH_BANDS) / _LENGTH_BANDS, method="lower")
    bands, parts = cuts.searchsorted(lengths), {}
    for band in np.unique(bands):
        own = np.flatnonzero(bands == band)
        least, most = int(lengths[own].min()), int(lengths[own].max())
        parts[f"{f'{least:,}–' * (least < most)}{counted(most, unit)}"] = own
    return parts


class Gaps(NamedTuple):
    """What the gaps between all pairs of systems share."""

    metric: str
    lengths: Partition
    groups: Mapping[str, Partition]
    vocabulary: Vocabulary
    plan: Resampling
    units: Units

    def between(self, baseline: AnalysedSystem, system: AnalysedSystem) -> Gap:
        check_caller.get()()
        first, second = (
            np.array(each.metrics[self.metric].segments) for each in (baseline, system)
        )
        whole, problems = {"all": np.arange(len(first))}, _by_problem(baseline, system)
        of_segments = [
            [_Sample(label, own, first[own], second[own]) for label, own in parts.items()]
            for parts in (whole, problems, self.lengths, *self.groups.values())
        ]
        names, vocabulary = (baseline.name, system.name), self.vocabulary
        of_words = [
            [_Sample(*each) for each in occurrences]
            for occurrences in (
                vocabulary.by_frequency(*names),
                vocabulary.most_different(vocabulary.words, *names),
                vocabulary.most_different(vocabulary.phrases, *names),
            )
        ]
        samples = [sample for own in (*of_segments, *of_words) for sample in own]
        intervals = iter(_intervals(samples, self.units, self.plan))

        def parts(own: list[_Sample], total: int) -> list[GapPart]:
            return [
                _part(*pair, total) for pair in zip(own, islice(intervals, len(own)), strict=True)
            ]

        [overall], by_problem, by_length, *by_group = (
            parts(own, len(first)) for own in of_segments
        )
        groups = dict(zip(self.groups, by_group, strict=True))
        by_words = (parts(own, len(vocabulary)) for own in of_words)
        return Gap(*names, self.metric, overall, by_problem, by_length, groups, *by_words)


def _by_problem(baseline: AnalysedSystem, system: AnalysedSystem) -> Partition:
    kinds = [kind for kind in PROBLEM_KINDS if kind in system.problems]
    gravest = np.full(system.segments + 1, len(kinds))
    for place, kind in reversed(list(enumerate(kinds))):
        gravest[baseline.problems[kind] + system.problems[kind]] = place
    parts = {
        kind: np.flatnonzero(gravest[1:] == at) for at, kind in enumerate([*kinds, NO_PROBLEM])
    }
    return {kind: own for kind, own in parts.items() if len(own)}


def _part(sample: _Sample, found: Interval | None, total: int) -> GapPart:
    count = len(sample.segments)
    first, second = (float(values.sum()) / count for values in (sample.baseline, sample.system))
    difference = second - first
    return GapPart(
        sample.label, count, first, second, difference, found, difference * count / total
    )


def _intervals(samples: list[_Sample], units: Units, plan: Resampling) -> list[Interval | None]:
    """Resample the segments or their documents, and with them their words.

    A word that one system always gets right would seem to leave no doubt, however rare it is. So
    the draws take in two made-up segments, in which each system wins every word once.
    """
    if not (plan.resamples and (whole := units.worth())):
        return [None] * len(samples)
    drawn_with, differences, count = [], [], units.labels.count
    for sample in samples:
        made_up = [1.0, -1.0] * sample.is_of_words
        drawn_with.append(
            np.append(units.labels.codes[sample.segments], count + np.arange(len(made_up)))
        )
        differences.append(np.append(sample.system.astype(float) - sample.baseline, made_up))
    bounds = np.cumsum([0, *map(len, drawn_with)])
    cells = np.concatenate(differences), np.concatenate(drawn_with), bounds

    def means(drawn: Floats) -> Floats:
        return ratio(*weighted_sums(*cells, np.ascontiguousarray(drawn.T))).T

    [resampled] = recompute(count + 2, [means], plan)
    found = []
    for drawn, sample in zip(resampled.drawn.T, samples, strict=True):
        check_caller.get()()
        worth = whole if sample.is_of_words else units.worth(sample.segments)
        found.append(interval(drawn, worth, plan.confidence))
    return found
