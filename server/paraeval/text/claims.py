"""The claims of a summary: its sentences, without the layout and the talk around them.

Whatever is left out goes unchecked, so the rules leave out little. A preamble or a sign-off must
consist of stock words alone, and a heading must only name a topic and have a claim below it.
"""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from paraeval.languages import language_facts
from paraeval.text.sentences import sentence_spans

Spans = list[tuple[int, int]]

LONGEST_CLAIM = 80
"""In words. A longer sentence is cut, so that a claim fits a model beside its evidence."""
_SHORTEST_STATEMENT, _SHORTEST_SENTENCE = 3, 6
"""In words: of a heading, not counting the light ones, and of an item that needs no label."""
_SIGNS_PER_WORD = 2.5

_STOCK = tomllib.loads(Path(__file__).with_name("stock_words.toml").read_text("utf-8"))
STOCK_PHRASE = re.compile(rf"\b(?:{'|'.join(_STOCK['phrases'])})\b|{_STOCK['unspaced']}", re.I)
_OPENER = re.compile(rf"{STOCK_PHRASE.pattern}|\b(?:{'|'.join(_STOCK['openers'])})\b", re.I)
REFUSAL = re.compile(_STOCK["refusal"], re.I)
_STOCK_WORDS, _TOPICS = (frozenset(_STOCK[name].split()) for name in ("words", "topics"))
_UNSPACED_STOCK = re.compile(f"(?:{_STOCK['unspaced']})的?")

_LINE = re.compile(r"[^\r\n]+")
_TAG = re.compile(r"<(?:/?t|q|n|br ?/?)>")
_WRAP = re.compile(r"(?<=[^\r\n]{40}[\w,])\r?\n(?=[a-z](?![^\r\n:]{0,20}:))")
_MARKER = re.compile(r"(?:[\s|•‣◦▪·]|>(?![\d$€£=])|[-*+–—]\s|\(?\d{1,3} ?[.)]\s|\[[ xX]\]\s){0,40}")
_FENCE = re.compile(r"(?:```|~~~)\w*\s*")
_TABLE_RULE = re.compile(r"\r?\n(?=[^\r\n]*\|)[ :|]*-[- :|]*(?![^\r\n])")
_HEADING = re.compile(r"#{1,6}\s.*|(\*\*|__)[^*_.!?。]+\1 ?[:：]?\s*|.*[:：][*_\s]{0,4}")
_LABEL = re.compile(r"(\*\*|__)[^*_:：]{1,60}(?:[:：]\1|\1\s?[:：])\s*")
_LEAD_IN = re.compile(r"[^:,：，]{1,120}(?:[:,][*_]{0,2}\s+|[：，][*_]{0,2})")
_WORD, _SIGN = re.compile(r"[^\W_]+"), re.compile("[\u0e00-\u0eff\u3040-\u9fff]")
_LENGTH = re.compile(r"\b\d{1,4}[ -](?=words?\b|sentences?\b|bullet)|(?<=count: )\d+", re.I)
_SHORTENED = re.compile(r"(?<!\S)(?:Mio|Mrd|bzw|ca|Nr|млн|млрд|тыс|руб)\.(?= )")
_ORDINAL = re.compile(r"(?<=\S )\d\d?\.(?= )")
_DOTTED_ORDINALS = ("cs", "da", "de", "et", "fi", "hr", "hu", "is", "nb", "no", "sk", "sl", "tr")
_MARKUP = re.compile(
    r"[*`]|\b__|__\b|</?(?:b|i|u|em|strong|p|li|ul|h\d)>|\[\^\w{1,3}\]|\]\(https?://[^\s)]{1,300}\)"
)
_YEAR_OR_QUARTER = re.compile(r"\b(?:FY ?)?(?:19|20)\d\d\b|\b[QH]\d\b")
_COPULA = re.compile(r"(?<=\w)(?<!\bwhat)(?<!\bhere) (?:is|are|was|were|has|have|will) \w", re.I)
_UNDERLINE = re.compile(r"\r?\n(?:={3,}|-{3,})[ \t]*(?![^\r\n])")


def claim_spans(text: str, language: str = "en") -> Spans:
    """Return each claim's start and end in characters."""
    text = unwrapped(text, language)
    lines = list(_lines(text))
    topics = [_is_heading(text, *line) and _is_topic(text, *line) for line in lines]
    claims: Spans = []
    for at, (start, end) in enumerate(lines):
        # A title can stand over a heading, but a run of headings is a text in disguise.
        if topics[at] and not (all(topics[at : at + 3]) and _named(text[start:end])):
            continue
        label = _LABEL.match(text, start, end)
        if label and _stands_alone(text[label.end() : end]):
            claims += [] if _is_topic(text, *label.span()) else _claims_of(text, *label.span())
            start = label.end()
        for first, last in sentence_spans(text[start:end]):
            claims += _claims_of(text, start + first, start + last)
    return claims


