"""Finding the places of equal items in one text, and pairing them with those of another."""

from typing import NamedTuple

import numpy as np

from paraeval.arrays import IntMatrix, Ints
from paraeval.runtime.kernels import inner_kernel, leaf_kernel
from paraeval.text.hashing import EMPTY, extend, find_slot, table_size

NOWHERE = -1
# A repeated item pairs with the repeats around its own rank only, and with fewer of them in very
# repetitive texts, so that work stays in proportion.
_BAND, _MOST_PAIRS = 17, 1_000_000


class Chains(NamedTuple):
    """A hash table from each distinct item to its places, first to last."""

    items: Ints  # [places]
    keys: Ints  # [a power of two], the id of a slot's item
    heads: Ints  # [a power of two], that item's first place
    following: Ints  # [places], the same item's next place
    repeats: Ints  # [places], how often the item occurs from here on


@inner_kernel
def chain(items: Ints) -> Chains:
    size, places = table_size(2 * len(items)), len(items)
    whole = np.empty(2 * (size + places), np.int64)  # Four allocations would take longer than this.
    keys, heads = whole[:size], whole[size : 2 * size]
    following, repeats = whole[2 * size : 2 * size + places], whole[2 * size + places :]
    for slot in range(size):
        keys[slot], heads[slot] = 0, NOWHERE
    for place in range(places - 1, -1, -1):
        key = extend(EMPTY, items[place])
        slot = find_slot(keys, keys, key)
        following[place] = heads[slot]
        repeats[place] = 1 if heads[slot] == NOWHERE else 1 + repeats[heads[slot]]
        keys[slot], heads[slot] = key, place
    return Chains(items, keys, heads, following, repeats)


@leaf_kernel
def first_place(keys: Ints, heads: Ints, item: int) -> int:
    """Takes two arrays of `Chains`, as unpacking it in a hot loop costs reference counts."""
    return int(heads[find_slot(keys, keys, extend(EMPTY, item))])


@inner_kernel
def pair_places(left: Chains, right: Chains, firsts: IntMatrix) -> IntMatrix:
    """Pair the places of linked items, given their [links, 2] first places.

    Returns [pairs, 3]: left place, right place and link.
    """
    places = capacity = 0
    for link in range(len(firsts)):
        places += left.repeats[firsts[link, 0]]
    band = min(_BAND, 1 + _MOST_PAIRS // (places + 1))
    for link in range(len(firsts)):
        capacity += left.repeats[firsts[link, 0]] * min(right.repeats[firsts[link, 1]], band)
    pairs, count = np.empty((capacity, 3), np.int64), 0
    for link in range(len(firsts)):
        mine, lowest, lowest_rank = firsts[link, 0], firsts[link, 1], 0
        my_repeats, their_repeats = left.repeats[mine], right.repeats[lowest]
        for rank in range(my_repeats):
            wanted = min(rank * their_repeats // my_repeats - band // 2, their_repeats - band)
            while lowest_rank < wanted:
                lowest, lowest_rank = right.following[lowest], lowest_rank + 1
            theirs = lowest
            for _ in range(min(their_repeats, band)):
                pairs[count, 0], pairs[count, 1], pairs[count, 2] = mine, theirs, link
                theirs, count = right.following[theirs], count + 1
            mine = left.following[mine]
    return pairs


@inner_kernel
def ascending(keys: Ints) -> Ints:
    return np.argsort(keys, kind="mergesort")
