"""`paraeval analyse` on each kind of input."""

import csv
import io
import json
import re
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from tests.cli.test_notices_and_progress import on_a_terminal

EXAMPLES = Path(__file__).parents[2] / "examples" / "analysis"
TEXTS = {path.stem: path.read_text("utf-8").splitlines() for path in EXAMPLES.glob("*.txt")}
FILES = [EXAMPLES / "reference.txt", "-i", EXAMPLES / "old.txt", EXAMPLES / "new.txt"]
FILES += ["--source", EXAMPLES / "source.txt"]
OLD = {
    "empty": [],
    "source_copy": [6],
    "wrong_language": [],
    "repetition": [8],
    "truncated": [5],
    "added_text": [1],
    "number": [2],
    "name": [7],
    "negation": [3],
    "markup": [4],
}


def analysed(cli, *words):
    run = cli("analyse", *words, "-f", "json")
    assert run.code == 0, run.err
    return json.loads(run.out)


def table(path, systems, **more):
    rows = [
        {"id": f"s{at}", "hypothesis": text, "reference": TEXTS["reference"][at]}
        | {name: column[at] for name, column in more.items()}
        | ({"system": system} if len(systems) > 1 else {})
        for system in systems
        for at, text in enumerate(TEXTS[system])
    ]
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def test_json_lists_each_systems_segments(cli):
    old, new = analysed(cli, *FILES)["systems"]
    assert (old["name"], old["segments"], old["problems"]) == (str(FILES[2]), 8, OLD)
    assert not any(new["problems"].values())
    [number] = [each for each in old["findings"] if each["kind"] == "number"]
    assert number["hypothesis"] == [{"start": 42, "end": 43, "text": "7"}]
    assert number["hypothesis_sentence"] == TEXTS["old"][1]
    assert (number["severity"], number["is_doubtful"]) == (1 / len(TEXTS["reference"][1]), False)
    assert set(old["metrics"]["bleu"]) == {"score", "signature", "details"}


def test_a_word_whose_interval_says_nothing_is_not_printed(cli, tmp_path):
    texts = {"ref": "the otter swims", "a": "the swims", "b": "the otter swims"}
    for name, text in texts.items():
        (tmp_path / name).write_text(f"{text}\n" * 2 + "it rains\n" * 20)
    words = [tmp_path / "ref", "-i", tmp_path / "a", tmp_path / "b", "-l", "en"]
    assert [part["label"] for part in analysed(cli, *words)["gaps"][0]["words"]] == ["otter"]
    assert "otter" not in cli("analyse", *words, "--examples", "0").out
    assert "otter" in cli("analyse", *words, "--examples", "0", "--resamples", "0").out


def test_a_server_prints_the_same(cli, server_address):
    words = ["analyse", *FILES, "--glossary", EXAMPLES / "glossary.tsv"]
    assert cli(*words, "--server", server_address) == cli(*words)


def test_a_table_gives_its_sources_items_and_groups(cli, tmp_path):
    path = table(tmp_path / "rows.jsonl", ["old", "new"], source=TEXTS["source"], set=[*"aabbaabb"])
    data = analysed(cli, "--data", path, "--group-by", "set", "-m", "chrf", "-l", "en")
    assert data["systems"][0]["problems"] == OLD
    [gap] = data["gaps"]
    assert (gap["metric"], [part["count"] for part in gap["groups"]["set"]]) == ("chrf", [4, 4])
    rows = list(csv.reader(io.StringIO(cli("analyse", "--data", path, "-f", "csv").out)))
    assert rows[2] == ["old", "2", "s1", "number", 'has "7" for "4"']


def test_one_unnamed_system_without_sources(cli, tmp_path):
    path = table(tmp_path / "rows.jsonl", ["old"], document=[*"aaaabbbb"])
    data = analysed(cli, "--data", path)
    # With no source to settle it, a negation among other changed words is doubtful.
    unsettled = {"source_copy": [], "wrong_language": [6], "negation": []}
    assert data["systems"][0]["problems"] == OLD | unsettled
    assert analysed(cli, "--data", path, "--doubtful")["systems"][0]["problems"]["negation"] == [3]
    assert (data["unchecked"], data["gaps"]) == ({"source_copy": "there are no sources"}, [])
    assert "Not checked, since there are no sources" in cli("analyse", "--data", path).out


def test_a_wmt_test_set(cli, tmp_path):
    def side(tag, name, attributes):
        lines = (f'<seg id="{at}">{escape(text)}</seg>' for at, text in enumerate(TEXTS[name], 1))
        return f"<{tag} {attributes}><p>{''.join(lines)}</p></{tag}>"

    sides = [
        side("src", "source", 'lang="de"'),
        side("ref", "reference", 'lang="en" translator="A"'),
    ]
    sides += [side("hyp", name, f'lang="en" system="{name}"') for name in ("old", "new")]
    path = tmp_path / "test.xml"
    path.write_text(f'<dataset><doc id="d" domain="news">{"".join(sides)}</doc></dataset>', "utf-8")
    for words in (["--data", path, "--group-by", "domain"], [path, "-i", EXAMPLES / "old.txt"]):
        assert analysed(cli, *words)["systems"][0]["problems"] == OLD


