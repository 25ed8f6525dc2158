"""The engine's checks on a request, and its messages."""

import os

import numpy as np
import pytest

import paraeval
from paraeval.engine import Engine
from paraeval.runtime.limits import Limits
from paraeval_client.errors import InputError, LimitError


def bleu(hypotheses, references, engine=paraeval, spec="bleu"):
    return engine.score(hypotheses=hypotheses, references=references, metrics=[spec])[spec]


def test_counts_that_differ_are_both_named():
    with pytest.raises(ValueError, match="2 hypotheses but references for 1 segments"):
        bleu(["a cat", "a dog"], [["a cat", "a dog"]])


@pytest.mark.parametrize(
    ("hypotheses", "references", "place"),
    [
        ("a cat", ["a cat"], "hypotheses must be a list"),
        (["a cat"], "a cat", "references must be a list"),
        ([["a", "cat"]], ["a cat"], r"hypotheses\[0\] is list"),
        (["a cat"], [[["a", "cat"]]], r"references\[0\]\[0\] is list"),
        (["a", None], ["a", "b"], r"hypotheses\[1\] is NoneType"),
        ([b"a"], ["a"], r"hypotheses\[0\] is bytes"),
        ({"a"}, ["a"], "not set"),
    ],
)
def test_wrong_types_are_named(hypotheses, references, place):
    with pytest.raises(TypeError, match=place):
        bleu(hypotheses, references)


def test_any_ordered_collection_of_strings_will_do():
    expected = bleu(["a cat", "a dog"], [["a cat"], ["the dog", "one dog"]])
    assert bleu(np.array(["a cat", "a dog"]), iter(["a cat", ("the dog", "one dog")])) == expected


def test_nothing_to_score_is_an_error():
    with pytest.raises(InputError, match="no segments"):
        bleu([], [])
    with pytest.raises(InputError, match=r"references\[1\] is empty"):
        bleu(["a", "b"], [["a"], []])
    with pytest.raises(InputError, match="metrics is empty"):
        paraeval.score(hypotheses=["a"], references=["a"], metrics=[])


def test_an_empty_part_of_a_corpus_adds_nothing():
    engine = Engine()
    given = engine.measure(hypotheses=[], references=[], metrics=["bleu"])
    packed = engine.pack_references(["a"])
    against = engine.measure_against(packed, hypotheses=[], rows=[], metrics=["bleu"])
    assert set(given["bleu"].statistics) == set(against["bleu"].statistics) == {0}


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("blue", "unknown metric 'blue'; choose from .*bleu"),
        ("bleu:lowercase", "lowercase must be true or false"),
        ("bleu:lowercase=true,lowercase=false", "given twice"),
        ("bleu:tokenize=14a", "one of 13a, intl"),
        ("bleu:max_ngram_order=2.5", "a whole number"),
        ("chrf:beta=nan", "a number"),
        ("bleu:language=German", "unknown language"),
        ("bleu:name=chrf", "no option 'name'"),
    ],
)
def test_bad_specs_say_what_is_wrong(spec, message):
    with pytest.raises(InputError, match=message):
        bleu(["a"], ["a"], spec=spec)


@pytest.mark.parametrize(
    ("limits", "spec", "message"),
    [
        (Limits(segments=1), "bleu", "request has 2 segments"),
        (Limits(references=2), "bleu", "segment 1 has 3 references"),
        (Limits(characters=6), "bleu", r"references\[1\] has 7 characters"),
        (Limits(slow_words=3), "ter", r"for ter, references\[1\] has 4 words"),
    ],
)
def test_one_past_each_limit_is_refused(limits, spec, message):
    request = ["a", "b"], [["a"], ["b", "c", "a b c d"]]
    with pytest.raises(LimitError, match=message):
        bleu(*request, Engine(limits=limits), spec)
    bleu(*request, Engine(limits=Limits(7, 4, 4, 3, 2)), spec)


def test_a_negative_number_of_threads_is_refused():
    with pytest.raises(InputError, match="threads cannot be -1"):
        Engine(threads=-1)


def test_packed_references_are_checked_row_by_row():
    engine = Engine(limits=Limits(slow_words=3))
    packed = engine.pack_references(["a b", "a b c d"])

    def measure(row):
        return engine.measure_against(packed, hypotheses=["a"], rows=[row], metrics=["ter"])

    assert measure(0)["ter"].result().score == 50
    with pytest.raises(LimitError, match="4 words"):
        measure(1)
    for row in -1, 2:
        with pytest.raises(InputError, match=rf"rows\[0\] is {row}"):
            measure(row)


def test_matrices_are_bounded_and_may_be_empty():
    engine = Engine(limits=Limits(cells=3))
    assert engine.pairwise(hypotheses=["a", "b"], references=[], metric="chrf") == [[], []]
    with pytest.raises(LimitError, match="4 cells"):
        engine.pairwise(hypotheses=["a", "b"], references=["a", "b"], metric="chrf")


@pytest.mark.parametrize("weights", [[1], [0, 0], [1, -1], [1, float("nan")]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match="weights"):
        paraeval.mbr(hypotheses=["a", "b"], weights=weights, metric="chrf")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda sums: sums[2:], "has 19 statistics, not 17"),
        (lambda sums: [-1, *sums[1:]], "counts from 0"),
        (lambda sums: [2**63, *sums[1:]], "counts from 0"),
        (lambda sums: [0] * len(sums), "no segments"),
    ],
)
def test_sums_that_cannot_be_a_metrics_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        paraeval.finalize(metric="bleu", statistics=change(bleu(["a"], ["a"]).statistics))


def test_a_file_that_a_spec_names_is_read_again_when_it_changes(tmp_path):
    words = tmp_path / "stop.txt"
    scores = []
    for stop_word in "cat", "the":
        words.write_text(stop_word)
        os.utime(words, ns=(0, len(scores)))
        scores.append(bleu(["the cat"], ["the dog"], spec=f"rouge1:stopwords={words}").score)
    assert scores == pytest.approx([2 / 3, 0])


def test_a_long_registered_reference_is_checked_once_and_refused_by_its_segment():
    engine = Engine(limits=Limits(words=3))
    packed = engine.pack_references(["one long reference", "one that is longer"])
    rows = [0] * 50_000 + [1]
    with pytest.raises(LimitError, match=r"references\[50000\] has 4 words"):
        engine.measure_against(packed, hypotheses=[""] * len(rows), rows=rows, metrics=["rouge1"])


@pytest.mark.parametrize("spec", ["bleu", "chrf"])
def test_bleu_and_chrf_are_limited_by_characters_alone(spec):
    text = "a " * (Limits().words + 1)
    assert bleu([text], [text], spec=spec).score == pytest.approx(100)
    with pytest.raises(LimitError, match="characters"):
        bleu([text * 5], [text], spec=spec)
