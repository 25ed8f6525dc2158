"""Whatever `Reward` can combine is a metric too."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paraeval
from paraeval.limits import Limits
from paraeval_client import Accumulator
from paraeval_client.combinations import Combination
from paraeval_client.errors import InputError, LimitError
from paraeval_client.integrations.trl import Reward
from paraeval_client.specs import formula_of, in_language
from tests.plugins.judges import letters_added, shared
from tests.service.samples import sentences

SPECS = ["paraeval-mt++", "chrF++", "rougeL:stem=true,value=f", "faithfulness:value=mean", shared]
HYPOTHESES, REFERENCES, SOURCES = (sentences(8, seed) for seed in range(3))
TEXTS = {"hypotheses": HYPOTHESES, "references": REFERENCES, "sources": SOURCES}
GERMAN = [
    "Die Fabrik wurde gestern geschlossen, und niemand wurde dabei verletzt.",
    "Die Häuser in der Stadt sind nicht mehr zu verkaufen, sagte der Bürgermeister.",
]
KOREAN = [
    "공장은 어제 문을 닫았습니다.",
    "우리는 내일 회의를 하러 서울에 갑니다.",
]
CHINESE = ["我们明天去北京开会", "工厂昨天关闭了，没有人受伤"]


def weights(metrics):
    return st.dictionaries(st.sampled_from(metrics), st.floats(1e-6, 3), min_size=1)


@settings(max_examples=30)
@given(
    st.tuples(weights([*SPECS, "ter", letters_added]), st.just("sum"))
    | st.tuples(weights(SPECS), st.just("product"))
)
def test_a_reward_as_a_metric_gives_its_rewards(arguments):
    reward = Reward(arguments[0], combine=arguments[1], scorer=paraeval)
    rewards = reward(completions=HYPOTHESES, references=REFERENCES, source=SOURCES)
    result = paraeval.score(**TEXTS, metrics=[reward])[reward.spec]
    assert result.segments == pytest.approx(rewards, rel=1e-12, abs=1e-18)
    assert Combination.read(reward.spec).written() == reward.spec


def test_a_formula_is_arithmetic_on_segment_scores(scorer):
    formula = "0.5 * chrf * rouge1^2 - ter + 1e-1*BLEU:lowercase=true"
    parts = ["chrf", "rouge1", "ter", "bleu:lowercase=true"]
    results = scorer.score(**TEXTS, metrics=[formula, *parts])
    chrf, rouge, ter, bleu = (np.array(results[spec].segments) for spec in parts)
    expected = 0.5 * chrf * rouge**2 - ter + 0.1 * bleu
    assert results[formula].segments == pytest.approx(expected)
    assert results[formula].score == pytest.approx(expected.mean())
    assert all(results[spec].signature in results[formula].signature for spec in parts)
    reward = Reward(formula, scorer=scorer)
    assert reward(completions=HYPOTHESES, references=REFERENCES) == pytest.approx(expected)


def test_matrices_combine(scorer):
    texts = {"hypotheses": HYPOTHESES, "references": REFERENCES[:3]}
    both, chrf, ter = (
        np.array(scorer.pairwise(**texts, metric=spec)) for spec in ("chrf - 2*ter", "chrf", "ter")
    )
    assert both == pytest.approx(chrf - 2 * ter)
    assert scorer.mbr(**texts, metric="chrf - 2*ter").index == both.mean(axis=1).argmax()


@pytest.mark.parametrize("references", [GERMAN * 2, CHINESE * 2, GERMAN + CHINESE + REFERENCES])
def test_each_part_is_in_the_language_that_it_would_have_alone(client, references):
    reward = Reward({"paraeval-mt++": 1, "bleu": 0.01, "rouge1:language=und": 1}, scorer=client)
    hypotheses = [text[:-4].replace("äuser", "aus") for text in references]
    texts = {"hypotheses": hypotheses, "references": references, "metrics": [reward.spec]}
    parts = client.measure(**texts, language_sample=references)
    rewards = reward(completions=hypotheses, references=references)
    assert parts[reward.spec].segments == pytest.approx(rewards)
    if len(references) == 4:
        (total := Accumulator()).add(parts)
        merged, whole = total.results(client)[reward.spec], paraeval.score(**texts)[reward.spec]
        assert (merged.score, merged.signature) == (whole.score, whole.signature)


@pytest.mark.parametrize("is_stated", [True, False])
@pytest.mark.parametrize(
    ("references", "lp", "part"),
    [(KOREAN, "en-ko", "bleu"), (GERMAN, "en-de", "rouge1:tokenize=ascii,stem=true")],
)
def test_a_stated_language_reaches_every_part_and_a_found_one_only_some(
    references, lp, part, is_stated
):
    if lp == "en-ko":
        pytest.importorskip("mecab_ko")
    reward, lp = Reward({part: 1, "paraeval-mt++": 1}, scorer=paraeval), lp if is_stated else None
    hypotheses = [text[:-4].replace("äuser", "aus") for text in references]
    rewards = reward(completions=hypotheses, references=references, lp=[lp] * 2)
    spec, texts = in_language(reward.spec, lp), {"hypotheses": hypotheses, "references": references}
    measured = paraeval.Engine().measure(**texts, metrics=[spec], language_sample=references)
    assert measured[spec].segments == pytest.approx(rewards)
    as_formula = Reward(reward.spec, scorer=paraeval)
    again = as_formula(completions=hypotheses, references=references, lp=[lp] * 2)
    assert again == pytest.approx(rewards)


def test_registered_references_serve(client):
    texts = {"hypotheses": HYPOTHESES, "metrics": ["chrf * faithfulness"]}
    registered = client.register(references=REFERENCES, sources=SOURCES)
    assert client.score(**texts, references=registered) == paraeval.score(**TEXTS | texts)


def test_flags_reach_the_parts(cli, write):
    write("ref", GERMAN)
    write("hyp", [text.upper() for text in GERMAN])
    flags = ["-lc", "-l", "de", "--table", "none", "-f", "json"]
    run = cli("score", "ref", "-i", "hyp", "-m", "bleu + 2*paraeval-mt:value=f", *flags)
    [result] = json.loads(run.out)["systems"][0]["metrics"].values()
    assert (result["score"], run.err) == (pytest.approx(102), "")
    assert result["signature"].count("language:de") == 3


def test_a_part_keeps_its_limits():
    engine, texts = paraeval.Engine(limits=Limits(slow_words=3)), ["a b c d e"]
    with pytest.raises(LimitError, match="for ter"):
        engine.score(hypotheses=texts, references=texts, metrics=["chrf - ter"])
    with pytest.raises(LimitError, match="for ter"):
        engine.pairwise(hypotheses=texts, references=texts, metric="chrf - ter")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("chrf + ter", "a lower ter is better"),
        ("chrf - ter^2", "a lower ter is better"),
        ("chrf - bleu", "a higher bleu is better"),
        ("chrf + 2", "needs a metric"),
        ("0*chrf", "numbers above 0"),
        ("1e999*chrf", "numbers above 0"),
        ("chrf^999", "too large"),
        ("1e20*chrf", "beyond 1e"),
        ("chrf + blue", "unknown metric 'blue'"),
        ("2*(chrf + bleu)", "brackets only around the whole"),
        ("(" * 490 + "chrf" + ")" * 490, "brackets only around the whole"),
        ("()", "unknown metric"),
        ("(chrf + bleu):beta=1", "no option 'beta'"),
    ],
)
def test_a_wrong_formula_is_refused(scorer, formula, cause):
    with pytest.raises(InputError, match=cause):
        scorer.score(**TEXTS, metrics=[formula])


def test_a_product_takes_no_negative_score():
    below = paraeval.metric(name="below")(lambda hypotheses: [-1] * len(hypotheses))
    with pytest.raises(InputError, match="below gave -1.0, and a product"):
        Reward({below: 0.5, "chrf": 1}, combine="product")(completions=["a"], references=["a"])


@pytest.mark.parametrize("path", ["My tables - 2024/en.table", "a + b.table", "x*/en.table"])
def test_the_path_of_a_table_is_no_formula(path):
    assert formula_of(f"paraeval-mt++:table={path}") is None
