import pickle
import random
import re

import pytest

from paraeval_client.errors import InputError
from paraeval_client.integrations.trl import Reward

RIGHT = "The factory was closed."
TAGGED = {"answer_pattern": "<answer>{answer}</answer>"}


def rewards(completions, metric="chrf", prompts=None, **options):
    reward = pickle.loads(pickle.dumps(Reward(metric, **options)))
    return reward(completions=completions, references=[RIGHT] * len(completions), prompts=prompts)


def plain_and_chats(text):
    parts = [{"type": "text", "text": text[:4]}, {"type": "text", "text": text[4:]}]
    return [text, *([{"role": "assistant", "content": content}] for content in (text, parts))]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"<think>Usine is a factory.</think>{RIGHT}", {}),
        (f"\n <think>\n\n</think>\n\n{RIGHT}\n", {}),
        (f"Usine is a factory.\n</think>\n\n{RIGHT}", {}),
        (f"I will <think> again.</think>{RIGHT}", {"require_reasoning": True}),
        (f"[THINK]Hm.[/THINK]{RIGHT}", {"reasoning_tags": ("[THINK]", "[/THINK]")}),
        (f"Here it is: <answer>\n{RIGHT}\n</answer> Anything else?", TAGGED),
        (f"<think>Not <answer>It rained.</answer></think><answer>{RIGHT}</answer>", TAGGED),
        (f"Sure. Translation:\n{RIGHT}", {"answer_pattern": "Translation: {answer}"}),
        (f"{RIGHT} END of it", {"answer_pattern": "{answer} END"}),
        (f"So **{RIGHT}** it is", {"answer_pattern": "**{answer}**"}),
        (rf"\boxed{{{RIGHT}}}", {"answer_pattern": r"\boxed{{answer}}"}),
    ],
)
def test_a_perfect_answer_gets_the_full_reward(text, options):
    assert rewards(plain_and_chats(text), **options) == [100] * 3


def test_the_default_metric_gives_a_perfect_answer_1():
    assert rewards([f"<think>Hm.</think>{RIGHT}"], "paraeval-mt++") == [1]
    assert rewards([f"<answer>{RIGHT}</answer>"], "paraeval-mt++", **TAGGED) == [1]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"<think>{RIGHT}", {}),
        (f"<think>{RIGHT}</think>", {}),
        (f"{RIGHT}</think>", {}),
        (RIGHT, {"require_reasoning": True}),
        (RIGHT, TAGGED),
        (f"<answer>{RIGHT}", TAGGED),
        (f"</answer>{RIGHT}<answer>", TAGGED),
        (f"<think><answer>{RIGHT}</answer>", TAGGED),
        (f"<think><answer>{RIGHT}</think></answer>", TAGGED),
        (f"<answer>{RIGHT}</answer><answer>It rained.</answer>", TAGGED),
        (f"<answer>It rained.</answer><answer>{RIGHT}</answer>", TAGGED),
        (f"<answer><answer>{RIGHT}</answer></answer>", TAGGED),
        (f"<answer>{RIGHT}</answer> Or it rained.</answer>", TAGGED),
        (f"A: It rained. A: {RIGHT}", {"answer_pattern": "A: {answer}"}),
        (f"**{RIGHT}** or **It rained.**", {"answer_pattern": "**{answer}**"}),
        pytest.param("<answer>" * 500_000, TAGGED, id="endless answers"),
        pytest.param("<think>" * 500_000, {}, id="endless reasoning"),
    ],
)
def test_no_answer_or_several_earn_nothing(text, options):
    assert rewards(plain_and_chats(text), **options) == [0] * 3


def test_no_answer_is_not_a_perfect_error_rate():
    assert rewards([f"<think>{RIGHT}"], "ter") == [-100]


@pytest.mark.parametrize(
    ("text", "scored"),
    [
        (f"Rain <think>Hm.</think> {RIGHT}", f"Rain <think>Hm.</think> {RIGHT}"),
        (f"<think>Hm.</think>Rain</think>{RIGHT}", f"Rain</think>{RIGHT}"),
        (f"<think></think><think>Hm.</think>{RIGHT}", f"<think>Hm.</think>{RIGHT}"),
    ],
)
def test_only_one_leading_block_hides_text(text, scored):
    assert rewards([text]) == rewards([scored], reasoning_tags=None) < [100]


def test_a_prompt_that_opens_the_block_needs_it_closed():
    prompts = ["Translate. <think>\n", "Translate. <think>\n", "Translate."]
    assert rewards([RIGHT, f"Hm.</think>{RIGHT}", RIGHT], prompts=prompts) == [0, 100, 100]


