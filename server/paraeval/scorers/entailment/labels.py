"""What entailment labels mean, as words or as numbers, and whether two or three are scored."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from paraeval.formats.columns import column_key
from paraeval_client.errors import InputError

THREE_WAY = ENTAILMENT, NEUTRAL, CONTRADICTION = "entailment", "neutral", "contradiction"
NOT_ENTAILMENT = "not_entailment"
TWO_WAY = ENTAILMENT, NOT_ENTAILMENT
NO_LABEL = "-"

_SPELLINGS = {
    ENTAILMENT: "true yes y t e entailment entails entail entailed positive",
    NEUTRAL: "neutral unknown",
    CONTRADICTION: "c contradiction contradicts contradict contradictory",
    NOT_ENTAILMENT: (
        "false no n f notentailment nonentailment noentailment notentails notentailed nonentailed "
        "negative"
    ),
}
# By `column_key`, under which the dash that marks a pair with no agreed label is empty.
_MEANINGS = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_MEANINGS[""] = NO_LABEL
_NUMBER = re.compile(r"-?\d(\.0)?")
_NUMBER_FOR_NO_LABEL = -1

WHICH_NUMBER = (
    f"name the numbers from 0, as in --labels {','.join(THREE_WAY)}; or say which means "
    "entailment with --entails 1 or, as in Hugging Face's data sets, --entails 0"
)
_NUMBERS: dict[int | None, dict[int, str]] = {
    None: {1: ENTAILMENT, 0: NOT_ENTAILMENT},
    1: {1: ENTAILMENT} | dict.fromkeys((0, 2, -1), NOT_ENTAILMENT),
    0: {0: ENTAILMENT, -1: NO_LABEL} | dict.fromkeys((1, 2), NOT_ENTAILMENT),
}


def is_label(written: str) -> bool:
    return is_word(written) or number_in(written) is not None


def is_word(written: str) -> bool:
    return bool(written.strip()) and column_key(written) in _MEANINGS


def number_in(written: str) -> int | None:
    return int(float(written)) if _NUMBER.fullmatch(written.strip()) else None


def meaning(written: str) -> str:
    """Return the class that a word names by itself, or `NO_LABEL`."""
    if not is_word(written):
        cause = f"unknown label {written[:40]!r}" if written.strip() else "the label is missing"
        raise InputError(
            f"{cause}; use TRUE or FALSE, YES or NO, entailment, not_entailment, neutral or "
            "contradiction"
        )
    return _MEANINGS[column_key(written)]


def named(written: str, names: Sequence[str]) -> str:
    """Return the word for a label that may be a number. `names` are the words for 0, 1 and 2."""
    if (number := number_in(written)) is None:
        return written
    if not names:
        raise InputError(
            f"the label {written} is a number, and data sets number them differently; give the "
            f"names for 0, 1 and so on, as in labels={list(THREE_WAY)}"
        )
    if number == _NUMBER_FOR_NO_LABEL:
        return NO_LABEL
    if not 0 <= number < len(names):
        raise InputError(f"the label {number} has no name among {', '.join(names)}")
    return names[number]


def check_names(names: Sequence[str]) -> None:
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise InputError(f"labels must be a list of names, such as {list(THREE_WAY)}")
    if names and [meaning(name) for name in names].count(ENTAILMENT) != 1:
        raise InputError(f"just one of the labels {', '.join(names)} must mean entailment")


def classes_of(
    sides: Mapping[str, Collection[str]], two_way: bool
) -> tuple[Sequence[str], dict[str, dict[str, str]]]:
    """Return the classes to score, and the class of each word that the key and each run use."""
    everywhere = {column_key(word) for words in sides.values() for word in set(words)}
    found = {side: _meanings(set(words), everywhere) for side, words in sides.items()}
    fine = [side for side, own in found.items() if {NEUTRAL, CONTRADICTION} & set(own.values())]
    coarse = [side for side, own in found.items() if NOT_ENTAILMENT in own.values()]
    if fine and not coarse and not two_way:
        return THREE_WAY, found
    if not two_way and "key" in fine and len(fine) > 1:
        raise InputError(
            f"the key and the {fine[1]} have three-way labels, but the {coarse[0]} has some that "
            "only deny entailment; mend them, or score two classes with two_way=True (--two-way)"
        )
    merged = dict.fromkeys((NEUTRAL, CONTRADICTION), NOT_ENTAILMENT)
    return TWO_WAY, {
        side: {word: merged.get(name, name) for word, name in own.items()}
        for side, own in found.items()
    }


def _meanings(words: Collection[str], everywhere: set[str]) -> dict[str, str]:
    own = {column_key(word) for word in words}
    in_context = {}
    if own & {"e", "c"} or (everywhere & {"e", "c"} and "y" not in own):  # As in ANLI.
        in_context["n"] = NEUTRAL
    if "unknown" in own:  # RTE-3's three-way files have YES, NO and UNKNOWN.
        in_context |= dict.fromkeys(("no", "false"), CONTRADICTION)
    return {word: in_context.get(column_key(word)) or meaning(word) for word in words}


class Numbering(NamedTuple):
    """What the numbers mean in files whose labels are numbers."""

    entails: int | None = None
    """The number that means entailment."""
    names: Sequence[str] = ()
    """Or the words for 0, 1 and 2."""

    @property
    def is_given(self) -> bool:
        return self.entails is not None or bool(self.names)

    def word(self, written: str) -> str:
        if self.names or (number := number_in(written)) is None:
            return named(written, self.names)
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
            numbered or bool({NEUTRAL, CONTRADICTION} & self._meanings(own))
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
        return {meaning(self.word(each)) for each in written}

    def _has_three_numbers(self, written: set[str]) -> bool:
        denials = {number_in(each) for each in written if self.word(each) == NOT_ENTAILMENT}
        return len(denials - {None}) > 1 or (self.entails == 0 and 2 in denials)
