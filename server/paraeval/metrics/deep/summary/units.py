"""A text's units, each judged against the other text, and what that earns their words."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from paraeval.metrics.deep.summary.words import Side
from paraeval.metrics.support.judge.judge import Judgment
from paraeval.metrics.support.judge.verdicts import UNCERTAIN, UNSUPPORTED
from paraeval.text.claims import Spans

_LIKENESS_SHARE = 0.4
"""The rest of a word's credit is that of `paraeval-summ++`."""
_COSINES = 0.3, 0.9
"""What a model gives a word that nothing conveys, and one that is conveyed."""
_SUPPORT_SHARE = 0.25
"""How much of their lost credit the words of a surely supported unit regain."""
_LITTLE, _MOST = 0.3, 0.5
"""Credits below which a unit was left out, and from which a unit or a word was conveyed."""


class Unit(NamedTuple):
    span: tuple[int, int]
    words: Side
    judgment: Judgment

    def give_credit(self) -> None:
        """Change the words' credits in place."""
        words, answer = self.words, self.judgment.answer
        if answer is None:  # It is a copy, or the other text is empty.
            likeness = np.full(len(words.spans), self.judgment.chance)
        else:
            spans = (words.spans - self.span[0]).tolist()
            means = [answer.likeness[start:end].mean() for start, end in spans]
            likeness = np.interp(means, _COSINES, (0, 1))
        credits = words.credits
        credits += _LIKENESS_SHARE * (words.ceilings * likeness - credits)
        credits += _SUPPORT_SHARE * self.judgment.chance * (words.ceilings - credits)

    def as_conveyed(self) -> Judgment:
        """With the share conveyed for a chance. What is partly conveyed is not left out."""
        verdict, share = self.judgment.verdict, self.words.earned_share
        if verdict == UNSUPPORTED or (verdict == UNCERTAIN and share < _LITTLE):
            verdict = UNSUPPORTED if share < _MOST else UNCERTAIN
        return self.judgment._replace(chance=share, verdict=verdict)

    def missing(self) -> Spans:
        """The runs of words that were not conveyed, unless they are function words alone."""
        _, _, credits, _, is_function = self.words
        spans = self.words.spans - self.span[0]
        groups = groupby(range(len(spans)), lambda word: credits[word] < _MOST)
        runs = [list(run) for is_missing, run in groups if is_missing]
        return [
            (int(spans[run].min()), int(spans[run].max()))
            for run in runs
            if not is_function[run].all()
        ]
