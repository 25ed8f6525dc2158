"""What every ParaEval metric has: a paraphrase table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from paraeval.languages.codes import Tag, base_language
from paraeval.metrics.contract import Metric, Prepared
from paraeval.tables.catalog import NoTableError, find_table
from paraeval.tables.format import Table
from paraeval.text.batch import Batch
from paraeval.text.sentences import Split, marks_as_newlines
from paraeval.text.spans import character_spans
from paraeval.text.words import Words
from paraeval_client.results.scores import Span

_CHECKSUM_DIGITS = 16


@dataclass(frozen=True, kw_only=True)
class TableMetric(Metric[Prepared]):
    revision: ClassVar[int] = 3

    needs_table: ClassVar[bool] = False
    """Whether a language without a table is refused, unless the spec says `table=none`."""

    table: str | None = None
    """A table's name, or `none`. By default, the table for `language`."""
    split: Split = "auto"

    def __post_init__(self) -> None:
        self.paraphrases  # noqa: B018 - a missing or damaged table is refused with the spec

    @cached_property
    def paraphrases(self) -> Table | None:
        try:
            return find_table(self.resources, self.table, self.language)
        except NoTableError:
            if self.table or self.needs_table:
                raise
            return None

    @property
    def text_language(self) -> str:
        table = self.paraphrases
        return self.language or (base_language(table.manifest.language) if table else "en")

    @cached_property
    def stated_language(self) -> Tag | None:
        """Naming a table of another language than English states that language."""
        if self.language or self.text_language != "en":
            return Tag(self.text_language, self.script)
        return None

    def unmarked(self, batch: Batch) -> Batch:
        """The texts to analyse and to find spans in, with sentence tags as line breaks."""
        return marks_as_newlines(batch, self.split)

    def settings(self) -> dict[str, object]:
        table = self.paraphrases.checksum[:_CHECKSUM_DIGITS] if self.paraphrases else "none"
        return super().settings() | {"language": self.text_language, "table": table}


def span_finder(batch: Batch, text: int, words: Words) -> Callable[[int, int], Span]:
    """Return a function from a range of one text's words to its characters."""
    starts, ends = character_spans(batch, text, words).T.tolist()

    def span(first_word: int, end_word: int) -> Span:
        start, end = min(starts[first_word:end_word]), max(ends[first_word:end_word])
        return Span(start, end, batch.texts[text][start:end])

    return span
