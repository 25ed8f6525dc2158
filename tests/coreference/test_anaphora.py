"""Worked examples on the two sentences with which the ARE organisers introduce the tasks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paraeval
from paraeval.scorers.anaphora.overlap import overlap, overlaps
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.coreference import AnaphoraDocument as Document

# Israeli-PLO relations have hit a new low with the Palestinian Authority saying Israel is wrong
# to think it can treat the Authority like a client militia.
RELATIONS, PALESTINIAN_AUTHORITY, ISRAEL = (0, 1), (8, 10), (12, 12)
IT, AUTHORITY = (17, 17), (20, 21)
ITS = (30, 30)  # Half credit needs a second pronoun, so the text goes on: "... Its ...".
PLO = Document(
    links=[(IT, ISRAEL), (ITS, ISRAEL)],
    chains=[[ISRAEL, IT, ITS], [PALESTINIAN_AUTHORITY, AUTHORITY]],
)
# Japan(26) and(27) Peru(28) on Saturday took a tough stand ... their(45) accord was swiftly ...
JAPAN_AND_PERU, JAPAN, SATURDAY, THEIR = (26, 28), (26, 26), (30, 30), (45, 45)
THEY = (60, 60)
PERU = Document(links=[(THEIR, JAPAN_AND_PERU), (THEY, JAPAN_AND_PERU)])

pytestmark = pytest.mark.usefixtures("any_spans")
spans = st.tuples(st.integers(0, 9), st.integers(-1, 3)).map(lambda one: (one[0], sum(one)))


@st.composite
def documents(draw):
    entity_of = draw(st.dictionaries(spans, st.integers(0, 2)))
    chains = [[span for span in entity_of if entity_of[span] == entity] for entity in range(3)]
    links = [
        (chain[at], draw(st.sampled_from(chain[:at])))
        for chain in chains
        for at in range(1, len(chain))
    ]
    return Document(links=links, chains=chains, elliptical=draw(st.lists(spans, max_size=2)))


def score(key, **response):
    return paraeval.anaphora(key={"d": key}, response={"d": Document(**response)}, errors=True)


@pytest.mark.parametrize(
    ("links", "resolved", "credit", "errors"),
    [
        ([(IT, ISRAEL), (ITS, ISRAEL)], 2, 2, []),
        ([(IT, ISRAEL), (ITS, IT)], 2, 2, []),
        ([(IT, RELATIONS), (ITS, IT)], 1, 0.5, ["wrong_antecedent", "pronoun_antecedent"]),
        ([(ITS, IT)], 1, 0.5, ["unresolved_pronoun", "pronoun_antecedent"]),
        ([(IT, ITS), (ITS, IT)], 2, 1, ["pronoun_antecedent"] * 2),
        ([(IT, (12, 13)), (ITS, IT)], 1, 0.5, ["inexact_antecedent"]),
        ([(IT, IT), (ITS, PALESTINIAN_AUTHORITY)], 0, 0, ["wrong_antecedent"] * 2),
    ],
)
def test_task_1_success_rate(links, resolved, credit, errors):
    result = score(PLO, links=links)
    assert result.success_rate.plain == resolved / 2
    assert result.success_rate.half_credit == credit / 2
    assert [error.kind for error in result.errors] == errors


@pytest.mark.parametrize(
    ("chains", "precision", "recall"),
    [
        (PLO.chains, 1, 1),
        ([[ISRAEL, IT, AUTHORITY]], 1 / 2, 1 / 3),
        ([[ISRAEL, IT, ITS, PALESTINIAN_AUTHORITY, AUTHORITY]], 3 / 4, 1),
        ([[(9, 10), AUTHORITY]], 0, 0),
        ([[ISRAEL, AUTHORITY], [PALESTINIAN_AUTHORITY, IT]], 0, 0),
    ],
)
def test_task_2_is_muc(chains, precision, recall):
    muc = score(PLO, chains=chains).muc
    assert (muc.precision, muc.recall) == pytest.approx((precision, recall))


@pytest.mark.parametrize(
    ("links", "credit"),
    [
        ([(THEIR, JAPAN_AND_PERU)], 1),
        ([(THEIR, JAPAN)], 1 / 3),
        ([(THEIR, (26, 30))], 3 / 5),
        ([(THEY, THEIR)], 1 / 2),
        ([(THEY, (45, 46))], 1 / 4),
        ([(THEY, THEIR), (THEIR, JAPAN)], 1 + 1 / 3),
        ([(THEIR, SATURDAY)], 0),
        ([((45, 46), JAPAN_AND_PERU)], 0),
        ([(THEIR, JAPAN_AND_PERU), (SATURDAY, JAPAN)], 1),
    ],
)
def test_task_3_credits_the_antecedents_overlap(links, credit):
    measure = score(PERU, links=links).pronoun_overlap
    assert (measure.precision, measure.recall) == pytest.approx((credit / len(links), credit / 2))


@pytest.mark.parametrize(
    ("chain", "credit"),
    [
        ([JAPAN_AND_PERU, THEIR, THEY], 2),
        ([JAPAN_AND_PERU, (45, 46)], 1 / 2),
        ([JAPAN, THEIR, THEY], 1 + 1 / 3),
        ([JAPAN, (28, 28)], 0),
        ([SATURDAY, THEIR], 0),
    ],
)
def test_task_4_credits_links_by_overlap(chain, credit):
    measure = score(PERU, chains=[chain]).chain_overlap
    expected = credit / (len(chain) - 1), credit / 2
    assert (measure.precision, measure.recall) == pytest.approx(expected)


def test_an_elliptical_subject_matches_only_itself():
    key = Document(links=[((5, 4), (0, 1)), ((9, 9), (5, 4))])
    assert score(key, links=[((9, 9), (5, 4))]).pronoun_overlap.precision == 0.5
    assert score(key, links=[((9, 9), (4, 5))]).pronoun_overlap.precision == 0


def test_detection_is_by_exact_span():
    key = Document(pleonastic=[(0, 0), (7, 7)], elliptical=[(3, 2)])
    result = score(key, pleonastic=[(0, 0), (0, 0)], elliptical=[(3, 2), (4, 3)])
    assert (result.pleonastic.precision, result.pleonastic.recall) == (1, 0.5)
    assert (result.elliptical.precision, result.elliptical.recall) == (0.5, 1)
    assert [error.kind for error in result.errors] == ["spurious_elliptical", "missing_pleonastic"]
    assert result.ignored == {"repeated_response_detections": 1}


def test_each_language_weighs_the_same_and_one_left_out_scores_0():
    key = {
        "a": Document(links=PLO.links, language="en"),
        "b": Document(links=PERU.links, language="EN"),
        "c": Document(links=[((5, 4), (0, 1))], language="ca"),
        "d": Document(pleonastic=[(0, 0)], language="nl"),
    }
    result = paraeval.anaphora(key=key, response={"a": PLO, "b": PERU})
    assert {name: rate.plain for name, rate in result.by_language.items()} == {"ca": 0, "en": 1}
    assert (result.success_rate.plain, result.across_languages.plain) == (0.8, 0.5)


def test_links_that_the_rules_drop_are_counted():
    result = score(PLO, links=[(IT, RELATIONS), (IT, ISRAEL), (AUTHORITY, ISRAEL)])
    assert result.success_rate.resolved == 0
    assert result.ignored == {"repeated_response_links": 1, "response_links_outside_task_1": 1}


def test_a_key_link_across_chains_is_refused():
    with pytest.raises(InputError, match=r"key\['d'\]: the link from \[17, 17\] to \[0, 1\]"):
        score(Document(links=[(IT, RELATIONS)], chains=PLO.chains))


def test_spans_that_all_overlap_are_refused():
    nested = [[(0, end) for end in range(first, 600, 2)] for first in (0, 1)]
    with pytest.raises(LimitError, match="overlap more than 50"):
        score(Document(chains=nested[:1]), chains=nested[1:])


def test_a_language_for_each_of_many_documents_is_refused():
    key = {str(at): Document(links=PERU.links, language=str(at)) for at in range(2300)}
    with pytest.raises(LimitError, match="2,300 languages"):
        paraeval.anaphora(key=key, response={})


@given(st.sets(spans), st.sets(spans))
def test_the_sweep_finds_every_overlap(key, response):
    every = {(one, other): overlap(one, other) for one in key for other in response}
    assert overlaps(key, response) == {pair: share for pair, share in every.items() if share}


@given(documents())
def test_a_key_against_itself_is_perfect(key):
    result = paraeval.anaphora(key={"d": key}, response={"d": key}, errors=True)
    assert result.success_rate.credit == result.success_rate.resolved == len(key.links)
    for measure in (result.muc, result.pronoun_overlap, result.chain_overlap, result.elliptical):
        assert measure.f1 == (1 if measure.recall_denominator else 0)
    assert result.errors == result.chain_errors == []


@given(documents(), documents())
def test_order_does_not_matter_and_overlap_only_adds_to_muc(key, response):
    result = score(key, links=response.links, chains=response.chains)
    backwards = score(
        key, links=response.links[::-1], chains=[chain[::-1] for chain in response.chains[::-1]]
    )
    assert result.errors == backwards.errors
    assert result.chain_overlap.f1 == pytest.approx(backwards.chain_overlap.f1)
    assert result.muc == paraeval.coref(key={"d": key.chains}, response={"d": response.chains}).muc
    assert result.muc.f1 <= result.chain_overlap.f1 <= 1
