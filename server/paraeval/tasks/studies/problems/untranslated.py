"""Outputs that are no translation: empty, copied from the source, or in another language."""

import numpy as np

from paraeval.analysis import facts as fact
from paraeval.languages.identification import stray_language
from paraeval.tasks.studies.problems.pairs import Fault, Faults, Pairs, places, quoted

_COPIED_SHARE = 0.8
_FOREIGN_SHARE = 0.6


def empty(pairs: Pairs) -> Faults:
    """Marks alone say nothing, unless the reference has no more."""
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    for pair in places(own.count(own.kinds != fact.MEASURE) == 0):
        wanted = references.texts[pair].strip() or pairs.sources.texts[pair].strip()
        if any(map(str.isalnum, wanted)) if own.texts[pair].strip() else wanted:
            yield pair, Fault("has no words", [], [])


def source_copy(pairs: Pairs) -> Faults:
    own = pairs.hypothesis.texts
    copied = own.shares(pairs.sources, own.kinds <= fact.FUNCTION)
    strays = own.count(copied & ~pairs.hypothesis.is_matched)
    is_copy = own.count(copied) >= _COPIED_SHARE * own.count(own.kinds <= fact.FUNCTION)
    for pair in places(is_copy & (2 * strays > own.sizes)):
        span = own.span(*own.offsets[pair : pair + 2])
        yield pair, Fault(f"copies {quoted(span)}", [span], [])


def wrong_language(pairs: Pairs) -> Faults:
    own, references = pairs.hypothesis.texts, pairs.reference.texts
    strays = own.count(~pairs.hypothesis.is_matched)
    for pair in places(strays > _FOREIGN_SHARE * np.maximum(own.sizes, 1)):
        found = stray_language(own.texts[pair], pairs.metric.tag)
        if found and found != stray_language(references.texts[pair], pairs.metric.tag):
            span = own.span(*own.offsets[pair : pair + 2])
            yield pair, Fault(f"seems to be in {found}: {quoted(span)}", [span], [])
