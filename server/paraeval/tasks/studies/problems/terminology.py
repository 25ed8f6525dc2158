"""Whether the terms of a glossary were translated as it says, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from paraeval.metrics.graded.metrics import Graded
from paraeval.tasks.studies.problems.pairs import MOST_SPANS, Fault, Pairs, Texts, quoted
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.scores import Span
from paraeval_client.segments import text_list

LONGEST_TERM = 30
"""In words, or in the characters of a script without spaces."""
_SHORTEST_PART = 5
"""A translation of this many letters also counts as part of a compound."""


class _Phrases:
    """Phrases by their stems, each standing for some entries of the glossary."""

    def __init__(self, phrases: Sequence[tuple[str, int]], metric: Graded) -> None:
        texts = Texts([phrase for phrase, _ in phrases], metric)
        self._entries: dict[tuple[int, ...], list[int]] = defaultdict(list)
        self._sizes: dict[int, set[int]] = defaultdict(set)
        stems = texts.stems.tolist()
        for (phrase, entry), (first, end) in zip(phrases, pairwise(texts.offsets), strict=True):
            if first == end:
                raise InputError("the glossary has a blank term or translation")
            if end - first > LONGEST_TERM:
                raise LimitError(f"the glossary's {phrase[:40]!r}… has over {LONGEST_TERM} words")
            self._entries[tuple(stems[first:end])].append(entry)
            self._sizes[stems[first]].add(int(end - first))
        self._firsts = np.array([*sorted(self._sizes), 0], np.int64)

    def find(self, texts: Texts, *, nested: bool) -> dict[int, dict[int, tuple[int, int]]]:
        """For each text, the entries in it with their rows. A longer phrase hides those inside."""
        found: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        may_begin = self._firsts[self._firsts[:-1].searchsorted(texts.stems)] == texts.stems
        stems, taken = texts.stems.tolist(), 0
        for row in np.flatnonzero(may_begin).tolist():
            text = int(texts.owners[row])
            for size in sorted(self._sizes.get(stems[row], ()), reverse=True):
                if row + size <= texts.offsets[text + 1] and (nested or row + size > taken):
                    for entry in self._entries.get(tuple(stems[row : row + size]), ()):
                        found[text].setdefault(entry, (row, row + size))
                        taken = row + size
        return found


class Glossary:
    """Expects a term where the source has it, or without sources, where the reference does."""

    def __init__(
        self, terms: Mapping[str, str | Sequence[str]], target: Graded, source: Graded | None
    ) -> None:
        self._terms = list(terms)
        self._translations = [
            text_list([own] if isinstance(own, str) else own, f"glossary[{term!r}]")
            for term, own in terms.items()
        ]
        if not all(self._translations):
            raise InputError(f"glossary[{self._terms[self._translations.index([])]!r}] is empty")
        listed = [(text, entry) for entry, own in enumerate(self._translations) for text in own]
        self._in_target = _Phrases(listed, target)
        self._in_source = source and _Phrases([(t, at) for at, t in enumerate(terms)], source)

    def check(self, pairs: Pairs) -> Iterator[tuple[int, int, int, Fault | None]]:
        """Yield each pair that has terms, how many, how many of them are right, and its fault."""
        own, references = pairs.hypothesis.texts, pairs.reference.texts
        used = self._in_target.find(own, nested=True)
        wanted = self._in_target.find(references, nested=bool(self._in_source))
        expected = self._in_source.find(pairs.sources, nested=False) if self._in_source else wanted
        for pair, entries in list(expected.items()):
            senses: dict[tuple[int, int], list[int]] = defaultdict(list)
            for entry, rows in entries.items():
                senses[rows].append(entry)
            text = own.texts[pair].casefold()
            missed = [
                rivals[0]
                for rivals in senses.values()
                if not any(e in used[pair] or self._is_in_compound(e, text) for e in rivals)
            ]
            spans = [
                references.span(*wanted[pair][e]) for e in missed[:MOST_SPANS] if e in wanted[pair]
            ]
            fault = Fault(self._note(missed), [], spans) if missed else None
            yield pair, len(senses), len(senses) - len(missed), fault

    def _is_in_compound(self, entry: int, text: str) -> bool:
        words = (compose(word).casefold() for word in self._translations[entry])
        return any(len(word) >= _SHORTEST_PART and word in text for word in words)

    def _note(self, missed: list[int]) -> str:
        translations = quoted(*(Span(0, 0, self._translations[entry][0]) for entry in missed))
        return f"lacks {translations} for {quoted(*(Span(0, 0, self._terms[e]) for e in missed))}"
