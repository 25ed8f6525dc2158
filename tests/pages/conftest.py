"""The pages are opened from their files, offline, in a real Chromium."""

import json
import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

from paraeval.cli.main import main

PEOPLE = ["The minister", "Our teacher", "A farmer", "The doctor", "My neighbour"]
DEEDS = ["bought", "showed", "sold", "needed", "repaired", "found"]
THINGS = ["cars", "houses", "tables", "boats", "engines"]
PLACES = ["near the river", "at the market", "before the storm", "in the old harbour last winter"]
REWORDINGS = {"bought": "purchased", "needed": "required", "cars": "automobiles", "near": "by"}


def rows_of_a_study(segments=130):
    """Four systems, from one that nearly copies the reference to one with planted problems."""
    draw = random.Random(0)
    for item in range(1, segments + 1):
        person, deed, thing, place = map(draw.choice, (PEOPLE, DEEDS, THINGS, PLACES))
        reference = f"{person} {deed} {item + 20} {thing} {place}."
        reworded = " ".join(REWORDINGS.get(word, word) for word in reference.split())
        faulty = reference.replace(str(item + 20), "7") if item % 4 == 0 else reference
        outputs = {
            "plain": reworded.replace(thing, "goods").replace(person, "Someone"),
            "best": reference if item % 9 else reworded.replace(person, "One"),
            "second": reworded.replace(place, "there") if item % 3 == 0 else reworded,
            "faulty": "" if item % 10 == 0 else faulty.replace("the ", ""),
        }
        for system, text in outputs.items():
            yield {
                "system": system,
                "item": f"s{item}",
                "hypothesis": text,
                "references": [reference],
                "source": f"Hier steht der Satz mit der Nummer {item + 20}.",
                "domain": "news" if item % 5 else "talk",
                "adequacy": len(set(text.split()) & set(reference.split())) + draw.random(),
            }


@pytest.fixture(scope="session")
def write_rows(tmp_path_factory):
    def write(rows):
        path = tmp_path_factory.mktemp("rows") / "rows.jsonl"
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        return path

    return write


@pytest.fixture(scope="session")
def rows():
    return list(rows_of_a_study())


@pytest.fixture(scope="session")
def data(write_rows, rows):
    return write_rows(rows)


@pytest.fixture(scope="session")
def write_page(tmp_path_factory):
    """Run a command with --html, once for each command line, and return the page's path."""
    written = {}

    def write(*words):
        if words not in written:
            path = tmp_path_factory.mktemp("page") / "page.html"
            assert main([*map(str, words), "--html", str(path)]) == 0
            written[words] = path
        return written[words]

    return write


# Playwright keeps an event loop running, so it must stop before other modules' tests begin.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
        launched = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield launched.new_context(offline=True)


@pytest.fixture
def visit(browser):
    """Open a page. Any test fails if a page has an error, opens a dialog or loads something."""
    faults = []

    def open_page(path, width=1280, state=""):
        page = browser.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(path.as_uri()) or faults.append(sent))
        page.goto(path.as_uri() + (state and f"#{state}"))
        page.wait_for_selector("body:not([aria-busy])")
        return page

    yield open_page
    for page in browser.pages:
        page.close()
    assert not faults
