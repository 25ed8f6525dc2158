"""Tiny models with random weights, for what differs between architectures and repositories."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import paraeval
from paraeval_client.errors import InputError

pytestmark = pytest.mark.torch

PIECES = ["<s>", "<pad>", "</s>", "<unk>", *"abcs</> "]
SIZES = {
    "bart": {
        "d_model": 8,
        **{f"{side}_layers": 1 for side in ("encoder", "decoder")},
        **{f"{side}_attention_heads": 1 for side in ("encoder", "decoder")},
        **{f"{side}_ffn_dim": 8 for side in ("encoder", "decoder")},
    },
    "xlnet": {"d_model": 8, "n_layer": 1, "n_head": 1, "d_inner": 8},
}


def save_model(folder, architecture):
    """As in SentencePiece vocabularies, the special tokens are ordinary pieces too."""
    import tokenizers
    import transformers

    backend = tokenizers.Tokenizer(tokenizers.models.Unigram([(p, -1.0) for p in PIECES], 3))
    backend.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    roles = dict(zip(["bos_token", "pad_token", "eos_token", "unk_token"], PIECES, strict=False))
    roles["padding_side"] = "left" if architecture == "xlnet" else "right"
    transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **roles).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        architecture,
        vocab_size=len(PIECES),
        pad_token_id=1,
        id2label={0: "entailment", 1: "neutral"},
        **SIZES[architecture],
    )
    transformers.set_seed(0)
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    return str(folder)


def probabilities(model, texts):
    result = paraeval.entail_predict(texts=texts, hypotheses=["a b"] * len(texts), model=model)
    return [each.probability for each in result.predictions]


@pytest.mark.parametrize("architecture", SIZES)
def test_marks_in_texts_and_long_texts_are_scored(tmp_path, architecture):
    from transformers import pipeline

    model = save_model(tmp_path, architecture)
    texts = ["a b c", "a </s> b", "<pad> a <s>", "a b " * 400]
    found = probabilities(model, texts)
    assert all(0 < each < 1 for each in found)
    assert found[1] == pytest.approx(probabilities(model, texts[1:2])[0], abs=1e-6)
    theirs = pipeline("text-classification", model, top_k=None)(
        {"text": "a b c", "text_pair": "a b"}
    )
    expected = {each["label"]: each["score"] for each in theirs}["entailment"]
    assert probabilities(model, texts[:1]) == [pytest.approx(expected, abs=1e-6)]


def test_a_folder_without_safetensors_is_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(InputError, match="no safetensors weights"):
        probabilities(str(tmp_path), ["a"])


def test_a_hub_model_without_safetensors_is_refused_with_no_other_request(tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(
                b'{"id": "owner/old", "siblings": [{"rfilename": "pytorch_model.bin"}]}'
            )

        do_HEAD = do_POST = do_GET  # noqa: N815

    (tmp_path / "pairs.jsonl").write_text('{"text": "a", "hypothesis": "b"}')
    words = ["entail", "predict", tmp_path / "pairs.jsonl", "--model", "owner/old"]
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
            "no_proxy": "127.0.0.1",
        }
        run = subprocess.run(
            [sys.executable, "-m", "paraeval", *words], env=environment, capture_output=True
        )
        hub.shutdown()
    assert (run.returncode, b"no safetensors weights" in run.stderr) == (2, True)
    assert [path for path in asked if "owner/old" in path] == ["/api/models/owner/old"]
