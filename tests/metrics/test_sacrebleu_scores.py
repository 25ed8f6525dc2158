"""BLEU, chrF and TER give sacrebleu's numbers and signatures."""

import itertools
import os
import random

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

import paraeval
from paraeval.metrics.contract import spell
from paraeval_client.errors import InputError
from tests.shared_data import judgments
from tools.datasets.files import TRANSLATION_SETS

ORACLES = {"bleu": sacrebleu.BLEU, "chrf": sacrebleu.CHRF, "ter": sacrebleu.TER}
WORDS = [
    *["the", "The", "cat", "it's", "it's.", "(a)", "1,000.", "3-4", "&amp;amp;", "x\n-y", "!"],
    *[
        "İz",
        "ΟΔΟΣ",
        "οδος",
        "кошка",
        "قطة",
        "बिल्ली",
        "我们",
        "开会。",
        "ねこ",
        "แมว",
        "😀",
        "e\u0301",
    ],
]
texts = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text(max_size=12)
corpora = st.lists(
    st.tuples(texts, st.lists(texts.filter(str.strip), min_size=1, max_size=3)),
    min_size=1,
    max_size=4,
)
flags = st.booleans()
OPTIONS = {
    "bleu": {
        "tokenize": st.sampled_from(["13a", "intl", "zh", "char", "none"]),
        "lowercase": flags,
        "smooth_method": st.sampled_from(["exp", "floor", "add-k", "none"]),
        "smooth_value": st.sampled_from([None, 0.0, 0.25, 1.0]),
        "max_ngram_order": st.sampled_from([1, 2, 4, 16]),
        "effective_order": flags,
    },
    "chrf": {
        "char_order": st.sampled_from([1, 6, 16]),
        "word_order": st.integers(0, 3),
        "beta": st.sampled_from([0, 0.5, 2, 3]),
        "lowercase": flags,
        "whitespace": flags,
        "eps_smoothing": flags,
    },
    "ter": dict.fromkeys(["normalized", "no_punct", "asian_support", "case_sensitive"], flags),
}


def score(spec, hypotheses, references):
    texts = {"hypotheses": hypotheses, "references": references}
    return paraeval.score(**texts, metrics=[spec], force=True)[spec]  # Some look like tokens.


def spell_spec(name, options):
    listed = "".join(f",{option}={spell(value)}" for option, value in options.items())
    return f"{name}:normalize=none,language=und{listed}"


def assert_equals_sacrebleu(name, hypotheses, references, **options):
    result = score(spell_spec(name, options), hypotheses, references)
    oracle = ORACLES[name](**options)
    rows = oracle._extract_corpus_statistics(hypotheses, list(itertools.zip_longest(*references)))
    corpus = oracle._aggregate_and_compute([row.copy() for row in rows])
    assert result.score == pytest.approx(corpus.score, abs=1e-9)
    assert result.sacrebleu_signature == str(oracle.get_signature())
    oracle.effective_order = options.get("effective_order", True)
    segments = [oracle._compute_score_from_stats(row).score for row in rows]
    assert result.segments == pytest.approx(segments, abs=1e-9)


@pytest.mark.parametrize("name", ORACLES)
@settings(max_examples=100)
@given(corpus=corpora, data=st.data())
def test_every_option_in_many_scripts(name, corpus, data):
    options = data.draw(st.fixed_dictionaries(OPTIONS[name]))
    assert_equals_sacrebleu(name, *map(list, zip(*corpus, strict=True)), **options)


@pytest.mark.parametrize("judged", [*TRANSLATION_SETS, "wmt21-ted-mqm-ende"])
@pytest.mark.parametrize(
    ("name", "options", "step"),
    [("bleu", {}, 11), ("chrf", {"word_order": 2}, 31), ("ter", {}, 101)],
)
def test_real_translations(judged, name, options, step):
    """sacrebleu needs minutes for every row; set PARAEVAL_EVERY_ROW=1 to wait for it."""
    rows = judgments(judged)[:: 1 if os.environ.get("PARAEVAL_EVERY_ROW") else step]
    hypotheses, references = (
        [row["hypothesis"] for row in rows],
        [row["references"] for row in rows],
    )
    assert_equals_sacrebleu(name, hypotheses, references, **options)


def random_text(chance, words, vocabulary):
    return " ".join(f"w{chance.randrange(vocabulary)}" for _ in range(words))


