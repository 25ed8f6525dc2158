"""The judged sets, and a metric's agreement with their human scores."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import paraeval
from paraeval.arrays import Bools, Floats, Ints
from paraeval.stats.correlation import Sample
from paraeval.stats.draws import Resampling
from paraeval.stats.grouped import Grouped
from paraeval.stats.resampling import recompute
from paraeval_client.results.statistics import Interval
from tools.datasets.files import read_judgments


class Source(NamedTuple):
    file: str
    human: str
    """The name of the human score."""
    value: str = "f"
    """The value of a metric that the human score asks for."""
    language: str | None = "en"
    """None where each row's `lp` names it."""
    by_item: bool = True
    """Whether it is correlated within each item, or else within each language pair."""


TRANSLATIONS = {
    "wmt15": Source("wmt15-da-seg-toen", "da_z", by_item=False),
    "wmt16": Source("wmt16-da-seg-toen", "da_z", by_item=False),
    "news20": Source("wmt20-news-mqm-zhen", "mqm"),
    "news21": Source("wmt21-news-mqm-zhen", "mqm"),
    "ted21": Source("wmt21-ted-mqm-zhen", "mqm"),
    "bio": Source("bio-mqm-toen", "mqm"),
    "news23": Source("wmt23-mqm-heen", "mqm"),
}
OTHER_TRANSLATIONS = {
    "wmt16-ru": Source("wmt16-da-seg-enru", "da_z", language="ru", by_item=False),
    "news20-de": Source("wmt20-news-mqm-ende", "mqm", language="de"),
    "news21-de": Source("wmt21-news-mqm-ende", "mqm", language="de"),
    "ted21-de": Source("wmt21-ted-mqm-ende", "mqm", language="de"),
    "news21-ru": Source("wmt21-news-mqm-enru", "mqm", language="ru"),
    "wmt24-cs": Source("wmt24-esa-encs", "esa", language="cs"),
    "wmt24-zh": Source("wmt24-esa-enzh", "esa", language="zh"),
    "bio-other": Source("bio-mqm-fromen", "mqm", language=None),
    "indicmt": Source("indicmt", "mqm", language=None),
}
SUMMARIES = {
    "realsumm": Source("realsumm", "litepyramid_recall", "recall"),
    "pyrxsum": Source("pyrxsum", "litepyramid_recall", "recall"),
    "summeval": Source("summeval", "relevance"),
}
OTHER_SUMMARIES = {
    "multi-coverage": Source("multi-summeval", "coverage", "recall", None, by_item=False),
    "multi-focus": Source("multi-summeval", "focus", "precision", None, by_item=False),
}
SETS_OF = {
    "paraeval-mt++": TRANSLATIONS | OTHER_TRANSLATIONS,
    "paraeval-summ++": SUMMARIES | OTHER_SUMMARIES,
}
SOURCES = SETS_OF["paraeval-mt++"] | SETS_OF["paraeval-summ++"]
NEVER_FITTED = {"news23"}
"""Its licence lets us measure on it, but not ship anything that was fitted to it."""


class Judged(NamedTuple):
    hypotheses: list[str]
    references: list[list[str]]
    human: Floats
    groups: Ints
    """Items, or language pairs."""
    systems: Ints
    languages: list[str]
    """Each row's."""
    source: Source

    def rows_in(self, language: str) -> Ints:
        return np.flatnonzero(np.array(self.languages) == language)

    def in_language(self, language: str) -> "Judged":
        rows = self.rows_in(language)
        hypotheses = [self.hypotheses[row] for row in rows]
        references = [self.references[row] for row in rows]
        groups, systems = (np.unique(each[rows], return_inverse=True)[1] for each in self[3:5])
        languages = [language] * len(rows)
        return Judged(
            hypotheses, references, self.human[rows], groups, systems, languages, self.source
        )

    def scores(self, spec: str) -> Floats:
        scores = np.empty(len(self.human))
        for language in set(self.languages):
            rows = self.rows_in(language)
            (result,) = paraeval.score(
                hypotheses=[self.hypotheses[row] for row in rows],
                references=[self.references[row] for row in rows],
                metrics=[f"{spec}{',' if ':' in spec else ':'}language={language}"],
            ).values()
            scores[rows] = result.segments
        return scores

    def agreement(self, scores: Floats, counted: Bools | bool = True) -> float:
        """Pearson's r within each group, averaged over the groups where it is defined."""
        rows = group_rows(self.human, scores, self.groups)
        return float(Sample(rows, np.ones((1, len(scores))) * counted).pearson().mean()[0])

    def interval(self, scores: Floats) -> Interval | None:
        """Resamples items, or rows where the groups are a few language pairs."""
        rows, plan = group_rows(self.human, scores, self.groups), Resampling(1000)
        if self.source.by_item:
            each = Sample(rows, np.ones((1, len(scores)))).pearson()
            [drawn] = recompute(len(rows.sizes), [each.mean], plan)
        else:
            [drawn] = recompute(len(scores), [lambda w: Sample(rows, w).pearson().mean()], plan)
        return drawn.intervals(plan.confidence)[0]

    def system_means(self, scores: Floats) -> Floats:
        return np.bincount(self.systems, scores) / np.bincount(self.systems)


@functools.cache
def judged(name: str) -> Judged:
    """Without human translations, and with the first reference only for MT."""
    source = SOURCES[name]
    rows = [row for row in read_judgments(source.file) if not row.get("is_human")]
    rows = [row for row in rows if row["human"].get(source.human) is not None]
    kept = 1 if name in SETS_OF["paraeval-mt++"] else None
    labels = [row["item" if source.by_item else "lp"] for row in rows]
    return Judged(
        hypotheses=[row["hypothesis"] for row in rows],
        references=[row["references"][:kept] for row in rows],
        human=np.array([row["human"][source.human] for row in rows]),
        groups=np.unique(labels, return_inverse=True)[1],
        systems=np.unique([row["system"] for row in rows], return_inverse=True)[1],
        languages=[source.language or row["lp"].rpartition("-")[2] for row in rows],
        source=source,
    )


def group_rows(human: ArrayLike, metric: ArrayLike, groups: ArrayLike | None = None) -> Grouped:
    """Take scores and group labels of any kind. Without labels, all rows are one group."""
    people, scores = np.asarray(human, np.float64), np.asarray(metric, np.float64)
    labels = np.zeros(len(people)) if groups is None else np.asarray(groups)
    return Grouped(people, scores, np.unique(labels, return_inverse=True)[1])
