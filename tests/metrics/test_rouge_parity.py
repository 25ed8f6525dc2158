"""ROUGE against rouge-score."""

import functools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenize import tokenize

import paraeval
from tests.shared_data import judgments

NAMES = ["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum"]
PARTS = {"precision": "precision", "recall": "recall", "f1": "fmeasure"}


class RememberingTokenizer:
    """rouge-score's tokenizer and nltk's stemmer, which would take most of the time unaided."""

    def __init__(self, stem):
        self.stem = functools.cache(PorterStemmer().stem)
        self.tokenize = functools.cache(lambda text: tokenize(text, self if stem else None))


def check(hypotheses, references, stem, options="tokenize=ascii,split=newline"):
    oracle = RougeScorer(NAMES, tokenizer=RememberingTokenizer(stem))
    expected = list(map(oracle.score_multi, references, hypotheses))
    specs = [f"{name}:stem={stem},{options}" for name in NAMES]
    texts = {"hypotheses": hypotheses, "references": references}
    results = paraeval.score(**texts, metrics=specs, force=True)  # Some look like subwords.
    for name, result in zip(NAMES, results.values(), strict=True):
        scores = [each[name] for each in expected]
        assert result.segments == pytest.approx([each.fmeasure for each in scores], abs=1e-9), name
        for ours, theirs in PARTS.items():
            mean = sum(getattr(each, theirs) for each in scores) / len(scores)
            assert result.details[ours] == pytest.approx(mean, abs=1e-9), name
        assert result.score == result.details["f1"]


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize(
    ("name", "step"), [("wmt21-ted-mqm-zhen", 2), ("realsumm", 2), ("summeval", 100)]
)
def test_real_texts(name, step, stem):
    rows = judgments(name)[stem::step]
    check([row["hypothesis"] for row in rows], [row["references"] for row in rows], stem)


ANY_TEXT = st.lists(
    st.sampled_from(["a", "B", "cats", "Dying", " ", " ", "\n", ". ", "İ", "\u212a", "é", "7"])
    | st.characters(codec="utf-8"),
    max_size=30,
).map("".join)


@given(
    st.lists(
        st.tuples(ANY_TEXT, st.lists(ANY_TEXT, min_size=1, max_size=3)), min_size=1, max_size=4
    ),
    st.booleans(),
)
def test_any_text(segments, stem):
    hypotheses, references = zip(*segments, strict=True)
    check(hypotheses, references, stem, "tokenize=ascii,split=newline,normalize=none")


@pytest.mark.parametrize("vocabulary", [1, 2, 5, 60])
def test_sentences_across_blocks_of_64_tokens(vocabulary):
    draw = random.Random(vocabulary)

    def text():
        lengths = draw.choices([1, 7, 63, 64, 65, 128, 129, 200], k=draw.randint(1, 3))
        return "\n".join(
            " ".join(f"w{draw.randrange(vocabulary)}" for _ in range(length)) for length in lengths
        )

    check([text() for _ in range(12)], [[text()] for _ in range(12)], False, "split=newline")


def test_default_tokens_are_rouge_scores_on_ascii_text():
    rows = judgments("realsumm")[::41]
    hypotheses, references = (
        [text.encode("ascii", "ignore").decode() for text in texts]
        for texts in ([row["hypothesis"] for row in rows], [row["references"][0] for row in rows])
    )
    check(hypotheses, [[text] for text in references], True, "split=newline")
