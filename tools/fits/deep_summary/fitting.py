"""Fitting the chance that a word is conveyed to people's labels of content units."""

import json
from collections.abc import Sequence

import numpy as np

from paraeval.arrays import Floats
from paraeval.models.pinned import INFERENCE
from paraeval.stats.logistic import Logistic
from paraeval.stats.logistic_fitting import fit_logistic
from tools.fits.deep_summary.examples import Item, encoder, read_items

LABELLED = ("realsumm", "pyrxsum")

_PENALTY = 0.03


def fitted_file() -> str:
    model = fit([read_items(name) for name in LABELLED])
    fields = {"model": INFERENCE.name, "encoder": encoder().checksum, "fitted_to": LABELLED}
    return json.dumps(fields | model.fields(6), indent=1, allow_nan=False) + "\n"


def fit(sets: Sequence[list[Item]]) -> Logistic:
    """The sets count equally, and the penalty falls on features of one scale."""
    features, labels, masses = map(np.concatenate, zip(*map(_labelled_words, sets), strict=True))
    spreads = features.std(axis=0) + 1e-6
    model = fit_logistic(features / spreads, labels, masses / len(sets), penalty=_PENALTY)
    return model._replace(weights=model.weights / spreads)


def _labelled_words(items: list[Item]) -> tuple[Floats, Floats, Floats]:
    found = [
        (each.features, item.labels[each.place, each.words], item.masses[each.words])
        for item in items
        for each in item.sentences
        if each.features is not None and item.labels is not None and item.masses is not None
    ]
    features, labels, masses = map(np.concatenate, zip(*found, strict=True))
    return features, labels, masses / masses.sum()
