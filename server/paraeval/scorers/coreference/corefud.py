"""Coreference in CorefUD, whose mentions have heads and may have gaps or no words at all."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain

import numpy as np

from paraeval.formats.places import located
from paraeval.scorers.arguments import check_choice, sides_of
from paraeval.scorers.coreference.entities import Contingency, Entities, Margin, find_errors
from paraeval.scorers.coreference.headed import Phrase, checked_phrases
from paraeval.scorers.coreference.matching import paired
from paraeval.scorers.coreference.measures import all_counts, f1_scores, result_fields
from paraeval.scorers.coreference.spans import checked_sides
from paraeval.scorers.measures import counted
from paraeval.scorers.uncertainty import estimate
from paraeval_client.errors import LimitError
from paraeval_client.results.coreference import CorefResult, HeadedChains, Match, Singletons

MAX_ENTITIES_PER_MENTION = 20


def corefud(
    *,
    key: Mapping[str, HeadedChains],
    response: Mapping[str, HeadedChains],
    baseline: Mapping[str, HeadedChains] | None = None,
    match: Match = "head",
    singletons: Singletons = "drop",
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
) -> CorefResult:
    """Score each named document's chains of `HeadedMention`s, as the CorefUD scorer does."""
    check_choice("match", match, Match)
    check_choice("singletons", singletons, Singletons)
    ignored: Counter[str] = Counter()
    check = partial(checked_phrases, by_head=match == "head")
    checked = checked_sides(sides_of(key, response, baseline), check, ignored)
    names = list(checked["key"])
    gold, *systems = (_Side(*each, names, singletons, ignored) for each in checked.items())
    partners = [_partners(gold, system, match) for system in systems]
    counts = [all_counts(_table(gold, *each)) for each in zip(systems, partners, strict=True)]
    scores = partial(f1_scores, links_of_either=True)
    return CorefResult(
        **result_fields(counts[0].sum(axis=0), links_of_either=True),
        documents=len(names),
        unanswered_documents=len(names) - len(checked["response"]),
        ignored=counted(ignored),
        estimates=estimate(scores, counts, resamples=resamples, seed=seed),
        errors=find_errors(*_as_entities(gold, systems[0], partners[0])) if errors else [],
        match=match,
        singletons=singletons,
    )


class _Side:
    """The entities of a key or a response, numbered through all the documents."""

    def __init__(
        self,
        side: str,
        documents: Mapping[str, list[list[Phrase]]],
        names: list[str],
        singletons: Singletons,
        ignored: Counter[str],
    ) -> None:
        self.sizes: list[int] = []
        self.units: list[int] = []
        # Unlike the CoNLL scorer, this one leaves a mention in each entity that has it.
        self.entities: dict[str, dict[Phrase, list[int]]] = {name: {} for name in names}
        for unit, name in enumerate(names):
            for listed in documents.get(name, []):
                mentions = dict.fromkeys(listed)
                ignored[f"repeated_{side}_mentions"] += len(listed) - len(mentions)
                if singletons == "drop" and len(mentions) == 1:
                    ignored[f"{side}_singletons"] += 1
                    continue
                for mention in mentions:
                    self.entities[name].setdefault(mention, []).append(len(self.sizes))
                self.sizes.append(len(mentions))
                self.units.append(unit)
            if max(map(len, self.entities[name].values()), default=0) > MAX_ENTITIES_PER_MENTION:
                raise LimitError(
                    f"{side}[{name!r}]: a mention is in more than {MAX_ENTITIES_PER_MENTION} "
                    "entities, which is the limit"
                )


_Partners = dict[str, dict[Phrase, Phrase]]
"""In each document, the response mention for a key mention, unless the two are equal."""


def _partners(key: _Side, response: _Side, match: Match) -> _Partners:
    partners = {}
    for name, mentions in key.entities.items():
        with located(f"document {name!r}"):
            partners[name] = paired(mentions.keys(), response.entities[name].keys(), match)
    return partners


def _shared(one: _Side, other: _Side, partners: _Partners) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the entities of each mention on one side, and those of its partner on the other."""
    for name, pairs in partners.items():
        # The official scorer keeps both directions in one table, where the way back prevails.
        either_way = pairs | {found: gold for gold, found in pairs.items()}
        for mention, own in one.entities[name].items():
            if theirs := other.entities[name].get(either_way.get(mention, mention)):
                yield own, theirs


def _table(key: _Side, response: _Side, partners: _Partners) -> Contingency:
    """A mention in several entities is found in the last of them, except by CEAF."""
    forth, back = list(_shared(key, response, partners)), _shared(response, key, partners)
    overlaps = Counter((row, column) for own, other in forth for row in own for column in other)
    recalled = Counter((row, other[-1]) for own, other in forth for row in own)
    confirmed = Counter((other[-1], column) for own, other in back for column in own)
    cells = list(dict.fromkeys(chain(overlaps, confirmed)))
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    shared, *found = (
        np.array([counts[cell] for cell in cells], float)
        for counts in (overlaps, recalled, confirmed)
    )
    key_margin, response_margin = (
        Margin(entities, own, np.array(side.sizes, float), np.array(side.units, np.int64))
        for side, entities, own in zip((key, response), (rows, columns), found, strict=True)
    )
    return Contingency(shared, key_margin, response_margin, len(partners))


def _as_entities(key: _Side, response: _Side, partners: _Partners) -> tuple[Entities, Entities]:
    """For the list of errors, in which a response mention goes by the name of its partner."""
    gold: Entities = {}
    found: Entities = {}
    for name, pairs in partners.items():
        back = {theirs: ours for ours, theirs in pairs.items()}
        for mention, entities in key.entities[name].items():
            gold[name, *mention.extent(), mention, True] = entities[-1]
        for mention, entities in response.entities[name].items():
            named, may_match = back.get(mention, mention), mention in back or mention not in pairs
            found[name, *named.extent(), named, may_match] = entities[-1]
    return gold, found
