"""Which detector finds each kind of problem, and which problems account for others."""

from collections import defaultdict
from collections.abc import Callable

from paraeval.studies.analyse.problems import (
    lengths,
    markup,
    names,
    negations,
    numbers,
    repetition,
    untranslated,
)
from paraeval.studies.analyse.problems.faults import Fault, Faults, overlaps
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
FOR_SUMMARIES = DETECTORS | {"added_text": lengths.talk_around_summary}
DETAILS = ("number", "name", "negation")
MEASURED_IN = dict.fromkeys(
    ["name", "negation"], ("cs", "de", "en", "es", "fr", "it", "pt", "ru", "zh")
)
"""The kinds that rest on knowledge of a language, and where they have been measured."""

_STRETCHES = ("repetition", "truncated", "added_text")
_ACCOUNTS_FOR = {
    "empty": {*DETECTORS},
    "source_copy": {"wrong_language", "truncated", "added_text", *DETAILS},
    "wrong_language": {"truncated", "added_text", "repetition", "markup", *DETAILS},
    "repetition": {"added_text"},
}


def find_faults(pairs: Pairs, detectors: Detectors) -> dict[int, dict[str, Fault]]:
    """Return each pair's first fault of each kind, or rather its first sure one."""
    found: dict[int, dict[str, Fault]] = defaultdict(dict)
    for kind, detector in detectors.items():
        for pair, fault in detector(pairs):
            own = found[pair]
            if kind in own and own[kind].is_sure >= fault.is_sure:
                continue
            graver = next(
                (each for each in own if _accounts_for(each, own[each], kind, fault)), None
            )
            if not graver:
                own[kind] = fault
            elif fault.is_sure:  # A number that is surely missing shows that the end is.
                own[graver] = own[graver]._replace(is_sure=True)
    return dict(found)


def _accounts_for(graver_kind: str, graver: Fault, kind: str, fault: Fault) -> bool:
    """A number or a tag in the part that was cut off, say, is no problem of its own."""
    if kind in _ACCOUNTS_FOR.get(graver_kind, ()):
        return graver.is_sure or not fault.is_sure
    if graver_kind not in _STRETCHES or kind not in (*DETAILS, "markup"):
        return False
    sides = (fault.hypothesis, graver.hypothesis), (fault.reference, graver.reference)
    return all(overlaps([span], stretches) for spans, stretches in sides for span in spans)
