"""The options of every ROUGE variant, and the way from a variant's counts to rows."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, Protocol, TypeVar

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.languages.codes import Tag
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.ngrams import each_reference
from paraeval.metrics.shared.overlap import Overlap, combine, needed_pairs
from paraeval.metrics.standard.rouge.counts import REFERENCE_SIZE, perl_best, perl_values, rates
from paraeval.metrics.standard.rouge.tokens import Reading, Tokenize
from paraeval.metrics.standard.rouge.word_lists import WordList, irregular_forms, read_stop_words
from paraeval.terms.stems import stemmed_languages, stemmer_name
from paraeval.text.batch import Batch
from paraeval.text.scripts import has_dotless_i
from paraeval.text.sentences import Split, marks_as_newlines
from paraeval_client.errors import InputError

Read = TypeVar("Read", bound="HasOffsets")
Refs = Literal["best", "mean", "first", "pooled"]

# Rare options stay out of the signature until they are used.
_UNSAID = ("stopwords", "max_words", "max_bytes", "compat", "exceptions")


class HasOffsets(Protocol):
    @property
    def offsets(self) -> Ints:
        """[texts + 1] running token counts."""


@dataclass(frozen=True, kw_only=True)
class Rouge(Overlap[Read]):
    """An option left at None takes rouge-score's default, or ROUGE-1.5.5's under `compat`."""

    revision: ClassVar[int] = 2
    power: ClassVar[float] = 1.0
    """A run of `k` matched tokens counts `k ** power`."""
    perl_ranks_rounded: ClassVar[bool] = False
    """Whether ROUGE-1.5.5 rounds the references' recalls before it picks the best."""

    refs: Refs | None = None
    stem: bool = False
    tokenize: Tokenize | None = None
    split: Split = "auto"
    stopwords: str = "none"
    max_words: int | None = None
    max_bytes: int | None = None
    compat: Literal["none", "rouge155"] = "none"
    exceptions: bool = True

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.max_words, self.max_bytes) if limit is not None]
        if len(limits) > 1 or min(limits, default=1) < 1:
            raise InputError(f"{self.name}: give max_words or max_bytes, of 1 or more, not both")
        if not self.exceptions and not self.perl:
            raise InputError(f"{self.name}: exceptions=false needs compat=rouge155")
        if self.stem and self.perl and stemmer_name(self.language) != "porter":
            raise InputError(f"{self.name}: compat=rouge155 stems English, not {self.language}")
        if self.stem and stemmer_name(self.language) == "none":
            raise InputError(
                f"{self.name}: there is no stemmer for {self.language}; leave out stem=true, or "
                f"choose a language from {', '.join(stemmed_languages())}"
            )

    @abstractmethod
    def count(self, hypotheses: Read, references: Read, pairs: Pairing) -> Floats:
        """Return [pairs, 3] hits and sizes. Each segment of `pairs` has one reference."""

    def compare(self, hypotheses: Read, references: Read, pairing: Pairing) -> Ints:
        refs = self.combination
        pairing = needed_pairs(pairing, refs)
        counts = self.count(hypotheses, references, each_reference(pairing))
        if self.perl:
            if refs == "best":
                counts = perl_best(counts, pairing.offsets, rounded=self.perl_ranks_rounded)
            # ROUGE-1.5.5 weights the reference twice, so its ROUGE-W never reaches 1.
            counts[:, REFERENCE_SIZE] **= self.power
        if refs == "pooled":
            counts, refs = np.add.reduceat(counts, pairing.offsets[:-1]), "first"
        values = rates(counts, self.power)
        is_reduced = len(counts) < len(pairing.references)
        offsets = np.arange(len(counts) + 1) if is_reduced else pairing.offsets
        return combine(perl_values(values) if self.perl else values, offsets, refs, self.value)

    @property
    def perl(self) -> bool:
        return self.compat == "rouge155"

    @property
    def combination(self) -> Refs:
        return self.refs or ("pooled" if self.perl else "best")

    @property
    def splitting(self) -> Split:
        return "newline" if self.perl else self.split

    @cached_property
    def reading(self) -> Reading:
        return Reading(
            self.perl,
            self._tokenizer,
            self.stem,
            self.language,
            self.exceptions,
            self._stop_words(),
            self.max_words,
            self.max_bytes,
            self._tokenizer == "unicode" and has_dotless_i(self.language),
        )

    @property
    def _tokenizer(self) -> Tokenize:
        return self.tokenize or ("ascii" if self.perl else "unicode")

    def depends_on(self, found: Tag) -> bool:
        return self.stem or has_dotless_i(found.code) or (found.is_unspaced and not self.tokenize)

    def may_depend_on_language(self, sample: Sequence[str]) -> bool:
        """The ASCII tokenizer stands for other tools' numbers, on any text."""
        return self._tokenizer == "unicode" and (self.stem or not all(map(str.isascii, sample)))

    @property
    def reads_unicode_tables(self) -> bool:
        return self._tokenizer == "unicode"

    def unmarked(self, batch: Batch) -> Batch:
        return marks_as_newlines(batch, self.splitting)

    def word_offsets(self, prepared: Read) -> Ints:
        return prepared.offsets

    @property
    def unspaced_remedy(self) -> str | None:
        if self.tokenize or (self.language and not self.perl):
            return None
        remedy = "tokenize=unicode, which counts each character as a word"
        return remedy if self.perl else f"language=zh (or the texts' language) or {remedy}"

    def settings(self) -> dict[str, object]:
        settings = self.options() | {
            "refs": self.combination,
            "stem": self.stem and stemmer_name(self.language),
            "tokenize": self.reading.tokenize,
            "split": self.splitting,
        }
        if self.reading.dotless_i:
            settings["case"] = "turkic"
        if self.reading.stop_words:
            settings["stopwords"] = self.reading.stop_words.checksum
        if self.perl and self.stem and self.exceptions:
            settings["exceptions"] = irregular_forms().checksum
        unused = {name for name in _UNSAID if settings[name] == getattr(Rouge, name)}
        return {name: value for name, value in settings.items() if name not in unused}

    def _stop_words(self) -> WordList | None:
        if self.stopwords == "none":
            return None
        path = self.resources.locate("stopwords", self.stopwords)
        return self.resources.load(path, read_stop_words)
