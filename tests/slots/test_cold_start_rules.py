"""The rules on the project's own example, which is small enough to score by eye."""

import json
import random
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

import paraeval
from paraeval.runtime.limits import Limits
from paraeval.scorers.slots.reading import read_assessments, read_queries, read_run
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.slots import Assertion, QueryChoice, Run

EXAMPLES = Path(__file__).parents[2] / "examples" / "slots"
QUERIES = read_queries(EXAMPLES / "queries.xml")
ASSESSMENTS = read_assessments(EXAMPLES / "assessments.tsv")
RUN, KB = read_run(EXAMPLES / "run.tsv"), read_run(EXAMPLES / "kb.tac")
FILES = {"--queries": "queries.xml", "--assessments": "assessments.tsv", "": "run.tsv"}


def score(run=RUN, **options):
    return paraeval.slots(**{"queries": QUERIES, "assessments": ASSESSMENTS, "run": run} | options)


def totals(result):
    counts = result.summary[2].counts
    return counts.right, counts.wrong, counts.ignored, counts.gt


def command(cli, folder, *more, **edits):
    """Run on copies of the example's files, each edited by the function named after its stem."""
    words = []
    for flag, name in FILES.items():
        text = (EXAMPLES / name).read_text("utf-8")
        (folder / name).write_text(edits.get(Path(name).stem, str)(text), "utf-8")
        words += [flag, folder / name] if flag else [folder / name]
    return cli("slots", *words, *more)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (3, 2, 1, 7)),
        ({"unassessed": "wrong"}, (3, 3, 0, 7)),
        ({"duplicates": "ignored"}, (3, 1, 2, 7)),
        ({"match": "string"}, (4, 2, 0, 7)),
    ],
)
def test_policies(options, expected):
    assert totals(score(**options)) == expected


def test_lenient_matching_carries_over_to_the_second_hop():
    moved = [
        replace(line, provenance=line.provenance.replace("26-34", "26-35"))
        for line in KB.knowledge_base
    ]
    lowered = [replace(line, object=line.object.replace("Inés", "INÉS")) for line in moved]
    assert totals(score(Run(knowledge_base=moved))) == (1, 2, 2, 7)
    assert totals(score(Run(knowledge_base=moved), match="string")) == totals(score(KB))
    assert totals(score(Run(knowledge_base=lowered), match="string")) == (1, 2, 2, 7)
    assert totals(score(Run(knowledge_base=lowered), match="caseless")) == totals(score(KB))


def test_one_fill_for_each_class_is_perfect():
    best = {
        each.equivalence_class: each.fill for each in ASSESSMENTS[::-1] if each.judgement == "C"
    }
    assert {line.f1 for line in score(Run(list(best.values()))).summary} == {1}


@pytest.mark.parametrize("run", [RUN, KB], ids=["run", "knowledge base"])
def test_the_order_of_lines_and_queries_does_not_matter(run):
    for seed in range(10):

        def mixed(items, seed=seed):
            return random.Random(seed).sample(items, len(items))

        shuffled = Run(mixed(run.fills), mixed(run.knowledge_base))
        given = {"queries": mixed(QUERIES), "assessments": mixed(ASSESSMENTS), "resamples": 20}
        assert score(shuffled, **given) == score(run, resamples=20)


def test_a_knowledge_base_gains_inverses_and_keeps_one_age():
    result = score(KB)
    assert totals(result) == (5, 0, 0, 7)
    assert result.ignored == {"less_confident_assertions": 1}


def test_the_entry_point_is_the_mention_that_shares_most_and_adds_least():
    def with_rival(span):
        rival = [Assertion(":x", "type", "PER"), Assertion(":x", "mention", '"Ruiz"', span)]
        return totals(score(Run(knowledge_base=[*rival, *KB.knowledge_base])))[0]

    assert (with_rival("ENG_1:6-9"), with_rival("ENG_1:0-20"), with_rival("ENG_1:0-9")) == (5, 5, 3)


def test_a_knowledge_base_cannot_ask_for_unbounded_work():
    with pytest.raises(LimitError, match="the run that the knowledge base gives"):
        score(KB, limits=Limits(segments=3))


def test_what_is_left_out_is_counted():
    other_slot = replace(RUN.fills[0], slot="per:spouse")
    choice = QueryChoice("CS16_0001", other_slot.query, last_hop=0)
    result = score(Run([*RUN.fills, other_slot]), query_ids=[choice])
    assert [row.query for row in result.sf_rows] == [other_slot.query]
    assert result.ignored == {
        "assessments_for_unlisted_queries": 6,
        "fills_for_another_slot": 1,
        "fills_for_unlisted_queries": 4,
    }


