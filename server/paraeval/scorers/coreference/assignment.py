"""The best one-to-one assignment in a sparse bipartite graph, given as its edges."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import (
    connected_components,
    maximum_bipartite_matching,
    min_weight_full_bipartite_matching,
)

from paraeval.arrays import Bools, Floats, Ints
from paraeval.runtime.caller import check_caller
from paraeval_client.errors import LimitError

MAX_STEPS = 200_000**2
"""The solver's time grows with the square of the edges that it gets at once."""
_BATCH_EDGES = 1_000
_SETTLED_SHARE_WORTH_A_ROUND = 0.05


class Assignment:
    """Settles the obvious edges, and splits the rest into independent problems for the solver."""

    def __init__(self, rows: Ints, columns: Ints, weights: Floats) -> None:
        self._rows, self._columns, self._weights = rows, columns, weights
        self._settled = np.zeros(len(weights), bool)
        self._batches = self._split(self._settle())
        self.steps = sum(len(batch) ** 2 for batch in self._batches)
        if self.steps > MAX_STEPS:
            raise LimitError(
                f"key and response are tangled in {sum(map(len, self._batches)):,} overlaps with "
                f"no clear best, and the limit is {int(MAX_STEPS**0.5):,} in one tangle"
            )

    def solve(self) -> Bools:
        """Mark the edges of an assignment with the greatest total weight."""
        chosen = self._settled.copy()
        for edges in self._batches:
            check_caller.get()()
            chosen[edges] = _solve(self._rows[edges], self._columns[edges], self._weights[edges])
        return chosen

    def _settle(self) -> Ints:
        """Return the edges left open.

        An edge that outweighs the next best edges of its row and column together is in a best
        assignment, since trading them for it loses nothing.
        """
        edges = np.argsort(-self._weights, kind="stable")[: np.count_nonzero(self._weights)]
        while len(edges):
            rows, columns, weights = self._rows[edges], self._columns[edges], self._weights[edges]
            best = weights >= _second_best(rows, weights) + _second_best(columns, weights)
            self._settled[edges[best]] = True
            closed = np.isin(rows, rows[best]) | np.isin(columns, columns[best])
            edges = edges[~closed]
            if closed.mean() < _SETTLED_SHARE_WORTH_A_ROUND:
                break
        return edges

    def _split(self, edges: Ints) -> list[Ints]:
        """Group whole connected components into batches, as a call costs more than a small one."""
        if len(edges) <= _BATCH_EDGES:
            return [edges] if len(edges) else []
        rows = self._rows[edges]
        columns = self._columns[edges] + rows.max() + 1
        graph = coo_array((np.ones(len(edges)), (rows, columns)), shape=(columns.max() + 1,) * 2)
        components = connected_components(graph, directed=False)[1][rows]
        order = components.argsort(kind="stable")
        starts = np.unique(components[order], return_index=True)[1]
        cuts = starts[np.unique(starts // _BATCH_EDGES, return_index=True)[1]]
        return np.split(edges[order], cuts[1:])


def _second_best(nodes: Ints, falling_weights: Floats) -> Floats:
    """For each node's first edge, the weight of its next best; for other edges, infinity."""
    places = np.arange(len(nodes))
    first = np.full(nodes.max() + 1, len(nodes))
    np.minimum.at(first, nodes, places)
    leads = first[nodes] == places
    next_best = np.zeros(len(first))
    np.maximum.at(next_best, nodes[~leads], falling_weights[~leads])
    return np.where(leads, next_best[nodes], np.inf)


def _solve(rows: Ints, columns: Ints, weights: Floats) -> Bools:
    rows, columns = (np.unique(nodes, return_inverse=True)[1] for nodes in (rows, columns))
    if len(weights) > 2 * _BATCH_EDGES and weights.min() == weights.max():
        # The heaviest assignment is then the largest, which takes close to linear time to find.
        links = coo_array((weights, tuple(np.array([rows, columns], np.int32)))).tocsr()
        largest: Bools = maximum_bipartite_matching(links, "column")[rows] == columns
        return largest
    # The solver must match every row and takes no weight of 0, so each row gets a spare column
    # and every weight is raised by 1.
    all_rows = np.arange(rows.max() + 1)
    spares = columns.max() + 1 + all_rows
    raised = np.append(weights, np.zeros(len(spares))) + 1
    ends = np.array([np.append(rows, all_rows), np.append(columns, spares)], np.int32)
    graph = coo_array((raised, tuple(ends))).tocsr()
    partners = min_weight_full_bipartite_matching(graph, maximize=True)[1]
    chosen: Bools = partners[rows] == columns
    return chosen
