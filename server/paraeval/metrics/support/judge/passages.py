"""A source as an index of passages, and the search for those that bear on a claim.

A passage is a sentence, or a speaker's turn. Building the index sorts the source's terms once, and
a search reads only the entries of the claim's own terms.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.alignment.knowledge import knowledge_of
from paraeval.arrays import Bools, Floats, Ints
from paraeval.languages import language_facts
from paraeval.metrics.support.recognisers.support import information
from paraeval.tables.format import Table
from paraeval.terms.facts import BEGINS_SENTENCE, FLAGS, STEM
from paraeval.terms.terms import read_terms
from paraeval.text.batch import Batch
from paraeval.text.claims import Spans, unwrapped, without_markup
from paraeval.text.spans import character_spans

_LONGEST_PASSAGE, _ENOUGH_EVIDENCE, _WIDE_EVIDENCE = 60, 70, 150
"""In words."""
_SIGNS_PER_WORD = 1.7
_MOST_PASSAGES, _MOST_CHARACTERS = 6, 3_000
_MOST_POSTINGS = 2_000
"""Of one key, to bound the cost of a repetitive source. A rarer key will find the passage."""
_BIGRAM_WEIGHT = 0.25
_COVERED_WEIGHT = 0.1
"""What is left of a term's weight once a chosen passage has it."""
_LEAST_GAIN = 0.04
"""The share of a claim's weight that a further passage must bring."""
_BIGRAM_FACTOR = np.int64(0x2545F4914F6CDD1D)

_TURN = re.compile(r"^[^\W\d][\w.'’ -]{0,30}: .*", re.MULTILINE)
_WHOLE_NUMBER, _SPACED_MARK = re.compile(r"\d[.,]\d"), re.compile(r"\w - \w|[($£] \w")
_MONTHS = "January February March April May June July August September October November December"
_NOT_A_DAY = "".join(f"(?<!{month} )" for month in _MONTHS.split())
_SPLIT_NUMBER = re.compile(_NOT_A_DAY + r"\b\d{1,3}(?:(?:, \d{3})+|\. \d{1,2})(?!\d)")
_CLOSING_MARKS = re.compile(r"(?: ?[.!?。！？])?[^\w\s]{0,4}")
_REFERS_BACK = re.compile(r"\b(?:he|she|his|her|they|their)\b|^(?:it|this|these|i|we)\b", re.I)
_OPENING = 30
"""The characters of a passage in which a pronoun is taken to refer to the passage before it."""


class Source(NamedTuple):
    text: str
    language: str
    spans: Ints  # [passages, 2], in characters
    sizes: Floats  # [passages], in words
    keys: Ints  # [distinct stems and bigrams], sorted
    offsets: Ints  # [keys + 1], into `postings`
    postings: Ints
    """For each key in turn, the passages that have it."""

    def joined(self, spans: Spans) -> str:
        return " ".join(self.text[start:end] for start, end in spans)


class Views(NamedTuple):
    """Three choices of evidence for one claim, each in the source's order."""

    close: Spans
    """The few passages that cover it."""
    best: Spans
    wide: Spans


class Found(NamedTuple):
    """What a source holds for one claim."""

    views: Views
    has_stem: Bools  # [the claim's terms], anywhere in the source
    has_bigram: Bools  # [the claim's terms - 1]
    best_share: float
    """How much of the claim's weight the best passage has alone."""

    @property
    def spans(self) -> Spans:
        return self.views.close


def index_sources(given: list[str], table: Table | None, language: str) -> list[Source]:
    texts = [_with_whole_numbers(without_markup(unwrapped(text, language))) for text in given]
    # A text with line breaks is split at those alone, so they become stops of the same length.
    stopped = Batch([text.rstrip().replace("\n", "。") for text in texts], normalize=False)
    terms = read_terms(stopped, knowledge_of(table, language).lexicon, "auto")
    words, bounds = terms.words(), pairwise(terms.offsets.tolist())
    return [
        _index(texts[at], language, terms.facts[start:end], character_spans(stopped, at, words))
        for at, (start, end) in enumerate(bounds)
    ]


def _with_whole_numbers(text: str) -> str:
    """Some tokenisers write `1, 500` and `7. 8`. The space moves, so offsets stay the same."""
    if _WHOLE_NUMBER.search(text) or not _SPACED_MARK.search(text):
        return text
    return _SPLIT_NUMBER.sub(lambda found: found[0].replace(" ", "").ljust(len(found[0])), text)


def _index(text: str, language: str, facts: Ints, places: Ints) -> Source:
    per_word = _SIGNS_PER_WORD if language_facts(language).by_character else 1
    firsts = _passage_starts(text, facts, places[:, 0], int(_LONGEST_PASSAGE * per_word))
    sizes = np.diff(firsts, append=len(facts))
    starts = np.minimum.reduceat(places[:, 0], firsts)
    ends = np.maximum.reduceat(places[:, 1], firsts)
    owners = np.arange(len(firsts)).repeat(sizes)
    keys, owners = _keys(facts[:, STEM]), np.append(owners, owners[:-1])
    order = keys.argsort(kind="stable")
    distinct, offsets = np.unique(keys[order], return_index=True)
    spans, offsets = np.column_stack([starts, ends]), np.append(offsets, len(keys))
    return Source(text, language, spans, sizes / per_word, distinct, offsets, owners[order])


