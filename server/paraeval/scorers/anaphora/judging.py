"""One document's response, judged against its key."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple

from paraeval.scorers.anaphora.links import chain_numbers
from paraeval.scorers.anaphora.overlap import overlaps, shared_links
from paraeval_client.results.coreference import AnaphoraDocument, AnaphoraError, Extent, Mention

MEASURES = ("muc", "pronoun_overlap", "chain_overlap", "pleonastic", "elliptical")
_DETECTIONS = ("pleonastic", "elliptical")

HALF = 0.5


class Judgement:
    def __init__(self, key: AnaphoraDocument, response: AnaphoraDocument) -> None:
        self._response = response
        self._key_chains = chain_numbers(key.chains)
        self._pronouns = {pronoun for pronoun, _ in key.links}
        self._answers = dict(reversed(response.links))  # A pronoun's first link counts.
        self._hits = _hits(self._pronouns, self._key_chains, self._answers)
        self._credits = _credits(self._pronouns, self._hits)
        self._detections: dict[str, tuple[set[Extent], set[Extent]]] = {
            kind: (set(getattr(key, kind)), set(getattr(response, kind))) for kind in _DETECTIONS
        }

    def success_counts(self) -> list[float]:
        """Return the pronouns resolved, their credit, and the pronouns to resolve."""
        exact = {pronoun: hit for pronoun, hit in self._hits.items() if hit.overlap == 1}
        return [len(exact), sum(_credits(self._pronouns, exact).values()), len(self._pronouns)]

    def measure_counts(self) -> list[float]:
        """Return the four counts of each of `MEASURES`."""
        response_chains = chain_numbers(self._response.chains)
        exact, overlapping = shared_links(self._key_chains, response_chains)
        links = _links(response_chains), _links(self._key_chains)
        rows = [
            (exact, *links),
            (sum(self._credits.values()), len(self._answers), len(self._pronouns)),
            (overlapping, *links),
            *((len(key & got), len(got), len(key)) for key, got in self._detections.values()),
        ]
        return [count for earned, given, gold in rows for count in (earned, given, earned, gold)]

    def ignored(self, side: str) -> dict[str, int]:
        detections = len(self._response.pleonastic) + len(self._response.elliptical)
        distinct = sum(len(found) for _, found in self._detections.values())
        return {
            f"repeated_{side}_links": len(self._response.links) - len(self._answers),
            f"repeated_{side}_detections": detections - distinct,
            f"{side}_links_outside_task_1": len(self._answers.keys() - self._pronouns),
        }

    def errors(self, document: str) -> list[AnaphoraError]:
        found = [*self._pronoun_errors(document), *self._detection_errors(document)]
        return sorted(found, key=lambda error: error.mention)

    def _pronoun_errors(self, document: str) -> Iterator[AnaphoraError]:
        for pronoun in self._pronouns | self._answers.keys():
            mention, credit = Mention(document, *pronoun), self._credits.get(pronoun, 0.0)
            if pronoun not in self._answers:
                yield AnaphoraError("unresolved_pronoun", mention)
                continue
            antecedent = Mention(document, *self._answers[pronoun])
            if pronoun not in self._pronouns:
                yield AnaphoraError("spurious_pronoun", mention, antecedent)
            elif not credit:
                yield AnaphoraError("wrong_antecedent", mention, antecedent)
            elif self._hits[pronoun].overlap < 1:
                yield AnaphoraError("inexact_antecedent", mention, antecedent, credit)
            elif credit < 1:
                yield AnaphoraError("pronoun_antecedent", mention, antecedent, credit)

    def _detection_errors(self, document: str) -> Iterator[AnaphoraError]:
        for detection, (key, found) in self._detections.items():
            for span in key ^ found:
                kind: Any = f"{'missing' if span in key else 'spurious'}_{detection}"
                yield AnaphoraError(kind, Mention(document, *span))


def _links(chain_of: Mapping[Extent, int]) -> int:
    return len(chain_of) - len(set(chain_of.values()))


class Hit(NamedTuple):
    """The member of its own chain that a pronoun's antecedent stands for."""

    member: Extent
    overlap: float


def _hits(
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


def _credits(pronouns: Set[Extent], found: Mapping[Extent, Hit]) -> dict[Extent, float]:
    """Each hit earns its overlap, or half of it if the hits never lead on to a noun phrase."""
    followers = defaultdict(list)
    for pronoun, hit in found.items():
        followers[hit.member].append(pronoun)
    grounded = [pronoun for pronoun, hit in found.items() if hit.member not in pronouns]
    for pronoun in grounded:
        grounded += followers[pronoun]
    halves = {pronoun: HALF * hit.overlap for pronoun, hit in found.items()}
    return halves | {pronoun: found[pronoun].overlap for pronoun in grounded}
