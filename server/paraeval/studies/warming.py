"""Small studies, with which the server loads their code."""

from paraeval.engine import Engine
from paraeval.studies.analyse.analysis import analyse
from paraeval.studies.correlate.study import correlate


def study(engine: Engine) -> None:
    correlate(
        human=[1, 2, 4, 3, 6, 5, 9, 7, 8],
        scores={"a": [1, 3, 2, 5, 4, 7, 6, 9, 8], "b": [2, 1, 3, 3, 7, 5, 8, 6, 9]},
        systems=list("xyzxyzxyz"),
        items=list("111222333"),
        resamples=10,
        engine=engine,
    )


def analysis(engine: Engine) -> None:
    analyse(
        systems={"a": ["The plant was shut."], "b": ["The plant is open."]},
        references=["The factory was closed."],
        metrics=["paraeval-mt++"],
        resamples=10,
        engine=engine,
    )
