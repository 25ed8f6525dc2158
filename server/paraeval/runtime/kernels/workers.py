"""The processes that compile kernels. They start on demand, and end when they have been idle.

A worker reads a kernel's symbol from a line, and answers with a line that gives the size of the
object code that follows. A negative size is that of an error message.
"""

import functools
import os
import subprocess
import sys
import threading
from contextlib import suppress

from paraeval.runtime.parallel import usable_cores
from paraeval_client.errors import ParaEvalError

_MOST_WORKERS = 4
"""Each takes a few hundred megabytes, and one large kernel takes as long as a quarter of all."""
_IDLE_SECONDS = 5


def worker_count() -> int:
    return min(usable_cores(), _MOST_WORKERS)


def compile_in_worker(symbol: str) -> bytes:
    return _workers().compile(symbol)


class _Worker:
    def __init__(self) -> None:
        # numba's settings are ours to choose, so that every machine's code is the same.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("NUMBA_") or name == "NUMBA_BOUNDSCHECK"
        }
        folders = [folder for folder in sys.path if isinstance(folder, str)]  # As `import` does.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "paraeval.runtime.kernels.compiler"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(folders), "OMP_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for us, and a worker ends when its input does.
        )

    def compile(self, symbol: str) -> bytes:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):  # It has died, which its empty answer shows too.
            self._process.stdin.write(f"{symbol}\n".encode())
            self._process.stdin.flush()
        size = int(self._process.stdout.readline() or 0)
        answer = self._process.stdout.read(abs(size))
        if len(answer) == size > 0:
            return answer
        reason = answer.decode() if size < 0 else "the compiler died, perhaps for lack of memory"
        raise ParaEvalError(f"cannot compile {symbol}: {reason}")

    def stop(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()


class _Workers:
    def __init__(self) -> None:
        self._places = threading.Semaphore(worker_count())
        self._idle: dict[threading.Timer, _Worker] = {}
        self._lock = threading.Lock()

    def compile(self, symbol: str) -> bytes:
        with self._places:
            # The latest is likeliest to have compiled the functions that this kernel calls.
            with self._lock:
                worker = self._idle.popitem()[1] if self._idle else _Worker()
            try:
                code = worker.compile(symbol)
            except BaseException:
                worker.stop()
                raise
            self._rest(worker)
            return code

    def _rest(self, worker: _Worker) -> None:
        def stop_if_still_idle() -> None:
            with self._lock:
                if self._idle.pop(timer, None):
                    worker.stop()

        timer = threading.Timer(_IDLE_SECONDS, stop_if_still_idle)
        timer.daemon = True
        with self._lock:
            self._idle[timer] = worker
        timer.start()


@functools.cache
def _workers() -> _Workers:
    return _Workers()


if hasattr(os, "register_at_fork"):
    # A forked child must not talk to its parent's workers.
    os.register_at_fork(after_in_child=_workers.cache_clear)
