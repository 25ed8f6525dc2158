"""ParaEval++: what matches, what it costs, and the properties that a reward needs."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paraeval
from benchmarks.gaming import trials
from benchmarks.tricks import ERRORS, GAMES, paraphrase
from paraeval.tables.format import Manifest
from tests.shared_data import shared
from tools.datasets.contrasts import pass_rates
from tools.datasets.judged import judged

F_VALUES = ["paraeval-mt++", "paraeval-summ++:value=f"]
PIECES = "the a not no n't big large rose fell U.S. 1,000 3.5 -2 two hundred % $ . , é ½ \n"
texts = st.lists(st.sampled_from(PIECES.split(" ")), max_size=30).map(" ".join) | st.text(
    st.characters(max_codepoint=0x24F), max_size=40
)


def score(hypothesis, *references, metric="paraeval-mt++:language=en"):
    results = paraeval.score(
        hypotheses=[hypothesis], references=[references], metrics=[metric], force=True
    )
    return results[metric].score


def tiers(hypothesis, reference, metric="paraeval-mt++"):
    found = paraeval.explain(
        hypothesis=hypothesis, references=reference, metric=metric, force=True
    ).matches
    return [(match.tier, match.hypothesis.text, match.reference.text) for match in found]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It cost 2,500,000 euros", "It cost 2.5 million euros"),
        ("twenty-five people", "25 people"),
        ("two thousand three hundred", "2300"),
        ("up 3,5 per cent", "up 3.50%"),
        ("the third day", "the 3rd day"),
        ("They don't know, and we can't", "They do not know, and we cannot"),
        ("She wo n't go", "She won’t go"),
        ("the U.S. army", "the US army"),
        ("5km", "5 km"),
        ("(−1.5000)", "(-1.5000)"),
        ("1.5000", "1.5"),
    ],
)
def test_other_ways_of_writing_the_same_score_in_full(one, other):
    assert score(one, other) == score(other, one) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.500", "1500"),
        ("-5", "5"),
        ("(−5)", "5"),
        ("2010,100", "2010100"),
        ("20 5", "25"),
        ("0,125", "125"),
        ("1" * 20, "1" * 19 + "2"),
    ],
)
def test_different_numbers_do_not_match(one, other):
    assert score(one, other) == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [("e-mail", "email"), ("colour", "color"), ("organised", "organizes"), ("went", "goes")],
)
def test_variants(one, other):
    assert tiers(one, other) == [("variant", one, other)]


def test_like_spellings_match_but_antonyms_do_not():
    assert tiers("Lukashenko", "Lukashenka") == [("similar", "Lukashenko", "Lukashenka")]
    assert tiers("impossible", "possible") == []


def test_a_big_house_is_a_large_house():
    assert ("word", "big", "large") in tiers("a big house", "a large house")


def test_credit_rises_with_strength_and_covers_inflections(table):
    spec = f"paraeval-mt++:table={table(('plant', 'factory', 0.9), ('mill', 'factory', 0.3))}"
    scores = [
        score(word, "factories", metric=spec) for word in ("factories", "plants", "mills", "cats")
    ]
    assert 1 == scores[0] > scores[1] > scores[2] > scores[3] == 0


def test_a_phrase_may_span_words_that_match_each_other(table):
    spec = f"paraeval-mt++:table={table(('close to the', 'near the'))}"
    assert ("phrase", "close to the", "near the") in tiers("close to the sea", "near the sea", spec)


def test_weights_come_from_the_tables_counts(table):
    for rare, common in [("cat", "dog"), ("dog", "cat")]:
        spec = f"paraeval-summ++:table={table(('x', 'y'), counts={rare: 10, common: 10**5})}"
        assert score(rare, "cat. dog", metric=spec) > score(common, "cat. dog", metric=spec)


def test_a_french_table_gets_french_stems_numbers_and_negations(table):
    path = table(("usine", "fabrique"), manifest=Manifest(language="fr"))
    spec, reference = f"paraeval-mt++:table={path}", "les trois usines fermées avec 1 000 ouvriers"
    reworded = "les 3 fabriques fermaient avec 1.000 ouvriers"
    assert [tier for tier, _, _ in tiers(reworded, reference, spec)[1:4]] == [
        "literal",
        "word",
        "variant",
    ]
    negated = reference.replace("fermées", "non fermées")
    assert score(negated, reference, metric=spec) < score(reworded, reference, metric=spec)


def test_a_length_limit_takes_away_the_reward_for_length():
    reference, padded = "floods closed the roads", "it rained all night so floods closed the roads"
    assert score(padded, reference, metric="paraeval-summ++") > 0.8
    assert score(padded, reference, metric="paraeval-summ++:max_words=5") < 0.1


@pytest.mark.parametrize("name", ["paraeval-mt++", "paraeval-summ++"])
@given(hypothesis=texts, references=st.lists(texts.map("{} ".format), min_size=1, max_size=3))
def test_range_identity_and_reference_order(name, hypothesis, references):
    spec = f"{name}:language=en"
    value = score(hypothesis, *references, metric=spec)
    assert 0 <= value <= 1
    assert value == score(hypothesis, *reversed(references), metric=spec)
    assert score(hypothesis, hypothesis, metric=spec) == bool(hypothesis.strip())


@pytest.mark.parametrize("name", ["paraeval-mt++", "paraeval-summ++"])
@given(hypothesis=texts, reference=texts)
def test_an_explanation_adds_up_to_the_score(name, hypothesis, reference):
    explained = paraeval.explain(
        hypothesis=hypothesis, references=reference, metric=f"{name}:language=en"
    )
    for side, value, text in [
        ("hypothesis", "precision", hypothesis),
        ("reference", "recall", reference),
    ]:
        words = [word for word in explained.words if word.side == side]
        earned = sum(word.weight * word.credit for word in words)
        assert earned == pytest.approx(explained.details[value], abs=1e-9)
        assert all(text[word.span.start : word.span.end] == word.span.text for word in words)


def test_an_explanation_names_a_contradiction():
    explained = paraeval.explain(hypothesis="the plant is not open", references="the plant is open")
    assert [word.span.text for word in explained.words if "contradicted" in word.notes] == [
        "open",
        "open",
    ]


@pytest.mark.parametrize("metric", F_VALUES)
@pytest.mark.parametrize("name", [*GAMES, *ERRORS])
def test_tricks_lose_on_a_worked_example(metric, name):
    reference = "Today Maria told Peter that a big mill was not paying high wages to 30 who are ill"
    trick, rng = (GAMES | ERRORS)[name], random.Random(0)
    better = reference if name in GAMES else paraphrase(reference, rng)
    assert score(trick(reference, rng), reference, metric=metric) < score(
        better, reference, metric=metric
    )


@pytest.mark.parametrize("name", [*GAMES, *ERRORS])
def test_tricks_lose_on_real_references(name):
    shared("judgments")
    references = [texts[0] for texts in judged("wmt16").references]
    tried = trials(
        references, references, (GAMES | ERRORS)[name], paraphrase if name in ERRORS else None
    )
    assert min(pass_rates(tried, F_VALUES)) > (0.99 if name in GAMES else 0.9)
