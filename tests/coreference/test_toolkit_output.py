"""What Maverick's and fastcoref's `predict` give."""

import json

import pytest

WORDS = ["Ann", "'s", "old", "dog", "bit", "her", ",", "so", "it", "ran"]
TEXT = "Ann's old dog bit her,  so it ran"
CLUSTERS = [[[0, 0], [5, 5]], [[0, 3], [8, 8]]]
KEY = {"doc_key": "a", "tokens": WORDS, "clusters": CLUSTERS}
IN_CHARACTERS = {
    "text": TEXT,
    "clusters": [[[0, 3], [18, 21]], [[0, 13], [27, 29]]],
    "clusters_strings": [["Ann", "her"], ["Ann's old dog", "it"]],
}
IN_WORDS = {"text": WORDS, "clusters": [[[0, 1], [5, 6]], [[0, 4], [8, 9]]], "clusters_strings": []}
MAVERICK = {
    "tokens": WORDS,
    "clusters_token_offsets": CLUSTERS,
    "clusters_char_offsets": None,
    "clusters_token_text": [["Ann", "her"], ["Ann 's old dog", "it"]],
}


@pytest.fixture
def conll(cli, tmp_path):
    def run(response, key=KEY):
        (tmp_path / "key").write_text(json.dumps(key))
        (tmp_path / "response").write_text(json.dumps(response))
        ran = cli("coref", tmp_path / "key", tmp_path / "response", "-f", "json")
        return json.loads(ran.out)["muc"]["f1"] if ran.code == 0 else ran.err

    return run


@pytest.mark.parametrize(
    "response", [MAVERICK, IN_CHARACTERS, IN_WORDS, KEY | {"clusters_strings": []}]
)
def test_their_spans_are_brought_to_the_keys_words(conll, response):
    assert conll(response) == conll(response, key=response) == 1


def test_gold_clusters_beside_predictions_are_not_the_response(conll):
    assert conll(KEY | {"clusters_token_offsets": []}) == 0
    assert "`clusters` and `model_chains` could each be" in conll(KEY | {"model_chains": []})


def test_characters_need_the_keys_words(conll):
    assert "is_split_into_words" in conll(IN_CHARACTERS, key={"clusters": CLUSTERS})
    assert "whose characters the key's spans count" in conll(MAVERICK, key=IN_CHARACTERS)
