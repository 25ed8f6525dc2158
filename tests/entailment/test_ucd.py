import json
from pathlib import Path

import pytest
from rouge_score.rouge_scorer import RougeScorer

import paraeval
from paraeval.metrics.support.recognisers.relatedness import Relatedness
from paraeval.text.wordnet import open_wordnet
from paraeval_client.errors import InputError

try:
    WORDNET = open_wordnet()
except InputError as missing:
    pytest.skip(str(missing), allow_module_level=True)

PAIRS = Path(__file__).parents[2] / "examples" / "entailment" / "pairs.jsonl"
VERBS = "# notes\nfly [opposite-of] crash :: 9.5\nbuy [similar] acquire :: 11\nfly [unk] buy :: 0\n"
NEWS = ["oil crude barrel", "crude oil barrel price", "wheat grain harvest", "grain wheat harvest"]


@pytest.fixture
def train(cli, tmp_path):
    (tmp_path / "verbs.txt").write_text(VERBS)
    (tmp_path / "news.txt").write_text("\n".join(NEWS))
    sources = {"--verbocean": tmp_path / "verbs.txt", "--news": tmp_path / "news.txt"}

    def run(without=None):
        flags = [word for flag in sources if flag != without for word in (flag, sources[flag])]
        return cli(
            "entail", "train", PAIRS, "--recogniser", "ucd", "-o", tmp_path / "m.json", *flags
        )

    return run


@pytest.fixture
def features(train, tmp_path):
    assert train().code == 0

    def measure(text, hypothesis):
        result = paraeval.entail_predict(
            texts=[text], hypotheses=[hypothesis], model=str(tmp_path / "m.json"), evidence=True
        )
        return {reason.feature: reason.value for reason in result.predictions[0].reasons}

    return measure


@pytest.mark.parametrize(
    ("word", "other", "worth"),
    [
        ("car", "automobile", 16),
        ("hot", "cold", 16),
        ("poodle", "dog", 7),
        ("poodle", "corgi", 5),
        ("finger", "hand", 7),
        ("poodle", "democracy", 0),
        ("poodle", "qzx", 0),
    ],
)
def test_relatedness_falls_with_links_and_turns(word, other, worth):
    between = Relatedness(WORDNET).between
    assert between(word, other) == between(other, word) == worth


def test_the_papers_contradiction_is_found_in_the_common_subsequence(features):
    text = "France on Saturday flew a planeload of United Nations aid into eastern Chad"
    crashed = features(text, text.replace("flew", "crashed"))
    assert (crashed["verb_contradiction"], crashed["verb_antonyms"] > 0) == (1, True)
    assert features(text, text.replace("flew", "did not fly"))["verb_contradiction"] == 1
    assert features(text, text.replace("flew", "did not crash"))["verb_contradiction"] == 0
    assert features(text, text)["verb_contradiction"] == 0


def test_the_measures_see_what_they_should(features):
    text, hypothesis = "The firm bought some crude in May", "The firm acquired oil"
    values = features(text, hypothesis)
    peer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True).score(text, hypothesis)
    assert [values[name] for name in peer] == pytest.approx([s.precision for s in peer.values()])
    assert values["cosine"] == pytest.approx(1 / 3)
    assert values["verb_synonyms"] > 0
    assert values["lsi"] > 0.9 > 0.1 > features(text, "The firm acquired wheat")["lsi"]


def test_the_saved_tree_separates_its_training_pairs(train, cli, tmp_path):
    assert train().code == 0
    model = tmp_path / "m.json"
    (tmp_path / "run").write_text(cli("entail", "predict", PAIRS, "--model", model).out)
    scores = json.loads(cli("entail", "score", PAIRS, tmp_path / "run", "-f", "json").out)
    assert scores["accuracy"] > 0.7
    spec = f"entailment:model={model}"
    result = paraeval.score(hypotheses=["a cat", ""], references=["a cat", "b"], metrics=[spec])[
        spec
    ]
    assert result.segments[0] > result.segments[1] == 0
    assert WORDNET.edition in result.signature


@pytest.mark.parametrize(
    ("without", "where"), [("--verbocean", "Excitement-Open-Platform"), ("--news", "reuters")]
)
def test_a_missing_resource_says_where_to_get_it(train, without, where):
    run = train(without)
    assert (run.code, where in run.err) == (2, True)


def test_missing_wordnet_or_model_says_what_to_do(train, cli, monkeypatch, tmp_path):
    assert "entail train --recogniser ucd" in cli("entail", "predict", PAIRS, "--model", "ucd").err
    monkeypatch.setenv("PARAEVAL_WORDNET", str(tmp_path))
    assert "nltk.downloader wordnet" in train().err
