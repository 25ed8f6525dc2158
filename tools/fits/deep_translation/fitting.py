"""Fitting a head to all the sets that allow it, and its form in a file."""

import json
import re
from collections.abc import Iterable

from paraeval.metrics.deep.translation.encoding import DESIGNS
from tools.fits.deep_translation.examples import examples
from tools.fits.deep_translation.made_up import made_up
from tools.fits.deep_translation.pool import BETTER, MADE_UP, Pool
from tools.fits.deep_translation.samples import SETS, fitted_sets, sample
from tools.fits.deep_translation.store import encoder_of
from tools.fits.deep_translation.training import RECIPES, fit


def fitted_file(design: str) -> str:
    names = fitted_sets(design)
    pool = read_pool(design, names)
    head = fit(pool, names, RECIPES[design])
    weights = pool.unscaled(head)
    fields = {
        "model": DESIGNS[design].pretrained.name,
        "encoder": encoder_of(design).checksum,
        "fitted_to": [SETS[design][name].file for name in names],
        "threshold": pool.best_threshold(head, names),
        "weights": {name: array.round(6).tolist() for name, array in weights.items()},
    }
    text = json.dumps(fields, indent=1, allow_nan=False)
    one_line_a_row = re.sub(r"\[[^\[\]]*\]", lambda row: re.sub(r"\s", "", row[0]), text)
    return one_line_a_row + "\n"


def read_pool(design: str, names: Iterable[str]) -> Pool:
    spoilt, sets = made_up(design), {name: sample(design, name) for name in names}
    sets[MADE_UP] = [each.row for each in spoilt]
    sets[BETTER] = [each.better or each.row for each in spoilt]
    return Pool({name: examples(design, rows) for name, rows in sets.items()}, spoilt)
