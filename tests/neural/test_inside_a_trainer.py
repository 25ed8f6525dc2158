"""A model loads and scores alike whatever its host process has set up."""

import json
import os
import subprocess
import sys

import pytest

import paraeval
from paraeval.engine import Engine
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError
from paraeval_client.integrations.trl import Reward
from tests.neural.models import SMALL_BERT, SPECS

pytestmark = pytest.mark.torch

TEXTS = {"hypotheses": ["Well… it costs 5\xa0km of cable."], "references": ["It takes 5 km."]}
METRICS = [SPECS["bertscore"], "paraeval-mt-deep", "paraeval-mt-deep:language=und"]


def scores(engine=paraeval, metrics=METRICS):
    return [result.score for result in engine.score(**TEXTS, metrics=metrics).values()]


def new_engine():
    return Engine(Resources(allow_paths=True))


def test_a_first_use_under_autocast_works_and_leaves_the_generator_alone():
    import torch

    expected, engine, state = scores(), new_engine(), torch.get_rng_state()
    torch.set_default_dtype(torch.bfloat16)
    try:
        with torch.autocast("cpu"), torch.inference_mode(), torch.device("meta"):
            inside = scores(engine)
    finally:
        torch.set_default_dtype(torch.float32)
    assert inside == scores(engine) == pytest.approx(expected, abs=1e-6)
    assert torch.get_rng_state().equal(state)


def test_the_second_rank_under_fsdp_gets_the_real_weights(tmp_path):
    script = f"""
import json, os, torch.distributed as ranks
rank = int(os.environ["LOCAL_RANK"])
store = {(tmp_path / "store").as_uri()!r}
ranks.init_process_group("gloo", init_method=store, rank=rank, world_size=2)
if rank:
    import paraeval
    results = paraeval.score(**{TEXTS!r}, metrics={METRICS[:2]!r})
    print(json.dumps([each.score for each in results.values()]))
    assert os.environ["FSDP_CPU_RAM_EFFICIENT_LOADING"] == "true"
"""
    settings = dict.fromkeys(["ACCELERATE_USE_FSDP", "FSDP_CPU_RAM_EFFICIENT_LOADING"], "true")
    settings |= os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    ranks = [
        subprocess.Popen(
            [sys.executable, "-c", script],
            env=settings | {"LOCAL_RANK": rank},
            stdout=subprocess.PIPE,
        )
        for rank in "01"
    ]
    printed = [rank.communicate(timeout=300)[0] for rank in ranks]
    assert [rank.returncode for rank in ranks] == [0, 0]
    assert json.loads(printed[1].splitlines()[-1]) == pytest.approx(scores()[:2], abs=1e-4)


def test_the_device_is_chosen_at_the_first_call_and_is_not_in_the_signature():
    reward = Reward(f"{SPECS['bertscore']},device=cuda:99", scorer=paraeval)
    with pytest.raises(InputError, match="cannot use the device cuda:99"):
        reward(completions=["a cat"], references=["a dog"])
    usual, chosen = paraeval.score(
        **TEXTS, metrics=[METRICS[0], f"{METRICS[0]},device=cpu"]
    ).values()
    assert usual == chosen


def test_nan_is_an_error_and_never_a_score(tmp_path):
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file, save_file

    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        (tmp_path / name).symlink_to(hf_hub_download(SMALL_BERT, name))
    weights = load_file(hf_hub_download(SMALL_BERT, "model.safetensors"))
    weights["encoder.layer.1.output.dense.bias"][0] = float("nan")
    save_file(weights, tmp_path / "model.safetensors", {"format": "pt"})
    with pytest.raises(InputError, match="gave NaN"):
        scores(metrics=[f"bertscore:model={tmp_path},layer=3"])
