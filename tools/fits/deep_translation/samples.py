"""The judged rows that the heads are fitted to and measured on."""

import functools
import random
import unicodedata
from typing import NamedTuple

from tools.datasets.files import read_judgments


class Sampling(NamedTuple):
    file: str
    human: str
    items: int | None = None
    """How many items are drawn, with all their systems. None takes the whole set."""
    language: str | None = None
    """None where each row's `lp` names it."""


SETS = {
    "english": {
        "wmt15": Sampling("wmt15-da-seg-toen", "da_z"),
        "wmt16": Sampling("wmt16-da-seg-toen", "da_z"),
        "news20": Sampling("wmt20-news-mqm-zhen", "mqm", 500),
        "ted21": Sampling("wmt21-ted-mqm-zhen", "mqm", language="en"),
        "bio": Sampling("bio-mqm-toen", "mqm", 800),
        "news21": Sampling("wmt21-news-mqm-zhen", "mqm", 300, language="en"),
        "contrasts": Sampling("contrasts", "right"),
        "news23": Sampling("wmt23-mqm-heen", "mqm"),
    },
    "multilingual": {
        "wmt16-ru": Sampling("wmt16-da-seg-enru", "da_z"),
        "news20-de": Sampling("wmt20-news-mqm-ende", "mqm", 150),
        "news21-de": Sampling("wmt21-news-mqm-ende", "mqm", 250),
        "ted21-de": Sampling("wmt21-ted-mqm-ende", "mqm", 300, language="de"),
        "news21-ru": Sampling("wmt21-news-mqm-enru", "mqm", 250),
        "wmt24-cs": Sampling("wmt24-esa-encs", "esa", 130),
        "wmt24-zh": Sampling("wmt24-esa-enzh", "esa", 220),
        "bio-other": Sampling("bio-mqm-fromen", "mqm", 600),
        "indicmt": Sampling("indicmt", "mqm", 600),
    },
}
NEVER_FITTED = {"news23", "contrasts"}
"""The licence of the first allows measuring only, and the second is the test of made-up errors."""


class Row(NamedTuple):
    hypothesis: str
    reference: str
    language: str
    group: str
    """Rows are correlated within their group: an item, or for direct assessment a language pair."""
    human: float
    errors: tuple[tuple[int, int], ...] | None
    """The hypothesis's characters that raters marked, or None if the set has no spans."""
    source: str = ""
    omissions: tuple[tuple[int, int], ...] | None = None
    """The reference's characters that are left out, or None if that is unknown."""


def fitted_sets(design: str) -> list[str]:
    return [name for name in SETS[design] if name not in NEVER_FITTED]


@functools.cache
def sample(name: str) -> list[Row]:
    sampling = (SETS["english"] | SETS["multilingual"])[name]
    rows = [row for row in read_judgments(sampling.file) if not row.get("is_human")]
    rows = [row for row in rows if row["human"].get(sampling.human) is not None]
    items = sorted({row["item"] for row in rows})
    drawn = set(random.Random(0).sample(items, sampling.items or len(items)))
    best = max(row["human"][sampling.human] for row in rows)
    has_spans = any(row.get("spans") for row in rows)
    return [
        Row(
            unicodedata.normalize("NFC", row["hypothesis"]),
            unicodedata.normalize("NFC", row["references"][0]),
            sampling.language or row["lp"].rpartition("-")[2],
            row["lp" if sampling.human == "da_z" else "item"],
            row["human"][sampling.human],
            tuple(
                (start, end)
                for start, end, severity in row.get("spans") or ()
                if severity != "neutral"
            )
            if has_spans
            else None,
            row.get("source") or "",
            () if row["human"][sampling.human] == best else None,
        )
        for row in rows
        if row["item"] in drawn
    ]


def distinct_pairs(rows: list[Row]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((row.hypothesis, row.reference) for row in rows))
