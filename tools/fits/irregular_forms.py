"""ROUGE-1.5.5's irregular forms, computed from the *.exc files of WordNet 2.0."""

import re
from pathlib import Path

from paraeval_client.files import read_lines
from tools.datasets.files import DATA

_STEMMED_TOKEN = re.compile("[a-z0-9]{4,}")


def fitted_file(folder: Path = DATA / "wordnet-2.0") -> str:
    """Give each form its first lemma. A later entry replaces an earlier one: best becomes well."""
    lemmas = {}
    for part in ("adj", "adv", "noun", "verb"):
        for form, lemma, *_ in map(str.split, read_lines(folder / f"{part}.exc")):
            if _STEMMED_TOKEN.fullmatch(form):
                lemmas[form] = lemma
    return "".join(f"{form}\t{lemma}\n" for form, lemma in sorted(lemmas.items()))
