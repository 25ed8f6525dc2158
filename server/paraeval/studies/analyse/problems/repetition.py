"""Loops, and sentences that are said twice."""

import re
from collections.abc import Callable

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.studies.analyse.problems.faults import Fault, Faults, quoted
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.texts import Texts, in_words, places

_LOOP_WORDS, _ECHO_WORDS = 3, 10
"""How many words must be repeated right after themselves, or else anywhere later."""
_UNMATCHED_SHARE = 0.5
_DOUBLED = re.compile(r"([^\W\d_])\1{3,}|\b(\w+)\W+\2\b", re.IGNORECASE)
"""A drawn-out sound, or a word said twice. Either may take many terms in a translation."""


def repetition(pairs: Pairs) -> Faults:
    """A repetition is a fault unless the reference or the source has one of half its length."""
    own = pairs.hypothesis.texts
    periods, loops = own.shared(_periods), own.shared(_loops)
    # An output that is all repetition, such as "Thanks. Thanks.", needs no more words.
    is_doubled = np.isclose(2 * own.greatest(loops), own.total(own.shared(in_words)))
    for pair in _unusual(pairs, _loops, np.where(is_doubled, 1, _LOOP_WORDS)):
        rows = own.rows(pair)
        end = rows.start + int(loops[rows].argmax()) + 1
        first = rows.start + places(periods[rows.start : end] != periods[end - 1])[-1]
        yield from _if_unmatched(pairs, pair, first, end)
    for pair in _unusual(pairs, _echoes, _ECHO_WORDS):
        first, end = own.best_run(pair, own.shared(_echoes))
        yield from _if_unmatched(pairs, pair, first - 1, end)


def _unusual(pairs: Pairs, measure: Callable[[Texts], Floats], least: Ints | int) -> list[int]:
    own, *others = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    longest = own.greatest(own.shared(measure))
    is_long = longest >= least
    for texts in others if is_long.any() else ():
        is_long &= 2 * texts.greatest(texts.shared(measure)) < longest
    return places(is_long)


def _if_unmatched(pairs: Pairs, pair: int, first: int, end: int) -> Faults:
    """Either copy of the words may be the one that the alignment left over."""
    own = pairs.hypothesis.texts
    both = slice(max(own.offsets[pair], first - own.shared(_periods)[end - 1]), end)
    if (~pairs.hypothesis.is_matched[both]).sum() >= _UNMATCHED_SHARE * (end - first):
        span = own.span(first, end)
        is_sure = end - first > _terms_allowed(pairs.sources, pair)
        yield pair, Fault(f"repeats {quoted(span)}", [span], [], is_sure)


def _terms_allowed(sources: Texts, pair: int) -> float:
    """How long a repetition may be that renders a looser one of the source, such as a refrain."""
    doubled = (len(each[0]) for each in _DOUBLED.finditer(sources.texts[pair]))
    return max([2 * float(sources.shared(_echoes)[sources.rows(pair)].max(initial=0)), *doubled])


def _periods(texts: Texts) -> Ints:
    """Return [terms]: how far back each term and the one before it last stood together, or 0."""
    bigrams = texts.bigrams()
    order = bigrams.argsort(kind="stable")
    is_again = bigrams[order[1:]] == bigrams[order[:-1]]
    periods = np.zeros(len(bigrams), np.int64)
    periods[order[1:][is_again]] = np.diff(order)[is_again]
    return periods


def _loops(texts: Texts) -> Floats:
    """Return [terms]: the words of a run with one period that ends there and has come round."""
    periods = texts.shared(_periods)
    rows = np.arange(len(periods))
    firsts = np.maximum.accumulate(rows * (np.diff(periods, prepend=0) != 0)) - 1
    sizes = rows + 1 - firsts
    return np.where((periods > 0) & (sizes >= periods), sizes * texts.shared(in_words), 0)


def _echoes(texts: Texts) -> Floats:
    """Return [terms]: the words of a run that ends there, all of whose bigrams came before."""
    gains = np.where(texts.shared(_periods) > 0, texts.shared(in_words), -_ECHO_WORDS)
    return texts.best_runs(gains)
