"""Cutting long pairs into aligned pieces. Words stand for tokens, so no model is needed."""

import random
import re
import zlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from paraeval.metrics.deep.translation.pieces import PIECE_TOKENS, aligned_pieces
from paraeval.models.tokenizer import Tokens


def cut(*texts):
    """Return each piece's words, on both sides."""
    found = [list(re.finditer(r"\w+|\S", text)) for text in texts]
    tokens = [
        Tokens(
            np.array([zlib.crc32(word[0].encode()) for word in words], np.int64),
            np.array([word.span() for word in words], np.int64).reshape(-1, 2),
        )
        for words in found
    ]
    return [
        [[word[0] for word in words[part]] for words, part in zip(found, piece, strict=True)]
        for piece in aligned_pieces(texts, tokens)
    ]


@settings(max_examples=40)
@given(st.tuples(*[st.integers(0, 1500)] * 2), st.sampled_from(["a", "ab.", "abcdefgh,."]))
def test_every_token_is_in_one_piece_that_fits(sizes, vocabulary):
    rng = random.Random(0)
    sides = [rng.choices(vocabulary, k=size) for size in sizes]
    pieces = cut(*map(" ".join, sides))
    assert all(len(left) + len(right) <= PIECE_TOKENS for left, right in pieces)
    assert [[word for piece in pieces for word in piece[side]] for side in (0, 1)] == sides


def test_sentences_stay_with_their_translations_around_an_omission():
    def sentence(number, verb):
        return f"The firm{number} {verb} the plant{number} in town{number} last year."

    kept = [*range(20), *range(45, 100)]
    pieces = cut(
        " ".join(sentence(number, "has now shut") for number in kept),
        " ".join(sentence(number, "closed") for number in range(100)),
    )
    assert len(pieces) > 4
    for left, right in pieces:
        assert set(left) - {"has", "now", "shut"} <= set(right)
        assert right[-1] == "."
