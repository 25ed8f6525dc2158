"""Public data sets that are read in place, from `../shared/data` or `PARAEVAL_DATA`."""

import functools
import gzip
import json
import os
from pathlib import Path
from typing import Any

DATA = Path(os.environ.get("PARAEVAL_DATA") or Path(__file__).parents[3] / "shared" / "data")
TRANSLATION_SETS = (
    "wmt15-da-seg-toen",
    "wmt16-da-seg-toen",
    "wmt21-news-mqm-zhen",
    "wmt21-ted-mqm-zhen",
)
SUMMARY_SETS = ("realsumm", "pyrxsum", "summeval")


def read_judgments(name: str) -> list[dict[str, Any]]:
    return read_rows("judgments", name)


@functools.cache
def read_rows(folder: str, name: str) -> list[dict[str, Any]]:
    with gzip.open(DATA / folder / f"{name}.jsonl.gz", "rb") as lines:
        return [json.loads(line) for line in lines]


def sentence_pairs() -> tuple[list[str], list[str]]:
    """Real translations and their references. No text occurs twice on a side."""
    return distinct_pairs(TRANSLATION_SETS)


def summary_pairs() -> tuple[list[str], list[str]]:
    """Real summaries, a sentence a line, and their references. No text occurs twice on a side."""
    return distinct_pairs(SUMMARY_SETS)


def distinct_pairs(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    hypotheses: dict[str, None] = {}
    references: dict[str, None] = {}
    for row in (row for name in names for row in read_judgments(name)):
        unused = [text for text in row["references"] if text not in references]
        if unused and row["hypothesis"] not in hypotheses:
            hypotheses[row["hypothesis"]] = references[unused[0]] = None
    return list(hypotheses), list(references)
