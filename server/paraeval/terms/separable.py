"""Verbs whose prefix stands at the end of the clause, as in German "schaltet das Gerät aus"."""

from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import kernel, leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.characters import NEWLINE, PAUSE, STOP
from paraeval.terms.facts import FLAGS, ID, KIND, RARITY, STEM
from paraeval.text.hashing import KEY, find_slot, pair_id

_ENDS_CLAUSE = 1 << STOP | 1 << PAUSE | 1 << NEWLINE
_LONGEST_CLAUSE = 25


@kernel
def separable_key(prefix: int, stem: int) -> int:
    """Where the lexicon has the whole verb. A stem's last bit only marks a function word."""
    return pair_id(prefix, stem | 1)


@leaf_kernel
def join_separable_verbs(entries: IntMatrix, facts: IntMatrix, first: int, end: int) -> None:
    """Give the first verb of each such clause the stem of the whole verb."""
    sentence = clause = first
    for term in range(first, end):
        flags, previous = facts[term, FLAGS], max(term - 1, first)
        # The stop in "am 3. Mai" ends no sentence.
        if flags & fact.BEGINS_SENTENCE and facts[previous, KIND] != fact.NUMBER:
            sentence = term
        is_last = term + 1 == end or flags & _ENDS_CLAUSE != 0
        if flags & fact.IS_SEPARABLE and (is_last or facts[term + 1, FLAGS] & fact.IS_AND):
            # A list or a clause of its own may stand between the two parts.
            if not _join(entries, facts, clause, term):
                _join(entries, facts, sentence, term)
            sentence = clause = term + 1
        elif is_last:
            clause = term + 1


@leaf_kernel
def _join(entries: IntMatrix, facts: IntMatrix, start: int, prefix: int) -> bool:
    keys = entries[:, KEY]
    for term in range(max(start, prefix - _LONGEST_CLAUSE), prefix):
        slot = find_slot(keys, keys, separable_key(facts[prefix, ID], facts[term, STEM]))
        if keys[slot] and facts[term, FLAGS] & (fact.IS_LOWER_CASE | fact.BEGINS_SENTENCE):
            facts[term, STEM], facts[term, RARITY] = entries[slot, STEM], entries[slot, RARITY]
            facts[term, KIND], facts[prefix, KIND] = fact.CONTENT, fact.FUNCTION
            return True
    return False
