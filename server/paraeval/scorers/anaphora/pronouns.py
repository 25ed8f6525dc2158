"""Credit for resolved pronouns (tasks 1 and 3)."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import NamedTuple

from paraeval.scorers.anaphora.overlap import overlaps
from paraeval_client.results.coreference import Extent

HALF = 0.5


class Hit(NamedTuple):
    """The member of its own chain that a pronoun's antecedent stands for."""

    member: Extent
    overlap: float


def hits(
    pronouns: Set[Extent], chain_of: Mapping[Extent, int], answers: Mapping[Extent, Extent]
) -> dict[Extent, Hit]:
    """Return the best hit of each of the key's pronouns that has one. Noun phrases win ties."""
    candidates = defaultdict(list)
    for (member, antecedent), share in overlaps(chain_of, set(answers.values())).items():
        candidates[chain_of[member], antecedent].append(Hit(member, share))
    for options in candidates.values():
        options.sort(key=lambda hit: (-hit.overlap, hit.member in pronouns, hit.member))
    best = {}
    for pronoun in pronouns & answers.keys():
        # A pronoun inside a noun phrase of its own chain overlaps it, but cannot resolve itself.
        options = candidates[chain_of[pronoun], answers[pronoun]]
        hit = next((hit for hit in options if hit.member != pronoun), None)
        if hit and answers[pronoun] != pronoun:
            best[pronoun] = hit
    return best


def credits(pronouns: Set[Extent], found: Mapping[Extent, Hit]) -> dict[Extent, float]:
    """Each hit earns its overlap, or half of it if the hits never lead on to a noun phrase."""
    followers = defaultdict(list)
    for pronoun, hit in found.items():
        followers[hit.member].append(pronoun)
    grounded = [pronoun for pronoun, hit in found.items() if hit.member not in pronouns]
    for pronoun in grounded:
        grounded += followers[pronoun]
    halves = {pronoun: HALF * hit.overlap for pronoun, hit in found.items()}
    return halves | {pronoun: found[pronoun].overlap for pronoun in grounded}
