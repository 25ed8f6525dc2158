"""Running the detectors on every system's outputs, a chunk of segments at a time."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.engine import Engine
from paraeval.engine.chunks import split_by_length
from paraeval.engine.identifying import are_many
from paraeval.engine.memory import of_comparing
from paraeval.formats.language_pairs import in_language
from paraeval.languages.codes import NO_ONE_LANGUAGE, UNDETERMINED, Tag
from paraeval.languages.identification import identify, own_language
from paraeval.metrics.plus import Plus
from paraeval.metrics.registry import metric_name
from paraeval.runtime.caller import borrow, check_caller
from paraeval.studies.analyse.problems.corpus import Corpus
from paraeval.studies.analyse.problems.detectors import (
    DETAILS,
    DETECTORS,
    FOR_SUMMARIES,
    MEASURED_IN,
    find_faults,
)
from paraeval.studies.analyse.problems.faults import Fault
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.predicted import KINDS_BY_METRIC, add_claims, add_errors
from paraeval.studies.analyse.problems.terminology import Glossary, Usage
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.studies.analyse.reference_words import Conveyed, ReferenceWords
from paraeval.studies.reading.judgments import without_blanks
from paraeval_client.results.analysis import PROBLEM_KINDS
from paraeval_client.samples import draw_sample
from paraeval_client.segments import DEFAULT_METRIC

SegmentFaults = dict[int, dict[str, Fault]]
"""By segment, from 0, and then by kind."""

_SUMMARY_METRICS = ("paraeval-summ", "faithfulness", "summary-form")


class Found(NamedTuple):
    """What was found in one system's outputs."""

    faults: SegmentFaults
    conveyed: list[Conveyed]
    terms: list[Usage]
    """For each segment that has terms of the glossary."""


class Search:
    """Settles what can be looked for in a corpus, and refuses one that is past the limits."""

    def __init__(
        self,
        corpus: Corpus,
        specs: list[str],
        outside: Collection[str],
        language: str | None,
        glossary: Mapping[str, str | Sequence[str]],
        doubtful: bool,
        engine: Engine,
    ) -> None:
        self.corpus = corpus
        is_summary = any(name.lower().startswith(_SUMMARY_METRICS) for name in (*specs, *outside))
        self.target = _target_reader(corpus, specs, language, is_summary, engine)
        corpus.check_limits(self.target, engine.limits)
        self.unchecked = _unchecked(corpus, is_summary, self.target, doubtful)
        detectors = FOR_SUMMARIES if is_summary else DETECTORS
        self._detectors = {k: each for k, each in detectors.items() if k not in self.unchecked}
        self.references = list(map(without_blanks, corpus.references or [[""]] * corpus.segments))
        self._sources, source = [""] * corpus.segments, None
        if corpus.sources and not is_summary:
            self._sources, source = corpus.sources, source_reader(corpus.sources, engine)
        self._source = source or self.target
        self._growth = _growth([own[0] for own in self.references], self._sources)
        self._glossary = Glossary(glossary, self.target, source) if glossary else None
        self.predicting = {
            KINDS_BY_METRIC[metric_name(spec)]: spec
            for spec in reversed(specs)
            if metric_name(spec) in KINDS_BY_METRIC
        }
        kinds = {*DETECTORS, *self.predicting, *(["terminology"] if self._glossary else [])}
        self.kinds = [kind for kind in PROBLEM_KINDS if kind in kinds]

    def run(self, engine: Engine) -> tuple[dict[str, Found], list[ReferenceWords]]:
        """The engine hears of each output once, and once more for each metric that explains it."""
        systems = self.corpus.systems
        columns = [*systems.values(), self._sources, [own[0] for own in self.references]]
        longest = np.max([list(map(len, texts)) for texts in columns], axis=0).tolist()
        whole, words = {name: Found({}, [], []) for name in systems}, []
        for parts, own_words in engine.map(self._search, split_by_length(longest)):
            words.append(own_words)
            for found, part in zip(whole.values(), parts, strict=True):
                found.faults.update(part.faults)
                found.conveyed.extend(part.conveyed)
                found.terms.extend(part.terms)
            engine.report(len(parts) * len(own_words.texts))
        for name, found in whole.items():
            self._add_predicted(systems[name], found.faults, engine)
        return whole, words

    def _search(self, segments: range) -> tuple[list[Found], ReferenceWords]:
        def peak() -> int:
            """The systems take turns, and so do a segment's references."""
            systems = self.corpus.systems.values()
            texts = [max((own[at] for own in systems), key=len) for at in segments]
            texts += [max(self.references[at], key=len) for at in segments]
            return of_comparing(texts + [self._sources[at] for at in segments])

        with borrow.get()(peak):
            return self._search_systems(segments)

    def _search_systems(self, segments: range) -> tuple[list[Found], ReferenceWords]:
        references, sources = self._read(segments, 0)
        parts = []
        for hypotheses in self.corpus.systems.values():
            pairs = self._align(hypotheses, segments, references, sources)
            faults = {segments[at]: own for at, own in find_faults(pairs, self._detectors).items()}
            self._try_other_references(hypotheses, faults)
            part = Found(faults, [Conveyed.of(pairs.reference)], [])
            for at, usage in self._glossary.check(pairs) if self._glossary else ():
                part.terms.append(usage)
                if usage.fault:
                    faults.setdefault(segments[at], {})["terminology"] = usage.fault
            parts.append(part)
        return parts, ReferenceWords.of(references)

    def _try_other_references(self, hypotheses: list[str], faults: SegmentFaults) -> None:
        """Keep only the kinds of fault that every reference of a segment bears out."""
        doubted, place = list(faults), 1
        while doubted := [at for at in doubted if faults[at] and place < len(self.references[at])]:
            for chunk in split_by_length([len(self.references[at][place]) for at in doubted]):
                segments = doubted[chunk.start : chunk.stop]
                pairs = self._align(hypotheses, segments, *self._read(segments, place))
                again = find_faults(pairs, self._detectors)
                for pair, at in enumerate(segments):
                    faults[at] = {k: v for k, v in faults[at].items() if k in again.get(pair, ())}
            place += 1

    def _read(self, segments: Sequence[int], place: int) -> tuple[Texts, Texts]:
        references = Texts([self.references[at][place] for at in segments], self.target)
        return references, Texts([self._sources[at] for at in segments], self._source)

    def _align(
        self, hypotheses: list[str], segments: Sequence[int], references: Texts, sources: Texts
    ) -> Pairs:
        check_caller.get()()
        own = Texts([hypotheses[at] for at in segments], self.target)
        return Pairs.aligned(own, references, sources, self._growth)

    def _add_predicted(self, hypotheses: list[str], faults: SegmentFaults, engine: Engine) -> None:
        _, references, sources, _, sample = self.corpus
        for kind, spec in self.predicting.items():
            for at, hypothesis in enumerate(hypotheses):
                if "empty" in faults.get(at, ()):
                    continue
                explanation = engine.explain(
                    hypothesis=hypothesis,
                    references=references[at] if references else None,
                    sources=sources[at] if sources else None,
                    metric=spec,
                    language_sample=sample,
                    force=True,
                )
                if kind == "error_span":
                    add_errors(faults.setdefault(at, {}), explanation, self.target.tag.code)
                else:
                    add_claims(faults.setdefault(at, {}), explanation, kind)


