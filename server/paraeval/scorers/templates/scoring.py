"""The template scorer: a key and a response in, the MUC report out."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import LOCAL, Resources
from paraeval.scorers.arguments import composed, sides_of
from paraeval.scorers.measures import counted
from paraeval.scorers.templates import rows
from paraeval.scorers.templates.counting import Counts
from paraeval.scorers.templates.matching import Paraphrases, SlotScorer
from paraeval.scorers.templates.normalizing import Messages, Normalizer, NormalTemplate, place_of
from paraeval.scorers.templates.rulings import Rulings
from paraeval.scorers.templates.schemas import TEMPLATE_ROW, default_schema, subtotals
from paraeval.scorers.uncertainty import estimate
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.annotations import Estimate
from paraeval_client.results.templates import (
    PARAPHRASE_METRIC,
    Ruling,
    Schema,
    Template,
    TemplatePair,
    TemplateRow,
    TemplatesResult,
    Views,
)
from paraeval_client.segments import text_list


def templates(
    *,
    key: Sequence[Template],
    response: Sequence[Template],
    schema: Schema | None = None,
    slots: Sequence[str] = (),
    rulings: Sequence[Ruling] = (),
    alignment: Sequence[TemplatePair] = (),
    muc3: bool = False,
    paraphrases: bool = False,
    paraphrase_metric: str = PARAPHRASE_METRIC,
    baseline: Sequence[Template] | None = None,
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
    resources: Resources = LOCAL,
    limits: Limits | None = None,
) -> TemplatesResult:
    """Align the templates of each message, and count their fills.

    `slots` chooses the slots to count; all of them decide the alignment, except for the templates
    that `alignment` pairs itself. `muc3` adds template ids to the totals. Intervals and tests
    resample messages.
    """
    limits = limits or Limits.from_environment()
    key, response, baseline, schema, rulings, alignment = composed(
        (key, response, baseline, schema, rulings, alignment), as_written=("place",)
    )
    given = sides_of(key, response, baseline)
    _check_messages(given)
    source: Literal["MUC-4", "inferred", "given"] = "given"
    if schema is None:
        source, schema = default_schema(*given.values())
    normalizer = Normalizer(schema)
    chosen = normalizer.places(text_list(slots, "slots")) or list(range(len(schema.slots)))
    ignored: Counter[str] = Counter()
    keys, *systems = (normalizer.messages(side, name, ignored) for name, side in given.items())
    for system in systems:
        limits.check("cells", _work(keys, system, schema), "the alignment of these templates")

    signature = None
    similar: Paraphrases = {}
    if paraphrases:
        from paraeval.scorers.templates.paraphrases import Similarity

        similarity = Similarity(paraphrase_metric, resources, limits)
        signature, similar = similarity.signature, similarity.between(keys, systems, normalizer)
    scorer = SlotScorer(normalizer, Rulings(rulings, normalizer, keys, ignored), similar)
    counts = Counts(keys, systems[0], alignment, scorer, chosen)
    compared = [counts, *(Counts(keys, each, (), scorer, chosen) for each in systems[1:])]
    ignored["unanswered_optional_templates"] = counts.unused_optional

    totals = rows.StatusCounts(*(part.sum(axis=0) for part in counts.by_message))
    summary = summary_rows(totals, counts.by_slot, schema, chosen, muc3)
    by_slot = counts.by_slot.sum(axis=1)
    return TemplatesResult(
        schema=source,
        summary=summary,
        f_measures=rows.f_measures(summary["ALL TEMPLATES"], rounded=False),
        official_f_measures=rows.f_measures(summary["ALL TEMPLATES"], rounded=True),
        slots={TEMPLATE_ROW: rows.row(totals.templates.sum(axis=0))}
        | {schema.slots[at].name: rows.row(by_slot[at], with_fallout=True) for at in chosen},
        subtotals={
            name: rows.row(by_slot[kept].sum(axis=0))
            for name, places in subtotals(schema).items()
            if (kept := sorted({*places} & {*chosen}))
        },
        text_filtering=counts.text_filtering(),
        views=_views(totals, summary, by_slot[normalizer.must_match]),
        alignment=counts.alignment(),
        paraphrase_signature=signature,
        ignored=counted(ignored),
        estimates=_estimates(compared, muc3, resamples, seed),
        errors=list(counts.errors()) if errors else [],
    )


def summary_rows(
    totals: rows.StatusCounts, by_slot: Ints, schema: Schema, chosen: Sequence[int], muc3: bool
) -> dict[str, TemplateRow]:
    """`by_slot` is [slots, statuses, columns]."""
    summary = {name: rows.row(totals.total(name, muc3)) for name in rows.SUMMARY_ROWS}
    for kind in ("set", "string"):
        if places := [at for at in chosen if schema.slots[at].kind == kind]:
            total = by_slot[places][:, rows.SUMMARY_ROWS["MATCHED/MISSING"]].sum(axis=(0, 1))
            sized = all(schema.slots[at].size for at in places)
            summary[f"{kind.upper()} FILLS ONLY"] = rows.row(total, with_fallout=sized)
    return summary


def _check_messages(sides: dict[str, Sequence[Template]]) -> None:
    for side, listed in sides.items():
        if not all(isinstance(template, Template) for template in listed):
            raise InputTypeError(f"{side} must be a list of Template")
    known = {template.message for template in sides["key"]}
    if not known:
        raise InputError("the key is empty")
    for side, listed in sides.items():
        for position, template in enumerate(listed):
            if template.message not in known:
                raise InputError(
                    f"{place_of(template, side, position)}: the key has no message "
                    f"{template.message!r}; if it has no template, list it there without slots"
                )


def _work(key: Messages, response: Messages, schema: Schema) -> int:
    """The pairs of values that alignment may compare, with an empty slot as one value."""

    def sizes(templates: list[NormalTemplate]) -> Counter[int]:
        found: Counter[int] = Counter()
        for template in templates:
            for slot, fills in template.slots.items():
                found[slot] += sum(len(fill.values) + len(fill.tags) for fill in fills)
        return found

    work = 0
    for message, keys in key.items():
        responses = response.get(message, [])
        known, said = sizes(keys), sizes(responses)
        work += (len(keys) + 1) * (len(responses) + 1) * len(schema.slots)
        work += sum(
            (known[slot] + len(keys)) * (said[slot] + len(responses)) for slot in known | said
        )
    return work


def _views(totals: rows.StatusCounts, summary: dict[str, TemplateRow], type_counts: Ints) -> Views:
    matched = rows.row(totals.total("MATCHED ONLY", muc3=False))
    types = rows.row(type_counts.sum(axis=0))
    return Views(
        recall=summary["MATCHED/MISSING"].recall,
        precision=summary["MATCHED/MISSING"].precision,
        template_overgeneration=summary["ALL TEMPLATES"].overgeneration,
        slot_overgeneration=matched.overgeneration,
        fill_quality_recall=matched.recall,
        fill_quality_precision=matched.precision,
        template_match_precision=rows.row(totals.templates.sum(axis=0)).precision,
        template_type_recall=types.recall,
        template_type_precision=types.precision,
    )


def _estimates(systems: list[Counts], muc3: bool, resamples: int, seed: int) -> dict[str, Estimate]:
    names = sorted(rows.SUMMARY_ROWS)

    def by_message(system: Counts) -> Floats:
        return np.hstack([system.by_message.total(name, muc3) for name in names]).astype(float)

    def scores(sums: Floats) -> dict[str, Floats]:
        parts = zip(names, np.hsplit(sums, len(names)), strict=True)
        return {
            f"{row}.{name}": rate for row, part in parts for name, rate in rows.rates(part).items()
        }

    return estimate(scores, list(map(by_message, systems)), resamples=resamples, seed=seed)
