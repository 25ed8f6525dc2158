"""The units of XLIFF 1.2, XLIFF 2 and TMX files, as their OASIS and LISA schemas define them."""

import re
from collections.abc import Iterator

from paraeval.formats.text_files import Format, TextFile
from paraeval.formats.units import Unit, numbering_repeats
from paraeval.formats.xml import Element, parse_xml
from paraeval_client.errors import InputError

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# What these hold is the original document's markup. One that stands alone parts two words.
_CODES = {"bpt": "", "ept": "", "it": "", "ut": "", "ph": " ", "x": " ", "cp": " "}
_SPACES = re.compile(r"[ \t\r\n]+")


def read_localised(file: TextFile) -> list[Unit]:
    root = parse_xml(file.path, "\n".join(file.held_lines()))
    try:
        return list(numbering_repeats(_tmx(root)) if file.format is Format.TMX else _xliff(root))
    except RecursionError:
        raise InputError(f"{file.path}: its elements are nested too deeply") from None


def _xliff(root: Element) -> Iterator[Unit]:
    files = root.children("file")
    for file in files:
        # Tools name a lone file as they like, so its name must not keep two of them apart.
        name = file.get("original") or file.get("id", "") if len(files) > 1 else ""
        languages = (
            file.get("source-language") or root.get("srcLang"),
            file.get("target-language") or root.get("trgLang"),
        )
        for unit, is_wanted in _xliff_units(file, "yes"):
            source, target, is_draft = _xliff_texts(unit)
            own = f"the unit {unit.attribute('id')!r}"
            yield Unit(unit.place, own, target, source, is_draft or not is_wanted, name, languages)


def _xliff_units(parent: Element, inherited: str) -> Iterator[tuple[Element, bool]]:
    """Yield each unit, and whether it is meant to be translated."""
    translate = parent.get("translate", inherited)
    if parent.tag not in ("unit", "trans-unit"):
        for child in parent.children("body", "group", "unit", "trans-unit"):
            yield from _xliff_units(child, translate)
    elif parent.get("restype") != "x-gettext-domain-header":
        yield parent, translate != "no"


def _xliff_texts(unit: Element) -> tuple[str, str, bool]:
    """A unit's segments are joined, since a tool may cut it up anew."""
    sources, targets, is_draft = [], [], False
    for place, part in enumerate(unit.children("segment", "ignorable") or [unit], 1):
        source, target = part.children("source"), part.children("target")
        sources += source
        is_draft |= not target and part.tag != "ignorable"
        for each in target or source * (part.tag == "ignorable"):
            order = each.get("order", "")
            targets.append((int(order) if order.isdecimal() else place, each))
            is_draft |= each.get("state") in ("new", "needs-translation")
    targets.sort(key=lambda placed: placed[0])
    return _text(*sources), _text(*(each for _, each in targets)), is_draft


def _tmx(root: Element) -> Iterator[Unit]:
    usual = next((header.get("srclang", "") for header in root.children("header")), "")
    first = ""
    for unit in root.descendants("tu"):
        language, variants = unit.get("srclang", usual), unit.children("tuv")
        sources = _variants_in(language, variants)
        if len(sources) != 1:
            raise unit.error(f"srclang is {language!r}; it must name the language of one <tuv>")
        targets = [variant for variant in variants if variant is not sources[0]]
        found = [_language(variant) for variant in targets]
        first = first or next(iter(found), "")
        if found not in ([], [first]):
            listed = " and ".join(dict.fromkeys([first, *found]))
            raise unit.error(f"several translations, into {listed}; export one for each unit")
        source = _text(*sources[0].children("seg"))
        target = _text(*(text for variant in targets for text in variant.children("seg")))
        name = f"the unit {unit.get('tuid') or source!r}"
        yield Unit(unit.place, name, target, source, languages=(language, first))


def _variants_in(language: str, variants: list[Element]) -> list[Element]:
    """A header's `en` stands for `en-US` too."""
    exact = [each for each in variants if _language(each) == language.lower()]
    primary = language.lower().partition("-")[0]
    return exact or [each for each in variants if _language(each).partition("-")[0] == primary]


def _language(variant: Element) -> str:
    return (variant.get(_LANG) or variant.get("lang", "")).lower()


def _text(*elements: Element) -> str:
    return _SPACES.sub(" ", " ".join(map(_inline, elements))).strip()


def _inline(element: Element) -> str:
    if element.get("mtype") == "x-sdl-deleted":  # A tracked change of Trados.
        return ""
    if element.tag in _CODES:
        return _CODES[element.tag]
    inner = (_inline(child) + (child.tail or "") for child in element.children())
    return (element.text or "") + "".join(inner)
