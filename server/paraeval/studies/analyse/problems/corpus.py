"""The texts of an analysis, checked for their types, counts and sizes."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from paraeval.engine.lengths import check_hypotheses, check_references, check_sources
from paraeval.formats.places import located
from paraeval.metrics.contract import Metric
from paraeval.runtime.limits import Limits
from paraeval.studies.compare.comparison import count_segments
from paraeval.studies.scores import named
from paraeval_client import segments
from paraeval_client.errors import InputError


class Corpus(NamedTuple):
    """Each list has an entry for each segment. There are references, sources or both."""

    systems: dict[str, list[str]]
    references: list[list[str]] | None
    sources: list[str] | None
    segments: int
    sample: list[str]
    """What decides the language."""

    @classmethod
    def checked(
        cls,
        systems: Mapping[str, Sequence[str]],
        references: Sequence[str | Sequence[str]] | None,
        sources: Sequence[str] | None,
    ) -> "Corpus":
        outputs = {
            name: segments.text_list(own, f"systems[{name!r}]")
            for name, own in named(systems, "systems").items()
        }
        if not outputs or (references is None and sources is None):
            raise InputError("an analysis needs systems, and references or sources")
        count = count_segments(outputs, {})
        texts = segments.checked_segments(next(iter(outputs.values())), references, sources)
        rows = None
        if texts.references:
            flat = iter(texts.references.texts)
            rows = [list(islice(flat, size)) for size in texts.references.counts]
        originals = texts.sources.texts if texts.sources else None
        return cls(outputs, rows, originals, count, segments.own_sample(texts))

    def check_limits(self, metric: Metric[Any], limits: Limits) -> None:
        for name, texts in self.systems.items():
            with located(name):
                check_hypotheses(segments.sized_texts(texts, name), [metric], limits)
        if self.references:
            check_references(segments.flatten_references(self.references), [metric], limits)
        if self.sources:
            check_sources(segments.sized_texts(self.sources, "sources"), limits)
