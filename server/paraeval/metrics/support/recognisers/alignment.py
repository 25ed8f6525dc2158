"""The default recogniser: logistic regression on features of the graded alignment."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.alignment.matches import UNMATCHED
from paraeval.arrays import Floats, Ints
from paraeval.languages import base_language
from paraeval.metrics.shared.table_metric import span_finder
from paraeval.metrics.support.recognisers.features import FEATURES, Read, measure, read
from paraeval.metrics.support.recognisers.recogniser import Account, Pairs, Recogniser
from paraeval.metrics.support.recognisers.support import VERDICTS, Support, find_support
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.stats.logistic import Logistic
from paraeval.tables.catalog import NoTableError, find_table
from paraeval.tables.format import Table
from paraeval.text.batch import Batch
from paraeval_client.results.entailment import Finding, Reason


@dataclass(frozen=True)
class Aligner:
    """Reads and aligns texts with one table."""

    table: Table | None
    language: str

    @classmethod
    def find(cls, resources: Resources, table: str | None, language: str | None) -> "Aligner":
        found = find_table(resources, table, language)
        return cls(found, base_language(language or (found.manifest.language if found else "en")))

    @classmethod
    def nearest(cls, resources: Resources, table: str | None, language: str) -> "Aligner":
        """As `find`, but a language may have no table, unless one is named."""
        try:
            return cls.find(resources, table, language)
        except NoTableError:
            if table:
                raise
            return cls(None, language)

    def for_language(self, language: str) -> "Aligner":
        return self if language == self.language else self.nearest(LOCAL, None, language)

    @property
    def settings(self) -> dict[str, object]:
        return {
            "language": self.language,
            "table": self.table.checksum[:16] if self.table else "none",
            "lexicon": knowledge_of(self.table, self.language).lexicon.checksum,
        }

    def prepare(self, batch: Batch) -> Read:
        return batch.shared(read, self.table, self.language)

    def support(self, texts: Read, hypotheses: Read, pairs: Pairs) -> Support:
        index = knowledge_of(self.table, self.language).phrases
        return find_support(index, texts.aligned, hypotheses.aligned, pairs)

    def features(self, texts: Read, hypotheses: Read, pairs: Pairs) -> Floats:
        return measure(texts, hypotheses, pairs, self.support(texts, hypotheses, pairs))


@dataclass(frozen=True)
class AlignmentRecogniser(Recogniser[Read]):
    model: Logistic
    checksum: str
    aligner: Aligner

    @property
    def settings(self) -> dict[str, object]:
        return {"recogniser": "alignment", "model": self.checksum, **self.aligner.settings}

    def prepare(self, batch: Batch) -> Read:
        return self.aligner.prepare(batch)

    def word_offsets(self, prepared: Read) -> Ints:
        return prepared.offsets

    def probabilities(self, texts: Read, hypotheses: Read, pairs: Pairs) -> Floats:
        return self._decide(
            texts, hypotheses, pairs, self.aligner.features(texts, hypotheses, pairs)
        )

    def accounts(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> list[Account]:
        left, right = self.prepare(texts), self.prepare(hypotheses)
        support = self.aligner.support(left, right, pairs)
        features = measure(left, right, pairs, support)
        effects = (features * self.model.weights + 0.0).tolist()
        reasons = (
            sorted(map(Reason, FEATURES, values, own), key=lambda each: -abs(each.effect or 0))
            for values, own in zip(features.tolist(), effects, strict=True)
        )
        findings = self._findings(texts, hypotheses, pairs, support)
        probabilities = self._decide(left, right, pairs, features).tolist()
        return list(map(Account, probabilities, reasons, findings))

    def _decide(self, texts: Read, hypotheses: Read, pairs: Pairs, features: Floats) -> Floats:
        return self.have_words(texts, hypotheses, pairs) * self.model.probabilities(features)

    def _findings(
        self, texts: Batch, hypotheses: Batch, pairs: Pairs, support: Support
    ) -> Iterator[list[Finding]]:
        left, right = (self.prepare(batch).aligned.terms.words() for batch in (texts, hypotheses))
        bounds = support.owners.searchsorted(np.arange(support.pairs + 1)).tolist()
        entries = np.column_stack([support.verdicts, support.starts, support.ends]).tolist()
        for pair, (text, hypothesis) in enumerate(zip(*pairs, strict=True)):
            theirs, mine = (
                span_finder(texts, text, left),
                span_finder(hypotheses, hypothesis, right),
            )
            findings, first = [], 0
            for (verdict, start, end), run in groupby(entries[bounds[pair] : bounds[pair + 1]]):
                last = first + len(list(run))
                partner = None if verdict == UNMATCHED else theirs(start, end)
                findings.append(Finding(VERDICTS[verdict], mine(first, last), partner))
                first = last
            yield findings
