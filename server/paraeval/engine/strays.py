"""Finding the rows of a call that are in another language than the rest, and scoring them in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from paraeval.arrays import Bools, Ints
from paraeval.engine import identifying
from paraeval.engine.chunks import Chunk, split_by_length
from paraeval.engine.measurement import Measurement
from paraeval.engine.references import References
from paraeval.languages.codes import UNDETERMINED, Tag, read_language
from paraeval.languages.identification import contradiction, own_language
from paraeval.languages.screen import doubtful
from paraeval.metrics.contract import UNSPACED_SAMPLE, Metric, Need
from paraeval.metrics.specs import Parse
from paraeval.text.batch import Batch
from paraeval_client.errors import InputError
from paraeval_client.samples import SAMPLE_CHARACTERS
from paraeval_client.segments import Segments, checked_segments

_SPACED = Tag("de")
"""It stands for the languages that only their words tell from English."""
_LARGEST_GROUP = 64


class Screen(NamedTuple):
    """How a metric's rows are looked at. Metrics with the same screen share the work."""

    side: Need
    home: Tag
    by_words: bool
    is_stated: bool = False
    takes_every_row: bool = False
    """For a part that was taken for English, though its own language is `home`."""

    @classmethod
    def of(cls, given: Metric[Any], metric: Metric[Any]) -> "Screen | None":
        """`given` is the spec's own metric, and `metric` the one in the call's language."""
        side = given.subject
        if stated := given.stated_language:
            is_free = side != "references" or given.ignores_language or stated.is_unspaced
            is_free |= stated.code == UNDETERMINED
            return None if is_free else cls(side, stated, by_words=False, is_stated=True)
        if not given.may_depend_on_language(UNSPACED_SAMPLE):
            return None
        return cls(side, metric.tag, by_words=bool(metric.language) or given.depends_on(_SPACED))

    def strays(self, texts: References, rows: Ints, normalize: str) -> Iterator[tuple[int, str]]:
        """Yield each place in `rows` whose text is in another language, with that language."""
        marked = texts.texts.batch(normalize).shared(_doubtful, self.home, self.by_words)
        if marked is None:
            return
        for at in marked[texts.texts.places[texts.offsets[rows]]].nonzero()[0].tolist():
            text = texts.first(rows[at])[:SAMPLE_CHARACTERS]
            found = own_language(text, self.home)
            if found and (not self.is_stated or contradiction(self.home, [text])):
                yield at, found


class _Row(NamedTuple):
    segment: int
    language: str
    deciding_text: str
    hypothesis: str
    references: list[str] | None
    source: str | None


class Languages:
    """One call's metrics in the language of its corpus, and its rows that are in another."""

    def __init__(
        self,
        specs: Sequence[str],
        sample: Sequence[str],
        own_sample: Sequence[str],
        parse: Parse,
    ) -> None:
        self.metrics: dict[str, Metric[Any]] = {}
        self._parse = parse
        self._mistaken: dict[str, str | None] = {}
        self._screens: dict[str, Screen] = {}
        self._rows: dict[Screen, list[_Row]] = {}
        self._normalize = "nfc"
        for spec in specs:
            given = parse(spec)
            self.metrics[spec] = metric = identifying.for_sample(given, spec, sample, parse)
            is_settled = sample and not metric.stated_language  # The sample has just been read.
            found = None if is_settled else identifying.other_language(metric, sample or own_sample)
            self._mistaken[spec] = found
            if screen := Screen.of(given, metric):
                if found and not screen.is_stated:
                    screen = Screen(screen.side, read_language(found), True, takes_every_row=True)
                self._screens[spec], self._rows[screen] = screen, []
                self._normalize = metric.normalize

    def trust_the_sample(self) -> None:
        self._screens, self._rows = {}, {}

    def look_at(self, chunk: Chunk, references: References | None) -> None:
        """Threads call this at once, each with its own chunk."""
        for screen, kept in self._rows.items():
            by_source = chunk.sources if screen.side == "sources" else None
            texts, rows = by_source or (references, chunk.rows)
            assert texts is not None
            found = dict(screen.strays(texts, rows, self._normalize))
            if screen.takes_every_row:
                found = dict.fromkeys(range(len(rows)), screen.home.code) | found
            kept.extend(
                _Row(
                    chunk.place(at),
                    language,
                    texts.first(rows[at]),
                    chunk.hypotheses[at],
                    None if references is None else references.row(chunk.rows[at]),
                    chunk.sources.sources.first(chunk.sources.rows[at]) if chunk.sources else None,
                )
                for at, language in found.items()
            )

    def settle(
        self,
        measured: dict[str, Measurement],
        measure: Callable[[Segments, Metric[Any]], Measurement],
    ) -> dict[str, Measurement]:
        """Score the stray rows again, and fill in the corpus counts about languages."""
        for spec, whole in measured.items():
            found, count = self._mistaken[spec], len(whole.rows)
            if (screen := self._screens.get(spec)) and (rows := self._rows[screen]):
                rows = sorted(rows, key=lambda row: row.segment)
                if not screen.is_stated:
                    scores, rows = self._rescore(spec, whole, rows, measure)
                    is_odd = not found and _are_odd_lines(rows, count)
                    measured[spec] = whole._replace(own_scores=scores, has_odd_lines_only=is_odd)
                if rows and not found:
                    count = len(rows)
                    found = Counter(row.language for row in rows).most_common(1)[0][0]
                    # A lone odd row says nothing of its corpus, so it is counted with no name.
                    found = found if len(whole.rows) > 1 else ""
            identifying.count_languages(whole.metric, found, count, whole.corpus_counts)
        return measured

    def _rescore(
        self,
        spec: str,
        whole: Measurement,
        rows: list[_Row],
        measure: Callable[[Segments, Metric[Any]], Measurement],
    ) -> tuple[dict[int, float], list[_Row]]:
        """Return the segments' own scores, and the rows for which the language matters."""
        languages = [(row.language, row.deciding_text) for row in rows]
        groups = _by_metric(spec, whole.metric, languages, len(whole.rows), self._parse)
        scores: dict[int, float] = {}
        for metric, places in groups:
            if metric:
                own = [rows[at] for at in places]
                segments = measure(_texts(own), metric).segments
                scores.update(zip((row.segment for row in own), segments, strict=True))
        return scores, [rows[at] for _, places in groups for at in places]


