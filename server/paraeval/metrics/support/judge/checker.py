"""A model that classifies pairs of texts, asked whether a premise entails a claim."""

import functools
import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import INFERENCE, MULTILINGUAL, Pretrained
from paraeval.models.tokenizer import Input
from paraeval_client.errors import InputError

Pair = tuple[str, str]
"""A premise and a claim."""

CHECKSUMS = {MULTILINGUAL: "885891fbc2c2a5f4", INFERENCE: "ee9aac135ca79390"}
"""Of the models that the judge was fitted with."""

_ENTAILMENT = re.compile(r"entail(s|ed|ment)?|supported|consistent|correct|faithful|factual")
_CONTRADICTION = re.compile(r"contradict(s|ed|ion)?|refute[sd]")
_CLAIM_SHARE = 0.375
"""Of the model's window. A longer claim is read in parts, of which the least entailed decides."""
_DEPTH_SHARE = 0.75
"""Of the way up the model, where a word is most like the one that conveys it."""
_SETTLED = 0.9
"""A claim that its first premise entails as surely as this is not read again."""
_PLAIN_CASES = [("A dog runs in a park.", claim) for claim in ("A dog runs.", "The bank shut.")]

_WORD, _INNER_CAPITALISED = re.compile(r"\w+"), re.compile(r"(?<=[\w,(][ -])[A-Z]\w+")
_TOKENISED = re.compile(r" (?=[,.;:!?%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($£]) ")
_POUND = re.compile(r"# ?(?=\d)")


class Answer(NamedTuple):
    labels: Floats  # [the model's labels], probabilities
    likeness: Floats
    """[the claim's characters]: their token's highest cosine with a token of the premise."""


class _Part(NamedTuple):
    place: int
    """Of its pair."""
    tokens: Input
    spans: Ints  # [tokens of the claim, 2], in the claim's characters


class Checker:
    def __init__(self, encoder: Encoder, name: str, *, is_fitted: bool) -> None:
        self.encoder = encoder
        self.is_fitted = is_fitted
        """If not, the judge takes its probabilities as they are, and weighs no other sign."""
        labels = encoder.labels
        entailing = [at for at, label in enumerate(labels) if _ENTAILMENT.fullmatch(label)]
        if len(labels) == 2 and not entailing:  # Many checkers call their labels just 0 and 1.
            true, false = ([each.ids for each in encoder.tokenizer.split(x)] for x in _PLAIN_CASES)
            found = encoder.classify([(true[0], true[1]), (false[0], false[1])])
            entailing = np.flatnonzero(found[0] - found[1] > 0.5).tolist()
        if len(entailing) != 1 or len(labels) < 2:
            raise InputError(
                f"{name} has the labels {', '.join(labels)}; id2label in its config.json must "
                "name one of several `entailment` or `supported`"
            )
        self.entailment = entailing[0]
        self._contradicting = [bool(_CONTRADICTION.fullmatch(label)) for label in labels]

    def shares(self, answer: Answer) -> tuple[float, float]:
        """The probabilities of entailment and of contradiction."""
        return answer.labels[self.entailment], answer.labels[self._contradicting].sum()

    def check(self, claims: Sequence[str], premises: Sequence[Sequence[str]]) -> list[list[Answer]]:
        """Read each claim against its first premise, and if that leaves doubt, against the rest.

        A model misses what one sentence says if it has many, and what many say if it has one.
        """
        pairs = [
            [(premise, _in_the_style_of(own[0], claim)) for premise in own]
            for claim, own in zip(claims, premises, strict=True)
        ]
        read = self._once([own[0] for own in pairs], {})
        doubts = {own[0] for own in pairs if read[own[0]].labels[self.entailment] < _SETTLED}
        read = self._once([pair for own in pairs if own[0] in doubts for pair in own], read)
        return [[read[pair if own[0] in doubts else own[0]] for pair in own] for own in pairs]

    def _once(self, pairs: list[Pair], read: dict[Pair, Answer]) -> dict[Pair, Answer]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in read]
        return read | dict(zip(new, self.ask(new), strict=True))

    def ask(self, pairs: Sequence[Pair]) -> list[Answer]:
        parts = [part for place, pair in enumerate(pairs) for part in self._parts(place, *pair)]
        likeness = [np.zeros(len(claim)) for _, claim in pairs]
        labels: list[list[Floats]] = [[] for _ in pairs]
        layer = round(_DEPTH_SHARE * self.encoder.depth)
        for at, reading in self.encoder.read([part.tokens for part in parts], [layer]):
            place, tokens, spans = parts[at]
            states = directions(reading.states[0])
            cosines = states[tokens.sides == 1] @ states[tokens.sides == 0].T
            for (start, end), best in zip(spans, cosines.max(axis=1, initial=0), strict=True):
                likeness[place][start:end] = best
            labels[place].append(reading.labels)
        least = (min(own, key=lambda each: each[self.entailment]) for own in labels)
        return list(map(Answer, least, likeness))

    def _parts(self, place: int, premise: str, claim: str) -> Iterator[_Part]:
        tokenizer, tidied = self.encoder.tokenizer, plain(claim)
        room = self.encoder.room - tokenizer.marks(2)
        said, claimed = tokenizer.split([plain(premise), tidied])
        # The model's text differs from the claim in its spaces, but has as many other characters.
        inked = [at for at, character in enumerate(claim) if not character.isspace()]
        before = np.cumsum([0, *(not character.isspace() for character in tidied)])
        spans = np.array([*inked, len(claim)]).take(before[claimed.spans], mode="clip")
        count = 1 + len(spans) // int(room * _CLAIM_SHARE)
        for part in np.array_split(np.arange(len(spans)), count):
            tokens = tokenizer.join(said.ids[: room - len(part)], claimed.ids[part])
            yield _Part(place, tokens, spans[part])


@functools.cache
def signed(model: Pretrained) -> str:
    """What stands in a signature for one of the judge's own models."""
    adapters = [model.adapter.read_bytes()] if model.adapter else []
    return "+".join([CHECKSUMS[model], *(hashlib.sha256(own).hexdigest()[:8] for own in adapters)])


def directions(states: Floats) -> Floats:
    """[tokens, width], each at unit length."""
    units: Floats = states / np.linalg.norm(states, axis=1, keepdims=True).clip(1e-9)
    return units


def plain(text: str) -> str:
    """Undo a tokeniser's spaces, which the model has not learnt to read."""
    return _TOKENISED.sub("", " ".join(text.split()))


def _in_the_style_of(premise: str, claim: str) -> str:
    """To the model, "stokes" denies "Stokes", and the Penn Treebank's `# 5` is not £5.

    Characters keep their places.
    """
    if claim[1:] == claim[1:].lower():
        found = _INNER_CAPITALISED.findall(premise)
        names = {name.lower(): name for name in found if len(name.lower()) == len(name)}
        for word in _WORD.findall(premise):
            names.pop(word, None)
        claim = _WORD.sub(lambda word: names.get(word[0], word[0]), claim)
    return _POUND.sub(lambda sign: "£".rjust(len(sign[0])), claim) if "£" in premise else claim
