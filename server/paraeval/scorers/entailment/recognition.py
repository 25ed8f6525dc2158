"""Recognising entailment, and training a recogniser."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np

from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.support.recognisers.models import DEFAULT, open_recogniser
from paraeval.metrics.support.recognisers.recogniser import Recogniser
from paraeval.runtime.caller import check_caller
from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.scorers.entailment.inputs import Request, check_pairs, check_script, check_texts, sign
from paraeval.text.originals import Original
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results import entailment as results

MAX_TRAINING_PAIRS = 1_000_000
_FEWEST_OF_EACH_LABEL = 10


def entail_predict(
    *,
    texts: Sequence[str],
    hypotheses: Sequence[str],
    model: str = DEFAULT,
    evidence: bool = False,
    table: str | None = None,
    language: str | None = None,
    resources: Resources = LOCAL,
    limits: Limits | None = None,
) -> results.Predictions:
    """Say whether `texts[i]` entails `hypotheses[i]`, and with `evidence`, why."""
    recogniser = open_recogniser(resources, model, table, language)
    limits = limits or Limits.from_environment()
    request = check_pairs(texts, hypotheses, recogniser.word_limit, limits)
    check_script(request.texts, language)
    predictions = list((_explained if evidence else _bare)(recogniser, request))
    return results.Predictions(predictions, sign("entail", recogniser.settings))


def entail_train(
    *,
    texts: Sequence[str],
    hypotheses: Sequence[str],
    labels: Sequence[bool],
    recogniser: Literal["alignment", "ucd"] = "alignment",
    contrasts: bool = False,
    verbs: Sequence[results.VerbRelation] = (),
    news: Sequence[str] = (),
    table: str | None = None,
    language: str | None = None,
    resources: Resources = LOCAL,
    limits: Limits | None = None,
) -> results.TrainedModel:
    """Fit a recogniser, choosing settings by cross-validation. `ucd` needs `verbs` and `news`."""
    if recogniser not in ("alignment", "ucd"):
        raise InputError(f"recogniser must be alignment or ucd, not {recogniser!r}")
    is_ucd, limits = recogniser == "ucd", limits or Limits.from_environment()
    if (contrasts or table or (language or "en") != "en") if is_ucd else (verbs or news):
        raise InputError(
            "only ucd takes verbs and news, and it takes no contrasts, table or language"
        )
    if len(labels) > MAX_TRAINING_PAIRS:
        raise LimitError(
            f"{len(labels):,} training pairs are past the limit, {MAX_TRAINING_PAIRS:,}"
        )
    request = check_pairs(texts, hypotheses, "slow_words" if is_ucd else "words", limits)
    check_script(request.texts, language)
    _check_labels(labels, len(request.texts), len(set(request.texts)))
    gold = np.array(labels, bool)
    # Each is slow to import, and predicting needs neither.
    if is_ucd:
        from paraeval.scorers.entailment.ucd_training import train_ucd

        return train_ucd(request, gold, verbs, check_texts(news, "news", limits))
    from paraeval.scorers.entailment.alignment_training import train_alignment

    aligner = Aligner.find(resources, table, language)
    return train_alignment(request, gold, aligner, contrasts)


def _check_labels(labels: Sequence[bool], pairs: int, distinct_texts: int) -> None:
    if len(labels) != pairs:
        raise InputError(f"got {pairs} pairs but {len(labels)} labels")
    for at, label in enumerate(labels):
        if label not in (True, False):
            raise InputError(f"labels[{at}] must be True or False, not {label!r}")
    positives = sum(map(bool, labels))
    if min(positives, pairs - positives, distinct_texts) < _FEWEST_OF_EACH_LABEL:
        raise InputError(
            f"training needs {_FEWEST_OF_EACH_LABEL} pairs with each label and as many different "
            f"texts; got {positives} that entail, {pairs - positives} that do not, and "
            f"{distinct_texts} texts"
        )


def _bare(recogniser: Recogniser[Any], request: Request) -> Iterator[results.Prediction]:
    for left, right, pairs in request.blocks():
        found = recogniser.probabilities(recogniser.prepare(left), recogniser.prepare(right), pairs)
        yield from (results.Prediction(each > 0.5, each) for each in found.tolist())


def _explained(recogniser: Recogniser[Any], request: Request) -> Iterator[results.Prediction]:
    given = zip(*request, strict=True)
    for left, right, pairs in request.blocks():
        for account, t, h in zip(recogniser.accounts(left, right, pairs), *pairs, strict=True):
            check_caller.get()()
            text, hypothesis = map(Original, next(given), (left.texts[t], right.texts[h]))
            findings = [
                results.Finding(
                    each.kind, hypothesis.span(each.hypothesis), each.text and text.span(each.text)
                )
                for each in account.findings
            ]
            yield results.Prediction(
                account.probability > 0.5, account.probability, account.reasons, findings
            )
