"""Which terms are names."""

from paraeval.arrays import IntMatrix
from paraeval.runtime.kernels import leaf_kernel
from paraeval.terms import facts as fact
from paraeval.terms.facts import CONTENT, FLAGS, KIND, RARITY

_RARE = 800
_SHORTEST_HEADLINE = 4


@leaf_kernel
def mark_names(facts: IntMatrix, first: int, end: int, capitalises_nouns: bool) -> None:
    """A capital marks a name unless something else explains it.

    It may begin a sentence, if the word is not rare. The language may capitalise all its nouns, and
    then only acronyms count. Or the text may be a headline, with a capital on every content word.
    """
    words = capitals = 0
    for term in range(first, end):
        is_word = facts[term, KIND] == CONTENT
        words += is_word
        capitals += is_word & (facts[term, FLAGS] & fact.IS_CAPITALISED != 0)
    if capitals == words >= _SHORTEST_HEADLINE:
        return
    telling = fact.HAS_INNER_CAPITAL if capitalises_nouns else fact.IS_CAPITALISED
    for term in range(first, end):
        flags = facts[term, FLAGS]
        is_explained = (flags & fact.BEGINS_SENTENCE != 0) & (facts[term, RARITY] < _RARE)
        is_name = (facts[term, KIND] == CONTENT) & (flags & telling != 0) & (not is_explained)
        facts[term, FLAGS] |= fact.IS_NAME * is_name
