"""Finding a language's listed antonyms where the alignment passes them over.

It pairs the `for` of "voted for" with any `for` in the text before it tries `against`, and pairs
no opposites whose neighbours have moved, as in a passive.
"""

import functools

import numpy as np

from paraeval.alignment.aligner import Prepared, prepare
from paraeval.alignment.matches import ANTONYM, REACH, UNMATCHED
from paraeval.arrays import Bools, Ints
from paraeval.languages import language_facts
from paraeval.metrics.support.recognisers.recogniser import Pairs
from paraeval.metrics.support.recognisers.support import Support
from paraeval.tables.format import OPEN_TABLES, Table
from paraeval.terms.facts import CONTENT, FUNCTION, KIND, NEGATION
from paraeval.text.batch import Batch

_NEIGHBOURS = np.array([-1, -2, 1, 2])
_DISTANCES = np.arange(-REACH, REACH + 1)


@functools.lru_cache(OPEN_TABLES)
def listed_opposites(table: Table | None, language: str) -> Ints:
    """Return [pairs, 2] stems, with each pair in both orders."""
    words = [word for pair in sorted(language_facts(language).antonyms) for word in pair.split("/")]
    prepared = prepare(Batch(words), table, language, "newline")
    offsets = prepared.terms.offsets
    are_single = (np.diff(offsets) == 1).reshape(-1, 2).all(axis=1)
    stems = prepared.stems[offsets[:-1].reshape(-1, 2)[are_single]]
    return np.vstack([stems, stems[:, ::-1]])


def mark_opposites(
    support: Support, opposites: Ints, texts: Prepared, hypotheses: Prepared, pairs: Pairs
) -> None:
    """Change the verdict of each term whose place in the text is taken by its opposite."""
    stems = hypotheses.stems[support.terms]
    listed = np.flatnonzero(np.isin(stems, opposites) & ~support.conflicting)
    entries, places = _places_for(support, listed, hypotheses.terms.facts[support.terms, KIND])
    text = pairs.texts[support.owners[entries]]
    first, end = texts.terms.offsets[text], texts.terms.offsets[text + 1]
    others = np.clip(first + places, first, end - 1)
    kept = (others == first + places) & np.isin(texts.stems[others], opposites)
    entries, places, others = entries[kept], places[kept], others[kept]
    found = np.column_stack([stems[entries], texts.stems[others]])
    kept = (found[:, None] == opposites).all(axis=2).any(axis=1)
    if not kept.any():
        return
    width, taken = len(texts.stems), support.verdicts != UNMATCHED
    spent = (support.owners * width + support.starts)[taken]
    kept &= ~np.isin(support.owners[entries] * width + places, spent)
    kept &= _are_negated(hypotheses)[support.terms[entries]] == _are_negated(texts)[others]
    entries, places = entries[kept], places[kept]
    support.verdicts[entries] = ANTONYM
    support.starts[entries], support.ends[entries] = places, places + 1


def follows(marked: Bools, offsets: Ints) -> Bools:
    """Return [terms]: whether a marked term of the same text stands within `REACH` before each."""
    counts = np.append(0, marked.cumsum())
    reach = np.maximum(np.arange(len(marked)) - REACH, offsets[:-1].repeat(np.diff(offsets)))
    after_one: Bools = counts[:-1] > counts[reach]
    return after_one


def _are_negated(prepared: Prepared) -> Bools:
    return follows(prepared.terms.facts[:, KIND] == NEGATION, prepared.terms.offsets)


def _places_for(support: Support, entries: Ints, kinds: Ints) -> tuple[Ints, Ints]:
    """Pair entries with the places in the text at which their matched neighbours would put them.

    A missing content word may stand anywhere near a neighbour's partner. Any other word must come
    straight after the partner of the word before it.
    """
    near = np.clip(entries[:, None] + _NEIGHBOURS, 0, len(kinds) - 1)  # [entries, neighbours]
    is_anchor = (support.supported & (kinds != FUNCTION))[near]
    is_anchor &= near == entries[:, None] + _NEIGHBOURS
    is_anchor &= support.owners[near] == support.owners[entries, None]
    is_loose = (support.verdicts[entries] == UNMATCHED) & (kinds[entries] == CONTENT)
    is_next = np.outer(_NEIGHBOURS == -1, _DISTANCES == 1)
    row, neighbour, distance = np.nonzero(
        is_anchor[:, :, None] & (is_loose[:, None, None] | is_next)
    )
    return entries[row], support.ends[near[row, neighbour]] - 1 + _DISTANCES[distance]
