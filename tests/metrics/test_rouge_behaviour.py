"""ROUGE where no oracle speaks: its own defaults, its options, and other scorers' faults."""

import random
import tracemalloc
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paraeval
from paraeval.metrics.registry import METRICS
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError, LimitError

NAMES = [name for name in METRICS if name.startswith("rouge")]
SPECS = [*NAMES, *(f"{name}:compat=rouge155,stem=true" for name in NAMES)]
WORDS = st.lists(st.sampled_from("abc"), max_size=14)


def result(spec, hypothesis, references, engine=paraeval):
    return engine.score(hypotheses=[hypothesis], references=[references], metrics=[spec])[spec]


def score(spec, hypothesis, references):
    return result(spec, hypothesis, references).score


def test_every_script_counts():
    assert score("rouge1", "кошка спит дома", "кошка спит дома") == 1
    assert score("rouge1", "Bär", "Bör") == 0
    assert score("rouge1:tokenize=ascii", "кошка спит дома", "кошка спит дома") == 0
    assert score("rouge1:tokenize=ascii", "Bär", "Bör") == 1


def test_composed_and_decomposed_letters_are_equal():
    text = "le café est très animé"
    assert score("rouge2", text, unicodedata.normalize("NFD", text)) == 1
    assert score("rouge2:normalize=none", text, unicodedata.normalize("NFD", text)) == 0


def test_unspaced_text_is_split_into_letters_or_refused():
    texts = "我们明天去北京开会", "我们明天去上海开会"
    for spec in ("rouge1:compat=rouge155", "rouge1:compat=rouge155,language=zh"):
        with pytest.raises(InputError, match="tokenize=unicode"):
            score(spec, *texts)
    for spec in ("rouge1", "rouge1:language=zh", "rouge1:tokenize=unicode"):
        assert score(spec, *texts) == pytest.approx(7 / 9)


def test_summaries_are_split_into_sentences():
    texts = "dogs bark loudly. cats sleep late.", "cats sleep late. dogs bark loudly."
    assert score("rougeLsum", *texts) == 1
    assert score("rougeLsum:split=newline", *texts) == score("rougeL", *texts) == 0.5


def test_the_corpus_score_is_the_mean():
    found = paraeval.score(hypotheses=["a", "a b"], references=["a", "a c"], metrics=["rouge1"])
    assert (found["rouge1"].score, found["rouge1"].segments) == (0.75, [1, 0.5])


@pytest.mark.parametrize("step", [1, -1])
def test_the_best_reference_is_chosen_for_each_metric(step):
    assert score("rouge2", "red green blue", ["blue green red", "red green blue"][::step]) == 1


@given(WORDS, st.lists(WORDS, min_size=2, max_size=4))
def test_the_order_of_references_changes_no_score(hypothesis, references):
    specs = [
        f"{name}:refs={refs},value={value}"
        for name in ("rouge1", "rougeW")
        for refs in ("best", "mean", "pooled")
        for value in ("recall", "f")
    ]
    texts = list(map(" ".join, references))
    found = paraeval.score(
        hypotheses=[" ".join(hypothesis)] * 2, references=[texts, texts[::-1]], metrics=specs
    )
    assert all(len(set(each.segments)) == 1 for each in found.values())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("value=f", (0.75, 0.5, 0.6)),
        ("value=recall", (0.25, 1, 0.4)),
        ("refs=first", (0.25, 1, 0.4)),
        ("refs=mean", (0.5, 0.75, 0.5)),
        ("refs=pooled", (4 / 8, 4 / 7, 8 / 15)),
    ],
)
def test_ways_to_combine_references(options, expected):
    details = result(f"rouge1:{options}", "a b c d", ["a", "a b c x y z"]).details
    assert (details["precision"], details["recall"], details["f1"]) == pytest.approx(expected)


@given(st.lists(st.sampled_from(["a ", "b ", "é. ", "\n"]), max_size=90).map("".join))
def test_a_text_against_itself_scores_exactly_one(text):
    text += " one two three four"
    found = paraeval.score(hypotheses=[text], references=[text], metrics=NAMES)
    assert {each.score for each in found.values()} == {1}


@pytest.mark.parametrize(
    ("hypothesis", "reference"), [("", "a b"), ("a b", "\f"), ("", ""), ("\0|||\ud800\n", "?")]
)
def test_texts_without_words_score_zero(hypothesis, reference):
    found = paraeval.score(hypotheses=[hypothesis], references=[reference], metrics=SPECS)
    assert [each.segments for each in found.values()] == [[0]] * len(SPECS)


def test_lins_example_of_weighting():
    reference = "a b c d e f g"
    assert score("rougeW", "a b c d h i k", reference) == pytest.approx(4 / 7)
    assert score("rougeW", "a h b k c i d", reference) == pytest.approx(4 ** (1 / 1.2) / 7)


