"""Starting, securing and watching a server."""

import os
import subprocess
import sys

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

import paraeval
from paraeval_client import Client, errors
from paraeval_client.v1.scoring_pb2 import ScoreRequest
from tests.servers import running_server
from tests.service.samples import BLEU, PAIR, REMOTES, corpus

TOKEN = "s3cret-token"


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    for name in ("server", "client"):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
            f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 "
            f"-keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "tokens").write_text(f"\ufeffolder-token\r\n{TOKEN} \r\n\r\n")
    flags = ["--listen", f"unix:{folder}/socket", "--token-file", folder / "tokens"]
    flags += ["--only", "bleu", "--max-message-mb", 4, "--log-level", "debug"]
    with running_server(*flags, lazy=False, PARAEVAL_MAX_CELLS="3") as server:
        yield server


def refusal(*flags):
    command = [sys.executable, "-m", "paraeval", "serve", "--warm", *map(str, flags)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_health_and_reflection_cover_every_service(server_address):
    with grpc.insecure_channel(server_address) as channel:
        reflected = ProtoReflectionDescriptorDatabase(channel)
        for service in {remote.rpc.service for remote in REMOTES.values()}:
            assert service in reflected.get_services()
            assert reflected.FindFileContainingSymbol(service).package == "paraeval.v1"
            status = HealthStub(channel).Check(HealthCheckRequest(service=service)).status
            assert status == HealthCheckResponse.SERVING


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\xff\xff", "pars"),
        (ScoreRequest(**BLEU, reference_counts=[2]), "add up to 2, for 1"),
        (ScoreRequest(**BLEU, rows=[0]), "either references, or"),
        (ScoreRequest(**PAIR, metrics=["bleu"] * 101), "100 metrics"),
        (ScoreRequest(**PAIR, metrics=["é" * 5000]), "1,000 characters"),
    ],
)
def test_a_bad_message_is_an_invalid_argument(server_address, data, complaint):
    with grpc.insecure_channel(server_address) as channel, pytest.raises(grpc.RpcError) as failure:
        send = channel.unary_unary("/paraeval.v1.Scoring/Score")
        send(data if isinstance(data, bytes) else data.SerializeToString())
    assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert complaint in failure.value.details()


def test_refusals_leave_the_next_call_unharmed(guarded):
    client = Client(guarded.address, token=TOKEN)
    for token in ("", "wrong", TOKEN + "x"):
        with pytest.raises(errors.AuthenticationError, match="PARAEVAL_TOKEN"):
            Client(guarded.address, token=token).score(**BLEU)
        with pytest.raises(errors.AuthenticationError):
            next(Client(guarded.address, token=token).stream([BLEU]))
    with pytest.raises(errors.LimitError, match="--max-message-mb"):
        client.score(**BLEU | {"hypotheses": ["a" * 5_000_000]})
    with pytest.raises(errors.LimitError, match="4 cells, and the limit is 3"):
        client.pairwise(hypotheses=["a", "b"], references=["a", "b"], metric="bleu")
    assert client.score(**BLEU) == paraeval.score(**BLEU)
    assert Client(guarded.address, token="older-token").score(**BLEU)


def test_a_server_that_is_still_loading_is_not_ready(tmp_path):
    os.mkfifo(tmp_path / "endless.table")
    address = f"unix:{tmp_path}/socket"
    command = [sys.executable, "-m", "paraeval", "serve", "--listen", address]
    with subprocess.Popen([*command, "--table", f"own={tmp_path}/endless.table"]) as process:
        try:
            with grpc.insecure_channel(
                address, [("grpc.max_reconnect_backoff_ms", 200)]
            ) as channel:
                reply = HealthStub(channel).Check(HealthCheckRequest(), 120, wait_for_ready=True)
            assert reply.status == HealthCheckResponse.NOT_SERVING
            for addresses in (address, [address] * 2):
                # A client that has seen a server waits out its timeout, whatever that is.
                with pytest.raises(errors.UnavailableError, match="starting|unhealthy"):
                    Client(addresses, timeout=1).score(**BLEU)
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_ready_server_has_filled_its_cache_even_on_its_first_start(tmp_path):
    with running_server("--only", "bleu", lazy=False, PARAEVAL_CACHE=str(tmp_path)) as server:
        filled = sorted(tmp_path.rglob("*"))
        client = Client(server.address)
        request = corpus(5000)
        client.score(**request)
        client.score(**request | {"references": client.register(references=request["references"])})
        client.mbr(hypotheses=request["hypotheses"][:20], metric="bleu")
        assert filled and filled == sorted(tmp_path.rglob("*"))


