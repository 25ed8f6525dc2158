"""What the server adds to the engine: latency, throughput and memory, over loopback."""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

import grpc
import psutil

import paraeval
from benchmarks.servers import Server, running_server
from benchmarks.timing import Figure, fresh
from paraeval.runtime.parallel import usable_cores
from paraeval_client import Client
from paraeval_client.segments import DEFAULT_METRIC
from tools.datasets.files import sentence_pairs

BATCH = 1024
_SPAWN = multiprocessing.get_context("spawn")
_LOAD_SECONDS = 3.0


def figures() -> Iterator[Figure]:
    hypotheses, references = sentence_pairs()
    with running_server(lazy=False) as server, Client(server.address) as client:
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        yield Figure("a ready server", f"{megabytes:.0f} MB", "under 500 MB", megabytes < 500)
        yield latency(client, hypotheses, references)
        yield from throughput(client, hypotheses[:BATCH], references[:BATCH], DEFAULT_METRIC)
        for clients in (1, 8, 64):
            yield under_load(server.address, clients)
        yield beside_a_huge_call(server)


def latency(client: Client, hypotheses: list[str], references: list[str]) -> Figure:
    pairs, scores = zip(hypotheses, references, strict=True), []

    def one_pair() -> None:
        hypothesis, reference = next(pairs)
        results = client.score(hypotheses=[hypothesis], references=[reference], metrics=["bleu"])
        scores.append(results["bleu"].segments[0])

    with _empty_call() as empty_call:
        ours, empty = _medians([one_pair, empty_call], rounds=20, calls=100)
    texts = {"hypotheses": hypotheses[: len(scores)], "references": references[: len(scores)]}
    assert scores == paraeval.score(**texts, metrics=["bleu"])["bleu"].segments
    measured = (
        f"{ours / empty:.2f} × an empty call ({ours * 1e6:.0f} µs against {empty * 1e6:.0f} µs)"
    )
    return Figure("one BLEU pair, median latency", measured, "at most 2 ×", ours <= 2 * empty)


def throughput(
    client: Client, hypotheses: list[str], references: list[str], metric: str
) -> Iterator[Figure]:
    rounds, calls = 10, 3
    registered = client.register(references=references)
    copies = [(fresh(hypotheses), fresh(references)) for _ in range(3 * rounds * calls)]
    outcomes = []

    def scoring(score: Callable[..., object], known: object = None) -> Callable[[], None]:
        def call() -> None:
            left, right = copies.pop()
            outcomes.append(score(hypotheses=left, references=known or right, metrics=[metric]))

        return call

    ways = [scoring(paraeval.score), scoring(client.score), scoring(client.score, registered)]
    local, remote, by_id = _medians(ways, rounds, calls)
    assert all(outcome == outcomes[0] for outcome in outcomes)
    work = f"{len(hypotheses):,} {metric} pairs"
    times = f"({remote * 1e3:.1f} ms against {local * 1e3:.1f} ms)"
    yield Figure(work, f"{local / remote:.0%} of in-process {times}", "70%", local / remote >= 0.7)
    times = f"({by_id * 1e3:.1f} ms against {remote * 1e3:.1f} ms)"
    measured = f"{remote / by_id:.2f} × sending the references {times}"
    yield Figure(f"{work}, registered references", measured, "faster", by_id < remote)


def under_load(address: str, clients: int) -> Figure:
    """Each client asks again as soon as it has its answer. They are threads of a few processes."""
    processes = min(clients, 2 ** (max(2, usable_cores() // 2).bit_length() - 1))
    barrier = _SPAWN.Barrier(processes)
    with ProcessPoolExecutor(processes, _SPAWN, initializer=barrier.wait) as pool:
        runs = [pool.submit(_load, address, clients // processes) for _ in range(processes)]
        seconds = [each for run in runs for each in run.result()]
    return Figure(f"one BLEU pair, {clients} client{'s' * (clients > 1)}", _summary(seconds))


def beside_a_huge_call(server: Server) -> Figure:
    before = server.metric("paraeval_segments_total")
    flood = _SPAWN.Process(target=_flood, args=[server.address], daemon=True)
    flood.start()
    while flood.is_alive() and server.metric("paraeval_segments_total") == before:
        time.sleep(0.1)
    seconds = _load(server.address, 1)
    assert flood.is_alive()
    flood.terminate()
    return Figure("one BLEU pair, while a huge batch fills every core", _summary(seconds))


def _flood(address: str) -> None:
    hypotheses, references = sentence_pairs()
    copies = 1_000_000 // len(hypotheses)
    for _ in range(5):
        Client(address).score(
            hypotheses=hypotheses * copies, references=references * copies, metrics=["bleu", "chrf"]
        )


def _summary(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100)
    rate = len(seconds) / _LOAD_SECONDS
    return f"p50 {cuts[49] * 1e3:.2f} ms, p99 {cuts[98] * 1e3:.2f} ms, {rate:,.0f} calls/s"


def _load(address: str, threads: int) -> list[float]:
    pairs = list(zip(*sentence_pairs(), strict=True))
    end = time.perf_counter() + _LOAD_SECONDS

    def ask(first: int) -> list[float]:
        client, seconds = Client(address), []
        while (start := time.perf_counter()) < end:
            hypothesis, reference = pairs[(first + threads * len(seconds)) % len(pairs)]
            client.score(hypotheses=[hypothesis], references=[reference], metrics=["bleu"])
            seconds.append(time.perf_counter() - start)
        return seconds

    with ThreadPoolExecutor(threads) as pool:
        return [each for seconds in pool.map(ask, range(threads)) for each in seconds]


def _medians(ways: list[Callable[[], object]], rounds: int, calls: int) -> list[float]:
    """Time each way's calls. The ways take turns, so that the machine's drift hits all alike."""
    seconds: list[list[float]] = [[] for _ in ways]
    for _ in range(rounds):
        for way, own in zip(ways, seconds, strict=True):
            for _ in range(calls):
                start = time.perf_counter()
                way()
                own.append(time.perf_counter() - start)
    return list(map(statistics.median, seconds))


@contextmanager
def _empty_call() -> Iterator[Callable[[], object]]:
    """Yield a call of no bytes, with no deadline, to a bare grpcio server in another process."""
    ours, theirs = _SPAWN.Pipe()
    process = _SPAWN.Process(target=_serve_nothing, args=[theirs], daemon=True)
    process.start()
    with ours, grpc.insecure_channel(ours.recv(), [("grpc.enable_http_proxy", 0)]) as channel:
        method = channel.unary_unary("/empty/Call")
        yield lambda: method(b"")
        ours.send("stop")
    process.join()


def _serve_nothing(pipe: Connection) -> None:
    handlers = {"Call": grpc.unary_unary_rpc_method_handler(lambda request, context: b"")}
    server = grpc.server(
        ThreadPoolExecutor(), [grpc.method_handlers_generic_handler("empty", handlers)]
    )
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    pipe.send(f"127.0.0.1:{port}")
    pipe.recv()
    server.stop(0).wait()