def stray_columns(
    spec: str, metric: Metric[Any], columns: list[str], parse: Parse
) -> Iterator[tuple[Metric[Any], list[int]]]:
    """Yield the places of a matrix's references in each other language, with its metric."""
    if not (screen := Screen.of(parse(spec), metric)) or screen.is_stated:
        return
    found: dict[int, str] = {}
    for part in split_by_length(list(map(len, columns))):
        texts = References(columns[part.start : part.stop], [1] * len(part))
        strays = screen.strays(texts, np.arange(len(part)), metric.normalize)
        found |= {part[at]: language for at, language in strays}
    languages, every = [(language, columns[at]) for at, language in found.items()], list(found)
    for own, places in _by_metric(spec, metric, languages, len(columns), parse):
        if own:
            yield own, [every[at] for at in places]


def _by_metric(
    spec: str,
    usual: Metric[Any],
    strays: list[tuple[str, str]],
    segments: int,
    parse: Parse,
) -> list[tuple[Metric[Any] | None, list[int]]]:
    """Group the places of the (language, text) pairs that the usual metric does not suit.

    Odd lines that no metric can read have None, and so keep their scores. Many are refused.
    """
    by_language: dict[str, list[int]] = defaultdict(list)
    for at, (language, _) in enumerate(strays):
        by_language[language].append(at)
    groups: list[tuple[Metric[Any] | None, list[int]]] = []
    unread = 0
    for language, places in by_language.items():
        try:
            metric = identifying.in_own_language(spec, language, parse)
            if metric.signature != usual.signature:
                metric.load_models()
                groups.append((metric, places))
        except InputError as error:
            groups.append((None, places))
            unread += len(places) if len({strays[at][1] for at in places}) > 1 else 0
            if identifying.are_many(unread, segments):
                side = usual.subject
                raise InputError(f"some {side} seem to be in {language}, and {error}") from None
    return groups


def _are_odd_lines(strays: list[_Row], segments: int) -> bool:
    """Whether each language has one text, as one prompt's samples do, alone or among others."""
    is_small = len(strays) <= _LARGEST_GROUP and not segments < 3 * len(strays) < 3 * segments
    texts, languages = {row.deciding_text for row in strays}, {row.language for row in strays}
    return is_small and len(texts) == len(languages) < max(2, segments / 3)


def _texts(rows: list[_Row]) -> Segments:
    references = [row.references for row in rows if row.references]
    sources = [row.source for row in rows if row.source is not None]
    return checked_segments([row.hypothesis for row in rows], references or None, sources or None)


def _doubtful(batch: Batch, home: Tag, by_words: bool) -> Bools | None:
    marked = doubtful(*batch.packed, home, by_words)
    return marked if np.count_nonzero(marked) else None
