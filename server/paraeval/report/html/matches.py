"""An explanation's matches, in the compact form that `scripts/marks.js` reads."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from statistics import fmean

from paraeval_client.results.scores import Explanation, Span

TIERS = {
    "literal": ("same words", "The same words."),
    "variant": ("variant", "Another form of the word."),
    "similar": ("similar", "A similar spelling."),
    "word": ("word paraphrase", "A paraphrase with a single word on at least one side."),
    "phrase": ("phrase paraphrase", "A paraphrase with several words on both sides."),
    "contextual": ("alike in context", "Another word that a model reads alike in its context."),
}
"""Each tier's title and meaning."""
_TIER_NUMBERS = {tier: number for number, tier in enumerate(TIERS)}


def packed_matches(explanation: Explanation, index: int) -> list[int]:
    """Seven numbers for each match with one reference.

    They are its tier's place in `TIERS`, and then for the hypothesis and for the reference, its
    start, its length and the credit of its words there in hundredths.
    """
    places = _places(explanation.hypothesis), _places(explanation.references[index])
    words = (word for word in explanation.words if word.reference_index == index)
    credit_at = {word.span.start: word.credit for word in words if word.side == "reference"}
    packed = []
    for match in explanation.matches:
        if match.reference_index == index and match.hypothesis.text and match.reference.text:
            left, right = match.hypothesis, match.reference
            earned = [credit_at[at] for at in range(right.start, right.end) if at in credit_at]
            credits = match.credit, fmean(earned or [match.credit])
            packed.append(_TIER_NUMBERS[match.tier])
            for own, span, credit in zip(places, (left, right), credits, strict=True):
                packed += [own[span.start], own[span.end] - own[span.start], round(100 * credit)]
    return packed


def packed_spans(text: str, spans: Iterable[Span]) -> list[dict[str, int]]:
    places = _places(text)
    return [{"start": places[span.start], "end": places[span.end]} for span in spans]


def tiers_in(packed: Iterable[Sequence[int]]) -> list[str]:
    """The tiers that occur, which are all that a legend needs."""
    numbers = {number for matches in packed for number in matches[::7]}
    return [tier for tier, number in _TIER_NUMBERS.items() if number in numbers]


def _places(text: str) -> Sequence[int]:
    """Where each character begins for JavaScript, which counts those such as emoji twice."""
    if max(text, default="") <= "\uffff":
        return range(len(text) + 1)
    return list(accumulate((1 + (letter > "\uffff") for letter in text), initial=0))
