"""Worked cases for CorefUD's files and its rules of matching."""

import json
import unicodedata
from pathlib import Path

import pytest

import paraeval
from paraeval.scorers.coreference import matching
from paraeval.scorers.coreference.reading import read_coreference
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.coreference import EmptyNode, HeadedMention, Mention

EXAMPLES = Path(__file__).parents[2] / "examples" / "coreference"
KEY, RESPONSE = ((EXAMPLES / f"{side}.conllu").read_text("utf-8") for side in ("key", "response"))


def words(start, end, head):
    return HeadedMention([(start, end)], head)


def zero(before, *dependencies, sentence=0):
    return HeadedMention(zero=EmptyNode(before, sentence), dependencies=dependencies)


def score(key, response, **choices):
    return paraeval.corefud(key={"d": key}, response={"d": response}, **choices)


@pytest.fixture
def run_on(cli, tmp_path):
    def run(response, *flags):
        (tmp_path / "response").write_bytes(response.encode())
        return cli("coref", EXAMPLES / "key.conllu", tmp_path / "response", "-f", "json", *flags)

    return run


@pytest.mark.parametrize(
    ("flags", "found", "in_key"),
    [
        ([], 3, 3),
        (["--match", "partial"], 3, 3),
        (["--match", "exact"], 2, 3),
        (["--singletons", "keep"], 3, 5),
    ],
)
def test_the_example_under_each_choice(run_on, flags, found, in_key):
    mentions = json.loads(run_on(RESPONSE, *flags).out)["mentions"]
    assert (mentions["precision"], mentions["recall"]) == (found / 3, found / in_key)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RESPONSE.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", RESPONSE),
        RESPONSE.replace("\n\n", "\n").replace("\n", "\t\n"),
        RESPONSE.replace("Entity=(c1--1)", '"Gloss=x|Entity=(c1--1)|SpaceAfter=No"'),
        RESPONSE.replace("5\ta\t", "5-6\taCádiz" + "\t_" * 8 + "\n5\ta\t"),
        RESPONSE.replace("eid-etype-head-other", "etype-GRP").replace("c1--1", "object-7"),
    ],
)
def test_the_same_annotation_saved_otherwise_scores_the_same(run_on, saved):
    assert run_on(saved) == run_on(RESPONSE)


def test_a_discontinuous_mention_has_its_head_counted_through_its_parts(tmp_path):
    brackets = {0: "(e1[1/2]-x-3", 1: "e1[1/2])", 2: "(e1-x-1)", 3: "(e1[2/2]-x-3", 5: "e1[2/2])"}
    lines = ["# global.Entity = eid-etype-head-other"]
    for at, node in enumerate(["1", "2", "3", "4", "4.1", "5"]):
        lines.append(node + "\t_" * 8 + (f"\tEntity={brackets[at]}" if at in brackets else "\t_"))
    (tmp_path / "key").write_text("\n".join(lines))
    assert read_coreference(tmp_path / "key")["#1"].headed_chains == [
        [HeadedMention([(0, 1), (3, 4)], 3, [EmptyNode(4)]), HeadedMention([(2, 2)], 2, [])]
    ]


