"""Users' stop words, and the irregular forms that ROUGE-1.5.5 looks up before it stems."""

import functools
import hashlib
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from paraeval.arrays import Ints
from paraeval.terms.stems import exception_table
from paraeval.text.words import spelling_ids
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines

IRREGULAR_FILE = Path(__file__).with_name("irregular.tsv")
"""WordNet 2.0's exception lists."""

_SEPARATOR = re.compile(r"[^\s,;][\s,;]+[^\s,;]")


@dataclass(frozen=True)
class WordList:
    checksum: str
    ids: Ints = field(compare=False)


@functools.cache
def irregular_forms() -> WordList:
    """Its ids are the `known` table of `porter_ids`."""
    lines = list(read_lines(IRREGULAR_FILE))
    return WordList(_checksum(lines), exception_table(dict(line.split("\t") for line in lines)))


def read_stop_words(path: Path) -> WordList:
    """Read a word a line. An entry that is not one token, such as `don't`, matches nothing."""
    words = set()
    for number, line in enumerate(read_lines(path), 1):
        if _SEPARATOR.search(line):
            raise InputError(f"{path}, line {number}: a stop word list has one word a line")
        words.add(unicodedata.normalize("NFC", line.strip().strip(',;"')).lower())
    listed = sorted(words - {""})  # Their order, case and line ends stay out of the checksum.
    if not listed:
        raise InputError(f"{path} holds no stop words")
    return WordList(_checksum(listed), spelling_ids(listed))


def _checksum(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
