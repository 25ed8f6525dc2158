"""Adding the judgements of documents up into scores, overall and by language."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from paraeval.arrays import Floats
from paraeval.formats.places import located
from paraeval.scorers.anaphora.documents import completed, completed_key
from paraeval.scorers.anaphora.judging import MEASURES, Judgement
from paraeval.scorers.coreference.conventions import check_counted_alike
from paraeval.scorers.coreference.entities import Entities, entities_within
from paraeval.scorers.coreference.errors import find_errors
from paraeval.scorers.coreference.spans import check_pairing, checked_documents
from paraeval.scorers.measures import counted, measure, rates, ratio
from paraeval.scorers.uncertainty import estimate, systems_of
from paraeval_client.errors import LimitError
from paraeval_client.results.coreference import AnaphoraDocument, AnaphoraResult, SuccessRate

MAX_DOCUMENTS_TIMES_LANGUAGES = 5_000_000
_SUCCESS_COUNTS = 3  # Pronouns resolved, their credit, and pronouns to resolve.
_FIRST_SUCCESS_COLUMN = 4 * len(MEASURES)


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
    scorer = _Scorer(key)
    systems = [scorer.judge(each, side) for side, each in systems_of(response, baseline).items()]
    counts = [scorer.counts(judged) for judged, _ in systems]
    judged, chains = systems[0]
    measures, successes = _parts(counts[0].sum(axis=0))
    overall, across = _success_rates(successes)
    return AnaphoraResult(
        **{name: measure(*values) for name, values in measures.items()},
        success_rate=_success(overall, successes.sum(axis=0)),
        across_languages=_success(across, successes.sum(axis=0)),
        by_language={
            language: _success(_shares(row), row)
            for language, row in zip(scorer.languages, successes, strict=True)
        },
        documents=len(key),
        unanswered_documents=scorer.unanswered["response"],
        ignored=counted(scorer.ignored),
        estimates=estimate(scorer.scores, counts, resamples=resamples, seed=seed),
        errors=[error for name in judged if errors for error in judged[name].errors(name)],
        chain_errors=find_errors(scorer.chains, chains) if errors else [],
    )


class _Scorer:
    """A row of counts has four for each of `MEASURES`, then three for each language."""

    def __init__(self, key: Mapping[str, AnaphoraDocument]) -> None:
        self.key = checked_documents(key, completed_key, "key")
        self.ignored: Counter[str] = Counter()
        self.unanswered: dict[str, int] = {}
        self.chains = self._entities(self.key, "key")
        self.languages = sorted({one.language for one in self.key.values() if one.links})
        if len(key) * len(self.languages) > MAX_DOCUMENTS_TIMES_LANGUAGES:
            raise LimitError(
                f"the key has {len(key):,} documents in {len(self.languages):,} languages, and the "
                f"limit on their product is {MAX_DOCUMENTS_TIMES_LANGUAGES:,}"
            )

    def judge(
        self, response: Mapping[str, AnaphoraDocument], side: str
    ) -> tuple[dict[str, Judgement], Entities]:
        documents = checked_documents(response, completed, side)
        check_pairing(self.key, documents, side)
        check_counted_alike(_spans(self.key), _spans(documents), side)
        self.unanswered[side] = len(self.key.keys() - documents)
        judged = {}
        for name, key in self.key.items():
            with located(f"{side}[{name!r}]"):
                judged[name] = Judgement(key, documents.get(name, AnaphoraDocument()))
            self.ignored.update(judged[name].ignored(side))
        return judged, self._entities(documents, side)

    def counts(self, judged: Mapping[str, Judgement]) -> Floats:
        successes = np.zeros((len(judged), len(self.languages), _SUCCESS_COUNTS))
        for row, (name, key) in zip(successes, self.key.items(), strict=True):
            if key.links:
                row[self.languages.index(key.language)] = judged[name].success_counts()
        measures = [judgement.measure_counts() for judgement in judged.values()]
        return np.hstack([measures, successes.reshape(len(judged), -1)])

    def scores(self, sums: Floats) -> dict[str, Floats]:
        """Return the headline scores of `sums[draws, columns]`, or NaN with nothing to score."""
        measures, successes = _parts(sums)
        overall, across = _success_rates(successes)
        shares = {"success_rate": overall}
        if len(self.languages) > 1:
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

    def _entities(self, documents: Mapping[str, AnaphoraDocument], side: str) -> Entities:
        chains = {name: document.chains for name, document in documents.items()}
        return entities_within(chains, self.key, side, self.ignored)


def _spans(documents: Mapping[str, AnaphoraDocument]) -> Iterator[tuple[str, int, int]]:
    for name, each in documents.items():
        for start, end in chain(*each.chains, *each.links, each.pleonastic, each.elliptical):
            yield name, start, end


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
