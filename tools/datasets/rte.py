"""The pairs of the PASCAL challenges in recognising textual entailment."""

from typing import TypedDict

from paraeval.scorers.entailment.reading import Pair, read_pairs
from tools.datasets.files import DATA


class Sides(TypedDict):
    texts: list[str]
    hypotheses: list[str]


def rte_pairs(name: str) -> list[Pair]:
    return read_pairs(DATA / "rte" / f"{name}.xml", texts=True, labels=True)


def sides(pairs: list[Pair]) -> Sides:
    return {
        "texts": [pair.text for pair in pairs],
        "hypotheses": [pair.hypothesis for pair in pairs],
    }


def development_pairs() -> list[Pair]:
    return [pair for edition in "123" for pair in rte_pairs(f"rte{edition}_dev")]
