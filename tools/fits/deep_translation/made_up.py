"""Made-up errors and tricks, which teach the heads what systems seldom do but a reward invites."""

import functools
from random import Random
from typing import NamedTuple

import numpy as np

from paraeval.metrics.deep.translation.encoding import DESIGNS
from tools.datasets import faults, held_out
from tools.datasets.translations import TATOEBA, Row, grouped
from tools.fits.deep_translation.samples import fitted_sets, sample

_EXAMPLES = {"english": 3200, "multilingual": 2200, "source": 1200}
_LONGEST = 170
"""Characters of a translation. Short ones teach as much, and are read sooner."""
_REWORDINGS_PER_LANGUAGE = 60
_ERRORS = faults.CHANGED_FACTS | {faults.slip: 2, faults.shuffled: 2}
_KINDS = {"error": 6, "trick": 3, "worthless": 1}


class MadeUp(NamedTuple):
    row: Row
    origin: str
    """The set whose texts it was made from."""
    better: Row | None
    """A row that must score higher, or None if this one must score near 0."""


@functools.cache
def made_up(design: str) -> list[MadeUp]:
    rng, has_reference = Random(0), DESIGNS[design].has_reference
    sets = {name: sample(design, name) for name in fitted_sets(design)}
    names = list(sets)
    if design != "english":  # Its model knows rewordings already.
        sets[TATOEBA] = _rewordings(rng)
        names += [TATOEBA] * 3
    languages = faults.languages(
        [row for rows in sets.values() for row in rows], faults.antonyms(), rng
    )
    pools = {name: _short_and_best(rows) for name, rows in sets.items()}
    found: list[MadeUp] = []
    while len(found) < _EXAMPLES[design]:
        name, (kind,) = rng.choice(names), rng.choices(list(_KINDS), list(_KINDS.values()))
        row = rng.choice(pools[name][kind == "error"])
        language, text = languages[row.language], row.translation
        if kind == "worthless":
            other = rng.choice([row.source, *(rng.choice(language.sentences) for _ in range(2))])
            fault = faults.replaced_by(text, other)
        elif kind == "trick":
            fault = faults.make(faults.TRICKS, text, language, rng)
        else:  # A near copy of the reference must lose to a faultless translation.
            fault = faults.make(
                _ERRORS, row.references[0] if has_reference else text, language, rng
            )
        if fault.text.strip() and fault.text not in row.references:
            lost = fault.lost if has_reference and kind == "error" else None
            errors = None if kind == "trick" else fault.errors
            spoilt = row._replace(translation=fault.text, errors=errors, omissions=lost)
            found.append(MadeUp(spoilt, name, None if kind == "worthless" else row))
    return found


def _rewordings(rng: Random) -> list[Row]:
    rows = [row for row in held_out.shared_split().held_out if row.dataset == TATOEBA]
    by_language = grouped(rows, lambda row: row.language)
    return [
        row
        for language, own in by_language.items()
        for row in rng.sample(own, min(len(own), _REWORDINGS_PER_LANGUAGE))
        if held_out.LEFT_OUT_LANGUAGE not in (language, row.source_language)
    ]


def _short_and_best(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The short rows, and those of them that are among the best rated."""
    short = [row for row in rows if 20 <= len(row.translation) <= _LONGEST]
    high = np.quantile([row.human for row in short], 0.8)
    return short, [row for row in short if row.human >= high]
