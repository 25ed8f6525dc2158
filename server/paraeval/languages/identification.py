"""Which language a sample of texts is plainly in.

English is recognised by its commonest words, and the scripts without spaces by their letters. Only
other texts load the model. Doubt counts as English, since a false alarm would change an English
user's scores.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paraeval.languages.codes import COMMON_SCRIPTS, UNDETERMINED, Tag
from paraeval.languages.model import guess, likeliest
from paraeval.languages.screen import familiarity, word_list

_ENGLISH_WORD = re.compile(
    r"(?<!\S)(?:the|and|with|that|this|from|which|you|they|were|would|been|his|she|their|what)\b"
    r"|^The ",
    re.MULTILINE,
)
_CHARACTERS_PER_ENGLISH_WORD = 100
_LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ʯḀ-ỿＡ-Ｚａ-ｚ]")
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
"""Lone letters and tokens such as `w1` say nothing of a language."""
_ADDRESS = re.compile(r"(?<![!-~])[!-~]*[/@#<][!-~]*")
"""Nor do links, paths, handles and tags."""
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_UNSPACED = {
    "zh": re.compile("[ぁ-ゖァ-ヺｦ-ﾝ㐀-鿿\U00020000-\U0003ffff]"),
    "th": re.compile("[\u0e00-\u0e7f]"),
    "lo": re.compile("[\u0e80-\u0eff]"),
    "bo": re.compile("[\u0f00-\u0fff]"),
    "my": re.compile("[\u1000-\u109f]"),
    "km": re.compile("[\u1780-\u17ff]"),
}
_HAN_SCRIPTS = ("Hani", "Jpan", "Kore")
_LETTERS_PER_SIGN = 3
"""One Han character says about as much as three Latin letters."""
_LEAST_KANA_SHARE = 0.1
_LIKELY, _PLAIN = 0.5, 0.8
_NEEDED_PROBABILITY = {15: _LIKELY, 4: _PLAIN}
"""By the number of distinct words. In long texts, doubt is between neighbours, not with English."""
_FEWEST_WORDS = min(_NEEDED_PROBABILITY)
_FEWEST_LETTERS = 4
_FEWEST_LINES = 4
_LETTERS_TO_OVERRULE = 120
"""It takes this much text to overrule a language that was given, unless its script does."""
_HAN_TO_OVERRULE, _WORDS_FOR_RARE_LANGUAGE = 10, 8
_CANDIDATES, _OPENING = 3, 48
_LEAST_FAMILIAR, _FAMILIAR, _LEAD, _LEAD_WHEN_SHORT = 2.5, 4.0, 0.7, 2.0
"""On the scale of `familiarity`, where a lead of 1 makes each word ten times as common."""
_NEIGHBOURS = ({"da", "no", "nb", "sv"}, {"hr", "sl"}, {"cs", "sk"})


class _Finding(NamedTuple):
    language: str | None
    is_latin: bool = True


def identify(sample: Sequence[str]) -> str:
    """Return the code of the texts' language, or `und` if all that is plain is: not English."""
    return _settled(_find(tuple(sample)), sample) or "en"


@functools.lru_cache(maxsize=4096)
def own_language(text: str, home: Tag) -> str | None:
    """Return the language of one short text, if that is plainly not `home`."""
    if not (text := _ADDRESS.sub(" ", text).strip()):
        return None
    # Most texts' opening clears them. English and the unspaced scripts have quicker ways.
    is_quick = home.code in ("en", UNDETERMINED) or home.is_unspaced
    if not is_quick and guess(text[:_OPENING])[0] == home.code:
        return None
    finding = _find.__wrapped__((text,))
    if not (found := _settled(finding, [text])) or found == home.code:
        return None
    if found == "zh" and home.script in _HAN_SCRIPTS:  # Their headings can be all Han characters.
        return found if len(_UNSPACED["zh"].findall(text)) >= _HAN_TO_OVERRULE else None
    if found == UNDETERMINED:
        return found if home.script == "Latn" or home.is_unspaced else None
    if Tag(found).script != home.script and not finding.is_latin:
        return found
    # The model confuses close languages, and names and terms mislead it.
    if (there := familiarity(text, found)) is None:
        return found if len(_WORD.findall(text)) >= _WORDS_FOR_RARE_LANGUAGE else None
    is_plain = there >= max(_LEAST_FAMILIAR, (familiarity(text, home.code) or 0) + _LEAD)
    return found if is_plain else None


def plain_language(text: str) -> str | None:
    """Return the code of one text's language, or None if that is in doubt."""
    found = _find((text,)).language
    return None if found == UNDETERMINED else found


def contradiction(given: Tag, sample: Sequence[str]) -> str | None:
    """Return the texts' language, if they are plainly not in the given one."""
    if given.script == "Zyyy":
        return None
    found, is_latin = _find(tuple(sample))
    letters = sum(map(str.isalpha, "".join(sample)))
    if found in (None, given.code) or letters < _FEWEST_LETTERS:
        return None
    if found in (*_UNSPACED, "ja"):
        # Japanese and Korean names and headings can be all Han characters.
        scripts = _HAN_SCRIPTS if found == "zh" else (COMMON_SCRIPTS[found],)
        return None if given.script in scripts else found
    # The model confuses rarer languages, and many of them have several scripts.
    if given.unusual_script or given.code not in COMMON_SCRIPTS:
        return None
    if not is_latin and (given.script == "Latn" or given.is_unspaced):
        return found
    if found not in COMMON_SCRIPTS or any({found, given.code} <= near for near in _NEIGHBOURS):
        return None
    return found if letters >= _LETTERS_TO_OVERRULE else None


