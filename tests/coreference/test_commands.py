import json
import subprocess
import sys
from pathlib import Path

import pytest

import paraeval
from paraeval_client.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples" / "coreference"
COMMANDS = [
    ("coref", EXAMPLES / "key.conll", EXAMPLES / "response.jsonl"),
    ("coref", EXAMPLES / "entities-key.tsv", EXAMPLES / "entities-response.tsv"),
    ("anaphora", EXAMPLES / "anaphora-key.jsonl", EXAMPLES / "anaphora-response.jsonl"),
]
KEY = """#begin document (bc/show/0001); part 002
bc/show/0001   2   0      Ann   NNP  (TOP(S(NP*    -   -   -  Host   (PERSON*   (ARG0*     (4
bc/show/0001   2   1      Lee   NNP           *)   -   -   -  Host          *)       *)     4)
bc/show/0001   2   2     fell   VBD      (VP*)))   -   -   -  Host          *      (V*)     -

bc/show/0001   2   0      She   PRP    (TOP(NP*))  -   -   -  Host          *     (4)
#end document
"""
NAME = "bc/show/0001_2"
RIGHT, WRONG = [[[0, 1], [3, 3]]], [[[2, 2]]]
MENTIONS = "a\t0\t4\tE1\t1.0\tPER/NAM\nb\t3\t9\tE1\t1.0\tPER/NOM\n"


@pytest.fixture
def run_on(cli, tmp_path):
    def run(key, response, *flags, command="coref"):
        for name, text in (("key", key), ("response", response)):
            lines = text if isinstance(text, str) else "\n".join(map(json.dumps, text))
            (tmp_path / name).write_bytes(lines.encode())
        return cli(command, tmp_path / "key", tmp_path / "response", *flags)

    return run


@pytest.mark.parametrize(
    "response",
    [
        KEY,
        "\ufeff# made by our system\r\n" + KEY.replace("\n", "\t\r\n"),
        [{"doc_key": NAME, "clusters": RIGHT}],
        [{"doc_key": NAME, "clusters": WRONG, "predicted_clusters": RIGHT}],
        [{"doc_key": NAME, "clusters": WRONG, "system_clusters": RIGHT}],
        [{"doc_key": NAME, "clusters": [[[1, 3], [5, 5]]], "subtoken_map": [0, 0, 1, 1, 2, 3, 3]}],
        [
            {
                "document_id": "bc/show/0001",
                "part_id": 2,
                "cased_words": ["Ann", "Lee", "fell", "She"],
                "clusters": WRONG,
                "span_clusters": [[[0, 2], [3, 4]]],
            }
        ],
    ],
)
def test_each_toolkits_response_fits_a_conll_key(run_on, response):
    assert json.loads(run_on(KEY, response, "-f", "json").out)["conll"]["f1"] == 1


@pytest.mark.parametrize("nothing", [[], None])
def test_one_file_can_hold_both_sides(run_on, nothing):
    both = [{"clusters": RIGHT, "predicted_clusters": nothing}]
    mentions = json.loads(run_on(both, both, "-f", "json").out)["mentions"]
    assert (mentions["recall_denominator"], mentions["precision_denominator"]) == (2, 0)


def test_a_tac_submission_keeps_the_more_confident_of_two_answers(run_on):
    submission = (
        "run\tm0\tAnn L\ta:0-4\tNIL2\tORG\tNAM\t0.2\n"
        "run\tm1\tAnn L\ta:0-4\tNIL1\tPER\tNAM\t0.9\n"
        'run\tm2\t"the bos\tb:3-9\tNIL1\tPER\tNOM\t0.8\tN\tN\tN\n'
    )
    result = json.loads(run_on(MENTIONS, submission, "-f", "json").out)
    assert result["typed_ceafm"]["f1"] == 1
    assert result["ignored"] == {"repeated_response_mentions": 1}


