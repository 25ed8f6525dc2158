"""Tags and placeholders, which a translation must keep as they are."""

import re
from collections import Counter

from paraeval.studies.analyse.problems.faults import Fault, Faults, exchanged, quoted
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.texts import MOST_SPANS

_MARKUP = re.compile(
    r"""(?P<tag></?[A-Za-z][\w:.-]{0,40}(?:\s+[\w:.-]+=[^<>]{0,1000})?\s?/?>|</?\d{1,3}/?>)
    | \{\{[^{}]{1,60}\}\} | [$%]?\{[\w.:!$,-]{0,60}\}
    | %(?<![\d%]%)(?:\d\$|\(\w{1,60}\))?[-+0]?\d{0,2}(?:\.\d)?l{0,2}[sdifux@](?![A-Za-z])
    | %(?<![\w%]%)[1-9](?![\d.,$])
    | &(?:[a-z]{2,6}|\#\d{2,5});""",
    re.VERBOSE,
)
_MAY_HAVE_MARKUP = re.compile("[<{%&]")
_TRANSLATED_ATTRIBUTE = re.compile(r"""\b(alt|title|placeholder|label)=(?:"[^"]*"|'[^']*')""")
_NO_QUOTES = str.maketrans("", "", "\"'")
_TAG_NAME = re.compile(r"[\w:.-]+")

_Marks = list[re.Match[str]]


def broken_markup(pairs: Pairs) -> Faults:
    """The source's markup is as good as the reference's, and counts alone if there is none."""
    own, references, sources = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    for pair, (text, reference, source) in enumerate(
        zip(own.texts, references.texts, sources.texts, strict=True)
    ):
        model = reference if reference.strip() else source
        if not model or not (_MAY_HAVE_MARKUP.search(text) or _MAY_HAVE_MARKUP.search(model)):
            continue
        found, wanted = list(_MARKUP.finditer(text)), list(_MARKUP.finditer(model))
        added = _surplus(found, wanted)
        # An entity only stands for a character, which may be written out.
        missing = [mark for mark in _surplus(wanted, found) if not mark[0].startswith("&")]
        original = list(_MARKUP.finditer(source)) if added or missing else []
        if original and not _surplus(found, original) and not _surplus(original, found):
            added = missing = []
        if added or missing:
            side = references if model is reference else sources
            fault = exchanged(
                [own.characters(pair, *mark.span()) for mark in added[:MOST_SPANS]],
                [side.characters(pair, *mark.span()) for mark in missing[:MOST_SPANS]],
            )
            yield pair, fault if side is references else fault._replace(reference=[])
        elif (crossed := _first_crossed(found)) and not _first_crossed(wanted):
            span = own.characters(pair, *crossed.span())
            yield pair, Fault(f"has {quoted(span)} out of order", [span], [])


def _key(mark: re.Match[str]) -> str:
    return "".join(_TRANSLATED_ATTRIBUTE.sub(r"\1", mark[0]).translate(_NO_QUOTES).split())


def _surplus(marks: _Marks, others: _Marks) -> _Marks:
    """The marks that the others do not match one for one."""
    left, surplus = Counter(map(_key, others)), []
    for mark in marks:
        left[_key(mark)] -= 1
        if left[_key(mark)] < 0:
            surplus.append(mark)
    return surplus


def _first_crossed(marks: _Marks) -> re.Match[str] | None:
    """The first closing tag that does not close the tag opened last."""
    tags = [(mark, _TAG_NAME.findall(mark[0])[0]) for mark in marks if mark["tag"]]
    closed = {name for mark, name in tags if mark[0].startswith("</")}
    opened: list[str] = []
    for mark, name in tags:
        if mark[0].startswith("</"):
            if not opened or opened.pop() != name:
                return mark
        elif name in closed and not mark[0].endswith("/>"):
            opened.append(name)
    return None