def _target_reader(
    corpus: Corpus, specs: list[str], language: str | None, is_summary: bool, engine: Engine
) -> Plus:
    """The first graded metric among the specs, with its table, or else the usual one."""
    metrics = {spec: engine.metric(spec) for spec in specs}
    spec = next((spec for spec, own in metrics.items() if isinstance(own, Plus)), DEFAULT_METRIC)
    stated = next((str(own.tag) for own in metrics.values() if own.language), language)
    if corpus.references or is_summary:
        reader = engine.metric_for(in_language(spec, stated), corpus.sample)
    else:  # A translation's source says nothing of its language.
        reader = engine.metric(in_language(spec, stated or UNDETERMINED))
    assert isinstance(reader, Plus)
    return reader


def source_reader(sources: list[str], engine: Engine) -> Plus:
    """Sources in several languages are read by the rules of none."""
    language = identify(sample := draw_sample(sources))
    if are_many(sum(bool(own_language(text, Tag(language))) for text in sample), len(sample)):
        language = UNDETERMINED
    reader = engine.metric(in_language(f"{DEFAULT_METRIC}:table=none", language))
    assert isinstance(reader, Plus)
    return reader


def _growth(references: list[str], sources: list[str]) -> float:
    own, given = (
        [len(text.encode(errors="replace")) for text in side] for side in (references, sources)
    )
    return float(np.median(own / np.maximum(given, 1)))


def _unchecked(corpus: Corpus, is_summary: bool, target: Plus, doubtful: bool) -> dict[str, str]:
    unmeasured = [kind for kind, own in MEASURED_IN.items() if target.tag.code not in own]
    reasons = {} if doubtful else dict.fromkeys(unmeasured, "they are doubtful in this language")
    if not corpus.sources:
        reasons["source_copy"] = "there are no sources"
    if target.text_language in NO_ONE_LANGUAGE:
        reasons["wrong_language"] = "the language is not known"
    if is_summary:
        free = ["source_copy", "truncated", *DETAILS, "markup"]
        reasons |= dict.fromkeys(free, "a summary chooses what to say")
    elif not corpus.references:
        reasons |= dict.fromkeys(["truncated", "added_text", *DETAILS], "there are no references")
    return {kind: reasons[kind] for kind in DETECTORS if kind in reasons}
