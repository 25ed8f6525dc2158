import random

import pytest
from nltk.stem import PorterStemmer, SnowballStemmer

from paraeval.terms.stems import stem_ids, stemmed_languages, stemmer_name
from paraeval.text.batch import Batch
from paraeval.text.words import find_words, spell_words

PIECES = (
    "a e i o u y y b c d g l ll m n p pp r s ss t w x z zz é ж 7 s es ies sses ied eed ed ing at "
    "bl iz ational tional enci anci izer bli abli alli ally entli eli ousli ization ation ator "
    "alism iveness fulness ousness aliti iviti biliti fulli fully logi logy icate ative alize "
    "iciti ical ful ness al ance ence er ic able ible ant ement ment ent sion tion ion ou ism ate "
    "iti ous ive ize ly ity"
)
IRREGULAR = "sky skies dying lying tying news innings outing cannings howe proceed exceed succeed"


def ids_of(texts):
    return find_words(Batch(texts)).ids.tolist()


def stems_of(texts, language, **options):
    batch = Batch(texts)
    return stem_ids(batch, find_words(batch), language, **options).tolist()


def test_english_stems_are_nltks_on_words_made_of_suffixes():
    draw, pieces = random.Random(0), PIECES.split()
    words = ["".join(draw.choices(pieces, k=draw.randint(1, 5))) for _ in range(40_000)]
    words += IRREGULAR.split()
    expected = ids_of(list(map(PorterStemmer().stem, words)))
    found = stems_of([word.upper() for word in words], "en")
    assert [word for word, a, b in zip(words, found, expected, strict=True) if a != b] == []


def test_short_words_stay_whole():
    assert stems_of(["was dogs"], None, shortest=4) == ids_of(["was dog"])
    assert stems_of(["was dogs"], None) == ids_of(["wa dog"])


@pytest.mark.parametrize("language", sorted(set(stemmed_languages()) - {"en"}))
def test_other_languages_use_snowball(language):
    text = "Häuser continuellement хорошими المكتبات corriendo husene talossa házakban Häuser"
    name = stemmer_name(language).removeprefix("snowball-")
    expected = [SnowballStemmer(name).stem(word) for word in spell_words([text])[0]]
    assert stems_of([text], language) == ids_of(expected) != ids_of([text])


def test_a_language_without_a_stemmer_keeps_its_words():
    assert stemmer_name("cs") == "none"
    assert stems_of(["running dogs"], "cs") == ids_of(["running dogs"])


@pytest.mark.parametrize("language", ["en", "de"])
def test_texts_without_words(language):
    assert stems_of(["", "?!"], language) == []
