import contextlib
import io
from typing import NamedTuple

import pytest
from hypothesis import settings

import paraeval
from paraeval.cli.main import main

pytest_plugins = ["tests.servers"]

# The first example of a property may fill the cache, so no deadline can hold.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(params=["in-process", "client"])
def scorer(request):
    return paraeval if request.param == "in-process" else request.getfixturevalue("client")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PARAEVAL_SERVER", raising=False)
    return lambda name, lines: (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")


@pytest.fixture
def cli():
    """Run a `paraeval` command line in this process."""

    def run(*words):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                code = main([str(word) for word in words])
            except SystemExit as stop:
                code = stop.code
        return Run(code, out.getvalue(), err.getvalue())

    return run
