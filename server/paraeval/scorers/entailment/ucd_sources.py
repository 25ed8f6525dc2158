"""What the UCD recogniser learns from besides its pairs: VerbOcean, and news articles."""

import re
from collections.abc import Sequence
from pathlib import Path

from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results.entailment import VerbRelation
from paraeval_client.structures import plain_lines

_RELATION = re.compile(r"(.+?)\s+\[([\w-]+)\]\s+(.+?)\s+::\s+\S+")


def read_verbocean(path: Path, encoding: str = "utf-8") -> list[VerbRelation]:
    relations = []
    for number, line in enumerate(map(str.strip, read_lines(path, encoding)), 1):
        if found := _RELATION.fullmatch(" ".join(line[:1000].split())):
            relations.append(VerbRelation(*found.groups()))
        elif line and not line.startswith("#"):
            raise InputError(f"{path}, line {number}: expected `verb [relation] verb :: strength`")
    return relations


def read_news(paths: Sequence[Path], encoding: str = "utf-8") -> list[str]:
    """A folder holds an article in each file, and a file an article on each line."""
    articles: list[str] = []
    for path in paths:
        if path.is_dir():
            files = (file for file in sorted(path.rglob("[!.]*")) if file.is_file())
            articles += ("\n".join(plain_lines(file, encoding)) for file in files)
        else:
            articles += plain_lines(path, encoding)
    return [article for article in articles if article.strip()]
