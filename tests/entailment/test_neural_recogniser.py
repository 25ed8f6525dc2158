import json

import pytest

import paraeval
from paraeval_client import Client
from paraeval_client.errors import InputError
from tests.servers import running_server

pytestmark = pytest.mark.torch

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
TEXT = "A man is eating pizza in the park."
HYPOTHESES = ["A man is eating.", "Nobody is eating.", "A man is eating with his sister."]


def predict(texts, hypotheses, model=MODEL):
    result = paraeval.entail_predict(texts=texts, hypotheses=hypotheses, model=model, evidence=True)
    return result.predictions


def relabelled(folder, labels):
    """The same weights under other label names."""
    from huggingface_hub import hf_hub_download

    for name in ("model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        (folder / name).symlink_to(hf_hub_download(MODEL, name))
    with open(hf_hub_download(MODEL, "config.json")) as file:  # noqa: PTH123
        config = json.load(file)
    config["id2label"] = dict(enumerate(labels))
    config["label2id"] = {label: at for at, label in enumerate(labels)}
    (folder / "config.json").write_text(json.dumps(config))
    return str(folder)


def test_probabilities_are_those_of_the_transformers_pipeline():
    from transformers import pipeline

    classify = pipeline("text-classification", MODEL, top_k=None)
    predictions = predict([TEXT] * 3, HYPOTHESES)
    assert [each.entails for each in predictions] == [True, False, False]
    for hypothesis, ours in zip(HYPOTHESES, predictions, strict=True):
        theirs = {s["label"]: s["score"] for s in classify({"text": TEXT, "text_pair": hypothesis})}
        assert {each.feature: each.value for each in ours.reasons} == pytest.approx(
            theirs, abs=1e-4
        )


def test_the_label_order_comes_from_the_config(tmp_path):
    swapped = relabelled(tmp_path, ["ENTAILMENT", "contradiction", "neutral"])
    assert [each.entails for each in predict([TEXT] * 3, HYPOTHESES, swapped)] == [
        False,
        True,
        False,
    ]


def test_a_model_without_an_entailment_label_is_refused(tmp_path):
    with pytest.raises(InputError, match="label_0, label_1, label_2; id2label"):
        predict([TEXT], [TEXT], relabelled(tmp_path, ["LABEL_0", "LABEL_1", "LABEL_2"]))


@pytest.mark.parametrize("filler", ["Rain fell on the hills. ", "~" * 12 + "§^"])
def test_the_end_of_a_long_text_is_read(filler):
    text = filler * 50 + " " + TEXT
    [prediction] = predict([text], HYPOTHESES[:1])
    passage = prediction.findings[-1].text
    assert prediction.entails
    assert 0 < passage.start < passage.end == len(text)


def test_several_sentences_are_judged_one_by_one():
    text = (
        "Halden Mills will close its factory in June. The factory employs 300 people. It opened "
        "in 1921. Its owner blamed cheap imports. Profits fell last year. The mayor had a sad "
        "day. The union wants talks. A meeting is planned for Friday."
    )
    summary = "The union wants talks. The factory will close in June. The owner blamed imports."
    false = "The factory opened in 1985."
    faithful, unfaithful = predict([text] * 2, [summary, f"{false} {summary}"])
    assert faithful.entails
    assert not unfaithful.entails
    assert unfaithful.findings[0].hypothesis.text == false


def test_a_hypothesis_that_cannot_fit_is_read_to_its_end():
    [prediction] = predict([TEXT], ["A man is eating" + " ~" * 600 + " nobody is in the park"])
    assert not prediction.entails


def test_a_server_runs_the_model_that_its_operator_names():
    spec = "entailment:model=nli,value=precision"
    with (
        running_server("--model", f"nli={MODEL}", "--warm") as server,
        Client(server.address) as client,
    ):
        scores = client.score(hypotheses=HYPOTHESES, references=[TEXT] * 3, metrics=[spec])[spec]
        expected = [each.probability for each in predict([TEXT] * 3, HYPOTHESES)]
        assert scores.segments == pytest.approx(expected, abs=1e-4)
        with pytest.raises(InputError, match="no model named"):
            client.entail_predict(texts=[TEXT], hypotheses=[TEXT], model=MODEL)
