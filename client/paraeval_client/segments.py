"""The shape of a scoring request, checked the same way in-process and before a remote call."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.references import ReferenceSet, registered_sample
from paraeval_client.samples import draw_sample
from paraeval_client.wrapped import check_unwrapped

PASSAGE_BREAK = "\n\n"
_PASSAGE = re.compile(r"\S \S|\w[。！？]|\S{30}")
DEFAULT_METRIC = "paraeval-mt++"
DEFAULT_METRICS = (DEFAULT_METRIC, "bleu", "rouge1", "rouge2", "rougeL")

ReferencesArgument = Iterable[str | Iterable[str]]
SourcesArgument = Iterable[str] | ReferenceSet
_NOT_SEQUENCES = (str, bytes, Mapping, Set)
_SURROGATES = dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
_MISCOUNTS = {
    "references": "references for {} segments; "
    "references[i] is the string, or list of strings, that belongs to hypotheses[i]",
    "sources": "{} sources; sources[i] is the one text that hypotheses[i] was made from",
}
_T = TypeVar("_T")


class Sized(NamedTuple):
    """Texts with their lengths, which limits and cuts need."""

    texts: list[str]
    lengths: list[int]


class FlatReferences(NamedTuple):
    """All segments' references end to end, and how many belong to each segment."""

    texts: list[str]
    lengths: list[int]
    counts: list[int]

    def groups(self) -> list[list[str]]:
        """Each segment's references."""
        texts = iter(self.texts)
        return [list(islice(texts, count)) for count in self.counts]

    def rows(self) -> Sequence[str | list[str]]:
        """As `groups`, but quicker if each segment has one reference, which then stands bare."""
        return self.texts if len(self.texts) == len(self.counts) else self.groups()


class Segments(NamedTuple):
    """A request's texts, of matching counts. None stands for what was left out."""

    hypotheses: Sized
    references: FlatReferences | None
    sources: Sized | None

    def check_unwrapped(self, **how: Any) -> None:
        """Sources are not checked, since they may rightly be JSON or prompts."""
        rows = self.references.rows() if self.references else ()
        check_unwrapped(self.hypotheses.texts, rows, **how)


def checked_segments(
    hypotheses: Iterable[str],
    references: ReferencesArgument | None,
    sources: SourcesArgument | None,
) -> Segments:
    """A registered set, in either place, also stands for the other argument if that is left out."""
    if type(sources) is ReferenceSet:
        references = sources if references is None else references
        sources = sources.sources
    if type(references) is ReferenceSet:
        sources = references.sources if sources is None else sources
        references = references if references.has_references else None
    left, right, originals = sized_texts(hypotheses, "hypotheses"), None, None
    if references is not None:
        right = flatten_references(references)
        check_count(len(left.texts), len(right.counts))
    if sources is not None:
        originals = sized_texts(sources, "sources")
        check_count(len(left.texts), len(originals.texts), "sources")
    return Segments(left, right, originals)


def shared_sources(sources: str | Iterable[str] | None, hypotheses: int) -> list[str] | None:
    """Return a source for each hypothesis, given those or the one text that they share."""
    if sources is None:
        return None
    texts = [sources] if isinstance(sources, str) else text_list(sources, "sources")
    if len(texts) == 1:
        return texts * hypotheses
    check_count(hypotheses, len(texts), "sources")
    return texts


def text_list(texts: Iterable[str], name: str) -> list[str]:
    """Return `texts` as a list, or say which of them is not a string."""
    return sized_texts(texts, name).texts


def sized_texts(texts: Iterable[str], name: str) -> Sized:
    listed = ordered(texts, name)
    if (lengths := _lengths(listed)) is None and name == "sources":
        lengths = _lengths(listed := list(map(_joined_passages, listed)))
    if lengths is None:
        position = next(at for at, text in enumerate(listed) if not isinstance(text, str))
        raise InputTypeError(
            f"{name}[{position}] is {type(listed[position]).__name__}, not a string; "
            "pass whole texts, with tokens joined and token ids decoded"
        )
    return Sized(listed, lengths)


