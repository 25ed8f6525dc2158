"""The manual's examples run, and print what the manual says that they print.

An example is a `bash` or `python` block. A page's examples run in order, in a folder that holds a
copy of `examples/`, and its Python examples share their variables. `127.0.0.1:50051` stands for a
server that the tests start. An example is left out if `<!-- not run: REASON -->` precedes it.
One that follows `<!-- neural -->` needs a model, and runs only among the tests marked `torch`.

A `text` block is the whole standard output of the nearest example above it, trailing spaces aside.
In it, a line of `...` stands for any number of lines, and `...` within a line for any characters.
The output of an example that is left out is not checked.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "client" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEURAL = "neural"
BLOCK = re.compile(
    rf"(?:<!-- (not run: [^\n]+|{NEURAL}) -->\n+)?^```(bash|python|text)\n(.*?)^```", re.M | re.S
)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
HEADING = re.compile(r"^#+ (.+)$", re.M)
DEFAULT_ADDRESS = "127.0.0.1:50051"
SHELL = "__import__('subprocess').run(['bash', '-eo', 'pipefail', '-c', {!r}], check=True)"
END_OF_OUTPUT = "\x1e"


class Example(NamedTuple):
    language: str
    code: str
    runs: bool
    shown: list[str]


def examples_to_run(markdown, has_models=False):
    examples = []
    for mark, language, body in BLOCK.findall(markdown):
        if language == "text":
            assert examples, f"No example prints this:\n{body}"
            examples[-1].shown.append(body)
        else:
            runs = not mark or (has_models and mark == NEURAL)
            examples.append(Example(language, body, runs, shown=[]))
    return [example for example in examples if example.runs]


def run(script, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, script],
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "120", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def outputs_of(examples, folder, address=DEFAULT_ADDRESS):
    steps = [
        SHELL.format(example.code) if example.language == "bash" else example.code
        for example in examples
    ]
    script = f"\nprint(end={END_OF_OUTPUT!r}, flush=True)\n".join(steps)
    (folder / "page.py").write_text(script.replace(DEFAULT_ADDRESS, address), "utf-8")
    # Signatures on some versions of Python name its version of Unicode.
    return re.sub(r"\|unicode:[\d.]+", "", run("page.py", folder)).split(END_OF_OUTPUT)


def line_pattern(line):
    if line.strip() == "...":
        return r"(?:.*\n)*"
    return ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"


def agrees(shown, printed):
    pattern = "".join(map(line_pattern, shown.splitlines()))
    return re.fullmatch(pattern, printed.rstrip() + "\n") is not None


def wrong_outputs(examples, outputs):
    return [
        f"The example\n{example.code}is shown to print\n{shown}but prints\n{printed}"
        for example, printed in zip(examples, outputs, strict=True)
        for shown in example.shown
        if not agrees(shown, printed)
    ]


def page_name(page):
    return str(page.relative_to(ROOT))


def runs_of(page):
    markdown, name = page.read_text("utf-8"), page_name(page)
    plain, with_models = examples_to_run(markdown), examples_to_run(markdown, has_models=True)
    if plain:
        yield pytest.param(plain, id=name)
    if with_models != plain:
        yield pytest.param(with_models, id=f"{name}-{NEURAL}", marks=pytest.mark.torch)


@pytest.mark.parametrize("examples", [each for page in PAGES for each in runs_of(page)])
def test_examples_print_what_the_page_shows(examples, tmp_path, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    address = DEFAULT_ADDRESS
    if any(DEFAULT_ADDRESS in example.code for example in examples):
        address = request.getfixturevalue("server_address")
    if wrong := wrong_outputs(examples, outputs_of(examples, tmp_path, address)):
        pytest.fail("\n".join(wrong), pytrace=False)


@pytest.mark.parametrize(
    ("language", "code"),
    [("python", "print('0.25\\nb\\nc')"), ("bash", "printf '0.25\\nb\\nc\\n'")],
)
@pytest.mark.parametrize(
    ("shown", "is_right"),
    [
        ("0.25\nb\nc", True),
        ("0.25\n...", True),
        ("...\nb\n...", True),
        ("0.2...\nb\nc", True),
        ("0.2...\nc", False),
        ("0.26\nb\nc", False),
        ("0.2\n...", False),
        ("0.25\nb", False),
        ("b\nc", False),
        ("c\n...\nb", False),
        ("earlier\n0.25\nb\nc", False),
    ],
)
def test_a_wrong_printed_output_is_found(language, code, shown, is_right, tmp_path):
    examples = examples_to_run(
        f"```python\nprint('earlier')\n```\n```{language}\n{code}\n```\n```text\n{shown}\n```\n"
    )
    assert (wrong_outputs(examples, outputs_of(examples, tmp_path)) == []) == is_right


def anchors(page):
    headings = HEADING.findall(page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=page_name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_code_names_only_pages_that_exist():
    folders = "benchmarks", "client", "examples", "proto", "server", "tests", "tools"
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    for file in [*files, ROOT / "Makefile", ROOT / "client" / "README.md"]:
        for name in re.findall(r"\bdocs/[\w-]+\.md", file.read_text("utf-8")):
            assert (ROOT / name).exists(), f"{file} names {name}"


def test_the_demo_credits_a_paraphrase_that_bleu_misses(tmp_path):
    shown = run(ROOT / "examples" / "demo.py", tmp_path)
    assert "credit for 'plant' against 'factory'" in shown
    assert "BLEU 0.00 of 100" in shown
