"""What speaks against a claim: in its words beside those of its evidence, and in a model's view."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.alignment.matches import UNMATCHED
from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.judge.cases import Cases, tokens_of
from paraeval.metrics.support.judge.checker import plain
from paraeval.metrics.support.judge.comparing import DENIED, DOUBTED
from paraeval.metrics.support.recognisers import features as entailment
from paraeval.metrics.support.recognisers.support import OTHER_NUMBER
from paraeval.terms.facts import KIND, NUMBER, RARITY
from paraeval.terms.numbers import SMALL_NUMBER_RARITY
from paraeval.text.claims import REFUSAL

Kind = Literal["words", "english", "foreign", "checker"]
"""What judges a claim: no model, ours for English or for other languages, or a user's."""

Values = dict[str, NDArray[Any]]

_SMALLEST_PROBABILITY = 1e-4
_LEAST_TRUST = 0.1
_OVERRULED = ("absent_information", "mostly_absent", "absent_names", "absent_number")
"""Each has a `doubted_` form too, which counts only as far as the model doubts the claim."""


class Signs(NamedTuple):
    """Of some claims. Each array has an entry for each."""

    kind: Kind
    is_across: bool
    """Whether the claims are in another language than their sources, so that words say nothing."""
    values: Values
    is_copy: Bools
    has_evidence: Bools
    views: Ints
    """The choice of evidence that supports it best."""


def signs_of(kind: Kind, is_across: bool, cases: Cases, shares: Floats) -> Signs:
    """`shares` is [checkers, claims, views, 2]: the chances of entailment and of contradiction."""
    values = _lexical(cases)
    if is_across:
        kept = {"denied_number": values["denied_number"]}
        blank = {name: np.zeros(len(cases.found)) for name in values}
        values = blank | {name: blank[name] + 1 for name in ("edited", "reworded")} | kept
    if len(shares):
        values |= _inferred(values, shares[..., 0], shares[..., 1])
    views = shares[..., 0].sum(axis=0).argmax(axis=1)
    return Signs(kind, is_across, values, cases.is_copy, cases.has_evidence, views)


def _lexical(cases: Cases) -> Values:
    """A term that the evidence lacks is absent if the whole source lacks it too, or else misplaced.

    A difference counts for more when the claim is close to one passage, since then it is less
    likely to be mere wording.
    """
    support, read = cases.support, cases.claims.read
    measured = entailment.measure(cases.premises.read, read, cases.pairs, support)
    values = dict(zip(entailment.FEATURES, measured.T, strict=True))
    total, facts, weights = support.total, read.aligned.terms.facts, read.weights
    is_number = (facts[:, KIND] == NUMBER) & (facts[:, RARITY] != SMALL_NUMBER_RARITY)
    absent = ~support.supported & ~cases.in_source
    misplaced = (support.verdicts == UNMATCHED) & cases.in_source
    best = np.array([found.best_share for found in cases.found])
    unseen = np.array([(~found.has_bigram).sum() for found in cases.found])
    absent_information = total(absent * weights)
    absent_share = absent_information / np.maximum(total(weights), 1e-9)
    texts = cases.claims.batch.texts, cases.premises.batch.texts
    return values | {
        "absent_information": np.log1p(absent_information),
        "absent_share": absent_share,
        "mostly_absent": absent_share**2,
        "absent_names": np.log1p(total(absent & read.names)),
        "absent_number": total(absent & is_number) > 0,
        "changed_number": total((support.verdicts == OTHER_NUMBER) & is_number) > 0,
        "denied_number": total(cases.outcomes == DENIED) > 0,
        "doubted_number": total(cases.outcomes == DOUBTED) > 0,
        "misplaced_name_or_number": total(misplaced & (read.names | is_number)) > 0,
        "spread": 1 - best,
        "leaps": values["scattered"] * np.diff(read.offsets),
        "length": np.diff(read.offsets),
        "passages": np.array([len(found.spans) for found in cases.found]),
        "reworded": np.minimum(unseen, 2) / 2,
        "edited": 1.0 - np.array(list(map(_is_excerpt, *texts))),
        "refusal": np.array([bool(REFUSAL.search(claim)) for claim in texts[0]]),
        "close_conflict": values["conflict"] * best**2,
        "close_substitution": np.minimum(absent_information, 1) * best**2,
    }


def _inferred(lexical: Values, entailed: Floats, contradicted: Floats) -> Values:
    """Each array is [checkers, claims, views].

    A model often misreads a claim that keeps the source's wording, so it counts less there, and
    least in an unbroken excerpt, unless that was lifted out of a frame such as "denied".
    """
    changed = np.maximum((lexical["edited"] + lexical["reworded"]) / 2, lexical["hedged"])
    trust, best = _LEAST_TRUST + (1 - _LEAST_TRUST) * changed, entailed.max(axis=2)
    doubts = np.log(np.maximum((1 - entailed) / _SMALLEST_PROBABILITY, 1))
    return {f"doubted_{name}": lexical[name] * (1 - best.mean(axis=0)) for name in _OVERRULED} | {
        "entailed": best.mean(axis=0),
        "contradicted": contradicted.max(axis=2).mean(axis=0),
        "surprise": trust * -np.log(np.maximum(best, _SMALLEST_PROBABILITY)).mean(axis=0),
        "doubt": trust * doubts.mean(axis=(0, 2)),
        "contradiction": trust * contradicted.max(axis=2).mean(axis=0),
    }


def _is_excerpt(claim: str, premise: str) -> bool:
    """Whether the claim's words stand in the premise, with nothing between them."""
    part, whole = (" ".join(tokens_of(plain(text))) for text in (claim, premise))
    return f" {part} " in f" {whole} "
