"""One pair's alignment, as the matches of an explanation."""

from collections.abc import Callable
from typing import NamedTuple

from paraeval.alignment import matches as tiers
from paraeval.alignment.matches import OTHER_END, OTHER_START, TIER
from paraeval.grading.grades import Grades
from paraeval_client.results.scores import Match, Span

_TIERS = {
    tiers.LITERAL: "literal",
    tiers.VARIANT: "variant",
    tiers.SIMILAR: "similar",
    tiers.PARAPHRASE: "word",
}


class Side(NamedTuple):
    grades: Grades
    span: Callable[[int, int], Span]


class _Run(NamedTuple):
    """Terms of the hypothesis, and the terms of the reference that they match."""

    tier: int
    own: range
    other: range


def listed_matches(hypothesis: Side, reference: Side, index: int) -> list[Match]:
    """A match has the mean credit of its terms in the hypothesis, and is listed if it earns any."""
    found, credits = [], hypothesis.grades.credits.tolist()
    for tier, own, other in _joined(hypothesis, reference, _aligned_runs(hypothesis, reference)):
        is_phrase = tier == tiers.PARAPHRASE and min(len(own), len(other)) > 1
        spans = hypothesis.span(own.start, own.stop), reference.span(other.start, other.stop)
        is_whole = not (_cuts_a_word(hypothesis, own) or _cuts_a_word(reference, other))
        if is_whole and (credit := sum(credits[own.start : own.stop]) / len(own)):
            found.append(Match("phrase" if is_phrase else _TIERS[tier], *spans, index, credit))
    return found


def _aligned_runs(hypothesis: Side, reference: Side) -> list[_Run]:
    """In the hypothesis's order, and each before the runs that lie inside it."""
    runs = set()
    partners = reference.grades.alignment.tolist()
    for term, row in enumerate(hypothesis.grades.alignment.tolist()):
        if row[TIER] in _TIERS:
            other = range(row[OTHER_START], row[OTHER_END])
            back = (partners[at] for at in other if partners[at][TIER] == row[TIER])
            spans = (range(each[OTHER_START], each[OTHER_END]) for each in back)
            own = max(
                (span for span in spans if term in span), key=len, default=range(term, term + 1)
            )
            runs.add(_Run(row[TIER], own, other))
    return sorted(runs, key=lambda run: (run.own.start, -len(run.own), -len(run.other), run.tier))


def _joined(hypothesis: Side, reference: Side, runs: list[_Run]) -> list[_Run]:
    """A phrase takes in the matches inside it, so that no term is shown twice.

    And `don't` is two terms with one span, so it makes one match with `do not`.
    """
    joined: list[_Run] = []
    for run in runs:
        last = joined[-1] if joined else _Run(run.tier, range(-1), range(-1))
        is_next = (last.own.stop, last.other.stop) == (run.own.start, run.other.start)
        is_split = is_next and (
            _splits(hypothesis, run.own.start) or _splits(reference, run.other.start)
        )
        if is_split or run.own.start < last.own.stop or run.other.start in last.other:
            tier = run.tier if last.tier == tiers.LITERAL else last.tier
            joined[-1] = _Run(tier, _cover(last.own, run.own), _cover(last.other, run.other))
        else:
            joined.append(run)
    return joined


def _cover(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _cuts_a_word(side: Side, run: range) -> bool:
    """The word "weekly" is read as "a week", and its "a" alone is no match to show."""
    edges = (edge for edge in (run.start, run.stop) if 0 < edge < len(side.grades.seen))
    return any(_splits(side, edge) for edge in edges)


def _splits(side: Side, term: int) -> bool:
    return side.span(term - 1, term) == side.span(term, term + 1)
