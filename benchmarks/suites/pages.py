"""The page of systems: its size, the time to write it, and how soon it responds in Chromium."""

import contextlib
import io
import json
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import Figure
from paraeval.cli.main import main
from tools.datasets.files import read_judgments

NEWS = "wmt20-news-mqm-zhen"
SYSTEMS, SEGMENTS = 15, 2000
METRICS = ("paraeval-mt++", "bleu", "chrf")
MOST_MEGABYTES = 15
MOST_MILLISECONDS = 200
"""Up to this, a response feels immediate."""

CHANGES = [
    *(("q", typed) for typed in ("g", "go", "gov", "government", "")),
    *(("b", f"system {number}") for number in (3, 8, 12)),
    *(("metric", name) for name in METRICS[1:]),
    *(("order", name) for name in ("lowest", "largest", "given")),
    *(("problem", name) for name in ("any", "none", "number")),
]
# A change lasts until the end of the frame that shows it.
_CHANGE = """async ([name, value]) => {
  const start = performance.now(), control = document.querySelector(`[name=${name}]`);
  Object.assign(control, { value }).dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (control.value !== value) throw new Error(`the page has no ${name} ${value}`);
  return performance.now() - start;
}"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        data, page = Path(name) / "rows.jsonl", Path(name) / "page.html"
        _write_rows(data, 20)
        _compare_seconds("--data", data, "--html", page)  # Loads the code and the kernels.
        for segments in (SEGMENTS, 10 * SEGMENTS):
            _write_rows(data, segments)
            work = f"{SYSTEMS} systems × {segments:,} segments"
            bare = _compare_seconds("--data", data)
            whole = _compare_seconds("--data", data, "--html", page)
            measured = f"{whole:.0f} s, against {bare:.0f} s without the page"
            yield Figure(f"`compare --html`, {work}, CPU time", measured)
            yield from _in_use(browser, page, work)


def _write_rows(path: Path, segments: int) -> None:
    """The set has ten systems and 2,000 segments. Further ones are copies that lose some words."""
    items: dict[str, list[dict]] = {}
    for row in read_judgments(NEWS):
        items.setdefault(row["item"], []).append(row)
    real, draw = list(items.values()), random.Random(0)
    with path.open("w") as file:
        for item in range(segments):
            rows = sorted(real[item % len(real)], key=lambda row: row["system"])
            shared = {"source": rows[0]["source"], "references": max(r["references"] for r in rows)}
            for system in range(SYSTEMS):
                words = rows[system % len(rows)]["hypothesis"].split()
                if system >= len(rows) or item >= len(real):
                    words = [word for word in words if draw.random() > 0.05]
                row = {"system": f"system {system}", "item": item, "hypothesis": " ".join(words)}
                print(json.dumps(row | shared), file=file)


def _compare_seconds(*flags: object) -> float:
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        if main(["compare", "-m", *METRICS, *map(str, flags)]):
            raise AssertionError("paraeval compare failed")
    return time.process_time() - start


def _in_use(browser: Browser, path: Path, work: str) -> Iterator[Figure]:
    """CPU time is that of the page's own thread, which other jobs on the machine hardly move."""
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_time() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.goto(path.as_uri())
    page.wait_for_selector("article")
    opening = f"{page.evaluate('performance.now()'):,.0f} ms, with {cpu_time():,.0f} ms of CPU"
    megabytes = path.stat().st_size / 1e6
    measured = f"{megabytes:.1f} MB, with {page.inner_text('#count b')}"
    yield Figure(
        f"size, {work}", measured, f"under {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES
    )
    yield Figure(f"opening, {work}", opening)
    page.evaluate("document.querySelector('#segments').scrollIntoView()")
    times: dict[str, list[float]] = {"wall": [], "CPU": []}
    for change in CHANGES:
        before = cpu_time()
        times["wall"].append(page.evaluate(_CHANGE, change))
        times["CPU"].append(cpu_time() - before)
    for clock, own in times.items():
        yield Figure(
            f"a new search, system, metric, order or filter, {work}, {clock} time",
            f"median {statistics.median(own):.0f} ms, at most {max(own):.0f} ms",
            f"under {MOST_MILLISECONDS} ms",
            max(own) < MOST_MILLISECONDS,
        )
    page.close()