def test_quoted_cells_and_lower_case_types_change_nothing(run_on):
    saved = MENTIONS.replace("E1", '"E1"', 1).replace("\t4", '\t"4"').replace("PER", "per")
    assert run_on(MENTIONS, saved) == run_on(MENTIONS, MENTIONS)


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        (KEY, KEY.replace("  4)", "  -"), "response, line 2: `(4` is never closed"),
        (KEY, KEY.replace("(4\n", "-\n"), "response, line 3: `4)` closes no open mention"),
        (KEY, KEY.replace("(4)", ""), "response, line 6: the last column is '*'"),
        (KEY, KEY.replace("#end document", ""), "line 1: this document has no `#end document`"),
        (KEY, KEY + "stray 0 0 word -", "line 8: a token outside"),
        (KEY, KEY + KEY, f"line 8: document '{NAME}' is also on line 1"),
        (KEY, KEY.replace("\n\n", "\nd 2 3 . -\n"), "has 5 tokens, but 4 in the key"),
        (KEY, KEY.replace("part 002", "part 003"), "no document of the response is in the key"),
        (KEY, [{"doc_key": NAME, "clusters": [[[13, 16]]]}], "count tokens, not characters"),
        (KEY, [{"doc_key": NAME, "clusters": [[3, 3]]}], "line 1, column 'clusters': a span is"),
        (KEY, [{"doc_key": NAME, "entities": RIGHT}], "line 1: found no `clusters`"),
        (KEY, [{"clusters": RIGHT, "subtoken_map": [0]}], "column 'subtoken_map'"),
        (KEY, [{"predicted_clusters": []}, {"clusters": RIGHT}], "line 2: the clusters are in"),
        ([{"clusters": RIGHT}] * 2, [{"clusters": RIGHT}], "has 1 documents and the key 2"),
        ([{"clusters": [], "subtoken_map": [0]}], [{"clusters": []}], "in one file only"),
        (KEY, "\n", "response is empty"),
        (KEY, MENTIONS, "one has entity discovery mentions"),
        (MENTIONS, MENTIONS + "c\t1\t2\tE1\n", "line 3: found 4 tab-separated columns"),
        (MENTIONS, MENTIONS.replace("\t9", "\tnine"), "line 2: offsets are whole numbers"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run_on, key, response, message):
    run = run_on(key, response)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ([{"links": [[[3, 3], [3, 3]]]}], "key, line 1: the link from [3, 3] to [3, 3]"),
        ([{"links": [[[3, 3]]]}], "key, line 1, column 'links': a link is two spans"),
        ([{"pairs": []}], "key, line 1: found none of links"),
    ],
)
def test_a_bad_anaphora_file_is_refused_with_its_cause(run_on, key, message):
    assert message in run_on(key, [{"links": []}], command="anaphora").err


def test_the_report_shows_counts_what_was_ignored_and_the_words_of_errors(run_on):
    response = [{"doc_key": NAME, "clusters": [[[3, 3]], [[3, 3]]]}]
    out = run_on(KEY, response, "--errors", "--details").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert "MUC 0.00 0.00 0.00 0/0 0/1" in rows
    assert "Ignored: repeated response mentions 1." in rows
    assert f"missing mention {NAME} 0-1 Ann Lee" in rows


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("form", ["text", "json"])
def test_a_server_prints_the_same(cli, server_address, command, form):
    words = [*command, "--baseline", command[1], "--resamples", 20, "--errors", "-f", form]
    local = cli(*words)
    assert local.code == 0
    assert cli(*words, "--server", server_address) == local


def test_the_client_gives_the_same_results_and_errors(client):
    request = {"key": {"d": RIGHT, "e": []}, "response": {}, "baseline": {}, "errors": True}
    assert client.coref(**request) == paraeval.coref(**request)
    with pytest.raises(InputError, match=r"key\['d'\]: \[5, 2\] is not a span"):
        client.coref(key={"d": [[(5, 2)]]}, response={})


def test_the_commands_load_no_heavy_library():
    code = (
        "import sys, paraeval.cli.coref, paraeval.cli.anaphora;"
        "print({'numba', 'scipy', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
