"""Every RPC stops when its caller has gone, and the process when its drain time is over."""

import dataclasses
import time

import pytest

import paraeval
from paraeval.service.handlers import handlers
from paraeval.service.reference_sets import ReferenceSets
from paraeval_client import Client
from paraeval_client.errors import DeadlineError
from paraeval_client.results.coreference import AnaphoraDocument, EntityMention, HeadedMention
from paraeval_client.results.slots import Assessment, EntryPoint, Query, Run, SlotFill
from paraeval_client.results.templates import Fill, Template
from tests.servers import running_server
from tests.service.samples import REMOTES, sentences, wait_until

CALLS, OPEN = "paraeval_call_seconds_count", "paraeval_open_calls"
PATIENCE = 10
"""Seconds. Stopping takes a fraction of one, but the machine may be busy."""


def rouge_w(size, metric="rougeW"):
    references = [f"{at} " + "b a c " * (size * 16) for at in range(8)]
    return {"hypotheses": ["a b " * (size * 24)], "references": [references], "metrics": [metric]}


def resampled(size, key):
    return {"key": key, "response": key, "baseline": key, "resamples": 100 * size}


def documents(size, document):
    return resampled(size, dict.fromkeys(map(str, range(4 * size)), document))


def slots(size):
    slot, names = "per:children", [f"Q{at}" for at in range(size)]
    queries = [Query(name, [slot], [EntryPoint(name, 0, 3, name)]) for name in names]
    fills = [SlotFill(name, slot, "doc:0-50", "Ann", "doc:0-2") for name in names]
    judged = [Assessment(fill, "C", f"{fill.query}:1") for fill in fills]
    runs = {"run": Run(fills), "baseline": Run(fills[::2])}
    return {"queries": queries, "assessments": judged, "resamples": 100 * size, **runs}


def templates(size):
    listed = [Template("m", {"who": [Fill(f"name {at}")]}) for at in range(size * 3 // 2)]
    return {"key": listed, "response": listed}


def pairs(count):
    return {"texts": sentences(count, words=60), "hypotheses": sentences(count, 1, words=60)}


# Each takes a size: 10 for a moment's work, and 1000 for many seconds.
LONG = {
    "score": rouge_w,
    "pairwise": lambda size: {
        "hypotheses": sentences(3 * size, words=100),
        "references": sentences(3 * size, words=100),
        "metric": "bleu",
    },
    "mbr": lambda size: {"hypotheses": sentences(3 * size, words=100), "metric": "bleu"},
    "explain": lambda size: {
        "hypothesis": "the plant " * (size // 2),
        "references": sentences(size * 9 // 10, words=2),
    },
    "compare": lambda size: {
        "scores": {"m": {"a": [0, 1] * (20 * size), "b": [1, 0] * (20 * size)}},
        "resamples": 100 * size,
    },
    "analyse": lambda size: {
        "systems": {name: sentences(2 * size, seed) for seed, name in enumerate("abc")},
        "references": sentences(2 * size, 3),
        "metrics": ["paraeval-mt++"],
        "resamples": 100 * size,
    },
    "correlate": lambda size: {
        "human": [1, 2, 3, 5] * size,
        "scores": {"a": [1, 3, 2, 4] * size, "b": [2, 1, 3, 3] * size},
        "resamples": 100 * size,
    },
    "coref": lambda size: documents(size, [[(0, 0), (2, 2)]]),
    "corefud": lambda size: documents(size, [[HeadedMention([(at, at)], at) for at in (0, 2)]]),
    "anaphora": lambda size: documents(size, AnaphoraDocument(links=[((2, 2), (0, 0))])),
    "entity_discovery": lambda size: resampled(
        size, [EntityMention(str(at), 0, 0, str(at // 2)) for at in range(size)]
    ),
    "slots": slots,
    "relations": lambda size: resampled(size, ["parent", "child"] * (10 * size)),
    "entail_score": lambda size: resampled(size, ["YES", "NO"] * (5 * size)),
    "entail_predict": lambda size: pairs(10 * size) | {"evidence": True},
    "entail_train": lambda size: pairs(20 * size) | {"labels": [True, False] * (10 * size)},
    "redundancy": lambda size: {"documents": sentences(size // 2, words=20)},
    "templates": templates,
}
BRIEF = {"Finalize", "ListMetrics", "ListTables"}
THROUGH_SCORE = {"ScoreStream", "RegisterReferences"}
"""Their long work is that of `Score`, and the tests below cover both."""


@pytest.fixture(scope="module")
def server():
    with running_server("--threads", 2) as running:
        yield running


def wait_for_work(server):
    wait_until(lambda: server.metric(OPEN))
    time.sleep(0.4)  # Past the reading of the request.


def assert_stops(server, stop):
    before = server.metric(CALLS, code="CANCELLED")
    stop()
    wait_until(lambda: not server.metric(OPEN), PATIENCE)
    wait_until(lambda: server.metric(CALLS, code="CANCELLED") == before + 1, PATIENCE)


def test_no_rpc_is_forgotten():
    routes = {route.rpartition("/")[2] for route in handlers(ReferenceSets(1), ())}
    assert routes == {REMOTES[name].rpc.name for name in LONG} | BRIEF | THROUGH_SCORE


@pytest.mark.parametrize("name", LONG)
def test_a_cancelled_call_stops(server, name):
    method = getattr(Client(server.address), name)
    method(**LONG[name](10))  # Loads its code and tables.
    running = method.future(**LONG[name](1000))
    wait_for_work(server)
    assert not running.done()
    assert_stops(server, running.cancel)


@pytest.mark.parametrize("metric", ["rougeW", "rougeW:compat=rouge155"])
@pytest.mark.parametrize("streamed", [False, True])
def test_a_deadline_stops_one_long_pair_and_later_scores_are_right(server, metric, streamed):
    patient, hasty = Client(server.address), Client(server.address, timeout=0.7)
    short, long = rouge_w(1, metric), rouge_w(1000, metric)
    patient.score(**short)

    def miss_the_deadline():
        with pytest.raises(DeadlineError):
            next(hasty.stream([long])) if streamed else hasty.score(**long)

    assert_stops(server, miss_the_deadline)
    assert patient.score(**short) == paraeval.score(**short)


def test_scoring_that_registers_lost_references_again_stops(server):
    client, request = Client(server.address), rouge_w(1000)
    client.score(**rouge_w(1))
    registered = client.register(references=request["references"])
    lost = dataclasses.replace(registered, id="lost")
    running = client.score.future(**request | {"references": lost})
    wait_for_work(server)
    assert_stops(server, running.cancel)


def test_sigterm_ends_the_process_when_the_drain_time_is_over():
    with running_server("--drain-seconds", 1, "--warm", "rougeW") as server:
        running = Client(server.address, retry_seconds=0).score.future(**rouge_w(1000))
        wait_for_work(server)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
        assert running.exception()
