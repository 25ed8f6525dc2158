import json

import pytest

from paraeval.runtime.resources import LOCAL, Resources
from paraeval.tables.catalog import BUNDLED, NoTableError, find_table, list_tables
from paraeval.tables.format import STRICT, Manifest
from paraeval.tables.writing import Entry, write_table
from paraeval_client.errors import InputError


@pytest.fixture
def served(tmp_path):
    write_table(tmp_path / "fr", [Entry("usine", "fabrique")], Manifest("fr"))
    write_table(tmp_path / "en", [Entry("doctor", "physician")])
    return Resources({"table": {"medical": tmp_path / "en", "french": tmp_path / "fr"}})


def test_the_language_chooses_the_table(served):
    assert find_table(served, None, "fr-CA").words == ["fabrique", "usine"]
    assert find_table(served, None, None).checksum == find_table(LOCAL, "default", "en").checksum
    assert find_table(served, "medical", None).words == ["doctor", "physician"]
    assert find_table(served, "none", "de") is None
    assert [info.name for info in list_tables(resources=served)] == ["default", "medical", "french"]


@pytest.mark.parametrize("name", [None, "default"])
def test_a_language_without_a_table_is_told_what_to_do(served, name):
    with pytest.raises(NoTableError, match="table build --language de.*table=none"):
        find_table(served, name, "de")


def test_a_server_takes_no_path(served, tmp_path):
    assert find_table(LOCAL, str(tmp_path / "fr"), "fr")
    with pytest.raises(InputError, match="no table named"):
        find_table(served, str(tmp_path / "fr"), "fr")


def test_the_bundled_table_is_small_and_matches_its_manifest(cli):
    manifest = json.loads(BUNDLED.with_suffix(".manifest.json").read_text())
    assert json.loads(cli("table", "info", "-f", "json").out) == manifest
    assert BUNDLED.stat().st_size <= 15_000_000


@pytest.mark.parametrize("pair", ["factory/plant", "big/large", "give up/abandon", "buy/purchase"])
def test_the_bundled_table_knows_paraphrases(lookup, pair):
    phrase, paraphrase = pair.split("/")
    assert lookup(phrase)[paraphrase]["strength"] >= STRICT


@pytest.mark.parametrize(
    "pair",
    [
        *("increased/decreased", "won/lost", "legal/illegal", "possible/not possible"),
        *("two/three", "1999/2000", "monday/tuesday", "june/july", "france/germany", "he/she"),
    ],
)
def test_the_bundled_table_keeps_contrasts_apart(lookup, pair):
    phrase, contrast = pair.split("/")
    assert contrast not in lookup(phrase)
