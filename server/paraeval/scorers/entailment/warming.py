"""Small inputs, with which the server loads the recognisers."""

from paraeval.engine import Engine
from paraeval.scorers.entailment.recognition import entail_predict
from paraeval.scorers.entailment.redundancy import redundancy

_TEXTS = ["No one was injured.\nThey bombed the factory in 1999.", "The café is closed"]
_HYPOTHESES = ["The plant was blown up in 1999.\nNobody was hurt.", "Zoë's café isn't open"]


def predict(engine: Engine) -> None:
    for model in ["default", *engine.resources.named("model")]:
        entail_predict(
            texts=_TEXTS,
            hypotheses=_HYPOTHESES,
            model=model,
            evidence=True,
            resources=engine.resources,
            limits=engine.limits,
        )


def find_redundancy(engine: Engine) -> None:
    documents = ["The plant was bombed. They bombed the plant."]
    redundancy(documents=documents, resources=engine.resources, limits=engine.limits)
