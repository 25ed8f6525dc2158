"""Finding WordNet, and opening it for nltk."""

import functools
import hashlib
import io
import os
from collections import UserDict
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from paraeval_client.errors import InputError

VARIABLE = "PARAEVAL_WORDNET"
_DEBIAN_FOLDER = Path("/usr/share/wordnet")
_PARTS = {"a": "adj", "s": "adj", "r": "adv", "n": "noun", "v": "verb"}
_FILES = [
    name
    for part in sorted(set(_PARTS.values()))
    for name in (f"data.{part}", f"index.{part}", f"{part}.exc")
]
_LEXICOGRAPHER_FILES = 45
_HOW_TO_GET = (
    "run `python -m nltk.downloader wordnet` or `apt-get install wordnet-base`, or set "
    f"{VARIABLE} to a folder that holds WordNet's data.noun (on the server, if remote)"
)


class _Index(UserDict[str, Any]):
    """nltk's map from lemmas to their synsets' offsets. It parses a line only on demand."""

    satellites: set[int] | None
    """An older nltk lists none, and numbers a satellite among all of a word's adjectives."""

    def __getitem__(self, lemma: str) -> dict[str, list[int]]:
        found, known = {}, self.satellites
        for fields in map(str.split, self.data.get(lemma, "").splitlines()):
            found[fields[0]] = offsets = list(map(int, fields[-int(fields[1]) :]))
            if fields[0] == "a":
                found["s"] = [each for each in offsets if not known or each in known]
        return found


class WordNet(WordNetCorpusReader):  # type: ignore[misc]
    """nltk's reader, for English. It holds no open file, so threads and forks can share it."""

    def __init__(self, root: Any) -> None:
        self._contents = {}
        for name in _FILES:
            with root.join(name).open() as stream:
                self._contents[name] = stream.read()
        # nltk needs a list of names that Debian leaves out. We read none, so numbers will do.
        names = (f"{number} {number} 0\n" for number in range(_LEXICOGRAPHER_FILES))
        self._contents["lexnames"] = "".join(names).encode()
        # With None for the multilingual data, nltk would warn that there is none.
        super().__init__(root, omw_reader=False)
        digest = hashlib.sha256()
        for name in _FILES:
            digest.update(self._contents[name])
        self.edition = f"{self.get_version()}-{digest.hexdigest()[:12]}"
        """The version and a checksum, for signatures: copies of one version differ."""

    def open(self, file: str) -> Any:
        if file not in self._contents:
            return super().open(file)
        return io.TextIOWrapper(io.BytesIO(self._contents[file]), "utf-8", newline="\n")

    def _load_lemma_pos_offset_map(self) -> None:
        """nltk's own parses every line, which takes half a second."""
        self._lemma_pos_offset_map = index = _Index()
        index.satellites, lines = getattr(self, "satellite_offsets", None), index.data
        for part in self._FILEMAP.values():
            for line in self.open(f"index.{part}"):
                lemma, _, rest = line.partition(" ")
                if lemma:
                    lines[lemma] = lines.get(lemma, "") + rest

    def _data_file(self, pos: str) -> Any:
        """A stream for each caller. nltk's own keeps one, in which threads would seek at once."""
        return self.open(f"data.{_PARTS[pos]}")

    def map_wn(self, version: str = "wordnet") -> None:
        """Only the multilingual data needs this map, which takes seconds and a second WordNet."""


def open_wordnet() -> WordNet:
    """Return the WordNet in `PARAEVAL_WORDNET`, else nltk's, else Debian's. Loaded once."""
    return _open(os.environ.get(VARIABLE, ""))


@functools.lru_cache(maxsize=1)
def _open(chosen: str) -> WordNet:
    root = _folder(Path(chosen).expanduser()) if chosen else _installed()
    try:
        return WordNet(root)
    except (OSError, ValueError, LookupError, StopIteration, WordNetError) as error:
        raise InputError(f"{root} is not a whole WordNet ({error}); {_HOW_TO_GET}") from None


def _installed() -> Any:
    for resource in ("corpora/wordnet/", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    return _folder(_DEBIAN_FOLDER)


def _folder(folder: Path) -> Any:
    if not (folder / "data.noun").is_file():
        raise InputError(f"WordNet is needed, and {folder} does not hold it; {_HOW_TO_GET}")
    # nltk reads corpora only from the folders on its data path.
    if str(folder.resolve()) not in nltk.data.path:
        nltk.data.path.append(str(folder.resolve()))
    return nltk.data.FileSystemPathPointer(str(folder.resolve()))
