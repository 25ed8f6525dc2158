"""Which detector finds each kind of problem, and which problems account for others."""

from collections import defaultdict
from collections.abc import Callable, Collection

from paraeval.tasks.studies.problems import details, lengths, markup, repetition, untranslated
from paraeval.tasks.studies.problems.pairs import Fault, Faults, Pairs

DETECTORS: dict[str, Callable[[Pairs], Faults]] = {
    "empty": untranslated.empty,
    "source_copy": untranslated.source_copy,
    "wrong_language": untranslated.wrong_language,
    "repetition": repetition.repetition,
    "truncated": lengths.truncated,
    "added_text": lengths.added_text,
    "number": details.changed_numbers,
    "name": details.changed_names,
    "negation": details.changed_negations,
    "markup": markup.broken_markup,
}
DETAILS = ("number", "name", "negation")

_ACCOUNTS_FOR = {
    "empty": {*DETECTORS},
    "source_copy": {"wrong_language", "truncated", "added_text", *DETAILS},
    "wrong_language": {"truncated", "added_text", *DETAILS},
    "repetition": {"added_text"},
}


def find_faults(pairs: Pairs, kinds: Collection[str]) -> dict[int, dict[str, Fault]]:
    """Return the faults of each pair that has any, by kind."""
    found: dict[int, dict[str, Fault]] = defaultdict(dict)
    for kind in kinds:
        for pair, fault in DETECTORS[kind](pairs):
            if not any(kind in _ACCOUNTS_FOR.get(graver, ()) for graver in found[pair]):
                found[pair].setdefault(kind, fault)
    return dict(found)
