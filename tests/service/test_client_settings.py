"""A client's addresses, and where its token may go."""

import copy
import pickle
from multiprocessing.reduction import ForkingPickler

import pytest

from paraeval_client import AsyncClient, Client, addresses, channels
from paraeval_client.errors import AuthenticationError, InputError
from tests.servers import running_server
from tests.service.samples import wait_until

TOKEN = "a-token-for-this-test"


@pytest.fixture(scope="module")
def guarded():
    with running_server(PARAEVAL_TOKEN=TOKEN) as server:
        yield server.address


@pytest.mark.parametrize("kind", [Client, AsyncClient])
@pytest.mark.parametrize("address", ["", " ", ",", [], [""]])
def test_an_empty_address_is_not_the_default_one(kind, address):
    with pytest.raises(InputError, match="address is empty"):
        kind(address)


def test_a_pickle_leaves_the_token_to_the_environment(guarded, monkeypatch):
    monkeypatch.delenv("PARAEVAL_TOKEN", raising=False)
    saved = pickle.dumps({"scorer": Client(guarded, token=TOKEN)})
    assert TOKEN.encode() not in saved
    with pickle.loads(saved)["scorer"] as client:
        with pytest.raises(AuthenticationError, match="PARAEVAL_TOKEN"):
            client.list_metrics()
        monkeypatch.setenv("PARAEVAL_TOKEN", TOKEN)
        assert pickle.loads(saved)["scorer"].list_metrics()
        # Only a client with a token has had its route checked as safe for one.
        with pytest.raises(AuthenticationError):
            pickle.loads(pickle.dumps(Client(guarded, token=""))).list_metrics()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda sent: pickle.loads(ForkingPickler.dumps(sent))]
)
def test_copies_and_child_processes_keep_the_token(guarded, duplicate):
    with duplicate(Client(guarded, token=TOKEN)) as client:
        assert client.list_metrics()


@pytest.mark.parametrize("before", [[], ["127.0.0.2"]], ids=["unknown", "elsewhere"])
def test_a_replica_joins_when_its_name_resolves(server_address, guarded, monkeypatch, before):
    names = {"first.test": ["127.0.0.1"], "late.test": before}
    monkeypatch.setattr(addresses, "_resolve", lambda host: names[host])
    monkeypatch.setattr(channels, "_LOOK_UP_SECONDS", 0.01)
    first, late = (addresses.host_and_port(each)[1] for each in (server_address, guarded))

    def reaches_the_late_one():
        try:
            client.list_metrics()
        except AuthenticationError:
            return True
        return False

    with Client([f"first.test:{first}", f"late.test:{late}"], token="") as client:
        assert not any(reaches_the_late_one() for _ in range(5))
        with channels.borrow(client._connection.route) as busy:
            names["late.test"] = ["127.0.0.1"]
            wait_until(reaches_the_late_one)
            assert busy.grpc.unary_unary("/grpc.health.v1.Health/Check")(b"", 10)
    assert all(channel.route != busy.route for channel in channels._open)
