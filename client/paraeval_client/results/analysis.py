"""What analysing systems gives: each one's problems, and where the gap between two comes from."""

from dataclasses import dataclass, field

from paraeval_client.results.display import Displayed, Row
from paraeval_client.results.scores import Span
from paraeval_client.results.statistics import Interval
from paraeval_client.results.studies import SystemScore

PROBLEM_KINDS = {
    "empty": "The output has no words.",
    "source_copy": "The output, or a long stretch of it, is the source left as it was.",
    "wrong_language": "The output is in another language than the reference.",
    "repetition": "The output repeats words or sentences that the reference says once.",
    "truncated": "The output stops before the end of what the reference says.",
    "added_text": "The output has a preamble, a note or a sentence that the reference lacks.",
    "number": "A number is changed, missing or added.",
    "name": "A name is changed or missing.",
    "negation": "The output denies what the reference affirms, or the reverse.",
    "markup": "A tag or a placeholder is broken, missing or added.",
    "terminology": "A term is not translated as the glossary says.",
    "error_span": "A neural metric expects a rater to mark some words as an error.",
    "unsupported_claim": "The source does not support one of the summary's claims.",
    "missing_content": "The summary leaves out one of the reference's statements.",
}
"""What each kind means, from the gravest on. The last four need a glossary or a certain metric."""
NO_PROBLEM = "none"


@dataclass(frozen=True)
class Finding:
    """One problem of one segment, with the words at fault."""

    segment: int
    """Counted from 1."""
    kind: str
    note: str
    """What was found, in a few words, such as `"15" for "50"`."""
    hypothesis: list[Span]
    reference: list[Span]
    """What the hypothesis lacks or changed, in the segment's first reference that is not blank."""
    hypothesis_sentence: str
    reference_sentence: str
    """In each text, the sentence in which the words at fault begin, or else the likest one."""
    severity: float
    """The share of the hypothesis's or the reference's characters that are at fault."""
    is_doubtful: bool
    """Whether it may well be a false alarm. Such a one is listed only on request."""


@dataclass(frozen=True)
class Terminology:
    """How often a system translated the glossary's terms as it says."""

    expected: int
    correct: int
    accuracy: float | None
    """None if no term of the glossary occurs."""


@dataclass(frozen=True)
class AnalysedSystem:
    name: str
    segments: int
    """How many there are."""
    problems: dict[str, list[int]]
    """For each kind, the segments that have it, counted from 1."""
    findings: list[Finding] = field(repr=False)
    """In the order of the segments."""
    metrics: dict[str, SystemScore] = field(repr=False)
    """Without intervals or tests, which `compare` gives."""
    terminology: Terminology | None = None

    def gravest(self, kind: str) -> list[Finding]:
        """The findings of one kind, from the gravest to the mildest, and then the doubtful."""
        own = (finding for finding in self.findings if finding.kind == kind)
        return sorted(own, key=lambda finding: (finding.is_doubtful, -finding.severity))


@dataclass(frozen=True)
class GapPart:
    """Two systems on some segments, or on some of the references' words."""

    label: str
    count: int
    """Of the segments, or of the words' occurrences."""
    baseline: float
    system: float
    """The mean score of the segments, or the share of the words that the system conveyed."""
    difference: float
    """The system's value minus the baseline's."""
    interval: Interval | None
    """Of the difference."""
    contribution: float
    """The difference, times the part's share of all segments or words."""


@dataclass(frozen=True)
class Gap:
    """Where the difference between two systems comes from."""

    baseline: str
    system: str
    metric: str
    whole: GapPart
    """All the segments. In each list of parts of them, the contributions add up to this one's."""
    problems: list[GapPart]
    """A segment counts under the gravest problem that either system has in it, or under `none`."""
    lengths: list[GapPart]
    groups: dict[str, list[GapPart]]
    """For each column, a part for each of its values."""
    frequencies: list[GapPart]
    """The references' words, by how often the references have them."""
    words: list[GapPart]
    phrases: list[GapPart]
    """Those on which the systems differ most, from the system's best to the baseline's best."""


@dataclass(frozen=True)
class Analysis(Displayed):
    systems: list[AnalysedSystem]
    """The baseline comes first."""
    gaps: list[Gap] = field(repr=False)
    unchecked: dict[str, str]
    """The kinds that were not looked for, and why. No segment is listed under them."""
    language: str
    lengths: list[str] = field(repr=False)
    """Each segment's label among `Gap.lengths`."""
    resamples: int
    seed: int
    confidence: float
    documents: int = 0
    notes: list[str] = field(default_factory=list)
    """These two are as in `Comparison`."""

    def _rows(self) -> list[Row]:
        return [
            {"system": system.name}
            | {kind: len(at) for kind, at in system.problems.items() if kind not in self.unchecked}
            for system in self.systems
        ]
