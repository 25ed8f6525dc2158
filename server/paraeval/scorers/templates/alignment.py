"""Pairing the key and response templates of a message."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraeval.runtime.caller import check_caller
from paraeval.scorers.templates.matching import Outcome, SlotScorer
from paraeval.scorers.templates.normalizing import NormalTemplate
from paraeval.scorers.templates.rows import whole_percent
from paraeval_client.errors import InputError
from paraeval_client.results.templates import TemplatePair

_HALVES = {"correct": 2, "partial": 1}


class AlignedPair(NamedTuple):
    """A pair of templates, or a missing or spurious one."""

    key: NormalTemplate | None
    response: NormalTemplate | None
    slots: dict[int, list[Outcome]]


def align(
    keys: list[NormalTemplate],
    responses: list[NormalTemplate],
    imposed: Sequence[TemplatePair],
    scorer: SlotScorer,
) -> list[AlignedPair]:
    """Pair the templates of one message. Those that `imposed` names keep their given partner."""
    pairs = [
        (_named(keys, pair.key, pair), _named(responses, pair.response, pair)) for pair in imposed
    ]
    given_keys = {pair.key for pair in imposed}
    given_responses = {pair.response for pair in imposed}
    pairs += _greedy_pairs(
        [key for key in keys if key.id not in given_keys],
        [response for response in responses if response.id not in given_responses],
        scorer,
    )
    partners = {key.id: response for key, response in pairs if key and response}
    taken = {response.id for response in partners.values()}
    found: list[tuple[NormalTemplate | None, NormalTemplate | None]]
    found = [(key, partners.get(key.id)) for key in keys]
    found += [(None, response) for response in responses if response.id not in taken]
    return [AlignedPair(key, response, scorer.outcomes(key, response)) for key, response in found]


def _greedy_pairs(
    keys: list[NormalTemplate], responses: list[NormalTemplate], scorer: SlotScorer
) -> Iterator[tuple[NormalTemplate, NormalTemplate]]:
    """Take allowed pairs by falling recall, then in the order of the key and of the response."""
    ranked = sorted(
        (-recall, row, column)
        for row, key in enumerate(keys)
        for column, response in enumerate(responses)
        if (recall := _recall_if_allowed(key, response, scorer)) is not None
    )
    rows, columns = set(), set()
    for _, row, column in ranked:
        if row not in rows and column not in columns:
            rows.add(row)
            columns.add(column)
            yield keys[row], responses[column]


def _recall_if_allowed(
    key: NormalTemplate, response: NormalTemplate, scorer: SlotScorer
) -> int | None:
    check_caller.get()()
    for slot in scorer.normalizer.must_match:
        if (outcomes := scorer.score(key, response, slot)) and not _halves(outcomes):
            return None
    slots = scorer.outcomes(key, response)
    filled = [slot for slot in scorer.normalizer.and_one_of if slot in slots]
    if filled and not any(
        _halves(slots[slot]) or _words(key, slot, scorer) & _words(response, slot, scorer)
        for slot in filled
    ):
        return None
    outcomes = [outcome for each in slots.values() for outcome in each]
    if not outcomes:
        return 100
    halves, possible = _halves(outcomes), sum(outcome.key is not None for outcome in outcomes)
    return whole_percent(halves / (2 * possible)) if halves else None


def _halves(outcomes: list[Outcome]) -> int:
    return sum(_HALVES.get(outcome.kind, 0) for outcome in outcomes)


def _words(template: NormalTemplate, slot: int, scorer: SlotScorer) -> set[str]:
    if scorer.normalizer.schema.slots[slot].kind != "string":
        return set()
    values = (value for fill in template.slots.get(slot, []) for value in fill.values)
    return {word for value in values for word in value.split()} - scorer.normalizer.premodifiers


def _named(
    templates: list[NormalTemplate], name: str | None, pair: TemplatePair
) -> NormalTemplate | None:
    found = next((template for template in templates if template.id == name), None)
    if name is not None and not found:
        raise InputError(f"the alignment names a template {name} that {pair.message} does not have")
    return found
