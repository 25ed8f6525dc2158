"""The evidence for and against a tag or placeholder that the alignment found broken or stray."""

import re
from collections import Counter

from paraeval.alignment.matches import BROKEN_MARKUP
from paraeval.studies.analyse.problems.faults import Fault, Faults, exchanged, quoted
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.texts import Texts, places
from paraeval.terms.facts import MARKUP

_TAG = re.compile(r"<(/?)([A-Za-z][\w:.-]{0,40})[^<>]{0,300}(?<!/)>")
_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#\d{2,5});")


def broken_markup(pairs: Pairs) -> Faults:
    """The source's markup is as good as the reference's, and counts alone if there is none."""
    own, wanted, sources = pairs.hypothesis.texts, pairs.reference.texts, pairs.sources
    added, lost = (side.texts.by_text(side.found(BROKEN_MARKUP)) for side in pairs[:2])
    is_alone = (sources.kinds == MARKUP) & (wanted.sizes == 0)[sources.owners]
    unused = sources.by_text(is_alone & ~sources.shares(own, is_alone))
    for pair in sorted({*added, *lost, *unused}):
        given = _marks(sources, pair)
        if given and given == _marks(own, pair):
            continue
        if wanted.sizes[pair]:
            new = [row for row in added[pair] if not _is_requoted(own, row, wanted.texts[pair])]
        else:
            new = [row for row in added[pair] if own.stems[row] not in given]
        missing = wanted.spans(lost[pair]) + sources.spans(unused[pair])
        if new or missing:
            fault = exchanged(own.spans(new), missing)
            yield pair, fault if wanted.sizes[pair] else fault._replace(reference=[])
    for pair in places(own.count(own.kinds == MARKUP) > 1):
        model = wanted.texts[pair] or sources.texts[pair]
        if (crossed := _first_crossed(own.texts[pair])) and not _first_crossed(model):
            span = own.characters(pair, *crossed.span())
            yield pair, Fault(f"has {quoted(span)} out of order", [span], [])
    for pair, entity in enumerate(map(_ENTITY.search, own.texts)):
        if entity and entity[0] not in wanted.texts[pair] + sources.texts[pair]:
            yield pair, exchanged([own.characters(pair, *entity.span())], [])


def _is_requoted(texts: Texts, row: int, reference: str) -> bool:
    """The alignment takes `<a id="1">` for a tag, but not `<a id=1>`."""
    tag = texts.span(row, row + 1).text
    return '"' in tag and tag.replace('"', "") in reference


def _marks(texts: Texts, text: int) -> Counter[int]:
    rows = texts.rows(text)
    return Counter(texts.stems[rows][texts.kinds[rows] == MARKUP].tolist())


def _first_crossed(text: str) -> re.Match[str] | None:
    """The first closing tag that does not close the tag opened last."""
    tags, opened = list(_TAG.finditer(text)), list[str]()
    closed = {tag[2] for tag in tags if tag[1]}
    for tag in (each for each in tags if each[2] in closed):
        if not tag[1]:
            opened.append(tag[2])
        elif not opened or opened.pop() != tag[2]:
            return tag
    return None
