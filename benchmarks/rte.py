"""Print Table 1 of Stokes and Newman (2005) for our three recognisers, beside the paper's own."""

import argparse
import sys
import tempfile
from pathlib import Path

import paraeval
from paraeval.scorers.entailment.reading import Pair
from paraeval.scorers.entailment.ucd_sources import read_news, read_verbocean
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import EntailmentResult, GoldLabel, Judgement
from tools.datasets.files import DATA
from tools.datasets.rte import rte_pairs, sides

PAPER = {
    "all": (0.5650, 0.6000),
    "CD": (0.7400, 0.7764),
    "IE": (0.4917, 0.5260),
    "IR": (0.5444, 0.6130),
    "PP": (0.5600, 0.5006),
    "MT": (0.5083, 0.5130),
    "QA": (0.5385, 0.5006),
    "RC": (0.5286, 0.5685),
}
TARGETS = {
    "ucd": ("within .025 of .565", lambda accuracy: round(abs(accuracy - 0.565), 9) <= 0.025),
    "default": ("above .586", lambda accuracy: accuracy > 0.586),
    "neural": ("above .75", lambda accuracy: accuracy > 0.75),
}


def evaluate(pairs: list[Pair], model: str) -> EntailmentResult:
    predictions = paraeval.entail_predict(**sides(pairs), model=model).predictions
    return paraeval.entail_score(
        key=[GoldLabel(pair.id, pair.entails, pair.task) for pair in pairs],
        response=[
            Judgement(pair.id, each.entails, probability=each.probability)
            for pair, each in zip(pairs, predictions, strict=True)
        ],
    )


def _train_ucd(news: Path, path: Path) -> None:
    pairs = rte_pairs("rte1_dev")
    model = paraeval.entail_train(
        **sides(pairs),
        labels=[pair.entails for pair in pairs],
        recogniser="ucd",
        verbs=read_verbocean(DATA / "rte" / "verbocean.unrefined.2004-05-20.txt"),
        news=read_news([news / "training", news / "test"], "latin-1"),
    )
    path.write_text(model.file, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rte", description=__doc__)
    parser.add_argument("--news", type=Path, help="for ucd: the unzipped Reuters corpus of nltk")
    parser.add_argument("--neural", default="cross-encoder/nli-deberta-v3-xsmall", metavar="MODEL")
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    arguments = parser.parse_args()
    if "ucd" in arguments.only and not arguments.news:
        parser.error("ucd needs --news; `python -m nltk.downloader reuters` fetches the corpus")
    with tempfile.TemporaryDirectory() as folder:
        models = {"ucd": f"{folder}/ucd.json", "default": "default", "neural": arguments.neural}
        try:
            if "ucd" in arguments.only:
                _train_ucd(arguments.news, Path(models["ucd"]))
            results = {
                name: evaluate(rte_pairs("rte1_test"), models[name]) for name in arguments.only
            }
        except InputError as error:
            parser.error(str(error))
    print(f"| accuracy / CWS | paper | {' | '.join(results)} |\n{'|---' * (len(results) + 2)}|")
    for task, published in PAPER.items():
        rows = [result.by_task.get(task, result) for result in results.values()]
        cells = [published, *((row.accuracy, row.cws) for row in rows)]
        print(
            f"| {task} | {' | '.join(f'{accuracy:.4f} / {cws:.4f}' for accuracy, cws in cells)} |"
        )
    met = {name: TARGETS[name][1](result.accuracy) for name, result in results.items()}
    verdicts = (f"{TARGETS[name][0]}: {'met' if met[name] else '**missed**'}" for name in results)
    print(f"| target | | {' | '.join(verdicts)} |")
    return int(not all(met.values()))


if __name__ == "__main__":
    sys.exit(main())
