"""A key and its runs, checked, with each label brought to the name of its class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from paraeval.scorers.entailment import labels
from paraeval.scorers.entailment.labels import ENTAILMENT, NO_LABEL, NOT_ENTAILMENT
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.entailment import GoldLabel, Judgement

Labelled = TypeVar("Labelled", GoldLabel, Judgement)
_WORDS = {True: ENTAILMENT, False: NOT_ENTAILMENT, None: NO_LABEL}


class Answers(NamedTuple):
    classes: Sequence[str]
    key: list[GoldLabel]
    runs: dict[str, list[Judgement]]
    merged: int
    """How many labels of neutral or contradiction count only as not entailment."""


def classified(
    key: Sequence[GoldLabel],
    runs: Mapping[str, Sequence[Judgement]],
    names: Sequence[str],
    two_way: bool,
) -> Answers:
    labels.check_names(names)
    words = {"key": _words("key", key, names)}
    words |= {side: _words(side, answers, names) for side, answers in runs.items()}
    classes, meanings = labels.classes_of({side: set(own) for side, own in words.items()}, two_way)
    named = {side: [meanings[side][word] for word in own] for side, own in words.items()}
    merged = sum(
        name == NOT_ENTAILMENT != labels.meaning(word)
        for side, own in words.items()
        for word, name in zip(own, named[side], strict=True)
    )
    gold = [
        replace(pair, task=_composed(pair.task)) for pair in _relabelled("key", key, named["key"])
    ]
    answers = {side: _relabelled(side, each, named[side]) for side, each in runs.items()}
    return Answers(classes, gold, answers, merged)


def _words(side: str, pairs: Sequence[Labelled], names: Sequence[str]) -> list[str]:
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


def _relabelled(side: str, pairs: Sequence[Labelled], classes: list[str]) -> list[Labelled]:
    by_id: dict[str, Labelled] = {}
    for at, (pair, label) in enumerate(zip(pairs, classes, strict=True)):
        if (name := _composed(pair.id)) in by_id:
            raise InputError(f"{side}[{at}]: the id {name!r} is repeated")
        by_id[name] = replace(pair, id=name, entails=label == ENTAILMENT, label=label)
    return list(by_id.values())


def _composed(name: str) -> str:
    return compose(name) if isinstance(name, str) else name
