"""Labels in plain lines: `ID LABEL [CONFIDENCE]` as in the RTE challenges' runs, or one alone."""

import re
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.cells import NumberReader
from paraeval.scorers.entailment.labels import is_word, number_in
from paraeval.scorers.entailment.numbering import WHICH_NUMBER, Numbering
from paraeval.text.composing import compose
from paraeval_client.errors import InputError

_RANKED = re.compile(r"\s*ranked\s*:\s*(yes|no)\s*", re.IGNORECASE)
_NO_ANSWER = re.compile(r"\s*(#\s.*)?")
_SPACE_IN_LABEL = re.compile(r"(?<!\S)(no|not|non) ++(?=entail)", re.IGNORECASE)
_COLUMN_NAMES = {"entailment", "entails", "t"}
"""Labels that may also head a column."""


class LabelLine(NamedTuple):
    place: str
    id: str
    """Empty if the label stands alone."""
    label: str
    confidence: float | None
    rank: int | None


def is_label_line(line: str) -> bool:
    """Whether a file that begins so has labels in lines, and not a table's header or JSON."""
    if not line or line.startswith(("{", "[")):
        return False
    name, label, confidence = _split(line)
    if name and label.lower() in _COLUMN_NAMES and not any(map(str.isdecimal, name)):
        return False
    is_label = (is_word(label) and label != "-") or number_in(label) is not None
    return bool(_RANKED.fullmatch(line)) or (is_label and not confidence[:1].isalpha())


def label_lines(path: Path, lines: list[str], numbering: Numbering) -> list[LabelLine]:
    numbered = [(at, line) for at, line in enumerate(lines, 1) if not _NO_ANSWER.fullmatch(line)]
    header = _RANKED.fullmatch(numbered[0][1]) if numbered else None
    is_ranked = header is not None and header[1].lower() == "yes"
    numbers, found = NumberReader(expect_commas=False), list[LabelLine]()
    for number, line in numbered[header is not None :]:
        place = f"{path}, line {number}"
        name, label, figure = _split(line)
        try:
            if not name and (header or (found and found[0].id) or not _is_label(label)):
                raise ValueError("expected ID LABEL [CONFIDENCE]; name a table .csv or .tsv")
            if name and found and not found[0].id:
                raise ValueError("expected one label, as on the lines above")
            if not name and found and not lines[number - 2].strip():
                raise ValueError("a blank line comes before this label, so one may be missing")
            if not name and number_in(label) is not None and not numbering.is_given:
                raise ValueError(WHICH_NUMBER)
            confidence = numbers.read(figure)
        except ValueError as error:
            raise InputError(f"{place}: {error}") from None
        found.append(LabelLine(place, name, label, confidence, number if is_ranked else None))
    return found


def _is_label(written: str) -> bool:
    return is_word(written) or number_in(written) is not None


def _split(line: str) -> tuple[str, str, str]:
    """Return the id, the label and the confidence. An id may hold spaces if its label is a word."""
    line = compose(_SPACE_IN_LABEL.sub(r"\1_", line.strip()))
    if len(parts := line.split()) == 1:
        return "", line.strip('"'), ""
    size = 2 if len(parts) > 2 and not is_word(parts[-1].strip('"')) else 1
    name, label, *confidence = line.rsplit(maxsplit=size)
    return name, label.strip('"'), "".join(confidence)
