"""Labels in plain lines: `ID LABEL [CONFIDENCE]` as in the RTE challenges' runs, or one alone."""

import re
from pathlib import Path
from typing import NamedTuple

from paraeval.formats.cells import NumberReader
from paraeval.scorers.entailment.labels import WHICH_NUMBER, Numbering, is_label, is_word, number_in
from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import Judgement

_RANKED = re.compile(r"\s*ranked\s*:\s*(yes|no)\s*", re.IGNORECASE)
_NO_ANSWER = re.compile(r"\s*(#\s.*)?")
_SPACE_IN_LABEL = re.compile(r"(?<!\S)(no|not|non) ++(?=entail)", re.IGNORECASE)
_COLUMN_NAMES = {"entailment", "entails", "t"}
"""Labels that may also head a column."""


class Answer(NamedTuple):
    place: str
    id: str
    """Empty if the label stands alone."""
    label: str
    """As the file has it."""
    confidence: float | None
    probability: float | None = None
    rank: int | None = None

    def judgement(self, numbering: Numbering) -> Judgement:
        """With a `label`, its `entails` is not read."""
        label = numbering.word(self.label)
        return Judgement(self.id, False, self.confidence, self.probability, self.rank, label)


def is_label_line(line: str) -> bool:
    """Whether a file that begins so has labels in lines, and not a table's header or JSON."""
    if not line or line.startswith(("{", "[")):
        return False
    name, label, confidence = _split(line)
    if name and label.lower() in _COLUMN_NAMES and not any(map(str.isdecimal, name)):
        return False
    is_answer = is_label(label) and label != "-"
    return bool(_RANKED.fullmatch(line)) or (is_answer and not confidence[:1].isalpha())


def label_lines(path: Path, lines: list[str], numbering: Numbering) -> list[Answer]:
    numbered = [(at, line) for at, line in enumerate(lines, 1) if not _NO_ANSWER.fullmatch(line)]
    header = _RANKED.fullmatch(numbered[0][1]) if numbered else None
    is_ranked = header is not None and header[1].lower() == "yes"
    numbers, found = NumberReader(expect_commas=False), list[Answer]()
    for number, line in numbered[header is not None :]:
        place = f"{path}, line {number}"
        name, label, figure = _split(line)
        try:
            if not name and (header or (found and found[0].id) or not is_label(label)):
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
        found.append(Answer(place, name, label, confidence, rank=number if is_ranked else None))
    return found


def _split(line: str) -> tuple[str, str, str]:
    """Return the id, the label and the confidence. An id may hold spaces if its label is a word."""
    line = compose(_SPACE_IN_LABEL.sub(r"\1_", line.strip()))
    if len(parts := line.split()) == 1:
        return "", line.strip('"'), ""
    size = 2 if len(parts) > 2 and not is_word(parts[-1].strip('"')) else 1
    name, label, *confidence = line.rsplit(maxsplit=size)
    return name, label.strip('"'), "".join(confidence)