def stray_language(text: str, expected: Tag) -> str | None:
    """Return the likely language of one suspect text, unless that may be the expected one."""
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        return None
    if expected.is_unspaced or not (text.isascii() or _is_latin(text)):
        found, is_latin = _find.__wrapped__((text,))
        if found in (*_UNSPACED, "ja") or (not is_latin and expected.script == "Latn"):
            is_own = found == expected.code or (found == "zh" and expected.script in _HAN_SCRIPTS)
            return None if is_own else found
        if is_latin and expected.is_unspaced and _UNSPACED["zh"].search(text):
            return None
    words = _WORD.findall(text)
    # Names are in no language, and the model confuses the rarer ones.
    if all(word[0].isupper() for word in words) or expected != Tag(expected.code):
        return None
    code, probability = guess(text)
    if code == expected.code or any({code, expected.code} <= near for near in _NEIGHBOURS):
        return None
    is_known = expected.code in COMMON_SCRIPTS or COMMON_SCRIPTS.get(code) != expected.script
    needed = _LIKELY if len(words) >= _FEWEST_WORDS else _PLAIN
    return code if is_known and probability >= needed else None


@functools.lru_cache(maxsize=64)
def _find(sample: tuple[str, ...]) -> _Finding:
    whole = "\n".join(sample)
    is_nearly_ascii = len(whole.encode(errors="replace")) < 1.1 * len(whole)
    english_words = len(_ENGLISH_WORD.findall(whole)) if is_nearly_ascii else 0
    if english_words and english_words * _CHARACTERS_PER_ENGLISH_WORD >= len(whole):
        return _Finding("en")
    lines = [line for line in sample if any(map(str.isalpha, line))]
    others = [] if whole.isascii() else [line for line in lines if not _is_latin(line)]
    if 2 * len(others) > len(lines):
        return _Finding(_in_other_script(" ".join(others)), is_latin=False)
    return _Finding(_in_latin_script([line for line in lines if line not in others]))


def _settled(finding: _Finding, sample: Sequence[str]) -> str | None:
    if finding.language in (None, UNDETERMINED):
        return _by_words(" ".join(sample)) or finding.language
    return finding.language


@functools.lru_cache(maxsize=64)
def _by_words(text: str) -> str | None:
    """For a text that leaves the model in doubt: a likely language that has its words."""
    if _are_names(_WORD.findall(text)) or (english := familiarity(text, "en")) is None:
        return None
    if english >= word_list("en").least:
        return "en"
    scores = {code: familiarity(text, code) or 0 for code in likeliest(text, _CANDIDATES)}
    code = max(scores, key=scores.__getitem__)
    return code if scores[code] >= max(_FAMILIAR, english + _LEAD_WHEN_SHORT) else None


def _are_names(words: Iterable[str]) -> bool:
    """Names are in no language."""
    return all(word[0].isupper() and not word.isupper() for word in words)


def _is_latin(line: str) -> bool:
    latin, signs = len(_LATIN.findall(line)), len(_UNSPACED["zh"].findall(line))
    return sum(map(str.isalpha, line)) - latin + (_LETTERS_PER_SIGN - 1) * signs <= latin


def _in_other_script(text: str) -> str | None:
    counts = {code: len(letters.findall(text)) for code, letters in _UNSPACED.items()}
    code = max(counts, key=counts.__getitem__)
    letters = sum(map(str.isalpha, _LATIN.sub("", text)))
    if 2 * counts[code] > letters:
        is_japanese = code == "zh" and len(_KANA.findall(text)) > _LEAST_KANA_SHARE * counts[code]
        return "ja" if is_japanese else code
    if letters < _FEWEST_LETTERS:  # A formula's Greek letters are not Greek.
        return None
    code, probability = guess(text)
    return code if probability >= _LIKELY and code != "en" else UNDETERMINED


def _in_latin_script(lines: list[str]) -> str | None:
    words = set(_WORD.findall(" ".join(lines)))
    if len(words) < _FEWEST_WORDS:
        return None
    code, probability = guess(" ".join(lines))
    if code == "en":
        return code if probability >= _PLAIN else None
    if all(map(str.istitle, words)):  # Names are in no language.
        return None
    guesses = list(map(guess, lines)) if len(lines) > 1 else [(code, probability)]
    english = sum(each == "en" for each, _ in guesses)
    foreign = sum(each != "en" and chance >= _LIKELY for each, chance in guesses)
    needed = next(least for count, least in _NEEDED_PROBABILITY.items() if len(words) >= count)
    if probability >= needed and foreign > english:
        return code
    if foreign >= _FEWEST_LINES and 2 * foreign > len(lines):
        return code if probability >= _LIKELY else UNDETERMINED
    return None
