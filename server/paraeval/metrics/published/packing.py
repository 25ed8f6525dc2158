"""Tier 1: the heaviest set of span pairs that overlap on neither side.

That is NP-hard in general, so the paper's polynomial bound cannot hold. Real candidates fall into
small groups that conflict only among themselves, and each is solved exactly by dynamic programming:
a stage is a candidate, and a state is the set of later candidates that earlier choices rule out.
"""

import numpy as np

from paraeval.alignment.chains import NOWHERE, ascending, chain, first_place
from paraeval.arrays import Bools, IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, kernel, leaf_kernel

# Columns of a candidate. Positions count through the left text's words and then the right's.
LEFT_START, LEFT_END, RIGHT_START, RIGHT_END, VALUE = range(5)
CANDIDATE_WIDTH = 5

MOST_CANDIDATES = 63
"""In one programme, whose sets are the bits of an int64. A larger group is solved in slices."""
MOST_STATES = 1024
_STATES_PER_SLICE = 8
"""Slices prove nothing anyway, and a repetitive text has thousands of them."""

_BLOCKED, _TOTAL, _CHOSEN = range(3)


@kernel
def pack(candidates: IntMatrix, used: Bools) -> tuple[Ints, bool]:
    """Choose among [candidates, CANDIDATE_WIDTH], and mark their positions in `used`.

    Returns the chosen rows, and whether they are proven best.
    """
    keys = _groups(candidates, len(used))
    for row in range(len(keys)):
        keys[row] = keys[row] * len(used) + candidates[row, LEFT_START]
    order = ascending(keys)
    chosen, members = np.empty(len(order), np.int64), np.empty(MOST_CANDIDATES, np.int64)
    count = size = 0
    exact, sliced = True, False
    for at, row in enumerate(order):
        is_open = is_free(used, candidates, row, LEFT_START)
        if is_open and is_free(used, candidates, row, RIGHT_START):
            members[size], size = row, size + 1
        last = at + 1 == len(order) or keys[order[at + 1]] // len(used) != keys[row] // len(used)
        if last or size == MOST_CANDIDATES:
            sliced = sliced or not last
            budget = _STATES_PER_SLICE if sliced else MOST_STATES
            best, within_budget = _solve(candidates, members[:size], budget)
            exact, sliced = exact and within_budget and last, not last
            for member in range(size):
                if best >> member & 1:
                    mark(used, candidates, members[member])
                    chosen[count], count = members[member], count + 1
            size = 0
    return chosen[:count], exact


@leaf_kernel
def is_free(used: Bools, spans: IntMatrix, row: int, start: int) -> bool:
    """Whether the span that begins in column `start` is unused."""
    taken = 0
    for position in range(spans[row, start], spans[row, start + 1]):
        taken += used[position]
    return taken == 0


@leaf_kernel
def mark(used: Bools, spans: IntMatrix, row: int) -> None:
    for position in range(spans[row, LEFT_START], spans[row, LEFT_END]):
        used[position] = True
    for position in range(spans[row, RIGHT_START], spans[row, RIGHT_END]):
        used[position] = True


@inner_kernel
def _groups(candidates: IntMatrix, positions: int) -> Ints:
    """Label candidates so that any two that share a position share a label, by union-find."""
    parents, labels = np.arange(positions), np.empty(len(candidates), np.int64)
    for row in range(len(candidates)):
        root = _root(parents, candidates[row, LEFT_START])
        for start in (LEFT_START, RIGHT_START):
            for position in range(candidates[row, start], candidates[row, start + 1]):
                parents[_root(parents, position)] = root
    for row in range(len(candidates)):
        labels[row] = _root(parents, candidates[row, LEFT_START])
    return labels


@leaf_kernel
def _root(parents: Ints, position: int) -> int:
    while parents[position] != position:
        parents[position] = parents[parents[position]]
        position = parents[position]
    return position


@inner_kernel
def _solve(candidates: IntMatrix, members: Ints, budget: int) -> tuple[int, bool]:
    """Return the best subset of `members` as bits, and whether no state had to be dropped."""
    if len(members) < 2:
        return len(members), True
    states, exact = np.zeros((3, 1), np.int64), True
    for stage, row in enumerate(members):
        conflicts = 0
        for later in range(stage + 1, len(members)):
            conflicts |= _overlap(candidates, row, members[later]) << later
        states = _merge(_branch(states, 1 << stage, conflicts, candidates[row, VALUE]))
        if states.shape[1] > budget:
            states, exact = _select(states, ascending(states[_TOTAL])[-budget:]), False
    return states[_CHOSEN, 0], exact


@leaf_kernel
def _overlap(spans: IntMatrix, one: int, other: int) -> int:
    for start in (LEFT_START, RIGHT_START):
        end = start + 1
        if spans[one, start] < spans[other, end] and spans[other, start] < spans[one, end]:
            return 1
    return 0


@inner_kernel
def _branch(states: IntMatrix, bit: int, conflicts: int, value: int) -> IntMatrix:
    """From each of [3, states], skip the candidate `bit` and, where it is allowed, take it."""
    takers = 0
    for blocked in states[_BLOCKED]:
        takers += blocked & bit == 0
    branches, count = np.empty((3, states.shape[1] + takers), np.int64), 0
    for state in range(states.shape[1]):
        blocked, total = states[_BLOCKED, state], states[_TOTAL, state]
        chosen = states[_CHOSEN, state]
        if blocked & bit == 0:
            _put(branches, count, blocked | conflicts, total + value, chosen | bit)
            count += 1
        _put(branches, count, blocked & ~bit, total, chosen)
        count += 1
    return branches


@inner_kernel
def _merge(states: IntMatrix) -> IntMatrix:
    """Keep the best of the states that rule out the same candidates."""
    blocked, keys, heads, following, _ = chain(states[_BLOCKED])
    kept, count = np.empty(len(blocked), np.int64), 0
    for state in range(len(blocked)):
        if first_place(keys, heads, blocked[state]) == state:
            best, rival = state, following[state]
            while rival != NOWHERE:
                if states[_TOTAL, rival] > states[_TOTAL, best]:
                    best = rival
                rival = following[rival]
            kept[count], count = best, count + 1
    return _select(states, kept[:count])


@inner_kernel
def _select(states: IntMatrix, which: Ints) -> IntMatrix:
    selected = np.empty((3, len(which)), np.int64)
    for at, state in enumerate(which):
        _put(selected, at, states[_BLOCKED, state], states[_TOTAL, state], states[_CHOSEN, state])
    return selected


@leaf_kernel
def _put(states: IntMatrix, state: int, blocked: int, total: int, chosen: int) -> None:
    states[_BLOCKED, state], states[_TOTAL, state], states[_CHOSEN, state] = blocked, total, chosen
