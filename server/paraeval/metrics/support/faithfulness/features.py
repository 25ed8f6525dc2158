"""What is measured in a claim and its evidence, and which of its words are at fault."""

import re

import numpy as np

from paraeval.alignment.matches import UNMATCHED
from paraeval.arrays import Bools, Floats
from paraeval.metrics.support.faithfulness.cases import Cases
from paraeval.metrics.support.faithfulness.inference import plain
from paraeval.metrics.support.recognisers import features as entailment
from paraeval.terms.facts import KIND, NEGATION, NUMBER

_SMALLEST_PROBABILITY = 1e-4
FAULT_FACTOR = 0.2
"""What is left of a claim's credit after each definite fault."""
_INVENTED = 0.5, 0.8
"""The absent shares of a claim at which it begins to lose credit, and has none left."""
_TOKEN = re.compile(r"[^\W_]+|[<>$£€%?]|(?<!\w)-(?=\d)|(?<=\d)\.(?=\d)")

_BORROWED = {
    "missing_phrase": 0.0,
    "missing_negation": 0.0,
    "other_number": 0.0,
    "antonym": 1.0,
    "swapped": 0.5,
    "scattered": 0.0,
}
LEXICAL = _BORROWED | {
    "absent_information": 0.2,
    "absent_share": 0.0,
    "mostly_absent": 5.0,
    "absent_names": 0.5,
    "absent_number": 1.0,
    "misplaced_information": 0.0,
    "misplaced_name_or_number": 0.0,
    "spread": 0.0,
    "reworded": 0.0,
    "close_conflict": 5.0,
    "close_substitution": 0.0,
}
"""Each is a sign against a claim. Its number is its least cost in log odds, so that no data set's
quirk can make an invented number or a negation harmless."""
INFERRED = {"not_entailed": 0.0, "doubt": 0.0, "contradiction": 0.0, "edited": 0.0}
_LEAST_TRUST = 0.1


def lexical_features(cases: Cases) -> Floats:
    """Return [claims, LEXICAL].

    A term that the evidence lacks is absent if the whole source lacks it too, or else misplaced.
    A difference counts for more when the claim is close to one passage, since then it is less
    likely to be mere wording.
    """
    support, read = cases.support, cases.read_claims
    measured = entailment.measure(cases.read_premises, read, cases.pairs, support)
    values = dict(zip(entailment.FEATURES, measured.T, strict=True))
    total, facts, weights = support.total, read.aligned.terms.facts, read.weights
    missing, is_number = support.verdicts == UNMATCHED, facts[:, KIND] == NUMBER
    absent, misplaced = ~support.supported & ~cases.in_source, missing & cases.in_source
    best = np.array([found.best_share for found in cases.found])
    unseen = np.array([(~found.has_bigram).sum() for found in cases.found])
    absent_information = total(absent * weights)
    absent_share = absent_information / np.maximum(total(weights), 1e-9)
    values |= {
        "absent_information": np.log1p(absent_information),
        "absent_share": absent_share,
        "mostly_absent": absent_share**2,
        "absent_names": np.log1p(total(absent & read.names)),
        "absent_number": np.minimum(total(absent & is_number), 1),
        "misplaced_information": np.log1p(total(misplaced * weights)),
        "misplaced_name_or_number": np.minimum(total(misplaced & (read.names | is_number)), 1),
        "spread": 1 - best,
        "reworded": np.minimum(unseen, 2) / 2,
        "close_conflict": values["conflict"] * best**2,
        "close_substitution": np.minimum(absent_information, 1) * best**2,
    }
    return np.column_stack([values[name] for name in LEXICAL])


def inferred_features(labels: Floats, lexical: Floats, excerpts: Bools) -> Floats:
    """Turn [claims, 3] probabilities of entailment, neither and contradiction into INFERRED.

    The model often misreads a claim that keeps the source's wording, so it counts less there, and
    least where the claim is an unbroken excerpt.
    """
    entailed, _, contradicted = labels.T
    surprise = -np.log(np.maximum(entailed, _SMALLEST_PROBABILITY))
    doubt = np.log(np.maximum((1 - entailed) / _SMALLEST_PROBABILITY, 1))
    changed = (~excerpts + lexical[:, list(LEXICAL).index("reworded")]) / 2
    trust = _LEAST_TRUST + (1 - _LEAST_TRUST) * changed
    return np.column_stack([surprise * trust, doubt * trust, contradicted * trust, ~excerpts])


def is_excerpt(claim: str, premise: str) -> bool:
    """Whether the claim's words stand in the premise, with nothing between them."""
    part, whole = (" ".join(_TOKEN.findall(plain(text).casefold())) for text in (claim, premise))
    return f" {part} " in f" {whole} "


def absence_credits(lexical: Floats) -> Floats:
    """Return [claims]: 1 unless the whole source lacks a name, a number or most of the claim."""
    values = dict(zip(LEXICAL, lexical.T, strict=True))
    faults = np.expm1(values["absent_names"]).round() + values["absent_number"]
    credits: Floats = FAULT_FACTOR**faults * np.interp(values["absent_share"], _INVENTED, (1, 0))
    return credits


def faulty_terms(cases: Cases) -> Bools:
    """Return [terms]: those that conflict with the evidence, or say something that it does not."""
    facts, support = cases.read_claims.aligned.terms.facts, cases.support
    matters = (cases.read_claims.weights > 0) | (facts[:, KIND] == NEGATION)
    faulty: Bools = support.conflicting | (support.verdicts == UNMATCHED) & matters
    return faulty


def are_copies(cases: Cases, sources: list[str]) -> Bools:
    """Return [claims]: whether each repeats whole passages of its source, word for word."""
    copies = np.zeros(len(sources), np.bool_)
    for at, (found, source) in enumerate(zip(cases.found, sources, strict=True)):
        if found.has_bigram.all():
            claim = _TOKEN.findall(cases.claims.texts[at].casefold())
            copies[at] = any(
                _TOKEN.findall(source[start:end].casefold()) == claim
                for first, (start, _) in enumerate(found.spans)
                for _, end in found.spans[first:]
                if end - start <= 2 * len(cases.claims.texts[at])
            )
    return copies
