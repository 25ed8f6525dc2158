"""What a batch in one language pays for the search for rows in another."""

from collections.abc import Iterator
from functools import partial
from operator import truediv
from statistics import median
from unittest.mock import patch

from benchmarks.timing import Figure, best_time
from paraeval.engine import Engine
from paraeval.engine.strays import Screen
from paraeval.languages.identification import own_language
from tools.datasets.files import read_judgments

_SETS = {
    "en": "wmt21-news-mqm-zhen",
    "de": "wmt21-news-mqm-ende",
    "cs": "wmt24-esa-encs",
    "ru": "wmt21-news-mqm-enru",
    "zh": "wmt24-esa-enzh",
    "gu": "indicmt",
}
_SPECS = ("bleu", "rouge1", "paraeval-mt++")
_ROWS, _ROUNDS, _MOST = 256, 15, 0.1


def figures() -> Iterator[Figure]:
    engine = Engine(threads=1)
    for code, name in _SETS.items():
        # Distinct references are the worst case, since equal ones are looked at once.
        rows = (row for row in read_judgments(name) if row.get("lp", code).endswith(code))
        pairs = list({row["references"][0]: row["hypothesis"] for row in rows}.items())[:_ROWS]
        references, hypotheses = map(list, zip(*pairs, strict=True))
        for spec in _SPECS:
            work = partial(_score, engine, spec)
            time = partial(
                best_time, work, hypotheses, references, repeats=1, reset=own_language.cache_clear
            )
            searched, plain = [], []
            for _ in range(_ROUNDS):  # In turns, so that a busy machine slows both alike.
                searched.append(time()[0])
                with patch.object(Screen, "of", lambda *metrics: None):
                    plain.append(time()[0])
            extra = median(map(truediv, searched, plain)) - 1
            measured = f"{extra:+.1%} on {min(plain) * 1e3:.1f} ms"
            yield Figure(
                f"row languages, {spec}, {len(pairs)} in {code}", measured, "10%", extra < _MOST
            )


def _score(engine: Engine, spec: str, hypotheses: list[str], references: list[str]) -> None:
    engine.score(hypotheses=hypotheses, references=references, metrics=[spec])
