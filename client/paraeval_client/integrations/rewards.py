"""The reward behind the adapters for TRL, verl and OpenRLHF, and for loops of your own."""

import math
import re
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, Literal, cast

from paraeval_client import segments
from paraeval_client.combinations import Combination, Term
from paraeval_client.errors import InputError, InputTypeError, MixedLanguagesError
from paraeval_client.functions import MetricArgument, named_metrics
from paraeval_client.integrations.answers import PLACEHOLDER, THINK_TAGS, AnswerFinder, Completion
from paraeval_client.integrations.scoring import Scorer, Scoring
from paraeval_client.parts import renumbering
from paraeval_client.references import ReferenceSet
from paraeval_client.samples import ENOUGH_TEXTS, SAMPLE_TEXTS, draw_sample
from paraeval_client.specs import LANGUAGE_COLUMNS, formula_of, in_language, rows_by_language
from paraeval_client.wrapped import check_unwrapped

_CHOSEN_VALUE = re.compile(r"[:,]\s*value\s*=")
_SIGNS = {"sum": "+", "product": "*"}
_LATEST_ROWS = 64


class Reward:
    """Gives each completion the segment score of its answer, negated if lower is better.

    `metric` is a spec or a function, or a mapping from those to weights. Their weighted scores are
    summed, or with `combine="product"` multiplied, each raised to the power of its weight. The
    attribute `spec` is the same formula as a metric spec. Functions run in this process.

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
        metric: MetricArgument | Mapping[Any, float] = segments.DEFAULT_METRIC,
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
        given, self.combine = _checked_weights(metric), combine
        specs, self.functions = named_metrics(own for own, _ in given)
        self.__name__ = _SIGNS[combine].join(specs)  # TRL logs the reward under this name.
        self._specs, self._force = [spec for spec in specs if spec not in self.functions], force
        self._runs: dict[str | None, _Run] = {}
        infos = {name: function.info for name, function in self.functions.items()}
        if self._specs:
            self._runs[None] = _Run(self._specs, None, scorer, force)
            infos |= self._runs[None].scoring.infos
        for spec, info in infos.items():
            _refuse_one_sided(spec, info.options.get("value", "f"))
        weighted = [(spec, weight) for spec, (_, weight) in zip(specs, given, strict=True)]
        summed = [
            Term(weight if infos[spec].higher_is_better else -weight, [(spec, 1.0)])
            for spec, weight in weighted
        ]
        self._formula = Combination(summed if combine == "sum" else [Term(1.0, weighted)])
        self.spec, self.needs = self._formula.written(), self._formula.describe(infos).needs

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
            segments.check_count(len(texts), len(column), need)
        rewards: list[float | None] = [None] * len(texts)
        for code, rows in rows_by_language(columns, sorted(judged)).items():
            taken = {need: _take(column, rows) for need, column in given.items()}
            with renumbering(rows.__getitem__):
                scores = self._scores(_take(texts, rows), taken, code) if rows else []
            for row, reward in zip(rows, scores, strict=True):
                rewards[row] = reward
        return rewards

    def _scores(self, answers: list[str], columns: dict[str, Any], code: str | None) -> list[float]:
        parts = self._run(code).scores(answers, columns) if self._specs else {}
        if self.functions:
            texts = _clean(answers, columns)
            parts |= {name: function.scores(texts, {}) for name, function in self.functions.items()}
        return self._formula.scores(parts)

    def _run(self, code: str | None) -> "_Run":
        if code not in self._runs:
            try:
                run = _Run(self._specs, code, self._runs[None].scoring.scorer, self._force)
            except InputError as error:
                if "unknown language" not in str(error):
                    raise
                run = self._runs[None]  # The column is of something else.
            self._runs[code] = run
        return self._runs[code]

    def _needed_columns(self, columns: dict[str, Any]) -> dict[str, Any]:
        names = {"references": self.reference_column, "sources": self.source_column}
        needed = {}
        for need in self.needs:  # References come before sources.
            if names[need] in columns:
                needed[need] = columns[names[need]]
            elif not isinstance(needed.get("references"), ReferenceSet):  # It may hold sources.
                raise InputError(
                    f"the reward got no column {names[need]!r}, only "
                    f"{', '.join(columns) or 'completions'}; set {need[:-1]}_column, and keep "
                    "remove_unused_columns=False in the trainer's settings"
                )
        return needed


class _Run:
    """Scores a reward's rows with one language code, or with none."""

    def __init__(self, specs: Sequence[str], code: str | None, scorer: Scorer, force: bool) -> None:
        self._specs = {spec: in_language(spec, code) for spec in specs}
        self.scoring, self._force = Scoring(self._specs.values(), scorer), force
        self._sample: list[str] = []
        """The first references. They decide for one that is too short to tell."""
        self._recent: deque[str] = deque(maxlen=SAMPLE_TEXTS)
        self._seen, self._next_check = 0, ENOUGH_TEXTS

    def scores(self, hypotheses: list[str], columns: Mapping[str, Any]) -> dict[str, list[float]]:
        """Return each spec's segment scores."""
        if len(self._sample) < SAMPLE_TEXTS:
            seen = dict.fromkeys(self._sample + segments.sample_of(columns))
            self._sample = list(seen)[:SAMPLE_TEXTS]
        texts = {"hypotheses": hypotheses, **columns}
        parts = self.scoring.measure(**texts, language_sample=self._sample, force=True)
        if columns:
            self._watch(next(iter(columns.values())), "references" in columns)
        return {spec: parts[full].segments for spec, full in self._specs.items()}

    def _watch(self, column: Any, are_references: bool) -> None:
        """Check the latest references as a corpus, ever more seldom. Odd ones then pass."""
        if isinstance(column, ReferenceSet) and not column.has_references:
            column = column.sources
        if are_references and self._seen < SAMPLE_TEXTS and not self._force:
            check_unwrapped(references=column, is_part=bool(self._seen))
        latest = (row if isinstance(row, str) else row[0] for row in column[-_LATEST_ROWS:])
        new = [text for text in dict.fromkeys(latest) if text not in self._recent]
        self._recent += new
        self._seen += len(new)
        if self._seen >= self._next_check:
            self._next_check, sample = 2 * self._seen, draw_sample(list(self._recent))
            texts = dict.fromkeys(["hypotheses", *self.scoring.needs], sample)
            with suppress(MixedLanguagesError):
                if sample:
                    self.scoring.corpus_scores(**texts, force=True)


