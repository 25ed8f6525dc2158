"""A client gives the numbers and errors of the in-process API, however it cuts a batch."""

import asyncio
import pickle

import numpy as np
import pytest

import paraeval
from paraeval.metrics.registry import NEURAL
from paraeval_client import Accumulator, AsyncClient, parts
from paraeval_client.errors import InputError, LimitError
from tests.service.samples import BLEU, PAIR, corpus, sentences
from tests.shared_data import judgments

CHINESE = "我们明天去上海开会"


@pytest.fixture(params=["whole", "in parts"])
def cutting(request, monkeypatch):
    if request.param == "in parts":
        monkeypatch.setattr(parts, "PART_CHARACTERS", 2_000)


@pytest.mark.parametrize(
    ("name", "metrics"),
    [
        ("wmt21-ted-mqm-zhen", ["paraeval-mt", "bleu", "rouge1"]),
        ("realsumm", ["paraeval-summ", "bleu", "rouge2:stem=true", "rougeLsum"]),
    ],
)
def test_judged_sets(client, name, metrics):
    rows = judgments(name)
    texts = {
        "hypotheses": [row["hypothesis"] for row in rows],
        "references": [row["references"] for row in rows],
    }
    assert client.score(**texts, metrics=metrics) == paraeval.score(**texts, metrics=metrics)


def test_scores_and_the_order_of_their_details(client, cutting):
    request = corpus(60, metrics=["rouge1", "bleu", "bleu:lowercase=true", "bleu"])
    remote, local = client.score(**request), paraeval.score(**request)
    assert list(remote.items()) == list(local.items())
    assert list(remote["bleu"].details) == list(local["bleu"].details)


def test_default_metrics(client):
    assert client.score(**PAIR) == paraeval.score(**PAIR)


def test_odd_texts_keep_their_places(client, cutting):
    texts = ["a\nb", "a ||| b", "a\0b", "a \ud800 b", "", "\f", "😀 a"] * 12
    request = {"hypotheses": texts, "references": texts[::-1], "metrics": ["bleu"]}
    assert client.score(**request) == paraeval.score(**request)


def test_arrays_tuples_and_generators(client):
    found = client.score(
        hypotheses=np.array(PAIR["hypotheses"]),
        references=((text,) for text in PAIR["references"]),
        metrics=("bleu",),
    )
    assert found == paraeval.score(**BLEU)


def test_a_batch_larger_than_any_message(client):
    text = "long" * 50_000
    request = {"hypotheses": [text] * 180, "references": [text] * 180, "metrics": ["rouge1"]}
    assert client.score(**request)["rouge1"].segments == [1.0] * 180


def test_the_script_rule_looks_at_the_whole_batch(client, cutting):
    texts = [CHINESE] * 9 + ["the meeting"] * 181
    request = {"hypotheses": texts, "references": texts, "metrics": ["bleu"]}
    assert client.score(**request) == paraeval.score(**request)
    texts[:90] = [CHINESE] * 90
    for scorer in (client, paraeval):
        with pytest.raises(ValueError, match="90 of 190 are in others, chiefly zh"):
            scorer.score(**request)


@pytest.mark.parametrize(
    "change",
    [
        {"hypotheses": ["a"]},
        {"hypotheses": "abc"},
        {"hypotheses": [], "references": []},
        {"hypotheses": ["a"] * 99 + [["a", "b"]]},
        {"hypotheses": ["a"] * 99 + ["a" * 500_001]},
        {"references": ["a"] * 99 + [[]]},
        {"references": [["a", "b"]] * 99 + [["a", "b " * 50_001]], "metrics": ["rougeL"]},
        {"references": ["a"] * 99 + [["a"] * 1001]},
        {"references": [CHINESE] * 100, "metrics": ["bleu:language=en"]},
        {"metrics": []},
        {"metrics": "bleu"},
        {"metrics": ["blue"]},
        {"metrics": ["bleu:größe=1"]},
    ],
    ids=lambda change: "+".join(change),
)
def test_errors(client, cutting, change):
    request = corpus(100) | change
    with pytest.raises(InputError) as local:
        paraeval.score(**request)
    with pytest.raises(InputError) as remote:
        client.score(**request)
    assert (remote.type, str(remote.value)) == (local.type, str(local.value))
    assert client.score(**BLEU) == paraeval.score(**BLEU)


