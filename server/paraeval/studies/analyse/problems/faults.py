"""What a detector finds, and the note that says it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paraeval_client.results.scores import Span

MOST_SPANS = 20
"""Of one side of one fault."""
_QUOTED_CHARACTERS, _QUOTED_SPANS = 60, 3


class Fault(NamedTuple):
    note: str
    hypothesis: list[Span]
    reference: list[Span]
    is_sure: bool = True
    """If not, it is about as likely to be a false alarm."""


Faults = Iterator[tuple[int, Fault]]
"""Each with its pair's place in the batch."""


def overlaps(spans: list[Span], others: list[Span]) -> bool:
    return any(
        span.start < other.end and other.start < span.end for span in spans for other in others
    )


def quoted(*spans: Span) -> str:
    return listed(span.text for span in spans)


def listed(given: Iterable[str]) -> str:
    """The first few texts, shortened and in quotation marks, for a note."""
    texts = list(dict.fromkeys(" ".join(text.split()) for text in given))
    shown = [
        f'"{text[:_QUOTED_CHARACTERS]}{"…" * (len(text) > _QUOTED_CHARACTERS)}"'
        for text in texts[:_QUOTED_SPANS]
    ]
    return ", ".join(shown + ["…"] * (len(texts) > _QUOTED_SPANS))


def exchanged(hypothesis: list[Span], reference: list[Span], is_sure: bool = True) -> Fault:
    """The fault of having the one words in place of the others. Either may be none."""
    if hypothesis and reference:
        note = f"has {quoted(*hypothesis)} for {quoted(*reference)}"
    else:
        note = f"adds {quoted(*hypothesis)}" if hypothesis else f"lacks {quoted(*reference)}"
    return Fault(note, hypothesis, reference, is_sure)
