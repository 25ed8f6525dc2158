"""Reading a glossary: a table with a row for each term and translation."""

from collections import defaultdict
from pathlib import Path

from paraeval.formats.records import Column, read_records
from paraeval_client.errors import InputError

_TERM = Column("source", ("term", "source term", "src"))
_TRANSLATION = Column("target", ("translation", "target term", "tgt"), repeated=True)


def read_glossary(path: Path, encoding: str) -> dict[str, list[str]]:
    """A term with several translations has several rows, or several columns of them."""
    terms: dict[str, list[str]] = defaultdict(list)
    for record in read_records(path, [_TERM, _TRANSLATION], encoding):
        translations = [text.strip() for text in record.texts(_TRANSLATION.name) if text.strip()]
        if not translations:
            raise record.error("is empty", _TRANSLATION.name)
        terms[record.label(_TERM.name)] += translations
    if not terms:
        raise InputError(f"{path} has no terms")
    return dict(terms)
