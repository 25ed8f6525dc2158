"""The irregular forms that ROUGE-1.5.5 looks up before it stems: WordNet 2.0's exception lists."""

import functools
import hashlib
from pathlib import Path
from typing import NamedTuple

from paraeval.arrays import Ints
from paraeval.terms.stems import exception_table
from paraeval_client.files import read_lines

TABLE = Path(__file__).with_name("irregular.tsv")


class Irregular(NamedTuple):
    table: Ints
    checksum: str


@functools.cache
def irregular_forms() -> Irregular:
    lines = list(read_lines(TABLE))
    checksum = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
    return Irregular(exception_table(dict(line.split("\t") for line in lines)), checksum)
