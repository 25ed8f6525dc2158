"""Which detector finds each kind of problem, and which problems account for others."""

from collections import defaultdict
from collections.abc import Callable

from paraeval.studies.analyse.problems import (
    lengths,
    markup,
    names,
    negations,
    numbers,
    preambles,
    repetition,
    untranslated,
)
from paraeval.studies.analyse.problems.faults import Fault, Faults
from paraeval.studies.analyse.problems.pairs import Pairs

Detectors = dict[str, Callable[[Pairs], Faults]]

DETECTORS: Detectors = {
    "empty": untranslated.empty,
    "source_copy": untranslated.source_copy,
    "wrong_language": untranslated.wrong_language,
    "repetition": repetition.repetition,
    "truncated": lengths.truncated,
    "added_text": lengths.added_text,
    "number": numbers.changed_numbers,
    "name": names.changed_names,
    "negation": negations.changed_negations,
    "markup": markup.broken_markup,
}
FOR_SUMMARIES = DETECTORS | {"added_text": preambles.talk_around_summary}
DETAILS = ("number", "name", "negation")

_STRETCHES = ("repetition", "truncated", "added_text")
_ACCOUNTS_FOR = {
    "empty": {*DETECTORS},
    "source_copy": {"wrong_language", "truncated", "added_text", *DETAILS},
    "wrong_language": {"truncated", "added_text", *DETAILS},
    "repetition": {"added_text"},
}


def find_faults(pairs: Pairs, detectors: Detectors) -> dict[int, dict[str, Fault]]:
    """Return the faults of each pair that has any, by kind."""
    found: dict[int, dict[str, Fault]] = defaultdict(dict)
    for kind, detector in detectors.items():
        for pair, fault in detector(pairs):
            if not any(_accounts_for(*graver, kind, fault) for graver in found[pair].items()):
                found[pair].setdefault(kind, fault)
    return dict(found)


def _accounts_for(graver_kind: str, graver: Fault, kind: str, fault: Fault) -> bool:
    """A number in the part that was cut off, say, is no problem of its own."""
    if kind in _ACCOUNTS_FOR.get(graver_kind, ()):
        return True
    if graver_kind not in _STRETCHES or kind not in DETAILS:
        return False
    sides = (fault.hypothesis, graver.hypothesis), (fault.reference, graver.reference)
    return all(
        any(outer.start <= span.start and span.end <= outer.end for outer in stretches)
        for spans, stretches in sides
        for span in spans
    )