def test_quirks_apply_only_under_compat():
    seven = "a b c d e f g"
    assert score("rougeW:value=recall", seven, seven) == 1
    assert score("rougeW:value=recall,compat=rouge155", seven, seven) == pytest.approx(0.67761)
    assert score("rougeSU4", "a z", "b z") == pytest.approx(1 / 3)
    assert score("rougeSU4:compat=rouge155", "a z", "b z") == 0
    assert score("rouge1:stem=true", "went", "go") == 0
    assert score("rouge1:stem=true,compat=rouge155", "went", "go") == 1


@given(WORDS, WORDS, st.booleans())
def test_skip_bigrams_are_counted_as_defined(hypothesis, reference, with_unigrams):
    def units(words):
        pairs = [(a, b) for at, a in enumerate(words) for b in words[at + 1 : at + 6]]
        return Counter(pairs + words * with_unigrams)

    left, right = units(hypothesis), units(reference)
    expected = 2 * (left & right).total() / max(1, left.total() + right.total())
    found = score(
        "rougeSU4" if with_unigrams else "rougeS4", *map(" ".join, (hypothesis, reference))
    )
    assert found == pytest.approx(expected, abs=1e-9)


def test_stemming_follows_the_language():
    found = result("rouge1:stem=true,language=de", "die Häuser", "die Haus")
    assert found.score == 1
    assert "stem:snowball-german" in found.signature


def test_length_limits_cut_both_texts():
    assert score("rouge2:max_words=3", " a b,  c\nd", "a b c e") == 1
    assert score("rouge1:max_bytes=5", "a\nbcdéf", "a\nbcdèg") == 1
    assert score(f"rouge1:max_words={10**30}", "a b", "a c") == 0.5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("stem=true,language=cs", "no stemmer for cs"),
        ("stem=true,language=de,compat=rouge155", "stems English"),
        ("exceptions=false", "needs compat"),
        ("max_words=0", "1 or more"),
        ("max_words=5,max_bytes=5", "not both"),
        ("stopwords=absent.txt", "absent.txt"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        score(f"rouge1:{options}", "a", "a")


def test_stop_words_are_known_by_their_checksum(tmp_path):
    signatures = []
    for number, content in enumerate(["the\nof\n", "\ufeffOF \r\n\r\nThe", "the\nof\nhat\n"]):
        path = tmp_path / f"{number}.txt"
        path.write_text(content, "utf-8")
        found = result(f"rouge2:stopwords={path}", "The end of days", "end days")
        assert found.score == 1
        signatures.append(found.signature)
    assert signatures[0] == signatures[1] != signatures[2]


@pytest.mark.parametrize(
    ("content", "cause"), [("a\nthe, of\n", "line 2: .* one word a line"), ("\n", "no stop words")]
)
def test_a_file_that_is_no_word_list_is_refused(tmp_path, content, cause):
    (tmp_path / "list").write_text(content)
    with pytest.raises(InputError, match=cause):
        score(f"rouge1:stopwords={tmp_path / 'list'}", "a", "a")


def test_a_server_takes_stop_words_by_name_only(tmp_path):
    path = tmp_path / "list"
    path.write_text("the\n")
    engine = paraeval.Engine(Resources({"stopwords": {"small": path}}))
    assert result("rougeLsum:stopwords=small", "the\nend", "The end. The", engine).score == 1
    with pytest.raises(InputError, match="no stopwords named"):
        result(f"rouge1:stopwords={path}", "a", "a", engine)


def test_packed_references_know_their_size():
    engine = paraeval.Engine()
    packed = engine.pack_references(["a b. c d"])
    before = packed.nbytes
    specs = [*SPECS, "rougeLsum:max_words=2"]
    engine.measure_against(packed, hypotheses=["a"], rows=[0], metrics=specs)
    assert before < packed.nbytes < 100_000


@pytest.mark.parametrize("vocabulary", [1, 3000])
def test_20000_words_need_little_memory(vocabulary):
    draw = random.Random(0)
    text = " ".join(f"w{draw.randrange(vocabulary)}" for _ in range(20_000))
    specs = [*NAMES, "rougeW:compat=rouge155,value=precision"]
    paraeval.score(hypotheses=["a"], references=["a"], metrics=specs)
    tracemalloc.start()
    try:
        found = paraeval.score(hypotheses=[text], references=[text], metrics=specs)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert {each.score for each in found.values()} == {1}
    assert 10**6 < peak < 100 * 10**6


@pytest.mark.parametrize("name", NAMES)
def test_100000_words_are_refused(name):
    with pytest.raises(LimitError, match="100,000 words"):
        score(name, "a " * 100_000, "a")
