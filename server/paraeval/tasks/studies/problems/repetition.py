"""Loops, and sentences that are said twice."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.tasks.studies.problems.faults import Fault, Faults, quoted
from paraeval.tasks.studies.problems.pairs import Pairs
from paraeval.tasks.studies.problems.texts import Texts, in_words, places

_LOOP_WORDS, _ECHO_WORDS = 3, 10
"""How many words must be repeated right after themselves, or else anywhere later."""
_UNMATCHED_SHARE = 0.5


class _Repeats(NamedTuple):
    """For each term, how many words of a repetition end with it."""

    loops: Floats
    echoes: Floats
    periods: Ints
    """How far back the term and the one before it last stood together, or 0."""


def repetition(pairs: Pairs) -> Faults:
    """A repetition is a fault unless the reference or the source has one of half its length."""
    own = pairs.hypothesis.texts
    loops, echoes, periods = _repeats(own)
    is_doubled = (own.greatest(loops) > 0) & (
        2 * own.greatest(loops) >= own.total(in_words(own)) - 0.01
    )
    for kind, least in enumerate([np.where(is_doubled, 0.1, _LOOP_WORDS), _ECHO_WORDS]):
        runs = (loops, echoes)[kind]
        longest = own.greatest(runs)
        if not (is_long := longest >= least).any():
            continue
        for texts in (pairs.reference.texts, pairs.sources):
            is_long &= 2 * texts.greatest(texts.shared(_repeats)[kind]) < longest
        for pair in places(is_long):
            first, end = own.best_run(pair, runs) if kind else _loop_rows(own, pair, loops, periods)
            first -= kind  # An echo is made of bigrams, the first of which begins a term earlier.
            said = slice(max(own.offsets[pair], first - periods[end - 1]), end)
            if (~pairs.hypothesis.is_matched[said]).sum() >= _UNMATCHED_SHARE * (end - first):
                span = own.span(first, end)
                yield pair, Fault(f"repeats {quoted(span)}", [span], [])


def _repeats(texts: Texts) -> _Repeats:
    bigrams, words = texts.bigrams(), in_words(texts)
    order = bigrams.argsort(kind="stable")
    is_again = bigrams[order[1:]] == bigrams[order[:-1]]
    periods = np.zeros(len(bigrams), np.int64)
    periods[order[1:][is_again]] = np.diff(order)[is_again]
    # A run of one period is a loop once it has come round, counting the term that opens it.
    rows = np.arange(len(periods))
    sizes = rows + 2 - np.maximum.accumulate(rows * (np.diff(periods, prepend=0) != 0))
    loops = np.where((periods > 0) & (sizes >= periods), sizes * words, 0)
    return _Repeats(loops, texts.best_runs(np.where(periods > 0, words, -_ECHO_WORDS)), periods)


def _loop_rows(texts: Texts, text: int, loops: Floats, periods: Ints) -> tuple[int, int]:
    rows = texts.rows(text)
    end = rows.start + int(loops[rows].argmax()) + 1
    return rows.start + int(np.flatnonzero(periods[rows.start : end] != periods[end - 1])[-1]), end
