"""Fitting the default recogniser's weights."""

import numpy as np

from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.support.recognisers.features import FEATURES
from paraeval.metrics.support.recognisers.models import model_text
from paraeval.scorers.entailment.contrasts import contrasts_of
from paraeval.scorers.entailment.inputs import Request
from paraeval.scorers.entailment.validation import Examples, choose, deal_folds
from paraeval.stats.logistic import Logistic
from paraeval.stats.logistic_fitting import fit_logistic
from paraeval_client.results.entailment import TrainedModel

_CONTRAST_WEIGHT = 0.02
_DECIMALS = 4
_PENALTIES = (0.25, 1.0, 4.0, 16.0)


def train_alignment(
    request: Request, labels: Bools, aligner: Aligner, contrasts: bool
) -> TrainedModel:
    features = measure_pairs(request, aligner)
    examples = Examples(features, labels, np.ones(len(labels)), deal_folds(request.texts))
    if contrasts:
        made = _contrasts(request.hypotheses, examples, aligner)
        examples = Examples._make(map(np.concatenate, zip(examples, made, strict=True)))
    penalty, accuracy = choose(
        examples, _PENALTIES, lambda part, penalty: fit_weights(part, penalty).probabilities
    )
    fitted = fit_weights(examples, penalty)
    training = {"pairs": len(labels), "contrasts": contrasts, "penalty": penalty}
    text = model_text(
        "alignment",
        training | {"accuracy": round(accuracy, _DECIMALS), **aligner.settings},
        **fitted.fields(_DECIMALS, FEATURES),
    )
    return TrainedModel(text, len(labels), accuracy, {"penalty": penalty})


def measure_pairs(request: Request, aligner: Aligner) -> Floats:
    return request.measured(
        lambda left, right, pairs: aligner.features(
            aligner.prepare(left), aligner.prepare(right), pairs
        )
    )


def _contrasts(sources: list[str], real: Examples, aligner: Aligner) -> Examples:
    """Each keeps its source's fold and text length, so that length cannot predict its label."""
    made = [(*pair, at) for at, source in enumerate(sources) for pair in contrasts_of(source)]
    texts, hypotheses, labels, origins = map(list, zip(*made, strict=True))
    features = measure_pairs(Request(texts, hypotheses), aligner)
    length = list(FEATURES).index("text_length")
    features[:, length] = real.features[origins, length]
    weights = np.full(len(made), _CONTRAST_WEIGHT)
    return Examples(features, np.array(labels), weights, real.folds[origins])


def fit_weights(examples: Examples, penalty: float) -> Logistic:
    """Features are shares, flags and logs, so they are on one scale already."""
    features, labels, importances, _ = examples
    return fit_logistic(features, labels, importances, penalty=penalty, bounds=FEATURES.values())
