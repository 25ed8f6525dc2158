"""The cues of SRT and WebVTT files, through webvtt-py."""

import html
import re
from collections.abc import Iterator
from itertools import dropwhile

from paraeval.formats.text_files import Format, TextFile
from paraeval.formats.units import Unit, numbering_repeats
from paraeval_client.errors import InputError

_TIMING = re.compile(r"\s*-?\d+:\d[\d:.,]*\s*-+\s?>")
"""Looser than the formats, to notice a damaged cue."""
# Players of SRT know a few tags and SubStation's overrides, and show any other `<` as it is.
_SRT_MARKUP = re.compile(r"</?(?:[bisu]|font\b[^<>]*)>|\{\\[^{}]*\}", re.IGNORECASE)
_RUBY_TEXT = re.compile(r"<rt>[^<]*")
_SPACES = re.compile(r"[ \t\n]+")


def read_cues(file: TextFile) -> Iterator[Unit]:
    return numbering_repeats(_cues(file))


def _cues(file: TextFile) -> Iterator[Unit]:
    try:
        from webvtt import WebVTT, errors
    except ImportError:
        raise InputError(
            f"{file.path}: {file.format.value} needs `pip install 'paraeval[subtitles]'`"
        ) from None
    lines, is_srt = [line.strip() for line in file.held_lines()], file.format is Format.SRT
    timings = [number for number, line in enumerate(lines, 1) if _TIMING.match(line)]
    given = []
    for line in dropwhile(lambda line: not line, lines):
        # The library would drop an SRT cue with no text, and that is an empty segment.
        given += [line, "<i>"] if _TIMING.match(line) else [_RUBY_TEXT.sub("", line)]
    try:
        cues = WebVTT.from_buffer(given, "srt" if is_srt else "vtt").captions
    except (errors.MalformedFileError, errors.MalformedCaptionError):
        cues = []
    if len(cues) != len(timings) or not cues:
        raise InputError(
            f"{file.path}: {len(cues)} of {len(timings)} cues are valid {file.format.value}; "
            + (
                "each starts with its number, and then a line as `00:00:01,000 --> 00:00:02,500`"
                if is_srt
                else "each follows a blank line, and has a line as `00:01.000 --> 00:02.500`"
            )
        )
    for number, cue in zip(timings, cues, strict=True):
        text = _SRT_MARKUP.sub("", cue.raw_text) if is_srt else cue.text
        text = _SPACES.sub(" ", html.unescape(text)).strip()
        yield Unit(f"{file.path}, line {number}", f"the cue {cue.start} --> {cue.end}", text)
