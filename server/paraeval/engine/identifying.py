"""Giving metrics the language of a corpus, and counting the parts of it that are in another.

A whole corpus decides its own language. A part cannot, or the parts would disagree: it goes by a
sample of the whole, or else is taken for English. Its statistics count the segments for which that
was plainly wrong, and a corpus that has many of those is refused.
"""

import functools
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from paraeval.arrays import Ints
from paraeval.engine.references import FOUND_LANGUAGES, LANGUAGES, MISTAKEN_SEGMENTS, SEGMENTS
from paraeval.languages.codes import UNDETERMINED, read_language
from paraeval.languages.identification import contradiction, identify, own_language
from paraeval.languages.screen import may_stray
from paraeval.metrics.contract import Metric
from paraeval.metrics.specs import Parse, in_found_language
from paraeval_client.errors import InputError, MixedLanguagesError
from paraeval_client.samples import draw_sample

_CHECK_BITS = 16
_ODD_SHARE = 0.05
_VOTERS = 5


def for_sample(metric: Metric[Any], spec: str, sample: Sequence[str], parse: Parse) -> Metric[Any]:
    """The spec's metric, in the sample's language if it has none and that makes a difference."""
    if metric.stated_language or not (found := _foreign_language(metric, sample)):
        return metric
    try:
        return parse(in_found_language(spec, found))
    except InputError as error:
        raise InputError(f"the {metric.subject} seem to be {_named(found)}, and {error}") from None


def in_own_language(spec: str, found: str, parse: Parse) -> Metric[Any]:
    """As `for_sample`, for a spec with no language and texts that are in this one."""
    metric = parse(spec)
    differs = found != "en" and metric.depends_on(read_language(found))
    return parse(in_found_language(spec, found)) if differs else metric


def for_one_segment(spec: str, sample: Sequence[str], texts: Sequence[str], parse: Parse) -> str:
    """Give a spec the language of one segment's texts, if most of them stray from the sample's."""
    metric = parse(spec)
    if metric.stated_language or not sample or not metric.may_depend_on_language([*sample, *texts]):
        return spec
    home, own = read_language(identify(sample)), draw_sample(texts)[:_VOTERS]
    votes = Counter(own_language(text, home) for text in own if may_stray(text, home))
    for found, count in votes.most_common(1):
        if found and 2 * count > len(own):
            with suppress(InputError):  # An odd line that the metric cannot read is like the rest.
                is_foreign = in_own_language(spec, found, parse).language
                return in_found_language(spec, found if is_foreign else "en")
    return spec


def metric_behind(spec: str, statistics: Sequence[int], parse: Parse) -> Metric[Any]:
    """The spec's metric, in the language that these statistics were measured in."""
    metric = parse(spec)
    counts = statistics[metric.width :]
    if metric.stated_language or len(counts) <= LANGUAGES or not counts[LANGUAGES]:
        return metric
    if not (language := _shared_language(counts[LANGUAGES], counts[SEGMENTS])):
        raise InputError(f"{spec}: these statistics were measured in different languages")
    return parse(in_found_language(spec, language))


def count_languages(metric: Metric[Any], found: str | None, mistaken: int, counts: Ints) -> None:
    """Fill in the corpus counts, if `mistaken` segments were found to be in another language."""
    if metric.language and metric.language != "en":
        counts[LANGUAGES] = counts[SEGMENTS] * _number(metric.language)
    if found is not None:
        counts[MISTAKEN_SEGMENTS] = mistaken
        counts[FOUND_LANGUAGES] = mistaken * _number(found) if found else 0


def are_many(strays: int, segments: int) -> bool:
    """Whether they are more than a corpus's odd lines."""
    return strays >= max(2, min(3, segments / 2), _ODD_SHARE * segments)


def other_language(metric: Metric[Any], sample: Sequence[str]) -> str | None:
    """The sample's language, if it is plainly not one that the metric is set for."""
    if not (stated := metric.stated_language):
        return _foreign_language(metric, sample)
    # A translation's sources are rightly in another language.
    if "references" not in metric.needs or metric.ignores_language:
        return None
    return contradiction(stated, sample)


def check_counted_language(metric: Metric[Any], counts: Sequence[int]) -> None:
    if len(counts) <= FOUND_LANGUAGES:
        return
    strays, segments = counts[MISTAKEN_SEGMENTS], counts[SEGMENTS]
    if not (are_many(strays, segments) or (strays == segments and counts[FOUND_LANGUAGES])):
        return
    found = _shared_language(counts[FOUND_LANGUAGES], strays) or UNDETERMINED
    if strays >= (1 - _ODD_SHARE) * segments:
        raise language_error(metric, found)
    chiefly = "" if found == UNDETERMINED else f", chiefly {found}"
    raise MixedLanguagesError(
        f"the {metric.subject} seem to be in several languages: {metric.name} is set for "
        f"{metric.tag}, but {strays:,} of {segments:,} are in others{chiefly}. Score each language "
        "apart, as --data does with a column `lp` or `language`. Or take only the segments' "
        "scores, from -sl or `measure`, or give language=und for the rules of no one language"
    )


def language_error(metric: Metric[Any], found: str) -> InputError:
    option = "their language" if found == UNDETERMINED else f"language={found}"
    return InputError(
        f"most {metric.subject} seem to be {_named(found)}, but {metric.name} is set for "
        f"{metric.stated_language or 'en'}; give {option}, or language=und for the rules "
        f"of no one language{metric.tokenizer_hint}"
    )


def _foreign_language(metric: Metric[Any], sample: Sequence[str]) -> str | None:
    if not metric.may_depend_on_language(sample):
        return None
    found = identify(sample)
    return found if found != "en" and metric.depends_on(read_language(found)) else None


def _named(language: str) -> str:
    return "in some other language" if language == UNDETERMINED else f"in {language}"


@functools.lru_cache(maxsize=256)
def _number(code: str) -> int:
    """A code as a statistic. Its check bits tell a sum of equal numbers from any other sum."""
    check = zlib.crc32(code.encode()) % (1 << _CHECK_BITS)
    return int(code, 36) << _CHECK_BITS | check


def _shared_language(total: int, segments: int) -> str | None:
    """The code whose number, for each of the segments, adds up to the total."""
    code, digits = "", total // max(segments, 1) >> _CHECK_BITS
    while digits:
        digits, digit = divmod(digits, 36)
        code = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + code
    return code if code.isalpha() and _number(code) * segments == total else None
