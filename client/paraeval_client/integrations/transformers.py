"""`compute_metrics` for transformers' `Seq2SeqTrainer`."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from paraeval_client import segments
from paraeval_client.errors import InputError
from paraeval_client.functions import MetricArgument
from paraeval_client.integrations.labels import LabelIndex, Tokens
from paraeval_client.integrations.scoring import Scorer, Scoring
from paraeval_client.wrapped import check_unwrapped


class ComputeMetrics:
    """Decodes generated token ids, and gives each metric's corpus score under its spec.

    `references` are the evaluation set's own texts, in any order: each row is found among them by
    its labels. Without them the labels are decoded, which loses whatever the tokenizer truncated
    or does not know. `sources[i]` belongs to `references[i]`. Without them, the inputs are decoded
    for a metric that needs sources.
    """

    def __init__(
        self,
        tokenizer: Any,
        metrics: Iterable[MetricArgument] = (segments.DEFAULT_METRIC,),
        *,
        references: segments.ReferencesArgument | None = None,
        sources: Iterable[str] | None = None,
        scorer: Scorer = None,
        force: bool = False,
    ) -> None:
        self.tokenizer, self.force = tokenizer, force
        self._scoring = Scoring(metrics, scorer)
        self._batches: list[tuple[list[Tokens], ...]] = []
        flat = segments.flatten_references(() if references is None else references)
        self._references, self.sources = flat.groups(), None
        # Now, and not hours later at the first validation.
        check_unwrapped(references=self._references, force=force)
        self._index = LabelIndex(tokenizer, self._references)
        if sources is not None:
            if references is None:
                raise InputError("sources need references too, by which each row is recognised")
            self.sources = segments.text_list(sources, "sources")
            segments.check_rows_of_sources(len(self._references), len(self.sources))

    @property
    def best_model_arguments(self) -> dict[str, Any]:
        """Training arguments that rank checkpoints by the first metric, in its direction."""
        info = self._scoring.infos[spec := self._scoring.specs[0]]
        return {"metric_for_best_model": spec, "greater_is_better": info.higher_is_better}

    def __call__(self, evaluation: Any, compute_result: bool = True) -> dict[str, float]:
        """With `batch_eval_metrics`, only the last batch's call has `compute_result`."""
        # Taken out first, so that a failed evaluation leaves nothing to the next one.
        batches, self._batches = self._batches, []
        predictions, ids = _rows(evaluation.predictions), getattr(evaluation, "label_ids", None)
        batches.append((predictions, [] if ids is None else _rows(ids), self._inputs(evaluation)))
        if not compute_result:
            self._batches = batches
            return {}
        predictions, labels, inputs = (
            [row for rows in column for row in rows] for column in zip(*batches, strict=True)
        )
        references, sources = self._texts(labels, self._decode(inputs))
        return self._scoring.corpus_scores(
            hypotheses=self._decode(predictions),
            references=references,
            sources=sources,
            force=self.force,
        )

    def _inputs(self, evaluation: Any) -> list[Tokens]:
        if "sources" not in self._scoring.needs or (ids := evaluation.inputs) is None:
            return []
        return _rows(ids["input_ids"] if isinstance(ids, Mapping) else ids)

    def _texts(
        self, labels: list[Tokens], inputs: list[str]
    ) -> tuple[list[list[str]], list[str] | None]:
        """Return each evaluated row's references and, if a metric needs it, its source."""
        if not labels:  # A trainer always has them, so this is a caller's own loop, row for row.
            return self._references, self.sources or inputs or None
        decoded = self._decode(labels)
        found = self._given_rows(labels, decoded)
        references = [
            self._joined(rows) or [label] for rows, label in zip(found, decoded, strict=True)
        ]
        if "sources" not in self._scoring.needs:
            return references, None
        sources = []
        for place, rows in enumerate(found):
            given = {self.sources[row] for row in rows} if self.sources else set()
            if len(given) != 1 and not inputs:
                raise InputError(
                    f"no source is known for the row with the labels {decoded[place][:60]!r}; "
                    "pass include_for_metrics=['inputs'] in the training arguments"
                )
            sources.append(given.pop() if len(given) == 1 else inputs[place])
        return references, sources

    def _joined(self, rows: list[int]) -> list[str]:
        """Rows with the same labels cannot be told apart, so they share their references."""
        groups = dict.fromkeys(tuple(self._references[row]) for row in rows)
        texts = [text for group in groups for text in group]
        return texts if len(groups) == 1 else list(dict.fromkeys(texts))

    def _given_rows(self, labels: list[Tokens], decoded: list[str]) -> list[list[int]]:
        if not self._references:
            return [[] for _ in labels]
        found = self._index.find(labels, decoded)
        if 2 * found.count([]) > len(found):  # It is another set, and any match is by chance.
            found = [[] for _ in labels]
        if unknown := found.count([]):
            print(
                f"paraeval: {unknown:,} of {len(found):,} rows are not among the given references, "
                "and are scored against their decoded labels",
                file=sys.stderr,
            )
        return found

    def _decode(self, rows: list[Tokens]) -> list[str]:
        return [self.tokenizer.decode(row, skip_special_tokens=True) for row in rows]


def _rows(ids: Any) -> list[Tokens]:
    if isinstance(ids, tuple):  # The model's other outputs follow.
        ids = ids[0]
    if getattr(ids, "ndim", 2) != 2:
        raise InputError(
            "the predictions are logits, not generated token ids; "
            "use Seq2SeqTrainer with predict_with_generate=True"
        )
    rows = ids.tolist() if hasattr(ids, "tolist") else ids
    # The trainer pads predictions as well as labels with -100.
    return [[token for token in row if token >= 0] for row in rows]
