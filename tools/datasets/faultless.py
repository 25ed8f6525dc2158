"""Real outputs with their raters' marks, in a half for tuning and a half for reporting."""

import functools
import zlib
from collections import defaultdict
from statistics import fmean
from typing import Any, NamedTuple

from tools.datasets.files import read_judgments

_SETS = {
    "bio-mqm-fromen": 0,
    "bio-mqm-toen": 0,
    "indicmt": 25,
    "wmt20-news-mqm-ende": 0,
    "wmt20-news-mqm-zhen": 0,
    "wmt21-news-mqm-ende": 0,
    "wmt21-news-mqm-enru": 100,
    "wmt21-news-mqm-zhen": 0,
    "wmt21-ted-mqm-ende": 0,
    "wmt21-ted-mqm-zhen": 0,
    "wmt23-mqm-heen": 0,
    "wmt24-esa-encs": 100,
    "wmt24-esa-enzh": 100,
}
"""Each with its best score."""


class Segment(NamedTuple):
    hypothesis: str
    reference: str
    source: str


class Rated(NamedTuple):
    texts: Segment
    is_faultless: bool
    is_of_strong_system: bool
    """Of one in the better half, by the raters' mean scores."""
    marked: list[tuple[int, int]] | None
    """The errors in the hypothesis, where the set has them."""


@functools.cache
def rated(*, tuning: bool) -> dict[str, dict[str, list[Rated]]]:
    """By language and set, the distinct outputs of machines, each with its first reference.

    The halves are of documents, or where a set has none, of items.
    """
    found: dict[str, dict[str, list[Rated]]] = defaultdict(dict)
    for name, best in _SETS.items():
        by_pair = defaultdict(list)
        for row in read_judgments(name):
            if not row.get("is_human") and row["human"].keys() & {"mqm", "esa"}:
                by_pair[row.get("lp", name)].append(row)
        for pair, rows in by_pair.items():
            strong, distinct = _strong_systems(rows), dict[Segment, Rated]()
            for row in sorted(rows, key=lambda row: row["system"] not in strong):
                if zlib.crc32(str(row.get("doc") or row["item"]).encode()) % 2 == tuning:
                    texts = Segment(row["hypothesis"], row["references"][0], row["source"])
                    marked = [span[:2] for span in row["spans"]] if "spans" in row else None
                    is_faultless = _score(row) == best and not (marked or row.get("omissions"))
                    own = Rated(texts, is_faultless, row["system"] in strong, marked)
                    distinct.setdefault(texts, own)
            found[pair[-2:]][name if pair == name else f"{name} {pair}"] = list(distinct.values())
    return found


def _score(row: dict[str, Any]) -> float:
    return float(row["human"].get("mqm", row["human"].get("esa")))


def _strong_systems(rows: list[dict[str, Any]]) -> set[str]:
    scores = defaultdict(list)
    for row in rows:
        scores[row["system"]].append(_score(row))
    ranked = sorted(scores, key=lambda system: -fmean(scores[system]))
    return set(ranked[: (len(ranked) + 1) // 2])