@pytest.mark.parametrize(("rows", "columns"), [(3, 5), (0, 2), (2, 0), (900, 800)])
def test_matrices(client, rows, columns):
    request = {"hypotheses": sentences(rows, words=3), "references": sentences(columns, 1, words=3)}
    request["metric"] = "rouge1"
    assert client.pairwise(**request) == paraeval.pairwise(**request)


def test_an_oversized_matrix_is_refused(client):
    with pytest.raises(LimitError, match="36,000,000 cells"):
        client.pairwise(hypotheses=["a"] * 6000, references=["b"] * 6000, metric="bleu")
    assert client.score(**BLEU) == paraeval.score(**BLEU)


@pytest.mark.parametrize("more", [{}, {"references": ["a house", "they"], "weights": [3, 1]}])
def test_selection(client, more):
    request = {"hypotheses": sentences(9), "metric": "bleu", **more}
    assert client.mbr(**request) == paraeval.mbr(**request)


def test_explanations_and_lists(client):
    request = {"hypothesis": "😀 the plant", "references": "the factory", "metric": "paraeval-summ"}
    assert client.explain(**request) == paraeval.explain(**request)
    assert client.list_metrics() == [m for m in paraeval.list_metrics() if m.name not in NEURAL]
    assert client.list_tables() == paraeval.list_tables()


def test_a_table_is_chosen_by_name_and_never_by_path(client):
    with pytest.raises(InputError, match="no table named"):
        client.score(**PAIR, metrics=[f"paraeval-mt:table={__file__}"])


def test_steps_and_workers_add_up_to_the_corpus_score(client):
    request = corpus(30, metrics=["bleu", "rouge1"])
    workers = [Accumulator(), Accumulator()]
    for step, ask in enumerate([client.score, client.measure, paraeval.score]):
        own = {side: request[side][10 * step :][:10] for side in ("hypotheses", "references")}
        workers[step % 2].add(ask(**request | own))
    workers[0].merge(pickle.loads(pickle.dumps(workers[1])))
    for spec, whole in paraeval.score(**request).items():
        for scorer in (client, paraeval):
            joined = workers[0].results(scorer)[spec]
            assert (joined.score, joined.details) == (whole.score, whole.details)


def test_a_future_keeps_the_lists_it_was_given(client, cutting):
    request = corpus(40)
    expected = paraeval.score(**request)
    future = client.score.future(**request)
    request["hypotheses"].clear()
    request["references"][0].clear()
    assert future.result() == expected


def test_streams(client, cutting):
    batches = [corpus(size, seed=size) for size in (1, 50, 2, 3, 30, 4)]
    assert list(client.stream(batches)) == [paraeval.score(**batch) for batch in batches]


def test_a_stream_draws_no_further_ahead_than_asked(client):
    batches = iter([BLEU] * 10)
    next(client.stream(batches, ahead=3))
    assert len(list(batches)) == 7


def test_a_stream_answers_the_batches_before_a_bad_one(client):
    for bad in ({"metrics": ["blue"]}, {"hypotheses": []}):
        answers = client.stream([BLEU, BLEU | bad, BLEU])
        assert next(answers) == paraeval.score(**BLEU)
        with pytest.raises(InputError):
            next(answers)


def test_the_asyncio_client_on_one_loop_after_another(server_address, cutting):
    client, batches = AsyncClient(server_address), [corpus(20, seed) for seed in range(40)]

    async def produce():
        for batch in batches:
            yield batch

    async def gathered():
        return await asyncio.gather(*(client.score(**batch) for batch in batches))

    async def streamed():
        return [results async for results in client.stream(produce())]

    expected = [paraeval.score(**batch) for batch in batches]
    assert asyncio.run(gathered()) == asyncio.run(streamed()) == expected
    with pytest.raises(InputError, match="unknown metric"):
        asyncio.run(client.pairwise(**PAIR, metric="blue"))
