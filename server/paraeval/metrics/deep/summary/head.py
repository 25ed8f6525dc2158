"""The fitted logistic model that says how surely a word's content is conveyed."""

import functools
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from paraeval.metrics.deep.summary.features import Sentence
from paraeval.metrics.deep.summary.words import Side
from paraeval.stats.logistic import Logistic

HEAD_FILE = Path(__file__).with_name("head.json")

_MODEL_SHARE = 0.6
"""The rest of a word's credit is that of `paraeval-summ++`."""
_ENTAILMENT_SHARE = 0.25
"""How much of their lost credit an entailed sentence's words regain.

The judged summaries mostly copy their articles, so a fit alone gives too little to a paraphrase.
"""


class Head(NamedTuple):
    model: Logistic
    encoder: str = ""
    """The checksum of the weights that it was fitted to."""
    checksum: str = ""

    def judged(self, sides: Sequence[Side], sentences: Iterable[Sentence]) -> list[Side]:
        """Give the sides their new credits. A word that the model did not read keeps its own."""
        credits = [side.credits.copy() for side in sides]
        for place, words, features, is_read, entailment in sentences:
            chances = 1.0 if features is None else self.model.probabilities(features)
            own, ceilings = credits[place][words], sides[place].ceilings[words]
            own += _MODEL_SHARE * is_read * (ceilings * chances - own)
            own += _ENTAILMENT_SHARE * entailment * is_read * (ceilings - own)
        return [side._replace(credits=own) for side, own in zip(sides, credits, strict=True)]


@functools.cache
def fitted_head() -> Head:
    data = HEAD_FILE.read_bytes()
    fields = json.loads(data)
    checksum = hashlib.sha256(data).hexdigest()[:16]
    return Head(Logistic.from_fields(fields), fields["encoder"], checksum)
