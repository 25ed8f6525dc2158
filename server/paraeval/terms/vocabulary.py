"""Building a lexicon from a language's file, its libraries and a table's corpus."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, filterfalse
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.languages import Language, language_facts, numbers
from paraeval.languages.frequencies import listed_frequencies
from paraeval.terms import facts as fact
from paraeval.terms import morphology
from paraeval.terms.characters import scanner_table
from paraeval.terms.facts import FLAGS, ID, KIND, RARITY, STEM, VALUE
from paraeval.terms.lexicon import ENTRY_WIDTH, FIRST_WORD, word_ids
from paraeval.terms.scanning import scan, spell
from paraeval.terms.separable import separable_key
from paraeval.text.batch import Batch
from paraeval.text.hashing import hash_table, pair_id

LIBRARIES = ("babel", "pystemmer", "unicode-rbnf", "wordfreq")

# A word is as rare as can be at this share of the corpus, so corpora of any size give one scale.
_RAREST_SHARE = 1e-7
_FUNCTION_WORD_SHARE, SURELY_FUNCTION_SHARE = 1.5e-3, 5e-3
_FULL_CORPUS = 20_000_000
"""A corpus of this many words counts as much as the frequency list."""
_LONGEST_AMBIGUOUS_STEM = 4
"""Stems this short often join different words, as Spanish "cas" joins "casa" and "caso"."""
_RAREST_CLOSED_CLASS = 550
_LEAST_CORPUS = 100_000
"""A smaller corpus cannot tell which words are function words, or that a word is unknown."""
_COMMON_ENGLISH, _FOREIGN_RATIO = 3e-6, 10
_RAREST_BASE = 0.3
"""A word negates another only if that is at least this common, relative to it."""
_CURRENCY_BLOCK, _FRACTION_BLOCK = range(0x20A0, 0x20C0), range(0x2150, 0x215F)
_MAGNITUDE_LETTERS = {"k": 1e3, "m": 1e6, "b": 1e9}


class Known(NamedTuple):
    """What a table knows of its language's words."""

    counts: Mapping[str, int] = {}
    lemmas: Mapping[str, str] = {}
    has_all_forms: bool = False
    """Whether `lemmas` has the regular forms too."""
    meaningful: Sequence[str] = ()
    """Words with a close synonym or an opposite, which are no function words however common."""


def build_lexicon(language: Language, known: Known) -> dict[str, Ints]:
    """Return the arrays for `Lexicon.of`."""
    builder = _Builder(language, known)
    has_frequencies = builder.add_words()
    builder.add_word_classes()
    builder.add_numbers()
    builder.add_measures()
    for old, new in language.rewrites.items():
        builder.add_phrase(builder.ids(old), builder.ids(new))
    entries = hash_table(builder.rows())
    digest = hashlib.sha256(entries.data)
    digest.update(builder.characters.data)
    about = np.array([builder.point, has_frequencies, int(digest.hexdigest()[:8], 16)])
    return {"entries": entries, "characters": builder.characters, "about": about}  # type: ignore[dict-item]


