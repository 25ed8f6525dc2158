"""What scoring and explaining texts gives."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from paraeval_client.errors import InputError
from paraeval_client.results.display import Displayed, Row, named_rows


@dataclass(frozen=True)
class Result(Displayed):
    """One metric's verdict on a corpus."""

    score: float
    segments: list[float] = field(repr=False)
    details: dict[str, float]
    signature: str
    """Everything that decides the number, a table's checksum included."""
    sacrebleu_signature: str = ""
    """The signature that sacrebleu would print, for the metrics that it defines."""
    statistics: list[int] = field(default_factory=list, repr=False)
    """Summed statistics. Add those of several results and `finalize` them for their joint score."""


def empty_notice(parts: Iterable[Mapping[str, float]]) -> str:
    """What to tell the user about a corpus's empty hypotheses, given its parts' `details`."""
    if not (empty := int(sum(details.get("empty_hypotheses", 0) for details in parts))):
        return ""
    return "1 hypothesis is empty" if empty == 1 else f"{empty:,} hypotheses are empty"


class Scores(dict[str, Result], Displayed):
    """Each metric's result, under its spec as it was given."""

    def _rows(self) -> list[Row]:
        return named_rows("metric", self)

    def _part_rows(self, part: str) -> list[Row]:
        if part != "segments":
            raise InputError(f"there is no part {part!r}; choose segments")
        columns = (result.segments for result in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]


@dataclass(frozen=True)
class Selection(Displayed):
    """The candidate that minimum Bayes risk decoding chose from one set."""

    index: int
    hypothesis: str
    expected_scores: list[float] = field(repr=False)

    def _rows(self) -> list[Row]:
        return [
            {"index": index, "expected_score": score, "chosen": index == self.index}
            for index, score in enumerate(self.expected_scores)
        ]


@dataclass(frozen=True)
class Span:
    """A stretch of a text as the caller gave it: `text == whole[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Match:
    """A stretch of the hypothesis that was matched to a stretch of a reference."""

    tier: str
    """One of `literal`, `variant`, `similar`, `word` (a paraphrase of or by one word), `phrase`,
    or `contextual` (another word that a model reads alike)."""
    hypothesis: Span
    reference: Span
    reference_index: int
    credit: float
    """From 0 to 1, where a literal match in context earns 1."""


@dataclass(frozen=True)
class WordCredit:
    """One word's part in a weighted precision or recall."""

    span: Span
    side: str
    """`hypothesis` words make up precision, and `reference` words recall."""
    reference_index: int
    weight: float
    """The word's share of its text's weight."""
    credit: float
    notes: list[str]
    """The errors that were found at this word."""
    losses: dict[str, float] = field(default_factory=dict)
    """For the `++` metrics, why its credit is below 1. The reasons' shares add up to the rest.
    A reason that begins with `form:` is an error of the hypothesis that costs every word alike."""
    cost: float = 0.0
    """For the `++` metrics, what its losses take off the score. The costs add up to 1 - score."""


@dataclass(frozen=True)
class ErrorSpan:
    """Words that a rater would probably mark."""

    span: Span
    side: str
    """`hypothesis` for an error, or `reference` for what was left out."""
    reference_index: int
    probability: float
    """The mean of its words' chances of being marked."""
    severity: str = "minor"
    """`major` if it probably changes or hides the meaning, and otherwise `minor`."""


@dataclass(frozen=True)
class Claim:
    """A statement of one text, judged against the other text."""

    span: Span
    side: str
    """`hypothesis` for a claim of the summary, or `reference` for a unit that it should convey."""
    reference_index: int
    verdict: str
    """`supported`, `unsupported` (for a unit: left out), `contradicted` or `uncertain`."""
    probability: float
    """The chance that the other text supports it. `paraeval-summ-deep` gives the share conveyed."""
    evidence: list[Span]
    """What it was judged against: in the reference or source, or for a unit in the hypothesis."""
    faults: list[Span]
    """The words at fault, in the same text as `span`."""


@dataclass(frozen=True)
class Explanation(Displayed):
    """Where one segment's score came from."""

    score: float
    details: dict[str, float]
    signature: str
    hypothesis: str
    references: list[str]
    matches: list[Match]
    words: list[WordCredit] = field(default_factory=list, repr=False)
    source: str = field(default="", repr=False)
    """For a metric that reads it. If it reads no references, `references` holds the source too."""
    errors: list[ErrorSpan] = field(default_factory=list, repr=False)
    """For the metrics that predict them, in each text's order."""
    claims: list[Claim] = field(default_factory=list)
    """For the metrics that judge a text statement by statement."""
    derivation: str = ""
    """For the `++` metrics, a line on how the score follows from precision, recall and form."""
    counted_references: list[int] = field(default_factory=list)
    """The indices of the references that the score rests on, such as only the best."""

    def _rows(self) -> list[Row]:
        return self._part_rows("claims" if self.claims else "matches")


@dataclass(frozen=True)
class MetricInfo(Displayed):
    """A text metric on offer."""

    name: str
    description: str
    options: dict[str, str]
    """Each option's default, as it is written in a metric spec."""
    minimum: float
    maximum: float | None
    higher_is_better: bool
    needs: tuple[str, ...] = ("references",)
    """The texts that it reads: `references`, `sources` or both, or else just `hypotheses`."""


@dataclass(frozen=True)
class TableInfo(Displayed):
    """A paraphrase table on offer."""

    name: str
    language: str
    pairs: int
    checksum: str
