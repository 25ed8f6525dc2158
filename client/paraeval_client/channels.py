"""This process's gRPC channels, shared by its clients and kept safe across a fork.

gRPC works in a forked child only if it was shut down in the parent, which it does by itself when
its last channel closes. So the channels close before a fork, and both sides open new ones.
"""

import json
import math
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import grpc

from paraeval_client import addresses
from paraeval_client.errors import ForkError, InputError
from paraeval_client.inputs import note_input
from paraeval_client.rpc import Rpc

_OPTIONS = {
    "grpc.max_receive_message_length": -1,
    "grpc.max_metadata_size": 1 << 16,
    # gRPC would send even loopback calls to the machine's web proxy.
    "grpc.enable_http_proxy": 0,
    # Retries are ours, and these two layers cost every call some time.
    "grpc.enable_retries": 0,
    "grpc.enable_channelz": 0,
    "grpc.use_local_subchannel_pool": 1,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1_000,
    # Notice a frozen or unplugged server during a call.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 20_000,
    "grpc.http2.max_pings_without_data": 0,
}
_CALL_SECONDS, _SHUTDOWN_SECONDS = 1.0, 3.0
"""How long a fork waits for running calls, and then for gRPC to shut down."""
_LOOK_UP_SECONDS = 10.0
"""How often a channel in use looks up the names of its replicas."""
_THREADS = Path("/proc/self/task")
_CPU_TIMES = slice(10, 12)
"""Of the fields after the state in a thread's `stat`."""
_GRPC_THREADS = ("grpc_", "event_engine", "lifeguard", "default-executo", "resolver-execut")


class Route(NamedTuple):
    """Where a channel leads, and how it is secured."""

    addresses: tuple[str, ...]
    tls: bool | str
    """True to trust gRPC's own root certificates, or the path of those to trust."""
    certificate: str
    key: str
    connect_seconds: float = 3.0
    """How long one attempt to connect may take. gRPC would wait for 20 seconds."""


class Channel:
    """One gRPC channel. Leaving a `with` block gives it back."""

    def __init__(self, route: Route, numeric: list[str]) -> None:
        self.users = 0
        self.grpc = _connect(route, numeric)
        self.new_replicas: list[str] = []
        """All the replicas' numeric addresses, once they include one that this channel lacks."""
        self.route, self._numeric = route, numeric
        self._looked_up = time.monotonic() if len(route.addresses) > 1 else math.inf
        self._methods: dict[str, Any] = {}

    def watch_names(self) -> None:
        """Look the replicas up when it is due, on a thread, so that no call waits for DNS."""
        if time.monotonic() - self._looked_up >= _LOOK_UP_SECONDS:
            self._looked_up = math.inf
            threading.Thread(target=self._look_up, daemon=True).start()

    def _look_up(self) -> None:
        found = addresses.look_up(self.route.addresses)
        # A name that is lost changes nothing: DNS may be down while its replica is not.
        if set(found) - set(self._numeric):
            self.new_replicas = found
        self._looked_up = time.monotonic()

    def method(self, rpc: Rpc) -> Any:
        """Return a callable that sends messages and returns messages."""
        if rpc.path not in self._methods:
            self._methods[rpc.path] = getattr(self.grpc, rpc.shape)(
                rpc.path, rpc.request_class.SerializeToString, rpc.response_class.FromString
            )
        return self._methods[rpc.path]

    def __enter__(self) -> "Channel":
        return self

    def __exit__(self, *error: object) -> None:
        with _lock:
            self.users -= 1


_lock = threading.RLock()
_open: list[Channel] = []
"""The last of each route takes new calls. Any others stay open for the calls that they have."""
_grpc_alive_at_fork = _forked_while_in_use = False
_last_closed = -math.inf