def _passage_starts(text: str, facts: Ints, starts: Ints, longest: int) -> Ints:
    begins = facts[:, FLAGS] & BEGINS_SENTENCE != 0
    turns = np.array([turn.span() for turn in _TURN.finditer(text)], np.int64).reshape(-1, 2)
    for first, end in starts.searchsorted(turns).tolist():
        if end - first <= longest:  # "I" means nothing without the speaker's name.
            begins[first + 1 : end] = False
    begins[:1] = True
    firsts = np.flatnonzero(begins)
    sizes = np.diff(firsts, append=len(facts))
    for first, size in np.column_stack([firsts, sizes])[sizes > longest].tolist():
        parts = -(-size // longest)
        begins[first + np.arange(parts) * size // parts] = True
    return np.flatnonzero(begins)


def _keys(stems: Ints) -> Ints:
    """Each stem, and then a hash of each pair of neighbours."""
    return np.concatenate([stems, stems[:-1] * _BIGRAM_FACTOR + stems[1:]])


def find_evidence(source: Source, claim: Ints) -> Found:
    """Pick passages greedily to cover the claim's rare terms. `claim` is [terms, FACTS]."""
    keys, terms = _keys(claim[:, STEM]), len(claim)
    places = source.keys.searchsorted(keys)
    known = places < len(source.keys)
    known[known] = source.keys[places[known]] == keys[known]
    if not known.any():
        return Found(Views([], [], []), known[:terms], known[terms:], 0.0)
    rarity = information(claim) + 0.01
    weights = np.concatenate([rarity, _BIGRAM_WEIGHT * np.maximum(rarity[:-1], rarity[1:])])
    places = places[known]
    counts = source.offsets[places + 1] - source.offsets[places]
    entries = _entries(source, places, np.minimum(counts, _MOST_POSTINGS))
    # A term that runs through the whole source says little about where to look.
    telling = weights[known] / np.sqrt(np.log2(1 + counts))
    chosen = _cover(source, *entries, telling)
    best_share = float(weights[known][entries[0][entries[1] == chosen[0]]].sum() / weights.sum())
    views = views_of(source, chosen, np.bincount(entries[1], telling[entries[0]]).astype(float))
    return Found(views, known[:terms], known[terms:], best_share)


def views_of(source: Source, chosen: list[int], merits: Floats) -> Views:
    """`chosen` has the best passage first, and `merits` says how like the claim each passage is."""
    best, (start, end) = chosen[0], source.spans[chosen[0]].tolist()
    if best and _REFERS_BACK.search(source.text[start : min(end, start + _OPENING)]):
        chosen = [*chosen, best - 1]
    wide, next_best = set(chosen), np.argsort(-merits, kind="stable")[: 2 * _MOST_PASSAGES].tolist()
    for passage in [best - 1, best + 1, *next_best[:4], 0, *next_best]:
        if 0 <= passage < len(source.sizes) and source.sizes[[*wide]].sum() < _WIDE_EVIDENCE:
            wide.add(passage)
    choices = sorted(set(chosen)), [best], sorted(wide)
    return Views(*([_with_marks(source, passage) for passage in own] for own in choices))


def _entries(source: Source, places: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Pair each of a claim's keys, by its index in `places`, with each passage that has it."""
    keys = np.arange(len(places)).repeat(counts)
    postings = np.arange(len(keys)) + (source.offsets[places] - counts.cumsum() + counts)[keys]
    pairs = np.sort(keys * len(source.sizes) + source.postings[postings])
    keys, passages = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(source.sizes))
    return keys, passages


def _cover(source: Source, keys: Ints, passages: Ints, weights: Floats) -> list[int]:
    """Return passages, the best first."""
    chosen: list[int] = []
    left, least, size = weights.copy(), _LEAST_GAIN * weights.sum(), 0.0
    while len(chosen) < _MOST_PASSAGES and (size < _ENOUGH_EVIDENCE or len(chosen) < 2):
        gains = np.bincount(passages, left[keys])
        gains[chosen] = 0
        best = int(gains.argmax())
        if chosen and gains[best] < least:
            break
        chosen.append(best)
        size += source.sizes[best]
        left[keys[passages == best]] *= _COVERED_WEIGHT
    return chosen


def _with_marks(source: Source, passage: int) -> tuple[int, int]:
    start, end = source.spans[passage].tolist()
    end = min(end, start + _MOST_CHARACTERS)
    marks = _CLOSING_MARKS.match(source.text, end)
    return start, marks.end() if marks else end
