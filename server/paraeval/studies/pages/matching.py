"""The matches that a study's page marks, and the paraphrases among them that earned the most."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Arrays
from paraeval.formats.language_pairs import in_language, target_of
from paraeval.languages import language_facts
from paraeval.metrics.registry import split_spec
from paraeval.report.html.matches import packed_matches, tiers_in
from paraeval.report.marking import reference_order
from paraeval.runtime.cache import cache_folder
from paraeval.runtime.derived import derived_arrays
from paraeval_client.errors import InputError, signed_language
from paraeval_client.results.scores import Explanation

_FAST = ("paraeval-mt++", "paraeval-summ++", "paraeval-mt", "paraeval-summ")
_EXPLAINING = (*_FAST, "paraeval-mt-deep")
_EXPLAINED_CHARACTERS = 50_000
"""Explaining is much slower than scoring. This much covers the first outputs that a page lists."""
_CHARACTERS_PER_CALL = 100
"""Even the shortest texts cost as much as this many characters."""
_PARAPHRASE_TIERS = ("word", "phrase", "contextual")
_LISTED_PARAPHRASES = 20
_COMMON_WORDS = 100

_Credits = dict[tuple[str, str], list[float]]


class Segment(NamedTuple):
    hypothesis: str
    references: tuple[str, ...]
    lp: str = ""


class Paraphrase(NamedTuple):
    hypothesis: str
    reference: str
    times: int
    credit: float


class Matches(NamedTuple):
    metric: str | None
    packed: dict[Segment, tuple[int, list[int]]]
    """The place of the reference that counts the most, and the matches with it."""
    paraphrases: list[Paraphrase]
    outputs: int
    """How many were explained."""
    is_complete: bool = True

    @property
    def tiers(self) -> list[str]:
        return tiers_in(matches for _, matches in self.packed.values())


class Matcher(NamedTuple):
    """Explains outputs by a study's first fast ParaEval metric, or else by its deep one."""

    explain: Callable[..., Explanation]
    labels: Mapping[str, str]
    """Each full spec, and the spec as typed."""
    language_sample: Sequence[str]
    explains_all: bool

    def matches(self, segments: Iterable[Segment]) -> Matches:
        """If there are too many to explain, the first have their matches."""
        specs = sorted(self.labels, key=lambda spec: split_spec(spec)[0] not in _FAST)
        if not (spec := next((each for each in specs if split_spec(each)[0] in _EXPLAINING), None)):
            return Matches(None, {}, [], 0)
        packed: dict[Segment, tuple[int, list[int]]] = {}
        credits: _Credits = defaultdict(list)
        outputs, left = 0, math.inf if self.explains_all else _EXPLAINED_CHARACTERS
        for segment, times in Counter(segments).items():
            if left <= 0:
                return Matches(self.labels[spec], packed, _most_credited(credits), outputs, False)
            left -= _CHARACTERS_PER_CALL
            left -= sum(len(segment.hypothesis) + len(text) for text in segment.references)
            if explanation := self._explained(spec, segment):
                index = reference_order(explanation)[0]
                packed[segment] = index, packed_matches(explanation, index)
                for pair, credit in _paraphrases(explanation, index):
                    credits[pair] += [credit] * times
                outputs += times
        return Matches(self.labels[spec], packed, _most_credited(credits), outputs)

    def _explained(self, spec: str, segment: Segment) -> Explanation | None:
        """None for a segment with no reference, or one that is refused when it stands alone."""
        try:
            return self.explain(
                hypothesis=segment.hypothesis,
                references=list(segment.references),
                metric=in_language(spec, target_of(segment.lp)),
                language_sample=() if target_of(segment.lp) else self.language_sample,
                force=True,
            )
        except InputError:
            return None


def _paraphrases(explanation: Explanation, index: int) -> Iterator[tuple[tuple[str, str], float]]:
    """Each paraphrase with its credit, unless one of its sides has only common words."""
    for match in explanation.matches:
        if match.reference_index == index and match.tier in _PARAPHRASE_TIERS:
            common = _common_words(signed_language(explanation.signature))
            pair = match.hypothesis.text.lower(), match.reference.text.lower()
            if not any(common.issuperset(_words(text)) for text in pair):
                yield pair, match.credit


def _most_credited(credits: _Credits) -> list[Paraphrase]:
    found = [Paraphrase(*pair, len(each), sum(each)) for pair, each in credits.items()]
    return sorted(found, key=lambda each: -each.credit)[:_LISTED_PARAPHRASES]


@functools.cache
def _common_words(language: str) -> frozenset[str]:
    """The lists of function words lack such words as "very", so the most frequent are added."""
    facts = language_facts(language or "en")
    code = facts.frequency_list or facts.code
    stem = cache_folder("commonest") / f"{code}-{version('wordfreq')}"
    frequent = derived_arrays(stem, _commonest, code)["words"].tolist()
    listed = _words(" ".join([*facts.pronouns, *frequent]))
    return facts.function_words.union(facts.negations, listed)


def _commonest(code: str) -> Arrays:
    import wordfreq  # Slow to load, which is why these few words are kept in the cache.

    has_list = code in wordfreq.available_languages("small")
    words = wordfreq.top_n_list(code, _COMMON_WORDS, "small") if has_list else []
    return {"words": np.array(words or [""])}


def _words(text: str) -> list[str]:
    return text.casefold().replace("’", " ").replace("'", " ").split()
