"""Labelled summaries, with each claim measured against its source."""

import functools
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paraeval.arrays import Bools, Floats, Ints
from paraeval.metrics.support.faithfulness import DeepFaithfulness, Faithfulness
from paraeval.metrics.support.judge.checker import Answer, Checker, Pair, signed
from paraeval.metrics.support.judge.judge import Judge, Statement
from paraeval.metrics.support.judge.signs import Signs
from paraeval.metrics.support.judge.verdicts import chances_of, verdicts_of
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import INFERENCE, MULTILINGUAL, Pretrained
from paraeval.runtime.cache import cache_folder
from paraeval.stats.logistic import Logistic
from paraeval.text.batch import Batch, find_distinct
from tools.datasets.summaries import Summary, labelled_summaries

SETS = ("qags-cnndm", "summeval", "ragtruth", "summedits", "xsumfaith")
DEEP_SAMPLES = {
    "ragtruth": 250,
    "summedits": 400,
    "xsumfaith": 250,
    "ragtruth-qa": 120,
    "wice": 200,
}
"""The other sets are read whole."""
_PAIRS_PER_CHECKPOINT = 200


class Labelled(NamedTuple):
    summaries: list[Summary]
    owners: Ints  # [claims], each one's summary
    is_marked: Bools  # [claims], whether it overlaps a marked fault
    signs: list[Signs]
    """Together they have an entry for each claim."""

    @property
    def is_faithful(self) -> Bools:
        return np.array([each.is_faithful for each in self.summaries])

    def judged(self, weights: Logistic) -> tuple[Floats, Ints]:
        """Return the summaries' scores and the claims' verdicts."""
        chances = [chances_of(each, weights) for each in self.signs]
        scores = (np.bincount(self.owners, minlength=len(self.summaries)) > 0).astype(float)
        np.minimum.at(scores, self.owners, np.hstack(chances))
        return scores, np.hstack(list(map(verdicts_of, self.signs, chances)))


class _Stored(Checker):
    """Reads in bfloat16, and only the pairs that the cache folder does not hold yet."""

    def __init__(self, wanted: Pretrained) -> None:
        super().__init__(
            Encoder(wanted._replace(precision="bfloat16")), wanted.name, is_fitted=True
        )
        self._file = cache_folder("checker-answers") / f"{signed(wanted)}.jsonl"
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.touch()
        with self._file.open(encoding="utf-8") as lines:
            self._known = {(row[0], row[1]): row[2] for row in map(json.loads, lines)}

    def ask(self, pairs: Sequence[Pair]) -> list[Answer]:
        new = [pair for pair in pairs if pair not in self._known]
        for first in range(0, len(new), _PAIRS_PER_CHECKPOINT):
            part = new[first : first + _PAIRS_PER_CHECKPOINT]
            self._known.update(
                zip(part, (x.labels.tolist() for x in super().ask(part)), strict=True)
            )
            with self._file.open("a", encoding="utf-8") as lines:
                lines.writelines(json.dumps([*pair, self._known[pair]]) + "\n" for pair in part)
        return [Answer(np.array(self._known[pair]), np.empty(0)) for pair in pairs]


@functools.cache
def _checkers() -> list[Checker]:
    return [_Stored(MULTILINGUAL), _Stored(INFERENCE)]


def _judge(has_model: bool, language: str) -> Judge:
    if not has_model:
        return Faithfulness(name="faithfulness").judge
    judge = DeepFaithfulness(name="faithfulness-deep", language=language).judge
    return replace(judge, checkers=lambda is_english: _checkers()[: 1 + is_english])


def labelled(name: str, has_model: bool) -> Labelled:
    summaries = labelled_summaries(name, DEEP_SAMPLES.get(name) if has_model else None)
    summaries = [each for each in summaries if has_model or each.language == "en"]
    owners, is_marked, signs = [], [], []
    for language in sorted({each.language for each in summaries}):
        judge = _judge(has_model, language)
        own = [at for at, each in enumerate(summaries) if each.language == language]
        stated = _statements(judge, {at: summaries[at] for at in own})
        for places, measured in judge.measure([claim for _, claim in stated]):
            signs.append(measured.signs)
            for owner, ((start, end), *_) in map(stated.__getitem__, places):
                owners.append(owner)
                is_marked.append(any(a < end and start < b for a, b in summaries[owner].marked))
    return Labelled(summaries, np.array(owners), np.array(is_marked), signs)


def _statements(judge: Judge, summaries: dict[int, Summary]) -> list[tuple[int, Statement]]:
    texts, places = find_distinct([each.source for each in summaries.values()])
    sources = judge.sources(Batch(texts))
    said = Batch([each.text for each in summaries.values()]).texts
    return [
        (owner, claim)
        for owner, text, place in zip(summaries, said, places, strict=True)
        for claim in judge.statements(text, sources[place])
    ]
