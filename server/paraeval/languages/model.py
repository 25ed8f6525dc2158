"""py3langid's model of 139 languages (after Lui and Baldwin 2012), mapped from the cache.

The library would unpack it in every process, which takes half a second and 76 MB.
"""

import functools
from importlib.metadata import version
from typing import Any

import numpy as np

from paraeval.arrays import Arrays
from paraeval.languages.codes import COMMON_SCRIPTS, UNDETERMINED, read_language
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.derived import derived_arrays

_NO_LANGUAGE = "zxx"
"""Numbers, markup and made-up words, which are no evidence against English."""
_SCORED_AS = {"wuu": "zh", "pcm": "en", _NO_LANGUAGE: UNDETERMINED}
"""English headlines are taken for Nigerian Pidgin."""
_COMMON_BONUS = 10.0
"""Added to the log prior of common languages, which short texts would not tell from rare ones."""


def guess(text: str) -> tuple[str, float]:
    """Return the likeliest language's code, and its probability."""
    label, probability = _identifier().classify(text)
    return _code(label), 0.0 if label == _NO_LANGUAGE else probability


def likeliest(text: str, count: int) -> list[str]:
    return [_code(label) for label, _ in _identifier().rank(text)[:count]]


def known_languages() -> set[str]:
    return set(map(_code, _identifier().labels))


def _code(label: str) -> str:
    return read_language(_SCORED_AS.get(label, label)).code


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import LanguageIdentifier

    model = _arrays()
    return LanguageIdentifier(
        model["weights"],
        model["priors"],
        model["labels"].tolist(),
        model["moves"].data,
        model["features"].data,
        norm_probs=True,
        tk_row=model["rows"].data,
    )


@functools.cache
def _arrays() -> Arrays:
    return derived_arrays(cache_folder("identifier") / version("py3langid"), _unpack)


def _unpack() -> Arrays:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    is_common = np.isin(model.nb_classes, list(COMMON_SCRIPTS))
    return {
        "labels": np.array(model.nb_classes),
        "priors": model.nb_pc + np.float32(_COMMON_BONUS) * is_common,
        "weights": model.nb_ptc,  # [features, labels]
        # An automaton over bytes finds the features. States with the same moves share a row.
        "moves": np.array(model.tk_nextmove, np.int32),  # [rows * 256]
        "rows": np.array(model.tk_row, np.int32),  # [states]
        "features": np.array(model.tk_output, np.int32),  # [states], or -1
    }
