import json
import re
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

from paraeval.scorers.templates.reading import read_templates
from paraeval_client.results.templates import Fill

EXAMPLES = Path(__file__).parents[2] / "examples" / "templates"
KEY, RESPONSE = EXAMPLES / "key.txt", EXAMPLES / "response.txt"
DEALS = (EXAMPLES / "deals-key.jsonl", EXAMPLES / "deals-response.csv")


def scores(done):
    (system,) = json.loads(done.out)["systems"]
    return system | {"name": ""}


def edited(folder, source, edit):
    (folder / source.name).write_text(edit(source.read_text()), "utf-8")
    return folder / source.name


@pytest.mark.parametrize(
    ("text", "fill"),
    [
        (r'? "A/B: \"C\"" / "D"', Fill(['A/B: "C"', "D"], [], True)),
        ('GUN / BOMB: "X" / "Y"', Fill(["GUN", "BOMB"], ["X", "Y"])),
        ("GUN: -", Fill(["GUN"], ["-"])),
        ("(PERU: LIMA (CITY)) / (PERU)", Fill(["PERU: LIMA (CITY)", "PERU"], [])),
        ("- 12 NOV 89", Fill(["- 12 NOV 89"], [])),
    ],
)
def test_fills_in_the_muc_layout(tmp_path, text, fill):
    (tmp_path / "t").write_text(
        f"0. MESSAGE ID\tm\n1. TEMPLATE ID\t2 (OPTIONAL)\n2. OWN SLOT\t{text}\n\t*\n"
    )
    (template,) = read_templates(tmp_path / "t")
    assert (template.id, template.optional, template.slots) == ("2", True, {"OWN SLOT": [fill]})


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff; a comment\n" + text.replace("\n", " \r\n"),
        lambda text: re.sub(" +", " ", text),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.lower().replace("demo", "DEMO"),
    ],
    ids=["windows", "single blanks", "no blank lines", "lower case"],
)
def test_a_response_as_people_type_it(cli, tmp_path, edit):
    clean, typed = (
        cli("templates", KEY, path, "-f", "json")
        for path in (RESPONSE, edited(tmp_path, RESPONSE, edit))
    )
    assert scores(typed) == scores(clean)


def test_json_lines_a_json_list_and_a_table_are_the_same_key(cli, tmp_path):
    listed = [json.loads(line) for line in DEALS[0].read_text().splitlines()]
    flat = [{"message": each["message"], **each.get("slots", {})} for each in listed]
    (tmp_path / "key.json").write_text(json.dumps(flat, indent=1))
    first, second = (
        scores(cli("templates", key, DEALS[1], "-f", "json"))
        for key in (DEALS[0], tmp_path / "key.json")
    )
    assert first == second
    assert (first["schema"], first["f_measures"]["P&R"]) == ("inferred", 0.5)


def test_a_whole_number_may_have_a_point(cli, tmp_path):
    response = edited(tmp_path, DEALS[1], lambda text: text.replace("45", "40.0"))
    assert scores(cli("templates", DEALS[0], response, "-f", "json"))["slots"]["price"]["f1"] == 1


def test_a_printed_schema_reads_back(cli, tmp_path):
    given = EXAMPLES / "deals-schema.json"
    (tmp_path / "schema.json").write_text(
        cli("templates", DEALS[0], "--schema", given, "--print-schema").out
    )
    first, second = (
        scores(cli("templates", *DEALS, "--schema", path, "-f", "json"))
        for path in (given, tmp_path / "schema.json")
    )
    assert first == second
    assert first["slots"]["kind"]["partial"] == 1


