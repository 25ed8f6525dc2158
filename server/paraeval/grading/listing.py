"""Telling a list of keywords from prose, in any language and whatever parts its words."""

from paraeval.arrays import IntMatrix
from paraeval.grading.columns import LISTED, Observations
from paraeval.grading.context import follows
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms.facts import FUNCTION, KIND

# Prose may have the reference's share of such pairs, or this least share, with a margin.
_LEAST_DENSITY, _DENSITY_MARGIN = 0.25, 0.1
_TOLERATED = 3.5


@leaf_kernel
def observe_listing(
    facts: IntMatrix, reference: IntMatrix, mine: IntMatrix, theirs: IntMatrix, seen: Observations
) -> None:
    """A list has far more content words side by side than the reference has.

    The surplus is kept as a running balance, so that good prose elsewhere cannot pay for a list.
    """
    usual, surplus = 0, 0.0
    for term in range(1, len(reference)):
        usual += _is_dense(reference, term)
    density = max(_LEAST_DENSITY, usual / max(len(reference) - 1, 1)) + _DENSITY_MARGIN
    for term in range(1, len(mine)):
        surplus = max(
            0.0, surplus - density + (_is_dense(facts, term) and not follows(mine, theirs, term))
        )
        seen[term, LISTED], surplus = max(0.0, surplus - _TOLERATED), min(surplus, _TOLERATED)


@leaf_kernel
def _is_dense(facts: IntMatrix, term: int) -> bool:
    return bool((facts[term - 1, KIND] != FUNCTION) & (facts[term, KIND] != FUNCTION))
