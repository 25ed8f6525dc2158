"""From counts by row to the SF, LDC-MAX and LDC-MEAN rows and their micro and macro averages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from paraeval.arrays import Floats
from paraeval.scorers.measures import Rates, rates, ratio
from paraeval.scorers.slots.counting import row_name
from paraeval.scorers.slots.pool import RowKey
from paraeval.scorers.slots.queries import Entry
from paraeval_client.results.slots import SlotCounts, SlotRow, SlotSummary

VARIANTS = ("SF", "LDC-MAX", "LDC-MEAN")
_Hop = Literal["0", "1", "ALL"]
_HOPS: dict[_Hop, slice] = {"0": slice(1), "1": slice(1, 2), "ALL": slice(2)}
_COUNTS = [field.name for field in fields(SlotCounts)]
_GT, _RIGHT, _WRONG = map(_COUNTS.index, ("gt", "right", "wrong"))
# After the counts: precision, recall and F1, and 1 if the row enters macro averages.
_RATES, _IN_MACRO, _WIDTH = slice(len(_COUNTS), len(_COUNTS) + 3), -1, len(_COUNTS) + 4


class Variant(NamedTuple):
    """The rows of one way to treat entry points."""

    keys: list[RowKey]
    queries: list[str]
    values: Floats  # [rows, _WIDTH]
    counts: Sequence[SlotCounts | None]

    def rows(self) -> list[SlotRow]:
        lines = zip(self.keys, self.values[:, _RATES].tolist(), self.counts, strict=True)
        return [
            SlotRow(row_name(*key), int(bool(key[1])), precision, recall, f1, counts)
            for key, (precision, recall, f1), counts in lines
        ]


def variants(counts: dict[RowKey, SlotCounts], entries: dict[str, Entry]) -> list[Variant]:
    """Return the rows of each of `VARIANTS`."""
    table = np.array(list(map(attrgetter(*_COUNTS), counts.values())), float)
    table = table.reshape(len(counts), len(_COUNTS))
    values = np.column_stack([table, *_micro(table), table[:, _GT] > 0])
    queries = [entries[name].query for name, _ in counts]
    sf = Variant(list(counts), queries, values, list(counts.values()))
    return [sf, _best_entry_points(sf, entries), _mean_of_entry_points(sf)]


def by_query(rows: list[Variant], queries: list[str]) -> Floats:
    """Add the rows up for each LDC query, in columns that `scores` and `summary` can read."""
    places = {query: place for place, query in enumerate(queries)}
    sums = np.zeros((len(queries), len(VARIANTS), 2, _WIDTH))
    for number, variant in enumerate(rows):
        units = np.array([places[query] for query in variant.queries], int)
        hops = np.array([bool(parent) for _, parent in variant.keys], int)
        np.add.at(sums[:, number], (units, hops), variant.values)
    return sums.reshape(len(queries), -1)


def summary(total: Floats, two_hops: bool) -> list[SlotSummary]:
    lines = []
    for aggregate, hop, own, sums in _lines(total, two_hops):
        precision, recall, f1 = map(float, own)
        counts = None if sums is None else SlotCounts(*map(int, sums[: len(_COUNTS)]))
        lines.append(SlotSummary(aggregate, hop, precision, recall, f1, counts))
    return lines


def scores(sums: Floats, two_hops: bool) -> dict[str, Floats]:
    """F1 of every summary line, with precision and recall for both hops together."""
    named = {
        f"{aggregate}.{hop}.{name}": rate
        for aggregate, hop, own, _ in _lines(sums, two_hops)
        for name, rate in own._asdict().items()
        if name == "f1" or hop == "ALL"
    }
    return {name: named[name] for name in sorted(named)}


def _lines(sums: Floats, two_hops: bool) -> Iterator[tuple[str, _Hop, Rates, Floats | None]]:
    """Yield each summary line's aggregate, hop and rates, and a micro average's sums."""
    shaped = sums.reshape(*sums.shape[:-1], len(VARIANTS), 2, _WIDTH)
    hops = {hop: part for hop, part in _HOPS.items() if two_hops or hop != "1"}
    for number, variant in enumerate(VARIANTS):
        totals = {hop: shaped[..., number, part, :].sum(axis=-2) for hop, part in hops.items()}
        if variant != "LDC-MEAN":
            for hop, total in totals.items():
                yield f"{variant}-ALL-Micro", hop, _micro(total), total
        for hop, total in totals.items():
            means = ratio(total[..., _RATES], total[..., [_IN_MACRO]])
            yield f"{variant}-ALL-Macro", hop, Rates(*means.T), None


def _micro(counts: Floats) -> Rates:
    right, wrong, known = (counts[..., column] for column in (_RIGHT, _WRONG, _GT))
    return rates(np.stack([right, right + wrong, right, known], axis=-1))


def _best_entry_points(sf: Variant, entries: dict[str, Entry]) -> Variant:
    """Keep each query's entry point with the highest F1 over both hops, and the first of equals."""
    right: dict[str, float] = defaultdict(float)
    size: dict[str, float] = defaultdict(float)
    columns = sf.values[:, [_RIGHT, _WRONG, _GT]].tolist()
    for (name, _), row in zip(sf.keys, columns, strict=True):
        right[name] += row[0]
        size[name] += sum(row)
    best: dict[str, tuple[float, str]] = {}
    for name, entry in entries.items():
        if name in size:
            f1 = 2 * right[name] / (size[name] or 1)
            if entry.query not in best or f1 > best[entry.query][0]:
                best[entry.query] = (f1, name)
    kept = sorted(
        ((query, parent), row)
        for row, ((name, parent), query) in enumerate(zip(sf.keys, sf.queries, strict=True))
        if best[query][1] == name
    )
    keys, rows = [key for key, _ in kept], [row for _, row in kept]
    queries = [query for query, _ in keys]
    return Variant(keys, queries, sf.values[rows], [sf.counts[row] for row in rows])


def _mean_of_entry_points(sf: Variant) -> Variant:
    shared = [(query, parent) for (_, parent), query in zip(sf.keys, sf.queries, strict=True)]
    places = {key: place for place, key in enumerate(sorted(set(shared)))}
    rows = np.array([places[key] for key in shared], int)
    means = np.zeros((len(places), _WIDTH))
    np.add.at(means, rows, sf.values)
    means /= np.bincount(rows)[:, np.newaxis]
    means[:, _IN_MACRO] = means[:, _GT] > 0
    return Variant(list(places), [query for query, _ in places], means, [None] * len(places))
