"""Real outputs in which experts marked no error, in a part for tuning and a part for reporting."""

import functools
import zlib
from typing import Any, NamedTuple

from tools.datasets.files import read_judgments

LANGUAGES = ("en", "de", "zh")
TUNING = {
    "en": ["wmt20-news-mqm-zhen", "wmt21-ted-mqm-zhen"],
    "de": ["wmt20-news-mqm-ende", "wmt21-ted-mqm-ende"],
    "zh": [],
}
REPORTING = {
    "en": ["wmt21-news-mqm-zhen", "wmt23-mqm-heen"],
    "de": ["wmt21-news-mqm-ende"],
    "zh": [],
}
HALVED = {
    "en": ["bio-mqm-toen"],
    "de": ["bio-mqm-fromen"],
    "zh": ["wmt24-esa-enzh", "bio-mqm-fromen"],
}
"""Half of the documents of these sets go to each part."""
_OTHER_LANGUAGES = ["bio-mqm-fromen", "bio-mqm-toen", "wmt21-news-mqm-enru", "wmt24-esa-encs"]


class Segment(NamedTuple):
    hypothesis: str
    reference: str
    source: str


def faultless(language: str, *, tuning: bool) -> dict[str, list[Segment]]:
    """Each set's distinct outputs, with their first reference."""
    sets = {}
    for name in (TUNING if tuning else REPORTING)[language] + HALVED[language]:
        rows = [row for row in read_judgments(name) if _target(row, name) == language]
        if name in HALVED[language]:
            rows = [row for row in rows if zlib.crc32(row["doc"].encode()) % 2 == tuning]
        segments = (
            Segment(row["hypothesis"], row["references"][0], row["source"])
            for row in filter(_is_faultless, rows)
        )
        sets[name] = list(dict.fromkeys(segments))
    return sets


@functools.cache
def translations() -> dict[str, dict[str, str]]:
    """For each of ten languages, real outputs by their sources."""
    found: dict[str, dict[str, str]] = {}
    for name in _OTHER_LANGUAGES:
        for row in read_judgments(name):
            found.setdefault(_target(row, name), {})[row["source"]] = row["hypothesis"]
    return found


def _target(row: dict[str, Any], name: str) -> str:
    return str(row.get("lp", name))[-2:]


def _is_faultless(row: dict[str, Any]) -> bool:
    is_perfect = row["human"].get("mqm") == 0 or row["human"].get("esa") == 100
    return is_perfect and not any(map(row.get, ("is_human", "spans", "omissions")))
