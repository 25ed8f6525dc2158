"""Whether reading a structured file takes time in proportion to its size."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import Figure, best_time
from paraeval.formats.records import read_records
from paraeval.formats.segments import HYPOTHESIS, SOURCE
from paraeval.formats.text_files import open_text
from paraeval.formats.wmt import read_wmt
from paraeval.scorers.coreference.reading import read_coreference
from paraeval.scorers.slots.relation_reading import read_fills, read_labels
from paraeval.scorers.slots.tags import tagged_spans

ITEMS = 1_000
_TEXT = "The ferry leaves at noon."
_PAIR = f"<source>{_TEXT}</source><target>{_TEXT}</target>"
_TUV = '<tuv xml:lang="{}"><seg>@</seg></tuv>'


def _units(path: Path) -> Any:
    return read_wmt(open_text(path, "utf-8"))


def _records(path: Path) -> Any:
    return [record.text(SOURCE.name) for record in read_records(path, [HYPOTHESIS, SOURCE])]


def _tags(path: Path) -> Any:
    [sentences] = read_labels(path, [], "utf-8")[1]
    return tagged_spans({"key": [tags.split() for tags in sentences]})


def _line(**fields: Any) -> str:
    return json.dumps(fields) + "\n"


_SCORED = _line(src=_TEXT, mt=_TEXT, COMET=1)
_MAVERICK = _line(tokens=["a"], clusters_token_offsets=[[[0, 0]]])
_FASTCOREF = _line(text=_TEXT, clusters=[[[0, 9]]], clusters_strings=[["The ferry"]])
# A reader, and a file's start, repeated part and end. @ stands for the part's number.
FILES: dict[str, tuple[Callable[[Path], Any], str, str, str]] = {
    "SRT": (_units, "", f"@\n00:00:01,000 --> 00:00:02,000\n<i>{_TEXT}</i>\n\n", ""),
    "SRT, one cue": (_units, "1\n00:00:01,000 --> 00:00:02,000\n" * 30, "<font {\\ 1 < @\n", ""),
    "WebVTT": (_units, "WEBVTT\n\n", f"00:01.000 --> 00:02.000\n<v Ann>{_TEXT}\n\n", ""),
    "XLIFF 1.2": (
        _units,
        "<xliff><file><body>",
        f'<trans-unit id="@">{_PAIR}</trans-unit>',
        "</body></file></xliff>",
    ),
    "XLIFF 2, one unit": (
        _units,
        '<xliff><file><unit id="1">',
        f"<segment>{_PAIR}</segment>",
        "</unit></file></xliff>",
    ),
    "TMX": (
        _units,
        '<tmx><header srclang="de"/><body>',
        f"<tu>{_TUV.format('de')}{_TUV.format('en')}</tu>",
        "</body></tmx>",
    ),
    "PO": (_units, "", f'#: a.c:@\nmsgid "@"\nmsgstr "{_TEXT}"\n\n', ""),
    "PO, one message": (_units, 'msgid "a"\nmsgstr ""\n', f'"{_TEXT}"\n', ""),
    "COMET's JSON": (_records, '{\n"a": [', _SCORED + ",", _SCORED + "]}"),
    "Passages": (_records, "", _line(claim=_TEXT, contexts=[_TEXT] * 5), ""),
    "Maverick": (read_coreference, "", _MAVERICK, ""),
    "fastcoref": (read_coreference, "", _FASTCOREF, ""),
    "BIO tags": (_tags, "", "Ann B-PER\nLee I-PER\nleft O\n\n", ""),
    "DocRED": (read_fills, "", _line(title="@", labels=[{"h": 0, "t": 1, "r": "P17"}]), ""),
}


def figures() -> Iterator[Figure]:
    for name, parts in FILES.items():
        small, large = (_seconds(count, *parts) for count in (ITEMS, 10 * ITEMS))
        measured = f"{large / small:.1f} × the time ({large * 1e3:,.0f} ms)"
        yield Figure(f"{name}, ten times the input", measured, "15 ×", large < 15 * small)


def _seconds(count: int, read: Callable[[Path], Any], start: str, part: str, end: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file.json" if read is read_fills else "file")
        path.write_text(start + "".join(part.replace("@", str(at)) for at in range(count)) + end)
        return best_time(lambda: read(path), repeats=3)[0]
