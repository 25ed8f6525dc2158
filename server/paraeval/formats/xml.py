"""The one XML reader. It accepts a DOCTYPE, loads nothing, and expands no declared entity."""

from pathlib import Path
from typing import cast
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from paraeval_client.errors import InputError
from paraeval_client.files import read_text


class Element(ElementTree.Element):
    """An element that knows where it starts, as `FILE, line N`."""

    place: str

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def children(self, *tags: str) -> list["Element"]:
        """Those with any of these names, or all."""
        return [cast(Element, child) for child in self if not tags or child.tag in tags]

    def descendants(self, tag: str) -> list["Element"]:
        return cast(list[Element], self.findall(f".//{tag}"))

    def attribute(self, name: str) -> str:
        if not (value := self.get(name, "").strip()):
            raise self.error(f"<{self.tag}> has no {name} attribute")
        return value

    def child_text(self, tag: str) -> str:
        """All the text within the one child of this name."""
        children = self.findall(tag)
        if len(children) != 1:
            raise self.error(f"<{self.tag}> needs one <{tag}>, and has {len(children)}")
        return "".join(children[0].itertext()).strip()


def read_xml(path: Path, encoding: str = "utf-8") -> Element:
    return parse_xml(path, read_text(path, encoding))


def parse_xml(path: Path, text: str) -> Element:
    """Return the root. Tags lose their namespace."""

    def located(tag: str, attributes: dict[str, str]) -> Element:
        element = Element(tag.rpartition("}")[2], attributes)
        element.place = f"{path}, line {expat.CurrentLineNumber}"
        return element

    parser = DefusedXMLParser(target=ElementTree.TreeBuilder(element_factory=located))
    expat = parser.parser
    try:
        parser.feed(text)
        return cast(Element, parser.close())
    except ElementTree.ParseError as error:
        line, column = error.position
        raise InputError(
            f"{path}, line {line}, column {column + 1}: malformed XML: {ErrorString(error.code)}"
        ) from None
    except DefusedXmlException:
        raise InputError(
            f"{path}, line {expat.CurrentLineNumber}: XML entities are not expanded; "
            "write their text in place"
        ) from None
