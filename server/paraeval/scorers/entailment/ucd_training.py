"""Training the UCD system: VerbOcean's relations, a latent semantic index, and the tree.

The tree's size is chosen by cross-validation, where the paper's learner prunes.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from paraeval.arrays import Bools
from paraeval.metrics.support.recognisers.models import model_text
from paraeval.metrics.support.recognisers.ucd import knowledge_from
from paraeval.metrics.support.recognisers.ucd_features import measure
from paraeval.scorers.entailment.inputs import Request
from paraeval.scorers.entailment.ucd_index import latent_index
from paraeval.scorers.entailment.ucd_tree import grow, probabilities
from paraeval.scorers.entailment.validation import Examples, choose, deal_folds
from paraeval.text.wordnet import open_wordnet
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import TrainedModel, VerbRelation

_NO_VERBS = (
    "ucd needs VerbOcean (--verbocean): the file verbocean.unrefined.2004-05-20.txt, which is "
    "under core/src/main/resources/VerbOcean in github.com/hltfbk/Excitement-Open-Platform"
)
_DEPTHS, _LEAF_SIZES = (2, 3, 4, 6, 8), (5, 10, 20, 40, 80)


def train_ucd(
    request: Request, labels: Bools, verbs: Sequence[VerbRelation], news: list[str]
) -> TrainedModel:
    wordnet = open_wordnet().edition
    learnt = {
        "synonyms": _related(verbs, ("similar", "stronger-than")),
        "antonyms": _related(verbs, ("opposite-of",)),
    }
    if not any(learnt.values()):
        raise InputError(_NO_VERBS)
    parameters = {**learnt, "index": latent_index(news)}
    features = request.measured(partial(measure, knowledge_from(parameters)))
    examples = Examples(features, labels, np.ones(len(labels)), deal_folds(request.texts))
    size, accuracy = choose(
        examples,
        list(product(_DEPTHS, _LEAF_SIZES)),
        lambda part, size: partial(probabilities, grow(part, *size)),
    )
    settings = {"depth": size[0], "leaf_size": size[1]}
    training = {"pairs": len(labels), "articles": len(news), "wordnet": wordnet, **settings}
    tree = grow(examples, *size)
    text = model_text("ucd", training | {"accuracy": round(accuracy, 4)}, tree=tree, **parameters)
    return TrainedModel(text, len(labels), accuracy, {k: float(v) for k, v in settings.items()})


def _related(verbs: Sequence[VerbRelation], relations: tuple[str, ...]) -> dict[str, list[str]]:
    related = defaultdict(set)
    for line in verbs:
        if line.relation in relations:
            related[line.verb].add(line.other)
    return {verb: sorted(related[verb]) for verb in sorted(related)}
