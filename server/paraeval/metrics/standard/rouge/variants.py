"""The ROUGE variants: what each prepares, and what it counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import Pairing
from paraeval.metrics.shared.lcs import lcs_lengths
from paraeval.metrics.shared.ngrams import clipped_matches
from paraeval.metrics.standard.rouge.base import Rouge
from paraeval.metrics.standard.rouge.counts import with_sizes
from paraeval.metrics.standard.rouge.tokens import Reading, Summaries, read_summaries, read_tokens
from paraeval.metrics.standard.rouge.union import union_counts
from paraeval.metrics.standard.rouge.weighted import weighted_counts
from paraeval.runtime.caller import check_caller, stop_flag
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import Batch
from paraeval.text.hashing import pair_id
from paraeval.text.tokens import Tokens

_MOST_SKIPPED = 4


@dataclass(frozen=True, kw_only=True)
class RougeN(Rouge[Tokens]):
    perl_ranks_rounded: ClassVar[bool] = True

    def prepare(self, batch: Batch) -> Tokens:
        return self.unmarked(batch).shared(read_tokens, self.reading)

    def count(self, hypotheses: Tokens, references: Tokens, pairs: Pairing) -> Floats:
        order = int(self.name.removeprefix("rouge"))
        hits = clipped_matches(hypotheses, references, pairs, order)[:, -1].copy()
        return with_sizes(hits, hypotheses.offsets, references.offsets, pairs, order)


class SkipBigrams(NamedTuple):
    offsets: Ints
    """Of the tokens, which the word limit counts."""
    units: Tokens


@dataclass(frozen=True, kw_only=True)
class RougeS(Rouge[SkipBigrams]):
    perl_ranks_rounded: ClassVar[bool] = True

    def prepare(self, batch: Batch) -> SkipBigrams:
        with_unigrams = self.name == "rougeSU4"
        return self.unmarked(batch).shared(_read_skip_bigrams, self.reading, with_unigrams)

    def count(self, hypotheses: SkipBigrams, references: SkipBigrams, pairs: Pairing) -> Floats:
        hits = clipped_matches(hypotheses.units, references.units, pairs, 1).ravel()
        return with_sizes(hits, hypotheses.units.offsets, references.units.offsets, pairs, 1)


@dataclass(frozen=True, kw_only=True)
class RougeL(Rouge[Tokens | Summaries]):
    """Over whole texts. ROUGE-1.5.5 has only the summary-level form, so `compat` selects that."""

    @property
    def by_sentence(self) -> bool:
        return self.perl

    def prepare(self, batch: Batch) -> Tokens | Summaries:
        if self.by_sentence:
            return self.unmarked(batch).shared(read_summaries, self.reading, self.splitting)
        return self.unmarked(batch).shared(read_tokens, self.reading)

    def count(
        self, hypotheses: Tokens | Summaries, references: Tokens | Summaries, pairs: Pairing
    ) -> Floats:
        if isinstance(hypotheses, Summaries) or isinstance(references, Summaries):
            return _stoppable(union_counts, hypotheses, references, pairs, self.power)
        if self.power != 1:
            return _stoppable(weighted_counts, hypotheses, references, pairs, self.power)
        hits = lcs_lengths(hypotheses, references, pairs)
        return with_sizes(hits, hypotheses.offsets, references.offsets, pairs, 1)


@dataclass(frozen=True, kw_only=True)
class RougeLsum(RougeL):
    @property
    def by_sentence(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class RougeW(RougeL):
    power: ClassVar[float] = 1.2


def _stoppable(count: Callable[..., Floats], *arguments: object) -> Floats:
    """ROUGE-W can spend seconds on one pair, so its kernel watches for the caller to go."""
    stop = stop_flag.get()
    counts = count(*arguments, np.frombuffer(stop, np.uint8))
    if stop[0]:
        check_caller.get()()
    return counts


def _read_skip_bigrams(batch: Batch, reading: Reading, with_unigrams: bool) -> SkipBigrams:
    ids, offsets = batch.shared(read_tokens, reading)
    return SkipBigrams(offsets, _skip_bigrams(ids, offsets, with_unigrams, reading.perl))


@kernel
def _skip_bigrams(ids: Ints, texts: Ints, with_unigrams: bool, perl: bool) -> Tokens:
    units = np.empty(len(ids) * (_MOST_SKIPPED + 1 + with_unigrams), np.int64)
    offsets, count = np.zeros(len(texts), np.int64), 0
    for text in range(len(texts) - 1):
        end = texts[text + 1]
        # ROUGE-1.5.5 forgets the last token's unigram.
        for first in range(texts[text], end - perl):
            if with_unigrams:
                units[count] = ids[first]
                count += 1
            for second in range(first + 1, min(end, first + _MOST_SKIPPED + 2)):
                units[count] = pair_id(ids[first], ids[second])
                count += 1
        offsets[text + 1] = count
    return Tokens(units[:count], offsets)
