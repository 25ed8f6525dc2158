"""Loading models, and their outputs against transformers' own."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from paraeval.models import pinned
from paraeval.models.encoder import Encoder, open_encoder
from paraeval.models.pinned import Pretrained
from paraeval.runtime.resources import LOCAL
from paraeval_client.errors import InputError
from tests.neural.models import INFERENCE, SMALL_BERT, SPECS

pytestmark = pytest.mark.torch


def test_states_and_labels_are_those_of_transformers():
    import transformers

    # The first is long enough for positions to share buckets, and the others are padded beside it.
    pairs = [
        ("Rain fell on the far hills. " * 25, "It rained."),
        ("A man eats.", "Nobody eats."),
        ("", "Hello"),
    ]
    encoder = open_encoder(LOCAL, Pretrained(INFERENCE, classifier=True))
    ids = [[each.ids for each in encoder.tokenizer.split(pair)] for pair in pairs]
    readings = dict(encoder.read([encoder.tokenizer.join(*pair) for pair in ids], [0, 10]))
    tokenizer = transformers.AutoTokenizer.from_pretrained(INFERENCE)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(INFERENCE)
    for place, (pair, labels) in enumerate(zip(pairs, encoder.classify(ids), strict=True)):
        theirs = model(**tokenizer(*pair, return_tensors="pt"), output_hidden_states=True)
        states = [theirs.hidden_states[layer][0].detach().numpy() for layer in (0, 10)]
        np.testing.assert_allclose(readings[place].states, states, atol=1e-3)
        np.testing.assert_allclose(labels, theirs.logits.softmax(-1)[0].detach(), atol=1e-5)


def test_a_first_use_announces_its_download_and_later_ones_need_no_network(tmp_path):
    script = f"""
import paraeval, socket
from paraeval.runtime.resources import Resources
request = dict(hypotheses=["a cat"], references=["a dog"], metrics=[{SPECS["bertscore"]!r}])
first = paraeval.score(**request)
from huggingface_hub import close_session
close_session()
socket.socket.connect = None
assert paraeval.Engine(Resources(allow_paths=True)).score(**request) == first
"""
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert run.stderr.count(f"downloading {SMALL_BERT} (91 MB)") == 1


def test_a_model_that_is_not_here_says_what_to_do_offline(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="download it elsewhere and name its folder"):
        Encoder(Pretrained("paraeval/absent"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["config.json"], "no safetensors weights"),
        (["config.json", "model.safetensors"], "tokenizer"),
        (["config.json", "model.safetensors", "tokenizer.json"], "its weights lack classifier"),
    ],
)
def test_a_folder_that_lacks_a_part_is_refused(tmp_path, files, message):
    from huggingface_hub import hf_hub_download

    for name in files:
        (tmp_path / name).symlink_to(hf_hub_download(SMALL_BERT, name))
    with pytest.raises(InputError, match=message):
        Encoder(Pretrained(str(tmp_path), classifier="classifier" in message))


def test_a_download_that_was_cut_off_resumes(tmp_path, monkeypatch):
    from huggingface_hub import hf_hub_download

    for name in ("model.safetensors", "config.json", "tokenizer_config.json"):
        hf_hub_download(SMALL_BERT, name, cache_dir=tmp_path)
    expected = Encoder(Pretrained(SMALL_BERT)).checksum
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert Encoder(Pretrained(SMALL_BERT)).checksum == expected
    assert list(tmp_path.rglob("tokenizer.json"))


def test_the_tokenizer_is_its_file_and_is_in_the_checksum(tmp_path):
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    text, usual = "Well… it costs 5\xa0km of cable.", open_encoder(LOCAL, pinned.INFERENCE)
    files = {
        name: Path(hf_hub_download(INFERENCE, name, revision=pinned.INFERENCE.revision))
        for name in ("config.json", "model.safetensors", "tokenizer.json")
    }
    theirs = Tokenizer.from_file(str(files.pop("tokenizer.json")))
    expected = theirs.encode(text, add_special_tokens=False).ids
    assert usual.tokenizer.split([text])[0].ids.tolist() == expected
    for name, file in files.items():
        (tmp_path / name).symlink_to(file)
    theirs.normalizer = None
    theirs.save(str(tmp_path / "tokenizer.json"))
    assert Encoder(Pretrained(str(tmp_path), classifier=True)).checksum != usual.checksum