def unwrapped(text: str, language: str = "en") -> str:
    """Break lines at sentence tags, and join those that were wrapped. Offsets stay the same."""
    if text != text.lower():  # Without capitals, a wrapped line looks like a new sentence.
        text = _WRAP.sub(_blank, text)
    if language != "en":
        text = _SHORTENED.sub(_unstopped, text)
    if language in _DOTTED_ORDINALS:  # The stop of "am 3. März" ends no sentence.
        text = _ORDINAL.sub(_unstopped, text)
    return _TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text)


def without_markup(text: str) -> str:
    """Blank out emphasis, links' addresses and footnotes. Offsets stay the same."""
    return _MARKUP.sub(_blank, text)


def worded(claim: str) -> str:
    """Blank out markup, and the "Here is a summary of" of a preamble. Offsets stay the same."""
    claim = without_markup(claim).replace("|", ";")
    if claim.rstrip().endswith((":", "：")) and STOCK_PHRASE.search(claim):
        claim = _UNSPACED_STOCK.sub(_blank, claim)
        said = (word for word in _WORD.finditer(claim) if word[0].lower() not in _STOCK_WORDS)
        claim = claim[next((word.start() for word in said), 0) :].rjust(len(claim))
    return claim


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _unstopped(found: re.Match[str]) -> str:
    return f"{found[0][:-1]} "


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """The lines that say something, without their list markers. A table's header says nothing."""
    for line in _LINE.finditer(text):
        marker = _MARKER.match(line[0])
        start = marker.end() if marker else 0
        cells = (cell.span() for cell in re.finditer(r"[^|]+", line[0]))
        is_header = _TABLE_RULE.match(text, line.end()) and all(
            _is_topic(_YEAR_OR_QUARTER.sub(_blank, line[0]), *cell) for cell in cells
        )
        if _WORD.search(line[0], start) and not (is_header or _FENCE.fullmatch(line[0], start)):
            yield line.start() + start, line.end()


def _size(text: str) -> float:
    """In words, whether or not spaces part them."""
    return len(_WORD.findall(_SIGN.sub(" ", text))) + len(_SIGN.findall(text)) / _SIGNS_PER_WORD


def _unstocked(text: str) -> list[str]:
    words = _WORD.findall(_UNSPACED_STOCK.sub(" ", _LENGTH.sub("", text)).lower())
    return [word for word in words if word not in _STOCK_WORDS]


def _named(heading: str) -> list[str]:
    """Its words, but for those that any heading may have."""
    light = _TOPICS | language_facts("en").function_words
    return [word for word in _unstocked(heading) if word not in light]


def _is_heading(text: str, start: int, end: int) -> bool:
    is_underlined = _UNDERLINE.match(text, end) and text[end - 1].isalnum()
    return bool(is_underlined or _HEADING.fullmatch(text, start, end))


def _is_topic(text: str, start: int, end: int) -> bool:
    """Whether a heading only names what follows, as "Plant closure" does and "Plant shut" not."""
    named, english = _named(text[start:end]), language_facts("en")
    tells = english.irregular_past | english.negations
    has_news = any(word in tells or any(map(str.isdigit, word)) for word in named)
    if len(named) > 1 and (has_news or named[-1].endswith("ed")):
        return False
    if named and _COPULA.search(text, start, end):
        return False
    heavy = " ".join(word for word in named if len(word) > 2 or _SIGN.search(word))
    return _size(heavy) < _SHORTEST_STATEMENT and len(named) < _SHORTEST_SENTENCE


def _stands_alone(item: str) -> bool:
    """Whether a list's item is a sentence without its label, as "$4.2B" is not."""
    opens = item[:1].isalpha() and not item[0].islower()
    return opens and (_size(item) >= _SHORTEST_SENTENCE or item.rstrip().endswith((".", "。")))


def _is_stock(text: str, phrases: re.Pattern[str] = STOCK_PHRASE) -> bool:
    return bool(phrases.search(text)) and not _unstocked(text)


def _claims_of(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if _is_stock(text[start:end]):
        return
    while (lead_in := _LEAD_IN.match(text, start, end)) and _is_stock(lead_in[0], _OPENER):
        start = lead_in.end()
    words = [word.start() for word in _WORD.finditer(text, start, end)]
    if not words:
        return
    parts = -(-len(words) // LONGEST_CLAIM)
    cuts = [start, *(words[len(words) * part // parts] for part in range(1, parts)), end]
    for first, last in pairwise(cuts):
        yield _trimmed(text, first, last)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Drop the marks at the ends, but for the one of a pair whose other lies inside."""
    part = text[start:end]
    first, last = end - len(part.lstrip("#*_ \t")), start + len(part.rstrip("|*_ \t"))
    inner = [mark.end() for mark in re.finditer(r"\*\*", text[first:last])]
    opened = bool(inner) and text.endswith("**", start, first)
    closed = (len(inner) + opened) % 2 == 1 and text.startswith("**", last, end)
    return first - 2 * opened, last + 2 * closed
