"""The judged rows that the heads are fitted to and measured on."""

import functools
import random
import unicodedata
from typing import NamedTuple

from tools.datasets import held_out
from tools.datasets.translations import Row, read_judged


class Sampling(NamedTuple):
    file: str
    items: int | None = None
    """The most items that are drawn, with all their systems."""
    part: str = ""
    """Only the items whose names hold this."""


_OUT_OF_ENGLISH = {
    "wmt16-ru": Sampling("wmt16-da-seg-enru"),
    "news20-de": Sampling("wmt20-news-mqm-ende", 100),
    "news21-de": Sampling("wmt21-news-mqm-ende", 110),
    "ted21-de": Sampling("wmt21-ted-mqm-ende", 130),
    "news21-ru": Sampling("wmt21-news-mqm-enru", 100),
    "wmt24-cs": Sampling("wmt24-esa-encs", 60),
    "wmt24-zh": Sampling("wmt24-esa-enzh", 70),
    "bio-other": Sampling("bio-mqm-fromen", 200),
    "indicmt": Sampling("indicmt", 200),
}
SETS = {
    "english": {
        "wmt15": Sampling("wmt15-da-seg-toen"),
        "wmt16": Sampling("wmt16-da-seg-toen"),
        "news20": Sampling("wmt20-news-mqm-zhen", 500),
        "ted21": Sampling("wmt21-ted-mqm-zhen"),
        "bio": Sampling("bio-mqm-toen", 800),
        "news21": Sampling("wmt21-news-mqm-zhen", 300),
        "contrasts": Sampling("contrasts"),
        "news23": Sampling("wmt23-mqm-heen"),
    },
    "multilingual": _OUT_OF_ENGLISH,
    "source": {
        **_OUT_OF_ENGLISH,
        "wmt16": Sampling("wmt16-da-seg-toen"),
        "news20": Sampling("wmt20-news-mqm-zhen", 100),
        "bio": Sampling("bio-mqm-toen", 120),
        "news23": Sampling("wmt23-mqm-heen", 100),
        "mlqe-dev": Sampling("mlqe-pe", 1500, ":dev:"),
        "mlqe-test": Sampling("mlqe-pe", 3500, ":test:"),
    },
}
NEVER_FITTED = {"news23", "contrasts", "wmt24-cs", "mlqe-test"}
"""The licence of the first allows measuring only. The others test made-up errors, a language that
nothing was trained on, and a published split."""


def fitted_sets(design: str) -> list[str]:
    return [name for name in SETS[design] if name not in NEVER_FITTED]


@functools.cache
def sample(design: str, name: str) -> list[Row]:
    """A head above the adapter gets only documents that the adapter never saw."""
    file, most, part = SETS[design][name]
    rows = read_judged(file) if design == "english" else held_out.shared_split().held_out
    rows = [row for row in rows if row.dataset == file and part in row.item and not row.is_human]
    items = sorted({row.item for row in rows})
    drawn = set(random.Random(0).sample(items, min(most or len(items), len(items))))
    return [_composed(row) for row in rows if row.item in drawn]


def _composed(row: Row) -> Row:
    source, translation, *references = (
        unicodedata.normalize("NFC", text)
        for text in (row.source, row.translation, *row.references[:1])
    )
    return row._replace(source=source, translation=translation, references=tuple(references))