def test_a_glossary_file(cli):
    old, new = analysed(cli, *FILES, "--glossary", EXAMPLES / "glossary.tsv")["systems"]
    assert old["terminology"] == {"expected": 3, "correct": 1, "accuracy": 1 / 3}
    assert (old["problems"]["terminology"], new["problems"]["terminology"]) == ([3, 8], [8])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Festplatte\thard disk\n", "found no header row that names 'source'"),
        ("source,target\n", "has no terms"),
        ("source,target\nVertrag,\n", "line 2, column 'target': is empty"),
    ],
)
def test_a_faulty_glossary_is_refused(cli, tmp_path, content, message):
    (tmp_path / "terms.csv").write_text(content)
    run = cli("analyse", *FILES, "--glossary", tmp_path / "terms.csv")
    assert run.code == 2
    assert message in run.err


def test_several_language_pairs_are_refused(cli, tmp_path):
    path = table(tmp_path / "rows.jsonl", ["old"], lp=["de-en", "fr-en"] * 4)
    run = cli("analyse", "--data", path)
    assert (run.code, "choose --lp de-en or fr-en" in run.err) == (2, True)
    assert analysed(cli, "--data", path, "--lp", "de-en")["systems"][0]["segments"] == 4


def test_twelve_systems_take_one_screen_and_more_on_request(cli, tmp_path):
    folder = tmp_path / "a-long-name-for-the-outputs"
    folder.mkdir()
    files = [folder / f"wmt24.en-de.Submission-{number:02}.txt" for number in range(12)]
    for number, path in enumerate(files):
        path.write_text("\n".join(TEXTS["old"][: number + 1] + TEXTS["new"][number + 1 :]), "utf-8")
    words = ["analyse", FILES[0], "-i", *files, *FILES[-2:], "--resamples", 0]
    lines = cli(*words).out.splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100
    assert "has a problem in 8 of 8 segments" in " ".join(lines[:2])
    rows = [line for line in lines[3:] if ".txt" in line]
    assert [int(row.split(".txt")[0][-2:]) for row in rows] == list(range(12))
    assert "--details" in lines[-1]
    one = cli(*words, "--details", files[3]).out
    assert (one.count(" against "), one.count('has "7" for "4"')) == (2, 1)
    assert cli(*words, "--details").out.count(" against ") == 22
    assert "choose from" in cli(*words, "--details", "nobody").err
    assert len(analysed(cli, *words[1:])["gaps"]) == 11


def test_a_finding_is_printed_with_its_sentence_and_not_its_paragraph(cli, tmp_path):
    filler = "The weather was fine and everybody had gone to the beach. " * 5
    (tmp_path / "ref").write_text(f"{filler}The train has 12 coaches. {filler}\n")
    (tmp_path / "hyp").write_text(f"{filler}The train has 14 coaches. {filler}\n")
    printed = cli("analyse", tmp_path / "ref", "-i", tmp_path / "hyp").out
    assert "in: The train has 14 coaches.\n" in printed
    assert "beach" not in printed


def test_two_systems_take_one_screen_too(cli):
    lines = cli("analyse", *FILES).out.splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100
    assert "No room for 2 more tables, which --details prints." in lines
    assert cli("analyse", *FILES, "--details").out.count(" against ") == 2


@pytest.mark.parametrize("systems", [1, 2, 4])
def test_with_few_systems_every_kind_found_has_a_row(cli, tmp_path, systems):
    files = [tmp_path / f"run-{number}" / "hypotheses.txt" for number in range(systems)]
    for path in files:
        path.parent.mkdir()
        path.write_text("\n".join(TEXTS["old"]), "utf-8")
    glossary = ["--glossary", EXAMPLES / "glossary.tsv"]
    lines = cli("analyse", FILES[0], "-i", *files, *FILES[-2:], *glossary).out.splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100
    rows = [re.split(" {3,}", line) for line in lines]
    for kind in filter(OLD.get, OLD):
        assert [kind, *"1" * systems] in rows
    assert ["terminology", *"2" * systems] in rows
    assert "rougeL" in " ".join(lines)
    has_example = ["source_copy", "6", 'copies "Vielen Dank für Ihre Geduld"'] in rows
    assert has_example == (systems <= 2)


def test_one_systems_screen_has_an_example_of_every_kind(cli, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    printed = cli("analyse", "reference.txt", "-i", "old.txt", "--source", "source.txt").out
    assert printed.count("  in: ") == 8
    assert "Scores: paraeval-mt++ 0." in printed


@pytest.mark.parametrize(
    ("segments", "ending"),
    [
        ([2], "1 segment."),
        ([2, 4, 8], "3 segments."),
        ([2, 4, 4], "3 segments. The commonest kind is markup."),
        ([2, 2, 4, 4, 8], "5 segments. The commonest kinds are number, markup."),
    ],
)
def test_kinds_are_called_commonest_only_if_others_are_rarer(cli, tmp_path, segments, ending):
    for name in ("reference", "old"):
        (tmp_path / name).write_text("\n".join(TEXTS[name][at - 1] for at in segments), "utf-8")
    printed = cli("analyse", tmp_path / "reference", "-i", tmp_path / "old", "-l", "en").out
    assert " ".join(printed.partition("\n\n")[0].split()).endswith(ending)


def test_a_line_says_what_was_not_looked_for_in_a_language(cli, tmp_path):
    (tmp_path / "ref").write_text("私は昨日その本を読みませんでした。\n")
    words = ["analyse", tmp_path / "ref", "-i", tmp_path / "ref", "-l", "ja"]
    line = "Not checked, since they are doubtful in this language: name, negation."
    assert line in cli(*words).out
    assert line not in cli(*words, "--doubtful").out


def test_a_terminal_shows_progress(cli):
    words = ["analyse", *map(str, FILES), "-m", "chrf"]
    printed, sent = on_a_terminal("-m", "paraeval", *words)
    assert "outputs 16/16" in sent
    assert printed == cli(*words).out
