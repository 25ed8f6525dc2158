"""Training pairs that differ in one thing. Collected pairs seldom isolate a cause."""

import re
from collections.abc import Callable, Iterator

_OPPOSITES = (
    "rose/fell rise/fall won/lost win/lose bought/sold buy/sell increase/decrease opened/closed "
    "increased/decreased largest/smallest highest/lowest high/low good/bad new/old legal/illegal "
    "north/south east/west accepted/rejected"
)
_OPPOSITE = dict(pair.split("/")[::step] for pair in _OPPOSITES.split() for step in (1, -1))
_NAME = r"[A-Z]\w+(?: [A-Z]\w+)*"
_Edit = tuple[str, str | Callable[[re.Match[str]], str]]
_EDITS: list[_Edit] = [
    (r"\b(is|are|was|were|will|can|(has|have|had)(?= been| \w+ed\b))\b(?! not|')", r"\1 not"),
    (r"\d\b", lambda found: str((int(found[0]) + 3) % 10)),
    (rf"\b({'|'.join(_OPPOSITE)})\b", lambda found: _OPPOSITE[found[0]]),
    (rf"\b({_NAME}) (?!married)([a-z]{{1,20}}ed(?: by)?) ({_NAME})", r"\3 \2 \1"),
    (r"(?<=[a-z] )[A-Z][a-z]+\b", "Quillon"),
    (r"\b[a-z]{7,}\b", "lanterns"),
]
"""Negate; change a number; use an antonym; swap two names; put in another name; or another word."""
_MODIFIER = re.compile(r"\b([Tt]he |an? )\w{4,} (?=\w{4,})")
_LONGEST = 1000


def contrasts_of(hypothesis: str) -> Iterator[tuple[str, str, bool]]:
    """Yield a text, a hypothesis and a label. A sentence entails its abridgement, but no edit."""
    yield hypothesis, hypothesis, True
    if (abridged := _MODIFIER.sub(r"\1", hypothesis, count=1)) != hypothesis:
        yield hypothesis, abridged, True
    for pattern, replacement in _EDITS if len(hypothesis) <= _LONGEST else ():
        if (edited := re.sub(pattern, replacement, hypothesis, count=1)) != hypothesis:
            # Either way round, by an arbitrary but fixed choice.
            yield (hypothesis, edited, False) if len(edited) % 2 else (edited, hypothesis, False)
