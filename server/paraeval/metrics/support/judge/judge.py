"""From claims and their sources to chances and verdicts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from paraeval.languages.codes import Tag
from paraeval.languages.identification import own_language
from paraeval.languages.screen import may_stray
from paraeval.metrics.support.judge.across import find_across
from paraeval.metrics.support.judge.cases import Cases, Texts, build_cases
from paraeval.metrics.support.judge.checker import Answer, Checker
from paraeval.metrics.support.judge.passages import Found, Source, find_evidence, index_sources
from paraeval.metrics.support.judge.signs import Kind, Signs, signs_of
from paraeval.metrics.support.judge.verdicts import VERDICTS, chances_of, verdicts_of
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.runtime.caller import check_caller
from paraeval.text.batch import Batch
from paraeval.text.claims import Spans, claim_spans, unwrapped, worded
from paraeval.text.spans import span_of
from paraeval_client.results.scores import Claim

_CLAIMS_AT_ONCE = 1_000
_SAMPLE = 2_000
"""The characters of a text that tell its language."""


class Statement(NamedTuple):
    """A claim, and the source that it is about."""

    span: tuple[int, int]
    text: str
    """Its characters keep their places, with markup blanked out."""
    language: str
    source: Source


class Judgment(NamedTuple):
    chance: float
    verdict: int
    evidence: Spans
    faults: Callable[[], Spans]
    """Works out the claim's runs of words that the evidence lacks or conflicts with."""
    answer: Answer | None
    """The first checker's, if one was asked."""


class Measured(NamedTuple):
    """All that is known of some claims before the fitted weights are applied."""

    cases: Cases
    signs: Signs
    answers: list[dict[int, list[Answer]]]
    """By checker, by claim and by view."""


@dataclass(frozen=True)
class Judge:
    aligner: Aligner
    """For the language that texts are taken to be in, unless they plainly are not."""
    checkers: Callable[[bool], Sequence[Checker]]
    """Given whether both texts are English, the models that read them."""
    views: int = 3
    """How many choices of evidence a doubted claim is read against."""

    def sources(self, batch: Batch) -> list[Source]:
        return batch.shared(_index, self.aligner)

    def statements(self, summary: str, source: Source) -> list[Statement]:
        language = _language_of(summary, self.aligner)
        text, spans = unwrapped(summary, language), claim_spans(summary, language)
        return [Statement(span, worded(text[slice(*span)]), language, source) for span in spans]

    def judge(self, stated: Sequence[Statement]) -> Iterator[Judgment]:
        """Yield a judgment for each claim, in order."""
        for first in range(0, len(stated), _CLAIMS_AT_ONCE):
            check_caller.get()()
            judged: dict[int, Judgment] = {}
            for places, measured in self.measure(stated[first : first + _CLAIMS_AT_ONCE]):
                judged.update(zip(places, _judgments(measured), strict=True))
            yield from (judged[place] for place in sorted(judged))

    def measure(self, stated: Sequence[Statement]) -> Iterator[tuple[list[int], Measured]]:
        """Yield the places of the claims of each pair of languages, with their measures."""
        by_languages = defaultdict(list)
        for place, each in enumerate(stated):
            by_languages[each.language, each.source.language].append(place)
        for places in by_languages.values():
            yield places, self._measured([stated[place] for place in places])

    def _measured(self, stated: list[Statement]) -> Measured:
        own, theirs = stated[0].language, stated[0].source.language
        checkers, sources = self.checkers(own == theirs == "en"), [each.source for each in stated]
        # Across languages only numbers can be aligned, and no table helps with those.
        aligner = self.aligner.for_language(own) if own == theirs else Aligner(None, theirs)
        texts = [each.text for each in stated]
        claims = Texts.of(aligner if own == theirs else Aligner(None, own), texts)
        found = [find_evidence(source, claims.facts(at)) for at, source in enumerate(sources)]
        if checkers:
            _look_further(checkers[0], stated, found)
        cases = build_cases(aligner, claims, sources, found)
        kind = _kind(checkers, own == theirs == "en")
        is_asked = cases.has_evidence & (~cases.is_copy | (kind == "checker"))
        asked = np.flatnonzero(is_asked).tolist() if checkers else []
        premises = [
            [
                cases.as_rounded(at, sources[at].joined(view))
                for view in found[at].views[: self.views]
            ]
            for at in asked
        ]
        answers = [
            dict(zip(asked, checker.check([texts[at] for at in asked], premises), strict=True))
            for checker in checkers
        ]
        shares = np.zeros((len(checkers), len(stated), self.views, 2))
        for checker, read, into in zip(checkers, answers, shares, strict=True):
            for at, views in read.items():
                into[at] = [checker.shares(answer) for answer in views]
        return Measured(cases, signs_of(kind, own != theirs, cases, shares), answers)


def listed_claim(
    span: tuple[int, int], judgment: Judgment, faults: Spans, own: str, other: str
) -> Claim:
    """A claim of the hypothesis `own`, as an explanation lists it."""
    return Claim(
        span_of(own, span),
        "hypothesis",
        0,
        VERDICTS[judgment.verdict],
        judgment.chance,
        [span_of(other, each) for each in judgment.evidence],
        [span_of(own, (span[0] + start, span[0] + end)) for start, end in faults],
    )


def _kind(checkers: Sequence[Checker], is_english: bool) -> Kind:
    if not checkers:
        return "words"
    if not checkers[0].is_fitted:
        return "checker"
    return "english" if is_english else "foreign"


def _judgments(measured: Measured) -> Iterator[Judgment]:
    cases, signs, answers = measured
    chances, first = chances_of(signs), answers[0] if answers else {}
    verdicts = verdicts_of(signs, chances).tolist()
    for at, (chance, view) in enumerate(zip(chances.tolist(), signs.views.tolist(), strict=True)):
        faults = partial(cases.faults, at, only_numbers=signs.is_across)
        answer = first[at][view] if at in first else None
        yield Judgment(chance, verdicts[at], cases.found[at].views[view], faults, answer)


def _language_of(text: str, home: Aligner) -> str:
    sample, tag = text[:_SAMPLE], Tag(home.language)
    return (may_stray(sample, tag) and own_language(sample, tag)) or home.language


def _index(batch: Batch, home: Aligner) -> list[Source]:
    languages = [_language_of(text, home) for text in batch.texts]
    indexed = {}
    for language in set(languages):
        texts = [text for text, own in zip(batch.texts, languages, strict=True) if own == language]
        indexed[language] = iter(index_sources(texts, home.for_language(language).table, language))
    return [next(indexed[language]) for language in languages]


def _look_further(checker: Checker, stated: list[Statement], found: list[Found]) -> None:
    """Let the model find the evidence where the languages differ, or no word is the same."""
    by_source = defaultdict(list)
    for at, each in enumerate(stated):
        is_lost = each.language != each.source.language or not found[at].spans
        if is_lost and len(each.source.spans):
            by_source[id(each.source)].append(at)
    for places in by_source.values():
        claims, source = [stated[at].text for at in places], stated[places[0]].source
        for at, views in zip(places, find_across(checker.encoder, claims, source), strict=True):
            found[at] = found[at]._replace(views=views)
