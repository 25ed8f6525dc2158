"""Well-known names, for where a capital marks too many words, as in German, or none."""

import functools
from collections.abc import Iterator
from itertools import takewhile

from paraeval.languages import language_facts
from paraeval.languages.frequencies import listed_frequencies
from paraeval.languages.places import place_codes
from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.pairs import Side
from paraeval.studies.analyse.problems.phrases import Phrases
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.terms.morphology import listed_roots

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


@functools.cache
def english_names() -> frozenset[str]:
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


def chinese_names(side: Side) -> Iterator[range]:
    """Yield the rows of each that is not wholly matched, nor part of a longer transcription."""
    texts = side.texts
    for _, rows, _ in _listed_in_chinese(texts.metric).find(texts):
        if side.is_matched[rows].all():
            continue
        name = "".join(texts.spelt(rows))
        beside = {*texts.around(rows[0], 1), *texts.around(rows[-1], 1)}.difference(rows)
        if len(name) == 1:  # A surname, with the given name if that differs too.
            following = range(rows[0], texts.around(rows[0], 2).stop)
            yield range(
                rows[0], 1 + max(takewhile(lambda row: not side.is_matched[row], following))
            )
        elif name in place_codes("zh") or _TRANSCRIBING.isdisjoint(texts.spelt(list(beside))):
            yield rows


@functools.lru_cache(maxsize=16)
def _listed_in_chinese(metric: Plus) -> Phrases:
    """Places, common surnames, and the common words that only spell a foreign sound."""
    words = listed_frequencies(language_facts("zh"), _RAREST_CHINESE)
    foreign = [word for word in words if len(word) > 1 and _TRANSCRIBING.issuperset(word)]
    stems = {word[:-1] for word in words if len(word) > 2 and word[-1] in _DIVISIONS}
    native = stems.intersection(words) - _KINDS_OF_DIVISION
    return Phrases(Texts([*place_codes("zh"), *foreign, *native, *_SURNAMES], metric))
