"""Terms: a text's tokens with contractions spelt out, numbers evaluated, and facts looked up."""

import numpy as np

from paraeval.arrays import Bools, IntMatrix, Ints
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.clock import read_times
from paraeval.terms.facts import END, FIRST, FLAGS, ID, KIND, LAST, NEGATION, RARITY, STEM, VALUE
from paraeval.terms.lexicon import FIRST_WORD, SECOND_WORD, Lexicon, describe_unknown
from paraeval.terms.names import mark_names
from paraeval.terms.numbers import join_numbers
from paraeval.terms.scanning import Terms, scan
from paraeval.terms.separable import join_separable_verbs
from paraeval.text.batch import Batch
from paraeval.text.hashing import AHEAD, KEY, extend, find_slot, pair_id, prefetch_slot
from paraeval.text.sentences import Split, mark_sentences

_NEGATION_RARITY = 400
_LONGEST_FUNCTION_WORD, _LONGEST_WORD = 2, 40
_RARITY_PER_LETTER = 70
_IN_A_PHRASE = fact.BEGINS_PHRASE | fact.IS_PHRASE
_AT_FIRST = fact.CASE | fact.BEGINS_SENTENCE | fact.IS_CURRENCY


def read_terms(batch: Batch, lexicon: Lexicon, split: Split) -> Terms:
    tokens = scan(batch, lexicon.characters, lexicon.decimal_point)
    begins = mark_sentences(batch, tokens.words(), split)
    slots, unknown = _look_up(lexicon.entries, tokens.facts, begins, lexicon.has_frequencies)
    if len(unknown):
        describe_unknown(lexicon, tokens, unknown)
    capitalises_nouns = lexicon.language.capitalises_nouns
    facts, offsets = _make_terms(lexicon.entries, *tokens[:2], slots, capitalises_nouns)
    return Terms(facts, offsets, tokens.characters, tokens.marks)


@kernel
def _look_up(
    entries: IntMatrix, tokens: IntMatrix, begins: Bools, has_frequencies: bool
) -> tuple[Ints, Ints]:
    """Fill in the tokens' facts. Returns each one's slot, and the words that have no entry."""
    slots, unknown = np.empty(len(tokens), np.int64), np.empty(len(tokens), np.int64)
    keys, count = entries[:, KEY], 0
    for token in range(len(tokens)):
        if token + AHEAD < len(tokens):
            prefetch_slot(entries, tokens[token + AHEAD, ID])
        slot = slots[token] = find_slot(keys, keys, tokens[token, ID])
        tokens[token, FLAGS] |= fact.BEGINS_SENTENCE * begins[token]
        if entries[slot, STEM] and tokens[token, KIND] != fact.NUMBER:
            _take_entry(entries, slot, tokens, token)
        else:
            _guess(tokens, token, has_frequencies)
            unknown[count] = token
            is_spaced = not tokens[token, FLAGS] & fact.IS_UNSPACED
            count += tokens[token, KIND] == fact.CONTENT and is_spaced
    return slots, unknown[:count]


@leaf_kernel
def _take_entry(entries: IntMatrix, slot: int, facts: IntMatrix, row: int) -> None:
    facts[row, ID], facts[row, STEM] = entries[slot, KEY], entries[slot, STEM]
    facts[row, KIND], facts[row, RARITY] = entries[slot, KIND], entries[slot, RARITY]
    facts[row, VALUE] = entries[slot, VALUE]
    facts[row, FLAGS] |= entries[slot, FLAGS]


@leaf_kernel
def _guess(tokens: IntMatrix, token: int, has_frequencies: bool) -> None:
    """A word that a frequency list lacks is rare. Without a list, short words are common."""
    tokens[token, STEM], tokens[token, RARITY] = tokens[token, ID], fact.RAREST
    letters = tokens[token, LAST] - tokens[token, FIRST]
    if tokens[token, KIND] != fact.CONTENT or tokens[token, FLAGS] & fact.IS_UNSPACED:
        tokens[token, RARITY] = fact.UNCOUNTED
    elif has_frequencies or letters > _LONGEST_WORD:
        tokens[token, FLAGS] |= fact.IS_UNKNOWN
    else:
        tokens[token, RARITY] = min(fact.RARE, _RARITY_PER_LETTER * (letters + 3))
        if letters <= _LONGEST_FUNCTION_WORD:
            tokens[token, KIND] = fact.FUNCTION


