"""Talk before or after a summary, which `text.claims` tells from its claims."""

from paraeval.studies.analyse.problems.faults import Faults, exchanged
from paraeval.studies.analyse.problems.pairs import Pairs
from paraeval.text.claims import STOCK_PHRASE, claim_spans


def talk_around_summary(pairs: Pairs) -> Faults:
    own = pairs.hypothesis.texts
    for pair, text in enumerate(own.texts):
        if STOCK_PHRASE.search(text) and (claims := claim_spans(text)):
            ends = (0, claims[0][0]), (claims[-1][1], len(text))
            talk = [own.characters(pair, *end) for end in ends if _is_talk(text[slice(*end)])]
            if talk:
                yield pair, exchanged(talk, [])


def _is_talk(text: str) -> bool:
    """A lead-in such as "Overall," belongs to its sentence."""
    return bool(STOCK_PHRASE.search(text)) and not text.rstrip().endswith(",")
