"""Scoring a corpus that arrives a block at a time, keeping only the sums of each of its parts."""

import operator
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, compress, repeat
from typing import Any

from paraeval.formats.labels import spelling_key
from paraeval.formats.language_pairs import in_language, target_of
from paraeval.formats.places import placing_errors
from paraeval.formats.segments import Block, Slice
from paraeval.report.scores import Scores
from paraeval_client.errors import InputError, check_signature
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import Result
from paraeval_client.samples import sample_of_rows

MOST_SYSTEMS = 10_000
MOST_SLICES = 200_000


@dataclass
class _Sums:
    """What is kept of one slice."""

    place: str
    """Of its first segment. It is empty if the slice is a whole file of hypotheses."""
    parts: dict[str, Part] = field(default_factory=dict)
    positions: list[int] = field(default_factory=list)
    """In the corpus, of the segments whose scores are kept."""


@dataclass
class CorpusTotals:
    """The statistics so far of each system, language pair and group, in order of appearance."""

    specs: Sequence[str]
    keep_segments: bool = False
    """Whether results list the segment scores, for which memory grows with the corpus."""
    samples: dict[str, list[str]] = field(default_factory=dict)
    """What decides the language of the rows with each label that is not a pair, or with none."""
    _slices: dict[Slice, _Sums] = field(default_factory=dict)
    _spellings: dict[str, dict[str, tuple[str, str]]] = field(default_factory=dict)
    _count: int = 0

    def add(
        self, block: Block, measure: Callable[..., Mapping[str, Any]]
    ) -> dict[str, list[float]]:
        """Add a block, and return each spec's segment scores in the block's order.

        `measure` is that of an engine or a client. A language pair's rows get its target language.
        """
        slices = block.by_slice()
        for key, rows in slices.items():  # Refuse too many before any is scored.
            self._open(key, block.place(rows, 0, of_reference=False) if block.path else "")
        self.samples = samples_of(block, self.samples) | self.samples
        scores = {spec: [0.0] * len(block.lines) for spec in self.specs}
        for key, rows in slices.items():
            specs = {spec: in_language(spec, target_of(key.pair)) for spec in self.specs}
            with placing_errors(partial(block.place, rows)):
                measured = measure(
                    **block.texts(rows),
                    metrics=list(dict.fromkeys(specs.values())),
                    language_sample=self.samples.get(key.pair, ()),
                    force=True,  # Its reader has checked the block.
                )
            parts = {spec: measured[full] for spec, full in specs.items()}
            self._add_parts(key, parts, rows)
            for spec, part in parts.items():
                if len(slices) == 1:
                    scores[spec] = part.segments
                else:
                    for row, score in zip(rows, part.segments, strict=True):
                        scores[spec][row] = score
        self._count += len(block.lines)
        return scores

    def merge(self, later: "CorpusTotals") -> None:
        for key, sums in later._slices.items():
            self._open(key, sums.place)
            self._add_parts(key, sums.parts, sums.positions)
        self._count += later._count

    def results(self, finalize: Callable[..., Result]) -> dict[str, Scores]:
        """Turn each system's sums into corpus scores, by an engine's or a client's `finalize`.

        Several language pairs are groups even if none were asked for. No score spans two target
        languages, so with those, the groups that were asked for lie within each pair.
        """
        if not self._slices:
            raise InputError("there are no segments to score")
        pairs = {key.pair for key in self._slices}
        levels = ["group"] if any(key.group for key in self._slices) else []
        if len(pairs) > 1 and all(key.group in ("", key.pair) for key in self._slices):
            levels = ["pair"]
        elif not _can_pool(pairs):
            levels = ["pair", "group"]
        return self._grouped(self._slices, ["system", *levels], finalize)

    def _grouped(
        self, keys: Iterable[Slice], levels: Sequence[str], finalize: Callable[..., Result]
    ) -> dict[str, Scores]:
        members = defaultdict(list)
        for key in keys if levels else ():
            members[getattr(key, levels[0])].append(key)
        return {
            name: Scores(self._pooled(own, finalize), self._grouped(own, levels[1:], finalize))
            for name, own in members.items()
        }

    def _pooled(self, keys: Sequence[Slice], finalize: Callable[..., Result]) -> dict[str, Result]:
        if not _can_pool({key.pair for key in keys}):
            return {}
        language = target_of(keys[0].pair)
        positions = [at for key in keys for at in self._slices[key].positions]
        order = sorted(range(len(positions)), key=positions.__getitem__)
        results = {}
        for spec in self.specs:
            parts = [self._slices[key].parts[spec] for key in keys]
            sums = list(map(sum, zip(*(part.statistics for part in parts), strict=True)))
            result = finalize(metric=in_language(spec, language), statistics=sums)
            for part in parts:
                check_signature(spec, part.signature, result.signature)
            segments = list(chain.from_iterable(part.segments for part in parts))
            results[spec] = replace(result, segments=[segments[at] for at in order])
        return results

    def _add_parts(self, key: Slice, parts: Mapping[str, Any], rows: Iterable[int]) -> None:
        sums = self._slices[key]
        for spec, part in parts.items():
            statistics = part.statistics  # A measurement sums its rows on each read.
            empty = Part(part.signature, [0] * len(statistics), [])
            total = sums.parts.setdefault(spec, empty)
            check_signature(spec, total.signature, part.signature)
            total.statistics[:] = map(operator.add, total.statistics, statistics)
            if self.keep_segments:
                total.segments.extend(part.segments)
        if self.keep_segments:
            sums.positions += (self._count + row for row in rows)

    def _open(self, key: Slice, place: str) -> None:
        """Open a slice's sums, unless its name looks like another's, and would split a system."""
        if key in self._slices:
            return
        self._slices[key] = _Sums(place)
        for role, label in key._asdict().items() if place else ():
            seen = self._spellings.setdefault(role, {})
            first, where = seen.setdefault(spelling_key(label).casefold(), (label, place))
            if first != label:
                raise InputError(
                    f"{place}: the {role} {label!r} looks like {first!r} in {where}; "
                    "spell them alike, or rename one"
                )
        if len(self._spellings.get("system", ())) > MOST_SYSTEMS:
            raise InputError(
                f"{place}: more than {MOST_SYSTEMS:,} systems; if that column does not name "
                "systems, pass --system-column none"
            )
        if len(self._slices) > MOST_SLICES:
            raise InputError(
                f"{place}: more than {MOST_SLICES:,} groups over all the systems; "
                "-o FILE writes the score of each segment"
            )


def samples_of(block: Block, known: Container[str] = ()) -> dict[str, list[str]]:
    """Return a block's `CorpusTotals.samples`, but for labels `known` from an earlier block."""
    samples = {}
    for label in dict.fromkeys(block.pairs or [""]):
        if label not in known and not target_of(label):
            own = [pair == label for pair in block.pairs] or repeat(True)
            sources = list(compress(block.sources, own))
            samples[label] = sample_of_rows(compress(block.references, own), sources)
    return {label: sample for label, sample in samples.items() if sample}


def _can_pool(pairs: Iterable[str]) -> bool:
    """Whether the pairs are known to share their target language."""
    return len({target_of(pair) or pair for pair in pairs}) == 1
