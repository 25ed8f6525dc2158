"""Which rows training may read, and which are kept for later fits and for measuring."""

import functools
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from tools.datasets.translations import Row, read_judged, read_rewordings

LEFT_OUT_LANGUAGE = "cs"
MEASURED_ONLY = ("wmt23-mqm-heen", "contrasts")
_SETS = (
    *("mlqe-pe", "wmt15-da-seg-toen", "wmt16-da-seg-toen", "wmt16-da-seg-enru"),
    *("wmt20-news-mqm-zhen", "wmt20-news-mqm-ende", "wmt21-news-mqm-zhen", "wmt21-news-mqm-ende"),
    *("wmt21-news-mqm-enru", "wmt21-ted-mqm-zhen", "wmt21-ted-mqm-ende", "wmt24-esa-enzh"),
    *("bio-mqm-toen", "bio-mqm-fromen", "indicmt", "wmt24-esa-encs", *MEASURED_ONLY),
)
RULE = (
    "A document is held out if the CRC-32 of its name is a multiple of 5. A row that names no "
    "document takes that of a row with the same source, or else is named by its source's letters "
    "and digits in lower case. mlqe-pe's dev and test rows are held out instead, and all of "
    f"{' and '.join(MEASURED_ONLY)}. Training reads no row that shares a source, reference or "
    f"translation with a held-out row, and none from or into the language {LEFT_OUT_LANGUAGE}."
)


class Split(NamedTuple):
    """Rows that `RULE` bars from training without holding them out are in neither list."""

    training: list[Row]
    held_out: list[Row]


@functools.cache
def shared_split() -> Split:
    return split([*(row for name in _SETS for row in read_judged(name)), *read_rewordings()])


def split(rows: Sequence[Row]) -> Split:
    keys = {text: _key(text) for text in {text for row in rows for text in row.texts}}
    documents = {keys[row.source]: row.document for row in rows if row.document}
    held_out = [
        row
        for row in rows
        if _is_held_out(row, row.document or documents.get(keys[row.source], keys[row.source]))
    ]
    # One set's source is another's reference, so texts are barred in every role.
    barred = {keys[text] for row in held_out for text in row.texts}
    training = [
        row
        for row in rows
        if LEFT_OUT_LANGUAGE not in (row.source_language, row.language)
        and barred.isdisjoint(keys[text] for text in row.texts)
    ]
    return Split(training, held_out)


def _is_held_out(row: Row, document: str) -> bool:
    if row.dataset == "mlqe-pe":
        return ":train:" not in row.item
    return row.dataset in MEASURED_ONLY or zlib.crc32(document.encode()) % 5 == 0


def _key(text: str) -> str:
    """Sets differ in their quotes and spaces."""
    return "".join(filter(str.isalnum, text.lower()))
