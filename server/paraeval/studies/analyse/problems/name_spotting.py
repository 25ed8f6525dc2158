"""Which unmatched terms are names.

The alignment goes by capitals. Those mark too much in an English title or in German, and nothing
in Chinese, so well-known names are looked up as well.
"""

import functools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np

from paraeval.alignment.matches import CHANGED_NAME, STRAY_NAME
from paraeval.languages import language_facts
from paraeval.languages.frequencies import listed_frequencies
from paraeval.languages.numbers import calendar_words
from paraeval.languages.places import place_codes
from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.faults import MOST_SPANS
from paraeval.studies.analyse.problems.pairs import Side
from paraeval.studies.analyse.problems.phrases import Phrases
from paraeval.studies.analyse.problems.texts import Texts, places
from paraeval.terms import facts as fact
from paraeval.terms.morphology import listed_roots

_LATIN = str.maketrans("абвгдеёжзийклмнопрстуфхцчшщыэюя", "abvgdeejziiklmnoprstufhccssyeua", "ъь")
_SHORTEST = 3
_EVERYDAY, _UNCOMMON, _VERY_RARE = 520, 650, 900
_POSSESSIVES, _PLURALS = 0.01, 0.04
"""The least and the most for each occurrence of a name."""
_RAREST_POSSESSIVE, _RAREST_CHINESE = 3e-8, 1e-6
_DIVISIONS = "市省县州"
"""City, province, county and state."""
_KINDS_OF_DIVISION = {"直辖", "自治", "县级", "贫困", "大城", "大都"}
# The next two lists are model-written.
_SURNAMES = "王李张刘陈杨赵黄吴徐孙胡朱郭罗郑韩唐冯邓曹彭蔡潘袁董苏魏蒋杜沈姜"
_TRANSCRIBING = frozenset(
    "阿埃艾爱安奥巴拜邦保鲍贝本比彼波伯勃博布查达戴丹道德得登迪蒂丁顿多厄恩尔法菲费芬弗夫福盖冈戈格"
    "哈海汉翰豪赫亨华怀霍基吉加贾杰金京卡凯康柯科克肯库拉莱赖兰朗劳勒雷蕾里理丽利莉连列林琳隆卢鲁露"
    "伦罗洛马玛迈麦曼梅蒙米密姆摩莫默穆纳娜奈耐内妮尼宁纽努诺帕佩彭皮珀普奇齐乔切琼丘瑞萨塞赛桑瑟森"
    "莎沙舍圣施史舒斯丝松苏索塔泰坦汤特提托瓦威韦维温文沃乌西希锡夏谢辛逊雅亚耶伊英尤约泽扎詹兹佐"
)


class Name(NamedTuple):
    rows: range
    spelling: str
    """Of its last word, in lower case."""
    place: str | None
    is_known: bool
    is_likely: bool = True
    """Whether it is known, or the alignment takes it for a name and it is no word of a title."""
    is_uncommon: bool = True


def unmatched_names(side: Side) -> defaultdict[int, list[Name]]:
    """Each text's first few."""
    is_chinese, found = side.texts.metric.tag.code == "zh", defaultdict[int, list[Name]](list)
    for name in chain(_capitalised(side), _chinese(side) if is_chinese else ()):
        if len(own := found[int(side.texts.owners[name.rows[0]])]) < MOST_SPANS:
            own.append(name)
    return found


@functools.lru_cache(maxsize=4096)
def in_latin(word: str) -> str:
    """In lower case and without accents, and transcribed if it is in Cyrillic."""
    return "".join(
        filter(str.isalpha, unicodedata.normalize("NFD", word.lower().translate(_LATIN)))
    )


