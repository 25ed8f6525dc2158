"""A program that follows the manual of release 0.1.0 must keep working.

python_names.txt lists what that manual shows, and the other tests use it as the manual does.
"""

import asyncio
import dataclasses
import inspect
import pickle
import re
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace

import pytest

import paraeval
from paraeval.formats.templates import read_rulings, read_schema, read_templates
from paraeval.runtime.limits import Limits
from paraeval.tables.writing import Entry, write_table
from paraeval_client import Accumulator, AsyncClient, Client, errors
from paraeval_client.integrations.transformers import ComputeMetrics
from paraeval_client.integrations.trl import Reward

HERE = Path(__file__).parent
NAMES = (HERE / "python_names.txt").read_text("utf-8")
CALLS = dict(re.findall(r"^([\w.:]+)\((.*)\)$", NAMES, re.MULTILINE))
RESULTS = dict(re.findall(r"^([\w.:]+) \{(.*)\}$", NAMES, re.MULTILINE))

HYPOTHESES = ["the plant was blown up", "nobody was hurt"]
REFERENCES = [["the factory was blown up", "they bombed the plant"], "no one was hurt"]
BATCH = {"hypotheses": HYPOTHESES, "references": REFERENCES, "metrics": ["bleu"]}
BLEU = pytest.approx(38.56, abs=0.005)
SAMPLES = ["the plant was blown up", "the factory was blown up", "a factory was bombed"]


@pytest.mark.parametrize("name", CALLS)
def test_a_name_takes_its_released_arguments(name):
    signature = inspect.signature(resolve_name(name))
    positional = re.findall(r"\w+", CALLS[name].partition("*")[0])
    assert list(signature.bind_partial(*positional).arguments) == positional
    for pattern in r"(\w+)", r"(\w+)(?:,|$)":  # All the arguments, and those without a default.
        signature.bind(**dict.fromkeys(re.findall(pattern, CALLS[name])))


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_has_its_released_fields(name):
    fields = {field.name for field in dataclasses.fields(resolve_name(name))}
    assert fields >= set(RESULTS[name].split(", "))


@pytest.mark.parametrize(
    "name", [name.removeprefix("paraeval:") for name in CALLS if re.match(r"paraeval:[a-z]", name)]
)
def test_the_clients_have_each_function(name, client):
    assert callable(getattr(client, name).future)
    assert callable(getattr(AsyncClient(client.address), name))


@pytest.mark.parametrize(
    ("name", "bases"),
    [
        ("InputError", [ValueError]),
        ("InputTypeError", [errors.InputError, TypeError]),
        ("LimitError", [errors.InputError]),
        ("SignatureError", [Exception]),
        ("ForkError", [Exception]),
        ("UnavailableError", [errors.ServerError]),
        ("OverloadedError", [errors.ServerError]),
        ("DeadlineError", [errors.ServerError]),
        ("AuthenticationError", [errors.ServerError]),
    ],
)
def test_an_error_is_caught_as_its_bases(name, bases):
    assert all(issubclass(getattr(errors, name), base) for base in bases)


def test_scoring_and_merging():
    bleu = paraeval.score(**BATCH)["bleu"]
    assert (bleu.score, bleu.segments) == (BLEU, pytest.approx([50.0, 39.43], abs=0.005))
    assert bleu.details["blank_references"] == 0
    assert bleu.signature.startswith("bleu|")
    assert "tok:13a" in bleu.sacrebleu_signature
    assert paraeval.finalize(metric="bleu", statistics=bleu.statistics).score == BLEU


def test_pairwise_scores_and_mbr():
    [row] = paraeval.pairwise(hypotheses=SAMPLES[:1], references=SAMPLES, metric="chrf")
    assert row == pytest.approx([100.0, 50.3, 14.2], abs=0.05)
    choice = paraeval.mbr(hypotheses=SAMPLES, metric="chrf", engine=paraeval.Engine(threads=1))
    assert (choice.index, choice.hypothesis) == (1, SAMPLES[1])
    assert choice.expected_scores == pytest.approx([54.8, 70.5, 55.1], abs=0.05)


