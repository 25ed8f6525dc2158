"""What the default recogniser measures in a pair.

Model files name these features, so a definition must not change: add a new name instead. One that
is dropped needs a line in `STAND_INS`.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.alignment.aligner import Prepared, prepare
from paraeval.alignment.matches import (
    ANTONYM,
    LITERAL,
    PARAPHRASE,
    REACH,
    RELATED,
    UNMATCHED,
    VARIANT,
)
from paraeval.arrays import Bools, Floats, Ints
from paraeval.languages import language_facts
from paraeval.metrics.support.recognisers.recogniser import Pairs, sizes
from paraeval.metrics.support.recognisers.support import (
    NEGATED,
    OTHER_NUMBER,
    SWAPPED,
    Support,
    information,
)
from paraeval.tables.format import Table
from paraeval.terms.facts import CONTENT, FLAGS, ID, IS_NAME, KIND, NEGATION, NUMBER
from paraeval.text.batch import Batch
from paraeval.text.words import spelling_ids

FOR, AGAINST, EITHER = (0, np.inf), (-np.inf, 0), (-np.inf, np.inf)
WELL_AGAINST, SLIGHTLY_FOR = (-np.inf, -1), (0, 0.25)
FEATURES = {
    "same_words": FOR,
    "paraphrases": FOR,
    "complete": FOR,
    "verbatim": FOR,
    "shared_words": FOR,
    "paraphrased_words": SLIGHTLY_FOR,
    "missing_information": AGAINST,
    "missing_phrase": AGAINST,
    "missing_end": AGAINST,
    "missing_names": AGAINST,
    "missing_number": AGAINST,
    "missing_negation": AGAINST,
    "conflict": WELL_AGAINST,
    "other_number": AGAINST,
    "negated": AGAINST,
    "antonym": WELL_AGAINST,
    "swapped": WELL_AGAINST,
    "hedged": AGAINST,
    "scattered": AGAINST,
    "text_length": EITHER,
}
"""The bounds of each one's weight, so that no data set's quirk can make a conflict harmless, or
make loose matches worth more than the same words."""
STAND_INS = {
    "rouge1": {"bias": 0.15, "same_words": 0.83},
    "rouge2": {"bias": 0.14, "same_words": 0.86, "scattered": -0.16, "text_length": -0.16},
    "rougeL": {"bias": 0.2, "same_words": 0.76, "scattered": -0.13},
    "cosine": {"bias": 0.39, "same_words": 0.76, "paraphrases": 0.51, "text_length": -0.3},
}
"""Features that older models weigh, as the sums of today's that come closest on RTE's pairs."""

_MOST_COUNTED = 10
LIGHT = 0.46
"""A word as common as "made" or "people" is often just wording, so its absence leaves no gap."""


class Read(NamedTuple):
    """A batch's terms, and what the features need to know about them."""

    aligned: Prepared
    offsets: Ints  # [texts + 1]
    weights: Floats  # [terms]
    names: Bools  # [terms]
    hedged: Bools  # [terms + 1], whether a word such as "may" or "denied" stands just before


def read(batch: Batch, table: Table | None, language: str) -> Read:
    aligned = batch.shared(prepare, table, language, "auto")
    facts, offsets, _, _ = aligned.terms
    names = facts[:, FLAGS] & IS_NAME != 0
    hedged = np.append(_follow(np.isin(facts[:, ID], _hedges()), offsets), False)
    return Read(aligned, offsets, information(facts), names, hedged)


@functools.cache
def _hedges() -> Ints:
    return spelling_ids(list(language_facts("en").hedges))


def _follow(marked: Bools, offsets: Ints) -> Bools:
    """Return [terms]: whether a marked term of the same text stands within `REACH` before each."""
    counts = np.append(0, marked.cumsum())
    reach = np.maximum(np.arange(len(marked)) - REACH, offsets[:-1].repeat(np.diff(offsets)))
    after_one: Bools = counts[:-1] > counts[reach]
    return after_one


def measure(texts: Read, hypotheses: Read, pairs: Pairs, support: Support) -> Floats:
    """Return [pairs, FEATURES]."""
    total, verdicts, terms = support.total, support.verdicts, support.terms
    weights, names = hypotheses.weights[terms], hypotheses.names[terms]
    kinds, missing = hypotheses.aligned.terms.facts[terms, KIND], verdicts == UNMATCHED
    same = (verdicts == LITERAL) | (verdicts == VARIANT)
    credit = support.supported * support.strengths * weights
    is_light = (kinds == CONTENT) & ~names & (weights <= LIGHT)
    whole, matched, lost = total(weights), credit > 0, missing & (weights > 0) & ~is_light
    is_last = np.diff(support.owners, append=-1) != 0
    is_in_step = is_last | (np.roll(support.starts, -1) == support.ends)
    partners = texts.offsets[pairs.texts][support.owners] + support.starts
    values: dict[str, NDArray[Any]] = {
        "same_words": _share(total(same * weights), whole),
        "paraphrases": _share(total(~same * credit), whole),
        "shared_words": _damped(total(matched & (kinds == CONTENT) & ~names)),
        "paraphrased_words": _damped(total(matched & np.isin(verdicts, (PARAPHRASE, RELATED)))),
        "missing_information": np.log1p(total(missing * weights)),
        "missing_phrase": total(lost & np.roll(lost, -1) & ~is_last) > 0,
        "missing_end": total(lost & is_last),
        "missing_names": np.log1p(total(missing & names)),
        "missing_number": total(missing & (kinds == NUMBER)) > 0,
        "missing_negation": total(missing & (kinds == NEGATION)) > 0,
        "conflict": total(support.conflicting) > 0,
        "other_number": total(verdicts == OTHER_NUMBER) > 0,
        "negated": total(verdicts == NEGATED) > 0,
        "antonym": total(verdicts == ANTONYM) > 0,
        "swapped": total(verdicts == SWAPPED) > 0,
        "hedged": (total(matched & texts.hedged[partners]) > 0)
        & (total(hypotheses.hedged[terms]) == 0),
        "scattered": _scatter(support, matched),
        "text_length": _damped(sizes(texts.offsets, pairs.texts) / 8),
    }
    values["complete"] = (total(lost) + values["conflict"] + values["hedged"] == 0) & (whole > 0)
    values["verbatim"] = values["complete"] & (total(~(same & is_in_step)) == 0)
    return np.column_stack([values[name] for name in FEATURES])


def _damped(count: Floats) -> Floats:
    """The log of a count that stops at what a long sentence reaches, so length alone never wins."""
    return np.log1p(np.minimum(count, _MOST_COUNTED))


def _share(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    share: Floats = np.minimum(part / np.maximum(whole, 1e-9), 1)
    return share


def _scatter(support: Support, matched: Bools) -> Floats:
    """How much farther apart neighbours in the hypothesis stand in the text: a mean of logs."""
    owners, terms, partners = (
        column[matched] for column in (support.owners, support.terms, support.starts)
    )
    follows = owners[1:] == owners[:-1]
    stretch = np.log1p(np.maximum(np.abs(np.diff(partners)) - np.diff(terms), 0) * follows)
    steps = np.bincount(owners[1:], follows, support.pairs)
    scatter: Floats = np.bincount(owners[1:], stretch, support.pairs) / np.maximum(steps, 1)
    return scatter
