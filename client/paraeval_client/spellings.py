"""Metric specs, and the other ways to write the metrics' names, such as `ROUGE-L` and `chrF++`."""

import re
from collections.abc import Iterable
from typing import Any

_ROUGE = [f"rouge{variant}" for variant in ("1", "2", "3", "4", "L", "Lsum", "W", "S4", "SU4")]
_SOURCES = ["faithfulness", "faithfulness-deep", "summary-form", "paraeval-qe"]
_PARAEVAL = [f"paraeval-{task}{kind}" for task in ("mt", "summ") for kind in ("", "++", "-deep")]
_OTHERS = ["bleu", "chrf", "ter", "meteor", "entailment", "bertscore"]
_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,8}")
_AUTOMATIC = re.compile(r"(?<=[:,])\s*language\s*=\s*auto\s*(?=,|$)")
_NAMES_LANGUAGE = re.compile(r"[:,]\s*language\s*=")


def _key(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


_MEANINGS = {_key(name): (name, "") for name in (*_ROUGE, *_PARAEVAL, *_SOURCES, *_OTHERS)} | {
    "bleu4": ("bleu", ""),
    "sacrebleu": ("bleu", ""),
    "rougew1.2": ("rougeW", ""),
    # sacrebleu prints chrF's beta in its name, and a plus for each order of word n-grams.
    "chrf2": ("chrf", ""),
    **{
        f"chrf{beta}{'+' * order}": ("chrf", f"word_order={order}")
        for beta in ("", "2")
        for order in (1, 2)
    },
}


def split_spec(spec: str) -> tuple[str, str]:
    """Return a spec's metric under its own name, and its options with any that the name implies."""
    written, _, options = (part.strip() for part in spec.partition(":"))
    name, implied = _MEANINGS.get(_key(written), (written, ""))
    return name, ",".join(filter(None, [implied, options]))


def rows_by_language(columns: Any, rows: Iterable[int]) -> dict[str | None, list[int]]:
    """Group rows by the code in a column `lp` or `language`. None is for those without one."""
    names = getattr(columns, "column_names", columns)
    name = next((name for name in ("lp", "language") if name in names), None)
    if name is None:
        return {None: list(rows)}
    cells = columns[name]
    codes = None if isinstance(cells, str) else getattr(cells, "to_pylist", lambda: list(cells))()
    groups: dict[str | None, list[int]] = {}
    for row in rows:
        cell = cells if codes is None else codes[row]
        is_code = isinstance(cell, str) and _CODE.fullmatch(cell)
        groups.setdefault(cell if is_code else None, []).append(row)
    return groups


def in_language(spec: str, language: str | None) -> str:
    """Give a metric spec this language, unless it has its own."""
    if language is None:
        return spec
    if _NAMES_LANGUAGE.search(spec):
        return _AUTOMATIC.sub(f"language={language}", spec)
    return f"{spec}{',' if ':' in spec else ':'}language={language}"
