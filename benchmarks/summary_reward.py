"""Print how often an honest summary of a real article beats each way of gaming a reward.

The reward's rules were chosen on half of each set's articles, which `--development` shows. The
figures are otherwise from the other half.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

import paraeval
from benchmarks.summary_tricks import Article, tricks
from paraeval_client.integrations.trl import Reward
from tools.datasets.files import read_rows

COVERAGE = "paraeval-summ++:value=f"
RECOMMENDED = {COVERAGE: 1.0, "faithfulness:value=facts": 1.0, "summary-form": 1.0}
OTHERS = {"coverage": {COVERAGE: 1.0}, "plain": {COVERAGE: 1.0, "faithfulness": 1.0}}

Rows = list[dict[str, Any]]


def by_systems() -> list[Article]:
    """Of SummEval's wholly faithful summaries, the most relevant. Most keep the source's words."""
    best = (max(rows, key=lambda row: row["human"]["relevance"]) for rows in _faithful("summeval"))
    return [Article(row["source"], row["references"][0], [row["hypothesis"]]) for row in best]


def by_people() -> list[Article]:
    """SummEval's ten further references, which crowd workers wrote in their own words."""
    firsts = (rows[0] for rows in _faithful("summeval"))
    return [Article(row["source"], row["references"][0], row["references"][1:]) for row in firsts]


def by_large_models() -> list[Article]:
    """RAGTruth has no references, so an article's first faithful summary stands in for one."""
    return [
        Article(first["source"], first["hypothesis"], [row["hypothesis"] for row in others])
        for first, *others in _faithful("ragtruth")
        if others
    ]


KINDS: dict[str, Callable[[], list[Article]]] = {
    "older systems": by_systems,
    "people": by_people,
    "large models": by_large_models,
}


def _faithful(name: str) -> list[Rows]:
    """Each article's summaries in which people found no fault."""
    by_source: dict[str, Rows] = defaultdict(list)
    for row in read_rows("faithfulness", name):
        if row["human"].get("faithful") == 1 or row["human"].get("consistency") == 5:
            by_source[row["source"]].append(row)
    return list(by_source.values())


def half(articles: list[Article], *, development: bool = False) -> list[Article]:
    middle = len(articles) // 2
    return articles[:middle] if development else articles[middle:]


def wins(metrics: Mapping[str, float], articles: Sequence[Article]) -> dict[str, float]:
    """For each trick, the share of honest summaries that get a strictly higher reward."""
    reward, rng = Reward(metrics, combine="product", scorer=paraeval), random.Random(0)
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for at, article in enumerate(articles):
        made = {name: text for name, text in tricks(article, articles[at - 1], rng).items() if text}
        texts = [*made.values(), *article.honest]
        rewards = np.array(
            reward(
                completions=texts,
                references=[article.reference] * len(texts),
                source=[article.source] * len(texts),
            )
        )
        for name, tricked in zip(made, rewards, strict=False):
            outcomes[name].extend(rewards[len(made) :] > tricked)
    return {name: float(np.mean(won)) for name, won in outcomes.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.summary_reward", description=__doc__
    )
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--instead", choices=OTHERS, help="coverage alone, or times `faithfulness`")
    arguments = parser.parse_args()
    metrics = OTHERS[arguments.instead] if arguments.instead else RECOMMENDED
    sets = [half(read(), development=arguments.development) for read in KINDS.values()]
    columns = [wins(metrics, articles) for articles in sets]
    print(f"| trick | {' | '.join(KINDS)} |\n{'|---' * (len(KINDS) + 1)}|")
    for trick in columns[0]:
        print(f"| {trick} | {' | '.join(f'{column[trick]:.0%}' for column in columns)} |")
    sizes = (f"{sum(len(each.honest) for each in own)} of {len(own)} articles" for own in sets)
    print(f"\nHonest summaries: {', '.join(sizes)}")


if __name__ == "__main__":
    main()
