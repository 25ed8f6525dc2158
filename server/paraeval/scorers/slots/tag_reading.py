"""BIO tags in lines: a token on each as in CoNLL's files, or a sentence on each."""

from itertools import chain, groupby

from paraeval.scorers.slots.tags import are_tags, is_tag


def tag_labels(lines: list[str], *, is_key: bool) -> list[str]:
    """Return each sentence's tags joined by spaces, or nothing if the lines are not tags."""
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