def test_an_engine_with_limits_and_packed_references():
    engine = paraeval.Engine(threads=1, limits=Limits(slow_words=5))
    packed, done = engine.pack_references(REFERENCES), []
    measured = engine.measure_against(
        packed, hypotheses=["the plant was bombed"], rows=[0], metrics=["ter"]
    )["ter"]
    assert [measured.result().score, *measured.segment_scores()] == pytest.approx([400 / 9] * 2)
    assert len(measured.rows) == 1
    assert engine.watched(done.append).matrix(SAMPLES[:1], SAMPLES, "chrf").shape == (1, 3)
    assert sum(done) == 3
    with pytest.raises(errors.LimitError):
        engine.score(hypotheses=["a b c d e f"], references=["a"], metrics=["ter"])


def test_a_written_table_explains_a_match(tmp_path):
    write_table(tmp_path / "mine.table", [Entry("heart attack", "cardiac arrest", strength=0.4)])
    explained = paraeval.explain(
        hypothesis="a heart attack",
        references="the cardiac arrest",
        metric=f"paraeval-mt++:table={tmp_path / 'mine.table'}",
    )
    [match] = [match for match in explained.matches if match.tier == "phrase"]
    assert (match.hypothesis.text, match.reference.start) == ("heart attack", 4)
    assert 0 < match.credit < 1
    assert any(word.weight * word.credit for word in explained.words)


def test_the_template_readers():
    folder = HERE.parents[1] / "examples" / "templates"
    sides = {side: read_templates(folder / f"{side}.txt") for side in ("key", "response")}
    result = paraeval.templates(**sides, rulings=read_rulings(folder / "rulings.jsonl"))
    assert result.summary["ALL TEMPLATES"].recall == pytest.approx(5 / 11)
    assert "buyer" in [slot.name for slot in read_schema(folder / "deals-schema.json").slots]


def test_a_batch_scorer_and_accumulators():
    scorer = paraeval.BatchScorer(metrics=["bleu"], hypothesis_column="mt", reference_column="ref")
    assert scorer({"mt": HYPOTHESES, "ref": REFERENCES})["bleu"][0] == pytest.approx(50)
    totals = Accumulator(), Accumulator()
    for total, hypothesis, own in zip(totals, HYPOTHESES, REFERENCES, strict=True):
        total.add(scorer.measure(hypotheses=[hypothesis], references=[own]))
    totals[0].merge(pickle.loads(pickle.dumps(totals[1])))
    assert totals[0].results(paraeval)["bleu"].score == BLEU


def test_each_way_to_ask_a_server(client):
    async def ask():
        async with AsyncClient(client.address) as scorer:
            return await scorer.score(**BATCH)

    registered, total = client.register(references=REFERENCES[::-1]), Accumulator()
    total.add(client.measure(**BATCH))
    with Client.local("--warm") as private:
        answers = [
            private.score(**BATCH),
            client.score(**BATCH | {"references": registered.take([1, 0])}),
            client.score.future(**BATCH).result(),
            *client.stream([BATCH], ahead=4),
            asyncio.run(ask()),
            total.results(client),
        ]
    assert [answer["bleu"].score for answer in answers] == [BLEU] * 6


def test_the_training_adapters():
    rewards = Reward("bleu", scorer=paraeval)(completions=HYPOTHESES, references=REFERENCES)
    assert rewards == pytest.approx([50.0, 39.43], abs=0.005)
    tokenizer = SimpleNamespace(decode=lambda row, skip_special_tokens: HYPOTHESES[row[0]])
    compute = ComputeMetrics(tokenizer, ["bleu"], references=REFERENCES, scorer=paraeval)
    assert compute(SimpleNamespace(predictions=[[0], [1]]))["bleu"] == BLEU
    assert compute.best_model_arguments["greater_is_better"]


@pytest.mark.torch
def test_the_torchmetrics_adapter():
    from paraeval_client.integrations.torchmetrics import CorpusScore

    metric = CorpusScore("bleu", scorer=paraeval)
    metric.update(HYPOTHESES, REFERENCES)
    assert metric.compute().item() == BLEU
