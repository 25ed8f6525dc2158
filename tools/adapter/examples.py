"""An endless, repeatable stream of training examples, in groups that translate one source."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from tools.datasets import faults
from tools.datasets.faults import Fault, Language
from tools.datasets.translations import TATOEBA, Row, Span, grouped

JUDGED_SHARES = {
    "mlqe-pe": 230,
    "wmt15-da-seg-toen": 15,
    "wmt16-da-seg-toen": 28,
    "wmt16-da-seg-enru": 6,
    "wmt20-news-mqm-zhen": 18,
    "wmt20-news-mqm-ende": 15,
    "wmt21-news-mqm-zhen": 6,
    "wmt21-news-mqm-ende": 10,
    "wmt21-news-mqm-enru": 10,
    "wmt21-ted-mqm-zhen": 6,
    "wmt21-ted-mqm-ende": 6,
    "wmt24-esa-enzh": 10,
    "bio-mqm-toen": 11,
    "bio-mqm-fromen": 16,
    "indicmt": 12,
}
"""How often a group is drawn from each set. In the first four, a group is one translation."""
_MADE_UP_SHARE = 45
"""The same for made-up faults: so many in judged translations, and as many in Tatoeba's."""
_GROUP_SIZE = 3
_WITH_REFERENCE = 0.62
_SOUND = 0.96
"""The target of a translation in which nobody found an error."""
OWN_SCALE = ""

_T = TypeVar("_T")


class Pair(NamedTuple):
    basis: str
    """The reference, or else the source."""
    translation: str
    has_reference: bool


class Example(NamedTuple):
    pair: Pair
    target: float
    errors: tuple[Span, ...] | None
    """In the translation. None where they are not known."""
    omissions: tuple[Span, ...] | None
    """In the basis: what the translation does not convey. None where that is not known."""
    scale: str = OWN_SCALE
    """Names the raters' scale, if the target is not on the network's own."""


Group = list[Example]


def scale_of(row: Row) -> str:
    if row.dataset.startswith(("wmt20", "wmt21")) and row.language != "ru":
        return OWN_SCALE
    return f"{row.dataset}:{row.source_language}-{row.language}"


def groups(rows: Sequence[Row], antonyms: Mapping[str, list[str]], seed: int) -> Iterator[Group]:
    rng = Random(seed)
    by_set = grouped(rows, lambda row: row.dataset)
    rewordings = by_set.pop(TATOEBA, [])
    sound = [row for rows_of_set in by_set.values() for row in _best(rows_of_set)]
    maker = _Maker(faults.languages(rows, antonyms, rng), rng)
    streams = [(_judged(by_set[name], rng), JUDGED_SHARES[name]) for name in by_set]
    for pool in filter(None, (sound, rewordings)):
        streams.append((map(maker.group, _across_languages(pool, rng)), _MADE_UP_SHARE))
    sources, shares = zip(*streams, strict=True)
    while True:
        yield next(rng.choices(sources, shares)[0])


def _rounds(items: Sequence[_T], rng: Random) -> Iterator[_T]:
    """Every item comes once before any comes again."""
    while True:
        yield from rng.sample(items, len(items))


def _basis(row: Row, rng: Random) -> Pair:
    if row.references and rng.random() < _WITH_REFERENCE:
        return Pair(rng.choice(row.references), row.translation, has_reference=True)
    return Pair(row.source, row.translation, has_reference=False)


def _judged(rows: Sequence[Row], rng: Random) -> Iterator[Group]:
    for item in _rounds(list(grouped(rows, lambda row: row.item).values()), rng):
        pair = _basis(rng.choice(item), rng)
        # Raters scored some identical translations differently, so those are averaged.
        versions = grouped(item, lambda row: row.translation)
        candidates = [
            same[0]._replace(target=statistics.fmean(row.target for row in same))
            for text, same in versions.items()
            if text != pair.basis or len(versions) == 1
        ]
        # Most translations tie, and ties teach little: of two draws, take the more varied.
        draws = [rng.sample(candidates, min(_GROUP_SIZE, len(candidates))) for _ in range(2)]
        chosen = max(draws, key=lambda draw: statistics.pvariance([row.target for row in draw]))
        yield [
            Example(
                pair._replace(translation=row.translation),
                row.target,
                row.errors,
                omissions=() if row.target > 0.99 else None,
                scale=scale_of(row),
            )
            for row in chosen
        ]


