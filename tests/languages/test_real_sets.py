"""No public data set is taken for wrapped text, or for a corpus in several languages."""

import gzip
from collections import defaultdict
from itertools import islice

import numpy as np
import pytest

import paraeval
from paraeval.engine.identifying import are_many
from paraeval.engine.references import References
from paraeval.engine.strays import Screen
from paraeval.languages.codes import Tag
from paraeval.languages.identification import identify
from paraeval_client.samples import draw_sample
from paraeval_client.wrapped import check_unwrapped
from tests.shared_data import shared
from tools.datasets.files import read_rows

SETS = sorted([*shared("judgments").glob("*.gz"), *shared("faithfulness").glob("*.gz")])
LINES = 1000


def assert_one_language(texts):
    """By words, which is the strictest way, but needs no language's lexicon."""
    home, packed = Tag(identify(draw_sample(texts))), References(texts, [1] * len(texts))
    strays = Screen("references", home, by_words=True).strays(packed, np.arange(len(texts)), "nfc")
    assert not are_many(len(list(strays)), len(texts))


@pytest.mark.parametrize("path", SETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_judged_set_is_refused(path):
    systems, pairs = defaultdict(list), defaultdict(dict)
    for row in read_rows.__wrapped__(path.parent.name, path.name.partition(".")[0]):
        systems[row.get("lp"), row.get("system")].append(row)
        pairs[row.get("lp")][(row.get("references") or [row.get("source")])[0]] = None
    for own in systems.values():
        hypotheses = [row["hypothesis"] for row in own]
        references = [row["references"] for row in own if row.get("references")]
        check_unwrapped(hypotheses, references)
        check_unwrapped(hypotheses[:LINES], references[:LINES], rows=LINES)
    for texts in pairs.values():
        assert_one_language(list(texts)[:LINES])


@pytest.mark.parametrize("path", sorted(shared("bitext").glob("*.gz")), ids=lambda path: path.name)
def test_no_bitext_is_refused(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in islice(lines, LINES)]
    for texts in map(list, zip(*rows, strict=True)):
        paraeval.score(hypotheses=texts, references=texts, metrics=["bleu"])
        assert_one_language(texts)
