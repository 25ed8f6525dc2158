"""Scoring one slot of a response template against the same slot of a key template."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from paraeval.scorers.templates.normalizing import NormalFill, Normalizer, NormalTemplate
from paraeval.scorers.templates.rulings import Grade, Rulings

Paraphrases = Mapping[tuple[str, str], float]
"""The similarity of a response string and a key string, from 0 to 1."""

# Not tuned. `python -m benchmarks rulings` sets them beside the best ones for MUC-4's rulings.
PARTIAL_SIMILARITY = 0.5
CORRECT_SIMILARITY = 0.9
_BLANK = NormalTemplate("", "", False, {})


class Outcome(NamedTuple):
    kind: Literal["correct", "partial", "incorrect", "spurious", "missing"]
    key: NormalFill | None
    response: NormalFill | None
    ruled: bool = False


class SlotScorer(NamedTuple):
    normalizer: Normalizer
    rulings: Rulings
    paraphrases: Paraphrases

    def outcomes(
        self, key: NormalTemplate | None, response: NormalTemplate | None
    ) -> dict[int, list[Outcome]]:
        """Score each slot that either template fills. A template may have no partner."""
        key, response = key or _BLANK, response or _BLANK
        return {at: self.score(key, response, at) for at in sorted({*key.slots, *response.slots})}

    def score(self, key: NormalTemplate, response: NormalTemplate, slot: int) -> list[Outcome]:
        keys, responses = key.slots.get(slot, []), response.slots.get(slot, [])
        if not keys or not responses:
            return _unpaired(keys, responses)
        return _SlotMatch(self, key, slot).outcomes(responses)


def _unpaired(keys: list[NormalFill], responses: list[NormalFill]) -> list[Outcome]:
    """Count fills that earned no credit. Optional key fills cost nothing unless answered."""
    keys = sorted(keys, key=lambda key: key.fill.optional)
    return [
        *(Outcome("incorrect", *pair) for pair in zip(keys, responses, strict=False)),
        *(Outcome("spurious", None, response) for response in responses[len(keys) :]),
        *(Outcome("missing", key, None) for key in keys[len(responses) :] if not key.fill.optional),
    ]


class _SlotMatch:
    """Applies the official rules in their order. A key fill that earns credit is used up."""

    def __init__(self, scorer: SlotScorer, template: NormalTemplate, slot: int) -> None:
        self._judge, self._template, self._place = scorer, template, slot
        self._slot = scorer.normalizer.schema.slots[slot]
        self._ancestors = scorer.normalizer.ancestors[slot]
        self._keys = list(template.slots[slot])
        self._credited: list[Outcome] = []
        self._failed: list[NormalFill] = []

    def outcomes(self, responses: list[NormalFill]) -> list[Outcome]:
        left = list(responses)
        for key in list(self._keys):
            if equal := next((response for response in left if key.equals(response)), None):
                left.remove(equal)
                self._credit("correct", key, equal)
        for rule in (self._by_tag_ruling_or_generality, self._by_paraphrase, self._by_set_value):
            left = [response for response in left if not (self._keys and rule(response))]
        return self._credited + _unpaired(self._keys, left)

    def _by_tag_ruling_or_generality(self, response: NormalFill) -> bool:
        if response.tags and self._first(response, self._grade_with_tag):
            return True
        if verdict := self._judge.rulings.on_fill(self._template, self._place, response):
            if not verdict.grade:
                self._failed.append(response)
                return False
            before = len(self._credited)
            for named in verdict.keys:
                if key := self._remaining(named):
                    self._credit(verdict.grade, key, response, ruled=True)
            if len(self._credited) > before:
                return True
        return self._first(response, self._grade_as_general)

    def _by_paraphrase(self, response: NormalFill) -> bool:
        if not self._judge.paraphrases or self._slot.kind != "string" or response in self._failed:
            return False
        key = max(self._keys, key=lambda key: self._similarity(response.values, key.values))
        grade = _graded(self._similarity(response.values, key.values))
        if grade and (response.tags or key.tags) and self._tag_grade(key, response) != "correct":
            grade = "partial"
        return self._credit(grade, key, response)

    def _by_set_value(self, response: NormalFill) -> bool:
        if self._slot.kind != "set" or response in self._failed:
            return False
        return self._first(response, self._grade_without_tag)

    def _grade_with_tag(self, key: NormalFill, response: NormalFill) -> Grade | None:
        if not key.values.isdisjoint(response.values):
            return self._tag_grade(key, response)
        right = self._is_general(key, response) and self._tag_grade(key, response)
        return "partial" if right else None

    def _grade_as_general(self, key: NormalFill, response: NormalFill) -> Grade | None:
        if self._slot.kind == "location":
            countries = {value.partition(":")[0] for value in key.values if ":" in value}
            right = any(value.partition(":")[0] in countries for value in response.values)
            return "partial" if right else None
        return "partial" if not response.tags and self._is_general(key, response) else None

    def _grade_without_tag(self, key: NormalFill, response: NormalFill) -> Grade | None:
        right = not key.values.isdisjoint(response.values) or self._is_general(key, response)
        return "partial" if right else None

    def _is_general(self, key: NormalFill, response: NormalFill) -> bool:
        return any(
            not response.values.isdisjoint(self._ancestors.get(value, ())) for value in key.values
        )

    def _tag_grade(self, key: NormalFill, response: NormalFill) -> Grade | None:
        """Grade the response's tag against the key's, as a string of the slot that it refers to."""
        if not key.tags.isdisjoint(response.tags):
            return "correct"
        verdicts = [
            verdict
            for slot in self._judge.normalizer.refers_to[self._place]
            for tag in response.tags
            for verdict in self._judge.rulings.on_value(self._template, slot, tag)
        ]
        if not verdicts:
            return _graded(self._similarity(response.tags, key.tags))
        grades = [
            verdict.grade
            for verdict in verdicts
            if verdict.grade and any(named.values & key.tags for named in verdict.keys)
        ]
        return min(grades, default=None)

    def _similarity(self, responses: frozenset[str], keys: frozenset[str]) -> float:
        known = self._judge.paraphrases
        return max((known.get((said, key), 0.0) for said in responses for key in keys), default=0.0)

    def _remaining(self, named: NormalFill) -> NormalFill | None:
        """The key fill that a ruling names. A fill can stand both as required and as optional."""
        equal = [key for key in self._keys if key.equals(named)]
        return min(equal, key=lambda key: key.fill.optional != named.fill.optional, default=None)

    def _first(
        self, response: NormalFill, grade: Callable[[NormalFill, NormalFill], Grade | None]
    ) -> bool:
        return any(self._credit(grade(key, response), key, response) for key in self._keys)

    def _credit(
        self, grade: Grade | None, key: NormalFill, response: NormalFill, ruled: bool = False
    ) -> bool:
        if grade:
            self._keys.remove(key)
            self._credited.append(Outcome(grade, key, response, ruled))
        return bool(grade)


def _graded(similarity: float) -> Grade | None:
    if similarity >= CORRECT_SIMILARITY:
        return "correct"
    return "partial" if similarity >= PARTIAL_SIMILARITY else None
