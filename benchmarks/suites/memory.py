"""How much a server grows under the largest call of each kind that its memory cap admits."""

import functools
import random
import re
import string
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.servers import running_server
from benchmarks.suites.coreference import linked_mentions
from benchmarks.timing import Figure
from paraeval.service.heap import TRIM_SECONDS
from paraeval_client import Client
from paraeval_client.errors import LimitError
from paraeval_client.results import coreference, entailment, slots, templates
from tools.datasets.files import sentence_pairs

CAP = 64
_FOREIGN = ["Die Fähre legt erst am späten Nachmittag wieder ab."]
_NEEDS = re.compile(r"needs about ([\d,]+) MB")
_DRAW = random.Random(0)

Case = Callable[[Client, int], Any]
"""Makes a call whose size grows with the number."""


@functools.cache
def _real() -> list[str]:
    return sentence_pairs()[1]


def prose(count: int, sentences: int = 1) -> list[str]:
    real = _real()
    return [f"{' '.join(_DRAW.choices(real, k=sentences))} {at}" for at in range(count)]


def digits(count: int, numbers: int = 60) -> list[str]:
    return [",".join(_DRAW.choices(string.digits, k=numbers)) for _ in range(count)]


def words(count: int) -> list[str]:
    return ["".join(_DRAW.choices(string.ascii_lowercase, k=5)) for _ in range(count)]


def chinese(count: int) -> list[str]:
    return ["".join(chr(0x4E00 + _DRAW.randrange(3000)) for _ in range(40)) for _ in range(count)]


def _score(metrics: list[str], texts: Callable[[int], list[str]]) -> Case:
    return lambda c, n: c.score(hypotheses=texts(n), references=texts(n), metrics=metrics)


def _row(metric: str, texts: Callable[[int], list[str]]) -> Case:
    return lambda c, n: c.pairwise(hypotheses=texts(1), references=texts(n), metric=metric)


def _callers(client: Client, count: int) -> None:
    calls = [
        client.score.future(hypotheses=prose(1, 400), references=prose(1, 400))
        for _ in range(count)
    ]
    for call in calls:
        call.result()


def _registered(client: Client, count: int) -> None:
    references = client.register(references=prose(count))
    client.score(hypotheses=prose(1), references=references.take([0]), metrics=[MT])


def _stream(client: Client, count: int) -> None:
    batch = {"hypotheses": prose(1, count), "references": prose(1, count), "metrics": ["chrf"]}
    list(client.stream([batch, batch]))


