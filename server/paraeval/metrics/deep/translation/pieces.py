"""Cuts a long pair of texts into aligned pieces that the encoder can read."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.models.tokenizer import Tokens

PIECE_TOKENS = 256
"""The most tokens on both sides together. The encoders were trained on texts of about this size."""

_SENTENCE_ENDS = frozenset(".!?。！？।؟\n")
_CLAUSE_ENDS = frozenset(",;:，、；")
_SENTENCE_BONUS = 3.0
"""What a cut at the end of a sentence is worth, in shared tokens."""


class Piece(NamedTuple):
    """Ranges of tokens. Either may be empty."""

    hypothesis: slice
    reference: slice


class _Side(NamedTuple):
    ids: Ints
    pauses: Floats  # [tokens + 1], from 0 inside a word to 1 between sentences
    start: int

    def halves(self, cut: int) -> tuple["_Side", "_Side"]:
        return (
            _Side(self.ids[:cut], self.pauses[: cut + 1], self.start),
            _Side(self.ids[cut:], self.pauses[cut:], self.start + cut),
        )

    @property
    def place(self) -> slice:
        return slice(self.start, self.start + len(self.ids))


def aligned_pieces(texts: tuple[str, str], tokens: tuple[Tokens, Tokens]) -> list[Piece]:
    """Cover a hypothesis and its reference in order. Every token is in exactly one piece."""
    sizes = [len(each.ids) for each in tokens]
    if sum(sizes) <= PIECE_TOKENS:
        return [Piece(slice(0, sizes[0]), slice(0, sizes[1]))]
    sides = (_Side(own.ids, pauses(text, own), 0) for text, own in zip(texts, tokens, strict=True))
    return list(_bisect(*sides))


def pauses(text: str, tokens: Tokens) -> Floats:
    """Rate each of the [tokens + 1] places between tokens as a place to cut."""
    rated = np.ones(len(tokens.ids) + 1)
    for place, end in enumerate(tokens.spans[:-1, 1].tolist(), 1):
        last, following = text[end - 1 : end], text[end : end + 1]
        is_open = following.isspace() or not last.isascii()
        if following == "\n" or (is_open and last in _SENTENCE_ENDS):
            continue
        rated[place] = is_open * (0.4 if last in _CLAUSE_ENDS else 0.2)
    return rated


def middle_cut(rated: Floats) -> int:
    """The best pause in the middle half of a text, so that each cut makes headway."""
    size = len(rated) - 1
    distances = np.abs(np.arange(size + 1) / size - 0.5)
    return int(np.where(distances <= 0.25, rated - distances / 2, -1).argmax())


def _bisect(hypothesis: _Side, reference: _Side) -> Iterator[Piece]:
    if len(hypothesis.ids) + len(reference.ids) <= PIECE_TOKENS:
        yield Piece(hypothesis.place, reference.place)
        return
    if len(hypothesis.ids) > len(reference.ids):
        left = middle_cut(hypothesis.pauses)
        right = _matching_cut(reference, hypothesis.ids, left)
    else:
        right = middle_cut(reference.pauses)
        left = _matching_cut(hypothesis, reference.ids, right)
    for halves in zip(hypothesis.halves(left), reference.halves(right), strict=True):
        yield from _bisect(*halves)


def _matching_cut(side: _Side, other: Ints, other_cut: int) -> int:
    """The cut that leaves most shared tokens on the same side of it as they are in `other`."""
    before = _shared_so_far(side.ids, other[:other_cut])
    after = _shared_so_far(side.ids[::-1], other[other_cut:])[::-1]
    drift = np.abs(np.linspace(0, 1, len(before)) - other_cut / len(other))
    return int((before + after + _SENTENCE_BONUS * (side.pauses - drift)).argmax())


def _shared_so_far(ids: Ints, other: Ints) -> Ints:
    """For each of the [tokens + 1] beginnings of `ids`, the tokens that it shares with `other`."""
    order, other = ids.argsort(kind="stable"), np.sort(other)
    ranked = ids[order]
    earlier_copies = np.arange(len(ids)) - ranked.searchsorted(ranked)
    shared = np.zeros(len(ids) + 1, np.int64)
    their_copies = other.searchsorted(ranked, "right") - other.searchsorted(ranked)
    shared[order + 1] = earlier_copies < their_copies
    return shared.cumsum()