def _best(rows: Sequence[Row]) -> list[Row]:
    """Short translations that raters put in a set's top sixth, and in which they marked nothing."""
    least = sorted(row.target for row in rows)[len(rows) * 5 // 6]
    short = (row for row in rows if len(row.translation) < 200 and min(map(len, row.texts)) > 8)
    return [row for row in short if row.target >= least and not row.errors]


def _across_languages(rows: Sequence[Row], rng: Random) -> Iterator[Row]:
    """Draws a language by the square root of its rows, so that English does not swamp the rest."""
    pools = list(grouped(rows, lambda row: row.language).values())
    streams = [_rounds(pool, rng) for pool in pools]
    while True:
        yield next(rng.choices(streams, [len(pool) ** 0.5 for pool in pools])[0])


class _Maker:
    """Sets a sound translation beside spoilt ones."""

    def __init__(self, languages: Mapping[str, Language], rng: Random) -> None:
        self._languages, self._rng = languages, rng

    def group(self, row: Row) -> Group:
        pair = _basis(row, self._rng)
        second = self._near_copy if pair.has_reference else self._flawed
        makers = {
            self._flawed: 5,
            self._failed: 4,
            self._wrong_language: 3,
            self._changed_basis: 5,
            self._exact_copy: 1,
        }
        (third,) = self._rng.choices(list(makers), list(makers.values()))
        return [Example(pair, _SOUND, (), ()), second(row, pair), third(row, pair)]

    def _spoil(self, kinds: Mapping[faults.Kind, int], text: str, language: str) -> Fault:
        return faults.make(kinds, text, self._languages[language], self._rng)

    def _flawed(self, row: Row, pair: Pair) -> Example:
        return _with_fault(pair, self._spoil(faults.FLAWS, row.translation, row.language))

    def _failed(self, row: Row, pair: Pair) -> Example:
        if self._rng.random() < 0.08:
            return _with_fault(pair, faults.replaced_by(row.translation, ""))
        # A reference's own words, in disorder or cut short, must not score for being its words.
        text = self._rng.choice([row.translation, pair.basis if pair.has_reference else ""])
        return _with_fault(
            pair, self._spoil(faults.FAILURES, text or row.translation, row.language)
        )

    def _near_copy(self, row: Row, pair: Pair) -> Example:
        fault = self._spoil(faults.CHANGED_FACTS, pair.basis, row.language)
        return _with_fault(pair, fault)._replace(omissions=fault.lost)

    def _exact_copy(self, row: Row, pair: Pair) -> Example:
        """The best translation if the basis is a reference, and none at all if it is a source."""
        if pair.has_reference:
            return Example(pair._replace(translation=pair.basis), 1, (), ())
        return _with_fault(pair, faults.replaced_by(row.translation, row.source))

    def _wrong_language(self, row: Row, pair: Pair) -> Example:
        """The meaning is right, but the language is the source's."""
        if pair.has_reference:
            return _with_fault(pair, faults.replaced_by(row.translation, row.source))
        if row.references and self._rng.random() < 0.5:
            # Read as a source, the reference is reworded and not translated.
            untranslated = pair._replace(basis=row.references[0])
            return _with_fault(untranslated, faults.replaced_by(row.source, row.translation))
        disguised = self._spoil(faults.FLAWS, row.source, row.source_language).text
        copy = self._rng.choice([row.source, disguised])
        return _with_fault(pair, faults.replaced_by(row.translation, copy))

    def _changed_basis(self, row: Row, pair: Pair) -> Example:
        """The fault goes into the other text, so that the translation's fluency cannot tell."""
        language = row.language if pair.has_reference else row.source_language
        fault = self._spoil(faults.CHANGED_FACTS, pair.basis, language)
        return Example(pair._replace(basis=fault.text), _SOUND * fault.share, None, fault.errors)


def _with_fault(pair: Pair, fault: Fault) -> Example:
    omissions = () if fault.lost == () else None
    return Example(
        pair._replace(translation=fault.text), _SOUND * fault.share, fault.errors, omissions
    )
