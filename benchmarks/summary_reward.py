"""Print how often a true abstractive summary beats each way of gaming a reward.

`--tuning` shows the written cases on which the reward was chosen, in place of those kept for this.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

import numpy as np

import paraeval
from benchmarks.summary_tricks import Article, tricks
from paraeval.text.sentences import sentence_spans
from paraeval_client.integrations.trl import Reward
from tools.datasets.files import read_rows
from tools.datasets.summaries import is_faithful, written_pairs

_NO_MODEL = {"paraeval-summ++:value=f": 1.0, "summary-form": 1.0}
RECOMMENDED = _NO_MODEL | {"faithfulness-deep:value=product": 0.75}
WITHOUT_A_MODEL = _NO_MODEL | {"faithfulness:value=product": 0.75}
ARTICLES = 12


def by_large_models() -> list[Article]:
    """RAGTruth has no references, so an article's first faithful summary stands in for one."""
    by_source = defaultdict(list)
    for row in filter(is_faithful, read_rows("faithfulness", "ragtruth")):
        by_source[row["source"]].append(row["hypothesis"])
    articles = [Article(source, own[0], own[1:]) for source, own in by_source.items() if own[1:]]
    return articles[-ARTICLES:]


def rewards(
    metrics: Mapping[str, float], texts: list[str], reference: str, source: str
) -> list[float]:
    reward = Reward(metrics, combine="product", scorer=paraeval)
    found = reward(
        completions=texts, references=[reference] * len(texts), source=[source] * len(texts)
    )
    return [each or 0.0 for each in found]


def wins(
    metrics: Mapping[str, float], articles: Sequence[Article], only: Container[str] | None = None
) -> dict[str, float]:
    """For each trick, the share of honest summaries that get a strictly higher reward."""
    outcomes, rng = defaultdict(list), random.Random(0)
    for at, article in enumerate(articles):
        every = tricks(article, articles[at - 1], rng).items()
        made = {name: text for name, text in every if text and (only is None or name in only)}
        texts = [*made.values(), *article.honest]
        found = np.array(rewards(metrics, texts, article.reference, article.source))
        for name, tricked in zip(made, found, strict=False):
            outcomes[name].extend(found[len(made) :] > tricked)
    return {name: float(np.mean(won)) for name, won in outcomes.items()}


def written_wins(metrics: Mapping[str, float], cases: Sequence[dict[str, str]]) -> dict[str, float]:
    """The same for the written cases, most of which are in Markdown."""
    outcomes = []
    for case in cases:
        source = " ".join(case["source"].split())
        ends = [end for _, end in sentence_spans(source)]
        like_reference = min(ends, key=lambda end: abs(end - len(case["reference"])))
        texts = [case["true"], case["false"], source[:like_reference], source[: ends[2]]]
        true, *others = rewards(metrics, texts, case["reference"], case["source"])
        outcomes.append([true > each for each in others])
    names = (
        "itself with one changed fact",
        "the opening, as long as the reference",
        "the first three sentences",
    )
    return dict(zip(names, np.mean(outcomes, axis=0).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.summary_reward", description=__doc__
    )
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--fast", action="store_true", help="`faithfulness`, on English alone")
    arguments = parser.parse_args()
    metrics = WITHOUT_A_MODEL if arguments.fast else RECOMMENDED
    cases = written_pairs("tuning" if arguments.tuning else "reporting")
    cases = [case for case in cases if case["language"] == "en" or not arguments.fast]
    _print(f"{len(cases)} written cases", written_wins(metrics, cases))
    if not arguments.tuning:
        articles = by_large_models()
        honest = sum(len(each.honest) for each in articles)
        _print(f"{honest} summaries of {len(articles)} news articles", wins(metrics, articles))


def _print(title: str, shares: dict[str, float]) -> None:
    rows = (f"| {trick} | {share:.0%} |" for trick, share in shares.items())
    print(f"| {title}, against | wins |", "|---|---|", *rows, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
