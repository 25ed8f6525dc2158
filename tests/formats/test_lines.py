import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.structures import read_aligned

TEXT = "café\n\nform\ffeed and\u2028separator\nlone\rreturn\n"
LINES = ["café", "", "form\ffeed and\u2028separator", "lone\rreturn"]


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.removesuffix("\n"),
        TEXT.replace("\n", "\r\n"),
        "\ufeff" + TEXT,
        gzip.compress(TEXT.encode("utf-8-sig"), mtime=0),
    ],
)
def test_lines_end_at_lf_or_crlf_only(saved, content):
    assert list(read_lines(saved("a.txt", content))) == LINES


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 1), ("utf-16-be", 1)]
)
def test_another_encoding_must_be_named(saved, encoding, line):
    path = saved("a.txt", "one line\ncafé\n".encode(encoding))
    with pytest.raises(InputError, match=f"a.txt, line {line}: .*--encoding"):
        list(read_lines(path))
    assert list(read_lines(path, encoding)) == ["one line", "café"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(gzip.compress(b"text\n" * 99, mtime=0)[:-9], "ended before"), ("a\rb\rc\r", "CR alone")],
)
def test_a_file_that_would_lose_lines_is_refused(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        list(read_lines(saved("a.txt", content)))


@pytest.mark.parametrize("encoding", ["nonsense", "base64", "idna"])
def test_an_unknown_encoding_is_an_input_error(saved, encoding):
    with pytest.raises(InputError, match="--encoding"):
        list(read_lines(saved("a.txt", "text\n"), encoding))


@pytest.mark.parametrize(
    ("left", "right", "rows"),
    [
        ("a\n\nc\n", "x\n\nz\n", [("a", "x"), ("", ""), ("c", "z")]),
        ("a\n\n \n\n", "x", [("a", "x")]),
        ("a\n\n", "x\n\n", [("a", "x")]),
        ("a\n\n\n\n", "x\ny\n", [("a", "x"), ("", "y")]),
    ],
)
def test_a_blank_line_is_a_segment_unless_it_is_surplus(saved, left, right, rows):
    assert list(read_aligned([saved("l", left), saved("r", right)])) == rows


def test_unequal_files_are_refused_with_each_count(saved):
    paths = [saved("l", "a\n"), saved("m", "a\n\nc\n"), saved("r", "x\ny\n")]
    with pytest.raises(InputError, match=r"l has 1, .*m has 3, .*r has 2"):
        list(read_aligned(paths))


@given(st.binary(max_size=40), st.sampled_from([b"", b"\x1f\x8b", b"\x1f\x8b\x08\x00"]))
def test_any_bytes_give_their_text_or_an_input_error(saved, content, start):
    try:
        lines = list(read_lines(saved("a.txt", start + content)))
    except InputError as error:
        assert "a.txt" in str(error)
    else:
        expected = (start + content).decode("utf-8-sig").replace("\r\n", "\n")
        assert "\n".join(lines) == expected.removesuffix("\n")
