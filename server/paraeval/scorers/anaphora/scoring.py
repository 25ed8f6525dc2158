"""Adding the judgements of documents up into scores, overall and by language."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from paraeval.arrays import Floats
from paraeval.formats.places import located
from paraeval.scorers.anaphora.judging import MEASURES, Judgement
from paraeval.scorers.anaphora.links import check_key_links, checked_links
from paraeval.scorers.arguments import sides_of
from paraeval.scorers.coreference import spans
from paraeval.scorers.coreference.documents import spans_in
from paraeval.scorers.coreference.entities import entities_within, find_errors
from paraeval.scorers.measures import counted, measure, rates, ratio
from paraeval.scorers.uncertainty import estimate
from paraeval.text.composing import compose
from paraeval_client.errors import InputTypeError, LimitError
from paraeval_client.results.coreference import AnaphoraDocument, AnaphoraResult, SuccessRate

MAX_DOCUMENTS_TIMES_LANGUAGES = 5_000_000
_SUCCESS_COUNTS = 3  # Pronouns resolved, their credit, and pronouns to resolve.
_FIRST_SUCCESS_COLUMN = 4 * len(MEASURES)
_UNDETERMINED_LANGUAGE = "und"

_Documents = Mapping[str, AnaphoraDocument]


def anaphora(
    *,
    key: Mapping[str, AnaphoraDocument],
    response: Mapping[str, AnaphoraDocument],
    baseline: Mapping[str, AnaphoraDocument] | None = None,
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
) -> AnaphoraResult:
    """Score each named document's pronoun links, chains and detections, for all the ARE tasks.

    Counts are added over documents and divided last. Intervals and tests resample documents.
    """
    ignored: Counter[str] = Counter()
    sides = spans.checked_sides(sides_of(key, response, baseline), _completed, ignored)
    gold = sides["key"]
    for name, document in gold.items():
        with located(f"key[{name!r}]"):
            check_key_links(document.links, document.chains)
    languages = _languages(gold)
    spans.check_counted_alike({side: _spans(each) for side, each in sides.items()})
    chains = {
        side: entities_within({name: one.chains for name, one in each.items()}, side, ignored)
        for side, each in sides.items()
    }
    systems = [_judged(gold, sides[side], side, ignored) for side in list(sides)[1:]]
    counts = [_counts(gold, judged, languages) for judged in systems]
    measures, successes = _parts(counts[0].sum(axis=0))
    overall, across = _success_rates(successes)
    return AnaphoraResult(
        **{name: measure(values) for name, values in measures.items()},
        success_rate=_success(overall, successes.sum(axis=0)),
        across_languages=_success(across, successes.sum(axis=0)),
        by_language={
            language: _success(_shares(row), row)
            for language, row in zip(languages, successes, strict=True)
        },
        documents=len(gold),
        unanswered_documents=len(gold) - len(sides["response"]),
        ignored=counted(ignored),
        estimates=estimate(_scores, counts, resamples=resamples, seed=seed),
        errors=[error for name in gold if errors for error in systems[0][name].errors(name)],
        chain_errors=find_errors(chains["key"], chains["response"]) if errors else [],
    )


def _completed(document: AnaphoraDocument) -> AnaphoraDocument:
    if not isinstance(document, AnaphoraDocument):
        raise InputTypeError(f"must be an AnaphoraDocument, not {type(document).__name__}")
    links = checked_links(document.links)
    linked = DisjointSet(span for link in links for span in link)
    for pronoun, antecedent in links:
        linked.merge(pronoun, antecedent)
    language = compose(document.language).strip().lower()
    return AnaphoraDocument(
        links=links,
        chains=spans.checked_chains(document.chains) or list(map(sorted, linked.subsets())),
        pleonastic=spans.checked_spans(document.pleonastic),
        elliptical=spans.checked_spans(document.elliptical),
        language=language or _UNDETERMINED_LANGUAGE,
    )


def _languages(key: _Documents) -> list[str]:
    languages = sorted({document.language for document in key.values() if document.links})
    if len(key) * len(languages) > MAX_DOCUMENTS_TIMES_LANGUAGES:
        raise LimitError(
            f"the key has {len(key):,} documents in {len(languages):,} languages, and the "
            f"limit on their product is {MAX_DOCUMENTS_TIMES_LANGUAGES:,}"
        )
    return languages


def _spans(documents: _Documents) -> Iterator[tuple[str, int, int]]:
    return ((name, *span) for name, each in documents.items() for span in spans_in(each))


def _judged(
    key: _Documents, response: _Documents, side: str, ignored: Counter[str]
) -> dict[str, Judgement]:
    judged = {}
    for name, gold in key.items():
        with located(f"{side}[{name!r}]"):
            judged[name] = Judgement(gold, response.get(name, AnaphoraDocument()))
        ignored.update(judged[name].ignored(side))
    return judged


def _counts(key: _Documents, judged: Mapping[str, Judgement], languages: list[str]) -> Floats:
    """A document's row has four counts for each of `MEASURES`, then three for each language."""
    successes = np.zeros((len(key), len(languages), _SUCCESS_COUNTS))
    for row, (name, gold) in zip(successes, key.items(), strict=True):
        if gold.links:
            row[languages.index(gold.language)] = judged[name].success_counts()
    measures = [judgement.measure_counts() for judgement in judged.values()]
    return np.hstack([measures, successes.reshape(len(key), -1)])


def _scores(sums: Floats) -> dict[str, Floats]:
    """Return the headline scores of `sums[draws, columns]`, or NaN with nothing to score."""
    measures, successes = _parts(sums)
    overall, across = _success_rates(successes)
    shares = {"success_rate": overall}
    if successes.shape[1] > 1:
        shares["across_languages"] = across
    has_pronouns = successes.any(axis=(1, 2))
    return {
        f"{name}.{rule}": np.where(has_pronouns, values[:, column], np.nan)
        for name, values in shares.items()
        for column, rule in enumerate(("plain", "half_credit"))
    } | {
        f"{name}.f1": np.where(counts.any(axis=1), rates(counts).f1, np.nan)
        for name, counts in measures.items()
    }


def _parts(sums: Floats) -> tuple[dict[str, Floats], Floats]:
    """Return each measure's counts, and the success counts as `[..., languages, 3]`."""
    measures, successes = np.split(sums, [_FIRST_SUCCESS_COLUMN], axis=-1)
    languages = successes.shape[-1] // _SUCCESS_COUNTS
    return (
        dict(zip(MEASURES, np.split(measures, len(MEASURES), axis=-1), strict=True)),
        successes.reshape(*sums.shape[:-1], languages, _SUCCESS_COUNTS),
    )


def _shares(counts: Floats) -> Floats:
    """Return the plain rate and the rate with half credit, `[..., 2]`."""
    return ratio(counts[..., :2], counts[..., 2:])


def _success_rates(successes: Floats) -> tuple[Floats, Floats]:
    """Return the rates over all pronouns, and their means over the languages that have any."""
    languages = np.count_nonzero(successes[..., 2:], axis=-2)
    return _shares(successes.sum(axis=-2)), ratio(_shares(successes).sum(axis=-2), languages)


def _success(shares: Floats, counts: Floats) -> SuccessRate:
    (plain, half_credit), (resolved, credit, pronouns) = shares.tolist(), counts.tolist()
    return SuccessRate(plain, half_credit, int(resolved), credit, int(pronouns))