def test_errors_account_for_every_fill_and_answer_that_is_not_right():
    kinds = sorted(error.kind for error in score(errors=True).errors)
    assert kinds == ["duplicate", "incorrect", *["missed"] * 4, "unassessed"]


def test_a_run_does_not_differ_from_its_copy():
    result = score(baseline=RUN)
    assert {estimate.p_value for estimate in result.estimates.values()} == {1}
    for line in result.summary:
        assert result.estimates[f"{line.aggregate}.{line.hop}.f1"].score == pytest.approx(line.f1)


def test_assessments_that_disagree_are_refused():
    wrong = replace(ASSESSMENTS[0], judgement="W", equivalence_class="")
    with pytest.raises(InputError, match="judged otherwise at .*assessments.tsv, line 1"):
        score(assessments=[*ASSESSMENTS, wrong])


def test_the_server_gives_the_same_result(client):
    given = {"queries": QUERIES, "assessments": ASSESSMENTS, "baseline": KB, "errors": True}
    assert client.slots(run=RUN, match="string", **given) == score(match="string", **given)


def test_the_command_prints_the_same_through_a_server(cli, tmp_path, server_address):
    flags = ("--errors", "--rows", "ldc-mean", "--resamples", "20")
    local = command(cli, tmp_path, *flags)
    assert "run.tsv, line 6" in local.out
    assert command(cli, tmp_path, *flags, "--server", server_address) == local


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff# a comment\n\n" + text.replace("\n", "\t\r\n"),
        lambda text: unicodedata.normalize("NFD", text).replace(" ", "\xa0"),
        lambda text: re.sub(r"[^\t\n]+", r'"\g<0>"', text),
        lambda text: text.replace("ENG_1:37-38,ENG_1:26-38", '"ENG_1:26-38, ENG_1:37-38"'),
    ],
    ids=["windows", "other Unicode forms", "all quoted", "quoted and reordered spans"],
)
def test_a_run_as_tools_save_it(cli, tmp_path, edit):
    clean = command(cli, tmp_path, "-f", "json")
    assert json.loads(clean.out)["summary"][2]["f1"] == pytest.approx(0.5)
    assert command(cli, tmp_path, "-f", "json", run=edit) == clean


@pytest.mark.parametrize(
    ("stem", "old", "new", "message"),
    [
        ("run", "\t0.6\n", "\n", "run.tsv, line 2: expected 8 tab-separated columns, found 7"),
        ("run", "\tInés\t", "\t\t", "run.tsv, line 2, column 5: is empty"),
        ("run", "CSSF16_SPA", "CSSF15_SPA", "run.tsv, line 4: unknown query id 'CSSF15_SPA"),
        ("run", "ENG_3:0-3", "ENG_3:0", "run.tsv, line 2: expected a span"),
        ("assessments", "W\t0\tW", "C\t0\tW", "assessments.tsv, line 9: a correct or inexact"),
        ("assessments", "W\t0\tW", "N\t0\tW", "line 9: the judgement must be C, X or W"),
        ("assessments", "Inés Ruiz", "Inez Ruiz", "line 3: unknown query id"),
        ("queries", "</slot1>", "</slot0>", "queries.xml, line 10, column 21: malformed XML"),
        ("queries", "<beg>4", "<beg>x", "queries.xml, line 6: <beg> and <end> must be offsets"),
    ],
)
def test_bad_files_are_refused_with_file_and_line(cli, tmp_path, stem, old, new, message):
    done = command(cli, tmp_path, **{stem: lambda text: text.replace(old, new)})
    assert (done.code, done.out) == (2, "")
    assert message in done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (":ines\tper:siblings\t:nobody\tENG_1:0-5", "no line gives the type of ':nobody'"),
        (':mills\tper:age\t"3"\tENG_1:0-5', ":mills is ORG, and has no per:age"),
        (":ines\tper:title\tpupil\tENG_1:0-5", "expected a string in double quotes"),
        (":ines\tper:spouse\t:marta", "expected 4 or 5 tab-separated columns"),
        (":ines\ttype\tORG", "an entity has one type"),
    ],
)
def test_bad_knowledge_bases_are_refused_with_their_line(tmp_path, line, message):
    (tmp_path / "kb").write_text((EXAMPLES / "kb.tac").read_text("utf-8") + line, "utf-8")
    with pytest.raises(InputError, match=f"kb, line 14: {message}"):
        score(read_run(tmp_path / "kb"))
