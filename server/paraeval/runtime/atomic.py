"""Files and folders that appear whole or not at all."""

import errno
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paraeval_client.errors import ParaEvalError

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


@contextmanager
def writing(target: object) -> Iterator[None]:
    """A full disk is no fault of the input, and the system's error names no file."""
    try:
        yield
    except OSError as error:
        if error.errno not in _DISK_FAULTS:
            raise
        raise ParaEvalError(f"cannot write {target}: {error.strerror}") from None


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yield a path to fill with a file or a folder, which then takes `target`'s place.

    Folders are named after their content, so one that another process finished first is kept.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=_prefix(target), dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        yield draft
        try:
            draft.replace(target)
        except OSError:
            if not (draft.is_dir() and target.is_dir()):
                raise


def remove_drafts(target: Path) -> None:
    """Remove what a killed process left. The caller must know that nobody is drafting `target`."""
    for scratch in target.parent.glob(f"{_prefix(target)}*"):
        shutil.rmtree(scratch, ignore_errors=True)


def _prefix(target: Path) -> str:
    return f".draft-{zlib.crc32(os.fsencode(target.name)):08x}-"
