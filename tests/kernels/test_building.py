"""A build compiles what has changed, for any platform, and nothing stale ever runs."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

pytest.importorskip("numba", reason="`make test` installs the compiler")

from paraeval.runtime.kernels import EXTENSION

ROOT = Path(__file__).parents[2]
SOURCE = """
from typing import NamedTuple
import numpy as np
from paraeval.runtime.kernels import kernel, leaf_kernel

STEP, TABLE = 1, np.arange(2000)

class Pair(NamedTuple):
    left: int
    right: int

@leaf_kernel
def stepped(pair: Pair) -> int:
    return pair.left + STEP + TABLE[1000]

@kernel
def first(pair: Pair) -> int:
    return stepped(pair) * 2

@kernel
def second(number: float) -> float:
    return np.log(number)
"""
BUILD = """
from pathlib import Path
from tools.kernels.building import SUFFIX, Build, build_extension
from tools.kernels.platforms import Platform, this_platform
build_extension(["sample"], Path("_compiled" + SUFFIX), Build(Path("objects"), {}, False, True))
"""
CALL = f"""
import sys, _compiled, sample
sys.modules["{EXTENSION}"] = _compiled
print(sample.second(1.0), flush=True)
print(sample.first((1, 2)))
"""
EDITS = {
    "its own code": ("* 2", "* 3", 3006),
    "a callee": ("+ STEP", "- STEP", 2000),
    "a constant": ("= 1, np", "= 2, np", 2006),
    "the middle of a long array": ("np.arange(2000)", "np.arange(2000); TABLE[1000] = 0", 4),
    "the order of fields": ("left: int\n    right", "right: int\n    left", 2006),
}


def run(folder, program, **environment):
    path = os.pathsep.join(map(str, [folder, ROOT]))
    variables = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"} | environment
    command = [sys.executable, "-c", program]
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)


def build(folder, source=SOURCE, target="this_platform()", **environment):
    (folder / "sample.py").write_text(source)
    return run(folder, BUILD.format(target), **environment)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "sitecustomize.py").write_text("print('a line of its own')")
    done = build(folder, NUMBA_DISABLE_JIT="1")
    assert done.returncode == 0, done.stderr
    (folder / "sitecustomize.py").unlink()
    return folder


@pytest.fixture
def built(original, tmp_path):
    return shutil.copytree(original, tmp_path / "built")


@pytest.mark.parametrize("edit", EDITS)
def test_a_changed_kernel_refuses_to_run_and_no_other_does(built, edit):
    old, new, _ = EDITS[edit]
    (built / "sample.py").write_text(SOURCE.replace(old, new))
    done = run(built, CALL)
    assert done.stdout == "0.0\n"
    assert "sample:first has changed since it was built; run `make kernels`" in done.stderr


@pytest.mark.parametrize("edit", ["a callee", "the order of fields"])
def test_only_the_changed_kernel_is_compiled_again(built, edit):
    old, new, expected = EDITS[edit]
    assert "Compiling 1 kernel" in build(built, SOURCE.replace(old, new)).stderr
    assert run(built, CALL).stdout == f"0.0\n{expected}\n"
    assert len(list(built.rglob("*.o"))) == 2


def test_comments_and_other_code_compile_nothing(built):
    done = build(built, "# A comment.\nUNUSED = 3\n" + SOURCE)
    assert (done.returncode, done.stderr) == (0, "")
    assert run(built, CALL).stdout == "0.0\n2004\n"


def test_a_kernel_that_is_new_since_the_build_says_so(built):
    (built / "sample.py").write_text(SOURCE.replace("def first", "def third") + "first = third")
    assert "sample:third has not been built" in run(built, CALL).stderr


@pytest.mark.parametrize(
    ("body", "reason"),
    [("number.no_such_attribute", "no_such_attribute"), ("len([number])", "only numba has")],
)
def test_a_kernel_that_does_not_compile_says_why_and_spoils_no_build(built, body, reason):
    done = build(built, SOURCE.replace("np.log(number)", body))
    assert done.returncode and re.search(f"(?s)sample:second does not.*{reason}", done.stderr)
    (built / "sample.py").write_text(SOURCE)
    assert run(built, CALL).stdout == "0.0\n2004\n"


@pytest.mark.parametrize(
    ("target", "place", "header"),
    [
        (("aarch64", "linux"), 18, (183).to_bytes(2, "little")),  # ELF's EM_AARCH64.
        (("aarch64", "darwin"), 0, bytes.fromhex("cffaedfe0c000001")),  # MH_MAGIC_64, ARM64.
    ],
)
def test_it_links_for_other_platforms(tmp_path, target, place, header):
    done = build(tmp_path, target=f"Platform{target}")
    assert done.returncode == 0, done.stderr
    linked = next(tmp_path.glob("_compiled*")).read_bytes()
    assert linked[place:].startswith(header) and b"PyInit__compiled" in linked


def test_the_suite_has_bounds_checks_exactly_when_it_asks_for_them():
    has_checks = b"IndexError:index is out" in Path(import_module(EXTENSION).__file__).read_bytes()
    assert has_checks == (os.environ.get("PARAEVAL_BOUNDS_CHECKS") == "1")


def test_scoring_needs_no_compiler(tmp_path):
    program = (
        "import sys, paraeval; paraeval.score(hypotheses=['a b'], references=['a b'])"
        "; assert not {'numba', 'llvmlite', 'scipy'} & sys.modules.keys()"
    )
    done = run(tmp_path, program)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("objdump"), reason="needs x86 and objdump"
)
def test_no_kernel_needs_a_newer_processor_than_numpy_does():
    command = ["objdump", "-d", "--no-show-raw-insn", import_module(EXTENSION).__file__]
    listing = subprocess.check_output(command)
    instructions = set(re.findall(r":\t(\w+)", listing.decode()))
    assert "popcnt" in instructions
    newer = re.compile(r"v\w+|lzcnt|andn|bextr|bls\w+|bzhi|pdep|pext|(mul|ror|sar|shl|shr)x|movbe")
    assert not list(filter(newer.fullmatch, instructions))
