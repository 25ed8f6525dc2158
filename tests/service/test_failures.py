"""Servers that die, restart, freeze, fill up or differ."""

import asyncio
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import pytest

import paraeval
from paraeval.tables.format import Manifest
from paraeval.tables.writing import Entry, write_table
from paraeval_client import Accumulator, AsyncClient, Client
from paraeval_client.errors import DeadlineError, OverloadedError, SignatureError, UnavailableError
from tests.servers import running_server
from tests.service.samples import BLEU, PAIR, corpus, long_work, sentences, wait_until

CALLS, OPEN = "paraeval_call_seconds_count", "paraeval_open_calls"


@pytest.fixture(scope="module")
def small_server():
    with running_server("--max-calls", 4, "--threads", 1, "--warm", "bleu") as server:
        yield server


def training_run(client, disturb):
    """Score by call, future and stream against a registered set, with `disturb` half way."""
    request = corpus(40)
    batch = request | {"references": client.register(references=request["references"])}
    stream, found = client.stream([batch] * 20), []
    for step in range(20):
        future = client.score.future(**batch)
        if step == 10:
            disturb()
        found += [client.score(**batch), next(stream), future.result()]
    assert found == [paraeval.score(**request)] * 60


def test_killing_one_of_two_replicas_loses_nothing():
    with running_server() as first, running_server() as second:

        def kill_the_streaming_one():
            wait_until(lambda: first.metric(OPEN) + second.metric(OPEN) == 1)
            assert first.metric(CALLS, code="OK") and second.metric(CALLS, code="OK")
            (first if first.metric(OPEN) else second).process.kill()

        training_run(Client([first.address, second.address]), kill_the_streaming_one)


def test_restarting_a_lone_server_loses_nothing():
    with running_server() as server, ThreadPoolExecutor(1) as later:
        again = running_server("--listen", server.address, "--warm", "bleu")

        def restart():
            server.process.kill()
            server.process.wait()
            later.submit(again.__enter__)

        try:
            training_run(Client(server.address), restart)
        finally:
            later.submit(again.__exit__, None, None, None)


def test_replicas_with_different_tables_are_never_mixed(tmp_path):
    for name, word in (("a", "factory"), ("b", "herb")):
        write_table(tmp_path / name, [Entry("plant", word, strength=1.0)], Manifest(language="en"))
    request = {**PAIR, "metrics": ["paraeval-mt:table=own"]}
    with (
        running_server("--table", f"own={tmp_path / 'a'}", "--warm", *request["metrics"]) as first,
        running_server(PARAEVAL_TABLE=f"own={tmp_path / 'b'}") as second,
    ):
        both, scores = Client(f"{first.address},{second.address}"), set()
        with pytest.raises(SignatureError, match="The version, a table or a model differs"):
            for _ in range(1000):
                scores.add(both.score(**request)[request["metrics"][0]].score)
        assert len(scores) == 1

        total = Accumulator()
        total.add(Client(first.address).score(**request))
        with pytest.raises(SignatureError):
            total.add(Client(second.address).score(**request))
        with pytest.raises(SignatureError):
            total.results(Client(second.address))


def test_an_absent_server_is_reported_with_the_remedy():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        client = Client(f"127.0.0.1:{reserved.getsockname()[1]}", retry_seconds=0.1)
        with pytest.raises(UnavailableError, match="paraeval serve"):
            client.score(**BLEU)
        with pytest.raises(UnavailableError, match="paraeval serve"):
            next(client.stream([BLEU]))


def test_a_server_that_accepts_nothing_is_given_up_in_time():
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        client, start = Client(f"127.0.0.1:{deaf.getsockname()[1]}", retry_seconds=1), monotonic()
        with pytest.raises(UnavailableError):
            client.score(**BLEU)
        assert 0.9 < monotonic() - start < 3


def test_a_frozen_server_meets_the_deadline(small_server):
    client = Client(small_server.address, timeout=0.3)
    small_server.process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(DeadlineError, match="timeout="):
            client.score(**BLEU)
        with pytest.raises(DeadlineError, match="timeout="):
            next(client.stream([BLEU]))
    finally:
        small_server.process.send_signal(signal.SIGCONT)


def test_work_stops_when_its_caller_has_gone(small_server):
    async def cancel_task():
        task = asyncio.create_task(AsyncClient(small_server.address).pairwise(**long_work()))
        await asyncio.to_thread(wait_until, lambda: small_server.metric(OPEN))
        task.cancel()

    wait_until(lambda: not small_server.metric(OPEN))
    asyncio.run(cancel_task())
    with pytest.raises(DeadlineError):
        Client(small_server.address, timeout=1).pairwise(**long_work())
    wait_until(lambda: not small_server.metric(OPEN))


def test_a_huge_call_leaves_room_for_small_ones_only(small_server):
    client = Client(small_server.address, retry_seconds=0)
    wait_until(lambda: not small_server.metric(OPEN))
    huge = Client(small_server.address).pairwise.future(**long_work())
    wait_until(lambda: small_server.metric(OPEN))
    large = {"hypotheses": sentences(3000), "references": sentences(3000), "metrics": ["bleu"]}
    wait_until(lambda: client.score.future(**large).exception())
    with pytest.raises(OverloadedError, match="--max-calls"):
        client.score(**large)
    assert client.score(**BLEU) == paraeval.score(**BLEU)
    patient = Client(small_server.address).score.future(**large)
    assert huge.cancel()
    assert patient.result() == paraeval.score(**large)


def test_a_burst_is_refused_rather_than_queued_and_retries_get_it_through(small_server):
    texts = sentences(100, words=100)
    request = {"hypotheses": texts, "references": texts, "metric": "bleu"}
    hasty, patient = Client(small_server.address, retry_seconds=0), Client(small_server.address)
    burst = [hasty.pairwise.future(**request) for _ in range(32)]
    assert {type(future.exception()) for future in burst} == {OverloadedError, type(None)}
    burst = [patient.pairwise.future(**request) for _ in range(16)]
    assert [future.result() for future in burst] == [paraeval.pairwise(**request)] * 16


def test_sigterm_lets_a_running_call_finish():
    texts = sentences(300, words=300)
    request = {"hypotheses": texts, "references": texts, "metric": "bleu"}
    with running_server("--drain-seconds", 600, "--warm", "bleu") as server:
        client = Client(server.address, retry_seconds=0)
        idle_stream = client.stream([BLEU] * 2, ahead=1)
        next(idle_stream)
        running = client.pairwise.future(**request)
        wait_until(lambda: server.metric(OPEN) == 2)
        server.process.terminate()
        assert running.result() == paraeval.pairwise(**request)
        assert server.process.wait(120) == 0
        assert [event["event"] for event in server.events()].count("stopped") == 1