def _joined_passages(source: Any) -> Any:
    """A source may be the passages that a retriever found. A list of tokens is left to fail."""
    parts = source.tolist() if hasattr(source, "tolist") else source
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        return source
    is_tokens = len(parts) > 1 and not any(map(_PASSAGE.search, parts))
    return source if is_tokens else PASSAGE_BREAK.join(parts)


def given_sample(sample: Sequence[str] | None) -> list[str]:
    """A caller's `language_sample` can be of any size."""
    return [] if sample is None else draw_sample(text_list(sample, "language_sample"))


def spec_list(metrics: Iterable[Any]) -> list[str]:
    if any(map(callable, listed := ordered(metrics, "metrics"))):
        raise InputTypeError(
            "a function cannot be sent to a server; have its operator offer it with "
            "`paraeval serve --plugin FILE`, and ask for it by name"
        )
    specs = text_list(listed, "metrics")
    if not specs:
        raise InputError("metrics is empty: name at least one")
    return specs


def sample_of(texts: Mapping[str, Any]) -> list[str]:
    """What decides the language of some arguments of `measure`."""
    references, sources = texts.get("references"), texts.get("sources")
    if ReferenceSet in (type(references), type(sources)):
        return registered_sample(references, sources)
    if references is not None:
        return draw_sample(flatten_references(references).texts)
    return [] if sources is None else draw_sample(text_list(sources, "sources"))


def own_sample(texts: Segments) -> list[str]:
    """A sample of just these segments' references, or else of their sources."""
    own = texts.references or texts.sources
    return draw_sample(own.texts) if own else []


def flatten_references(references: ReferencesArgument) -> FlatReferences:
    """Flatten one string or a list of strings per segment."""
    groups: list[Any] = ordered(references, "references")
    if (lengths := _lengths(groups)) is not None:
        return FlatReferences(groups, lengths, [1] * len(groups))
    texts = list(chain.from_iterable(groups)) if set(map(type, groups)) <= {list, tuple} else []
    if not (lengths := _lengths(texts)):
        groups = [
            [group] if isinstance(group, str) else text_list(group, f"references[{position}]")
            for position, group in enumerate(groups)
        ]
        texts, lengths = sized_texts(chain.from_iterable(groups), "references")
    counts = list(map(len, groups))
    if 0 in counts:
        raise InputError(f"references[{counts.index(0)}] is empty: a segment needs a reference")
    return FlatReferences(texts, lengths, counts)


def check_count(hypotheses: int, count: int, name: str = "references") -> None:
    """Refuse a column of `references` or `sources` that has not one row for each hypothesis."""
    if hypotheses != count:
        raise InputError(f"got {hypotheses} hypotheses but {_MISCOUNTS[name].format(count)}")


def check_rows_of_sources(rows: int, sources: int) -> None:
    if rows != sources:
        raise InputError(f"got references for {rows} rows but {sources} sources")


def is_table(value: object) -> bool:
    """Whether it is a data frame. Iterating over one gives its columns or their names."""
    return hasattr(type(value), "columns") or hasattr(type(value), "column_names")


def without_surrogates(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot hold, with U+FFFD. Offsets stay the same."""
    return text.translate(_SURROGATES)


def _lengths(texts: list[Any]) -> list[int] | None:
    """Return the lengths, or None if any item is not a string. One pass is quicker than two."""
    try:
        return list(map(str.__len__, texts))
    except TypeError:
        return None


def ordered(items: Iterable[_T], name: str) -> list[_T]:
    """Return a caller's column as a list. Refuse what would not give its cells, in their order."""
    if type(items) is list:
        return items
    if is_table(items):
        raise InputTypeError(
            f"{name} must be a list, not {type(items).__name__}; pass one column, as in "
            "frame['text'], or several references a row, as in frame[['a', 'b']].to_numpy()"
        )
    if hasattr(items, "to_pylist"):  # Arrow wraps each cell in a type of its own.
        return list(items.to_pylist())
    if isinstance(items, _NOT_SEQUENCES) or not isinstance(items, Iterable):
        raise InputTypeError(f"{name} must be a list, not {type(items).__name__}")
    return list(items)
