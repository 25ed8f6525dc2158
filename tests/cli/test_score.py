import csv
import gzip
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import paraeval
from paraeval.formats import segments

METRICS = ["bleu", "rouge2:value=recall", "paraeval-mt:table=none"]
FILES = ["reference.txt", "-i", "system-a.txt", "system-b.txt"]


def lines(name):
    return Path(name).read_text().splitlines()


def one_call(name):
    return paraeval.score(
        hypotheses=lines(name), references=lines("reference.txt"), metrics=METRICS
    )


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(segments, "BLOCK_CHARACTERS", 500)


def test_blocks_give_exactly_the_numbers_of_one_call(cli_json):
    systems = cli_json("score", *FILES, "-m", *METRICS, "-sl")["systems"]
    assert [system["name"] for system in systems] == FILES[2:]
    for system in systems:
        for spec, expected in one_call(system["name"]).items():
            for field in ("score", "signature", "details", "segments"):
                assert system["metrics"][spec][field] == getattr(expected, field)


@pytest.mark.parametrize("flags", [[], ["-sl"], ["-f", "json"]])
def test_a_server_prints_the_same(cli, server_address, flags):
    words = ["score", "--data", "segments.jsonl", "-m", *METRICS, *flags]
    here = cli(*words)
    assert here.code == 0
    assert cli(*words, "--server", server_address).out == here.out


def test_a_server_run_imports_nothing_slow(server_address):
    words = ["score", *FILES, "-m", "bleu", "--server", server_address]
    script = f"import sys; from paraeval.cli.main import main; main({words}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "system-a.txt" in printed
    assert not {"numba", "nltk", "scipy"} & set(printed)


def test_a_local_run_imports_neither_the_cluster_nor_the_client():
    words = ["score", *FILES, "-m", "bleu"]
    script = f"import sys; from paraeval.cli.main import main; main({words}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "system-a.txt" in printed
    assert not {"paraeval.cluster", "paraeval_client.accumulator", "grpc"} & set(printed)


def test_records_are_grouped_by_system_across_shards(cli_json):
    Path("shards").mkdir()
    Path("shards/_SUCCESS").touch()
    rows = zip(*map(lines, ["system-a.txt", "system-b.txt", "reference.txt"]), strict=True)
    for at, (a, b, reference) in enumerate(rows):
        with Path(f"shards/{at}.csv").open("w", newline="") as file:
            table = [["Engine", "Said", "Ref"], [FILES[2], a, reference], [FILES[3], b, reference]]
            csv.writer(file).writerows(table)
    columns = ["--system-column", "engine", "--hypothesis-column", "said"]
    from_files = cli_json("score", *FILES, "-m", *METRICS)
    assert cli_json("score", "--data", "shards", *columns, "-m", *METRICS) == from_files


def test_a_named_column_is_never_taken_for_another(cli):
    Path("a.csv").write_text("summary,ref1,ref10,prediction\nthe plant,a,the plant,the factory\n")
    words = ["score", "--data", "a.csv", "-m", "rouge1", "-b"]
    assert cli(*words, "--reference-column", "summary").out == "0.5000\n"
    assert (
        cli(*words, "--reference-column", "ref1", "--hypothesis-column", "summary").out
        == "0.0000\n"
    )


def test_latex_keeps_names_as_text(cli):
    Path("system-a.txt").rename("50%_a.txt")
    table = cli("score", "reference.txt", "-i", "50%_a.txt", "-m", "bleu", "-f", "latex").out
    assert r"50\%\_a.txt & " in table
    assert cli("score", "reference.txt", "-i", "50%_a.txt", "-m", "bleu", "-b").out.strip() in table


