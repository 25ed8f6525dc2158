"""Keeping a long-lived process's memory from creeping up to the sum of its threads' peaks.

glibc gives threads up to eight heaps for each core, and each heap keeps what it has freed.
"""

import ctypes
import platform
import threading
import time

from paraeval.runtime.parallel import usable_cores

TRIM_SECONDS = 2
_M_ARENA_MAX = -8


def keep_heap_small() -> None:
    """Call before other threads start."""
    if platform.libc_ver()[0] != "glibc":
        return
    library = ctypes.CDLL(None)
    library.mallopt(_M_ARENA_MAX, usable_cores())
    threading.Thread(target=_trim_for_ever, args=[library], name="trim", daemon=True).start()


def _trim_for_ever(library: ctypes.CDLL) -> None:
    while True:
        time.sleep(TRIM_SECONDS)
        library.malloc_trim(0)
