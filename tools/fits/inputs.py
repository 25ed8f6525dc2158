"""What each fit reads from the package, in a form that takes a moment and needs no data set.

Features are measured on the texts in probes.toml, so a change to the code counts only if it changes
a result. What those few texts may miss is covered by revisions and by the data files' checksums.
"""

import hashlib
import tomllib
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraeval.grading.parameters import Parameters, fitted, kind_of
from paraeval.languages import language_facts
from paraeval.languages.codes import UNDETERMINED, Tag
from paraeval.metrics.deep.translation.encoding import DESIGNS
from paraeval.metrics.deep.translation.lexical import match_to_sources, match_words
from paraeval.metrics.deep.translation.metric import DeepMT, QualityEstimate, fast_metric
from paraeval.metrics.plus import Plus
from paraeval.metrics.support.entailment import Entailment
from paraeval.metrics.support.faithfulness import DeepFaithfulness, Faithfulness
from paraeval.metrics.support.judge.checker import CHECKSUMS, signed
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.runtime.resources import LOCAL
from paraeval.scorers.entailment.alignment_training import measure_pairs
from paraeval.scorers.entailment.contrasts import contrasts_of
from paraeval.scorers.entailment.inputs import Request
from paraeval.tables.catalog import list_tables
from paraeval.text.batch import Batch
from tools.fits.plus.observed import Observed

Inputs = dict[str, str | int]

PROBES: dict[str, list[list[str]]] = tomllib.loads(
    Path(__file__).with_name("probes.toml").read_text("utf-8")
)
_OTHER_LANGUAGES = ("cs", "de", "es", "fr", "hi", "id", "it", "pt", "ru", "tr", "zh")
"""Those of the judged sets that have word lists, besides English."""


def english_roots() -> Inputs:
    english = language_facts("en")
    return _tables(["en"]) | {"stemming": checksum(repr([english.stemmer, english.spellings]))}


def plus() -> Inputs:
    halves = Parameters._make([0.5] * len(Parameters._fields))
    found: list[NDArray[Any]] = []
    for language in PROBES:
        hypotheses, references = _sides(language)
        for metric in ("paraeval-mt++", "paraeval-summ++"):
            spec = f"{metric}:language={language}"
            observed = Observed(spec, hypotheses, [[text] for text in references], "f")
            found += [observed.seen, observed.scores(halves)]
    return _aligned(["en", *_OTHER_LANGUAGES], found)


def entailment() -> Inputs:
    hypotheses, texts = _sides("en")
    features = measure_pairs(Request(texts, hypotheses), Aligner.find(LOCAL, None, None))
    contrasts = checksum(repr([list(contrasts_of(text)) for text in hypotheses]))
    return _aligned(["en"], [features]) | {"revision": Entailment.revision, "contrasts": contrasts}


def faithfulness() -> Inputs:
    judge, (summaries, texts) = Faithfulness(name="faithfulness").judge, _sides("en")
    pairs = zip(summaries, judge.sources(Batch(texts)), strict=True)
    stated = [claim for pair in pairs for claim in judge.statements(*pair)]
    measures = [measured for _, measured in judge.measure(stated)]
    found = [value for each in measures for value in each.signs.values.values()]
    evidence = checksum(repr([own.views for each in measures for own in each.cases.found]))
    return _aligned(["en"], found) | {"revision": Faithfulness.revision, "evidence": evidence}


def deep_faithfulness() -> Inputs:
    encoders = checksum(repr(list(map(signed, CHECKSUMS))))
    return faithfulness() | {"revision": DeepFaithfulness.revision, "encoder": encoders}


def deep_translation(design: str) -> Inputs:
    languages = ("en",) if design == "english" else _OTHER_LANGUAGES
    probed = [language for language in PROBES if language in languages]
    pretrained, *layers = DESIGNS[design]
    kind = DeepMT if DESIGNS[design].has_reference else QualityEstimate
    adapter = hashlib.sha256(pretrained.adapter.read_bytes() if pretrained.adapter else b"")
    read_as = languages if DESIGNS[design].has_reference else (UNDETERMINED,)
    return _aligned(read_as, _lexical_features(design, probed)) | {
        "revision": kind.revision,
        "parameters": checksum(repr([fitted("paraeval-mt++", kind_of(own)) for own in probed])),
        "encoder": checksum(repr([pretrained.name, pretrained.revision, layers])),
        "adapter": adapter.hexdigest()[:16],
    }


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(arrays: Iterable[NDArray[Any]]) -> str:
    """A count and a weighted sum. A hash would depend on last digits, which differ by machine."""
    values = np.concatenate([array.ravel() for array in arrays], dtype=np.float64)
    return f"{len(values)} values, {values @ np.cos(np.arange(len(values))):.4f}"


def _aligned(languages: Iterable[str], features: Iterable[NDArray[Any]]) -> Inputs:
    """The inputs of whatever reads the alignment, which changes with the revision of `++`."""
    lists = {code: language_facts(code).checksum for code in languages}
    return _tables(lists) | {
        "word_lists": checksum(repr(lists)),
        "fast_revision": Plus.revision,
        "features": fingerprint(features),
    }


def _tables(languages: Container[str]) -> Inputs:
    checksums = [table.checksum for table in list_tables() if table.language in languages]
    return {"tables": checksum(repr(checksums))}


def _lexical_features(design: str, languages: list[str]) -> Iterator[NDArray[Any]]:
    for language in languages:
        if DESIGNS[design].has_reference:
            pairs = match_words(fast_metric(LOCAL, Tag(language)), *_batches(language))
        else:
            fast = fast_metric(LOCAL, Tag(UNDETERMINED))
            pairs = match_to_sources(fast, *_batches(language), Tag(language))
        for pair in pairs:
            yield from (pair.hypothesis.features, pair.reference.features, pair.overlaps)


def _sides(language: str) -> tuple[list[str], list[str]]:
    hypotheses, references = map(list, zip(*PROBES[language], strict=True))
    return hypotheses, references


def _batches(language: str) -> tuple[Batch, Batch, list[tuple[int, int]]]:
    hypotheses, references = map(Batch, _sides(language))
    return hypotheses, references, [(at, at) for at in range(len(hypotheses))]
