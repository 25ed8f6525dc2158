"""The evidence for and against a number that the alignment found changed or stray."""

import re
from collections import Counter
from typing import NamedTuple

from paraeval.alignment.matches import CHANGED_NUMBER, FINDING, STRAY_NUMBER
from paraeval.studies.analyse.problems.faults import Faults, exchanged
from paraeval.studies.analyse.problems.pairs import Pairs, Side
from paraeval.studies.analyse.problems.texts import PARTING_MARKS, Texts
from paraeval.terms import facts as fact
from paraeval.terms.numbers import SMALL_NUMBER_RARITY
from paraeval_client.results.scores import Span

_FIGURE = re.compile(r"\d+(?:(?:\s?[.,:/'’·]\s?|[\s，](?=\d{3}(?!\d)))\d+)*")
_THOUSANDS, _SEPARATOR = re.compile(r"\D+(?=\d{3}(?!\d))"), re.compile(r"\D+")
_IN_A_NAME = re.compile(r"[A-Za-z][-‐‑/]?$|⁄$")
_YEAR = re.compile(r"(19|20)\d\d")
_SAME_HOURS = [{str(hour), str(hour + 12)} for hour in range(1, 12)]
_EXACT_DIGITS, _MAGNITUDE = 3, 100

_Counts = Counter[int | str]


class _Number(NamedTuple):
    row: int
    span: Span
    keys: list[int | str]
    """Its value, and the figure that it is part of."""
    is_slight: bool
    """Whether it may well come or go, as in "one", "COVID-19" or the gloss "8 km (5 miles)"."""

    @property
    def is_exact(self) -> bool:
        """Whether no word such as "dozen" or "half" can stand for it."""
        return len(_SEPARATOR.sub("", self.span.text).strip("0")) >= _EXACT_DIGITS

    def is_surplus(self, own: _Counts, other: _Counts) -> bool:
        return all(own[key] > other[key] for key in self.keys)


def changed_numbers(pairs: Pairs) -> Faults:
    """The source settles doubts: its own numbers are right, and it has any that is missed."""
    own, wanted, has_source = pairs.hypothesis, pairs.reference, pairs.has_source
    strays, lost = map(_suspects, (own, wanted))
    for pair in sorted({*strays, *lost}):
        said, meant, given = (
            texts.shared(_counts, pair) for texts in (own.texts, wanted.texts, pairs.sources)
        )
        new = [_number(own.texts, row) for row in strays[pair] if wanted.texts.sizes[pair]]
        new = [each for each in new if each.is_surplus(said, meant | given)]
        old = [_number(wanted.texts, row) for row in lost[pair]]
        old = [each for each in old if each.is_surplus(meant, said)]
        missed = [each for each in old if any(given[key] > said[key] for key in each.keys)]
        for number in old:
            is_changed = wanted.alignment[number.row, FINDING] == CHANGED_NUMBER
            if rivals := [r for r in new if is_changed and r.row == wanted.rival(number.row, own)]:
                is_given = number in missed if has_source[pair] else None
                is_sure = _is_changed(number, rivals[0], is_given, pairs)
                yield pair, exchanged([rivals[0].span], [number.span], is_sure)
            elif not number.is_slight and (number in missed or not has_source[pair]):
                is_gone = _is_gone(number, wanted, own)
                if number in missed:
                    is_sure = is_gone or number.is_exact
                else:  # A reference often adds a year from the context.
                    is_sure = is_gone and not _YEAR.fullmatch(number.span.text)
                yield pair, exchanged([r.span for r in new[:1]], [number.span], is_sure and not new)
        for number in (each for each in new if not each.is_slight):
            is_new = has_source[pair] and not (old or (meant + given)[number.keys[0]])
            is_sure = is_new and _is_gone(number, own, wanted)
            yield pair, exchanged([number.span], [], is_sure)


def _is_changed(old: _Number, new: _Number, is_given: bool | None, pairs: Pairs) -> bool:
    """`is_given` says whether the source, if there is one, has the reference's number."""
    own, wanted = pairs.hypothesis, pairs.reference
    # If the next words differ too, as in "200 feet" and "60 metres", both may be right.
    have_units = _is_before_word(wanted.texts, old.row) and _is_before_word(own.texts, new.row)
    if have_units and wanted.partner(old.row + 1, own) != new.row + 1:
        return False
    # A bare "billions" is not read as a number, so the source may have it after all.
    value = own.texts.facts[new.row, fact.VALUE].view(float)
    if is_given is False and new.span.text.isalpha() and value >= _MAGNITUDE:
        return False
    # "14.34" for "14:34" has the same digits, only parted otherwise.
    part, whole = sorted((_SEPARATOR.split(each.span.text) for each in (old, new)), key=len)
    if set(part) < set(whole) and _digits(own.texts, new.row) == _digits(wanted.texts, old.row):
        return False
    if old.is_slight or new.is_slight or is_given is False:
        gap = wanted.counterpart(range(old.row, old.row + 1), own, reach=1)
        return gap == range(new.row, new.row + 1) and wanted.is_close(old.row)
    may_be_hours = {old.span.text, new.span.text} in _SAME_HOURS
    return bool(is_given) or (wanted.is_close(old.row) and not may_be_hours)


def _is_gone(number: _Number, side: Side, other: Side) -> bool:
    """Whether the other text has no word in its place that may say it."""
    gap = side.counterpart(range(number.row, number.row + 1), other)
    return gap == range(0) and side.is_close(number.row) and number.span.text[0].isdigit()


def _digits(texts: Texts, row: int) -> list[str]:
    """Each group of them in the row's text."""
    return sorted(filter(None, _SEPARATOR.split(texts.given[texts.owners[row]])))


def _is_before_word(texts: Texts, row: int) -> bool:
    return row + 1 in texts.around(row, 1) and not texts.flags[row] & PARTING_MARKS


def _suspects(side: Side) -> dict[int, list[int]]:
    is_number = side.texts.kinds == fact.NUMBER
    return side.texts.by_text(side.found(CHANGED_NUMBER, STRAY_NUMBER) & is_number)


def _number(texts: Texts, row: int) -> _Number:
    span, text = texts.span(row, row + 1), texts.given[texts.owners[row]]
    is_slight = texts.facts[row, fact.RARITY] == SMALL_NUMBER_RARITY
    if span.text.isdigit():
        is_slight = span.text[0] == "0" != span.text or _IN_A_NAME.search(text[: span.start][-2:])
    if text[: span.start].endswith(("(", "（")):
        is_slight = is_slight or (texts.kinds[texts.around(row, 1)] == fact.MEASURE).sum() == 2
    figures = [each for each in _FIGURE.finditer(text) if each.start() <= span.start + 1]
    keys = [_plain(each[0]) for each in figures[-1:] if each.end() >= span.end]
    return _Number(row, span, [int(texts.stems[row]), *keys], bool(is_slight))


def _counts(texts: Texts, text: int) -> _Counts:
    """A text's numbers, each counted by its value and again by its figure."""
    rows = texts.rows(text)
    values = texts.stems[rows][texts.kinds[rows] == fact.NUMBER].tolist()
    return Counter([*values, *map(_plain, _FIGURE.findall(texts.given[text]))])


def _plain(figure: str) -> str:
    """Separators are often kept from the source, so "110,000" may well be "110.000"."""
    return _SEPARATOR.sub(".", _THOUSANDS.sub("", figure))
