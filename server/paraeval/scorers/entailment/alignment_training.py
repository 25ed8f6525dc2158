"""Fitting the default recogniser's weights."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.recognisers.alignment import Aligner, Weights
from paraeval.metrics.support.recognisers.features import EITHER, FEATURES
from paraeval.metrics.support.recognisers.models import model_text
from paraeval.scorers.entailment.contrasts import contrasts_of
from paraeval.scorers.entailment.inputs import Request
from paraeval.scorers.entailment.validation import Examples, choose, deal_folds
from paraeval_client.results.entailment import TrainedModel

_CONTRAST_WEIGHT = 0.02
_DECIMALS = 4
_PENALTIES = (0.25, 1.0, 4.0, 16.0)


def train_alignment(
    request: Request, labels: Bools, aligner: Aligner, contrasts: bool
) -> TrainedModel:
    features = _measure(request, aligner)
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
        bias=round(fitted.bias, _DECIMALS),
        weights=dict(zip(FEATURES, (fitted.features.round(_DECIMALS) + 0.0).tolist(), strict=True)),
    )
    return TrainedModel(text, len(labels), accuracy, {"penalty": penalty})


def _measure(request: Request, aligner: Aligner) -> Floats:
    return request.measured(
        lambda left, right, pairs: aligner.features(
            aligner.prepare(left), aligner.prepare(right), pairs
        )
    )


def _contrasts(sources: list[str], real: Examples, aligner: Aligner) -> Examples:
    """Each keeps its source's fold and text length, so that length cannot predict its label."""
    made = [(*pair, at) for at, source in enumerate(sources) for pair in contrasts_of(source)]
    texts, hypotheses, labels, origins = map(list, zip(*made, strict=True))
    features = _measure(Request(texts, hypotheses), aligner)
    length = list(FEATURES).index("text_length")
    features[:, length] = real.features[origins, length]
    weights = np.full(len(made), _CONTRAST_WEIGHT)
    return Examples(features, np.array(labels), weights, real.folds[origins])


def fit_weights(examples: Examples, penalty: float) -> Weights:
    """Logistic regression with an L2 penalty, in which each weight keeps within its bounds.

    Features are shares, flags and logs, so they are on one scale already.
    """
    centre = examples.features.mean(axis=0)
    design = np.column_stack([examples.features - centre, np.ones(len(examples.labels))])
    penalties = np.append(np.full(len(FEATURES), penalty), 1e-6)

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = design @ weights
        misfit = examples.weights @ (np.logaddexp(0, odds) - examples.labels * odds)
        slope = (examples.weights * (expit(odds) - examples.labels)) @ design
        return misfit + penalties @ weights**2 / 2, slope + penalties * weights

    bounds = [*FEATURES.values(), EITHER]
    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return Weights(float(fitted[-1] - centre @ fitted[:-1]), fitted[:-1])
