"""Clusters in JSON Lines, a document a line, as coreference toolkits write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from paraeval.formats.records import Column, Record, json_records
from paraeval.scorers.coreference.documents import UNNAMED, Document
from paraeval.scorers.coreference.spans import checked_chains, checked_spans
from paraeval_client.errors import InputError
from paraeval_client.results.coreference import Extent

Value = TypeVar("Value")

# Toolkits write their predictions beside the gold clusters that they read.
_KEY_FIELDS = ("gold_clusters", "clusters", "span_clusters", "clusters_token_offsets")
_RESPONSE_FIELDS = ("span_clusters", "clusters")
_PREDICTIONS = re.compile(r"(pred|sys).*clusters$|clusters_(pred|sys|token_offsets)", re.I)
_MAYBE_PREDICTIONS = re.compile(r"cluster|chain|coref|pred|output|response|system", re.I)
_NOT_PREDICTIONS = re.compile(r"gold|key|string|text|word|head", re.I)
_NAME_FIELDS = ("doc_key", "document_id", "doc_id", "id")
_WORD_FIELDS = ("cased_words", "tokens", "document", "sentences")
NAME_COLUMNS = [Column(name, required=False) for name in (*_NAME_FIELDS, "part_id")]
WORD_COLUMNS = [Column(name, required=False) for name in _WORD_FIELDS]
_COLUMNS = [
    *NAME_COLUMNS,
    *WORD_COLUMNS,
    *(Column(name, required=False) for name in (*_KEY_FIELDS[:-1], "subtoken_map", "text")),
]


def read_clusters(path: Path, lines: Iterable[tuple[int, str]], is_key: bool) -> Iterator[Document]:
    fields = _KEY_FIELDS if is_key else _RESPONSE_FIELDS
    chosen = None
    for position, record in enumerate(json_records(path, _COLUMNS, lines), 1):
        predictions = () if is_key else filter(_PREDICTIONS.search, record.others())
        field = min(predictions, key=len, default=None) or next(filter(record.has, fields), None)
        if field is None:
            raise record.error(
                "found no `clusters`" + ("" if is_key else " or `predicted_clusters`")
            )
        if field != (chosen := chosen or field):
            raise record.error(f"the clusters are in {field!r}, but in {chosen!r} above")
        if field == "clusters" and not is_key:
            _check_no_rival(record)
        converter = next(filter(record.has, ("cased_words", "subtoken_map")), "")
        converter = "" if field == "clusters_token_offsets" else converter  # Maverick's are words.
        document = Document(
            document_name(record, position),
            record.line,
            _in_words(record, converter, checked_field(record, field, checked_chains)),
            words=[] if converter == "subtoken_map" else document_words(record),
            converter=converter,
        )
        # Files for training fastcoref have `tokens` in place of `text`, and first and last words.
        if field == "clusters" and "clusters_strings" in record.others() and not document.words:
            _take_from_fastcoref(record, document)
        elif not document.words and isinstance(text := record.value("text"), str):
            document.text = text
        yield document


def _check_no_rival(record: Record) -> None:
    """Gold clusters that a toolkit copied beside its own would score 100."""
    for name in filter(_MAYBE_PREDICTIONS.search, record.others()):
        value = record.value(name)
        is_nested = isinstance(value, list) and all(isinstance(item, list) for item in value)
        if is_nested and not _NOT_PREDICTIONS.search(name):
            raise record.error(
                f"`clusters` and `{name}` could each be the response; name the system's "
                "`predicted_clusters`"
            )


def _take_from_fastcoref(record: Record, document: Document) -> None:
    """Its spans end after their last character, or their last word if it was given words."""
    text = record.value("text")
    if not isinstance(text, str | list) or document.last_position() > len(text):
        raise record.error("fastcoref's spans must lie within its `text`")
    if isinstance(text, str):
        document.text, document.counts_characters = text, True
    else:
        document.words = list(map(str, text))
        document.chains = _in_words(record, "cased_words", document.chains)


def checked_field(record: Record, field: str, check: Callable[[Any], Value]) -> Value:
    """Return a list in a record, which may be absent."""
    try:
        return check(record.value(field) if record.has(field) else [])
    except InputError as error:
        raise record.error(str(error), field) from None


def document_name(record: Record, position: int) -> str:
    """Documents without names pair up by their position in the file."""
    field = next(filter(record.has, _NAME_FIELDS), None)
    name = record.label(field) if field else f"{UNNAMED}{position}"
    is_part = field != "doc_key" and record.has("part_id")
    return f"{name}_{record.label('part_id')}" if is_part else name


def document_words(record: Record) -> list[str]:
    for values in map(record.value, _WORD_FIELDS):
        if isinstance(values, list):
            sentences = (value if isinstance(value, list) else [value] for value in values)
            return [str(word) for sentence in sentences for word in sentence]
    return []


def _in_words(record: Record, converter: str, chains: list[list[Extent]]) -> list[list[Extent]]:
    """Bring spans to the first and last word, which is what CoNLL files mark."""
    if not converter:
        return chains
    if converter == "cased_words":  # wl-coref and its heirs end a span after its last word.
        return [[(start, end - 1) for start, end in chain] for chain in chains]
    word = record.value("subtoken_map")
    try:
        return [checked_spans((word[start], word[end]) for start, end in one) for one in chains]
    except (LookupError, TypeError, InputError):
        raise record.error("must give a word's number for each subtoken", "subtoken_map") from None
