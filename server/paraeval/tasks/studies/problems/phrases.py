"""Finding listed phrases in texts, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from paraeval.arrays import Ints
from paraeval.caller import check_caller
from paraeval.tasks.studies.problems.texts import Texts, is_among, places


class Phrases:
    def __init__(self, listed: Texts) -> None:
        self._places: dict[tuple[int, ...], list[int]] = defaultdict(list)
        stems = listed.stems.tolist()
        for place, (first, end) in enumerate(pairwise(listed.offsets.tolist())):
            self._places[tuple(stems[first:end])].append(place)
        self._sizes = sorted(set(listed.sizes.tolist()) - {0}, reverse=True)
        firsts = listed.offsets[:-1]
        self._words = np.unique(listed.stems[firsts[listed.sizes == 1]])
        self._openings = np.unique(_openings(listed)[firsts[listed.sizes > 1]])

    def find(self, texts: Texts, *, nested: bool) -> Iterator[tuple[int, range, list[int]]]:
        """Yield a text, some of its rows, and the places of the phrases that those spell.

        Unless `nested`, a longer phrase hides those inside it.
        """
        taken = 0
        for row in places(
            is_among(texts.stems, self._words) | is_among(_openings(texts), self._openings)
        ):
            check_caller.get()()
            text = int(texts.owners[row])
            stems = texts.stems[row : min(row + self._sizes[0], texts.offsets[text + 1])].tolist()
            for size in self._sizes:
                found = self._places.get(tuple(stems[:size])) if size <= len(stems) else None
                if found and (nested or row + size > taken):
                    yield text, range(row, taken := row + size), found


def _openings(texts: Texts) -> Ints:
    """Return [terms]: a hash of each one's stem and the next."""
    keys: Ints = texts.stems * 31 + np.roll(texts.stems, -1)
    return keys
