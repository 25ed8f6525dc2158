"""Paraphrase credit for template fills, against the 1,953 rulings of MUC-4's judges.

Each ruled fill is scored alone against its key slot, without the rulings. The best similarity
thresholds are sought on the odd-numbered messages, so the even-numbered ones are held out.
"""

import functools
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from benchmarks.suites.slots import mean_size, muc_rulings, muc_templates, official_gaps
from benchmarks.timing import Figure
from paraeval.arrays import Bools, Floats
from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import LOCAL
from paraeval.scorers.templates.matching import CORRECT_SIMILARITY, PARTIAL_SIMILARITY, SlotScorer
from paraeval.scorers.templates.normalizing import Normalizer, NormalTemplate
from paraeval.scorers.templates.paraphrases import Similarity
from paraeval.scorers.templates.rulings import GRADES, Rulings
from paraeval.scorers.templates.schemas import muc4
from paraeval_client.results.templates import PARAPHRASE_METRIC

CREDIT = {"correct": 1.0, "partial": 0.5}
RIVALS = (f"{PARAPHRASE_METRIC},table=none", "paraeval-mt++", "rouge1:stem=true")
THRESHOLDS = np.arange(1, 21) / 20


class Verdicts(NamedTuple):
    """An entry per ruling. Credit is 0, 0.5 or 1."""

    human: Floats
    ours: Floats
    similarity: Floats
    is_string: Bools
    held_out: Bools

    def by_similarity(self, thresholds: tuple[float, float]) -> "Verdicts":
        return self._replace(ours=np.digitize(self.similarity, thresholds) / 2)


def figures() -> Iterator[Figure]:
    plain, credited = verdicts(None), verdicts(PARAPHRASE_METRIC)
    strings, held_out = credited.is_string, credited.held_out
    parts = {
        "all rulings": np.ones_like(strings),
        "all held-out rulings": held_out,
        "rulings on string fills": strings,
        "held-out rulings on string fills": strings & held_out,
    }
    for name, part in parts.items():
        yield Figure(
            f"paraphrase credit, {name} ({part.sum():,})",
            f"{_agreement(credited, part)}; without it, {_agreement(plain, part)}",
        )
    yield Figure("thresholds in use", f"{PARTIAL_SIMILARITY} and {CORRECT_SIMILARITY}")
    for spec in (PARAPHRASE_METRIC, *RIVALS):
        found = verdicts(spec)
        partial, correct = thresholds = _best_thresholds(found)
        yield Figure(
            f"held-out string fills by {spec} alone, at its best development thresholds",
            f"{partial:.2f} and {correct:.2f}: "
            + _agreement(found.by_similarity(thresholds), strings & held_out),
        )
    for name, paraphrases in (("neither rulings nor", False), ("no rulings, but", True)):
        gaps = official_gaps(paraphrases=paraphrases)
        yield Figure(
            f"MUC-4 F against the official figure, {name} paraphrase credit",
            f"{mean_size(gaps):.2f} points off on average, "
            f"from {min(gaps.values()):+.2f} to {max(gaps.values()):+.2f}",
        )


@functools.cache
def verdicts(spec: str | None) -> Verdicts:
    normalizer = Normalizer(muc4())
    key = normalizer.messages(muc_templates(), "key", Counter())
    cases = []
    for ruling in muc_rulings():
        slot = normalizer.place(ruling.slot)
        fills = {slot: [normalizer.fill(ruling.response, slot, ruling.place)]}
        (template,) = (each for each in key[ruling.message] if each.id == ruling.key_template)
        cases.append((ruling, slot, template, NormalTemplate(ruling.message, "1", False, fills)))
    responses = [{response.message: [response]} for *_, response in cases]
    similar = Similarity(spec, LOCAL, Limits()).between(key, responses, normalizer) if spec else {}
    scorer = SlotScorer(normalizer, Rulings([], normalizer, key, Counter()), similar)

    rows = []
    for ruling, slot, template, response in cases:
        (said,) = response.slots[slot][0].values
        known = [value for fill in template.slots.get(slot, []) for value in fill.values]
        rows.append(
            (
                CREDIT.get(GRADES[ruling.verdict] or "", 0.0),
                sum(
                    CREDIT.get(outcome.kind, 0.0)
                    for outcome in scorer.score(template, response, slot)
                ),
                max((similar.get((said, value), 0.0) for value in known), default=0.0),
                normalizer.schema.slots[slot].kind == "string",
                int(ruling.message[-1]) % 2 == 0,
            )
        )
    return Verdicts(*map(np.array, zip(*rows, strict=True)))


def _agreement(found: Verdicts, part: Bools) -> str:
    human, ours = found.human[part], found.ours[part]
    both = ((human > 0) & (ours > 0)).sum()
    return (
        f"{(human == ours).mean():.1%} same verdict, credits {both} of the {(human > 0).sum()} "
        f"fills that the judges credited "
        f"and {(ours > 0).sum() - both} of the {(human == 0).sum()} others"
    )


def _best_thresholds(found: Verdicts) -> tuple[float, float]:
    def agreement(thresholds: tuple[float, float]) -> int:
        same = found.by_similarity(thresholds).ours == found.human
        return int(same[found.is_string & ~found.held_out].sum())

    return max(combinations_with_replacement(THRESHOLDS, 2), key=agreement)