def test_an_alignment_file_parts_a_pair(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("message,key,response\nDEMO-1,1,\n")
    found = scores(
        cli("templates", KEY, RESPONSE, "--alignment", tmp_path / "pairs.csv", "-f", "json")
    )
    assert found["slots"]["template-id"]["correct"] == 0


@pytest.mark.parametrize(
    ("source", "old", "new", "message"),
    [
        (RESPONSE, '"TWO MEN"', '"TWO MEN', 'line 15: unbalanced "'),
        (RESPONSE, "PERU", "PERU: LIMA (CITY", "line 4: unbalanced ("),
        (RESPONSE, "INCIDENT: TYPE", "INCIDENT: KIND", "line 1: unknown slot 'INCIDENT: KIND'"),
        (RESPONSE, "DEMO-2", "DEMO-1", "line 10: DEMO-1 already has a template 1"),
        (
            RESPONSE,
            "0.  MESSAGE: ID                    DEMO-2\n",
            "",
            "line 10: slot 1 comes without",
        ),
        (
            DEALS[0],
            '"optional"',
            '"optinal"',
            "line 1, slot 'assets': a fill has value, tag, optional",
        ),
        (DEALS[0], '"d2"}', '"d2"', "line 2, column 17"),
    ],
)
def test_bad_files_are_refused_with_file_and_line(cli, tmp_path, source, old, new, message):
    bad = edited(tmp_path, source, lambda text: text.replace(old, new))
    done = cli("templates", KEY if source == RESPONSE else source, bad)
    assert (done.code, done.out) == (2, "")
    assert f"{source.name}, {message}" in done.err


def test_fills_are_printed_as_text(cli, tmp_path):
    hostile = edited(tmp_path, RESPONSE, lambda text: text.replace("TWO MEN", "[red]\x1b[2J"))
    assert "[red]␛[2J" in cli("templates", KEY, hostile, RESPONSE, "--errors").out


def test_the_commands_load_no_slow_library_before_they_score():
    code = (
        "import sys, paraeval.cli.slots, paraeval.cli.templates;"
        "sys.exit(bool({'numba', 'nltk', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_flags_may_stand_between_key_and_response(cli):
    key, response = (EXAMPLES / name for name in ("key.txt", "response.txt"))
    between = cli("templates", key, "--errors", response)
    assert (between.code, between.out) == (0, cli("templates", key, response, "--errors").out)


@pytest.mark.parametrize("decomposed", ["key", "response", "schema", "rulings", "alignment"])
def test_any_one_file_may_have_its_accents_decomposed(cli, tmp_path, decomposed):
    slots = [{"id": "société", "label": "SOCIÉTÉ ACHETÉE"}, {"id": "pays"}]
    ruled = {"key_template": "é1", "slot": "société", "response": "Bistró", "key": ["Café"]}
    files = {
        "key": "0. MESSAGE ID  dépêche\n1. TEMPLATE ID  é1\n2. SOCIÉTÉ ACHETÉE Café\n3. PAYS Pérou",
        "response": {"message": "dépêche", "id": "è", "société": "Bistró", "pays": "Pérou"},
        "schema": {"slots": slots, "alignment": {"must_match": [normalize("NFD", "société")]}},
        "rulings": {"message": "dépêche", "verdict": "partial"} | ruled,
        "alignment": {"message": "dépêche", "key": "é1", "response": "è"},
    }
    for name, content in files.items():
        text = content if name == "key" else json.dumps(content, ensure_ascii=False)
        (tmp_path / name).write_text(normalize("NFD", text) if name == decomposed else text)
    flags = [word for name in list(files)[2:] for word in (f"--{name}", tmp_path / name)]
    done = cli("templates", tmp_path / "key", tmp_path / "response", *flags, "-f", "json")
    assert done.code == 0, done.err
    assert scores(done)["summary"]["ALL TEMPLATES"]["f1"] == (1 + 0.5) / 2


@pytest.mark.parametrize("parent", ["deal.", "\N{FULLWIDTH LATIN SMALL LETTER D}eal"])
def test_a_schema_spells_each_value_in_one_way(cli, tmp_path, parent):
    def misspelled(text):
        return text.replace('"takeover": "deal"', f'"takeover": "{parent}"')

    schema = edited(tmp_path, EXAMPLES / "deals-schema.json", misspelled)
    assert f"{parent!r} looks like 'deal'" in cli("templates", *DEALS, "--schema", schema).err
