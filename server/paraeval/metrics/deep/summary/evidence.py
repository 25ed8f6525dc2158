"""A judged text, as the units and word credits of an explanation."""

from collections.abc import Iterator
from itertools import groupby

from paraeval.metrics.deep.summary.inference import evidence_for
from paraeval.metrics.deep.summary.words import Side, Text
from paraeval_client.results.scores import Claim, Span, WordCredit

_CONVEYED = 0.5
"""The least credit of a unit or a word that counts as conveyed."""


def judged_claims(side: Side, other: Text, name: str, index: int) -> Iterator[Claim]:
    """`name` is `hypothesis` or `reference`, and `index` is the reference's."""
    for sentence in side.text.sentences:
        words = side.text.words(sentence)
        credit = float(side.weights[words] @ side.credits[words] / side.weights[words].sum())
        yield Claim(
            _span(side.text, words),
            name,
            index,
            "supported" if credit >= _CONVEYED else "unsupported",
            credit,
            [_span(other, other.words(each)) for each in evidence_for(side, sentence, other)],
            list(_missing(side, words)),
        )


def word_credits(side: Side, name: str, index: int) -> Iterator[WordCredit]:
    """The products of weight and credit add up to the side's precision or recall."""
    shares = (side.weights / side.weights.sum()).tolist()
    for word, (share, credit) in enumerate(zip(shares, side.credits.tolist(), strict=True)):
        yield WordCredit(_span(side.text, slice(word, word + 1)), name, index, share, credit, [])


def _missing(side: Side, words: slice) -> Iterator[Span]:
    """The runs of words that were not conveyed, unless they are function words alone."""
    places = range(words.start, words.stop)
    for is_conveyed, group in groupby(places, lambda word: side.credits[word] >= _CONVEYED):
        run = list(group)
        if not is_conveyed and not side.is_function[run].all():
            yield _span(side.text, slice(run[0], run[-1] + 1))


def _span(text: Text, words: slice) -> Span:
    place = text.characters(words)
    return Span(place.start, place.stop, text.whole[place])