def test_health_needs_no_token(guarded):
    with grpc.insecure_channel(guarded.address) as channel:
        assert HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING


def test_watchers_of_health_that_come_and_go_do_not_freeze_the_server():
    """A client of replicas watches each one's health for as long as its channel is open."""
    with running_server() as server, grpc.insecure_channel(server.address) as channel:
        watch, earlier = HealthStub(channel).Watch, None
        for _ in range(500):
            later = watch(HealthCheckRequest(), timeout=30)
            if earlier:
                earlier.cancel()
            assert next(later).status == HealthCheckResponse.SERVING
            earlier = later


def test_a_restricted_server_says_what_it_offers(guarded):
    client = Client(guarded.address, token=TOKEN)
    assert [metric.name for metric in client.list_metrics()] == ["bleu"]
    with pytest.raises(errors.InputError, match="does not offer chrf"):
        client.score(**PAIR, metrics=["chrf"])


def test_logs_and_metrics_count_calls_without_texts_or_tokens(guarded):
    client = Client(guarded.address, token=TOKEN)
    before = guarded.metric("paraeval_segments_total")
    client.score(**BLEU | {"hypotheses": ["confidential"]})
    with pytest.raises(errors.InputError):
        client.score(**PAIR, metrics=["confidential"])
    assert guarded.metric("paraeval_segments_total") == before + 1
    assert [event["code"] for event in guarded.events()[-2:]] == ["OK", "INVALID_ARGUMENT"]
    for secret in ("confidential", TOKEN):
        assert secret not in guarded.log.read_text() + repr(client)


def test_tls_with_client_certificates(keys):
    flags = ["--tls-cert", keys / "server.pem", "--tls-key", keys / "server.key"]
    with running_server(*flags, "--tls-client-ca", keys / "client.pem") as server:
        right = {"tls": keys / "server.pem", "certificate": keys / "client.pem"}
        right["key"] = keys / "client.key"
        for address in (server.address, [server.address] * 2):
            assert Client(address, **right).score(**BLEU) == paraeval.score(**BLEU)
        for wrong in ({}, {"tls": right["tls"]}, right | {"tls": True}):
            with pytest.raises(errors.UnavailableError, match="TLS"):
                Client(server.address, retry_seconds=0, **wrong).score(**BLEU)


def test_a_client_keeps_its_token_off_a_plain_network():
    with pytest.raises(errors.InputError, match="unencrypted"):
        Client("scorer.invalid:50051", token=TOKEN)


def test_an_address_in_use_is_refused(server_address, guarded):
    for address in (server_address.replace("127.0.0.1", "localhost"), guarded.address):
        assert "already in use" in refusal("--listen", address)
    assert Client(guarded.address, token=TOKEN).score(**BLEU)


def test_an_open_address_needs_tls_and_authentication(keys):
    tls = ["--tls-cert", keys / "server.pem", "--tls-key", keys / "server.key"]
    for flags in ([], tls):
        assert "--insecure" in refusal("--listen", "0.0.0.0:0", *flags)


def test_a_damaged_table_is_refused_by_name(tmp_path):
    (tmp_path / "broken.table").write_bytes(b"not a table")
    flags = ["--listen", "127.0.0.1:0", "--table", f"own={tmp_path / 'broken.table'}"]
    assert "broken.table" in refusal(*flags)


def test_an_empty_token_file_is_refused(cli, tmp_path):
    (tmp_path / "tokens").write_text("\n")
    run = cli("serve", "--token-file", tmp_path / "tokens")
    assert run.code == 2
    assert "must hold a token" in run.err
