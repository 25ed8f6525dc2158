import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paraeval.text.wordnet import WordNet, open_wordnet
from paraeval_client.errors import InputError

DEBIAN = Path("/usr/share/wordnet")
pytestmark = pytest.mark.skipif(not DEBIAN.is_dir(), reason="wordnet-base is not installed")


def test_words_have_synsets_from_the_first_lexicographer_file_to_the_last():
    wordnet = open_wordnet()
    assert "auto" in wordnet.synsets("cars")[0].lemma_names()
    assert "large" in wordnet.synset("big.a.01").lemma_names()  # adj.all
    assert "avenged" in wordnet.synsets("avenged", "a")[0].lemma_names()  # adj.ppl


def test_threads_can_read_at_once():
    wordnet = open_wordnet()
    words = list(wordnet.all_lemma_names("v"))[::20]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(lambda word: wordnet.synsets(word, "v")[0], words))
    finally:
        sys.setswitchinterval(interval)
    for word, synset in zip(words, found, strict=True):
        assert word in map(str.lower, synset.lemma_names())


def test_nltks_zipped_download_is_found(tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        for path in DEBIAN.glob("*.*"):
            # An edition of its own, with the nouns alone, tells it from the installed copy.
            content = path.read_bytes()[: 1740 if path.name == "data.adj" else None]
            if path.name.startswith("index."):
                content = b"entity n 1 0 1 0 00001740\n" * (path.suffix == ".noun")
            archive.writestr(f"wordnet/{path.name}", content.replace(b"Net 3.0", b"Net 9.9"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    monkeypatch.delenv("PARAEVAL_WORDNET", raising=False)
    script = (
        "from paraeval.text.wordnet import open_wordnet;"
        "print(open_wordnet().edition, open_wordnet().synsets('entity'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.startswith("9.9-")
    assert "entity.n.01" in printed


def test_a_partial_copy_is_refused(tmp_path, monkeypatch):
    (tmp_path / "data.noun").write_text("")
    monkeypatch.setenv("PARAEVAL_WORDNET", str(tmp_path))
    with pytest.raises(InputError, match="not a whole WordNet.*data.adj"):
        open_wordnet()


def test_the_index_is_nltks_own(monkeypatch):
    ours = open_wordnet()
    monkeypatch.delattr(WordNet, "_load_lemma_pos_offset_map")
    theirs = WordNet(ours.root)
    assert list(ours.all_lemma_names()) == list(theirs.all_lemma_names())
    assert dict(ours._lemma_pos_offset_map) == theirs._lemma_pos_offset_map
    for word in ("better", "geese", "ran", "qzx"):
        assert list(map(str, ours.lemmas(word))) == list(map(str, theirs.lemmas(word)))
        assert list(map(str, ours.synsets(word))) == list(map(str, theirs.synsets(word)))
