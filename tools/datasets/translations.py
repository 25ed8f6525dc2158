"""Judged translations and Tatoeba's sentences, read into one form."""

import gzip
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from tools.datasets.files import DATA, read_rows

TATOEBA = "tatoeba"
_POINTS = {"minor": 1, "major": 5, "critical": 10}
_PRONOUNS = {"he", "she", "it", "they", "his", "her", "him", "its", "their", "them"}

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


class Span(NamedTuple):
    start: int
    end: int
    major: bool


class Row(NamedTuple):
    dataset: str
    item: str
    document: str | None
    source_language: str
    language: str
    source: str
    references: tuple[str, ...]
    translation: str
    human: float
    """The raters' score, on the set's own scale."""
    target: float
    """That score, roughly on the network's scale."""
    errors: tuple[Span, ...] | None
    """None where raters did not mark them."""
    is_human: bool = False
    omissions: tuple[Span, ...] | None = None
    """What it leaves out of its reference or source. None where that is unknown."""

    @property
    def group(self) -> str:
        """Rows are correlated within their item, or for direct assessment their language pair."""
        is_assessed = "-da-" in self.dataset or self.dataset == "mlqe-pe"
        return f"{self.source_language}-{self.language}" if is_assessed else self.item

    @property
    def texts(self) -> tuple[str, ...]:
        return self.source, *self.references, self.translation


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return dict(found)


def share_left(points: float) -> float:
    """The network's scale: what is left of a score of 1 after so many MQM points."""
    return math.exp(-points / 15)


def read_judged(dataset: str) -> list[Row]:
    # Past the reader's cache, in which all the sets would take gigabytes.
    rows = (_judged_row(dataset, fields) for fields in read_rows.__wrapped__("judgments", dataset))
    return [row for row in rows if row]


def _judged_row(dataset: str, fields: dict[str, Any]) -> Row | None:
    scores = fields["human"]
    scale = next((name for name in ("mqm", "esa", "da_z", "right") if name in scores), None)
    if scale is None:
        return None
    spans = [span for span in fields.get("spans", []) if span[2] in _POINTS]
    if dataset == "wmt21-news-mqm-enru":  # Its scores are divided by length, unlike the others'.
        target = share_left(sum(_POINTS[severity] for _, _, severity in spans))
    else:
        target = _target(dataset, scale, scores[scale])
    errors = tuple(Span(start, end, severity != "minor") for start, end, severity in spans)
    source_language, language = fields.get("lp", f"{dataset[-4:-2]}-{dataset[-2:]}").split("-")
    return Row(
        dataset=dataset,
        item=fields["item"],
        document=fields.get("doc"),
        source_language=source_language,
        language=language,
        source=fields["source"],
        references=tuple(fields["references"]),
        translation=fields["hypothesis"],
        human=scores[scale],
        target=target,
        errors=errors if "spans" in fields else None,
        is_human=fields.get("is_human", False),
        omissions=() if target > 0.99 else None,
    )


def _target(dataset: str, scale: str, score: float) -> float:
    if scale == "mqm":
        return score / 25 if dataset == "indicmt" else share_left(-score)
    if scale == "da_z":
        return 0.7 + 0.22 * max(score, -3)
    return score / 100 if scale == "esa" else score


def read_rewordings() -> Iterator[Row]:
    """Tatoeba's sentences that have several translations: one is judged against another."""
    for path in sorted((DATA / "bitext").glob(f"{TATOEBA}.*-en.tsv.gz")):
        other = path.name.split(".")[1].removesuffix("-en")
        versions: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for foreign, english in (line.rstrip("\n").split("\t") for line in lines):
                versions["en", other, english].append(foreign)
                versions[other, "en", foreign].append(english)
        for (source_language, language, source), (first, *rest) in versions.items():
            freest = min(rest, key=lambda text: len(_words(text) & _words(first)), default="")
            # "He" and "she" can both translate one pronoun, and are still no rewording.
            changed = _words(first) ^ _words(freest)
            if min(len(first), len(freest)) >= 20 and not changed & _PRONOUNS:
                yield Row(
                    dataset=TATOEBA,
                    item=source,
                    document=None,
                    source_language=source_language,
                    language=language,
                    source=source,
                    references=(first,),
                    translation=freest,
                    human=1,
                    target=1,
                    errors=(),
                )


def _words(text: str) -> set[str]:
    return {word.strip(".,?!") for word in text.lower().replace("'", " ").split()}
