"""Documents as files of coreference or anaphora give them, and whether two files fit together."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, chain
from pathlib import Path

from paraeval.text.composing import compose
from paraeval_client.errors import InputError
from paraeval_client.results.coreference import AnaphoraDocument, Extent, HeadedMention

UNNAMED = "#"
"""A document without a name is named by this and its position, as in `#3`."""


@dataclass
class Document:
    name: str
    line: int
    chains: list[list[Extent]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Empty if the file does not have them."""
    converter: str = ""
    """The field that told how to bring the file's spans to first and last words, if any."""
    text: str = ""
    """The untokenised text, if the file has that and no words."""
    counts_characters: bool = False
    headed_chains: list[list[HeadedMention]] | None = None
    """Only CoNLL-U has these, in place of `chains`, and `sentence_starts`."""
    sentence_starts: list[int] = field(default_factory=list)
    anaphora: AnaphoraDocument = field(default_factory=AnaphoraDocument)

    def last_position(self) -> int:
        return max((end for _, end in chain(*self.chains, spans_in(self.anaphora))), default=0)


def spans_in(document: AnaphoraDocument) -> Iterator[Extent]:
    return chain(*document.chains, *document.links, document.pleonastic, document.elliptical)


def by_name(path: Path, documents: Iterable[Document]) -> dict[str, Document]:
    named: dict[str, Document] = {}
    for document in documents:
        document.name = compose(document.name)
        if (first := named.setdefault(document.name, document)) is not document:
            raise InputError(
                f"{path}, line {document.line}: document {document.name!r} is also on line "
                f"{first.line}"
            )
    if not named:
        raise InputError(f"{path} is empty")
    return named


def in_keys_terms(
    key: Mapping[str, Document], response: dict[str, Document], path: Path
) -> dict[str, Document]:
    """Toolkits write no names, and fastcoref counts characters. The key supplies what they lack."""
    if len(key) == len(response) and all(name.startswith(UNNAMED) for name in response):
        response = dict(zip(key, response.values(), strict=True))
    for name, document in response.items():
        if document.counts_characters and name in key and key[name].text != document.text:
            if (chains := _in_words(document.chains, document.text, key[name].words)) is None:
                raise InputError(
                    f"{path}, line {document.line}: its spans count characters, but the key does "
                    "not have its text as words; give fastcoref the key's words, with "
                    "is_split_into_words=True"
                )
            document.chains, document.counts_characters = chains, False
    return response


def check_compatible(
    key: Mapping[str, Document], response: Mapping[str, Document], path: Path
) -> None:
    """Refuse a response whose positions cannot mean what the key's do."""
    if len(key) != len(response) and all(name.startswith(UNNAMED) for name in (*key, *response)):
        raise InputError(
            f"{path} has {len(response)} documents and the key {len(key)}; "
            "without an `id` on each line they pair up by position"
        )
    for name, document in response.items():
        if name in key and (mismatch := _mismatch(key[name], document)):
            raise InputError(f"{path}, line {document.line}: document {name!r} {mismatch}")


def _mismatch(key: Document, response: Document) -> str | None:
    for one, other in ((key, response), (response, key)):
        if one.converter and not (other.converter or other.words):
            return (
                f"has `{one.converter}` in one file only; give the other the same if its spans "
                "are counted alike, or `tokens` if they are first and last words"
            )
    if key.counts_characters and key.text != response.text:
        return "lacks the `text` whose characters the key's spans count"
    length = len(key.words)
    if length and len(response.words) not in (0, length):
        return f"has {len(response.words)} tokens, but {length} in the key"
    if length and response.last_position() > length >= key.last_position():
        return (
            f"has a span that ends at {response.last_position()}, but {length} tokens; "
            "spans count tokens, not characters or subwords"
        )
    return None if key.headed_chains is None else _other_text(key, response)


def _other_text(key: Document, response: Document) -> str | None:
    if response.sentence_starts != key.sentence_starts:
        return "is not cut into the same sentences as in the key"
    for position, (gold, word) in enumerate(zip(key.words, response.words, strict=True)):
        if word != gold:
            return f"has {word[:40]!r} as word {position + 1}, but the key has {gold[:40]!r}"
    return None


def _in_words(chains: list[list[Extent]], text: str, words: list[str]) -> list[list[Extent]] | None:
    """Return the first and last word that each span touches, or None if the words are another text.

    A span ends after its last character.
    """
    tokens = ["".join(word.split()) for word in words]
    if "".join(tokens) != "".join(text.split()):
        return None
    letters = [0, *accumulate(not character.isspace() for character in text)]
    ends = list(accumulate(map(len, tokens)))

    def extent(start: int, end: int) -> Extent:
        return bisect_right(ends, letters[start]), bisect_right(ends, letters[end] - 1)

    return [[extent(*span) for span in chain] for chain in chains]
