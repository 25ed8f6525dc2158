"""The claims of a summary: its sentences, without the layout and the talk around them.

Whatever is left out goes unchecked, so the rules leave out little. A preamble or a sign-off must
consist of stock words alone, and a heading must be short and have a claim below it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from paraeval.text.sentences import sentence_spans

LONGEST_CLAIM = 80
"""In words. A longer sentence is cut, so that a claim fits a model beside its evidence."""
_LONGEST_HEADING = 5

_LINE = re.compile(r"[^\r\n]+")
_TAG = re.compile(r"<(?:/?t|q|n|br ?/?)>")
_WRAP = re.compile(r"(?<=[^\r\n]{40}[\w,])\r?\n(?=[a-z](?![^\r\n:]{0,20}:))")
_MARKER = re.compile(r"(?:[\s>|•‣◦▪·]|[-*+–—]\s|\(?\d{1,2} ?[.)]\s|\[[ xX]\]\s){0,40}")
_FENCE = re.compile(r"(?:```|~~~)\w*\s*")
_HEADING = re.compile(r"#{1,6}\s.*|(\*\*|__)[^*_.!?]+\1:?\s*|.*:[*_\s]{0,4}")
_LABEL = re.compile(r"(\*\*|__)[^*_:]{1,60}(?::\1|\1:)\s+(?=[A-Z])")
_LEAD_IN = re.compile(r"[^:,]{1,120}[:,][*_]{0,2}\s+")
_WORD = re.compile(r"[^\W_]+")
_LENGTH = re.compile(r"\b\d{1,4}[ -](?=words?\b|sentences?\b|bullet)|(?<=count: )\d+", re.I)
STOCK_PHRASE = re.compile(
    r"\b(?:summar(?:y|i[sz]\w+)|tl ?; ?dr|sure|certainly|of course|okay|here ?(?:is|are|['’]s)"
    r"|hope (?:this|that|it) helps?|let me know|feel free|would you like|key (?:points|takeaways)"
    r"|main points|in (?:short|conclusion)|overall|word count|words|based on|according to)\b",
    re.I,
)
_STOCK_WORDS = frozenset(
    _WORD.findall(
        """a about above according additional adjust an and any anything are article as ask
        assistance based be below brief bullet can certainly changes clarification concise
        conclusion conversation count course d detail detailed details dialogue do document dr else
        expand feel fewer following for free further given happy have help helpful helps here hope
        i if in information is it just key know less let like ll longer main me meeting more need
        news of okay on or other overall passage please point points provide provided questions
        report requested s sentence sentences short shorten shorter story summarise summarised
        summarize summarized summary sure takeaways text that the there this tl tldr to transcript
        under version want with within word words would you your"""
    )
)


def claim_spans(text: str) -> list[tuple[int, int]]:
    """Return each claim's start and end in characters."""
    text = unwrapped(text)
    lines = list(_lines(text))
    headings = [_is_heading(text[start:end]) for start, end in lines]
    claims: list[tuple[int, int]] = []
    for at, (start, end) in enumerate(lines):
        # A title can stand over a heading, but a run of headings is a text in disguise.
        if headings[at] and not all(headings[at : at + 3]):
            continue
        label = _LABEL.match(text, start, end)
        if label and _is_short(label[0]):
            start = label.end()
        for first, last in sentence_spans(text[start:end]):
            claims += _claims_of(text, start + first, start + last)
    return claims


def unwrapped(text: str) -> str:
    """Break lines at sentence tags, and join those that were wrapped. Offsets stay the same."""
    if text != text.lower():  # Without capitals, a wrapped line looks like a new sentence.
        text = _WRAP.sub(lambda found: " " * len(found[0]), text)
    return _TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text)


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """The lines that say something, without their list markers."""
    for line in _LINE.finditer(text):
        marker = _MARKER.match(line[0])
        start = marker.end() if marker else 0
        if _WORD.search(line[0], start) and not _FENCE.fullmatch(line[0], start):
            yield line.start() + start, line.end()


def _is_heading(line: str) -> bool:
    return _is_short(line) and bool(_HEADING.fullmatch(line))


def _is_short(text: str) -> bool:
    return len(_WORD.findall(text)) <= _LONGEST_HEADING


def _is_stock(text: str) -> bool:
    words = _WORD.finditer(_LENGTH.sub("", text).lower())
    return all(word[0] in _STOCK_WORDS for word in words) and bool(STOCK_PHRASE.search(text))


def _claims_of(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if _is_stock(text[start:end]):
        return
    while (lead_in := _LEAD_IN.match(text, start, end)) and _is_stock(lead_in[0]):
        start = lead_in.end()
    words = [word.start() for word in _WORD.finditer(text, start, end)]
    if not words:
        return
    parts = -(-len(words) // LONGEST_CLAIM)
    cuts = [start, *(words[len(words) * part // parts] for part in range(1, parts)), end]
    for first, last in pairwise(cuts):
        part = text[first:last]
        yield last - len(part.lstrip("#*_ \t")), first + len(part.rstrip("|*_ \t"))
