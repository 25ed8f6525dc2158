"""Groups of examples become tensors, in batches of like length."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from paraeval.models.layers import Padded, padded
from paraeval.models.tokenizer import Input, Tokenizer, Tokens
from tools.adapter.examples import Example, Group
from tools.datasets.translations import Span

UNKNOWN, RIGHT, MINOR, MAJOR = -1, 0, 1, 2
_LENGTH_LIMITS = (96, 128, 192)
"""A group is dropped if it has more tokens to a pair than one of these, drawn by chance.
Short pairs teach about as much as long ones, for less."""
_SORTED_TOGETHER = 600


class Lesson(NamedTuple):
    batch: Padded
    labels: Tensor
    """[pairs, length]: UNKNOWN, RIGHT, MINOR or MAJOR."""
    targets: Tensor
    """[pairs], like the two below."""
    scales: Tensor
    groups: Tensor


class _Tokenised(NamedTuple):
    example: Example
    joined: Input
    labels: list[int]


def lessons(
    groups: Iterator[Group], tokenizer: Tokenizer, scales: Mapping[str, int], tokens: int, seed: int
) -> Iterator[Lesson]:
    """Each has a little over `tokens` tokens, and whole groups."""
    rng = Random(seed)
    tokenised = ([tokenise(tokenizer, example) for example in group] for group in groups)
    short = (group for group in tokenised if _length(group) <= rng.choice(_LENGTH_LIMITS))
    while pool := sorted(itertools.islice(short, _SORTED_TOGETHER), key=_length):
        filled = list(_fill(pool, tokens))
        for chosen in rng.sample(filled, len(filled)):
            yield _lesson(chosen, scales)


def tokenise(tokenizer: Tokenizer, example: Example) -> _Tokenised:
    basis, translation = tokenizer.split(example.pair[:2])
    joined = tokenizer.for_rating(basis.ids, translation.ids, example.pair.has_reference)
    omitted = _labels(example.pair.basis, basis, example.omissions)
    wrong = _labels(example.pair.translation, translation, example.errors)
    return _Tokenised(example, joined, [UNKNOWN, *omitted, UNKNOWN, *wrong, UNKNOWN])


def _labels(text: str, tokens: Tokens, spans: Sequence[Span] | None) -> list[int]:
    # A word's first token claims the space before it, which would blur the edges of spans.
    ends = tokens.spans.tolist()
    return [_label(start + text[start:end].startswith(" "), end, spans) for start, end in ends]


def _label(start: int, end: int, spans: Sequence[Span] | None) -> int:
    if spans is None or start >= end:
        return UNKNOWN
    touched = (span for span in spans if span.start < end and start < span.end)
    return max((MAJOR if span.major else MINOR for span in touched), default=RIGHT)


def _length(group: list[_Tokenised]) -> int:
    return max(len(member.joined.ids) for member in group)


def _fill(pool: list[list[_Tokenised]], tokens: int) -> Iterator[list[list[_Tokenised]]]:
    start = size = 0
    for end, group in enumerate(pool, 1):
        size += sum(len(member.joined.ids) for member in group)
        if size >= tokens or end == len(pool):
            yield pool[start:end]
            start, size = end, 0


def _lesson(groups: list[list[_Tokenised]], scales: Mapping[str, int]) -> Lesson:
    members = [member for group in groups for member in group]
    batch = padded([member.joined for member in members])
    labels = torch.full_like(batch.ids, UNKNOWN)
    labels[batch.present] = torch.tensor([label for member in members for label in member.labels])
    return Lesson(
        batch=batch,
        labels=labels,
        targets=torch.tensor([float(member.example.target) for member in members]),
        scales=torch.tensor([scales[member.example.scale] for member in members]),
        groups=torch.tensor([number for number, group in enumerate(groups) for _ in group]),
    )