def _chains(count: int, size: int, mention: Callable[[int], Any]) -> dict[str, Any]:
    chains = [[mention(at + step) for step in range(size)] for at in range(0, 60, size)]
    return {f"d{number}": chains for number in range(count // 60 + 1)}


def _sides(make: Callable[[int], Any]) -> dict[str, Any]:
    return {"key": make(2), "response": make(3), "errors": True}


def _slots(client: Client, count: int) -> None:
    point = [slots.EntryPoint("D", 0, 5, "Q_1")]
    fills = [
        slots.SlotFill("Q_1", "per:title", f"D:{at}-{at + 9}", word, f"D:{at}-{at + 4}")
        for at, word in enumerate(words(count))
    ]
    client.slots(
        queries=[slots.Query("Q", ["per:title"], point)],
        assessments=[slots.Assessment(fill, "W") for fill in fills],
        run=slots.Run(fills),
        errors=True,
    )


def _templates(count: int) -> list[templates.Template]:
    fills = (templates.Fill(word) for word in words(count))
    return [templates.Template(f"m{at // 2}", {"who": [fill]}) for at, fill in enumerate(fills)]


def _anaphora(count: int, step: int) -> dict[str, coreference.AnaphoraDocument]:
    links = [((at + step, at + step), (at, at)) for at in range(0, 200, 4)]
    return {f"d{at}": coreference.AnaphoraDocument(links=links) for at in range(count // 50 + 1)}


def _systems(count: int) -> dict[str, Any]:
    systems = {"a": prose(count), "b": prose(count)}
    return {"systems": systems, "references": prose(count), "metrics": ["bleu"]}


def _correlate(client: Client, count: int, resamples: int = 200) -> None:
    client.correlate(
        human=[_DRAW.random() for _ in range(count)],
        scores={"a": [_DRAW.random() for _ in range(count)]},
        systems=[at % 10 for at in range(count)],
        items=[at // 10 for at in range(count)],
        resamples=resamples,
    )


def _nested(count: int, length: int) -> dict[str, Any]:
    mentions = [coreference.HeadedMention([(at, at + length)], at) for at in range(count // 2 * 2)]
    return {"d": [mentions[at : at + 2] for at in range(0, len(mentions), 2)]}


def _ucd(client: Client, count: int) -> None:
    client.entail_train(
        texts=prose(40),
        hypotheses=prose(40),
        labels=[True, False] * 20,
        recogniser="ucd",
        verbs=[entailment.VerbRelation("win", "opposite-of", "lose")],
        news=prose(count, 10),
    )


def _labels(count: int) -> list[int]:
    return _DRAW.choices([0, 1], k=count)


MT, EN = "paraeval-mt++", ":language=en"
# Each starts at a size that is too large, or for work that is cut into chunks, at many chunks.
# A cap of its own may follow.
CASES: dict[str, tuple[Any, ...]] = {
    "`score`, default metrics, sentences": (
        8_000,
        lambda c, n: c.score(hypotheses=prose(n), references=prose(n)),
    ),
    "`score`, `paraeval-mt++`, digits": (4_000, _score([MT + EN], digits)),
    "`score`, `rougeSU4` and `chrf`, digits": (
        4_000,
        _score(["rougeSU4" + EN, "chrf" + EN], digits),
    ),
    "`score`, `paraeval-mt++`, Chinese": (4_000, _score([MT], chinese)),
    "`score`, `bleu`, single words": (100_000, _score(["bleu" + EN], words)),
    "`score`, `paraeval-mt++`, one long pair": (2_000, _score([MT], lambda n: prose(1, n))),
    "`score`, 24 callers with 9,000 words": (24, _callers),
    "`score`, `faithfulness`, a source of digits": (
        330_000,
        lambda c, n: c.score(
            hypotheses=prose(1), sources=["1,2,3\n" * n], metrics=["faithfulness" + EN]
        ),
    ),
    "`score`, `faithfulness`, a source of prose": (
        12_000,
        lambda c, n: c.score(hypotheses=prose(1), sources=prose(1, n), metrics=["faithfulness"]),
    ),
    "a stream, `chrf`, long pairs": (3_000, _stream),
    "registered references, `paraeval-mt++`": (30_000, _registered),
    "`pairwise`, one row, `paraeval-mt++`": (70_000, _row(MT, prose), 256),
    "`pairwise`, one row, `paraeval-mt++`, Chinese": (30_000, _row(MT + ":language=zh", chinese)),
    "`pairwise`, one row, `chrf`": (40_000, _row("chrf", prose)),
    "`pairwise`, one row, `rougeSU4`, digits": (30_000, _row("rougeSU4" + EN, digits)),
    "`pairwise`, one row, `bleu`, single words": (500_000, _row("bleu" + EN, words)),
    "`mbr`, `chrf`, single words": (
        2_200,
        lambda c, n: c.mbr(hypotheses=words(n), metric="chrf" + EN),
    ),
    "`mbr`, `paraeval-mt++`": (250, lambda c, n: c.mbr(hypotheses=prose(n))),
    "`explain`, `paraeval-mt++`": (
        800,
        lambda c, n: c.explain(hypothesis=prose(1, n)[0], references=prose(1, n)),
    ),
    "`explain`, `faithfulness`": (
        12_000,
        lambda c, n: c.explain(
            hypothesis=prose(1, 9)[0], sources=prose(1, n), metric="faithfulness"
        ),
    ),
    "`compare`": (20_000, lambda c, n: c.compare(**_systems(n))),
    "`analyse`": (4_000, lambda c, n: c.analyse(**_systems(n))),
    "`correlate`, all pairs of rows": (2_000, _correlate),
    "`correlate`, many rows": (80_000, functools.partial(_correlate, resamples=10), 256),
    "`coref`": (
        100_000,
        lambda c, n: c.coref(**_sides(lambda size: _chains(n, size, lambda at: (at, at)))),
    ),
    "`corefud`": (
        50_000,
        lambda c, n: c.corefud(
            **_sides(
                lambda size: _chains(n, size, lambda at: coreference.HeadedMention([(at, at)], at))
            )
        ),
    ),
    "`corefud`, one document": (
        3_000,
        lambda c, n: c.corefud(key=_nested(n, 3), response=_nested(n, 5)),
    ),
    "`coref`, with resamples": (
        100_000,
        lambda c, n: c.coref(
            **_sides(lambda size: _chains(600, size, lambda at: (at, at))), resamples=n
        ),
    ),
    "`entity_discovery`": (
        50_000,
        lambda c, n: c.entity_discovery(
            **dict(zip(("key", "response"), linked_mentions(n, 0.2), strict=True))
        ),
    ),
    "`anaphora`": (50_000, lambda c, n: c.anaphora(**_sides(lambda step: _anaphora(n, step)))),
    "`slots`": (30_000, _slots),
    "`relations`": (100_000, lambda c, n: c.relations(**_sides(lambda _: words(n)))),
    "`templates`": (30_000, lambda c, n: c.templates(**_sides(lambda _: _templates(n)))),
    "`entail_score`": (
        100_000,
        lambda c, n: c.entail_score(
            key=_DRAW.choices(["YES", "NO"], k=n), response=["YES"] * n, errors=True
        ),
    ),
    "`entail_predict`": (
        3_000,
        lambda c, n: c.entail_predict(texts=prose(n), hypotheses=prose(n), evidence=True),
    ),
    "`entail_train`": (
        3_000,
        lambda c, n: c.entail_train(
            texts=prose(n), hypotheses=prose(n), labels=list(map(bool, _labels(n)))
        ),
    ),
    "`entail_train`, `ucd`": (240, _ucd),
    "`redundancy`": (300, lambda c, n: c.redundancy(documents=["The plant was bombed."] * n)),
    "`redundancy`, within documents": (
        4_000,
        lambda c, n: c.redundancy(documents=prose(n, 3), scope="within"),
    ),
}


def figures() -> Iterator[Figure]:
    return (growth(name, *case) for name, case in CASES.items())


def growth(name: str, size: int, case: Case, cap: int = CAP) -> Figure:
    """Each case has a new server, since memory that another call has freed would hide growth."""
    with running_server("--max-memory-mb", cap, "--threads", 2) as server:
        client, process = Client(server.address, timeout=300), Path(f"/proc/{server.process.pid}")
        # Tables, the model of languages and imports are not the call's.
        client.score(hypotheses=_FOREIGN, references=_FOREIGN, metrics=["bleu"])
        case(client, min(size // 8, 40))
        time.sleep(TRIM_SECONDS + 0.2)
        (process / "clear_refs").write_text("5")  # Forgets the peak so far.
        before = _megabytes(process)
        size = _largest_admitted(functools.partial(case, client), size, cap)
        after = _megabytes(process)
    # Mapped tables are shared, and the system can drop their pages.
    grown = after["VmHWM"] - before["VmRSS"] - (after["RssFile"] - before["RssFile"])
    measured = f"grows by {grown:.0f} MB, {grown / cap:.2f} × a cap of {cap}"
    return Figure(f"{name}, size {size:,}", measured, "1.25 ×", grown <= 1.25 * cap)


def _largest_admitted(call: Callable[[int], Any], size: int, cap: int) -> int:
    """A refusal says what the call needs, and so how far to shrink it."""
    while True:
        try:
            call(size)
            return size
        except LimitError as error:
            if not (needs := _NEEDS.search(str(error))):
                raise
            size = int(size * max(0.5, 0.98 * cap / int(needs[1].replace(",", ""))))


def _megabytes(process: Path) -> dict[str, float]:
    fields = re.findall(r"(\w+):\s+(\d+) kB", (process / "status").read_text())
    return {name: int(kilobytes) / 1024 for name, kilobytes in fields}
