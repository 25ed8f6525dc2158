"""BIO tags are scored as spans, and DocRED's files as facts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval import metrics
from seqeval.scheme import BILOU

import paraeval

GOLD = [["B-PER", "I-PER", "O", "B-LOC", "I-LOC"], ["I-LOC", "O"]]
GUESS = [["B-PER", "I-PER", "O", "B-LOC", "O"], ["B-LOC", "B-PER"]]
_TAG = st.sampled_from(["O", *(f"{letter}-{kind}" for letter in "BIES" for kind in ("A", "B-C"))])


@pytest.fixture
def micro(cli, tmp_path):
    def run(gold, guess, flag="--labels", suffix=".txt"):
        paths = tmp_path / f"gold{suffix}", tmp_path / f"guess{suffix}"
        for path, text in zip(paths, (gold, guess), strict=True):
            path.write_text(text)
        ran = cli("slots", flag, *paths, "-f", "json")
        return json.loads(ran.out)["micro"] if ran.code == 0 else ran.err

    return run


@given(st.lists(st.lists(st.tuples(_TAG, _TAG), min_size=1, max_size=8), max_size=4))
def test_spans_are_seqevals(sentences):
    sentences = [*sentences, [("B-A", "O"), ("O", "O")]]
    key, response = ([[pair[side] for pair in own] for own in sentences] for side in (0, 1))
    found = paraeval.relations(key=key, response=response)
    ours = found.micro.precision, found.micro.recall, found.micro.f1, found.macro_f1
    theirs = [
        score(key, response, zero_division=0)
        for score in (metrics.precision_score, metrics.recall_score, metrics.f1_score)
    ]
    macro = metrics.f1_score(key, response, average="macro", zero_division=0)
    assert ours == pytest.approx([*theirs, macro])


def test_bilou_is_read_as_that_scheme():
    key, response = [["U-A", "U-A", "B-A", "L-A", "U-A"]], [["U-A", "B-A", "I-A", "L-A", "U-A"]]
    expected = metrics.f1_score(key, response, mode="strict", scheme=BILOU)
    assert paraeval.relations(key=key, response=response).micro.f1 == pytest.approx(expected)


def test_right_tags_in_wrong_spans_earn_nothing(micro):
    assert micro("B-PER\nI-PER\nI-PER\nB-LOC\nI-LOC", "B-PER\nI-PER\nO\nB-LOC\nO")["f1"] == 0


def by_token(layout, top=""):
    return lambda tags: top + "\n\n".join("\n".join(map(layout.format, own)) for own in tags)


@pytest.mark.parametrize(
    "layout",
    [
        by_token("{}"),
        by_token("word\t{}"),
        by_token("word NN I-NP {}", "-DOCSTART- -X- -X- O\n\n"),
        lambda tags: "\n".join(map(" ".join, tags)),
        lambda tags: "\n".join(json.dumps({"ner_tags": own}) for own in tags),
    ],
)
def test_the_usual_layouts_are_read(micro, layout):
    assert micro(layout(GOLD), layout(GUESS))["f1"] == pytest.approx(metrics.f1_score(GOLD, GUESS))
    short = [GUESS[0][1:], [*GUESS[1], "O"]]
    assert "sentence 1 has 5 tags in the key, and 4" in micro(layout(GOLD), layout(short))


def test_conllevals_one_file_is_both_sides(micro):
    pairs = [map(" ".join, zip(*own, strict=True)) for own in zip(GOLD, GUESS, strict=True)]
    text = by_token("word {}")(pairs)
    assert micro(text, text)["f1"] == pytest.approx(metrics.f1_score(GOLD, GUESS))


@pytest.mark.parametrize("flag", ["--fills", "--labels"])
def test_docred(micro, flag):
    labels = [{"h": 0, "t": 1, "r": "P17", "evidence": [0]}, {"h": 1, "t": 0, "r": "P150"}]
    gold = json.dumps([{"title": "Oslo", "vertexSet": [[], []], "labels": labels}], indent=1)
    fact = {"title": "Oslo", "h_idx": 0, "t_idx": 1, "r": "P17"}
    found = micro(gold, json.dumps([fact]), flag, ".json")
    assert (found["precision"], found["recall"]) == (1, 0.5)
    others = [fact | {"title": "Bergen"}, fact | {"h_idx": 1, "t_idx": 0}]
    assert micro(gold, json.dumps(others), flag, ".json")["f1"] == 0
