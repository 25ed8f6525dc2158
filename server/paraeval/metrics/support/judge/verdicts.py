"""From the signs against a claim to its chance of being supported, and to a verdict.

A verdict has to be earned. Whatever the signs leave open is uncertain.
"""

import functools
import hashlib
import json
from pathlib import Path

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.judge.signs import Signs
from paraeval.stats.logistic import Logistic

VERDICTS = ("supported", "unsupported", "contradicted", "uncertain")
SUPPORTED, UNSUPPORTED, CONTRADICTED, UNCERTAIN = range(4)

_SHARED = {"scattered": 0.0, "changed_number": 0.0, "antonym": 1.0, "swapped": 0.5}
FEATURES = {
    False: _SHARED
    | {
        "denied_number": 2.0,
        "missing_negation": 0.0,
        "absent_information": 0.2,
        "mostly_absent": 5.0,
        "absent_names": 0.5,
        "absent_number": 1.0,
        "misplaced_name_or_number": 0.0,
        "spread": 0.0,
        "reworded": 0.0,
        "close_conflict": 5.0,
        "close_substitution": 0.0,
    },
    True: _SHARED
    | {
        "denied_number": 3.0,
        "edited": 0.0,
        "absent_names": 0.5,
        "absent_number": 0.5,
        "doubted_absent_information": 0.5,
        "doubted_mostly_absent": 4.0,
        "doubted_absent_names": 1.0,
        "doubted_absent_number": 1.5,
        "surprise": 0.4,
        "doubt": 0.0,
        "contradiction": 0.0,
    },
}
"""Without a model and with one: the signs that are weighed, and the least that each costs in log
odds, so that no data set's quirk can make an invented number or a negation harmless."""

# These were chosen on the labelled sets, so that each verdict is mostly right.
_LIKELY, _SURE, _HOPELESS = 0.5, 0.96, 0.02
"""Chances. A claim that is pieced together from its source's own words needs the second."""
_LEAPS_BY_WORDS, _LEAPS_BY_MODEL = 3.0, 2.0
"""How far apart the pieces must lie for that, as a sum of logarithms of distances."""
_PHRASE, _ONE_PASSAGE = 10, 0.2
"""Up to this length, and this share outside the best passage, pieces are only reordered."""
_INVENTED, _INVENTED_WITH_A_NAME, _UNRELATED = 0.75, 0.5, 0.5
"""Shares of a claim's weight that its source lacks."""
_NOT_ENTAILED = {"foreign": 0.3, "checker": 0.15, "english": 0.1}
"""Probabilities of entailment. In English, people's labels show that many doubts are idle."""
_SHORT, _UNTHINKABLE, _PLAIN = 14, 0.01, 0.85
"""The models are trusted more on an English claim of so few terms, at these probabilities of
entailment and of contradiction. A longer claim often just adds a harmless comment."""


def weights_file(has_model: bool) -> Path:
    return Path(__file__).with_name("fitted") / ("model.json" if has_model else "words.json")


@functools.cache
def _weights(has_model: bool) -> Logistic:
    fields = json.loads(weights_file(has_model).read_bytes())
    return Logistic.from_fields(fields, FEATURES[has_model])


def fit_checksum(has_model: bool) -> str:
    bias, weights = _weights(has_model)
    return hashlib.sha256(repr([bias, *(0.0 - weights).tolist()]).encode()).hexdigest()[:8]


def features_of(signs: Signs) -> Floats:
    """Return [claims, FEATURES]."""
    return np.column_stack([signs.values[name] for name in FEATURES["entailed" in signs.values]])


def chances_of(signs: Signs, weights: Logistic | None = None) -> Floats:
    """No weights decide a copy, or a claim for which there is no evidence at all."""
    if signs.kind == "checker":
        return signs.values["entailed"]
    weights = weights or _weights("entailed" in signs.values)
    is_judged = signs.has_evidence & (signs.kind != "words" or not signs.is_across)
    return np.where(signs.is_copy, 1.0, weights.probabilities(features_of(signs)) * is_judged)


def verdicts_of(signs: Signs, chances: Floats) -> Ints:
    if signs.kind == "words" and signs.is_across:
        return np.full(len(chances), UNCERTAIN)
    rule = _by_words if signs.kind == "words" else _by_model
    is_shown, is_false, is_denied = rule(signs, chances)
    is_false = (is_false | ~signs.has_evidence) & ~signs.is_copy & (signs.values["refusal"] == 0)
    is_shown &= signs.values["doubted_number"] == 0
    outcomes = [is_false & is_denied, is_false, is_shown | signs.is_copy]
    return np.select(outcomes, [CONTRADICTED, UNSUPPORTED, SUPPORTED], UNCERTAIN)


def _by_words(signs: Signs, chances: Floats) -> tuple[Bools, Bools, Bools]:
    """Return whether each claim is shown, whether it is false, and whether it is denied.

    Words show little of a reworded claim. A conflict is real only where all else is the same.
    """
    has = {name: value > 0 for name, value in signs.values.items()}
    absent = signs.values["absent_share"]
    is_alone = ~has["missing_information"] & (signs.values["leaps"] <= _LEAPS_BY_WORDS)
    is_denied = has["denied_number"] | has["conflict"] & is_alone
    is_denied |= has["changed_number"] & has["absent_number"]
    is_invented = absent > np.where(has["absent_names"], _INVENTED_WITH_A_NAME, _INVENTED)
    is_shown = has["complete"] & _is_likely(signs, chances, _LEAPS_BY_WORDS)
    return is_shown, is_denied | is_invented | has["absent_number"], is_denied


def _by_model(signs: Signs, chances: Floats) -> tuple[Bools, Bools, Bools]:
    """A model calls any unrelated claim a contradiction, so the words must show a common topic."""
    values, entailed = signs.values, signs.values["entailed"]
    is_denied = (values["contradicted"] > _LIKELY) & (values["absent_share"] < _UNRELATED)
    is_false = entailed < _NOT_ENTAILED[signs.kind]
    if signs.kind == "checker":
        return entailed > 1 - _NOT_ENTAILED["checker"], is_false, is_denied
    if signs.kind == "english":
        is_short = values["length"] <= _SHORT
        is_false &= is_short & (entailed < _UNTHINKABLE) | (values["contradicted"] > _LIKELY)
        is_false |= (
            is_short & (entailed < _NOT_ENTAILED["foreign"]) & (values["contradicted"] > _PLAIN)
        )
        is_false |= values["absent_number"] & (entailed < _LIKELY)
    is_false |= (chances < _HOPELESS) | (values["denied_number"] > 0)
    is_shown = (entailed >= _LIKELY) & _is_likely(signs, chances, _LEAPS_BY_MODEL)
    has_other_number = (values["denied_number"] > 0) | (values["changed_number"] > 0)
    return is_shown, is_false, is_denied | has_other_number


def _is_likely(signs: Signs, chances: Floats, most_leaps: float) -> Bools:
    """True pieces are often joined wrongly, and neither words nor models notice that well."""
    values = signs.values
    is_spliced = (values["same_words"] > 0.99) & (values["leaps"] > most_leaps)
    is_spread = (values["spread"] > _ONE_PASSAGE) & (values["passages"] > 1)
    is_spliced &= (values["length"] > _PHRASE) | is_spread
    is_likely: Bools = chances >= np.where(is_spliced, _SURE, _LIKELY)
    return is_likely
