"""What an inference model makes of each claim, given its evidence."""

import re
from collections.abc import Sequence

import numpy as np

from paraeval.arrays import Floats
from paraeval.models.encoder import Encoder

LABELS = ("entailment", "neutral", "contradiction")
_LONGEST_CLAIM = 192
"""In tokens, which is more than a claim of real words has."""
_WORD, _INNER_CAPITALISED = re.compile(r"\w+"), re.compile(r"(?<=[\w,(][ -])[A-Z]\w+")
_TOKENISED = re.compile(r" (?=[,.;:!?%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($£]) ")
_TREEBANK_POUND = re.compile(r"# ?(?=\d)")


def plain(text: str) -> str:
    """Undo a tokeniser's spaces, which the model has not learnt to read."""
    return _TOKENISED.sub("", " ".join(text.split()))


def recased(claim: str, premise: str) -> str:
    """Give a lower-cased claim the premise's capitals: to the model, "stokes" denies "Stokes"."""
    if claim[1:] != claim[1:].lower():
        return claim
    names = {name.lower(): name for name in _INNER_CAPITALISED.findall(premise)}
    for word in _WORD.findall(premise):
        names.pop(word, None)
    return _WORD.sub(lambda word: names.get(word[0], word[0]), claim)


def with_pounds(claim: str, premise: str) -> str:
    """The Penn Treebank's tokeniser writes £5 as `# 5`, which the model takes for another sum."""
    return _TREEBANK_POUND.sub("£", claim) if "£" in premise else claim


def infer(encoder: Encoder, pairs: Sequence[tuple[str, str]]) -> Floats:
    """Return [pairs, LABELS] probabilities for premises and claims. A repeated pair is run once."""
    places = {pair: place for place, pair in enumerate(dict.fromkeys(pairs))}
    room = encoder.room - encoder.tokenizer.marks(2)
    inputs = []
    for pair in places:
        premise, claim = (each.ids for each in encoder.tokenizer.split([*map(plain, pair)]))
        claim = claim[:_LONGEST_CLAIM]
        inputs.append((premise[: room - len(claim)], claim))
    columns = [encoder.labels.index(label) for label in LABELS]
    rows = np.array([places[pair] for pair in pairs], np.int64)
    return encoder.classify(inputs)[rows][:, columns]
