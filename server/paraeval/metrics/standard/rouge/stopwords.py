"""Users' stop word lists."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from paraeval.arrays import Ints
from paraeval.text.words import spelling_ids
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines

_SEPARATOR = re.compile(r"[^\s,;][\s,;]+[^\s,;]")


@dataclass(frozen=True)
class StopWords:
    checksum: str
    """Of the set of words, so that their order, case and line ends do not count."""
    ids: Ints = field(compare=False)

    def places_kept(self, words: Ints) -> Ints:
        return np.flatnonzero(~np.isin(words, self.ids))


def read_stop_words(path: Path) -> StopWords:
    """Read a word a line. An entry that is not one token, such as `don't`, matches nothing."""
    words = set()
    for number, line in enumerate(read_lines(path), 1):
        if _SEPARATOR.search(line):
            raise InputError(f"{path}, line {number}: a stop word list has one word a line")
        words.add(unicodedata.normalize("NFC", line.strip().strip(',;"')).lower())
    listed = sorted(words - {""})
    if not listed:
        raise InputError(f"{path} holds no stop words")
    checksum = hashlib.sha256("\n".join(listed).encode()).hexdigest()[:12]
    return StopWords(checksum, spelling_ids(listed))
