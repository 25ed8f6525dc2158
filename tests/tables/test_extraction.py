"""Symmetrisation and phrase extraction, against their definitions and against nltk."""

import random
from collections import Counter

import pytest
from nltk.translate.phrase_based import phrase_extraction

duckdb = pytest.importorskip("duckdb")

from paraeval.tables.build.corpora import describe_corpus, survey  # noqa: E402
from paraeval.tables.build.extraction import extract  # noqa: E402
from paraeval.tables.build.links import read_links, symmetrise  # noqa: E402
from paraeval.tables.build.phrase_pairs import LONGEST_PHRASE, LONGEST_PIVOT  # noqa: E402
from paraeval.tables.build.pipeline import aligned_parts  # noqa: E402
from paraeval.tables.build.workspace import Workspace  # noqa: E402


def symmetrised(tmp_path, forward, reverse):
    for name, line in (("forward", forward), ("reverse", reverse)):
        (tmp_path / name).write_text(f"\n{line}\n")
    ends, offsets = symmetrise(read_links(tmp_path / "forward"), read_links(tmp_path / "reverse"))
    assert offsets.tolist() == [0, 0, len(ends)]
    return " ".join(f"{i}-{j}" for i, j in sorted(ends.tolist()))


@pytest.mark.parametrize(
    ("forward", "reverse", "joined"),
    [
        pytest.param("0-2 0-1 0-0", "0-0", "0-0 0-1 0-2", id="grows until it stops"),
        pytest.param("0-0 1-1 0-1", "0-0 1-1", "0-0 1-1", id="both words are taken"),
        pytest.param("0-0 5-5", "0-0", "0-0 5-5", id="final: both words are free"),
        pytest.param("0-0 0-5", "0-0", "0-0", id="final-and: one word is taken"),
        pytest.param("99-99 300-2", "99-99", "99-99", id="past the longest sentence"),
    ],
)
def test_grow_diag_final_and(tmp_path, forward, reverse, joined):
    assert symmetrised(tmp_path, forward, reverse) == joined


def extracted(tmp_path, lines, words):
    """How often each English phrase is extracted, and with how many different pivots."""
    (tmp_path / "a.xx-en.tsv").write_text("\n".join(lines))
    corpus = survey(describe_corpus([tmp_path / "a.xx-en.tsv"], "en"))
    (part,) = aligned_parts([corpus], Workspace(tmp_path / "work", print))
    extract(part, "en", {word: number for number, word in enumerate(words, 1)}, tmp_path)
    counts = duckdb.read_parquet(str(tmp_path / "0.parquet"))
    found = {}
    for head, tail, *sizes in counts.aggregate("head, tail, sum(uses), count(*)").fetchall():
        numbers = head % 2**32, head >> 32, tail % 2**32, tail >> 32
        found[" ".join(words[number - 1] for number in numbers if number)] = tuple(sizes)
    return found


def test_phrases_are_nltks_tight_ones(tmp_path):
    draw, lines, pairs = random.Random(0), [], Counter()
    for _ in range(300):
        foreign, english = (draw.choices(words, k=draw.randint(1, 8)) for words in ("uvw", "abc"))
        links = {
            (i, min(max(i + draw.randint(-1, 1), 0), len(english) - 1))
            for i in draw.choices(range(len(foreign)), k=len(foreign))
        }
        texts = " ".join(foreign), " ".join(english)
        lines.append("\t".join([*texts, " ".join(f"{i}-{j}" for i, j in links)]))
        linked = [set(side) for side in zip(*links, strict=True)]
        for *spans, pivot, phrase in phrase_extraction(*texts, sorted(links)):
            if all(
                {start, end - 1} <= ends and end - start <= longest
                for (start, end), ends, longest in zip(
                    spans, linked, (LONGEST_PIVOT, LONGEST_PHRASE), strict=True
                )
            ):
                pairs[phrase, pivot] += 1
    uses, pivots = Counter(phrase for phrase, _ in pairs.elements()), Counter(p for p, _ in pairs)
    assert extracted(tmp_path, lines, "abc") == {p: (uses[p], pivots[p]) for p in uses}


def test_phrases_cross_apostrophes_and_hyphens_only(tmp_path):
    lines = ["u v w\tA-b, c&apos;d - e\t0-0 1-1 2-3"]
    assert set(extracted(tmp_path, lines, "abcde")) == {"a b", "c d", "e"}
