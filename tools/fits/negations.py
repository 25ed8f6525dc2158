"""The weights by which `analyse` tells a changed negation from another wording.

They are fitted to translations in which raters marked no error, as they are and with a negation
added or dropped.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from paraeval.arrays import Floats
from paraeval.engine import LOCAL_ENGINE
from paraeval.metrics.plus import PlusMT
from paraeval.stats.logistic import Logistic
from paraeval.stats.logistic_fitting import fit_logistic
from paraeval.studies.analyse.problems.negations import Signs, find_suspects
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.search import source_reader
from paraeval.studies.analyse.problems.texts import Texts
from tools.datasets.faultless import LANGUAGES, Segment, faultless
from tools.datasets.planting import Planter, planted

_PLANTED = 300
"""In each set, for each way of planting a fault."""
_SOUND_IMPORTANCE = 3.0
"""Beside 1 for a planted fault, since faults are rarer in real outputs than here."""
_PENALTY = 1.0


def fitted_file() -> str:
    """A translation is sound just when all of its suspects are, so soundness is what is fitted."""
    signs, is_sound = zip(*chain(*map(_examples, LANGUAGES)), strict=True)
    groups = np.arange(len(signs)).repeat(list(map(len, signs)))
    importances = np.where(is_sound, _SOUND_IMPORTANCE, 1.0)
    bias, weights = fit_logistic(
        np.vstack(signs), np.array(is_sound), importances, penalty=_PENALTY, groups=groups
    )
    return json.dumps(Logistic(-bias, -weights).fields(2, Signs._fields), indent=1) + "\n"


def signs_of(segments: Sequence[Segment], language: str) -> list[Floats]:
    """Return [suspects, Signs] for each segment that has suspects."""
    hypotheses, references, sources = map(list, zip(*segments, strict=True))
    reader = PlusMT(name="paraeval-mt++", language=language)
    pairs = Pairs.aligned(
        Texts(hypotheses, reader),
        Texts(references, reader),
        Texts(sources, source_reader(sources, LOCAL_ENGINE)),
    )
    return [suspects.signs for suspects in chain(*find_suspects(pairs))]


def _examples(language: str) -> Iterator[tuple[Floats, bool]]:
    for sound in faultless(language, tuning=True).values():
        ways = Planter(language, sound, tuning=True).ways()["negation"].values()
        faulty = [own for way in ways for own in islice(planted(way, sound), _PLANTED)]
        yield from ((signs, True) for signs in signs_of(sound, language))
        yield from ((signs, False) for signs in signs_of(faulty, language))
