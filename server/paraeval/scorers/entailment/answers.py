"""A key and its runs, checked, with each label brought to the number of its class."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.scorers.arguments import composed
from paraeval.scorers.entailment import labels
from paraeval.scorers.entailment.labels import ENTAILMENT, NO_LABEL, NOT_ENTAILMENT, THREE_WAY
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.entailment import GoldLabel, Judgement

_WORDS = {True: ENTAILMENT, False: NOT_ENTAILMENT, None: NO_LABEL}
UNLABELLED = -1


class Run(NamedTuple):
    """A run's answers for the labelled pairs, in its own order."""

    positions: Ints
    """Among all the run's answers."""
    places: Ints
    """The index of each answer among the key's labelled pairs."""
    gold_class: Ints
    """Classes are numbered from 0, which is entailment."""
    said_class: Ints
    confidence: Floats | None
    ranking: Floats | None
    """What average precision sorts by: higher values mean that entailment is more likely."""

    @property
    def gold(self) -> Bools:
        return self.gold_class < 1

    @property
    def correct(self) -> Bools:
        correct: Bools = self.gold_class == self.said_class
        return correct

    def among(self, chosen: Ints | Bools) -> "Run":
        return Run._make(None if column is None else column[chosen] for column in self)


class Answers:
    def __init__(
        self, sides: Mapping[str, Sequence[Any]], names: Sequence[str], two_way: bool
    ) -> None:
        labels.check_names(names)
        words = {side: _words(side, pairs, names) for side, pairs in sides.items()}
        self.classes, meanings = labels.classes_of(words, two_way)
        self.merged = sum(
            meanings[side][word] == NOT_ENTAILMENT != labels.meaning(word)
            for side, own in words.items()
            for word in own
        )
        """How many labels of neutral or contradiction count only as not entailment."""
        numbers = {name: at for at, name in enumerate(self.classes)} | {NO_LABEL: UNLABELLED}
        self._numbers = {
            side: np.array([numbers[meanings[side][word]] for word in own], np.int64)
            for side, own in words.items()
        }
        self._ids = {side: _ids(side, pairs) for side, pairs in sides.items()}
        self.labelled = np.flatnonzero(self._numbers["key"] != UNLABELLED)
        """The positions in the key of the pairs that count."""
        if not len(self.labelled):
            raise InputError("the key has no labelled pairs")
        self.runs = [self._run(side, sides[side]) for side in list(sides)[1:]]

    def _run(self, side: str, answers: Sequence[Judgement]) -> Run:
        for name, at in self._ids[side].items():
            if name not in self._ids["key"]:
                raise InputError(f"{side}[{at}]: the id {name!r} is not among the gold pairs")
        in_key = np.array([self._ids["key"][name] for name in self._ids[side]], np.int64)
        gold_class, said_class = self._numbers["key"][in_key], self._numbers[side]
        if (gold_class == UNLABELLED).all():
            raise InputError(f"the {side} answers no labelled pair")
        said = said_class == 0
        confidence, ranking, rank = (
            _column(side, answers, name) for name in ("confidence", "probability", "rank")
        )
        # With three classes, the probability of entailment is no confidence in the other two.
        if confidence is None and ranking is not None and self.classes != THREE_WAY:
            confidence = np.where(said, ranking, 1 - ranking)
        if rank is not None:
            ranking = -rank
        elif ranking is None and confidence is not None:
            # A yes outranks a no, even if both have no confidence.
            ranking = np.where(said, np.nextafter(confidence, 2), -confidence)
        places = np.searchsorted(self.labelled, in_key)
        run = Run(np.arange(len(answers)), places, gold_class, said_class, confidence, ranking)
        return run.among(gold_class != UNLABELLED)


def _words(side: str, pairs: Sequence[GoldLabel | Judgement], names: Sequence[str]) -> list[str]:
    words = []
    for at, pair in enumerate(pairs):
        try:
            if pair.label is not None:
                word = labels.named(str(pair.label), names)
            elif pair.entails in (True, False, None):
                word = _WORDS[pair.entails]
            else:
                raise InputTypeError(f"entails must be True or False, not {pair.entails!r}")
            if labels.meaning(word) == NO_LABEL and side != "key":
                raise InputError("entails must be True or False, or the label must name a class")
        except InputError as error:
            raise type(error)(f"{side}[{at}]: {error}") from None
        words.append(word)
    return words


def _ids(side: str, pairs: Sequence[GoldLabel | Judgement]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for at, pair in enumerate(pairs):
        if positions.setdefault(composed(pair.id), at) != at:
            raise InputError(f"{side}[{at}]: the id {pair.id!r} is repeated")
    return positions


def _column(side: str, answers: Sequence[Judgement], name: str) -> Floats | None:
    values = [getattr(answer, name) for answer in answers]
    for at, value in enumerate(values):
        if (value is None) != (values[0] is None):
            raise InputError(f"{side}[{at}]: give a {name} for every pair or for none")
        if value is not None and name != "rank" and not 0 <= value <= 1:
            raise InputError(f"{side}[{at}]: the {name} {value} is outside 0 to 1")
    return None if values[0] is None else np.array(values, float)
