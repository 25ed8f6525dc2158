"""Public data sets that are read in place, from `../shared/data` or `PARAEVAL_DATA`."""

import pytest

from tools.datasets.files import DATA, read_judgments


def shared(relative):
    """Return the path of a shared file or folder, or skip the test."""
    if not (DATA / relative).exists():
        pytest.skip(f"the shared data set {relative} is absent", allow_module_level=True)
    return DATA / relative


def judgments(name):
    shared(f"judgments/{name}.jsonl.gz")
    return read_judgments(name)
