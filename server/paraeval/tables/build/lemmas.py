"""The words of a table's language: how common each is, and the lemma that stands for it."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product

from simplemma import is_known, lemmatize
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from paraeval.languages import language_facts
from paraeval.languages.frequencies import listed_frequencies
from paraeval.tables.build.phrase_pairs import LONGEST_PHRASE
from paraeval.tables.format import Source
from paraeval.tables.thesaurus import Pair
from paraeval.terms.morphology import positive_forms, snowball_stems, usual_spellings
from paraeval.terms.vocabulary import SURELY_FUNCTION_SHARE
from paraeval.text.words import spell_words

RAREST = 3e-7
"""The share of running text below which a word is not worth its room in a table."""
_RAREST_IRREGULAR = 1e-6
_LONGEST_UNSPACED = 8
_WORDFREQ = Source("wordfreq (Speer 2022)", "CC BY-SA 4.0")
_SIMPLEMMA = Source("simplemma (Barbaresi)", "MIT, with word lists under ODbL and CC BY-SA")
_BY_FORMS = ("en", "id", "ms")
"""English has text enough to tell each form's paraphrases. For the others simplemma gives roots."""


class Lemmatiser:
    """Unless it `is_active`, each word stands for itself."""

    def __init__(self, code: str, counts: Mapping[str, int]) -> None:
        self.language = language_facts(code)
        self.is_active = code in SUPPORTED_LANGUAGES and code not in _BY_FORMS
        listed, corpus = listed_frequencies(self.language, RAREST), sum(counts.values())
        counted = {word: RAREST if listed else count / corpus for word, count in counts.items()}
        self._shares = counted | listed | (self._unfolded(listed) if self.is_active else {})
        self.sources = [_WORDFREQ] * bool(listed) + [_SIMPLEMMA] * self.is_active
        self.lemma = functools.cache(self._lemma)
        self.shares = defaultdict[str, float](float)
        """Of each lemma, in all its forms."""
        for word, share in self._shares.items():
            self.shares[self.lemma(word)] += share

    def read(self, texts: list[str]) -> dict[str, str]:
        """Spell a dictionary's words as a table does, less names and words that are not in use."""
        texts = [text for text in texts if self.language.capitalises_nouns or not text.istitle()]
        spelt = zip(texts, spell_words(texts), strict=True)
        phrases = {text: self._phrase(words) for text, words in spelt if words}
        return {text: phrase for text, phrase in phrases.items() if phrase}

    def function_words(self) -> set[str]:
        """The commonest, unless all that is known comes from a small corpus."""
        is_counted = min(self.shares.values(), default=1) < SURELY_FUNCTION_SHARE / 1000
        commonest = {word for word, share in self.shares.items() if share >= SURELY_FUNCTION_SHARE}
        return commonest if is_counted else set()

    def negative_forms(self) -> set[str]:
        words = list(self.shares)
        found = positive_forms(words, self.language).items()
        return {words[place] for place, base in found if base in self._shares}

    def other_words(self, paired: set[str]) -> Iterator[str]:
        """Common words of an unspaced script, less those that would hide a paired word in them."""
        for word, share in self._shares.items():
            parts = (word[a:b] for a, b in combinations(range(len(word) + 1), 2) if b - a > 1)
            is_word = word.isalpha() and len(word) > 1 and not word.isascii()
            if share >= _RAREST_IRREGULAR and is_word and paired.isdisjoint(parts):
                yield word

    def forms(self, pairs: Iterable[Pair]) -> set[Pair]:
        """All the forms of the paired lemmas, and common forms of others that a stemmer misses."""
        lemmas = {word for pair in pairs for phrase in pair for word in phrase.split()}
        found = [(word, self.lemma(word)) for word in self._shares if self.lemma(word) != word]
        return {
            (form, lemma)
            for form, lemma in found
            if lemma in lemmas
            or (self._shares[form] >= _RAREST_IRREGULAR and not self._share_a_stem(form, lemma))
        }

    def conjugated(self, a: str, b: str) -> Iterator[Pair]:
        """No stemmer reads an unspaced script, so each form of a word needs its own pairs."""
        return product(self._in_use(a.replace(" ", "")), self._in_use(b.replace(" ", "")))

    def _in_use(self, word: str) -> set[str]:
        """The forms in use of a word that is written without spaces, itself among them."""
        forms = (
            re.sub(ending, other, word)
            for ending, others in self.language.conjugations.items()
            for other in others
        )
        return {word, *forms} & self._shares.keys()

    def _unfolded(self, listed: Mapping[str, float]) -> dict[str, float]:
        """The lists fold case, so they lack the spellings with ß or a final sigma."""
        spellings = {re.sub("σ$", "ς", word.replace("ss", "ß")): word for word in listed}
        return {
            spelling: listed[word]
            for spelling, word in spellings.items()
            if spelling != word and is_known(spelling, self.language.code)
        }

    def _phrase(self, words: list[str]) -> str:
        if self.language.by_character:
            is_used = len(words) <= _LONGEST_UNSPACED and bool(self._in_use("".join(words)))
            return " ".join(words) if is_used else ""
        lemmas = list(map(self.lemma, words))
        # French "été" will be read as "être", so what is said of summer must be left out.
        is_misread = len(words) == 1 and not self._share_a_stem(words[0], lemmas[0])
        is_used = all(self.shares.get(lemma) for lemma in lemmas)
        is_kept = is_used and not is_misread and len(words) <= LONGEST_PHRASE
        return " ".join(lemmas) if is_kept else ""

    def _lemma(self, word: str) -> str:
        """A participle's lemma may be an adjective, which has a lemma of its own."""
        steps = [word]
        while (lemma := self._listed_lemma(steps[-1])) not in steps:
            steps.append(lemma)
        return min(steps[steps.index(lemma) :])

    def _listed_lemma(self, word: str) -> str:
        if not (self.is_active and word.isalpha()):
            return word
        spellings = [word, word.title()] if self.language.capitalises_nouns else [word]
        lemmas = {lemmatize(each, self.language.code).lower() for each in spellings}
        lemma = max(sorted(lemmas), key=lambda each: self._shares.get(each, 0))
        loses_negation = list(positive_forms([word, lemma], self.language)) == [0]
        is_sound = lemma.isalpha() and not loses_negation
        return usual_spellings([lemma], self.language)[0] if is_sound else word

    def _share_a_stem(self, one: str, other: str) -> bool:
        return one == other or len(set(snowball_stems([one, other], self.language))) == 1
