"""How alike a text metric finds the strings of a response and of the key."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

import numpy as np

from paraeval.engine.memory import of_comparing
from paraeval.metrics.contract import Pairing
from paraeval.metrics.specs import parse_metric
from paraeval.runtime.caller import keep_texts
from paraeval.runtime.limits import Limits
from paraeval.runtime.resources import Resources
from paraeval.scorers.templates.matching import CORRECT_SIMILARITY, PARTIAL_SIMILARITY
from paraeval.scorers.templates.normalizing import Messages, Normalizer, NormalTemplate
from paraeval.text.batch import Texts
from paraeval_client.errors import InputError

StringPair = tuple[str, str]
"""A response's string and a key's."""


class Similarity:
    def __init__(self, spec: str, resources: Resources, limits: Limits) -> None:
        self.metric, self._limits = parse_metric(spec, resources), limits
        if self.metric.maximum != 1 or not self.metric.higher_is_better:
            raise InputError(f"paraphrase credit needs a score from 0 to 1, and {spec} is not one")
        self.signature = (
            f"{self.metric.signature}|partial:{PARTIAL_SIMILARITY}|correct:{CORRECT_SIMILARITY}"
        )

    def between(
        self, key: Messages, responses: Sequence[Messages], normalizer: Normalizer
    ) -> dict[StringPair, float]:
        """Score each pair of strings, or of tags, that stand in one slot for one message."""
        pairs: dict[StringPair, None] = {}
        for response in responses:
            for message, templates in response.items():
                pairs.update(dict.fromkeys(_string_pairs(templates, key[message], normalizer)))
        return dict(zip(pairs, self.of(list(pairs)), strict=True))

    def of(self, pairs: list[StringPair]) -> list[float]:
        if not pairs:
            return []
        responses, keys = (Texts(list(side)) for side in zip(*pairs, strict=True))
        # A word for every few characters is a bound that holds for scripts without spaces too.
        sizes = [(len(first) // 4 + 1, len(second) // 4 + 1) for first, second in pairs]
        self._limits.check("slow_words", max(map(max, sizes)), "the longest string fill")
        self._limits.check("cells", sum(a * b for a, b in sizes), "the comparison of string fills")
        metric = self.metric
        keep_texts.get()(lambda: of_comparing(list(chain(*pairs)), [metric.name]))
        said, known = (metric.prepare(side.batch(metric.normalize)) for side in (responses, keys))
        pairing = Pairing(responses.places, keys.places, np.arange(len(pairs) + 1))
        scores: list[float] = metric.segment_scores(metric.compare(said, known, pairing)).tolist()
        return scores


def _string_pairs(
    responses: list[NormalTemplate], keys: list[NormalTemplate], normalizer: Normalizer
) -> Iterator[StringPair]:
    for place, slot in enumerate(normalizer.schema.slots):
        for part in ("values", "tags") if slot.kind == "string" else ("tags",):
            yield from product(_strings(responses, place, part), _strings(keys, place, part))


def _strings(templates: list[NormalTemplate], slot: int, part: str) -> list[str]:
    fills = (fill for template in templates for fill in template.slots.get(slot, []))
    return sorted({text for fill in fills for text in getattr(fill, part)})