def test_two_discontinuous_mentions_of_one_entity_may_begin_alike(run_on):
    marks = ["(c[1/2]--1)(c[1/2]--1)", "(c[2/2]--1(c[2/2]--1)", "c[2/2])"]
    saved = RESPONSE.replace("(c1--1)", "{}").format(*marks)
    assert json.loads(run_on(saved).out)["mentions"]["precision_denominator"] == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(c1--1)", "(c1--1", "line 7: `(c1` is never closed"),
        ("(c1--1)", "c1)", "line 7: `c1)` closes no open mention"),
        ("(c1--1)", "c1", "line 7: Entity='c1' is not brackets"),
        ("(c1--1)", "(c1--2)", "line 7: the head of `(c1` is word 2 of 1"),
        ("(c1--1)", "(c1[1/2]--1)", "line 7: the mention's part `c1[2/2]` never comes"),
        ("(c1--1)", "(c1[2/2]--1)", "line 7: `(c1[2/2]` follows no part 1"),
        ("(c1--1)", "(c1--1" * 101, "line 7: more than 100 mentions are open at once"),
        ("global.Entity", "remark", "line 7: no line above is like `# global.Entity"),
        ("\tviejo\t", "\tnuevo\t", "has 'nuevo' as word 2, but the key has 'viejo'"),
        ("\tviejo\t", " viejo\t", "line 6: found 9 tab-separated columns"),
        ("2\tviejo", "3\tviejo", "line 6: the id 3 is out of order"),
        ("7\t.", "1\t.", "is not cut into the same sentences"),
        (RESPONSE, '{"id": "ferry", "clusters": []}', "one has CoNLL-U mentions with heads"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_file_is_refused_with_its_cause(run_on, old, new, message):
    run = run_on(RESPONSE.replace(old, new, 1))
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("mention", "matching_under"),
    [
        (words(2, 5, 3), {"exact", "partial", "head"}),
        (words(2, 5, 2), {"exact", "partial"}),
        (words(3, 4, 3), {"partial", "head"}),
        (words(3, 4, 4), {"partial"}),
        (words(1, 4, 3), {"head"}),
        (words(4, 5, 4), set()),
        (HeadedMention([(2, 3), (4, 5)], 3), {"exact", "partial", "head"}),
        (HeadedMention([(2, 3), (5, 5)], 3), {"partial", "head"}),
        (HeadedMention([(2, 2), (4, 5)], 2), set()),
        (HeadedMention([(2, 5)], 3, [EmptyNode(4)]), {"head"}),
    ],
)
def test_what_matches_words_2_to_5_with_head_3(mention, matching_under):
    for match in ("exact", "partial", "head"):
        result = score([[words(2, 5, 3)]], [[mention]], match=match, singletons="keep")
        assert result.mentions.f1 == (match in matching_under)


@pytest.mark.parametrize("cells", [0, 100])
def test_of_rivals_for_one_head_the_one_that_covers_more_is_taken(monkeypatch, cells):
    monkeypatch.setattr(matching, "_DENSE_CELLS", cells)
    response = [[words(3, 3, 3), words(8, 8, 8)], [words(2, 4, 3), words(9, 9, 9)]]
    result = score([[words(2, 5, 3), words(9, 9, 9)]], response, errors=True)
    assert (result.muc.precision, result.muc.recall) == (1 / 2, 1)
    assert [error.groups for error in result.errors] == [[[Mention("d", at, at)]] for at in (3, 8)]


@pytest.mark.parametrize(
    ("found", "linked"),
    [
        (zero(7, "4:nsubj"), True),
        (zero(7, "4:obj"), True),
        (zero(7, "6:nsubj"), False),
        (zero(7, "4:nsubj", sentence=1), False),
        (zero(3), True),
    ],
)
def test_a_zero_is_matched_by_its_dependencies_or_else_by_its_place(found, linked):
    name = words(0, 0, 0)
    assert score([[name, zero(3, "4:nsubj")]], [[name, found]], match="exact").muc.f1 == linked


def test_a_mention_in_two_entities_stays_in_both_and_is_found_in_the_last():
    a, b, c = (words(at, at, at) for at in range(3))
    result = score([[a, b]], [[a, b], [b, c]])
    assert (result.muc.precision, result.muc.recall) == (1 / 2, 0)
    assert (result.ceafm.precision, result.ceafm.recall) == (2 / 4, 1)


def test_blanc_counts_a_kind_of_link_that_only_the_response_has():
    a, b, c, d = (words(at, at, at) for at in range(4))
    assert score([[a, b, c, d]], [[a, b], [c, d]]).blanc.recall == pytest.approx((2 / 6 + 0) / 2)


def test_faulty_arguments_are_named():
    with pytest.raises(InputError, match=r"response\['d'\]: the head 0 is outside"):
        score([], [[words(2, 3, 0)]])
    with pytest.raises(InputError, match="must be a HeadedMention"):
        score([[(0, 1)]], [])
    with pytest.raises(InputError, match="match must be exact or head or partial"):
        score([], [], match="heads")
    with pytest.raises(LimitError, match="possible partners"):
        score(*([[words(0, end, 0) for end in range(first, 1000, 2)]] for first in (0, 1)))


def test_a_server_prints_the_same(cli, server_address):
    key, response = EXAMPLES / "key.conllu", EXAMPLES / "response.conllu"
    command = ["coref", key, response, "--baseline", key, "--errors", "--match", "exact"]
    local = cli(*command, "--singletons", "keep")
    assert "0-2 El viejo barco" in local.out
    assert cli(*command, "--singletons", "keep", "--server", server_address) == local