def rewards_of_rows(
    reward: Reward, completions: Sequence[str], rows: Sequence[Mapping[str, Any]]
) -> list[float]:
    """For trainers that give each sample its own fields, and need a number for every sample."""
    names = {"references": reward.reference_column, "sources": reward.source_column}
    codes = [name for name in LANGUAGE_COLUMNS if any(name in row for row in rows)]
    read = [*names.values(), *codes, "prompts"]
    columns = {name: [row.get(name) for row in rows] for name in read}
    for name in map(names.__getitem__, reward.needs):
        if any(cell is None for cell in columns[name]):
            raise InputError(f"a sample has no {name!r}, which {reward.spec} needs")
    return cast(list[float], reward(completions=completions, **columns))


def _checked_weights(metric: object) -> list[tuple[Any, float]]:
    if isinstance(metric, str) or (callable(metric) and not isinstance(metric, Reward)):
        return [(metric, 1.0)]
    if not isinstance(metric, Mapping):
        raise InputTypeError(
            "metric must be a spec, a function, or a dict of specs and their weights, "
            f"not {type(metric).__name__}"
        )
    for spec, weight in metric.items():
        if not isinstance(weight, Real) or not 0 < float(weight) < math.inf:
            raise InputError(f"the weight of {spec} must be a number above 0, not {weight!r}")
        if isinstance(spec, Reward) or (isinstance(spec, str) and formula_of(spec)):
            raise InputError("a combination cannot be part of another; write them as one formula")
    return [(spec, float(weight)) for spec, weight in metric.items()]


def _clean(answers: list[str], columns: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The texts as the engine gives them to a function: in NFC, and without blank references."""

    def clean(texts: Sequence[str]) -> list[str]:
        return [unicodedata.normalize("NFC", segments.without_surrogates(text)) for text in texts]

    references, sources = columns.get("references"), columns.get("sources")
    _, right, originals = segments.checked_segments(answers, references, sources)
    rows = list(map(clean, right.groups())) if right else []
    return {
        "hypotheses": clean(answers),
        "references": [list(filter(str.strip, row)) or row[-1:] for row in rows],
        "sources": clean(originals.texts) if originals else [],
    }


def _refuse_one_sided(spec: str, default_value: str) -> None:
    if default_value in ("precision", "recall") and not _CHOSEN_VALUE.search(spec):
        balanced = f"{spec}{',' if ':' in spec else ':'}value=f"
        raise InputError(
            f"{spec} gives {default_value}, which a model can raise by length alone; "
            f"reward {balanced!r}, or state value={default_value} if you mean it"
        )


def _take(column: Any, rows: list[int]) -> Any:
    if isinstance(column, ReferenceSet):
        return column.take(rows)
    cells = (column[row] for row in rows)  # pandas reads a column of lists as arrays.
    return [cell.tolist() if hasattr(cell, "tolist") else cell for cell in cells]
