"""The blocking client and the asyncio client."""

import os
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, TypeVar

from paraeval_client import addresses, background, channels
from paraeval_client.calls.coreference import CoreferenceCalls
from paraeval_client.calls.entailment import EntailmentCalls
from paraeval_client.calls.scoring import ScoringCalls
from paraeval_client.calls.slots import SlotCalls
from paraeval_client.calls.studies import StudyCalls
from paraeval_client.calls.templates import TemplateCalls
from paraeval_client.connection import Connection
from paraeval_client.errors import InputError
from paraeval_client.local import LocalServer
from paraeval_client.remote import AsyncCalls
from paraeval_client.results.scores import Scores
from paraeval_client.streams import Stream

DEFAULT_ADDRESS = "127.0.0.1:50051"

Self = TypeVar("Self", bound="_Base")
File = str | os.PathLike[str]
ScoreArguments = Mapping[str, Any]


class _Base(ScoringCalls, StudyCalls, CoreferenceCalls, SlotCalls, TemplateCalls, EntailmentCalls):
    _local_server: LocalServer | None = None

    def __init__(
        self,
        address: str | Sequence[str] | None = None,
        *,
        token: str | None = None,
        tls: bool | File | None = None,
        certificate: File | None = None,
        key: File | None = None,
        insecure: bool = False,
        timeout: float | None = 300.0,
        retry_seconds: float | None = None,
    ) -> None:
        """Connect on first use. An argument that is None is read from the environment.

        `address` (PARAEVAL_SERVER) may list replicas. `tls` (PARAEVAL_TLS) is True, or the file of
        the authority to trust. `insecure` lets `token` (PARAEVAL_TOKEN) leave the machine without
        TLS. `timeout` bounds each message's answer. `retry_seconds` bounds the wait for an absent
        or full server: by default `timeout` once the server has been seen, and 3 before.
        """
        route = channels.Route(
            _listed(address),
            _tls(tls),
            os.fspath(certificate or os.environ.get("PARAEVAL_CLIENT_CERT", "")),
            os.fspath(key or os.environ.get("PARAEVAL_CLIENT_KEY", "")),
        )
        if retry_seconds is not None:
            route = route._replace(connect_seconds=min(max(retry_seconds, 1), 20))
        token = (os.environ.get("PARAEVAL_TOKEN", "") if token is None else token).strip()
        _check_security(route, token, insecure or os.environ.get("PARAEVAL_INSECURE") == "true")
        self._connection = Connection(route, token, timeout, retry_seconds)

    @classmethod
    def local(cls: type[Self], *flags: str, command: Sequence[str] | None = None) -> Self:
        """Start a private server, with any `flags` of `paraeval serve`, and connect to it.

        It runs until `close`, or until this process ends.
        """
        server = LocalServer(flags, command)
        client = cls(server.address, token="", tls=False)
        client._local_server = server
        # A private server is never restarted, so retrying for long would not help.
        client._connection.retry_seconds = 10
        return client

    @property
    def address(self) -> str:
        return self._connection.address

    def close(self) -> None:
        channels.close_if_idle(self._connection.route)
        if self._local_server:
            self._local_server.stop()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Connection]:
        return {"_connection": self._connection}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.address!r})"


class Client(_Base):
    """The functions of `paraeval`, answered by a server. Safe to share between threads."""

    def stream(self, batches: Iterable[ScoreArguments], *, ahead: int = 4) -> Iterator[Scores]:
        """Yield `score(**batch)` for each batch, drawing up to `ahead` before the first answer."""
        with closing(Stream(self._connection)) as stream:
            for batch in batches:
                stream.send(batch)
                if len(stream) >= ahead:
                    yield stream.receive()
            while stream:
                yield stream.receive()


class AsyncClient(_Base, AsyncCalls):
    """`Client` for asyncio, on any event loop. Cancelling a task stops the server's work."""

    async def stream(
        self, batches: AsyncIterable[ScoreArguments] | Iterable[ScoreArguments], *, ahead: int = 4
    ) -> AsyncIterator[Scores]:
        """As `Client.stream`."""
        with closing(Stream(self._connection)) as stream:
            async for batch in batches if isinstance(batches, AsyncIterable) else _each(batches):
                stream.send(batch)
                if len(stream) >= ahead:
                    yield await background.awaited(background.start(stream.receive))
            while stream:
                yield await background.awaited(background.start(stream.receive))

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *error: object) -> None:
        self.close()


async def _each(batches: Iterable[ScoreArguments]) -> AsyncIterator[ScoreArguments]:
    for batch in batches:
        yield batch


def _listed(given: str | Sequence[str] | None) -> tuple[str, ...]:
    if given is None:
        given = os.environ.get("PARAEVAL_SERVER") or DEFAULT_ADDRESS
    listed = tuple(map(str.strip, given.split(",") if isinstance(given, str) else given))
    if not any(listed):
        raise InputError(
            "the server's address is empty; write HOST:PORT or unix:PATH, or pass None for "
            f"PARAEVAL_SERVER or else {DEFAULT_ADDRESS}"
        )
    return listed


def _tls(given: bool | File | None) -> bool | str:
    if isinstance(given, bool):
        return given
    setting = os.fspath(given or os.environ.get("PARAEVAL_TLS", ""))
    return {"true": True, "false": False, "": False}.get(setting, setting)


def _check_security(route: channels.Route, token: str, insecure: bool) -> None:
    remote = [address for address in route.addresses if not addresses.is_local(address)]
    if token and remote and not route.tls and not insecure:
        raise InputError(
            f"the token would travel to {remote[0]} unencrypted; pass tls=True or the "
            "authority's file (PARAEVAL_TLS), or insecure=True (PARAEVAL_INSECURE=true)"
        )
    if not (token.isascii() and token.isprintable()):
        raise InputError("a token must be one line of ASCII")
    if bool(route.certificate) != bool(route.key):
        raise InputError("a client certificate and its key go together")
