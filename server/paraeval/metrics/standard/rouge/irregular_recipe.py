"""Computes irregular.tsv from the folder that holds WordNet 2.0's *.exc files.

python -m paraeval.metrics.standard.rouge.irregular_recipe FOLDER
"""

import re
import sys
from pathlib import Path

from paraeval.metrics.standard.rouge.irregular import TABLE
from paraeval_client.files import read_lines

_STEMMED_TOKEN = re.compile("[a-z0-9]{4,}")


def compute_table(folder: Path) -> str:
    """Give each form its first lemma. A later entry replaces an earlier one: best becomes well."""
    lemmas = {}
    for part in ("adj", "adv", "noun", "verb"):
        for form, lemma, *_ in map(str.split, read_lines(folder / f"{part}.exc")):
            if _STEMMED_TOKEN.fullmatch(form):
                lemmas[form] = lemma
    return "".join(f"{form}\t{lemma}\n" for form, lemma in sorted(lemmas.items()))


if __name__ == "__main__":
    TABLE.write_text(compute_table(Path(sys.argv[1])), "utf-8", newline="\n")
