"""What kind of text each reference is, for the input rules that all metrics share."""

import numpy as np

from paraeval.arrays import Bytes, Ints, SmallInts
from paraeval.runtime.kernels import kernel
from paraeval.text.batch import Batch
from paraeval.text.characters import LETTER, SPACE, UNSPACED, character_table, decode, describe

BLANK_TEXT, SPACED_TEXT, UNSPACED_TEXT = range(3)
_LEAD_OF_UNSPACED = 0xE0
# One Han character says about as much as three Latin letters.
_LETTERS_PER_SIGN = 3


def survey(batch: Batch) -> Bytes:
    """Return [texts]: `BLANK_TEXT`, `SPACED_TEXT` or `UNSPACED_TEXT`."""
    kinds = np.empty(len(batch.texts), np.uint8)
    _survey(*batch.packed, character_table(), kinds)
    return kinds


@kernel
def _survey(data: Bytes, offsets: Ints, table: SmallInts, kinds: Bytes) -> None:
    for text in range(len(kinds)):
        at, end = offsets[text], offsets[text + 1]
        long_characters = unspaced = spaced_letters = 0
        for byte in range(np.uint64(at), np.uint64(end)):
            long_characters += data[byte] >= _LEAD_OF_UNSPACED
        blank = True
        while at < end and (blank or long_characters):
            code, at = decode(data, at)
            kind = describe(table, code).kind
            blank &= kind == SPACE
            unspaced += kind == UNSPACED
            spaced_letters += kind == LETTER
        if blank:
            kinds[text] = BLANK_TEXT
        elif unspaced * _LETTERS_PER_SIGN > spaced_letters:
            kinds[text] = UNSPACED_TEXT
        else:
            kinds[text] = SPACED_TEXT
