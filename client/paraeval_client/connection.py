"""Calls with deadlines, retries and errors that say what to do."""

import copy
import math
import os
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.reduction import ForkingPickler
from typing import Any, TypeVar

import grpc
from grpc import StatusCode

from paraeval_client import background, channels, errors
from paraeval_client.channels import Route
from paraeval_client.rpc import Rpc

Outcome = TypeVar("Outcome")

ERROR_TRAILER = "paraeval-error"
"""The trailer in which a ParaEval server names the exception behind an error."""

_NOT_SERVING = "backend unhealthy"
"""gRPC's words for a replica that is there, but starting or stopping."""
_BROKEN_CONNECTION = (StatusCode.CANCELLED, StatusCode.UNKNOWN, StatusCode.INTERNAL)
_HUNG_UP = re.compile("socket closed|connection reset|stream removed|broken pipe", re.IGNORECASE)
_NOT_CONNECTED = "last error"
"""gRPC's words before the reason why it could not connect, and so sent nothing."""
_MOST_LOSSES = 3
_FIRST_CONTACT_SECONDS = 3.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 1.0
_REMEMBERED_SIGNATURES = 4096
_INPUT_ERRORS = {kind.__name__: kind for kind in errors.InputError.__subclasses__()}
# A private generator, so that retries leave a training run's seeded one alone.
_jitter = random.SystemRandom()


@dataclass
class Connection:
    """All of a client's state. It holds no channel, so it pickles."""

    route: Route
    token: str = field(repr=False)
    timeout: float | None
    retry_seconds: float | None
    has_answered: bool = False
    signatures: dict[str, str] = field(default_factory=dict)

    @property
    def address(self) -> str:
        return ",".join(self.route.addresses)

    @property
    def metadata(self) -> tuple[tuple[str, str], ...] | None:
        return (("authorization", f"Bearer {self.token}"),) if self.token else None

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle may end up in a checkpoint, so it only says whether there was a token."""
        return _restored, (vars(self) | {"token": None if self.token else ""},)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Connection":
        return _restored(copy.deepcopy(vars(self), memo))

    def call(self, rpc: Rpc, request: Any) -> Any:
        """Send a message, or those that `request()` yields. Return the reply, or all of them."""
        return self.retrying(lambda: self._attempt(rpc, request))

    def _attempt(self, rpc: Rpc, request: Any) -> Any:
        sent = request() if rpc.streams_requests else request
        with channels.borrow(self.route) as channel:
            method = channel.method(rpc)
            if rpc.streams_responses:
                replies = method(sent, self.timeout, self.metadata)
                try:
                    with background.cancelling(replies):
                        return list(replies)
                finally:
                    replies.cancel()
            if not background.is_cancellable():  # A blocking call saves starting a thread.
                return method(sent, self.timeout, self.metadata)
            with background.cancelling(method.future(sent, self.timeout, self.metadata)) as reply:
                return reply.result()

    def retrying(self, attempt: Callable[[], Outcome]) -> Outcome:
        """Repeat `attempt`, with growing pauses, while the server is absent, starting or full."""
        pause, failing_since, losses = _FIRST_PAUSE, None, 0
        while True:
            started = time.monotonic()
            try:
                outcome = attempt()
            except grpc.RpcError as failure:
                error = self._translate(failure)
                losses += _was_lost(failure)
                never_connected = _NOT_CONNECTED in (failure.details() or "")
            else:
                self.has_answered = True
                return outcome
            background.stop_if_cancelled()
            if losses == _MOST_LOSSES:
                raise errors.UnavailableError(
                    f"{self.address}: a server went away {losses} times during this call, which "
                    "may be the cause, so it is not sent again; see the servers' logs and memory"
                )
            failing_since = failing_since or (started if never_connected else time.monotonic())
            if time.monotonic() - failing_since >= self._retry_limit(error):
                raise error
            time.sleep(pause * _jitter.uniform(0.5, 1.5))
            pause = min(2 * pause, _LONGEST_PAUSE)
            if isinstance(error, errors.UnavailableError):  # A new channel looks names up afresh.
                channels.close_if_idle(self.route)

    def check_signature(self, spec: str, signature: str) -> None:
        """Refuse a score of `spec` whose signature differs from its first in that language."""
        key = f"{spec} in {errors.signed_language(signature)}"
        if key not in self.signatures and len(self.signatures) >= _REMEMBERED_SIGNATURES:
            self.signatures.popitem()
        errors.check_signature(spec, self.signatures.setdefault(key, signature), signature)

    def _retry_limit(self, error: Exception) -> float:
        if not isinstance(error, errors.UnavailableError | errors.OverloadedError):
            return 0
        if self.retry_seconds is not None:
            return self.retry_seconds
        # A mistyped address should fail soon, and a restart should not end a training run.
        return (self.timeout or math.inf) if self.has_answered else _FIRST_CONTACT_SECONDS

    def _translate(self, failure: Any) -> errors.ParaEvalError:
        code, details = failure.code(), failure.details()
        kind = dict(failure.trailing_metadata() or ()).get(ERROR_TRAILER, "")
        if kind or code is StatusCode.RESOURCE_EXHAUSTED or _NOT_SERVING in details:
            self.has_answered = True
        if not kind and code in _BROKEN_CONNECTION:
            code = StatusCode.UNAVAILABLE
        if code is StatusCode.INVALID_ARGUMENT:
            return _INPUT_ERRORS.get(kind, errors.InputError)(details)
        if code is StatusCode.RESOURCE_EXHAUSTED and "larger than max" in details:
            return errors.LimitError(
                f"the request is too large for {self.address} ({details}); "
                "`paraeval serve --max-message-mb` raises the limit"
            )
        error, remedy = _FAILURES.get(code, (errors.ServerError, "the server's log may say more"))
        return error(f"{self.address}: {details}; {remedy}")


def _restored(state: dict[str, Any]) -> Connection:
    if state["token"] is None:
        state = state | {"token": os.environ.get("PARAEVAL_TOKEN", "").strip()}
    return Connection(**state)


# multiprocessing has its own pickler, whose output goes only to another of the job's processes.
ForkingPickler.register(Connection, lambda connection: (_restored, (vars(connection),)))


def _was_lost(failure: Any) -> bool:
    """Whether the connection broke with the call on it, as it does when a server dies."""
    details = failure.details() or ""
    is_broken = failure.code() in (StatusCode.UNAVAILABLE, *_BROKEN_CONNECTION)
    return is_broken and _NOT_CONNECTED not in details and bool(_HUNG_UP.search(details))


_FAILURES: dict[StatusCode, tuple[type[errors.ServerError], str]] = {
    StatusCode.UNAVAILABLE: (
        errors.UnavailableError,
        "start a server with `paraeval serve`, check the address and TLS settings, "
        "or wait longer with Client(retry_seconds=...)",
    ),
    StatusCode.RESOURCE_EXHAUSTED: (
        errors.OverloadedError,
        "make fewer calls at once, add a replica, or raise `paraeval serve --max-calls`",
    ),
    StatusCode.DEADLINE_EXCEEDED: (errors.DeadlineError, "allow longer with Client(timeout=...)"),
    StatusCode.UNAUTHENTICATED: (
        errors.AuthenticationError,
        "pass the server's token as Client(token=...) or in PARAEVAL_TOKEN",
    ),
    StatusCode.NOT_FOUND: (errors.UnknownReferencesError, "register the references again"),
    StatusCode.UNIMPLEMENTED: (errors.ServerError, "use a ParaEval server that offers this call"),
}
