"""The work folder: finished stages, which a second run reuses, and what each one cost."""

import fcntl
import hashlib
import json
import resource
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from paraeval import __version__
from paraeval.runtime.atomic import drafting, remove_drafts

_LOG = "stages.jsonl"
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Workspace:
    folder: Path
    tell: Callable[[str], None]

    @contextmanager
    def building(self, table: Path) -> Iterator[None]:
        """Remove what killed builds left unfinished, unless another is running in this folder."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / _LOG).open("a+b") as lock:
            with suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                remove_drafts(table)
                for draft in self.folder.glob(".draft-*"):
                    shutil.rmtree(draft, ignore_errors=True)
            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(lock, fcntl.LOCK_SH)
            yield

    def stage(self, name: str, label: str, inputs: object, fill: Callable[[Path], None]) -> Path:
        """Return the folder that `fill` made for these inputs, running it only if there is none."""
        key = hashlib.sha256(json.dumps([__version__, inputs]).encode()).hexdigest()[:16]
        done = self.folder / f"{name}-{key}"
        if done.is_dir():
            self.tell(f"{name} {label}: kept from an earlier run")
            return done
        with self.measured(name, label), drafting(done) as draft:
            draft.mkdir()
            fill(draft)
        return done

    @contextmanager
    def measured(self, name: str, label: str) -> Iterator[None]:
        """Log a stage's times, and the peak memory so far, to `stages.jsonl`."""
        self.tell(f"{name} {label}")
        self.folder.mkdir(parents=True, exist_ok=True)
        wall, (cpu, _) = time.perf_counter(), _usage()
        yield
        cpu_after, peak = _usage()
        cost = {
            "stage": name,
            "label": label,
            "wall_seconds": round(time.perf_counter() - wall, 2),
            "cpu_seconds": round(cpu_after - cpu, 2),
            "peak_megabytes": round(peak / 1e6),
        }
        with (self.folder / _LOG).open("a", encoding="utf-8") as log:
            print(json.dumps(cost), file=log)


def _usage() -> tuple[float, int]:
    """CPU seconds and peak bytes of this process together with the aligner."""
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return (
        sum(usage.ru_utime + usage.ru_stime for usage in both),
        sum(usage.ru_maxrss for usage in both) * _RSS_UNIT,
    )
