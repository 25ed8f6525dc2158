"""Aligning a response with the key, and adding up the outcomes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from paraeval.arrays import Ints
from paraeval.scorers.templates import rows
from paraeval.scorers.templates.alignment import AlignedPair, align
from paraeval.scorers.templates.matching import Outcome, SlotScorer
from paraeval.scorers.templates.normalizing import Messages, NormalFill, NormalTemplate, listed
from paraeval_client.errors import InputError
from paraeval_client.results.templates import TemplateError, TemplatePair, TextFiltering

_COLUMN = {name: column for column, name in enumerate(rows.COLUMNS)}
_TEMPLATE_COLUMN = {rows.MATCHED: rows.COR, rows.MISSING: rows.MIS, rows.SPURIOUS: rows.SPU}


class Counts:
    """One response's counts. Only the `chosen` slots enter those by message."""

    def __init__(
        self,
        key: Messages,
        response: Messages,
        imposed: Sequence[TemplatePair],
        scorer: SlotScorer,
        chosen: list[int],
    ) -> None:
        self._slots, self._chosen = scorer.normalizer.schema.slots, chosen
        shape = (len(rows.STATUSES), len(rows.COLUMNS))
        self.by_slot: Ints = np.zeros((len(self._slots), *shape), np.int64)
        self.by_message = rows.StatusCounts(*np.zeros((2, len(key), *shape), np.int64))
        self.aligned: list[AlignedPair] = []
        self.unused_optional = 0
        self._relevance: Counter[tuple[bool, bool]] = Counter()
        given = _by_message(imposed, key)
        for unit, (message, keys) in enumerate(sorted(key.items())):
            responses = response.get(message, [])
            # A message with optional templates alone is whatever the response takes it for.
            relevant = any(responses or not template.optional for template in keys)
            self._relevance[relevant, bool(responses)] += 1
            self.by_message.templates[unit, rows.MATCHED, rows.NON] = not (relevant or responses)
            for aligned in align(keys, responses, given[message], scorer):
                self._add(unit, aligned)

    def text_filtering(self) -> TextFiltering:
        both, invented, missed, neither = (
            self._relevance[in_key, in_response]
            for in_response in (True, False)
            for in_key in (True, False)
        )
        return TextFiltering(
            recall=rows.share(both, both + missed),
            precision=rows.share(both, both + invented),
            overgeneration=rows.share(invented, both + invented),
            fallout=rows.share(invented, invented + neither),
        )

    def alignment(self) -> list[TemplatePair]:
        return list(map(_pair, self.aligned))

    def errors(self) -> Iterator[TemplateError]:
        for aligned in self.aligned:
            for slot in sorted(aligned.slots.keys() & self._chosen):
                pair, name = _pair(aligned), self._slots[slot].name
                for kind, key, response, _ in aligned.slots[slot]:
                    if kind != "correct":
                        yield TemplateError(kind, pair, name, _shown(key), _shown(response))

    def _add(self, unit: int, aligned: AlignedPair) -> None:
        if aligned.key and aligned.key.optional and not aligned.response:
            self.unused_optional += 1
            return
        self.aligned.append(aligned)
        status = rows.MATCHED if aligned.response else rows.MISSING
        status = status if aligned.key else rows.SPURIOUS
        counts = np.array([self._counts(aligned, slot) for slot in range(len(self._slots))])
        self.by_slot[:, status] += counts
        self.by_message.fills[unit, status] += counts[self._chosen].sum(axis=0)
        self.by_message.templates[unit, status, _TEMPLATE_COLUMN[status]] += 1

    def _counts(self, aligned: AlignedPair, slot: int) -> list[int]:
        counts = [0] * len(rows.COLUMNS)
        outcomes: list[Outcome] = aligned.slots.get(slot, [])
        for outcome in outcomes:
            counts[_COLUMN[outcome.kind]] += 1
            if outcome.ruled:
                counts[_COLUMN[f"ruled_{outcome.kind}"]] += 1
        counts[rows.NON] = not outcomes and not (
            aligned.key and aligned.key.slots.get(slot, [])[1:]
        )
        if size := self._slots[slot].size:
            others = [max(size - len(each.key.values), 0) for each in outcomes if each.key]
            counts[rows.POSSIBLE_INCORRECT] = sum(others) if others else size
        return counts


def _by_message(imposed: Sequence[TemplatePair], key: Messages) -> dict[str, list[TemplatePair]]:
    given = defaultdict(list)
    seen = set()
    for pair in dict.fromkeys(imposed):
        if pair.message not in key:
            raise InputError(f"the alignment names {pair.message!r}, which is not in the key")
        for side, name in (("key", pair.key), ("response", pair.response)):
            if name is not None and (pair.message, side, name) in seen:
                raise InputError(f"the alignment names {side} {name} of {pair.message} twice")
            seen.add((pair.message, side, name))
        given[pair.message].append(pair)
    return given


def _pair(aligned: AlignedPair) -> TemplatePair:
    templates: tuple[NormalTemplate | None, ...] = aligned[:2]
    key, response = (template.id if template else None for template in templates)
    return TemplatePair(next(filter(None, templates)).message, key, response)


def _shown(form: NormalFill | None) -> str:
    if form is None:
        return ""
    parts = (" / ".join(listed(part)) for part in (form.fill.values, form.fill.tags) if part)
    return "? " * form.fill.optional + ": ".join(parts)
