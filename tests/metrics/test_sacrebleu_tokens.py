"""Our tokenizers cut text where sacrebleu's do."""

import itertools
import os
import subprocess
import sys

import pytest
import sacrebleu
from hypothesis import example, given
from hypothesis import strategies as st

import paraeval
from paraeval.engine import Engine
from paraeval.metrics.standard.bleu import Bleu
from paraeval.runtime.resources import Resources
from paraeval.text.batch import Batch
from paraeval.text.characters import SPACES
from paraeval.text.tokens import split_edge_punctuation, split_tokens
from paraeval_client.errors import InputError, LimitError

SCHEMES = ["13a", "intl", "zh", "none"]
PIECES = [
    *"ab17.,-' \n\t\0&<;(é٣½„€中。\u2028\u3000\x1f",
    *["&amp;", "&quot;", "&lt;", "&gt;", "amp;", "lt;", "<skipped>", "<skip", "ped>", "-\n"],
]
awkward_texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text()


def assert_same_tokens(scheme, texts):
    tokenize = sacrebleu.BLEU(tokenize=scheme).tokenizer
    expected = [tokenize(text.rstrip()) for text in texts]
    ours = ids_by_text(split_tokens(Batch(texts, normalize=False), scheme))
    theirs = ids_by_text(split_tokens(Batch(expected, normalize=False), "none"))
    for text, spaced, found, wanted in zip(texts, expected, ours, theirs, strict=True):
        assert found == wanted, text
        assert_ids_stand_for(found, spaced.split())


def ids_by_text(tokens):
    ids = tokens.ids.tolist()
    return [ids[start:end] for start, end in itertools.pairwise(tokens.offsets.tolist())]


def assert_ids_stand_for(ids, words):
    assert len(set(zip(ids, words, strict=True))) == len(set(ids)) == len(set(words))


@pytest.mark.parametrize("scheme", SCHEMES)
@given(texts=st.lists(awkward_texts, max_size=5))
@example(texts=["&amp;lt;", "&amp;quot;", "a-\nb", "a-\n", "&l<skipped>t;", "1-", "-\n1"])
def test_random_text(scheme, texts):
    assert_same_tokens(scheme, texts)


@pytest.mark.parametrize("scheme", ["13a", "intl", "zh"])
def test_every_short_run_of_digits_points_and_dashes(scheme):
    runs = (itertools.product("a1.- $", repeat=length) for length in range(6))
    assert_same_tokens(scheme, ["".join(run) for run in itertools.chain(*runs)])


@pytest.mark.parametrize("scheme", ["13a", "intl", "zh"])
def test_every_character_of_the_basic_plane(scheme):
    codes = [*range(0xD800), *range(0xE000, 0x10000), *range(0x1F600, 0x1F610), 0x20000, 0x10FFFF]
    assert_same_tokens(scheme, ["x".join(map(chr, codes))])


def test_python_splits_at_no_other_spaces():
    assert [code for code in range(sys.maxunicode + 1) if chr(code).isspace()] == SPACES


@given(texts=st.lists(awkward_texts, max_size=5))
def test_chrf_words(texts):
    words = [word for text in texts for word in sacrebleu.CHRF()._remove_punctuation(text)]
    assert_ids_stand_for(split_edge_punctuation(Batch(texts, normalize=False)).ids.tolist(), words)


@pytest.mark.parametrize(
    ("language", "package", "hypothesis", "reference"),
    [
        ("ja", "ipadic", "私は明日東京へ行きます。", "私は明日大阪へ行きます。"),
        ("ko", "mecab_ko_dic", "나는 내일 서울에 갑니다.", "나는 내일 부산에 갑니다."),
    ],
)
def test_language_picks_mecab_and_no_text_is_kept(language, package, hypothesis, reference):
    pytest.importorskip(package)
    oracle, spec = sacrebleu.BLEU(trg_lang=language), f"bleu:language={language}"
    hypotheses = [f"{hypothesis} {number}" for number in range(8000)]
    remembered = type(oracle.tokenizer).__call__.cache_info().currsize
    result = Engine(threads=2).score(
        hypotheses=hypotheses, references=[reference] * len(hypotheses), metrics=[spec]
    )[spec]
    assert type(oracle.tokenizer).__call__.cache_info().currsize == remembered
    expected = oracle.corpus_score(hypotheses[-1:], [[reference]]).score
    assert result.segments == pytest.approx([expected] * len(hypotheses), abs=1e-9)
    assert result.sacrebleu_signature == str(oracle.get_signature())


@pytest.mark.parametrize("text", ["ア" * 400_000, "! " * 240_000], ids=["one run", "many words"])
def test_text_that_mecab_cannot_take_is_refused(text):
    pytest.importorskip("ipadic")
    with pytest.raises(LimitError, match="too long for MeCab"):
        paraeval.score(hypotheses=[text], references=["ねこ"], metrics=["bleu:language=ja"])


def test_ter_keeps_no_text():
    cache = type(sacrebleu.TER().tokenizer).__call__
    remembered = cache.cache_info().misses
    paraeval.score(hypotheses=["a secret."], references=["a fact."], metrics=["ter:normalized=1"])
    assert cache.cache_info().misses == remembered


def run_python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )


def test_a_missing_package_is_named():
    done = run_python(
        "import sys; sys.modules['MeCab'] = None\n"
        "from paraeval.metrics.standard.bleu import Bleu; Bleu(name='bleu', language='ja')"
    )
    assert "InputError: bleu: tokenize=ja-mecab needs `pip install 'sacrebleu[ja]'`" in done.stderr


@pytest.mark.parametrize("name", ["spm", "flores101", "flores200", "spBLEU-1K"])
def test_a_client_cannot_make_a_server_download(name, tmp_path, monkeypatch):
    monkeypatch.setattr("sacrebleu.utils.SACREBLEU_DIR", str(tmp_path))
    with pytest.raises(InputError, match="downloads nothing"):
        Bleu(name="bleu", tokenize=name, resources=Resources())
    assert not list(tmp_path.iterdir())


def test_a_server_uses_a_sentencepiece_model_that_is_there(tmp_path):
    sentencepiece = pytest.importorskip("sentencepiece")
    (tmp_path / "models").mkdir()
    with (tmp_path / "models" / "flores200sacrebleuspm").open("wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            input=__file__, model_writer=model, vocab_size=200, minloglevel=2
        )
    done = run_python(
        "import sacrebleu; from paraeval.engine import Engine\n"
        "from paraeval.runtime.resources import Resources\n"
        "h, r = ['the tokens differ'], ['those tokenizers differed']\n"
        "spec = 'bleu:tokenize=flores200'\n"
        "print(Engine(Resources()).score(hypotheses=h, references=r, metrics=[spec])[spec].score)\n"
        "print(sacrebleu.corpus_bleu(h, [r], tokenize='flores200').score)",
        SACREBLEU=str(tmp_path),
    )
    ours, theirs = map(float, done.stdout.split())
    assert ours == pytest.approx(theirs, abs=1e-9)
    assert ours > 0
