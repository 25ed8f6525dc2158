"""The disagreements between a key and a response, in the order of the text."""

from collections import defaultdict
from collections.abc import Hashable

from paraeval.scorers.coreference.entities import Entities
from paraeval_client.results.coreference import CorefError, Mention


def find_errors(key: Entities, response: Entities) -> list[CorefError]:
    found = [
        *(CorefError("missing_mention", [[Mention(*one[:3])]]) for one in key.keys() - response),
        *(CorefError("spurious_mention", [[Mention(*one[:3])]]) for one in response.keys() - key),
        *(CorefError("divided_entity", groups) for groups in _divided(key, response)),
        *(CorefError("merged_entities", groups) for groups in _divided(response, key)),
    ]
    return sorted(found, key=lambda error: error.groups)


def _divided(entities: Entities, other: Entities) -> list[list[list[Mention]]]:
    """Return the parts of each entity whose mentions the other side puts in several."""
    parts: dict[Hashable, dict[Hashable, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in sorted(entities.keys() & other):
        parts[entities[mention]][other[mention]].append(Mention(*mention[:3]))
    return [list(groups.values()) for groups in parts.values() if len(groups) > 1]
