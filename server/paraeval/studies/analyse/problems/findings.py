"""Faults as the caller gets them: each with its sentence, and how grave it is."""

from itertools import pairwise

from paraeval.studies.analyse.problems.faults import Fault
from paraeval.text.sentences import sentence_spans
from paraeval_client.results.analysis import Finding
from paraeval_client.results.scores import Span


def finding(segment: int, kind: str, fault: Fault, hypothesis: str, reference: str) -> Finding:
    own, wanted = _sentences(hypothesis), _sentences(reference)
    said, meant = _holding(own, fault.hypothesis), _holding(wanted, fault.reference)
    if kind == "truncated":
        said = own[-1].text
    shares = [
        sum(span.end - span.start for span in spans) / len(text)
        for spans, text in [(fault.hypothesis, hypothesis), (fault.reference, reference)]
        if spans
    ]
    return Finding(
        segment,
        kind,
        fault.note,
        fault.hypothesis,
        fault.reference,
        hypothesis_sentence=said or _likest(own, meant),
        reference_sentence=meant or _likest(wanted, said),
        severity=min(max(shares), 1.0) if shares else float(kind == "empty"),
        is_doubtful=not fault.is_sure,
    )


def _sentences(text: str) -> list[Span]:
    """A line may have several, though the splitter would take it for one."""
    sentences, start = [], 0
    for line in text.split("\n"):
        sentences += [Span(start + a, start + b, line[a:b]) for a, b in sentence_spans(line)]
        start += len(line) + 1
    return sentences


def _holding(sentences: list[Span], spans: list[Span]) -> str:
    """The sentence in which the first span begins."""
    return next((each.text for each in sentences if spans and spans[0].start < each.end), "")


def _likest(sentences: list[Span], other: str) -> str:
    """By their pairs of characters, so that any script will do."""
    wanted = set(pairwise(other))

    def likeness(text: str) -> float:
        own = set(pairwise(text))
        return len(own & wanted) / (1 + len(own | wanted))

    return max((each.text for each in sentences), key=likeness, default="")
