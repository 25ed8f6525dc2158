"""The one contract of every text metric."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.languages.codes import Tag
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.text.batch import Batch
from paraeval_client.errors import InputError
from paraeval_client.results.scores import Claim, ErrorSpan, Match, WordCredit

Prepared = TypeVar("Prepared")

Need = Literal["references", "sources"]

ONE = 1 << 32
"""1.0 in a statistic that holds a fraction. Fixed point keeps sums exact in any order."""

UNSPACED_SAMPLE = ["文"]
"""If `may_depend_on_language` is false even for this, the metric never needs a language."""
NOT_AN_OPTION = {"option": False}
"""Metadata for a field that a metric spec cannot set."""

_UNSAID_UNICODE = "14.0.0"
"""That of Python 3.11. A signature names any other version on which its scores depend."""


class Pairing(NamedTuple):
    """Which prepared texts make up each segment. Every segment has at least one reference.

    Segment `s` sets `hypotheses[s]` against `references[offsets[s]:offsets[s + 1]]`.
    """

    hypotheses: Ints  # [segments], places in the prepared hypotheses
    references: Ints  # places in the prepared references
    offsets: Ints  # [segments + 1]


def all_pairs(rows: Ints, columns: Ints) -> Pairing:
    """A segment for each cell of a matrix of hypotheses against references, row by row."""
    cells = len(rows) * len(columns)
    return Pairing(rows.repeat(len(columns)), np.tile(columns, len(rows)), np.arange(cells + 1))


class Evidence(NamedTuple):
    """What lies behind one segment's score. Spans count characters of the batches' texts."""

    matches: list[Match]
    words: list[WordCredit]
    errors: Sequence[ErrorSpan] = ()
    claims: Sequence[Claim] = ()
    derivation: str = ""
    counted: Sequence[int] = ()
    """The references that the score rests on. If it is empty, the engine works them out."""


@dataclass(frozen=True, kw_only=True)
class Metric(ABC, Generic[Prepared]):
    """A frozen, validated configuration. Its fields are the options of its metric spec.

    A metric prepares texts, turns prepared pairs into one row of additive int64 statistics per
    segment, and turns rows into scores. A row depends on its own segment and on nothing else.
    """

    revision: ClassVar[int] = 1
    """Part of the signature. Raise it with any change that moves a score."""
    minimum: ClassVar[float] = 0.0
    maximum: ClassVar[float | None] = 1.0
    higher_is_better: ClassVar[bool] = True
    tokenizer_hint: ClassVar[str] = ""
    """Ends the message that refuses references in another language."""
    word_limit: ClassVar[Literal["words", "slow_words"]] = "words"
    needs: ClassVar[tuple[Need, ...]] = ("references",)
    """The texts that it reads besides hypotheses. The classes in `with_sources` set it."""

    name: str = field(metadata=NOT_AN_OPTION)
    resources: Resources = field(default=LOCAL, metadata=NOT_AN_OPTION, repr=False)
    language: str | None = None
    script: str = field(default="", metadata=NOT_AN_OPTION)
    """From the spec's `language`, if that names an unusual one, as `zh-Latn` does."""
    normalize: Literal["nfc", "none"] = "nfc"

    @abstractmethod
    def prepare(self, batch: Batch) -> Prepared:
        """Do the work that needs one text only, through `batch.shared` so that it is done once."""

    @abstractmethod
    def compare(self, hypotheses: Prepared, references: Prepared, pairing: Pairing) -> Ints:
        """Return the statistics, [segments, width]."""

    @property
    @abstractmethod
    def width(self) -> int:
        """The number of statistics in a row."""

    @abstractmethod
    def score(self, totals: Ints) -> Floats:
        """Turn [corpora, width] sums of rows into [corpora] corpus scores."""

    def segment_scores(self, rows: Ints) -> Floats:
        """Turn [segments, width] rows into [segments] scores."""
        return self.score(rows)

    @abstractmethod
    def details(self, total: Ints) -> dict[str, float]:
        """Name the parts of the corpus score of one [width] sum of rows."""

    def matrix(
        self, hypotheses: Prepared, references: Prepared, rows: Ints, columns: Ints
    ) -> Floats:
        """Score the hypotheses at `rows` against each of the references at `columns`."""
        scores = self.segment_scores(self.compare(hypotheses, references, all_pairs(rows, columns)))
        return scores.reshape(len(rows), len(columns))

    def evidence(self, hypothesis: Batch, references: Batch) -> Evidence:
        """Show how a batch of one hypothesis was matched to its references."""
        raise InputError(f"{self.name} has no matches to show; explain a paraeval metric")

    def word_offsets(self, prepared: Prepared) -> Ints | None:
        """Return [texts + 1] running word counts, if the metric's cost calls for a word limit."""
        return None

    @property
    def parts(self) -> "Sequence[Metric[Any]]":
        """The metrics that read texts for it, which are others only in a combination."""
        return (self,)

    @property
    def subject(self) -> Need:
        """The texts that tell its language, and that messages about a corpus speak of."""
        return self.needs[0] if self.needs else "references"

    @property
    def tag(self) -> Tag:
        """The language and script to score by."""
        return Tag(self.language or "en", self.script)

    @cached_property
    def stated_language(self) -> Tag | None:
        """The language that the options give, if they do. If not, the engine identifies it."""
        return self.tag if self.language else None

    def depends_on(self, found: Tag) -> bool:
        """Whether a spec with no language would score texts in this one by the wrong rules."""
        return True

    def may_depend_on_language(self, sample: Sequence[str]) -> bool:
        """False spares the work of identifying these texts."""
        return True

    @property
    def ignores_language(self) -> bool:
        """Whether options settle all that `language` would, so that a wrong one does no harm."""
        return False

    @property
    def reads_unicode_tables(self) -> bool:
        """Whether Python's version of Unicode decides what is a letter, or its lower case."""
        return True

    @property
    def unspaced_remedy(self) -> str | None:
        """The options to give for text without word spaces, or None if it scores rightly now."""
        return None if self.language else "language=zh (or the code of the texts' language)"

    @property
    def runs_model(self) -> bool:
        """Whether it waits for a neural model, and so must keep off the engine's threads."""
        return False

    def load_models(self) -> None:
        """Load every model that this spec can come to need. A server does so as it starts."""

    def sacrebleu_signature(self, references: int | None) -> str:
        """sacrebleu's signature, given the references per segment or None if that varies."""
        return ""

    def options(self) -> dict[str, object]:
        return {
            option.name: getattr(self, option.name)
            for option in fields(self)
            if option.metadata != NOT_AN_OPTION
        }

    def settings(self) -> dict[str, object]:
        """What the signature lists. Override it to put a file's checksum in place of its name."""
        return self.options()

    @cached_property
    def signature(self) -> str:
        settings = [f"{name}:{spell(value)}" for name, value in self.settings().items()]
        if self.reads_unicode_tables and unicodedata.unidata_version != _UNSAID_UNICODE:
            settings.append(f"unicode:{unicodedata.unidata_version}")
        return "|".join([self.name, *settings, f"revision:{self.revision}"])


def spell(value: object) -> str:
    """Write an option's value as a metric spec does."""
    if value is None:
        return "auto"
    return str(value).lower() if isinstance(value, bool) else str(value)
