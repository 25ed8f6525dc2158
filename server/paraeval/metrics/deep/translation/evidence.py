"""One pair's judged tokens, as the words, matches and likely errors of an explanation."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.contract import Evidence
from paraeval.metrics.deep.translation.encoding import Seen
from paraeval.metrics.deep.translation.head import Judgement
from paraeval.metrics.deep.translation.lexical import Lexical
from paraeval.text.spans import span_of
from paraeval_client.results.scores import ErrorSpan, Match, WordCredit

_LIKELY_OMISSION = 0.3
"""Raters mark no omissions, so no threshold can be fitted for these."""
_NOTES = {"hypothesis": "likely error", "reference": "likely omission"}


class Judged(NamedTuple):
    """One piece of a pair."""

    seen: Seen
    lexical: Lexical
    verdict: Judgement


class Words(NamedTuple):
    """One text's words and punctuation marks."""

    spans: Ints  # [words, 2]
    of_tokens: Ints  # [tokens], the word of each
    weights: Floats
    credits: Floats
    risks: Floats
    """The chance that a rater would mark each."""
    gravities: Floats
    """The chance that the error would then be major."""
    flags: Bools


def explain_pair(
    pair: tuple[str, str], pieces: list[Judged], index: int, threshold: float
) -> Evidence:
    """The products of weight and credit add up to each side's precision or recall."""
    pieces = sorted(pieces, key=lambda piece: piece.seen.order)
    sides = _words(pair[0], pieces, 0, threshold), _words(pair[1], pieces, 1, _LIKELY_OMISSION)
    credits: list[WordCredit] = []
    errors: list[ErrorSpan] = []
    for text, side, words in zip(pair, _NOTES, sides, strict=True):
        credits += _credits(text, side, words, index)
        errors += _errors(text, side, words, index)
    matches = _matches(pair, sides[0], sides[1], _partners(pieces), index)
    return Evidence(list(matches), credits, errors)


def _credits(text: str, side: str, words: Words, index: int) -> Iterator[WordCredit]:
    columns = (each.tolist() for each in (words.spans, words.weights, words.credits, words.flags))
    for span, weight, credit, is_flagged in zip(*columns, strict=True):
        notes = [_NOTES[side]] if is_flagged else []
        yield WordCredit(span_of(text, span), side, index, weight, credit, notes)


def _errors(text: str, side: str, words: Words, index: int) -> Iterator[ErrorSpan]:
    """Flagged words that follow one another make one span."""
    edges = np.flatnonzero(np.diff(words.flags, prepend=False, append=False))
    for first, end in edges.reshape(-1, 2):
        span = span_of(text, (int(words.spans[first, 0]), int(words.spans[end - 1, 1])))
        risks = words.risks[first:end]
        is_major = np.average(words.gravities[first:end], weights=risks) >= 0.5
        yield ErrorSpan(span, side, index, float(risks.mean()), "major" if is_major else "minor")


def _words(text: str, pieces: list[Judged], side: int, threshold: float) -> Words:
    """Tokens of one term make one word. `pieces` are in order, and `side` is 0 or 1."""
    by_piece = (
        [column[seen.sides[side]] for column in (seen.spans, *verdict[:4])]
        for seen, _, verdict in pieces
    )
    spans, weights, faults, *odds = map(np.concatenate, zip(*by_piece, strict=True))
    terms = pieces[0].lexical.reference if side else pieces[0].lexical.hypothesis
    of_tokens, word_spans = _join_tokens(text, spans, terms.spans)
    total, lost = np.bincount(of_tokens, weights), np.bincount(of_tokens, weights * faults)
    risks, gravities = (
        np.bincount(of_tokens, (1 + np.tanh(each / 2)) / 2) / np.bincount(of_tokens)
        for each in odds
    )
    shares, credits = total / total.sum(), 1 - lost / total
    return Words(word_spans, of_tokens, shares, credits, risks, gravities, risks >= threshold)


def _join_tokens(text: str, tokens: Ints, terms: Ints) -> tuple[Ints, Ints]:
    """Return each token's word, and the words' spans. A lone space joins the token after it."""
    is_inside = np.zeros(len(text) + 1, bool)
    for start, end in terms.tolist():
        is_inside[start + 1 : end] = True
    of_tokens, words, is_open = [], list[list[int]](), False
    for start, end in tokens.tolist():
        start = end - len(text[start:end].lstrip())
        if is_open:
            words[-1] = [start, end]
        elif words and start < end and (start < words[-1][1] or is_inside[start]):
            words[-1][1] = max(end, words[-1][1])
        else:
            words.append([start, end])
        is_open = words[-1][0] == words[-1][1]
        of_tokens.append(len(words) - 1)
    return np.array(of_tokens), np.array(words)


def _partners(pieces: list[Judged]) -> Ints:
    """For each token of the hypothesis, its partner's place in the whole reference, or -1."""
    found, before = [], 0
    for seen, _, _ in pieces:
        own = seen.partners[seen.sides[0]]
        found.append(np.where(own < 0, -1, own + before))
        before += len(seen.spans) - seen.hypothesis_tokens
    return np.concatenate(found)


def _matches(
    pair: tuple[str, str], own: Words, other: Words, partners: Ints, index: int
) -> Iterator[Match]:
    """A word is matched with what most of its tokens chose, unless it is a likely error."""
    chosen = np.where(partners < 0, -1, other.of_tokens[partners]).tolist()
    for word, tokens in groupby(range(len(chosen)), own.of_tokens.tolist().__getitem__):
        choices = [chosen[token] for token in tokens]
        partner = max(choices, key=choices.count)
        left = span_of(pair[0], own.spans[word].tolist())
        right = span_of(pair[1], other.spans[partner].tolist())
        if partner >= 0 and not own.flags[word] and left.text and right.text:
            tier = "literal" if left.text.casefold() == right.text.casefold() else "contextual"
            yield Match(tier, left, right, index, float(own.credits[word]))
