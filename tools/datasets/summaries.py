"""Summaries with a label of faithfulness: people's, and pairs that a model wrote for us."""

import random
import tomllib
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from tools.datasets.files import read_rows


class Summary(NamedTuple):
    text: str
    source: str
    is_faithful: bool
    marked: list[tuple[int, int]]
    """Where its faults are, if that is known."""
    language: str = "en"
    """The source's."""


def written_pairs(use: str) -> list[dict[str, str]]:
    """`use` is `tuning` or `reporting`. A case has a true summary, and a copy with one error."""
    file = Path(__file__).with_name(f"summaries_{use}.toml")
    cases: list[dict[str, str]] = tomllib.loads(file.read_text("utf-8"))["case"]
    return cases


def labelled_summaries(name: str, sample: int | None = None) -> list[Summary]:
    """A seeded sample of a shared set, or else all the written pairs for one use."""
    if name in ("tuning", "reporting"):
        return [summary for case in written_pairs(name) for summary in _both(case)]
    rows = list(read_rows("faithfulness", name))
    random.Random(0).shuffle(rows)
    return [
        Summary(row["hypothesis"], row["source"], is_faithful(row), _marked_spans(row))
        for row in rows[:sample]
    ]


def is_faithful(row: dict[str, Any]) -> bool:
    return bool(row["human"].get("faithful") == 1 or row["human"].get("consistency") == 5)


def _both(case: dict[str, str]) -> list[Summary]:
    true, false, source = case["true"], case["false"], case["source"]
    edits = SequenceMatcher(None, true, false, autojunk=False).get_opcodes()
    changed = [(start, max(end, start + 1)) for kind, _, _, start, end in edits if kind != "equal"]
    language = case["source_language"]
    return [
        Summary(true, source, True, [], language),
        Summary(false, source, False, changed, language),
    ]


def _marked_spans(row: dict[str, Any]) -> list[tuple[int, int]]:
    spans, start = [(first, last) for first, last, _ in row.get("spans", [])], 0
    for line, label in zip(
        row["hypothesis"].split("\n"), row.get("sentence_labels", []), strict=False
    ):
        spans += [] if label else [(start, start + len(line))]
        start += len(line) + 1
    return spans
