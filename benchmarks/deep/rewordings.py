"""How often a free rewording beats a near copy of the reference that has one error."""

import argparse
import tomllib
from pathlib import Path

import numpy as np

import paraeval

_FOLDER = Path(__file__).with_name("cases")


def wins(metric: str, language: str, cases: list[list[str]], sources: list[str]) -> int:
    spec = f"{metric}:language={language}"
    references, reworded = ([case[column] for case in cases] for column in (0, 1))
    wrong = [reference.replace(right, error, 1) for reference, _, right, error in cases]
    result = paraeval.score(
        hypotheses=reworded + wrong,
        references=references * 2,
        sources=sources * 2,
        metrics=[spec],
    )
    return int(np.greater(*np.split(np.array(result[spec].segments), 2)).sum())


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.deep.rewordings", description=__doc__)
    parser.add_argument("metrics", nargs="*", default=["paraeval-mt-deep", "paraeval-qe"])
    parser.add_argument("--cases", choices=["reporting", "tuning"], default="reporting")
    arguments = parser.parse_args()
    written = tomllib.loads((_FOLDER / f"{arguments.cases}.toml").read_text("utf-8"))
    cases, sources = written["cases"], written["sources"]
    print(f"| of {len(sources)} cases | {' | '.join(cases)} | all |")
    print("|---" * (len(cases) + 2) + "|")
    for metric in arguments.metrics:
        counts = [wins(metric, language, own, sources) for language, own in cases.items()]
        share = np.mean(counts) / len(sources)
        print(f"| `{metric}` | {' | '.join(map(str, counts))} | {share:.0%} |")


if __name__ == "__main__":
    main()
