"""The default recogniser of entailment, trained as users train theirs."""

from paraeval.scorers.entailment.recognition import entail_train
from tools.datasets.rte import development_pairs, sides


def fitted_file() -> str:
    pairs = development_pairs()
    labels = [bool(pair.entails) for pair in pairs]
    return entail_train(**sides(pairs), labels=labels, contrasts=True).file
