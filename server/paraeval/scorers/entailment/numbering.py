"""What the numbers mean in files whose labels are numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paraeval.scorers.entailment import labels
from paraeval.scorers.entailment.labels import ENTAILMENT, NO_LABEL, NOT_ENTAILMENT, THREE_WAY
from paraeval_client.errors import InputError

WHICH_NUMBER = (
    f"name the numbers from 0, as in --labels {','.join(THREE_WAY)}; or say which means "
    "entailment with --entails 1 or, as in Hugging Face's data sets, --entails 0"
)
_NUMBERS: dict[int | None, dict[int, str]] = {
    None: {1: ENTAILMENT, 0: NOT_ENTAILMENT},
    1: {1: ENTAILMENT} | dict.fromkeys((0, 2, -1), NOT_ENTAILMENT),
    0: {0: ENTAILMENT, -1: NO_LABEL} | dict.fromkeys((1, 2), NOT_ENTAILMENT),
}


class Numbering(NamedTuple):
    entails: int | None = None
    """The number that means entailment."""
    names: Sequence[str] = ()
    """Or the words for 0, 1 and 2."""

    @property
    def is_given(self) -> bool:
        return self.entails is not None or bool(self.names)

    def word(self, written: str) -> str:
        if self.names or (number := labels.number_in(written)) is None:
            return labels.named(written, self.names)
        if number not in _NUMBERS[self.entails]:
            remedy = f"; {WHICH_NUMBER}" if self.entails is None and number in _NUMBERS[0] else ""
            raise InputError(f"unknown label {written!r}{remedy}")
        return _NUMBERS[self.entails][number]

    def for_three_way(self, files: Sequence[Iterable[str]]) -> "Numbering":
        """Keep apart the numbers that deny entailment, if the key and a run both have three labels.

        `files` has the labels as written, the key's first.
        """
        if self.names:
            return self
        written = list(map(set, files))
        in_numbers = list(map(self._has_three_numbers, written))
        key, *runs = (
            numbered or bool({labels.NEUTRAL, labels.CONTRADICTION} & self._meanings(own))
            for numbered, own in zip(in_numbers, written, strict=True)
        )
        if not (key and any(runs) and any(in_numbers)):
            return self
        if self.entails == 0 and all(in_numbers):
            return Numbering(names=THREE_WAY)
        raise InputError(
            "the labels are three-way, and --entails does not say which number is neutral; name "
            f"the numbers from 0, as in --labels {','.join(THREE_WAY)}, or give --two-way"
        )

    def _meanings(self, written: set[str]) -> set[str]:
        return {labels.meaning(self.word(each)) for each in written}

    def _has_three_numbers(self, written: set[str]) -> bool:
        denials = {labels.number_in(each) for each in written if self.word(each) == NOT_ENTAILMENT}
        return len(denials - {None}) > 1 or (self.entails == 0 and 2 in denials)
