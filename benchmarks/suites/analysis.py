"""`analyse` beside scoring the same systems with the same fast metrics, on one thread."""

from collections import defaultdict
from collections.abc import Iterator

import paraeval
from benchmarks.suites.standard import ENGINE
from benchmarks.timing import Figure, best_time
from tools.datasets.files import read_judgments

_TARGET = 5
_SETS = {"en": "wmt20-news-mqm-zhen", "de": "wmt20-news-mqm-ende", "zh": "wmt24-esa-enzh"}


def figures() -> Iterator[Figure]:
    for language, name in _SETS.items():
        outputs, texts = defaultdict(list), {}
        for row in read_judgments(name):
            if not row["is_human"]:
                outputs[row["system"]].append(row["hypothesis"])
                texts[row["item"]] = row["references"][0], row["source"]
        references, sources = map(list, zip(*texts.values(), strict=True))
        systems = list(outputs.values())
        for count in (1, 2, len(systems)):
            yield _figure(language, references, sources, *systems[:count])


def _figure(language: str, *texts: list[str]) -> Figure:
    def score(references: list[str], _: list[str], *systems: list[str]) -> None:
        for hypotheses in systems:
            ENGINE.score(hypotheses=hypotheses, references=references)

    def analyse(references: list[str], sources: list[str], *systems: list[str]) -> None:
        named = {str(place): hypotheses for place, hypotheses in enumerate(systems)}
        paraeval.analyse(systems=named, references=references, sources=sources, engine=ENGINE)

    scoring, analysing = (best_time(work, *texts, repeats=5)[0] for work in (score, analyse))
    ratio = analysing / scoring
    return Figure(
        f"analyse, {len(texts) - 2} × {len(texts[0]):,} segments in {language}, with sources",
        f"{ratio:.1f} × scoring's time ({analysing * 1e3:,.0f} ms against {scoring * 1e3:,.0f} ms)",
        f"at most {_TARGET} ×",
        ratio <= _TARGET,
    )
