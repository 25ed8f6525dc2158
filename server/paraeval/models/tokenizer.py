"""A model's tokenizer: texts to tokens, and one or two runs of tokens to an input."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Ints

MARK = -1
"""The side of a token that the model adds, such as `[CLS]`."""
SOURCE, REFERENCE, TRANSLATION, ROLES = 0, 1, 2, 4
"""The types of a `Rater`'s tokens. A translation's is added to that of the text before it."""


class Tokens(NamedTuple):
    """One text's tokens, without the model's marks."""

    ids: Ints
    spans: Ints  # [tokens, 2], the first character and the end of each


class Input(NamedTuple):
    ids: Ints
    types: Ints
    sides: Ints
    """For each token, 0 in the first text, 1 in the second, or `MARK`."""


class Tokenizer:
    """It has no settings that change between calls, so threads share it."""

    def __init__(self, definition: str) -> None:
        """`definition` is the text of a tokenizer.json."""
        import tokenizers

        try:
            self._backend = backend = tokenizers.Tokenizer.from_str(definition)
        except Exception as error:  # The library raises nothing more specific.
            raise ValueError(f"its tokenizer.json is damaged: {error}") from None
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True
        added = backend.get_added_tokens_decoder().items()
        marks = {token.content: number for number, token in added if token.special}
        self._marks = np.array(list(marks.values()))
        self._unknown = marks.get("[UNK]", marks.get("<unk>"))
        self._layouts = [_layout(backend.encode(*texts)) for texts in (["a"], ["a", "b"])]

    def split(self, texts: Sequence[str]) -> list[Tokens]:
        """A mark such as `</s>` in a text is only text."""
        return [self._tokens(text) for text in texts]

    def _tokens(self, text: str) -> Tokens:
        encoded = self._backend.encode(text, add_special_tokens=False)
        ids = np.array(encoded.ids, np.int64)
        if self._unknown is not None:
            # A SentencePiece vocabulary can match such a mark as an ordinary piece.
            ids[(ids[:, None] == self._marks).any(axis=1)] = self._unknown
        return Tokens(ids, np.array(encoded.offsets, np.int64).reshape(-1, 2))

    def marks(self, texts: int) -> int:
        """The number of tokens that the model adds to an input of one text, or of two."""
        return len(self._layouts[texts - 1]) - texts

    def join(self, *texts: Ints) -> Input:
        """Make an input from the token ids of one text, or of two."""
        ids, types, sides = zip(*self._layouts[len(texts) - 1], strict=True)
        runs = [
            [mark] if side == MARK else texts[side] for mark, side in zip(ids, sides, strict=True)
        ]
        sizes = [len(run) for run in runs]
        return Input(np.concatenate(runs), np.repeat(types, sizes), np.repeat(sides, sizes))

    def for_rating(self, basis: Ints, translation: Ints, is_reference: bool) -> Input:
        """Make a `Rater`'s input. The basis is a reference, or else the source."""
        joined = self.join(basis, translation)
        first = REFERENCE if is_reference else SOURCE
        return joined._replace(types=first + TRANSLATION * joined.types)


def _layout(example: Any) -> list[tuple[int, int, int]]:
    """An example's ids, types and sides, with one row for each mark and one for each text."""
    rows: list[tuple[int, int, int]] = []
    for token, kind, side in zip(example.ids, example.type_ids, example.sequence_ids, strict=True):
        if side is None or not rows or rows[-1][2] != side:
            rows.append((token, kind, MARK if side is None else side))
    return rows