@pytest.mark.parametrize("words", [48, 49, 61, 63, 64, 65, 66, 125, 126, 128, 129, 768, 769, 1500])
@pytest.mark.parametrize("order", [1, 4, 16])
def test_repetitive_texts_around_the_edges_of_a_block(words, order):
    chance = random.Random(words)
    hypotheses = [random_text(chance, words, vocabulary) for vocabulary in (1, 2, 9)]
    references = [
        [random_text(chance, words // 2, 2), text[len(text) // 3 :], random_text(chance, words, 9)]
        for text in hypotheses
    ]
    assert_equals_sacrebleu("bleu", hypotheses, references, max_ngram_order=order)


@pytest.mark.parametrize(
    ("words", "reference_words", "vocabulary", "pairs"),
    [
        (8, 8, 4, 300),
        (14, 11, 3, 20),
        (22, 22, 2, 2),  # Reaches the limit on candidates.
        (36, 55, 60, 2),  # Wider than the beam.
        (70, 12, 15, 4),
        (12, 70, 15, 4),
        (1, 140, 9, 4),  # The beam is widened.
        (3, 150, 9, 4),
        (3, 170, 9, 4),
    ],
)
def test_ter_on_shuffled_words(words, reference_words, vocabulary, pairs):
    chance = random.Random(words * reference_words)
    hypotheses = [random_text(chance, words, vocabulary) for _ in range(pairs)]
    references = [[random_text(chance, reference_words, vocabulary)] for _ in range(pairs)]
    assert_equals_sacrebleu("ter", hypotheses, references)


@pytest.mark.parametrize(("moved", "length"), [(3, 53), (3, 54), (10, 24), (11, 24)])
def test_ter_at_its_longest_and_farthest_shift(moved, length):
    words = [f"w{number}" for number in range(length)]
    assert_equals_sacrebleu("ter", [" ".join(words[moved:] + words[:moved])], [[" ".join(words)]])


def test_references_too_long_to_match_in_bits():
    chance = random.Random(0)
    references = [random_text(chance, 26_000, 40) for _ in range(2)]
    hypothesis = random_text(chance, 700, 40)
    oracle = sacrebleu.corpus_bleu([hypothesis], [[text] for text in references])
    details = score("bleu", [hypothesis], [references]).details
    assert [details[f"precision_{n}"] for n in (1, 2, 3, 4)] == pytest.approx(oracle.precisions)


@settings(max_examples=30)
@given(
    samples=st.lists(texts, min_size=10, max_size=12, unique=True),
    options=st.fixed_dictionaries(OPTIONS["chrf"]),
)
def test_the_chrf_matrix_under_every_option(samples, options):
    rows, columns, spec = samples[1:], samples[:-1], spell_spec("chrf", options)
    matrix = paraeval.pairwise(hypotheses=rows, references=columns, metric=spec)
    assert matrix == [score(spec, [row] * len(columns), columns).segments for row in rows]


def test_chrf_of_words_alone():
    assert_equals_sacrebleu("chrf", ["a b, c"], [["a b c"]], char_order=0, word_order=2)


@pytest.mark.parametrize("name", ORACLES)
@pytest.mark.parametrize("hypothesis", ["", "a cat"])
@pytest.mark.parametrize("reference", ["", "\f"])
def test_blank_references_score_as_in_sacrebleu(name, hypothesis, reference):
    assert_equals_sacrebleu(name, [hypothesis, "a dog"], [[reference], ["a dog"]])


def test_details_are_sacrebleus():
    hypotheses, references = ["the cat sat on a mat"], ["the cat sat down on the mat"]
    bleu, details = (
        sacrebleu.corpus_bleu(hypotheses, [references]),
        score("bleu", hypotheses, references).details,
    )
    assert [details[f"precision_{n}"] for n in (1, 2, 3, 4)] == pytest.approx(bleu.precisions)
    assert details["brevity_penalty"] == pytest.approx(bleu.bp)
    assert details["length_ratio"] == bleu.ratio
    ter, details = (
        sacrebleu.corpus_ter(hypotheses, [references]),
        score("ter", hypotheses, references).details,
    )
    assert (details["edits"], details["reference_length"]) == (ter.num_edits, ter.ref_length)


@pytest.mark.parametrize(
    ("spec", "hypothesis", "reference", "expected"),
    [
        ("bleu", "good night", "good night", 100),
        ("bleu", "it opened in 1999 .", "it opened in 1999.", 100),
        ("bleu", "le café est très animé", "le cafe\u0301 est tre\u0300s anime\u0301", 100),
        ("bleu:language=zh", "我们明天去北京开会", "我们明天去上海开会", 51.33),
        ("bleu:language=zh-CN", "我们明天去北京开会", "我们明天去上海开会", 51.33),
        (
            "ter:normalized=true,asian_support=true",
            "我们明天去北京开会",
            "我们明天去上海开会",
            22.22,
        ),
        ("ter:language=zh", "我们明天去北京开会", "我们明天去上海开会", 22.22),
        ("ter:language=zh,normalized=false", "我们明天去北京开会", "我们明天去上海开会", 100),
    ],
)
def test_segments_that_other_scorers_get_wrong(spec, hypothesis, reference, expected):
    assert score(spec, [hypothesis], [reference]).segments == pytest.approx([expected], abs=0.005)


@pytest.mark.parametrize("padding", [[], [""]])
def test_a_missing_second_reference_does_not_count_in_ter(padding):
    references = [["the red fox ran home", *padding], ["a dog", "one dog"]]
    assert score("ter", ["the red fox ran", "a dog"], references).segments == [20, 0]


@pytest.mark.parametrize(
    ("spec", "remedy"),
    [
        ("bleu", "language=zh"),
        ("chrf:word_order=2", "language=zh"),
        ("ter", "normalized=true,asian_support=true"),
        ("ter:asian_support=true", "normalized=true,asian_support=true"),
    ],
)
def test_chinese_without_options_is_split_as_with_them(spec, remedy):
    texts = ["我们明天去北京开会"], ["我们明天去上海开会"]
    told = f"{spec},{remedy}" if spec.startswith("chrf") else f"{spec.partition(':')[0]}:{remedy}"
    assert score(spec, *texts).score == score(told, *texts).score


@pytest.mark.parametrize(
    "spec",
    [
        "bleu:max_ngram_order=0",
        "bleu:max_ngram_order=17",
        "bleu:smooth_method=floor,smooth_value=1.5",
        "bleu:smooth_method=add-k,smooth_value=-1",
        "bleu:smooth_method=add-k,smooth_value=1e300",
        "chrf:char_order=-1",
        "chrf:word_order=1000000000",
        "chrf:beta=1e200",
        "chrf:char_order=0",
    ],
)
def test_numeric_options_are_bounded(spec):
    with pytest.raises(InputError, match="must be from|cannot both be 0"):
        score(spec, ["a"], ["a"])
