"""DuckDB, held to a memory limit and spilling into the work folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from paraeval.runtime.parallel import usable_cores
from paraeval_client.errors import ParaEvalError

_MEMORY = "3GB"
_MOST_THREADS = 8  # Each thread needs its own share of the memory.


@contextmanager
def connect(folder: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    database = duckdb.connect(
        config={
            "memory_limit": _MEMORY,
            "threads": min(usable_cores(), _MOST_THREADS),
            "temp_directory": str(folder / "spill"),
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
    )
    try:
        with database:
            database.execute("SET enable_progress_bar = false")  # It would draw on stdout.
            yield database
    except duckdb.IOException as error:
        raise ParaEvalError(str(error)) from None
    except RuntimeError as error:
        # DuckDB turns Ctrl-C into an error of its own.
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise
