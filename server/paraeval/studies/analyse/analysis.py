"""Why one system is better: each one's problems, and where the gap between two comes from."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from paraeval.engine import LOCAL_ENGINE, Engine
from paraeval.formats.language_pairs import in_language
from paraeval.languages.identification import identify
from paraeval.runtime.caller import need_memory
from paraeval.stats.draws import Resampling
from paraeval.studies import memory
from paraeval.studies.analyse.gaps import Gaps, length_bands, partition
from paraeval.studies.analyse.problems.corpus import Corpus
from paraeval.studies.analyse.problems.findings import finding
from paraeval.studies.analyse.problems.search import Found, Search
from paraeval.studies.analyse.reference_words import Vocabulary
from paraeval.studies.compare.comparison import compare
from paraeval.studies.scores import named, showing_progress, text_metrics
from paraeval.studies.units import Units, segment_labels
from paraeval_client.errors import InputError
from paraeval_client.functions import MetricArgument
from paraeval_client.results import analysis as results
from paraeval_client.results.studies import SystemScore
from paraeval_client.wrapped import check_unwrapped

_RESAMPLED_PER_SEGMENT = 20
"""Roughly how many sums each segment enters in one draw for one pair of systems."""


def analyse(
    *,
    systems: Mapping[str, Sequence[str]],
    references: Sequence[str | Sequence[str]] | None = None,
    sources: Sequence[str] | None = None,
    metrics: Sequence[MetricArgument] | None = None,
    scores: Mapping[str, Mapping[str, Sequence[float]]] | None = None,
    lower_is_better: Sequence[str] = (),
    language: str | None = None,
    glossary: Mapping[str, str | Sequence[str]] | None = None,
    groups: Mapping[str, Sequence[object]] | None = None,
    documents: Sequence[object] | None = None,
    baseline: str | None = None,
    all_pairs: bool = False,
    doubtful: bool = False,
    resamples: int = 1000,
    seed: int = 0,
    confidence: float = 0.95,
    force: bool = False,
    engine: Engine = LOCAL_ENGINE,
) -> results.Analysis:
    """Find each system's problems, and break down its gap to the baseline, or `all_pairs`' gaps.

    Texts and scores are given as to `compare`, and the first metric measures the gaps. `glossary`
    maps terms to their translations, and `groups[column][i]` is a label of segment `i`.
    `doubtful` also lists the findings that are often false alarms, and every kind in any language.
    """
    corpus, scores = Corpus.checked(systems, references, sources), named(scores, "scores")
    for name, own in () if force else corpus.systems.items():
        check_unwrapped(own, corpus.references or (), names=(f"systems[{name!r}]", "references"))
    engine, typed = text_metrics(metrics, scores, language or identify(corpus.sample), engine)
    specs = {spec: in_language(spec, language) for spec in typed}
    columns = {
        name: segment_labels(own, f"groups[{name!r}]", corpus.segments)
        for name, own in named(groups, "groups").items()
    }
    units = Units.of_segments(
        corpus.segments,
        [] if documents is None else segment_labels(documents, "documents", corpus.segments),
    )
    plan = Resampling(resamples, seed, confidence, engine.report)
    pairs = math.comb(len(corpus.systems), 2) if all_pairs else len(corpus.systems) - 1
    _check_work(corpus, columns.values(), pairs, plan, engine)
    glossary = named(glossary, "glossary")
    search = Search(corpus, list(specs.values()), scores, language, glossary, doubtful, engine)

    scored = compare(
        systems=corpus.systems,
        references=corpus.references,
        sources=corpus.sources,
        metrics=list(specs.values()),
        scores=scores,
        lower_is_better=lower_is_better,
        baseline=baseline,
        resamples=0,
        force=True,
        engine=engine,
    )
    if scored.left_out:
        raise InputError(f"segment {scored.left_out[0]} lacks a score, and an analysis needs all")
    work = corpus.segments * len(corpus.systems) * (1 + len(search.predicting))
    with showing_progress(engine, "outputs", work) as watched:
        found, words = search.run(watched)
    labels, analysed = specs | {name: name for name in scores}, []
    for system in scored.systems:
        own_scores = {label: system.metrics[spec] for label, spec in labels.items()}
        analysed.append(_analysed(system.name, own_scores, found[system.name], search, doubtful))

    by_character = search.target.tag.is_unspaced
    lengths, gaps = length_bands(corpus, by_character), []
    if pairs:
        vocabulary = Vocabulary(words, {n: own.conveyed for n, own in found.items()}, by_character)
        by_column = {name: partition(own) for name, own in columns.items()}
        chosen = itertools.islice(itertools.combinations(analysed, 2), pairs)
        with showing_progress(engine, "resamples", pairs * resamples) as watched:
            plan = replace(plan, report=watched.report)
            shared = Gaps(next(iter(labels)), lengths, by_column, vocabulary, plan, units)
            gaps = list(engine.map(lambda pair: shared.between(*pair), chosen))
    bands = {segment: label for label, own in lengths.items() for segment in own.tolist()}
    return results.Analysis(
        systems=analysed,
        gaps=gaps,
        unchecked=search.unchecked,
        language=search.target.text_language,
        lengths=[bands[segment] for segment in range(corpus.segments)],
        resamples=resamples,
        seed=seed,
        confidence=confidence,
        documents=units.documents,
        notes=units.notes(resamples) if pairs else [],
    )


def _check_work(
    corpus: Corpus, columns: Collection[list[str]], pairs: int, plan: Resampling, engine: Engine
) -> None:
    parts = memory.USUAL_PARTS + sum(len(set(labels)) for labels in columns)
    outputs = corpus.segments * len(corpus.systems)
    engine.limits.check("segments", outputs, "the analysis")
    engine.limits.check("cells", pairs * corpus.segments, "the table of pairs by segments")
    engine.limits.check("cells", pairs * parts, "the table of pairs by their parts")
    if pairs:
        engine.limits.check("cells", plan.resamples * parts, "the table of parts by resamples")
    plan.check_work(pairs * corpus.segments * (_RESAMPLED_PER_SEGMENT + 2 * len(columns)))
    characters = sum(len(own[0]) for own in corpus.references or ())
    need_memory.get()(
        memory.of_analysis(outputs, characters, parts, pairs, plan.resamples, engine.threads)
    )


def _analysed(
    name: str, scores: dict[str, SystemScore], found: Found, search: Search, doubtful: bool
) -> results.AnalysedSystem:
    findings = [
        finding(
            at + 1, kind, faults[kind], search.corpus.systems[name][at], search.references[at][0]
        )
        for at, faults in sorted(found.faults.items())
        for kind in search.kinds
        if kind in faults and (doubtful or faults[kind].is_sure)
    ]
    problems: dict[str, list[int]] = {kind: [] for kind in search.kinds}
    for each in findings:
        problems[each.kind].append(each.segment)
    expected = sum(usage.expected for usage in found.terms)
    correct = sum(usage.correct for usage in found.terms)
    terms = results.Terminology(expected, correct, correct / expected if expected else None)
    has_glossary = "terminology" in problems
    return results.AnalysedSystem(
        name, search.corpus.segments, problems, findings, scores, terms if has_glossary else None
    )
