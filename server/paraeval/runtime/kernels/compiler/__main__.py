"""Answers the requests of `paraeval.runtime.kernels.workers`."""

import gc
import os
import queue
import sys
import threading
import traceback
from importlib import import_module

from paraeval.runtime.kernels.entries import ENTRIES


def _read_requests(requests: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line.strip())
    os._exit(0)  # The parent has gone, perhaps in the middle of a kernel.


def _compile(symbol: str) -> bytes:
    from paraeval.runtime.kernels.compiler.linking import object_code

    name = symbol.rpartition(":")[0]
    import_module(name.partition(":")[0])
    if ENTRIES[name].symbol != symbol:
        raise RuntimeError("its source has changed since this program started; start it again")
    return object_code(ENTRIES[name].function, symbol)


def _serve() -> None:
    gc.disable()  # Collecting as it goes would take a quarter of the time.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=[requests], daemon=True).start()
    while symbol := requests.get():
        try:
            answer, sign = _compile(symbol), 1
        except Exception as error:
            answer, sign = "".join(traceback.format_exception_only(error)).encode(), -1
        answers.write(b"%d\n%b" % (sign * len(answer), answer))
        answers.flush()
        gc.collect(0)


_serve()
