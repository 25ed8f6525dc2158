"""Finding listed phrases in texts, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.runtime.caller import check_caller
from paraeval.studies.analyse.problems.texts import Texts, is_among


class Phrases:
    def __init__(self, listed: Texts) -> None:
        self._places: dict[tuple[int, ...], list[int]] = defaultdict(list)
        sizes, stems = defaultdict(set), listed.stems.tolist()
        for place, (first, end) in enumerate(pairwise(listed.offsets.tolist())):
            if first < end:
                self._places[tuple(stems[first:end])].append(place)
                sizes[stems[first]].add(end - first)
        self._sizes = {stem: sorted(own, reverse=True) for stem, own in sizes.items()}
        firsts = listed.offsets[:-1]
        self._words = np.unique(listed.stems[firsts[listed.sizes == 1]])
        self._openings = np.unique(_openings(listed)[firsts[listed.sizes > 1]])

    def find(
        self, texts: Texts, *, nested: bool = False, among: Bools | bool = True
    ) -> Iterator[tuple[int, range, list[int]]]:
        """Yield a text, some of its rows, and the places of the phrases that those spell.

        Unless `nested`, a longer phrase hides those inside it. It must begin `among` some terms.
        """
        may_begin = is_among(texts.stems, self._words) | is_among(_openings(texts), self._openings)
        rows, ends, taken = np.flatnonzero(may_begin & among), texts.offsets[1:].tolist(), 0
        columns = rows.tolist(), texts.owners[rows].tolist(), texts.stems[rows].tolist()
        for row, text, stem in zip(*columns, strict=True):
            check_caller.get()()
            for end in (row + size for size in self._sizes.get(stem, ())):
                if end > ends[text] or (end <= taken and not nested):
                    continue
                if found := self._places.get(tuple(texts.stems[row:end].tolist())):
                    yield text, range(row, taken := end), found


def _openings(texts: Texts) -> Ints:
    """Return [terms]: a hash of each one's stem and the next."""
    keys: Ints = texts.stems * 31 + np.roll(texts.stems, -1)
    return keys
