"""Tests of eight bytes at once agree with tests of each byte."""

import numpy as np
import pytest

from paraeval.text import octets

_rng = np.random.default_rng(0)
SAMPLES = [bytes([byte] * 8) for byte in range(256)] + [_rng.bytes(8) for _ in range(200)]


def marked(marks):
    return [byte == 0x80 for byte in int(marks).to_bytes(8, "little")]


def read(sample):
    return np.uint64(int.from_bytes(sample, "little"))


@pytest.mark.parametrize("least", [1, 0x30, 0x7F, 0x80, 0xCC, 0xFF])
def test_at_least(least):
    for sample in SAMPLES:
        assert marked(octets.at_least(read(sample), least)) == [byte >= least for byte in sample]


def test_letters_are_ascii():
    for sample in SAMPLES:
        expected = [bytes([byte]).isalpha() for byte in sample]
        assert marked(octets.ascii_letters(read(sample))) == expected
