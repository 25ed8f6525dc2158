import pickle
import subprocess
import sys

import pytest

from paraeval_client import AsyncClient
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.integrations.trl import Reward
from tests.integrations.texts import HYPOTHESES, REFERENCES, expected


@pytest.mark.parametrize(("metric", "sign"), [("chrf", 1), ("ter", -1)])
def test_a_pickled_reward_is_the_segment_score_to_maximise(scorer, metric, sign):
    reward = pickle.loads(pickle.dumps(Reward(metric, reference_column="gold", scorer=scorer)))
    rewards = reward(prompts=["?"] * 5, completions=HYPOTHESES, gold=REFERENCES, trainer_state=0)
    assert rewards == [sign * score for score in expected(metric).segments]
    assert max(rewards) == rewards[HYPOTHESES.index("good night")]


def test_several_metrics_give_their_weighted_sum(scorer):
    reward = pickle.loads(pickle.dumps(Reward({"chrf": 0.75, "ter": 2}, scorer=scorer)))
    each = zip(expected("chrf").segments, expected("ter").segments, strict=True)
    rewards = reward(completions=HYPOTHESES, references=REFERENCES)
    assert rewards == [0.75 * chrf - 2 * ter for chrf, ter in each]
    assert reward.__name__ == "chrf+ter"


def test_in_a_product_the_weights_are_powers():
    reward = Reward({"chrf": 1, "bleu": 0.5}, combine="product")
    each = zip(expected("chrf").segments, expected("bleu").segments, strict=True)
    rewards = reward(completions=HYPOTHESES, references=REFERENCES)
    assert rewards == pytest.approx([chrf * bleu**0.5 for chrf, bleu in each])
    with pytest.raises(InputError, match="a lower ter is better"):
        Reward({"chrf": 1, "ter": 1}, combine="product")
    with pytest.raises(InputError, match="'sum' or 'product', not 'mean'"):
        Reward("chrf", combine="mean")


@pytest.mark.parametrize(
    ("metric", "cause"),
    [
        ({}, "name at least one"),
        (["chrf", "bleu"], "a dict of specs and their weights, not list"),
        ({"chrf": 1, "paraeval-summ++": 1}, "gives recall"),
        *(({"chrf": weight}, "above 0") for weight in (0, -1, float("nan"), float("inf"), "1")),
    ],
)
def test_a_wrong_combination_is_refused(metric, cause):
    with pytest.raises(InputError, match=cause):
        Reward(metric)


def test_the_default_is_our_metric_in_this_process(monkeypatch):
    monkeypatch.delenv("PARAEVAL_SERVER", raising=False)
    rewards = Reward()(completions=HYPOTHESES, references=REFERENCES)
    assert rewards == expected("paraeval-mt++").segments


def test_the_client_alone_serves_the_adapters(server_address, monkeypatch):
    monkeypatch.setenv("PARAEVAL_SERVER", server_address)
    script = """
import sys
from paraeval_client.integrations import marian, transformers, trl
print(trl.Reward("chrf")(completions=["good night"], references=["good night"]))
print({"paraeval", "numpy", "torch", "transformers", "trl"} & set(sys.modules))"""
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert shown.splitlines() == ["[100.0]", "set()"]


def test_a_chat_is_judged_by_its_last_answer():
    def said(content):
        return {"role": "assistant", "content": content}

    tool = {"role": "tool", "content": "good night"}
    chats = [
        [said("good night")],
        [said("let me look"), tool, said("good night")],
        [said([{"type": "text", "text": "good night"}, {"type": "image"}])],
        [{"role": "assistant", "tool_calls": []}, tool],
    ]
    assert Reward("chrf")(completions=chats, references=["good night"] * 4) == [100, 100, 100, 0]


def test_a_prompt_of_another_task_gets_no_reward(scorer):
    reward = Reward("chrf", scorer=scorer)
    assert reward(completions=["4"], references=[None]) == [None]
    assert reward(completions=["4", "good night"], references=[None, "good night"]) == [None, 100]


def test_registered_references_serve_as_the_column(client, scorer):
    rows = client.register(references=REFERENCES).take([1, 1])
    assert Reward("chrf", scorer=scorer)(completions=["good night", ""], references=rows) == [
        100,
        0,
    ]


def test_an_odd_prompt_stops_no_step(scorer):
    reward = Reward("bleu", scorer=scorer)
    chinese = {"completions": ["我们明天去北京开会"], "references": ["我们明天去上海开会"]}
    assert reward(**chinese) == [pytest.approx(51.33, abs=0.01)]
    reward(completions=HYPOTHESES, references=REFERENCES)
    assert reward(**chinese) == [pytest.approx(51.33, abs=0.01)]


@pytest.mark.parametrize(
    ("metric", "remedy"),
    [
        ("paraeval-summ++", "'paraeval-summ++:value=f'"),
        ("paraeval-mt:table=none", "'paraeval-mt:table=none,value=f'"),
    ],
)
def test_a_score_that_length_alone_raises_is_no_reward_by_default(metric, remedy):
    with pytest.raises(InputError) as refusal:
        Reward(metric)
    assert remedy in str(refusal.value)
    assert Reward(remedy.strip("'"))(completions=["a fox"], references=["a fox"]) == [1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"completions": ["a"], "target": ["a"]}, "no column 'references', only target"),
        ({"completions": ["a", "b"], "references": ["a"]}, "2 hypotheses but references for 1"),
        ({"completions": [[5, 6]], "references": ["a"]}, "token ids decoded"),
        ({"completions": "a", "references": ["a"]}, "completions must be a list"),
        ({"completions": ["a"], "references": "a"}, "references must be a list"),
    ],
)
def test_a_wrong_call_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        Reward("chrf")(**call)


def test_a_wrong_spec_is_refused_before_training(scorer):
    with pytest.raises(InputError, match="no option 'order'"):
        Reward("chrf:order=2", scorer=scorer)


def test_an_async_client_is_no_scorer(server_address):
    with pytest.raises(InputTypeError, match="not AsyncClient"):
        Reward("chrf", scorer=AsyncClient(server_address))
