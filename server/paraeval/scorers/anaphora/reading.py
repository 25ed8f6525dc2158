"""Anaphora in JSON Lines: a document a line, with its links, chains and detections."""

from pathlib import Path

from paraeval.formats.places import located
from paraeval.formats.records import Column, Record, json_records
from paraeval.scorers.anaphora.links import check_key_links, checked_links
from paraeval.scorers.coreference import clusters, spans
from paraeval.scorers.coreference.documents import Document, by_name
from paraeval_client.files import read_lines
from paraeval_client.results.coreference import AnaphoraDocument

_ANNOTATIONS = ("links", "chains", "pleonastic", "elliptical")
_COLUMNS = [
    *clusters.NAME_COLUMNS,
    *clusters.WORD_COLUMNS,
    *(Column(name, required=False) for name in _ANNOTATIONS),
    Column("language", ("lang",), required=False),
]


def read_anaphora(
    path: Path, encoding: str = "utf-8", *, is_key: bool = False
) -> dict[str, Document]:
    records = json_records(path, _COLUMNS, enumerate(read_lines(path, encoding), 1))
    return by_name(path, (_document(record, at, is_key) for at, record in enumerate(records, 1)))


def _document(record: Record, position: int, is_key: bool) -> Document:
    if not any(map(record.has, _ANNOTATIONS)):
        raise record.error(f"found none of {', '.join(_ANNOTATIONS)}; an empty list will do")
    found = AnaphoraDocument(
        chains=clusters.checked_field(record, "chains", spans.checked_chains),
        links=clusters.checked_field(record, "links", checked_links),
        pleonastic=clusters.checked_field(record, "pleonastic", spans.checked_spans),
        elliptical=clusters.checked_field(record, "elliptical", spans.checked_spans),
        language=record.label("language") if record.has("language") else "",
    )
    if is_key:
        with located(record.place):
            check_key_links(found.links, found.chains)
    name, words = clusters.document_name(record, position), clusters.document_words(record)
    return Document(name, record.line, words=words, anaphora=found)
