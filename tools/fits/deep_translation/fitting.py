"""Fitting a head to all the sets that allow it, and its form in a file."""

import json
import re
from collections.abc import Iterable

from paraeval.metrics.deep.translation.encoding import DESIGNS
from tools.fits.deep_translation.examples import MADE_UP, encoder_of, examples
from tools.fits.deep_translation.made_up import made_up
from tools.fits.deep_translation.samples import SETS, fitted_sets
from tools.fits.deep_translation.training import RECIPES, Pool, fit


def fitted_file(design: str) -> str:
    names = fitted_sets(design)
    pool = read_pool(design, names)
    weights = pool.unscaled(fit(pool, names, RECIPES[design]))
    fields = {
        "model": DESIGNS[design].pretrained.name,
        "encoder": encoder_of(design).checksum,
        "fitted_to": [SETS[design][name].file for name in names],
        "weights": {name: array.round(6).tolist() for name, array in weights.items()},
    }
    text = json.dumps(fields, indent=1, allow_nan=False)
    one_line_a_row = re.sub(r"\[[^\[\]]*\]", lambda row: re.sub(r"\s", "", row[0]), text)
    return one_line_a_row + "\n"


def read_pool(design: str, names: Iterable[str]) -> Pool:
    return Pool({name: examples(design, name) for name in [*names, MADE_UP]}, made_up(design))
