"""What a study resamples: whole documents where they are known, and otherwise single items.

A document's items are not independent, so drawing them one by one would give too narrow intervals.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.report.terminal import counted
from paraeval.stats.resampling import FEWEST_UNITS, Rows
from paraeval_client.errors import InputError
from paraeval_client.segments import ordered


@dataclass(frozen=True)
class Labels:
    """A column of names, each coded as its index among the sorted distinct names."""

    codes: Ints  # [rows]
    count: int

    @classmethod
    def of(cls, names: Sequence[Any]) -> "Labels":
        places = {name: place for place, name in enumerate(sorted(set(names)))}
        return cls(np.array([places[name] for name in names], np.int64), len(places))

    def first_rows(self) -> Ints:
        return np.unique(self.codes, return_index=True)[1]

    def members(self) -> list[Ints]:
        return np.split(self.codes.argsort(kind="stable"), np.bincount(self.codes).cumsum()[:-1])

    def share(self, values: Floats | Ints) -> bool:
        """Whether all the rows that have one name have one value."""
        return bool((values == values[self.first_rows()][self.codes]).all())


class Units(NamedTuple):
    labels: Labels
    documents: int = 0
    """Their number, if they are the units."""
    caveat: str = ""

    @classmethod
    def of(cls, items: Labels, documents: Labels | None, noun: str) -> "Units":
        if items.count < FEWEST_UNITS:
            needed = f"{FEWEST_UNITS} {noun}s or more"
            return cls(items, 0, f"No intervals: they are too narrow without {needed}.")
        if not documents or documents.count == items.count:
            return cls(items)
        if documents.count >= FEWEST_UNITS:
            return cls(documents, documents.count)
        caveat = (
            f"It takes {FEWEST_UNITS} documents to resample them, so the results hold only for "
            f"the {counted(documents.count, 'document')} here."
        )
        return cls(items, 0, caveat)

    @classmethod
    def of_segments(cls, count: int, documents: Sequence[str] | None) -> "Units":
        named = Labels.of(documents) if documents else None
        return cls.of(Labels(np.arange(count), count), named, "segment")

    def notes(self, resamples: int) -> list[str]:
        return [self.caveat] if self.caveat and resamples else []

    def sums(self, rows: Rows) -> Rows:
        """Turn each segment's additive statistics into each unit's."""
        if not self.documents:
            return rows
        sums = np.zeros((self.documents, rows.shape[1]), rows.dtype)
        np.add.at(sums, self.labels.codes, rows)
        return sums

    def worth(self, rows: Ints | slice = slice(None)) -> float:
        """How many equal units the rows are worth (Kish 1965), or 0 if too few for an interval."""
        sizes = np.bincount(self.labels.codes[rows]).astype(np.float64)
        is_enough = np.count_nonzero(sizes) >= FEWEST_UNITS
        return max(2.0, float(sizes.sum() ** 2 / (sizes @ sizes))) if is_enough else 0.0


def segment_labels(column: Iterable[object], name: str, segments: int) -> list[str]:
    labels = list(map(str, ordered(column, name)))
    if len(labels) != segments:
        raise InputError(f"{name} has {len(labels)} labels, but there are {segments} segments")
    return labels
