"""Summaries' claims, each set beside its evidence and aligned with it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.metrics.support.faithfulness.passages import Found, Source, find_evidence
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.support.recognisers.features import Read
from paraeval.metrics.support.recognisers.recogniser import Pairs
from paraeval.metrics.support.recognisers.support import Support
from paraeval.text.batch import Batch
from paraeval.text.claims import unwrapped

Spans = list[tuple[int, int]]


class Statement(NamedTuple):
    """A claim, and the source that it is about."""

    text: str
    source: Source


class Cases(NamedTuple):
    """Claim `i` is judged against premise `i`, which is its evidence joined into one text."""

    claims: Batch
    premises: Batch
    found: list[Found]
    read_claims: Read
    read_premises: Read
    support: Support
    """An entry for each term of each claim."""
    in_source: Bools  # [terms], whether the source has the term anywhere

    @property
    def pairs(self) -> Pairs:
        places: Ints = np.arange(len(self.found))
        return Pairs(places, places)


def statements(summary: str, spans: Spans, source: Source) -> list[Statement]:
    """Marks of emphasis become spaces, so every character keeps its place in its claim."""
    text = unwrapped(summary).replace("*", " ")
    return [Statement(text[start:end], source) for start, end in spans]


def build_cases(aligner: Aligner, stated: Sequence[Statement]) -> Cases:
    claims = Batch([each.text for each in stated], normalize=False)
    read_claims = aligner.prepare(claims)
    facts, offsets, _, _ = read_claims.aligned.terms
    found = [
        find_evidence(each.source, facts[start:end])
        for each, (start, end) in zip(stated, pairwise(offsets.tolist()), strict=True)
    ]
    joined = [
        " ".join(each.source.text[start:end] for start, end in own.spans)
        for each, own in zip(stated, found, strict=True)
    ]
    premises = Batch(joined, normalize=False)
    read_premises, places = aligner.prepare(premises), np.arange(len(stated))
    support = aligner.support(read_premises, read_claims, Pairs(places, places))
    in_source = np.concatenate([each.has_stem for each in found])
    return Cases(claims, premises, found, read_claims, read_premises, support, in_source)
