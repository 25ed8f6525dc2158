"""Judges' recorded rulings, found by the fill that they are about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from paraeval.scorers.templates.normalizing import Messages, NormalFill, Normalizer, NormalTemplate
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.templates import Ruling

Grade = Literal["correct", "partial"]
GRADES: dict[str, Grade | None] = {"match": "correct", "partial": "partial", "fail": None}
_MOST_ON_ONE_VALUE = 1_000


class Verdict(NamedTuple):
    response: NormalFill
    grade: Grade | None
    keys: list[NormalFill]


class Rulings:
    def __init__(
        self,
        rulings: Sequence[Ruling],
        normalizer: Normalizer,
        key: Messages,
        ignored: Counter[str],
    ) -> None:
        self._verdicts: dict[tuple[str, str, int, str], list[Verdict]] = defaultdict(list)
        known = {
            (template.message, template.id) for templates in key.values() for template in templates
        }
        for position, ruling in enumerate(rulings):
            where = ruling.place or f"rulings[{position}]"
            if ruling.verdict not in GRADES:
                raise InputError(
                    f"{where}: a verdict is {', '.join(GRADES)}, not {ruling.verdict!r}"
                )
            if ruling.verdict != "fail" and not ruling.key:
                raise InputError(f"{where}: a ruling that gives credit must name the key fill")
            slot = normalizer.place(ruling.slot, where)
            response, *keys = (
                normalizer.fill(fill, slot, where) for fill in (ruling.response, *ruling.key)
            )
            if (ruling.message, ruling.key_template) not in known:
                ignored["rulings_on_unknown_templates"] += 1
            for value in response.values:
                verdict = Verdict(response, GRADES[ruling.verdict], keys)
                verdicts = self._verdicts[ruling.message, ruling.key_template, slot, value]
                verdicts.append(verdict)
                if len(verdicts) > _MOST_ON_ONE_VALUE:
                    raise LimitError(f"{where}: over {_MOST_ON_ONE_VALUE:,} rulings on one value")

    def on_value(self, template: NormalTemplate, slot: int, value: str) -> list[Verdict]:
        """Return the rulings on a value, whatever tag it had."""
        return self._verdicts.get((template.message, template.id, slot, value), [])

    def on_fill(self, template: NormalTemplate, slot: int, response: NormalFill) -> Verdict | None:
        for value in sorted(response.values):
            for verdict in self.on_value(template, slot, value):
                if verdict.response.equals(response):
                    return verdict
        return None
