"""Reading a key or response of coreference in whichever format it has."""

from itertools import chain
from pathlib import Path

from paraeval.scorers.coreference.clusters import read_clusters
from paraeval.scorers.coreference.conll import BEGIN, read_conll
from paraeval.scorers.coreference.conllu import is_conllu, read_conllu
from paraeval.scorers.coreference.documents import Document, by_name
from paraeval.scorers.coreference.entity_mentions import read_entity_mentions
from paraeval_client.errors import InputError
from paraeval_client.files import read_lines
from paraeval_client.results.coreference import EntityMention


def read_coreference(
    path: Path, encoding: str = "utf-8", *, is_key: bool = False
) -> dict[str, Document] | list[EntityMention]:
    """Return documents by name, or the mentions of an entity discovery file."""
    lines = enumerate(read_lines(path, encoding), 1)
    for number, line in lines:
        rest = chain([(number, line)], lines)
        if BEGIN.match(line):
            return by_name(path, read_conll(path, rest))
        if is_conllu(line):
            return by_name(path, read_conllu(path, rest))
        if line.lstrip().startswith(("{", "[")):
            return by_name(path, read_clusters(path, rest, is_key))
        if line.strip() and not line.startswith("#"):
            return read_entity_mentions(path, rest)
    raise InputError(f"{path} is empty")