def test_the_system_column_can_be_ignored(cli_json):
    scored = cli_json("score", "--data", "segments.jsonl", "--system-column", "none", "-m", "bleu")
    assert [system["name"] for system in scored["systems"]] == ["segments.jsonl"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.tsv.gz"])
def test_segment_scores_are_written_unrounded_with_their_place(cli, name):
    assert cli("score", *FILES, "-m", *METRICS, "-o", name).code == 0
    with (gzip.open if name.endswith(".gz") else open)(name, "rt") as file:
        table = csv.DictReader(file, delimiter="," if ".csv" in name else "\t")
        rows = list(map(json.loads, file) if ".jsonl" in name else table)
    own = [row for row in rows if row["system"] == "system-b.txt"]
    assert [int(row["line"]) for row in own] == [1, 2, 3, 4, 5, 6]
    for spec, expected in one_call("system-b.txt").items():
        assert [float(row[spec]) for row in own] == expected.segments


def test_memory_is_flat(cli, monkeypatch):
    monkeypatch.setattr(segments, "BLOCK_CHARACTERS", 50_000)

    def peak(count):
        Path("many.txt").write_text("".join(f"the {n} words\n" for n in range(count)))
        tracemalloc.start()
        try:
            assert cli("score", "many.txt", "-i", "many.txt", "-m", "bleu", "-o", "a.csv").code == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(15_000) < 1.3 * peak(1_500)


def test_the_script_rule_looks_at_the_whole_corpus_and_not_at_a_block(cli):
    chinese, english = "我们明天去北京开会\n", "we meet tomorrow\n"
    words = ["score", "a.txt", "-i", "a.txt", "-m", "bleu", "-b", "-sl"]
    Path("a.txt").write_text(chinese * 10 + english * 11)
    assert cli(*words).out == "100.0\n" * 21
    Path("a.txt").write_text(english * 10 + chinese * 11)
    assert cli(*words).out == "100.0\n" * 21
    refused = cli(*words[:-1], "-o", "out.csv")
    assert (refused.code, refused.out) == (2, "")
    assert "several languages" in refused.err and "zh" in refused.err
    assert not Path("out.csv").exists()
    assert cli(*words, "-l", "en-zh").code == 0


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.parametrize("culprit", ["reference.txt", "system-b.txt"])
def test_a_limit_names_the_file_and_line(cli, server_address, culprit, remote):
    texts = lines(culprit)
    texts[3] = "word " * 2_001
    Path(culprit).write_text("\n".join(texts))
    refused = cli("score", *FILES, "-m", "ter", *(["--server", server_address] * remote))
    assert refused.code == 2
    assert f"{culprit}, line 4: for ter" in refused.err
    assert "PARAEVAL_MAX_SLOW_WORDS" in refused.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reference.txt -i missing.txt", "missing.txt: No such file"),
        ("reference.txt -i segments.jsonl", "segments.jsonl has 12, reference.txt has 6"),
        ("reference.txt -i system-a.txt system-a.txt", "given twice"),
        ("reference.txt -i system-a.txt -m blue", "unknown metric 'blue'; choose from"),
        ("-i system-a.txt reference.txt", "reference files first"),
        ("reference.txt --data segments.jsonl", "not both"),
        ("empty.txt -i empty.txt", "no segments"),
        ("--data empty.txt", "no segments"),
        ("--data unreferenced.jsonl", "line 1, column 'references': a segment needs a reference"),
        ("--data segments.jsonl -o segments.jsonl", "one of the inputs"),
        ("--data segments.jsonl -o scores.xlsx", "must end in .jsonl"),
        ("reference.txt -i system-a.txt --cluster local", "--data"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, line, cause):
    Path("empty.txt").touch()
    Path("unreferenced.jsonl").write_text('{"hypothesis": "a", "references": []}')
    refused = cli("score", *line.split(), "-m", "bleu")
    assert (refused.code, refused.out) == (2, "")
    assert cause in refused.err


@pytest.mark.parametrize("flags", [[], ["-sl"], ["--hypothesis-column", "absent\x1b[2J"]])
def test_users_text_cannot_steer_the_terminal(cli, flags):
    rows = [{"system": name, "hyp": "a", "ref": "a"} for name in ("[bold]x[/y]", "\x1b[2J")]
    Path("a\x1b.jsonl").write_text("\n".join(map(json.dumps, rows)))
    ran = cli("score", "--data", "a\x1b.jsonl", "-m", "bleu", *flags)
    assert "\x1b" not in ran.out + ran.err
    assert "[bold]x[/y]" in ran.out or "no column" in ran.err