@kernel
def _make_terms(
    entries: IntMatrix, tokens: IntMatrix, texts: Ints, slots: Ints, capitalises_nouns: bool
) -> tuple[IntMatrix, Ints]:
    most_terms = len(tokens)
    for token in range(len(tokens)):
        most_terms += tokens[token, FLAGS] & (_IN_A_PHRASE | fact.HAS_NEGATIVE_AFFIX) != 0
    facts, offsets = np.empty((most_terms, fact.FACTS), np.int64), np.zeros_like(texts)
    for text in range(len(texts) - 1):
        first = offsets[text]
        end = _rewrite(entries, tokens, slots, texts[text], texts[text + 1], facts, first)
        end = offsets[text + 1] = join_numbers(facts, first, read_times(facts, first, end))
        join_separable_verbs(entries, facts, first, end)
        mark_names(facts, first, end, capitalises_nouns)
    return facts[: offsets[len(texts) - 1]], offsets


@leaf_kernel
def _rewrite(
    entries: IntMatrix,
    tokens: IntMatrix,
    slots: Ints,
    first: int,
    end: int,
    facts: IntMatrix,
    count: int,
) -> int:
    """Write the terms for one text's tokens from row `count` on, and return the row after them."""
    keys, token = entries[:, KEY], first
    while token < end:
        slot, last, may_be_phrase = slots[token], token, tokens[token, FLAGS] & _IN_A_PHRASE
        if may_be_phrase:
            slot, last = _longest_phrase(entries, tokens, slot, token, end)
        for column in range(fact.FACTS):
            facts[count, column] = tokens[token, column]
        second = 0
        if may_be_phrase and entries[slot, FLAGS] & fact.IS_PHRASE:
            facts[count, END], facts[count, LAST] = tokens[last, END], tokens[last, LAST]
            facts[count, FLAGS] &= _AT_FIRST
            facts[count, FLAGS] |= tokens[last, FLAGS] & fact.MARKS | fact.IS_REWRITTEN
            _take_entry(entries, find_slot(keys, keys, entries[slot, FIRST_WORD]), facts, count)
            second = entries[slot, SECOND_WORD]
        elif tokens[token, FLAGS] & fact.HAS_NEGATIVE_AFFIX:  # "Unable" is read as "not able".
            second = tokens[token, VALUE]
            facts[count, STEM] = extend(tokens[token, STEM], NEGATION)
            facts[count, KIND], facts[count, RARITY] = NEGATION, _NEGATION_RARITY
            follows_word = token > first and not tokens[token - 1, FLAGS] & fact.HAS_NEGATIVE_AFFIX
            if follows_word and facts[count - 1, KIND] == NEGATION:  # "Not illegal" is legal.
                facts[count - 1, KIND] = facts[count, KIND] = fact.FUNCTION
        elif _is_lone_negation(tokens, first, token, end):
            facts[count, KIND] = NEGATION
        if second:
            count += 1
            fact.copy_row(facts, count - 1, count)
            facts[count, FLAGS] = facts[count, FLAGS] & fact.MARKS | fact.IS_REWRITTEN
            facts[count - 1, FLAGS] &= ~fact.MARKS
            _take_entry(entries, find_slot(keys, keys, second), facts, count)
        token, count = last + 1, count + 1
    return count


@leaf_kernel
def _longest_phrase(
    entries: IntMatrix, tokens: IntMatrix, slot: int, first: int, end: int
) -> tuple[int, int]:
    """Return the slot and the last token of the longest phrase from here, or this token's."""
    keys, key, found, last, token = entries[:, KEY], tokens[first, ID], slot, first, first + 1
    while entries[slot, FLAGS] & fact.BEGINS_PHRASE and token < end:
        key = pair_id(key, tokens[token, ID])
        slot = np.int64(find_slot(keys, keys, key))  # type: ignore[assignment]
        if entries[slot, FLAGS] & fact.IS_PHRASE:
            found, last = slot, token
        token += 1
    return found, last


@leaf_kernel
def _is_lone_negation(tokens: IntMatrix, first: int, token: int, end: int) -> bool:
    if not tokens[token, FLAGS] & fact.IS_LONE_NEGATION:
        return False
    is_opening = token == first or tokens[token - 1, LAST] < tokens[token, FIRST]
    return is_opening and (token + 1 == end or tokens[token, LAST] < tokens[token + 1, FIRST])
