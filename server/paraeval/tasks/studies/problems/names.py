"""Names of the reference for which the output has another, or none."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from paraeval.alignment.matches import RELATED, TIER
from paraeval.analysis import facts as fact
from paraeval.arrays import Bools
from paraeval.languages import language_facts
from paraeval.tasks.studies.problems.faults import Faults, exchanged
from paraeval.tasks.studies.problems.name_spotting import Name, capitalised_names, unspaced_names
from paraeval.tasks.studies.problems.pairs import Pairs, Side
from paraeval.tasks.studies.problems.texts import MOST_SPANS, Texts
from paraeval_client.results.scores import Span

_ALIKE = 0.5
"""The share of their pairs of letters that two spellings of one name have in common."""
_COMPARED_LETTERS = 30
_SOUNDS = str.maketrans("cqwzf", "kkvsp", "aeiouyjh")
_LONGEST_IN_CHARACTERS = 4


def changed_names(pairs: Pairs) -> Faults:
    own, wanted = pairs.hypothesis, pairs.reference
    lost, strays = (_unmatched_names(side, pairs) for side in (wanted, own))
    is_unspaced = own.texts.metric.tag.is_unspaced
    for pair in sorted({*lost, *strays} if is_unspaced else lost):
        said, meant = (_letters(side.texts.texts[pair]) for side in (own, wanted))
        # A name may be run together with its neighbour, or be transcribed in another way.
        new = [each for each in strays[pair] if each.spelling not in meant]
        old = [
            each for each in lost[pair] if said.count(each.spelling) != meant.count(each.spelling)
        ]
        old += _displaced(new, old, pairs)
        new, old = _unlike(new, old), _unlike(old, new)
        if new and old:
            given = _letters(pairs.sources.texts[pair])
            new = [each for each in new if each.spelling not in given]
        if wrong := [each for each in old if _is_wrong(each, new, each.spelling in said, pairs)]:
            yield pair, exchanged(_spans(own.texts, new), _spans(wanted.texts, wrong))


def _unmatched_names(side: Side, pairs: Pairs) -> defaultdict[int, list[Name]]:
    texts, is_free = side.texts, ~side.is_matched
    in_source = texts.shares(pairs.sources, is_free & texts.has(fact.IS_CAPITALISED), _are_names)
    names = capitalised_names(texts, is_free, in_source)
    if side is pairs.reference and language_facts(texts.metric.text_language).capitalises_nouns:
        is_backed = in_source | ~_may_show_names(pairs)[texts.owners]
        names = [name for name in names if name.is_place or is_backed[name.rows[0]]]
    for name in texts.shared(unspaced_names):
        if 2 * sum(is_free[name.rows.start : name.rows.stop].tolist()) >= len(name.rows):
            names.append(name)
    found: defaultdict[int, list[Name]] = defaultdict(list)
    for name in names:
        if len(own := found[int(texts.owners[name.rows[0]])]) < MOST_SPANS:
            own.append(name)
    return found


def _are_names(sources: Texts) -> Bools:
    return sources.has(fact.IS_NAME)


def _may_show_names(pairs: Pairs) -> Bools:
    """Return [pairs]: whether the source would have a name just as the reference has it."""
    scripts = {texts.metric.tag.script for texts in (pairs.sources, pairs.reference.texts)}
    return pairs.has_source & (len(scripts) == 1)


def _displaced(new: list[Name], old: list[Name], pairs: Pairs) -> Iterator[Name]:
    """A few characters in a name's place are probably a name too, though nothing else shows it."""
    wanted, taken = pairs.reference, {row for name in old for row in name.rows}
    for name in new:
        gap = pairs.hypothesis.counterpart(name.rows, wanted) if name.is_unspaced else None
        if gap and 1 < len(gap) <= _LONGEST_IN_CHARACTERS and taken.isdisjoint(gap):
            is_free = (wanted.texts.flags[gap] & fact.IS_UNSPACED != 0) & ~wanted.is_matched[gap]
            if is_free.all():
                yield Name(gap, "".join(wanted.texts.spelt(gap)), is_sure=False)


def _is_wrong(name: Name, rivals: list[Name], is_said: bool, pairs: Pairs) -> bool:
    """Another name or nothing stands in its place, or else a sure name is nowhere at all."""
    own, wanted = pairs.hypothesis, pairs.reference
    free = [row for row in name.rows if not wanted.is_matched[row]]
    gap = wanted.counterpart(range(free[0], free[-1] + 1), own)
    if gap is not None and not gap:
        return not is_said or (name.is_sure and not name.is_unspaced)
    in_place = [rival for rival in rivals if gap and any(row in gap for row in rival.rows)]
    if in_place and any(each.is_sure for each in (name, *in_place)):
        return True
    has_rival = any(rival.is_sure for rival in rivals)
    if name.is_unspaced:
        is_replaced = gap and len(gap) <= _LONGEST_IN_CHARACTERS and len(free) == len(name.rows)
        return bool(name.is_place and is_replaced) or (name.is_sure and has_rival and not is_said)
    if has_rival:
        return name.is_sure or gap is None
    if wanted.texts.metric.tag.is_unspaced:  # It may have been translated.
        return False
    row, flags = name.rows[0], wanted.texts.flags
    is_reworded = wanted.alignment[row, TIER] == RELATED
    is_forename = (
        row + 1 < len(flags) and wanted.is_matched[row + 1] and flags[row + 1] & fact.IS_NAME
    )
    return name.is_sure and not (is_said or is_reworded or is_forename)


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("-", "").split())


def _unlike(names: list[Name], others: list[Name]) -> list[Name]:
    return [name for name in names if not any(_are_alike(name, other) for other in others)]


def _are_alike(name: Name, other: Name) -> bool:
    """Nothing can be said of one that is transcribed and one that is left in its own script."""
    first, second = name.spelling[:_COMPARED_LETTERS], other.spelling[:_COMPARED_LETTERS]
    if name.is_place and other.is_place:
        return False
    if name.is_unspaced != other.is_unspaced:
        return not (name.is_place or other.is_place)
    if name.is_unspaced:
        return not set(first).isdisjoint(second)
    (sounds, bigrams), (other_sounds, others) = _outline(first), _outline(second)
    if first in second or second in first or sounds == other_sounds:
        return True
    return 2 * len(bigrams & others) >= _ALIKE * (len(bigrams) + len(others))


@functools.lru_cache(maxsize=4096)
def _outline(name: str) -> tuple[list[str], set[tuple[str, str]]]:
    """Its consonants, on which "Kiev" and "Kyiv" agree, and its pairs of letters."""
    consonants = [letter for letter, _ in groupby(name.translate(_SOUNDS))]
    return consonants, set(pairwise(f" {name} "))


def _spans(texts: Texts, names: Iterable[Name]) -> list[Span]:
    return texts.spans(sorted({row for name in names for row in name.rows}))
