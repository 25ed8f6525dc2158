"""Labelling a run's fills, and counting them by row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from paraeval.scorers.slots.inventory import SINGLE_VALUED
from paraeval.scorers.slots.pool import Pool, RowKey, is_unnamed
from paraeval_client.results.slots import Assessment, SlotCounts, SlotError, SlotFill

_LABELS = {"C": "correct", "X": "inexact", "W": "incorrect"}


class Labelled(NamedTuple):
    """The label ends as right, duplicate, nominal, inexact, incorrect, parent_incorrect or
    unassessed."""

    fill: SlotFill
    assessment: Assessment | None
    label: str


class Row(NamedTuple):
    key: RowKey
    single_valued: bool
    answers: dict[str, Assessment]
    fills: list[Labelled]

    def counts(self, unpenalized: Set[str]) -> SlotCounts:
        """Fills whose label is `unpenalized` count as ignored instead of wrong."""
        labels = [fill.label for fill in self.fills]
        right, duplicate = labels.count("right"), labels.count("duplicate")
        ignored = sum(map(unpenalized.__contains__, labels))
        return SlotCounts(
            gt=min(len(self.answers), 1) if self.single_valued else len(self.answers),
            submitted=len(labels),
            correct=right + duplicate + labels.count("nominal"),
            incorrect=labels.count("incorrect"),
            inexact=labels.count("inexact"),
            parent_incorrect=labels.count("parent_incorrect"),
            unassessed=labels.count("unassessed"),
            duplicate=duplicate,
            right=right,
            wrong=len(labels) - right - ignored,
            ignored=ignored,
        )

    def errors(self) -> Iterator[SlotError]:
        name, found = row_name(*self.key), set()
        for fill, assessment, label in self.fills:
            if label != "right":
                yield SlotError(label, name, fill.slot, fill.filler, fill.place)
            elif assessment:
                found.add(assessment.equivalence_class)
        missed = [answer.fill for kind, answer in self.answers.items() if kind not in found]
        for fill in missed[: int(not found)] if self.single_valued else missed:
            yield SlotError("missed", name, fill.slot, fill.filler, fill.place)


def row_name(query: str, parent_class: str) -> str:
    return f"{query}:{parent_class}" if parent_class else query


def label_rows(fills: Sequence[SlotFill], pool: Pool, ignored: Counter[str]) -> list[Row]:
    """Return each row that an assessment or a fill falls in."""
    labelled: dict[RowKey, list[Labelled]] = defaultdict(list)
    assessed_as: dict[str, str] = {}  # The id among the assessments of each hop-1 query.
    with_correct_parent = set()
    scored = filter(None, (pool.scored(fill, ignored, "fills") for fill in fills))
    for normal in sorted(scored, key=lambda normal: normal.hop):
        fill = normal.fill
        query = assessed_as.get(fill.query) or pool.usual_id(fill.query)
        assessment, spawned = pool.find(normal, query) or (None, [])
        label = _LABELS[assessment.judgement] if assessment else "unassessed"
        if normal.hop and fill.query not in with_correct_parent:
            label = "parent_incorrect"
        for child in normal.spawned() if spawned else ():
            if child not in with_correct_parent:
                assessed_as[child] = spawned[0]
            if label == "correct":
                with_correct_parent.add(child)
        labelled[pool.row(normal, query)].append(Labelled(fill, assessment, label))

    rows = []
    for key in sorted({*pool.answers, *labelled}):
        single_valued = pool.entries[key[0]].slots[bool(key[1])] in SINGLE_VALUED
        settled = _keep_one_each(labelled[key], single_valued) if key in labelled else []
        rows.append(Row(key, single_valued, pool.answers.get(key, {}), settled))
    return rows


def _keep_one_each(fills: list[Labelled], single_valued: bool) -> list[Labelled]:
    """Of the correct fills in a class, or in a single-valued row, one is kept: a name if any."""
    kept: dict[str, tuple[bool, int]] = {}
    for position, (_, assessment, label) in enumerate(fills):
        if assessment and label == "correct":
            group = "" if single_valued else assessment.equivalence_class
            candidate = (is_unnamed(assessment), position)
            kept[group] = min(candidate, kept.get(group, candidate))
    labels = {position: "nominal" if unnamed else "right" for unnamed, position in kept.values()}
    return [
        Labelled(fill, assessment, labels.get(at, "duplicate") if label == "correct" else label)
        for at, (fill, assessment, label) in enumerate(fills)
    ]
