import json
import unicodedata

import pytest

import paraeval
from benchmarks.shared_units import agreement
from paraeval.runtime.limits import Limits
from paraeval_client.errors import InputError, LimitError
from tests.shared_data import shared

FERRY = "The ferry sank near the harbour on Tuesday."
OTHER = "Shares rose in early trading."

# From figures 4 to 6 of Stokes and Newman (2005).
PAPER = [
    (
        "The United States ratcheted up its pressure Saturday on Iraqi negotiators who are trying "
        "to meet a deadline for writing a draft constitution set for Monday.",
        "With Iraq's parliament facing a Monday deadline to approve a new constitution, President "
        'Bush said Saturday that the document "is a critical step on the path to Iraqi '
        'self-reliance".',
        "overlaps",
    ),
    (
        "Discovery was loaded with nearly 7,000 pounds of garbage that had accumulated in the "
        "space station since it was last visited by a shuttle in December 2002.",
        "The Discovery crew spent nine of their first 13 days in orbit transferring supplies to "
        "the space station.",
        None,
    ),
    (
        "Jennifer Hawkins is the 21-year-old beauty queen from Australia.",
        "Jennifer Hawkins is Australia's 20-year-old beauty queen.",
        "conflicts",
    ),
]
OURS = [
    (FERRY, FERRY, "identical"),
    (FERRY, "On Tuesday the ferry sank near the harbor.", "equivalent"),
    (FERRY, "The ferry sank.", "subsumes"),
    ("The ferry sank.", FERRY, "subsumed"),
    (FERRY, "Police arrested the captain after the ferry sank.", "overlaps"),
    (FERRY, "The ferry did not sink near the harbour on Tuesday.", "conflicts"),
    (FERRY, OTHER, None),
    (
        "Air France Flight 358 crashed in a storm.",
        "All survived when Air France Flight 358 crashed.",
        "overlaps",
    ),
    (
        "Air France Flight 358 crashed in a storm.",
        "She had a ticket for Air France Flight 358.",
        None,
    ),
]


@pytest.mark.parametrize(("first", "second", "relation"), PAPER + OURS)
def test_pairs_are_told_apart(first, second, relation):
    result = paraeval.redundancy(documents=[first, second])
    assert [each.relation for each in result.repetitions] == ([relation] if relation else [])
    assert (result.score > 0) == (relation not in (None, "conflicts"))


def test_the_shared_spans_are_the_unit_in_the_documents_as_given():
    written = [
        "Zoë wept. Her café closed in May.",
        "Trade fell.\nPeople left once the café closed.",
    ]
    documents = [unicodedata.normalize("NFD", text) for text in written]
    [repetition] = paraeval.redundancy(documents=documents).repetitions
    [spans] = repetition.shared
    for document, span in zip(documents, (spans.first, spans.second), strict=True):
        assert document[span.start : span.end] == span.text == "cafe\u0301 closed"


@pytest.mark.parametrize(("copies", "score"), [(1, 0), (2, 1 / 2), (4, 3 / 4)])
def test_the_score_is_the_share_that_is_said_again(copies, score):
    assert paraeval.redundancy(documents=[" ".join([FERRY] * copies)]).score == pytest.approx(score)


@pytest.mark.parametrize(
    ("scope", "pairs", "scores"),
    [
        ("all", [(0, 0), (0, 1), (0, 1)], [0.5, 1]),
        ("within", [(0, 0)], [0.5, 0]),
        ("across", [(0, 1), (0, 1)], [0, 1]),
    ],
)
@pytest.mark.parametrize("block", [1, 1000])
def test_the_scope_says_which_sentences_meet(scope, pairs, scores, block, monkeypatch):
    monkeypatch.setattr("paraeval.scorers.entailment.redundancy._BLOCK_TERMS", block)
    result = paraeval.redundancy(documents=[f"{FERRY} {FERRY}", FERRY], scope=scope)
    assert [(each.first.document, each.second.document) for each in result.repetitions] == pairs
    assert result.documents == pytest.approx(scores)


@pytest.mark.parametrize("documents", [[], [""], [" \n", "..."]])
def test_nothing_repeats_nothing(documents):
    result = paraeval.redundancy(documents=documents)
    assert (result.score, result.documents, result.repetitions) == (0, [0] * len(documents), [])


def test_faulty_requests_are_refused():
    with pytest.raises(LimitError, match="every pair of sentences"):
        paraeval.redundancy(documents=[FERRY] * 100, limits=Limits(cells=1000))
    with pytest.raises(InputError, match="scope must be one of"):
        paraeval.redundancy(documents=[FERRY], scope="between")


def test_it_finds_the_units_that_people_marked_in_two_summaries():
    shared("judgments/realsumm.jsonl.gz")
    units = agreement(pairs_per_article=2)
    assert units.found > 0.9 > 0.05 > units.false_alarms
    assert min(units.precision, units.recall) > 0.55 > units.base_rate


def test_the_command_scores_each_line_alike_here_and_on_a_server(cli, server_address, tmp_path):
    (tmp_path / "summaries.txt").write_text(f"{FERRY} {FERRY}\n{FERRY} {OTHER}\n\n")
    command = ["entail", "redundancy", tmp_path / "summaries.txt", "--lines"]
    here = cli(*command, "-f", "json")
    assert json.loads(here.out)["documents"] == pytest.approx([0.5, 0])
    assert cli(*command, "-f", "json", "--server", server_address) == here._replace(err="")
    assert "identical\n" in cli(*command).out
