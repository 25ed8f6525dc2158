import json
import pickle
import subprocess
import sys

import pytest

from paraeval_client.errors import InputError, SignatureError
from tests.integrations.texts import HYPOTHESES, REFERENCES, expected

pytestmark = pytest.mark.torch

RANK = """
import json, sys
from datetime import timedelta
import torch.distributed
from paraeval_client.integrations.torchmetrics import CorpusScore

rank, meeting, address, hypotheses, references = json.loads(sys.argv[1])
torch.distributed.init_process_group("gloo", meeting, timedelta(minutes=5), 2, rank)
shared, lopsided = CorpusScore("bleu", scorer=address), CorpusScore("bleu", scorer=address)
for hypothesis, own in zip(hypotheses, references):
    shared.update([hypothesis], [own])
if rank == 0:
    lopsided.update(hypotheses, references)
print(json.dumps([shared.compute().item(), lopsided.compute().item()]))
torch.distributed.destroy_process_group()
"""


@pytest.fixture(scope="module")
def corpus_score():
    from paraeval_client.integrations.torchmetrics import CorpusScore

    return CorpusScore


@pytest.mark.parametrize(("spec", "higher_is_better"), [("bleu", True), ("ter", False)])
def test_updates_add_up_to_the_corpus_score(corpus_score, scorer, spec, higher_is_better):
    import torch

    metric = corpus_score(spec, scorer=scorer).set_dtype(torch.bfloat16)
    first = metric(HYPOTHESES[:2], REFERENCES[:2])
    assert first.item() == pytest.approx(expected(spec, HYPOTHESES[:2], REFERENCES[:2]).score)
    metric = pickle.loads(pickle.dumps(metric.clone()))
    metric.update(HYPOTHESES[2:], REFERENCES[2:])
    assert metric.compute().item() == pytest.approx(expected(spec).score)
    assert metric.higher_is_better is higher_is_better
    metric.reset()
    metric.update(HYPOTHESES[:2], REFERENCES[:2])
    assert metric.compute() == first


def test_a_collection_keeps_apart_metrics_that_start_alike(corpus_score):
    from torchmetrics import MetricCollection

    collection = MetricCollection({spec: corpus_score(spec) for spec in ("rouge1", "rouge2")})
    collection.update(["good night"], ["good night"])
    collection.update(HYPOTHESES, REFERENCES)
    for spec, score in collection.compute().items():
        whole = expected(spec, ["good night", *HYPOTHESES], ["good night", *REFERENCES])
        assert score.item() == pytest.approx(whole.score)


def test_statistics_of_another_signature_are_not_mixed_in(corpus_score):
    ours, theirs = corpus_score("bleu"), corpus_score("bleu:lowercase=true")
    for metric in (ours, theirs):
        metric.update(HYPOTHESES, REFERENCES)
    ours.merge_state(theirs)
    with pytest.raises(SignatureError, match="another process"):
        ours.compute()


def test_two_processes_compute_one_corpus_score(server_address, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    meeting = (tmp_path / "meeting").as_uri()
    shares = [[r, meeting, server_address, HYPOTHESES[r::2], REFERENCES[r::2]] for r in (0, 1)]
    ranks = [
        subprocess.Popen([sys.executable, "-c", RANK, json.dumps(share)], stdout=subprocess.PIPE)
        for share in shares
    ]
    printed = [rank.communicate()[0].splitlines()[-1] for rank in ranks]
    wanted = [expected("bleu").score, expected("bleu", HYPOTHESES[::2], REFERENCES[::2]).score]
    assert list(map(json.loads, printed)) == [pytest.approx(wanted)] * 2


def test_the_first_update_decides_the_language():
    from paraeval_client.integrations.torchmetrics import CorpusScore

    german = [f"Die {n} Fabriken wurden nach dem Brand geschlossen." for n in range(2, 6)]
    found, told = CorpusScore("rouge1:stem=true"), CorpusScore("rouge1:stem=true,language=de")
    for metric in (found, told):
        metric.update(["Die Fabrik wurde geschlossen."] * 4, iter(german))
        metric.update(["The factories closed."], ["The factory was closed."])
    assert found.compute() == told.compute()


def test_small_batches_are_checked_together_and_an_odd_one_passes():
    from paraeval_client.integrations.torchmetrics import CorpusScore

    metric = CorpusScore("chrf")
    metric.update(["It rains.</s>"], ["It rains."])
    with pytest.raises(InputError, match="special tokens"):
        metric.update(["It snows.</s>"], ["It snows."])
    forced = CorpusScore("chrf", force=True)
    assert forced(["It rains.</s>", "It snows.</s>"], ["It rains.</s>", "It snows.</s>"]) == 100
