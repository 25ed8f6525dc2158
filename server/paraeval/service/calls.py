"""What happens around every call: admission, cancellation, status codes and accounting.

Small calls run at once, each on its own thread. Large calls and streams may fill only half of the
server's slots, and large calls take turns, so that neither memory nor the interpreter is swamped.
All calls share one budget of memory. Every handler runs with `runtime.caller` set to its call.
"""

import functools
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import Context
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc import StatusCode

from paraeval.engine import Engine
from paraeval.runtime.caller import check_caller, stop_flag
from paraeval.service import telemetry
from paraeval.service.budget import Budget, Share
from paraeval_client import errors
from paraeval_client.connection import ERROR_TRAILER
from paraeval_client.rpc import Rpc

Handler = Callable[[Any, "Call"], Any]
"""Takes a message or an iterator of them, and returns a message or an iterator of them."""

_LARGE_BYTES = 128 << 10
_BYTES_PER_SLOT = 4 << 20
_FEWEST_TURNS = 4
_LONGEST_ERROR = 2_000


class CallerGoneError(Exception):
    """The call was cancelled, or its deadline has passed."""


class NotOfferedError(errors.ServerError):
    """The operator left this call out."""


_CODES = {
    errors.InputError: StatusCode.INVALID_ARGUMENT,
    DecodeError: StatusCode.INVALID_ARGUMENT,
    errors.UnknownReferencesError: StatusCode.NOT_FOUND,
    errors.OverloadedError: StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: StatusCode.UNAVAILABLE,
    NotOfferedError: StatusCode.UNIMPLEMENTED,
}


class Gate:
    """Admits calls to the engine."""

    def __init__(self, engine: Engine, max_calls: int, max_memory: int) -> None:
        self.engine, self.max_calls, self.budget = engine, max_calls, Budget(max_memory, max_calls)
        self.calls: set[Call] = set()
        self.closed_because: str | None = "the server is starting"
        self.turns = threading.Semaphore(max(_FEWEST_TURNS, engine.threads))
        self._large_slots = 0
        self._lock = threading.Lock()

    def is_idle(self) -> bool:
        """Whether every open call is a stream that is waiting for its next request."""
        return all(call.is_listening for call in list(self.calls))

    def resize(self, held: int, wanted: int) -> None:
        """Change a call's share of the slots for large calls and streams."""
        with self._lock:
            others = self._large_slots - held
            if wanted > held and others and others + wanted > self.max_calls // 2:
                raise errors.OverloadedError("the server is full of large calls and streams")
            self._large_slots = others + wanted

    def handler(self, rpc: Rpc, handle: Handler) -> Any:
        def reply(data: Any, context: grpc.ServicerContext) -> bytes:
            with Call(self, rpc, context) as call:
                return call.write(call.scope.run(handle, call.read(data), call))

        def replies(data: Any, context: grpc.ServicerContext) -> Iterator[bytes]:
            with Call(self, rpc, context) as call:
                messages = call.scope.run(handle, call.read(data), call)
                while (message := call.scope.run(next, messages, None)) is not None:
                    yield call.write(message)

        wrap = getattr(grpc, f"{rpc.shape}_rpc_method_handler")
        return wrap(replies if rpc.streams_responses else reply)


class Call:
    """One call in progress. Leaving its `with` block turns an exception into a status."""

    def __init__(self, gate: Gate, rpc: Rpc, context: grpc.ServicerContext) -> None:
        self._gate, self._rpc, self._context = gate, rpc, context
        self._slots, self._has_turn, self.is_listening = 0, False, False
        self._started = time.perf_counter()
        self.memory = Share(gate.budget)
        self.scope = Context()
        """The handler runs in this, and so does the work that it gives to the engine's threads."""

    @property
    def engine(self) -> Engine:
        """An engine that stops when the caller has gone."""
        return self._gate.engine.watched(self._note_progress)

    def read(self, data: Any) -> Any:
        """Admit the call, and return its message or an iterator of its messages."""
        if len(self._gate.calls) > self._gate.max_calls:
            raise errors.OverloadedError("the server is full")
        if not self._rpc.streams_requests:
            return self._parse(data)
        self._hold(1)
        return self._parse_each(data)

    def write(self, message: Any) -> bytes:
        data: bytes = message.SerializeToString()
        self._end_turn()  # Sending waits for the caller, who must not hold up others.
        return data

    def make_room(self, size: int) -> None:
        """Call before work that holds `size` bytes. Large work waits for a turn, or is refused."""
        if size < _LARGE_BYTES:
            return
        self._hold(1 + size // _BYTES_PER_SLOT)
        while not self._has_turn:
            self._has_turn = self._gate.turns.acquire(timeout=0.25)
            self._check_caller()

    def _parse(self, data: bytes) -> Any:
        if self._gate.closed_because:
            raise errors.UnavailableError(self._gate.closed_because)
        self.make_room(len(data))
        return self.memory.parse(self._rpc, data)

    def _parse_each(self, stream: Iterator[bytes]) -> Iterator[Any]:
        while True:
            self._end_turn()
            self.memory.release()
            self.is_listening = True
            data = next(stream, None)
            self.is_listening = False
            if data is None:
                self._check_caller()  # A cancelled stream can look like a finished one.
                return
            yield self._parse(data)

    def _hold(self, slots: int) -> None:
        if slots > self._slots:
            self._gate.resize(self._slots, slots)
            self._slots = slots

    def _connect_work(self) -> None:
        flag = bytearray(1)
        self._context.add_callback(functools.partial(flag.__setitem__, 0, 1))
        stop_flag.set(flag)
        check_caller.set(self._check_caller)
        self.memory.connect()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._gate.turns.release()

    def _note_progress(self, done: int) -> None:
        if not done:  # It waits for a model, where calls take turns of their own.
            self._end_turn()
        self._check_caller()

    def _check_caller(self) -> None:
        if not self._context.is_active():
            raise CallerGoneError

    def __enter__(self) -> "Call":
        self.scope.run(self._connect_work)
        self._gate.calls.add(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        del self.scope  # It refers to this call, and the cycle would keep the request in memory.
        self._end_turn()
        if self._slots:
            self._gate.resize(self._slots, 0)
        self.memory.release()
        self._gate.calls.remove(self)
        seconds = time.perf_counter() - self._started
        code, details = self._status(error)
        telemetry.record_call(self._rpc.path, code.name, seconds, self._context)
        if isinstance(error, Exception):
            self._context.set_trailing_metadata(((ERROR_TRAILER, type(error).__name__),))
            self._context.abort(code, details[:_LONGEST_ERROR])

    def _status(self, error: BaseException | None) -> tuple[StatusCode, str]:
        if error is None:
            return StatusCode.OK, ""
        if isinstance(error, CallerGoneError | GeneratorExit | grpc.RpcError):
            return StatusCode.CANCELLED, "the caller has gone"
        for kind, code in _CODES.items():
            if isinstance(error, kind):
                return code, str(error)
        telemetry.log_fault(self._rpc.path, error)
        return StatusCode.INTERNAL, f"the server failed with {type(error).__name__}"
