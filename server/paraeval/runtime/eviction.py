"""Removing entries from the cache, so that old ones do not pile up."""

import os
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 30 * 24 * 3600
KEPT_VERSIONS = 3
"""Of one entry, since environments with different releases may share a cache."""
# The user chooses the cache's folder, and may keep other things in it.
_OURS = re.compile(r"[0-9a-f]{24}|(?P<stem>.+)-[0-9a-f]{16}|\.(draft|damaged)-[\w-]+")


def mark_used(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def evict_beside(entry: Path) -> None:
    """Remove a new entry's neighbours that are long unused, and its own oldest versions."""
    with suppress(OSError):  # Another job may be doing the same.
        ours = [each for each in entry.parent.iterdir() if _OURS.fullmatch(each.name)]
        used = {each: _last_use(each) for each in ours if each.is_dir() and each != entry}
        versions = [each for each in used if _stem(each) == _stem(entry)]
        surplus = sorted(versions, key=used.__getitem__, reverse=True)[KEPT_VERSIONS - 1 :]
        for each, when in used.items():
            if each in surplus or when < time.time() - KEPT_SECONDS:
                discard(each)


def discard(folder: Path) -> None:
    """Move a folder away in one step, so that no other job finds it half removed."""
    with suppress(OSError):
        if folder.exists():
            with tempfile.TemporaryDirectory(prefix=".damaged-", dir=folder.parent) as scratch:
                folder.rename(Path(scratch) / folder.name)


def _last_use(entry: Path) -> float:
    status = entry.stat()
    return max(status.st_mtime, status.st_atime)  # Those who cannot write leave only the second.


def _stem(entry: Path) -> str:
    found = _OURS.fullmatch(entry.name)
    return (found and found["stem"]) or entry.name
