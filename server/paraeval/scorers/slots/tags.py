"""BIO tags and their kin: their layouts, and the spans that conlleval and seqeval find."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from paraeval_client.errors import InputError

_TAG = re.compile(r"O|([BIESLUM])(?:[-_](\S+))?|(\S+)-([BIES])")
_PLAIN = {"L": "E", "U": "S", "M": "I"}
"""BILOU and BMES have other letters for the last, only and inner tokens of a span."""

Sentences = list[list[str]]


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def are_tags(key: Sequence[str], others: Sequence[str]) -> bool:
    """Single letters can be the classes of any task, unless they are just B, I and O."""
    found = set(chain(key, filter(is_tag, others)))
    is_typed = any(len(tag) > 2 for tag in found)
    return all(map(is_tag, found)) and (is_typed or {"B", "I"} <= found <= {"B", "I", "O"})


def tagged_spans(sides: dict[str, Sentences]) -> dict[str, list[tuple[str, ...]]]:
    """Return each side's (sentence, type, tokens), or for one run of tags (start, type, tokens)."""
    lengths = _lengths(sides["key"])
    found: dict[str, list[tuple[str, ...]]] = {}
    for name, sentences in sides.items():
        own, tags = _lengths(sentences), iter(chain(*sentences))
        if own != lengths and own != [sum(lengths)]:
            pairs = enumerate(zip([*own, 0], [*lengths, 0], strict=False), 1)
            number, (has, wanted) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
            raise InputError(
                f"sentence {number} has {wanted} tags in the key, and {has} in the {name}"
            )
        found[name] = [
            (str(number if len(lengths) > 1 else start), kind, f"{start}-{end}")
            for number, length in enumerate(lengths, 1)
            for kind, start, end in _spans(list(islice(tags, length)), name)
        ]
    return found


def _lengths(sentences: Sentences) -> list[int]:
    """Labels of one tag each are the tokens of one sentence."""
    lengths = list(map(len, sentences))
    return [len(lengths)] if set(lengths) == {1} else lengths


def _spans(tags: list[str], side: str) -> Iterator[tuple[str, int, int]]:
    """Tokens count from 1. An I that continues nothing starts a span."""
    start, before, kind_before = 0, "O", ""
    for at, tag in enumerate([*tags, "O"], 1):
        if not (found := _TAG.fullmatch(tag)):
            raise InputError(f"the key has BIO tags, but the {side} has {tag[:40]!r}")
        letter, kind = found[1] or found[4] or "O", found[2] or found[3] or "_"
        letter = _PLAIN.get(letter, letter)
        if not (before in "BI" and letter in "IE" and kind == kind_before):
            if before != "O":
                yield kind_before, start, at - 1
            start = at
        before, kind_before = letter, kind


def tag_labels(lines: list[str], *, is_key: bool) -> list[str]:
    """Return each sentence's tags joined by spaces, or nothing if the lines are not tags.

    A line holds a token, as in CoNLL's files, or a sentence.
    """
    rows = [[] if line.startswith("-DOCSTART-") else line.split() for line in lines]
    written = list(filter(None, rows))
    cells = set(chain(*written))
    if any(len(row) > 1 for row in written) and all(map(is_tag, cells)):
        sentences = written
    else:
        # conlleval reads the gold tag and the guess from the last two columns of one file.
        column = -2 if is_key and _has_guesses(written) else -1
        sentences = [[row[column] for row in run] for is_on, run in groupby(rows, bool) if is_on]
    tags = list(chain(*sentences))
    if set(tags) != {"O"} and not are_tags(tags, ()):
        return []
    return list(map(" ".join, sentences)) if len(sentences) > 1 else tags


def _has_guesses(rows: list[list[str]]) -> bool:
    """CoNLL-2003 has chunk tags before the entity tags, and those have types of their own."""
    if not all(len(row) > 2 and is_tag(row[-2]) for row in rows):
        return False
    gold, guessed = ({row[at][2:] for row in rows} - {""} for at in (-2, -1))
    return "NP" not in gold or "NP" in guessed
