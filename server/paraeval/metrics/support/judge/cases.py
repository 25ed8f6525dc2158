"""Claims, each set beside its evidence and aligned with it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import LITERAL, PARAPHRASE, UNMATCHED, VARIANT
from paraeval.arrays import Bools, Ints
from paraeval.metrics.support.judge.comparing import DENIED, DOUBTED, compare, is_rounding
from paraeval.metrics.support.judge.passages import Found, Source
from paraeval.metrics.support.judge.quantities import Quantity, read_quantities
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.support.recognisers.features import Read
from paraeval.metrics.support.recognisers.recogniser import Pairs
from paraeval.metrics.support.recognisers.support import CONFLICTS, OTHER_NUMBER, Support
from paraeval.terms.facts import KIND, NEGATION, NUMBER, STEM
from paraeval.text.batch import Batch
from paraeval.text.claims import Spans
from paraeval.text.spans import character_spans
from paraeval.text.words import Words

_MATCHED = LITERAL, VARIANT, PARAPHRASE
_TOKEN = re.compile(r"[^\W_]+|[<>≤≥$£€%?]|(?<!\w)[-−](?=\d)|(?<=\d)\.(?=\d)")


class Texts(NamedTuple):
    batch: Batch
    read: Read
    words: Words

    @classmethod
    def of(cls, aligner: Aligner, texts: list[str]) -> "Texts":
        batch = Batch(texts, normalize=False)
        read = aligner.prepare(batch)
        return cls(batch, read, read.aligned.terms.words())

    def terms(self, text: int) -> slice:
        return slice(*self.read.offsets[text : text + 2])

    def facts(self, text: int) -> Ints:
        return self.read.aligned.terms.facts[self.terms(text)]

    def spans(self, text: int) -> Ints:
        """Return [terms, 2], in characters."""
        return character_spans(self.batch, text, self.words)

    def quantities(self, text: int) -> list[Quantity]:
        return list(read_quantities(self.batch.texts[text], self.facts(text), self.spans(text)))


class Cases(NamedTuple):
    """Claim `i` is judged against premise `i`, which is its evidence joined into one text."""

    claims: Texts
    premises: Texts
    found: Sequence[Found]
    support: Support
    """An entry for each term of each claim."""
    in_source: Bools  # [terms], whether the source has the term anywhere
    outcomes: Ints  # [terms], of comparing a number with the evidence's, or else 0
    is_copy: Bools  # [claims], whether it repeats whole passages word for word
    roundings: dict[int, dict[str, Quantity]]
    """By claim, the evidence's numbers that it rounds rightly, each with its own form of them."""

    @property
    def has_evidence(self) -> Bools:
        return np.array([bool(each.spans) for each in self.found])

    @property
    def pairs(self) -> Pairs:
        places: Ints = np.arange(len(self.found))
        return Pairs(places, places)

    def as_rounded(self, claim: int, premise: str) -> str:
        """Round a premise's numbers as the claim does, since to a model 4.2 denies 4.23."""
        for exact, rounded in self.roundings.get(claim, {}).items():
            number = rf"((?:[$€£] ?)?)(?<![\d.,]){re.escape(exact)}(?![.,]?\d)"
            words = f"{rounded.bound_words} ".lstrip()
            premise = re.sub(number, rf"{words}\g<1>{rounded.written}", premise)
        return premise

    def faults(self, claim: int, only_numbers: bool) -> Spans:
        """The runs of terms that conflict with the evidence, or say something that it does not."""
        terms, kinds = self.claims.terms(claim), self.claims.facts(claim)[:, KIND]
        verdicts, text = self.support.verdicts[terms], self.claims.batch.texts[claim]
        matters = (self.claims.read.weights[terms] > 0) | (kinds == NEGATION)
        is_faulty = np.isin(verdicts, CONFLICTS) | (verdicts == UNMATCHED) & matters
        is_faulty |= self.outcomes[terms] == DOUBTED
        is_faulty &= (kinds == NUMBER) | (not only_numbers)
        runs: Spans = []
        for first, last in sorted(self.claims.spans(claim)[is_faulty].tolist()):
            if runs and not text[runs[-1][1] : first].strip(" -"):
                first, last = runs[-1][0], max(last, runs.pop()[1])
            runs.append((first, last))
        return runs


def build_cases(
    aligner: Aligner, claims: Texts, sources: Sequence[Source], found: Sequence[Found]
) -> Cases:
    """`aligner` is for the sources' language."""
    joined = [source.joined(own.spans) for source, own in zip(sources, found, strict=True)]
    premises, places = Texts.of(aligner, joined), np.arange(len(found))
    support = aligner.support(premises.read, claims.read, Pairs(places, places))
    in_source = np.concatenate([each.has_stem for each in found])
    is_copy = np.array(list(map(_is_copy, claims.batch.texts, sources, found)))
    outcomes = np.zeros(len(in_source), np.int64)
    cases = Cases(claims, premises, found, support, in_source, outcomes, is_copy, {})
    has_number = support.total(claims.read.aligned.terms.facts[:, KIND] == NUMBER)
    for claim in np.flatnonzero(has_number).tolist():
        _compare_numbers(cases, claim)
    return cases


def tokens_of(text: str) -> list[str]:
    """Its words, and the marks that can change what it says."""
    return _TOKEN.findall(text.casefold())


def _is_copy(claim: str, source: Source, found: Found) -> bool:
    if not found.has_bigram.all():
        return False
    claimed = tokens_of(claim)
    return any(
        tokens_of(source.text[start:end]) == claimed
        for first, (start, _) in enumerate(found.spans)
        for _, end in found.spans[first:]
        if end - start <= 2 * len(claim)
    )


def _compare_numbers(cases: Cases, claim: int) -> None:
    """The alignment knows only whether two values are equal, so this overrules it."""
    terms, given = cases.claims.terms(claim), cases.premises.quantities(claim)
    stems, support = set(cases.claims.facts(claim)[:, STEM].tolist()), cases.support
    for claimed in cases.claims.quantities(claim):
        if not (compared := compare(claimed, given, stems)):
            continue
        outcome, partner = compared
        cases.outcomes[terms][claimed.term], own = outcome, [claimed.term]
        if outcome != DENIED:  # What the alignment has matched keeps its partner.
            own = [at for at in claimed.terms if support.verdicts[terms][at] not in _MATCHED]
            if is_rounding(claimed, partner):
                cases.roundings.setdefault(claim, {})[partner.written] = claimed
        support.verdicts[terms][own] = OTHER_NUMBER if outcome == DENIED else VARIANT
        support.strengths[terms][own] = 1
        support.starts[terms][own], support.ends[terms][own] = partner.term, partner.term + 1
