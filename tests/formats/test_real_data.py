"""No check on files takes public data sets for something else."""

import pytest

from paraeval.formats.out_of_step import noting_shifts
from paraeval.formats.segments import ANY_SOURCES, data_blocks, segment_columns
from paraeval_client.structures import LINES_SEEN, peek
from tests.shared_data import shared

SETS = sorted([*shared("judgments").glob("*.jsonl.gz"), *shared("faithfulness").glob("*.gz")])
# These really have lines out of step: one system's, and the second references.
OUT_OF_STEP = {
    "bio-mqm-fromen.jsonl.gz": "LISN_run1: the lines seem to be out of step from line 7761,",
    "wmt21-news-mqm-enru.jsonl.gz": "line 395 fits the reference in place 2 of line 394",
}


@pytest.mark.parametrize("path", SETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_judged_sets_are_plain_lines_in_step(path, tmp_path, capsys):
    has_references = '"references": ["' in peek(path, "utf-8")[1][0]
    columns = segment_columns([], {}, [ANY_SOURCES, *["references"] * has_references])
    for block in noting_shifts(data_blocks([path], columns, "", "utf-8")):
        for texts in block.hypotheses, block.sources, [own[0] for own in block.references if own]:
            for start in range(0, len(texts), LINES_SEEN):
                (tmp_path / "a").write_text("\n".join(texts[start : start + LINES_SEEN]), "utf-8")
                assert peek(tmp_path / "a", "utf-8")[0] == ""
    told = capsys.readouterr().err
    assert OUT_OF_STEP[path.name] in told if path.name in OUT_OF_STEP else not told


def test_only_xml_json_and_conllu_files_have_a_structure():
    known = {".xml": {"XML", "WMT XML", ""}, ".json": {"JSON", ""}}
    for path in filter(lambda path: path.is_file(), shared("").rglob("*")):
        suffix = next((each for each in path.suffixes if each in known), "")
        others = {"", "CoNLL-U"} if path.parent.name == "corefud" else {""}
        assert peek(path, "latin-1")[0] in known.get(suffix, others), path
