"""Small requests that ask for much memory, and calls that servers die under."""

import resource
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import paraeval
from paraeval_client import Client
from paraeval_client.errors import LimitError, OverloadedError, UnavailableError
from tests.servers import running_server
from tests.service.samples import BLEU, corpus, long_work, sentences, wait_until

OPEN = "paraeval_open_calls"
WIDE = [f"chrf:char_order=16,word_order=16,beta={beta}" for beta in range(1, 201)]
MANY = ["a"] * 200_000


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) >> 10


@pytest.fixture(scope="module")
def capped():
    """A server with the default limits, which fails rather than take the machine's memory."""
    if sys.platform != "linux":
        pytest.skip("needs Linux to cap and read another process's memory")
    with running_server("--threads", 2) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (4 << 30, 4 << 30))
        yield server


GREEDY = {
    "score": {"hypotheses": MANY[:29_000], "references": MANY[:29_000], "metrics": WIDE[:100]},
    "compare": {"systems": {"a": MANY}, "references": MANY, "metrics": WIDE, "resamples": 10},
    "analyse": {"systems": dict.fromkeys("abcdefgh", MANY), "references": MANY, "resamples": 0},
    "correlate": {
        "human": [1, 2] * 25_000,
        "hypotheses": MANY[:50_000],
        "references": MANY[:50_000],
        "metrics": WIDE,
        "resamples": 0,
    },
    "explain": {"hypothesis": "the plant " * 1000, "references": sentences(1000, words=2)},
}


@pytest.mark.parametrize("name", GREEDY)
def test_a_call_that_cannot_fit_is_refused_before_it_takes_the_memory(capped, name):
    client = Client(capped.address, timeout=120)
    with pytest.raises(LimitError, match="--max-memory-mb"):
        getattr(client, name)(**GREEDY[name])
    assert peak_megabytes(capped) < 1000
    assert client.score(**BLEU) == paraeval.score(**BLEU)


def test_as_many_wide_metrics_run_on_fewer_segments(capped):
    request = corpus(100, metrics=WIDE[:100])
    assert Client(capped.address).score(**request) == paraeval.score(**request)


@pytest.fixture(scope="module")
def small():
    with running_server("--max-memory-mb", 64, "--threads", 2) as server:
        yield Client(server.address, timeout=120, retry_seconds=0)


def test_the_texts_of_a_matrix_count():
    texts = [f"{text} {at}" for at, text in enumerate(sentences(1000, words=35) * 100)]
    with running_server("--max-memory-mb", 256) as server, pytest.raises(LimitError, match="-mb"):
        Client(server.address).pairwise(hypotheses=texts[:1], references=texts)


def test_sources_count_by_their_words(small):
    request = {"hypotheses": ["It rose."], "metrics": ["faithfulness:language=en"]}
    with pytest.raises(LimitError, match="--max-memory-mb"):
        small.score(sources=["1,2,3\n" * 330_000], **request)
    request["sources"] = ["1,2,3\n" * 3_000]
    assert small.score(**request) == paraeval.score(**request)


def test_a_registered_set_counts_when_a_metric_prepares_it(small):
    texts = sentences(10_000, words=30)
    request = {"hypotheses": texts[:1], "references": small.register(references=texts).take([0])}
    for _ in range(2):
        with pytest.raises(LimitError, match="--max-memory-mb"):
            small.score(**request, metrics=["paraeval-mt++"])
    assert small.score(**request, metrics=["bleu"])["bleu"].score == pytest.approx(100)


def test_callers_who_do_not_fit_together_take_turns(small):
    hypothesis, reference = sentences(2, words=9000)
    request = {"hypotheses": [hypothesis], "references": [reference]}
    calls, expected = [small.score.future(**request) for _ in range(24)], paraeval.score(**request)
    assert all(call.result() == expected for call in calls)


def test_a_corpus_that_is_scored_in_chunks_needs_no_room_for_all_its_texts(small):
    texts = sentences(10_000, words=30)
    request = {"hypotheses": texts, "references": texts[::-1], "metrics": ["paraeval-mt++"]}
    assert small.score(**request) == paraeval.score(**request)


def test_the_default_cap_admits_the_longest_source(capped):
    request = {"hypotheses": ["It rose."], "sources": ["1,2,3\n" * 330_000]}
    request["metrics"] = ["faithfulness:language=en"]
    assert Client(capped.address).score(**request) == paraeval.score(**request)


def test_calls_share_the_memory_and_give_it_back():
    matrix = {"hypotheses": ["a"] * 2000, "references": ["a"] * 2000, "metric": "bleu"}
    with running_server("--max-memory-mb", 370, "--warm", "bleu") as server:
        client = Client(server.address, retry_seconds=0)
        with pytest.raises(LimitError, match="needs about 382 MB, and the limit is 370"):
            client.mbr(hypotheses=["a"] * 5000, metric="bleu")
        huge = Client(server.address).pairwise.future(**long_work(3400))  # It just fits.
        wait_until(lambda: client.mbr.future(**matrix).exception())
        with pytest.raises(OverloadedError, match="--max-memory-mb"):
            client.mbr(**matrix)
        assert client.score(**BLEU) == paraeval.score(**BLEU)
        huge.cancel()
        wait_until(lambda: not server.metric(OPEN))
        assert client.mbr(**matrix) == paraeval.mbr(**matrix)


def test_a_call_that_replicas_keep_dying_under_is_given_up():
    texts = sentences(3000, words=50)
    with ExitStack() as stack:
        alive = [stack.enter_context(running_server("--threads", 1)) for _ in range(4)]
        client = Client([server.address for server in alive], retry_seconds=600)
        running = client.pairwise.future(hypotheses=texts, references=texts, metric="rougeW")
        for _ in range(3):
            wait_until(lambda: any(server.metric(OPEN) for server in alive))
            busy = next(server for server in alive if server.metric(OPEN))
            busy.process.kill()
            alive.remove(busy)
        with pytest.raises(UnavailableError, match="went away 3 times"):
            running.result(60)
        assert not alive[0].metric(OPEN)