def test_reasoning_that_the_trainer_parsed_counts_as_the_block():
    chats = [
        [{"role": "assistant", "reasoning_content": "Hm.", "content": content}]
        for content in (RIGHT, f"Rain</think>{RIGHT}")
    ]
    whole, hiding = rewards(chats, require_reasoning=True)
    assert hiding < whole == 100


def said(content, **fields):
    return [{"role": "assistant", "content": content, **fields}]


@pytest.mark.parametrize(
    "completion",
    [
        said(RIGHT, thinking="Hm."),
        said(RIGHT, reasoning_content=""),
        said(RIGHT, reasoning_content=None),
        f"<think>\n\n</think>\n\n{RIGHT}<|im_end|>",
        f"<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>{RIGHT}<|return|>",
        f"analysisWe translate it.assistantfinal{RIGHT}",
    ],
)
def test_every_form_of_finished_reasoning_meets_the_requirement(completion):
    assert rewards([completion], require_reasoning=True) == [100]


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ([[5, 9], [5, 6, 9]], [100, 100]),
        ([[5, 9], [6, 9]], [100, 100]),
        ([[5, 9], [5, 6, 7]], [100, 0]),
        ([[5, 6], [5, 7]], [0, 0]),
    ],
)
def test_a_chat_whose_empty_block_was_parsed_away_counts_unless_it_was_cut_off(ids, expected):
    reward = Reward("chrf", require_reasoning=True)
    batch = {"completions": [said(RIGHT)] * 2, "references": [RIGHT] * 2}
    assert reward(**batch, completion_ids=ids) == expected


def test_a_bare_answer_counts_only_where_the_trainer_parses_reasoning():
    for other, bare in (said(RIGHT, thinking="Hm."), 100), (said(f"Hm.</think>{RIGHT}"), 0):
        assert rewards([other, said(RIGHT)], require_reasoning=True) == [100, bare]


@pytest.mark.parametrize(
    ("completion", "prompt"),
    [
        (said(f"<think>{RIGHT}"), None),
        (said("", thinking=RIGHT), None),
        (said(RIGHT), [{"role": "user", "content": "Translate."}, *said("<think>\n")]),
        (said(RIGHT), "<|im_start|>assistant\n<think>\n"),
        (said(f"<|im_start|>assistant\n<think>{RIGHT}"), None),
        (said(f"<|channel|>analysis<|message|>{RIGHT}"), None),
        (said(f"analysis{RIGHT}"), None),
    ],
)
def test_reasoning_that_was_cut_off_earns_nothing(completion, prompt):
    assert rewards([completion], prompts=[prompt]) == [0]


@pytest.mark.parametrize(
    "text",
    [
        f"{RIGHT}<|im_end|><|endoftext|>",
        f"{RIGHT}<|im_end|>\n<|endoftext|> <|endoftext|>",
        f"<pad> {RIGHT}</s><pad><pad>",
        f"<s> {RIGHT}</s>",
        f"{RIGHT}<end_of_turn>\n<eos>",
        f"<think>Hm.</think>{RIGHT}<｜end▁of▁sentence｜>",
        pytest.param(RIGHT + "<|eot_id|>" * 100_000, id="endless padding"),
    ],
)
def test_end_and_padding_tokens_are_taken_off(text):
    assert rewards(plain_and_chats(text)) == [100] * 3


def test_an_end_token_hides_no_text_and_html_is_no_end_token():
    assert rewards([f"{RIGHT}<|im_end|> It rained."]) < [100]
    html = ["It costs <s>5</s>", "<s>Five</s> four", "<s>Sold out</s> at <s>5</s>"]
    assert Reward("chrf")(completions=html, references=html) == [100] * 3


def test_text_outside_the_answer_never_raises_the_reward():
    draw = random.Random(0)
    pieces = ["<think>", "</think>", "<answer>", "</answer>", RIGHT, " ", "\n"]

    def noise():
        return "".join(draw.choices(pieces, k=draw.randrange(4)))

    texts = [f"{noise()}<answer>A plant shut.</answer>{noise()}" for _ in range(300)]
    texts = [text for text in texts if not re.search(rf"<answer>[^<]*{RIGHT}", text)]
    assert set(rewards(texts, **TAGGED)) == {0, *rewards(["A plant shut."])}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer_pattern": "<answer>(.*?)</answer>"}, "not a regular expression"),
        ({"answer_pattern": re.compile("{answer}")}, "not a regular expression"),
        ({"answer_pattern": "{answer} or {answer}"}, "in it once"),
        ({"reasoning_tags": "<think>"}, "an opening and a closing tag"),
        ({"reasoning_tags": ("<think>", "")}, "an opening and a closing tag"),
        ({"reasoning_tags": None, "require_reasoning": True}, "needs reasoning_tags"),
    ],
)
def test_a_wrong_setting_is_refused_before_training(options, cause):
    with pytest.raises(InputError, match=cause):
        Reward("chrf", **options)