class _Builder:
    """The frequent words are rows of one array. The few listed ones are changed one by one."""

    def __init__(self, language: Language, known: Known) -> None:
        self._known, self._roots = known, morphology.listed_roots(language)
        self._whole_lemmas = set(known.lemmas.values() if known.has_all_forms else ())
        self.language, self.characters = language, scanner_table(language.dotless_i)
        self.point = ord(numbers.decimal_point(language.code) or "\0")
        self._words = np.zeros((0, ENTRY_WIDTH), np.int64)
        self._ids = np.zeros(0, np.int64)
        self._others: dict[int, Ints] = {}

    def rows(self) -> Ints:
        return np.vstack([self._words, *(self._others[key] for key in sorted(self._others))])

    def add_words(self) -> bool:
        """Returns whether there are frequencies enough to tell that a word is unknown."""
        counts, lemmas, _, meaningful = self._known
        corpus, listed = sum(counts.values()), listed_frequencies(self.language, _RAREST_SHARE)
        whole = max(corpus, _FULL_CORPUS) if listed else corpus
        counted = {word: count / whole for word, count in counts.items() if count}
        unlisted = dict.fromkeys(filterfalse(listed.__contains__, lemmas), 0.0)
        words, self._ids, shares = self._count_tokens([listed, counted, unlisted])
        shares /= shares.sum() or 1
        has_frequencies = bool(listed) or corpus >= _LEAST_CORPUS
        self._words = rows = np.zeros((len(words), ENTRY_WIDTH), np.int64)
        rows[:, ID], rows[:, STEM] = self._ids, self._stems(words)
        families = np.unique(rows[:, STEM], return_inverse=True)[1]
        pooled = np.maximum(np.bincount(families, shares)[families], _RAREST_SHARE)
        if has_frequencies and not self.language.function_words:
            says_much = np.isin(rows[:, STEM], self._stems(list(meaningful)))
            least = np.where(says_much, SURELY_FUNCTION_SHARE, _FUNCTION_WORD_SHARE)
            rows[pooled >= least, KIND] = fact.FUNCTION
        rows[:, RARITY] = np.rint(fact.RAREST * np.log(pooled) / np.log(_RAREST_SHARE))
        self._add_negative_forms(words, shares)
        self._add_separable_verbs(words)
        names = [word for word, (relation, _) in self._roots.items() if relation == "name"]
        rows[np.isin(self._ids, word_ids(names)), FLAGS] = fact.IS_NAME | fact.IS_PROPER
        if self.language.code != "en":
            self._add_english_words(shares)
        return has_frequencies

    def _count_tokens(self, lists: list[Mapping[str, float]]) -> tuple[list[str], Ints, Floats]:
        """Read listed words as texts are read, so that `don't` counts towards `don` and `t`."""
        words = Batch(list(chain(*lists)), normalize=False)
        tokens = scan(words, self.characters, self.point)
        shares = np.array(list(chain(*(listed.values() for listed in lists))))
        kept = np.flatnonzero(tokens.facts[:, KIND] == fact.CONTENT)
        ids, firsts, places = np.unique(tokens.facts[kept, ID], True, True)
        totals = np.bincount(places, shares.repeat(np.diff(tokens.offsets))[kept])
        return spell(tokens, kept[firsts]), ids, totals.astype(float)

    def _stems(self, words: list[str]) -> Ints:
        roots = list(map(self._known.lemmas.get, words, words))
        roots = morphology.usual_spellings(roots, self.language)
        stems, listed = morphology.snowball_stems(roots, self.language), self._roots
        if self._whole_lemmas:
            stems = [
                f"{root} family"
                if len(stem) <= _LONGEST_AMBIGUOUS_STEM and root in self._whole_lemmas
                else stem
                for root, stem in zip(roots, stems, strict=True)
            ]
        for place, root in enumerate(roots if listed else ()):
            relation, other = listed.get(words[place]) or listed.get(root, ("", ""))
            stems[place] = f"{other} family" if relation == "family" else stems[place]
        return word_ids(stems)

    def _add_negative_forms(self, words: list[str], shares: Floats) -> None:
        found = morphology.positive_forms(words, self.language)
        bases = {
            place: base
            for place, base in zip(found, self._places(list(found.values())).tolist(), strict=True)
            if base >= 0 and shares[base] >= _RAREST_BASE * shares[place]
        }
        negating = ([word, base] for word, (how, base) in self._roots.items() if how == "negates")
        listed = self._places(list(chain(*negating))).reshape(-1, 2)
        bases |= dict(listed[listed.min(axis=1) >= 0].tolist())
        self._words[list(bases), FLAGS] = fact.HAS_NEGATIVE_AFFIX
        self._words[list(bases), VALUE] = self._words[list(bases.values()), ID]

    def _add_separable_verbs(self, words: list[str]) -> None:
        """An infinitive such as "auszuschalten" shows that a prefix parts from its verb."""
        if not self.language.separable_form:
            return
        found = re.findall(f"^{self.language.separable_form}$", "\n".join(words), re.MULTILINE)
        self._flag({prefix for prefix, _ in found}, fact.IS_SEPARABLE)
        spellings = [text for prefix, verb in found for text in (prefix, verb, prefix + verb)]
        for prefix, verb, whole in word_ids(spellings).reshape(-1, 3).tolist():
            if self._row(verb)[STEM] and self._row(whole)[STEM]:
                row = self._row(separable_key(prefix, self._row(verb)[STEM]))
                row[STEM], row[RARITY] = self._row(whole)[[STEM, RARITY]]

    def _add_english_words(self, shares: Floats) -> None:
        """Frequency lists are full of English, but in a translation it is untranslated text."""
        english = listed_frequencies(language_facts("en"), _COMMON_ENGLISH)
        words = [word for word in english if len(word) > 2 and word.isalpha()]
        own = dict(zip(words, np.append(shares, 0)[self._places(words)].tolist(), strict=True))
        words = [word for word in words if english[word] > _FOREIGN_RATIO * own[word]]
        for key, stem in zip(word_ids(words).tolist(), self._stems(words).tolist(), strict=True):
            row = self._row(key)
            row[STEM], row[RARITY] = stem, row[RARITY] or fact.RAREST
            row[FLAGS] |= fact.IS_UNKNOWN

    def add_word_classes(self) -> None:
        language = self.language
        calendar = numbers.calendar_words(language.code) - language.function_words
        for row in self._entries(calendar, 1):
            row[FLAGS] |= fact.IS_NAME | fact.IS_PROPER * (row[KIND] == fact.CONTENT)
        for row in self._entries(language.function_words):
            self._close(row, fact.FUNCTION)
        for forms in map(str.split, language.pronouns):
            for row in self._entries(forms):
                self._close(row, fact.FUNCTION)
                row[STEM], row[FLAGS] = self.ids(forms[0])[0], fact.IS_PRONOUN
        negations = language.negations - language.not_negations | language.near_negations
        for row in self._entries(negations):
            self._close(row, fact.NEGATION)
        self._entries(language.not_negations)
        self._flag(language.orienting_words, fact.ORIENTS)
        self._flag(language.agent_markers, fact.MARKS_AGENT)
        self._flag(language.lone_negations, fact.IS_LONE_NEGATION)
        self._flag(language.negations & language_facts("mul").before_numbers, fact.IS_NUMBER_LABEL)
        opposed = self._stems([word for pair in language.antonyms for word in pair.split("/")])
        self._words[np.isin(self._words[:, STEM], opposed), FLAGS] |= fact.HAS_OPPOSITE
        # A function word shares its stem with function words only: "being" is no form of "bee".
        self._words[self._words[:, KIND] != fact.CONTENT, STEM] ^= 1

    def add_numbers(self) -> None:
        words = numbers.number_words(self.language.code)
        fractions = [*"¼½¾", *map(chr, _FRACTION_BLOCK)]
        cardinals = {sign: unicodedata.numeric(sign) for sign in fractions} | words.cardinals
        for values, flags in ((words.ordinals, fact.IS_ORDINAL), (cardinals, 0)):
            for word, value in values.items():
                for row in self._entries([word]):
                    row[FLAGS] = row[FLAGS] & ~(fact.IS_ORDINAL | fact.HAS_NEGATIVE_AFFIX)
                    row[FLAGS] |= fact.HAS_VALUE | flags
                    row[VALUE] = fact.to_bits(value)
        self._entries(self.language.not_numbers)
        self._flag(words.minus | self.language.minus_words, fact.IS_MINUS)
        self._flag(words.point | self.language.point_words, fact.IS_POINT)
        self._flag(self.language.number_joiners, fact.IS_AND)
        self._flag(self.language.ordinal_suffixes, fact.IS_ORDINAL_SUFFIX)
        self._flag(self.language.rough_words, fact.IS_ROUGH)
        self._flag(self.language.morning_words, fact.IS_MORNING)
        self._flag(self.language.afternoon_words, fact.IS_AFTERNOON)

    def add_measures(self) -> None:
        for name, symbol in numbers.unit_words(self.language.code).items():
            for row in self._entries([name], 8 if self.language.by_character else 1):
                row[FLAGS] |= fact.IS_UNIT
                if symbol != name:
                    stem = self._entries([symbol])[0][STEM]
                    self._words[self._words[:, STEM] == row[STEM], STEM] = row[STEM] = stem
        self._flag(self.language.units, fact.IS_UNIT)
        if self._known.has_all_forms:  # The CLDR has a unit in only a few of its cases.
            stems = self._words[self._words[:, FLAGS] & fact.IS_UNIT != 0, STEM]
            self._words[np.isin(self._words[:, STEM], stems), FLAGS] |= fact.IS_UNIT
        self._flag(self.language.rate_words, fact.IS_RATE)
        self._flag([*"$£¥", *map(chr, _CURRENCY_BLOCK)], fact.IS_CURRENCY)
        for letter, value in _MAGNITUDE_LETTERS.items():
            (row,) = self._entries([letter])
            row[FLAGS] |= fact.IS_MAGNITUDE
            row[VALUE] = fact.to_bits(value)

    def add_phrase(self, old: list[int], new: list[int]) -> Ints:
        """Have these tokens read as one or two others. Returns the phrase's entry."""
        *beginnings, key = accumulate(old, pair_id)
        for beginning in beginnings:
            self._row(beginning)[FLAGS] |= fact.BEGINS_PHRASE
        row = self._row(key)
        row[FLAGS] |= fact.IS_PHRASE
        row[FIRST_WORD:] = [*(new or [key]), 0][:2]
        return row

    def ids(self, phrase: str) -> list[int]:
        """The ids of a phrase's tokens, each of which gets an entry."""
        tokens = scan(Batch([phrase]), self.characters, self.point)
        words = spell(tokens, np.arange(len(tokens.facts)))
        for word, (key, kind) in zip(words, tokens.facts[:, [ID, KIND]].tolist(), strict=True):
            if not (row := self._row(key))[STEM]:
                row[STEM], row[KIND], row[RARITY] = self._stems([word])[0], kind, fact.UNCOUNTED
        ids: list[int] = tokens.facts[:, ID].tolist()
        return ids

    def _entries(self, phrases: Iterable[str], longest: int = 8) -> list[Ints]:
        """The entry of each word. A phrase of up to `longest` tokens becomes one term."""
        rows = []
        for ids in map(self.ids, sorted(phrases)):
            if len(ids) == 1:
                rows.append(self._row(ids[0]))
            elif 1 < len(ids) <= longest:
                rows.append(row := self.add_phrase(ids, []))
                row[STEM], row[RARITY] = row[ID], max(self._row(key)[RARITY] for key in ids)
        return rows

    def _flag(self, phrases: Iterable[str], flag: int) -> None:
        for row in self._entries(phrases):
            row[FLAGS] |= flag

    def _close(self, row: Ints, kind: int) -> None:
        """Put a word in a closed class."""
        row[KIND], row[RARITY] = kind, min(row[RARITY], _RAREST_CLOSED_CLASS)
        row[FLAGS] &= ~(fact.HAS_NEGATIVE_AFFIX | fact.IS_NAME | fact.IS_PROPER)

    def _places(self, words: list[str]) -> Ints:
        """Each word's row among the frequent ones, or -1."""
        ids = word_ids(words)
        places = self._ids.searchsorted(ids)
        return np.where(np.append(self._ids, 0)[places] == ids, places, -1)

    def _row(self, key: int) -> Ints:
        place = self._ids.searchsorted(key)
        if place < len(self._words) and self._ids[place] == key:
            row: Ints = self._words[place]
            return row
        return self._others.setdefault(key, np.array([key] + [0] * (ENTRY_WIDTH - 1)))
