"""Templates in the MUC layout: numbered slot labels, each followed by its fills."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.templates import Fill, Template

_NUMBER = re.compile(r"\s*(\d{1,9})\.(?!\d)\s*")
_GAP = re.compile(r"\t|\s\s")
_HEADINGS = ["MESSAGE: ID", "MESSAGE: TEMPLATE", "MESSAGE ID", "TEMPLATE ID"]
_TEMPLATE_ID = re.compile(r"([^\s(]+)\s*(\(OPTIONAL\))?", re.IGNORECASE)
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
# A colon starts a tag only before a string or a lone dash, since locations hold colons too.
_TOKEN = re.compile(rf'{_QUOTED}|:(?=\s*(?:"|-\s*$))|[()/"]')
_ESCAPE = re.compile(r"\\(.)")
EMPTY = ("", "-", "*")
_SEPARATOR = "* * *"

_Lines = list[tuple[str, str]]
"""The places and texts of a slot's fills."""


def muc_templates(path: Path, lines: Iterable[str], labels: Sequence[str]) -> list[Template]:
    """A label that is not among `labels` must end at a tab or at two blanks."""
    known = _label_pattern(list(map(compose, labels)))
    return [_template(slots) for slots in _blocks(path, map(compose, lines), known)]


def _label_pattern(labels: Sequence[str]) -> re.Pattern[str]:
    bare = [label[found.end() :] if (found := _NUMBER.match(label)) else label for label in labels]
    longest_first = sorted(filter(str.strip, [*bare, *_HEADINGS]), key=len, reverse=True)
    choices = (r"\s+".join(map(re.escape, label.split())) for label in longest_first)
    return re.compile(rf"(?:{'|'.join(choices)})(?!\S)", re.IGNORECASE)


def _blocks(
    path: Path, lines: Iterable[str], known: re.Pattern[str]
) -> Iterator[dict[int, tuple[str, _Lines]]]:
    """Yield each template's labels and lines by slot number. Slot 0 starts a template."""
    slots: dict[int, tuple[str, _Lines]] = {}
    fills: _Lines | None = None
    for line_number, line in enumerate(lines, 1):
        text, place = line.strip(), f"{path}, line {line_number}"
        if text.startswith(";"):
            continue
        if not text or text == _SEPARATOR:
            fills = None
        elif numbered := _NUMBER.match(line):
            number = int(numbered[1])
            if number == 0 and slots:
                yield slots
                slots = {}
            if number in slots or (number and not slots):
                raise InputError(f"{place}: slot {number} comes without a new message id, slot 0")
            label, fill = _split_label(line[numbered.end() :].rstrip(), known, place)
            fills = [(place, fill)]
            slots[number] = (label, fills)
        elif fills is None:
            raise InputError(f"{place}: expected a numbered slot, such as `0.  MESSAGE: ID`")
        else:
            fills.append((place, text))
    if slots:
        yield slots


def _split_label(text: str, known: re.Pattern[str], place: str) -> tuple[str, str]:
    if label := known.match(text):
        return label[0], text[label.end() :].strip()
    if gap := _GAP.search(text):
        return text[: gap.start()], text[gap.end() :].strip()
    raise InputError(f"{place}: cannot tell the label from the fill; put two blanks between them")


def _template(slots: dict[int, tuple[str, _Lines]]) -> Template:
    (place, message), *more = slots.pop(0)[1]
    numbers = slots.pop(1, ("", []))[1]
    named = _TEMPLATE_ID.fullmatch(numbers[0][1]) if len(numbers) == 1 else None
    if more or not message or not named:
        raise InputError(f"{place}: a template starts with its message id and its number, or `*`")
    filled = {
        label: [_fill(*line) for line in lines if line[1] not in EMPTY]
        for label, lines in slots.values()
    }
    if len(filled) < len(slots):
        raise InputError(f"{place}: two slots of this template have the same label")
    return Template(message, filled, named[1], optional=bool(named[2]), place=place)


def _fill(place: str, text: str) -> Fill:
    """Read `? value / value: "tag" / "tag"`. Compound alternatives stand in parentheses."""
    optional = text.startswith("?") and bool(text.strip("? "))
    text = text[optional:]
    values: list[str] = []
    tags: list[str] = []
    part, start, depth = values, 0, 0
    for token in _TOKEN.finditer(text):
        sign = token[0]
        depth += (sign == "(") - (sign == ")")
        if sign == '"' or depth < 0:
            raise InputError(f"{place}: unbalanced {sign}")
        if depth == 0 and sign in ("/", ":"):
            part.append(text[start : token.start()].strip())
            part, start = tags if sign == ":" else part, token.end()
    if depth:
        raise InputError(f"{place}: unbalanced (")
    part.append(text[start:].strip())
    grouped = len(values) > 1
    return Fill([unquoted(value, grouped) for value in values], list(map(unquoted, tags)), optional)


def unquoted(text: str, grouped: bool = False) -> str:
    if re.fullmatch(_QUOTED, text):
        return _ESCAPE.sub(r"\1", text[1:-1])
    return text[1:-1].strip() if grouped and text[:1] + text[-1:] == "()" else text
