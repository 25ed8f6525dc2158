"""Negations that deny nothing, and words that deny without one. The lists are model-written."""

import functools
from typing import NamedTuple

from paraeval.arrays import Bools
from paraeval.languages import language_facts
from paraeval.metrics.plus import Plus
from paraeval.studies.analyse.problems.phrases import Phrases
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.studies.analyse.problems.word_lists import chinese_sayings

_IDIOMS = {
    "en": "not only, not just, not until, no matter, no doubt, without saying, without a doubt, "
    "without doubt, or not, non-stop, nothing but",
    "de": "nicht nur, ohne Zweifel, oder nicht, nicht zuletzt, aus dem Nichts, "
    "Unmenge, Unzahl, unzählig",
    "zh": "没错, 不等, 不只, 不止, 不到, 不已, 不幸, 无处, 无疑, 非典, 非得, 不是吗, 不惜, 不妨, "
    "不如, 无比, 无非, 无聊, 不料, 要不, 不愧, 不时, 是不是, 有没有, 会不会, 能不能, 要不要",
}
_IMPLYING = {
    "en": "fail, lack, refuse, decline, deny, avoid, prevent, miss, absence, absent, free, little, "
    "less, few, too, only, unless, until, instead, rather, except, ignore, stop, yet, remain, "
    "poor, difficult, hard, maximum, minimum, least, below",
    "de": "fehlen, mangeln, Mangel, ablehnen, lehnen, weigern, verweigern, bestreiten, vermeiden, "
    "verhindern, scheitern, verzichten, wenig, weniger, erst, nur, bis, statt, anstatt, außer, "
    "frei, schwer, höchstens, mindestens",
    "zh": "缺, 难, 拒绝, 免, 防止, 禁止, 阻止, 停止, 忽视, 忽略, 失, 少, 差, 违, 别, 只, 才, 仅",
}


class _Lists(NamedTuple):
    idioms: Phrases
    implying: Phrases


def are_in_idioms(texts: Texts, among: Bools) -> Bools:
    return _phrases(texts.metric).idioms.cover(texts, among)


def imply_negation(texts: Texts, among: Bools) -> Bools:
    """Return [terms]: whether each may say what another text says with a negation."""
    return _phrases(texts.metric).implying.cover(texts, among)


@functools.lru_cache(maxsize=16)
def _phrases(metric: Plus) -> _Lists:
    language = language_facts(metric.text_language)
    idioms, implying = (lists.get(language.code, "").split(", ") for lists in (_IDIOMS, _IMPLYING))
    if language.code == "zh":
        idioms += [each for each in chinese_sayings() if not language.negations.isdisjoint(each)]
    return _Lists(Phrases(Texts(idioms, metric)), Phrases(Texts(implying, metric)))