def _capitalised(side: Side) -> Iterator[Name]:
    """Capitalised words in a row make one name."""
    texts, language = side.texts, side.texts.metric.text_language
    is_free = ~side.is_matched & (texts.flags & fact.CASE == fact.IS_CAPITALISED)
    is_free &= texts.kinds == fact.CONTENT
    is_free &= texts.facts[:, fact.LAST] - texts.facts[:, fact.FIRST] >= _SHORTEST
    runs_on = is_free & np.roll(is_free, -1) & texts.is_followed(fact.MARKS)
    firsts, lasts = places(is_free & ~np.roll(runs_on, 1)), places(is_free & ~runs_on)
    in_english = language == "en"
    rarities = texts.facts[lasts, fact.RARITY]
    are_found = side.found(CHANGED_NAME, STRAY_NAME)[lasts] & (rarities >= _VERY_RARE * in_english)
    are_uncommon = rarities >= (fact.RARE if in_english else _UNCOMMON)
    codes, dates = place_codes(language), _dates(language)
    for at, word in enumerate(texts.spelt(lasts)):
        # "Frau" is a name in English, but an everyday word in German.
        is_borrowed = in_english or rarities[at] > _EVERYDAY
        may_have_ending = are_found[at] and not in_english
        is_known = word in codes or (is_borrowed and _is_english_name(word, may_have_ending))
        if (is_known or are_found[at] or are_uncommon[at]) and word not in dates:
            rows, is_likely = range(firsts[at], lasts[at] + 1), is_known or are_found[at]
            yield Name(rows, word, codes.get(word), is_known, is_likely, are_uncommon[at])


def _chinese(side: Side) -> Iterator[Name]:
    texts, codes, is_free = side.texts, place_codes("zh"), ~side.is_matched
    follows_match = np.roll(side.is_matched | ~texts.is_followed(fact.MARKS), 1)
    may_begin = follows_match & (is_free | np.roll(is_free, -1) | np.roll(is_free, -2))
    for _, rows, _ in _chinese_names(texts.metric).find(texts, among=may_begin):
        if not is_free[rows.start : rows.stop].any():
            continue
        name = "".join(texts.spelt(rows))
        beside = {*texts.around(rows[0], 1), *texts.around(rows[-1], 1)}.difference(rows)
        if len(name) == 1:  # A surname, with the given name if that differs too.
            following = range(rows[0], texts.around(rows[0], 2).stop)
            whole = range(rows[0], max(takewhile(is_free.item, following)) + 1)
            yield Name(whole, "".join(texts.spelt(whole)), None, is_known=False)
        elif name in codes or _TRANSCRIBING.isdisjoint(texts.spelt(list(beside))):
            yield Name(rows, name, codes.get(name), name in codes)


def _is_english_name(word: str, may_have_ending: bool) -> bool:
    latin = in_latin(word)
    return latin in _english_names() or (may_have_ending and latin[:-1] in _english_names())


@functools.cache
def _dates(language: str) -> set[str]:
    """The names of days and months, which are translated."""
    return calendar_words(language) | calendar_words("en")


@functools.cache
def _english_names() -> frozenset[str]:
    """In lower case. English has "Obama's" but no "Obamas", and other languages spell it alike."""
    english = language_facts("en")
    shares = listed_frequencies(english, _RAREST_POSSESSIVE)
    names = {word for word, (relation, _) in listed_roots(english).items() if relation == "name"}
    for word in (each[:-2] for each in shares if each.endswith("'s")):
        usual, possessives = shares.get(word, 0), shares[f"{word}'s"]
        plurals = shares.get(f"{word}s", 0) + shares.get(f"{word[:-1]}ies", 0)
        if possessives >= _POSSESSIVES * usual and plurals <= _PLURALS * usual:
            names.add(word)
    return frozenset(name for name in names if not name.endswith(("tion", "day")))


@functools.lru_cache(maxsize=16)
def _chinese_names(metric: Plus) -> Phrases:
    """Places, common surnames, and the common words that only spell a foreign sound."""
    words = listed_frequencies(language_facts("zh"), _RAREST_CHINESE)
    foreign = [word for word in words if len(word) > 1 and _TRANSCRIBING.issuperset(word)]
    stems = {word[:-1] for word in words if len(word) > 2 and word[-1] in _DIVISIONS}
    native = stems.intersection(words) - _KINDS_OF_DIVISION
    return Phrases(Texts([*place_codes("zh"), *foreign, *native, *_SURNAMES], metric))