def borrow(route: Route) -> Channel:
    if _forked_while_in_use:
        raise ForkError(
            "this process was forked while gRPC was in use, which gRPC cannot survive. Start "
            "workers with multiprocessing_context='spawn', or fork when no future or stream is open"
        )
    with _lock:
        own = [channel for channel in _open if channel.route == route]
        if not own or own[-1].new_replicas:
            numeric = own[-1].new_replicas if own else addresses.look_up(route.addresses)
            own.append(Channel(route, numeric))
            _open.append(own[-1])
        *replaced, channel = own
        _close_idle(replaced)
        channel.watch_names()
        channel.users += 1
    return channel


def close_if_idle(route: Route) -> None:
    with _lock:
        _close_idle([channel for channel in _open if channel.route == route])


def _close_idle(channels: list[Channel]) -> None:
    global _last_closed
    for channel in channels:
        if not channel.users and not _forked_while_in_use:
            _open.remove(channel)
            channel.grpc.close()
            _last_closed = time.monotonic()


def _connect(route: Route, numeric: list[str]) -> grpc.Channel:
    config: dict[str, Any] = {"loadBalancingConfig": [{"round_robin": {}}]}
    options: dict[str, Any] = dict(_OPTIONS)
    options["grpc.min_reconnect_backoff_ms"] = round(1000 * route.connect_seconds)
    first = route.addresses[0]
    if len(route.addresses) > 1:
        config["healthCheckConfig"] = {"serviceName": ""}
        options["grpc.default_authority"] = "localhost" if addresses.unix_path(first) else first
    settings = [*options.items(), ("grpc.service_config", json.dumps(config))]
    target = addresses.target(route.addresses, numeric)
    if not route.tls:
        return grpc.insecure_channel(target, settings)
    roots = None if route.tls is True else route.tls
    credentials = grpc.ssl_channel_credentials(*map(_read, (roots, route.key, route.certificate)))
    return grpc.secure_channel(target, credentials, settings)


def _read(path: str | None) -> bytes | None:
    if not path:
        return None
    note_input(Path(path))
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _before_fork() -> None:
    global _grpc_alive_at_fork
    # If the last fork's wait timed out, skip this one, or every worker of a pool would wait.
    deadline = time.monotonic() + (0 if _grpc_alive_at_fork and _in_use() else _CALL_SECONDS)
    _lock.acquire()
    while _in_use() and time.monotonic() < deadline:
        _lock.release()
        time.sleep(0.002)
        _lock.acquire()
    _close_idle(list(_open))
    if not _THREADS.exists():
        _grpc_alive_at_fork = bool(_open) or _last_closed > -math.inf
        return
    deadline = time.monotonic() + _CALL_SECONDS
    while _has_new_threads() and time.monotonic() < deadline:
        time.sleep(0.002)
    deadline = _last_closed + _SHUTDOWN_SECONDS
    while (alive := _grpc_has_threads()) and not _open and time.monotonic() < deadline:
        time.sleep(0.002)
    _grpc_alive_at_fork = alive


def _in_use() -> bool:
    return any(channel.users for channel in _open)


def _has_new_threads() -> bool:
    """Whether a thread waits for its first turn, and so has not yet given itself a name."""
    for thread in _THREADS.iterdir():
        with suppress(OSError):  # The thread has just ended.
            state, *fields = (thread / "stat").read_bytes().rpartition(b")")[2].split()
            is_other = int(thread.name) != threading.get_native_id()
            if is_other and state == b"R" and fields[_CPU_TIMES] == [b"0", b"0"]:
                return True
    return False


def _grpc_has_threads() -> bool:
    """Whether gRPC is still shutting down, or is kept running by another library's channel."""
    for thread in _THREADS.iterdir():
        with suppress(OSError):  # The thread has just ended.
            if (thread / "comm").read_text(errors="replace").startswith(_GRPC_THREADS):
                return True
    return False


def _after_fork_in_child() -> None:
    global _forked_while_in_use
    _forked_while_in_use |= _grpc_alive_at_fork
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_after_fork_in_child
    )
