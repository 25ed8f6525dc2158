"""The measures of coreference: their counts, and the scores that follow from summed counts.

A measure gives `[units, 4]`: precision's numerator and denominator, then recall's.
The definitions are those of the CoNLL reference scorer 8.01 (Pradhan et al. 2014) and, for LEA,
of Moosavi and Strube (2016). A mention that one side lacks is neither added nor removed.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from paraeval.arrays import Floats
from paraeval.scorers.coreference.assignment import Assignment
from paraeval.scorers.coreference.entities import Contingency, Margin, totals
from paraeval.scorers.measures import measure, rates, ratio
from paraeval_client.results.coreference import MeanMeasure

_LINKS = ("coref_links", "noncoref_links")
_CONLL = ("muc", "bcub", "ceafe")
_PRECISION_DENOMINATOR, _RECALL_DENOMINATOR = 1, 3


def mentions(table: Contingency) -> Floats:
    return _counts(table, lambda margin: margin.found, lambda sizes: sizes)


def muc(table: Contingency) -> Floats:
    return _counts(table, lambda margin: _links(margin.found), _links)


def bcub(table: Contingency) -> Floats:
    return _counts(
        table, lambda margin: ratio(margin.found**2, _sizes(margin)), lambda sizes: sizes
    )


def ceafm(table: Contingency) -> Floats:
    kept = table.shared * assignment(table, table.shared).solve()
    return _counts(table, lambda margin: kept, lambda sizes: sizes)


def ceafe(table: Contingency) -> Floats:
    similarity = ratio(2 * table.shared, _sizes(table.key) + _sizes(table.response))
    kept = similarity * assignment(table, similarity).solve()
    return _counts(table, lambda margin: kept, np.sign)


def lea(table: Contingency) -> Floats:
    both_singletons = _sizes(table.key) * _sizes(table.response) == 1

    def resolved(margin: Margin) -> Floats:
        sizes = _sizes(margin)
        links = ratio(_pairs(margin.found), _pairs(sizes))
        return np.where(both_singletons, margin.found, sizes * links)

    return _counts(table, resolved, lambda sizes: sizes)


def coref_links(table: Contingency) -> Floats:
    return _counts(table, lambda margin: _pairs(table.key.found), _pairs)


def noncoref_links(table: Contingency) -> Floats:
    """All pairs but the linked ones. A shared pair counts if neither side links it."""
    linked = coref_links(table)
    linked_by_either = -linked[:, 0]
    for margin in (table.key, table.response):
        shared = totals(margin.entities, table.key.found, len(margin.sizes))
        linked_by_either += table.over_entities(margin, _pairs(shared))
    linked[:, 0] = linked[:, 2] = linked_by_either
    return _pairs(_counts(table, lambda margin: table.key.found, lambda sizes: sizes)) - linked


MEASURES = {
    count.__name__: count
    for count in (mentions, muc, bcub, ceafm, ceafe, lea, coref_links, noncoref_links)
}


def all_counts(table: Contingency) -> Floats:
    """Return `[units, 4 * len(MEASURES)]`."""
    return np.hstack([count(table) for count in MEASURES.values()])


def result_fields(sums: Floats, links_of_either: bool = False) -> dict[str, Any]:
    """Return the fields of a result from one row of sums."""
    counts = _by_name(sums)
    rows = _means(counts, links_of_either)
    means = {name: MeanMeasure(*values.tolist()) for name, values in rows.items()}
    return {name: measure(values) for name, values in counts.items()} | means


def f1_scores(sums: Floats, links_of_either: bool = False) -> dict[str, Floats]:
    """Return each headline F1 for every row of sums."""
    counts = _by_name(sums)
    plain = {name: rates(values) for name, values in counts.items() if name not in _LINKS}
    means = _means(counts, links_of_either)
    return {f"{name}.f1": f1 for name, (_, _, f1) in (plain | means).items()}


def _by_name(sums: Floats) -> dict[str, Floats]:
    return dict(zip(MEASURES, np.split(sums, len(MEASURES), axis=-1), strict=True))


def _means(counts: dict[str, Floats], links_of_either: bool) -> dict[str, Floats]:
    """Return precision, recall and F1 along the first axis."""
    # BLANC leaves out a kind of link that the key does not have. In CorefUD's scorer, it
    # leaves out only a kind that neither side has.
    sides = [_RECALL_DENOMINATOR, *([_PRECISION_DENOMINATOR] if links_of_either else [])]
    present = np.array([counts[name][..., sides].any(axis=-1) for name in _LINKS])
    parts = np.array([rates(counts[name]) for name in _LINKS])
    return {
        "blanc": ratio((parts * present[:, np.newaxis]).sum(axis=0), present.sum(axis=0)),
        "conll": np.mean([rates(counts[name]) for name in _CONLL], axis=0),
    }


def assignment(table: Contingency, weights: Floats) -> Assignment:
    return Assignment(table.key.entities, table.response.entities, weights)


def _counts(
    table: Contingency, earned: Callable[[Margin], Floats], possible: Callable[[Floats], Floats]
) -> Floats:
    """Add up what each cell `earned` for a side, and what is `possible` for entities of a size."""
    columns = []
    for margin in (table.response, table.key):
        columns.append(table.over_cells(earned(margin)))
        columns.append(table.over_entities(margin, possible(margin.sizes)))
    return np.column_stack(columns)


def _sizes(margin: Margin) -> Floats:
    return margin.sizes[margin.entities]


def _links(sizes: Floats) -> Floats:
    return np.maximum(sizes - 1, 0)


def _pairs(sizes: Floats) -> Floats:
    return sizes * (sizes - 1) / 2
