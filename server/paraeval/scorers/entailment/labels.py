"""What entailment labels mean, however they are spelt, and whether two or three are scored."""

import re
from collections.abc import Collection, Mapping, Sequence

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
    everywhere = {column_key(word) for words in sides.values() for word in words}
    found = {side: _meanings(words, everywhere) for side, words in sides.items()}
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
