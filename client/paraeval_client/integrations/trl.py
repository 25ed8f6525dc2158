"""A reward function for TRL's trainers, and for loops of your own."""

import math
import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, Literal

from paraeval_client import segments
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.integrations.answers import PLACEHOLDER, THINK_TAGS, AnswerFinder, Completion
from paraeval_client.integrations.runs import Run
from paraeval_client.integrations.scoring import Scorer
from paraeval_client.references import ReferenceSet
from paraeval_client.spellings import rows_by_language

_CHOSEN_VALUE = re.compile(r"[:,]\s*value\s*=")
_SIGNS = {"sum": "+", "product": "*"}
_CHECK_COUNT = {"references": segments.check_counts, "sources": segments.check_source_count}


class Reward:
    """Gives each completion the segment score of its answer, negated if lower is better.

    `metric` is a spec, or a mapping from specs to weights. Their weighted scores are summed, or
    with `combine="product"` multiplied, each raised to the power of its weight.

    `reference_column` is the data set's column that holds one reference, or a list, per prompt.
    `source_column` holds the source text, for a metric that reads it. Where a needed column holds
    None the reward is None, which TRL leaves out.

    The answer is what follows a leading block in `reasoning_tags`, and stands where
    `answer_pattern` has `{answer}`. With `require_reasoning`, a completion that closes no such
    block has no answer. A completion with no answer, or with several, is scored as an empty one.
    A chat model's end and padding tokens are taken off.

    A row is scored in the language of its `lp` or `language` cell, or else of its reference.
    `force` accepts references that seem to be wrapped, as subwords or a list's `repr` are.
    """

    def __init__(
        self,
        metric: str | Mapping[str, float] = segments.DEFAULT_METRIC,
        *,
        combine: Literal["sum", "product"] = "sum",
        reference_column: str = "references",
        source_column: str = "source",
        answer_pattern: str = PLACEHOLDER,
        reasoning_tags: tuple[str, str] | None = THINK_TAGS,
        require_reasoning: bool = False,
        scorer: Scorer = None,
        force: bool = False,
    ) -> None:
        self._finder = AnswerFinder(answer_pattern, reasoning_tags, require_reasoning)
        self.metric, self.reference_column = metric, reference_column
        self.source_column = source_column
        if combine not in _SIGNS:
            raise InputError(f"combine must be 'sum' or 'product', not {combine!r}")
        self._weights, self.combine = _checked_weights(metric), combine
        self.__name__ = _SIGNS[combine].join(self._weights)  # TRL logs the reward under this name.
        self._force = force
        self._runs: dict[str | None, Run] = {None: Run(list(self._weights), None, scorer, force)}
        self._scoring = self._runs[None].scoring
        self._needs = sorted(self._scoring.needs)  # References come before sources.
        for spec, info in self._scoring.infos.items():
            _refuse_one_sided(spec, info.options.get("value", "f"))
            if combine == "product" and not info.higher_is_better:
                raise InputError(f"a lower {spec} is better, so it cannot be part of a product")

    def __call__(self, *, completions: Sequence[Completion], **columns: Any) -> list[float | None]:
        given = self._needed_columns(columns)
        texts = self._finder.answers(
            completions, columns.get("prompts"), columns.get("completion_ids")
        )
        judged = set(range(len(texts)))
        for need, column in given.items():
            if not isinstance(column, ReferenceSet):
                given[need] = column = segments.ordered(column, need)
                judged -= {row for row, cell in enumerate(column) if cell is None}
            _CHECK_COUNT[need](len(texts), len(column))
        rewards: list[float | None] = [None] * len(texts)
        for code, rows in rows_by_language(columns, sorted(judged)).items():
            taken = {need: _take(column, rows) for need, column in given.items()}
            scores = self._run(code).scores(_take(texts, rows), taken)
            for row, reward in zip(rows, map(self._combined, scores), strict=True):
                rewards[row] = reward
        return rewards

    def _run(self, code: str | None) -> Run:
        if code not in self._runs:
            try:
                run = Run(list(self._weights), code, self._scoring.scorer, self._force)
            except InputError as error:
                if "unknown language" not in str(error):
                    raise
                run = self._runs[None]  # The column is of something else.
            self._runs[code] = run
        return self._runs[code]

    def _needed_columns(self, columns: dict[str, Any]) -> dict[str, Any]:
        names = {"references": self.reference_column, "sources": self.source_column}
        needed = {}
        for need in self._needs:
            if names[need] in columns:
                needed[need] = columns[names[need]]
            elif not isinstance(needed.get("references"), ReferenceSet):  # It may hold sources.
                raise InputError(
                    f"the reward got no column {names[need]!r}, only "
                    f"{', '.join(columns) or 'completions'}; set {need[:-1]}_column, and keep "
                    "remove_unused_columns=False in the trainer's settings"
                )
        return needed

    def _combined(self, scores: Sequence[float]) -> float:
        terms = zip(self._weights.items(), scores, strict=True)
        if self.combine == "product":
            return math.prod(math.pow(score, weight) for (_, weight), score in terms)
        return sum(
            weight * self._scoring.to_maximise(spec, score) for (spec, weight), score in terms
        )


def _checked_weights(metric: object) -> dict[str, float]:
    if isinstance(metric, str):
        return {metric: 1.0}
    if not isinstance(metric, Mapping):
        raise InputTypeError(
            "metric must be a spec, or a dict of specs and their weights, "
            f"not {type(metric).__name__}"
        )
    for spec, weight in metric.items():
        if not isinstance(weight, Real) or not 0 < float(weight) < math.inf:
            raise InputError(f"the weight of {spec} must be a number above 0, not {weight!r}")
    return {spec: float(weight) for spec, weight in metric.items()}


def _refuse_one_sided(spec: str, default_value: str) -> None:
    if default_value in ("precision", "recall") and not _CHOSEN_VALUE.search(spec):
        balanced = f"{spec}{',' if ':' in spec else ':'}value=f"
        raise InputError(
            f"{spec} gives {default_value}, which a model can raise by length alone; "
            f"reward {balanced!r}, or state value={default_value} if you mean it"
        )


def _take(column: Any, rows: list[int]) -> Any:
    return column.take(rows) if isinstance(column, ReferenceSet) else [column[row] for row in rows]
