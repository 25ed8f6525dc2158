"""Whether the terms of a glossary were translated as it says, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.faults import MOST_SPANS, Fault, listed
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.studies.analyse.problems.phrases import Phrases
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.text.composing import compose
from paraeval_client.errors import InputError, LimitError
from paraeval_client.segments import text_list

LONGEST_TERM, MOST_TRANSLATIONS = 200, 100_000
"""In characters, and in the whole glossary."""
_SHORTEST_PART = 5
"""A translation of this many letters also counts as part of a compound."""

_Sense = tuple[int, ...]
"""The places of some terms that are spelt alike. A translation of any of them is right."""


class Usage(NamedTuple):
    """A segment's terms."""

    expected: int
    correct: int
    fault: Fault | None


class Glossary:
    """Expects a term where the source has it, or without sources, where the reference does."""

    def __init__(
        self, terms: Mapping[str, str | Sequence[str]], target: Plus, source: Plus | None
    ) -> None:
        self._terms = list(terms)
        self._translations = [_checked(term, own) for term, own in terms.items()]
        self._owners = [at for at, own in enumerate(self._translations) for _ in own]
        if len(self._owners) > MOST_TRANSLATIONS:
            raise LimitError(f"a glossary may have {MOST_TRANSLATIONS:,} translations")
        self._in_target = Phrases(
            Texts([text for own in self._translations for text in own], target)
        )
        self._in_source = Phrases(Texts(self._terms, source)) if source else None

    def check(self, pairs: Pairs) -> Iterator[tuple[int, Usage]]:
        own, references = pairs.hypothesis.texts, pairs.reference.texts
        used, wanted = self._translated(own), references.shared(self._translated)
        expected = (pairs.sources if self._in_source else references).shared(self._expected)
        for pair, senses in expected.items():
            text = own.texts[pair].casefold()
            missed = [
                sense[0]
                for sense in senses
                if not any(term in used[pair] or self._is_in_compound(term, text) for term in sense)
            ]
            fault = None
            if missed:
                rows = [wanted[pair][term] for term in missed[:MOST_SPANS] if term in wanted[pair]]
                translations = listed(self._translations[term][0] for term in missed)
                note = f"lacks {translations} for {listed(self._terms[term] for term in missed)}"
                fault = Fault(note, [], [references.span(each.start, each.stop) for each in rows])
            yield pair, Usage(len(senses), len(senses) - len(missed), fault)

    def _translated(self, texts: Texts) -> defaultdict[int, dict[int, range]]:
        """For each text, the terms of which it has a translation, and where."""
        found: defaultdict[int, dict[int, range]] = defaultdict(dict)
        for text, rows, places in self._in_target.find(texts, nested=True):
            for place in places:
                found[text].setdefault(self._owners[place], rows)
        return found

    def _expected(self, texts: Texts) -> dict[int, list[_Sense]]:
        """A term counts once in a segment, however often it occurs."""
        found: dict[int, dict[_Sense, None]] = defaultdict(dict)
        for text, _, places in (self._in_source or self._in_target).find(texts):
            terms = places if self._in_source else (self._owners[place] for place in places)
            found[text][tuple(dict.fromkeys(terms))] = None
        return {text: list(senses) for text, senses in found.items()}

    def _is_in_compound(self, term: int, text: str) -> bool:
        words = map(str.casefold, self._translations[term])
        return any(len(word) >= _SHORTEST_PART and word in text for word in words)


def _checked(term: str, given: str | Sequence[str]) -> list[str]:
    name = f"glossary[{term[:40]!r}]"
    translations = text_list([given] if isinstance(given, str) else given, name)
    if not translations or not all(map(str.strip, [term, *translations])):
        raise InputError(f"{name} needs a term and a translation that are not blank")
    if max(map(len, [term, *translations])) > LONGEST_TERM:
        raise LimitError(f"{name} is too long: a term may have {LONGEST_TERM} characters")
    return list(map(compose, translations))
