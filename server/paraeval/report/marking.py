"""What the terminal and the page both show of an explanation, one reference at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from paraeval_client.results.scores import Claim, Explanation, Span, WordCredit

Mark = TypeVar("Mark")

SIDES = ("hypothesis", "reference")
COSTLIEST = 5
"""How many losses are shown first."""
_FORM = "form: "


class Loss(NamedTuple):
    """What the score lost by one match, one run of unmatched words or one kind of error of form."""

    cost: float
    reasons: list[str]
    """The costliest first."""
    spans: dict[str, Span]
    """By side."""


def metric_of(explanation: Explanation) -> str:
    return explanation.signature.partition("|")[0]


def telling_details(explanation: Explanation) -> dict[str, float]:
    """The counts of blank texts say nothing of one segment, unless it has such a text."""
    details = explanation.details.items()
    return {key: own for key, own in details if own or not key.startswith(("blank_", "empty_"))}


def remarks(explanation: Explanation) -> Iterator[str]:
    """What a reader must know before the texts."""
    counted, count = explanation.counted_references, len(explanation.references)
    if count > 1 and len(counted) == 1:
        yield f"Of the {count} references, only reference {counted[0] + 1} counts."
    elif count > 1:
        yield f"{len(counted)} of the {count} references count."
    is_unsure = any(claim.verdict == "uncertain" for claim in explanation.claims)
    if is_unsure and metric_of(explanation) == "faithfulness":
        yield "Some claims are uncertain. faithfulness-deep can judge more of them."


def reference_order(explanation: Explanation) -> list[int]:
    """The references that count come first, and among them those that match the most."""
    earned, counted = [0.0] * len(explanation.references), {*explanation.counted_references}
    for match in explanation.matches:
        earned[match.reference_index] += match.credit * len(match.hypothesis.text)
    return sorted(range(len(earned)), key=lambda index: (index not in counted, -earned[index]))


def against(explanation: Explanation, index: int) -> Explanation:
    """The explanation without what it says of any other reference."""
    own: dict[str, Any] = {
        part: [each for each in getattr(explanation, part) if each.reference_index == index]
        for part in ("matches", "words", "errors", "claims")
    }
    return replace(explanation, **own)


def reference_label(explanation: Explanation, index: int) -> str:
    if explanation.source and explanation.references == [explanation.source]:
        return "source"
    return "reference" if len(explanation.references) == 1 else f"reference {index + 1}"


def pieces(
    text: str, marks: Iterable[tuple[Span, Mark]], start: int = 0
) -> list[tuple[str, Mark | None]]:
    """Cut a text, which begins at `start`, where its marks change. Later marks cover earlier."""
    marked = {at: mark for span, mark in marks for at in range(span.start, span.end)}
    runs = groupby(enumerate(text, start), key=lambda letter: marked.get(letter[0]))
    return [("".join(letter for _, letter in run), mark) for mark, run in runs]


def claim_pieces(claim: Claim) -> list[tuple[str, bool | None]]:
    """A claim's text in pieces without Markdown's bold, each with whether it is at fault."""
    found = pieces(claim.span.text, ((fault, True) for fault in claim.faults), claim.span.start)
    return [(text.replace("**", ""), is_fault) for text, is_fault in found]


def verdict_label(claim: Claim) -> str:
    is_left_out = claim.side == "reference" and claim.verdict == "unsupported"
    return "left out" if is_left_out else claim.verdict


def claim_measure(explanation: Explanation) -> str:
    """What the claims' `probability` is."""
    is_share = metric_of(explanation) == "paraeval-summ-deep"
    return "share conveyed" if is_share else "chance of support"


def why(word: WordCredit) -> str:
    """The errors of form are the same for every word, so they are given as one."""
    shares: dict[str, float] = defaultdict(float)
    for reason, loss in word.losses.items():
        shares["form" if reason.startswith(_FORM) else reason] += loss
    return "; ".join(f"{reason} {loss:.3f}" for reason, loss in Counter(shares).most_common())


def losses(explanation: Explanation, index: int) -> list[Loss]:
    """The costliest first. `explanation` is what `against` gives for the reference at `index`."""
    texts = {"hypothesis": explanation.hypothesis, "reference": explanation.references[index]}
    costs: dict[object, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    spans: dict[object, dict[str, Span]] = defaultdict(dict)
    for group, word in _grouped(explanation):
        first = spans[group].get(word.side, word.span)
        start, end = min(first.start, word.span.start), max(first.end, word.span.end)
        spans[group][word.side] = Span(start, end, texts[word.side][start:end])
        for note in word.notes:
            spans[_FORM + note].setdefault(word.side, word.span)
        for reason, loss in word.losses.items() if word.cost else ():
            owner = reason if reason.startswith(_FORM) else group
            costs[owner][reason] += word.cost * loss / (1 - word.credit)
    found = (
        Loss(sum(own.values()), sorted(own, key=own.__getitem__, reverse=True), spans[group])
        for group, own in costs.items()
    )
    return sorted(found, key=lambda loss: -loss.cost)


def _grouped(explanation: Explanation) -> Iterator[tuple[object, WordCredit]]:
    """Yield each word with its match, or else with its run of words that have one main reason."""
    matched = {
        (side, at): match
        for match in explanation.matches
        for side in SIDES
        for at in range(getattr(match, side).start, getattr(match, side).end)
    }

    def kind(word: WordCredit) -> object:
        reason = max(word.losses, key=word.losses.__getitem__, default="")
        return matched.get((word.side, word.span.start), (word.side, reason))

    for run, (own, words) in enumerate(groupby(explanation.words, kind)):
        yield from ((run if isinstance(own, tuple) else own, word) for word in words)
