"""The scorer as a plain callable, for Dask, pandas and Hugging Face datasets pipelines."""

import socket
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from paraeval.engine.core import Engine
from paraeval.engine.measurement import Measurement
from paraeval.formats.cells import listed_texts
from paraeval.languages.codes import read_language
from paraeval.metrics.plugins import LOADED, load_plugin
from paraeval.runtime.limits import Limits
from paraeval_client import segments
from paraeval_client.errors import InputError, MixedLanguagesError
from paraeval_client.functions import MetricArgument, named_metrics
from paraeval_client.results.parts import Part
from paraeval_client.results.scores import Result
from paraeval_client.samples import ENOUGH_TEXTS
from paraeval_client.specs import in_language, rows_by_language


class BatchScorer:
    """Maps a batch of columns to a column of segment scores per metric.

    It pickles as a few names. Each process loads a table once, and refuses to score if its table,
    or anything else in a signature, differs from that of the process that made the scorer.
    """

    def __init__(
        self,
        *,
        metrics: Iterable[MetricArgument] = segments.DEFAULT_METRICS,
        hypothesis_column: str = "hypothesis",
        reference_column: str = "references",
        source_column: str = "source",
        threads: int | None = 1,
        force: bool = False,
    ) -> None:
        self.threads, self.force = threads, force
        self._is_checked = False
        self.limits = Limits.from_environment()
        specs, self._functions = named_metrics(metrics)
        self._plugins = list(LOADED)
        parsed = {spec: self._engine().metric(spec) for spec in specs}
        self.signatures = {spec: metric.signature for spec, metric in parsed.items()}
        needs = {need for metric in parsed.values() for need in metric.needs}
        columns = {"references": reference_column, "sources": source_column}
        self.columns = {"hypotheses": hypothesis_column} | {
            need: name for need, name in columns.items() if need in needs
        }

    def __call__(self, batch: Any) -> dict[str, list[float | None]]:
        """`batch[name]` gives a column, as in a dict of lists or a data frame.

        Each row is scored in the language of its `lp` or `language` cell, or of its reference.
        A row that lacks a needed reference or source scores None. Dask passes one to learn the
        columns' types.
        """
        texts = {argument: _column(batch, name) for argument, name in self.columns.items()}
        hypotheses, *others = texts.values()
        for name, cells in texts.items():
            segments.check_count(len(hypotheses), len(cells), name)
        if cells := texts.get("references", []):  # Dask turns lists into their printed forms.
            cells[:] = [listed_texts(cell) if isinstance(cell, str) else cell for cell in cells]
        absent = {row for cells in others for row, cell in enumerate(cells) if _is_missing(cell)}
        scores: dict[str, list[float | None]] = {
            spec: [None] * len(hypotheses) for spec in self.signatures
        }
        present = (row for row in range(len(hypotheses)) if row not in absent)
        for row, column in product(absent, texts.values()):
            column[row] = ""
        checked = segments.checked_segments(hypotheses, *map(texts.get, ("references", "sources")))
        if not (self.force or self._is_checked):
            checked.check_unwrapped(is_part=True)
        for code, rows in rows_by_language(batch, present).items():
            own = {name: [column[row] for row in rows] for name, column in texts.items()}
            for spec, found in self._segment_scores(own, code).items() if rows else ():
                for row, score in zip(rows, found, strict=True):
                    scores[spec][row] = score
        self._is_checked |= len(absent) < len(hypotheses)
        return scores

    def _segment_scores(self, texts: dict[str, Any], code: str | None) -> dict[str, list[float]]:
        try:
            code = code and str(read_language(code))
        except InputError:  # The column is of something else.
            code = None
        specs = {spec: in_language(spec, code) for spec in self.signatures}
        # A wrong language must stop the first batch, but an odd batch must not stop the run.
        sample = segments.sample_of(texts)
        if self._is_checked and len(sample) < ENOUGH_TEXTS:
            sample = []
        measured = self._measure(list(specs.values()), **texts, language_sample=sample, force=True)
        with suppress(MixedLanguagesError):
            for each in () if self._is_checked else measured.values():
                each.result()
        return {spec: measured[full].segments for spec, full in specs.items()}

    def measure(
        self,
        *,
        hypotheses: Iterable[str],
        references: segments.ReferencesArgument | None = None,
        sources: segments.SourcesArgument | None = None,
        language_sample: Sequence[str] | None = None,
        metrics: Iterable[str] = (),
        force: bool = False,
    ) -> dict[str, Part]:
        """Score part of a corpus. An `Accumulator` joins the parts into the exact corpus score.

        `metrics` are the scorer's own specs, perhaps with a language added.
        """
        measured = self._measure(
            list(metrics or self.signatures),
            hypotheses=hypotheses,
            references=references,
            sources=sources,
            language_sample=language_sample,
            force=force or self.force,
        )
        return {spec: each.part() for spec, each in measured.items()}

    def finalize(self, *, metric: str, statistics: Sequence[int]) -> Result:
        """As `paraeval.finalize`. It also knows the names of the scorer's functions."""
        return self._engine().finalize(metric=metric, statistics=statistics)

    def _measure(self, specs: list[str], **arguments: Any) -> dict[str, Measurement]:
        engine = self._engine()
        measured = engine.measure(**arguments, metrics=specs)
        for spec, expected in self.signatures.items():
            if (found := engine.metric(spec).signature) != expected:
                raise InputError(
                    f"a worker on {socket.gethostname()} has a different table or version: it "
                    f"scores {found}, not {expected}; give every machine the same ones"
                )
        return measured

    def _engine(self) -> Engine:
        for location in self._plugins:
            load_plugin(location)
        return Engine(limits=self.limits, threads=self.threads).offering(self._functions)


def _column(batch: Any, name: str) -> list[Any]:
    try:
        column = batch[name]
    except KeyError:
        raise InputError(
            f"the batch has no column {name!r}; set hypothesis_column, reference_column "
            "and source_column"
        ) from None
    if isinstance(column, str):
        raise InputError(f"{name!r} is one text, not a column; map with batched=True")
    return list(segments.ordered(column, repr(name)))


def _is_missing(cell: object) -> bool:
    """None, pandas' NaN or NA, or the bare object that Dask puts in place of a list."""
    if isinstance(cell, Iterable):
        return False
    return type(cell) is object or str(cell) in ("None", "nan", "<NA>")
