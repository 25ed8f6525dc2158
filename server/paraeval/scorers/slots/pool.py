"""The assessors' judgements, indexed by the fill that they judge and the row that they fall in."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from paraeval.scorers.slots.queries import Entry, comparable, locate, place_of, spawned_id
from paraeval.text.composing import compose, decompose
from paraeval_client.errors import InputError
from paraeval_client.results.slots import Assessment, SlotFill

Match = Literal["exact", "string", "caseless"]

RowKey = tuple[str, str]
"""An entry point, and the class of the parent filler: empty at hop 0, and `0` for no class."""

NO_CLASS = "0"
_JUDGEMENT_ORDER = {"C": 0, "X": 1, "W": 2}


class NormalFill(NamedTuple):
    """A fill with its entry point and hop, and its content in the form in which it is compared."""

    fill: SlotFill
    entry: Entry
    hop: int
    content: tuple[str, str, str]
    """The filler, its provenance and the relation's."""

    def spawned(self) -> list[str]:
        """The ids that its hop-1 query can go by, the one that stands for them all first.

        An id is a hash of the filler, whose Unicode form an editor may have changed since.
        """
        if self.hop or len(self.entry.slots) < 2:
            return []
        filler, provenance, _ = self.content
        forms = [(filler, provenance), (self.fill.filler, provenance)]
        if not (self.fill.filler + provenance).isascii():
            forms += [
                (convert(text), convert(provenance))
                for text in (filler, self.fill.filler)
                for convert in (compose, decompose)
            ]
        return [spawned_id(self.entry.id, *form) for form in dict.fromkeys(forms)]


class Assessed(NamedTuple):
    assessment: Assessment
    spawned: list[str]


class Pool:
    def __init__(
        self,
        assessments: Sequence[Assessment],
        entries: dict[str, Entry],
        match: Match,
        ignored: Counter[str],
    ) -> None:
        self.entries, self._match = entries, match
        self.answers: dict[RowKey, dict[str, Assessment]] = defaultdict(dict)
        """The classes in each row, each with its best assessment."""
        self._exact: dict[Hashable, Assessed] = {}
        self._by_string: dict[Hashable, Assessed] = {}
        self._classes: dict[str, str] = {}  # Of each hop-1 query's parent.
        self._usual_ids: dict[str, str] = {}

        # Parents come before their children, and the first of several candidates is the best.
        ranked = [
            (normal.hop, _preference(normal, assessment), normal.content, at, normal)
            for at, assessment in enumerate(assessments)
            if (normal := self.scored(assessment.fill, ignored, "assessments"))
        ]
        for *_, at, normal in sorted(ranked):
            self._add(normal, assessments[at])

    def scored(self, fill: SlotFill, ignored: Counter[str], what: str) -> NormalFill | None:
        """Return a fill that is to be scored, and count any other."""
        entry, hop = locate(fill, self.entries)
        if hop > entry.last_hop or fill.slot != entry.slots[hop]:
            cause = "unlisted_queries" if hop > entry.last_hop else "another_slot"
            ignored[f"{what}_for_{cause}"] += 1
            return None
        content = (
            compose(fill.filler).replace("\xa0", " "),
            comparable(fill.filler_provenance, fill),
            comparable(fill.relation_provenance, fill),
        )
        return NormalFill(fill, entry, hop, content)

    def usual_id(self, query: str) -> str:
        """Return the id that stands for all those of a hop-1 query, or else `query` itself."""
        return self._usual_ids.get(query, query)

    def find(self, normal: NormalFill, query: str) -> Assessed | None:
        """Return the assessment of a fill, taken as an answer to `query`."""
        return self._exact.get((query, normal.content)) or self._by_string.get(
            self._string_key(normal, query)
        )

    def row(self, normal: NormalFill, query: str) -> RowKey:
        return normal.entry.id, self._classes.get(query, NO_CLASS) if normal.hop else ""

    def _add(self, normal: NormalFill, assessment: Assessment) -> None:
        query, name = self.usual_id(normal.fill.query), assessment.equivalence_class
        assessed = Assessed(assessment, normal.spawned())
        first = self._exact.setdefault((query, normal.content), assessed).assessment
        if first is not assessment and replace(first, fill=assessment.fill) != assessment:
            raise InputError(
                f"{place_of(assessment.fill)}: judged otherwise at {place_of(first.fill)}"
            )
        if self._match != "exact":
            self._by_string.setdefault(self._string_key(normal, query), assessed)
        for child in assessed.spawned:
            self._usual_ids.setdefault(child, assessed.spawned[0])
            self._classes.setdefault(child, name.rpartition(":")[2] or NO_CLASS)
        if normal.hop and query not in self._classes:
            raise InputError(
                f"{place_of(assessment.fill)}: unknown query id {query!r}; "
                "no assessed hop-0 fill spawns it"
            )
        classes = self.answers[self.row(normal, query)]
        if name:
            classes.setdefault(name, assessment)

    def _string_key(self, normal: NormalFill, query: str) -> Hashable:
        """Strings are shared within a row, since one parent is spelled in many documents."""
        filler = normal.content[0]
        return self.row(normal, query), filler.casefold() if self._match == "caseless" else filler


def _preference(normal: NormalFill, assessment: Assessment) -> tuple[int, bool, str]:
    """Check an assessment, and rank it: correct comes before inexact, and inexact before wrong."""
    name = assessment.equivalence_class
    if assessment.judgement not in _JUDGEMENT_ORDER:
        cause = f"the judgement must be C, X or W, not {assessment.judgement!r}"
    elif bool(name) == (assessment.judgement == "W"):
        cause = "a correct or inexact fill needs an equivalence class, and a wrong one has none"
    elif name and name.rsplit(":", normal.hop + 1)[0] != normal.entry.id:
        cause = f"expected a class as {normal.entry.id}{':N' * (normal.hop + 1)}, not {name!r}"
    else:
        return _JUDGEMENT_ORDER[assessment.judgement], is_unnamed(assessment), name
    raise InputError(f"{place_of(assessment.fill)}: {cause}")


def is_unnamed(assessment: Assessment) -> bool:
    """Whether the filler is a nominal although its entity has a name."""
    return assessment.nominal and not assessment.nominal_class
