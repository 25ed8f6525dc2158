"""How often language identification errs: `python -m benchmarks.identification`.

A false alarm is English that is taken for another language. A miss is the reverse.
"""

import gzip
import inspect
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from string import ascii_lowercase

from paraeval.languages.codes import Tag, read_language
from paraeval.languages.identification import contradiction, identify, own_language
from paraeval.languages.screen import may_stray
from paraeval_client.samples import draw_sample
from tools.datasets.files import DATA, read_judgments

SIZES = (1, 4, 32)
"""References to a call."""
_CALLS = 300
_TATOEBA_LINES = 3000
_NEIGHBOURS = {"uk": "ru", "ru": "uk", "pt": "es", "es": "pt", "da": "sv", "nl": "de"}
_ENGLISH_SETS = {
    "news and talks": ("wmt16-da-seg-toen", "wmt21-ted-mqm-zhen", "wmt23-mqm-heen"),
    "biomedical": ("bio-mqm-toen",),
    "summaries": ("realsumm", "summeval", "pyrxsum"),
}
_OTHER_SETS = (
    *("wmt21-news-mqm-ende", "wmt21-news-mqm-enru", "wmt24-esa-encs", "wmt24-esa-enzh"),
    *("bio-mqm-fromen", "indicmt", "multi-summeval"),
)


def english_texts() -> dict[str, list[str]]:
    kinds = {
        kind: sorted(
            {text for n in names for row in read_judgments(n) for text in row["references"]}
        )
        for kind, names in _ENGLISH_SETS.items()
    }
    split = [text.split() for text in kinds["news and talks"]]
    capitalised = (" ".join(filter(str.istitle, words[1:])) for words in split)
    code = (inspect.getsource(module).splitlines() for module in (gzip, random, inspect))
    return kinds | {
        "summaries, lower case": [text.lower() for text in kinds["summaries"]],
        "everyday sentences": sorted({english for _, _, english in _tatoeba()}),
        "first five words": [" ".join(words[:5]) for words in split],
        "first three words": [" ".join(words[:3]) for words in split],
        "two words": [" ".join(words[3:5]) for words in split],
        "titles": [" ".join(words[:8]).title() for words in split],
        "capitals": [" ".join(words[:8]).upper() for words in split],
        "names": list(filter(None, capitalised)),
        "made-up words": [_gibberish(random.Random(seed)) for seed in range(1000)],
        "lines of Python": [line for lines in code for line in lines if line.strip()],
    }


def other_texts() -> dict[str, dict[str, list[str]]]:
    judged, everyday = defaultdict(set), defaultdict(set)
    for row in (row for name in _OTHER_SETS for row in read_judgments(name)):
        judged[read_language(row["lp"]).code].update(row["references"])
    for language, text, _ in _tatoeba():
        everyday[language].add(text)
    return {
        kind: {code: sorted(texts) for code, texts in own.items() if code != "en"}
        for kind, own in {"judged sets": judged, "everyday sentences": everyday}.items()
    }


def _gibberish(draw: random.Random) -> str:
    sizes = draw.choices(range(2, 8), k=draw.randint(3, 20))
    return " ".join("".join(draw.choices(ascii_lowercase, k=size)) for size in sizes)


def _tatoeba() -> Iterator[tuple[str, str, str]]:
    for path in sorted((DATA / "bitext").glob("tatoeba.*")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in islice(lines, _TATOEBA_LINES):
                text, english = line.rstrip("\n").split("\t")[:2]
                yield path.name.split(".")[1].partition("-")[0], text, english


def _samples(texts: list[str], size: int, calls: int) -> list[list[str]]:
    draw = random.Random(0)
    return [draw_sample(draw.sample(texts, min(size, len(texts)))) for _ in range(calls)]


def _row_language(text: str, run: str) -> str:
    return (may_stray(text, Tag(run)) and own_language(text, Tag(run))) or run


def _print_rows(languages: dict[str, list[str]]) -> None:
    """How often one row gets its language, in a run of that language and in runs of others."""
    right: dict[str, list[bool]] = defaultdict(list)
    for code, texts in languages.items():
        for [text] in _samples(texts, 1, _CALLS // 2):
            runs = {"its own": code, "en": "en", "its neighbour's": _NEIGHBOURS.get(code)}
            for name, run in runs.items():
                right[name] += [_row_language(text, run) == code] if run else []
    print(f"  a row, by its run: { {name: f'{fmean(own):.1%}' for name, own in right.items()} }")


def main() -> None:
    print(f"false alarms in {_CALLS} calls, with {SIZES} references")
    for kind, texts in english_texts().items():
        alarms = [sum(identify(s) != "en" for s in _samples(texts, n, _CALLS)) for n in SIZES]
        print(f"  {kind}: {alarms}")
    for kind, languages in other_texts().items():
        print(f"{kind}: {' '.join(sorted(languages))}")
        for size in SIZES:
            outcomes: Counter[str] = Counter()
            for code, texts in languages.items():
                for sample in _samples(texts, size, _CALLS // 6):
                    found = identify(sample)
                    outcomes[{code: "right", "en": "missed"}.get(found, "other")] += 1
                    outcomes["refused with its own code"] += bool(
                        contradiction(read_language(code), sample)
                    )
            print(f"  {size}: {dict(outcomes)}")
        _print_rows(languages)


if __name__ == "__main__":
    main()
