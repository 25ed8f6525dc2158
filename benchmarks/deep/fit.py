"""Fit the heads of `paraeval-mt-deep`, and print each set's figure from a fit without it."""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from benchmarks.deep.examples import MADE_UP, encoder_of, examples
from benchmarks.deep.made_up import made_up
from benchmarks.deep.measures import figure, scores_of
from benchmarks.deep.samples import NEVER_FITTED, SETS, sample
from benchmarks.deep.spans import span_figures
from benchmarks.deep.training import RECIPES, Pool, fit
from paraeval.arrays import Floats
from paraeval.metrics.deep.translation.encoding import DESIGNS
from paraeval.metrics.deep.translation.head import HEADS
from paraeval.runtime.cache import cache_folder

FOLDS = {
    "english": [("wmt15", "news20"), ("wmt16", "bio"), ("news21", "ted21")],
    "multilingual": [
        ("news20-de", "news21-de", "ted21-de"),
        ("wmt16-ru", "news21-ru", "wmt24-cs", "indicmt"),
        ("wmt24-zh", "bio-other"),
    ],
}
"""Sets that are left out together."""


def write_head(design: str, weights: dict[str, Floats]) -> None:
    fields = {
        "model": DESIGNS[design].pretrained.name,
        "encoder": encoder_of(design).checksum,
        "fitted_to": [SETS[design][name].file for name in SETS[design] if name not in NEVER_FITTED],
        "weights": {name: array.round(6).tolist() for name, array in weights.items()},
    }
    text = json.dumps(fields, indent=1, allow_nan=False)
    one_line_a_row = re.sub(r"\[[^\[\]]*\]", lambda row: re.sub(r"\s", "", row[0]), text)
    (HEADS / f"{design}.json").write_text(one_line_a_row + "\n")


def fit_and_report(pool: Pool, design: str, *, write: bool) -> None:
    usable, recipe = [name for name in SETS[design] if name not in NEVER_FITTED], RECIPES[design]
    whole = fit(pool, usable, recipe)
    if write:
        write_head(design, pool.unscaled(whole))
    print("| set | rows | chrF | `paraeval-mt++` | `paraeval-mt-deep` |\n|---|---|---|---|---|")
    spans = _print_rows(pool, design, whole, [name for name in SETS[design] if name not in usable])
    for fold in FOLDS[design]:
        head = fit(pool, [name for name in usable if name not in fold], recipe)
        spans += _print_rows(pool, design, head, fold)
    print("\n| set | words marked | AUC, `++` | AUC, deep | flags right | marks flagged |")
    print("|---" * 6 + "|", *spans, "", sep="\n")


def _print_rows(
    pool: Pool, design: str, head: dict[str, Tensor], names: Sequence[str]
) -> list[str]:
    """Print the sets' rows of the first table, and return those of the second."""
    spans = []
    for name in names:
        rows, file = sample(name), SETS[design][name].file
        scores = [
            scores_of("chrf", rows),
            scores_of("paraeval-mt++", rows),
            pool.scores(head, name),
        ]
        cells = " | ".join(f"{figure(name, rows, each):.3f}" for each in scores)
        print(f"| `{file}` | {len(rows):,} | {cells} |", flush=True)
        if rows[0].errors is not None:
            spans.append(f"| `{file}` | {span_figures(pool, head, name)} |")
    return spans


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.deep.fit", description=__doc__)
    parser.add_argument("--design", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    parser.add_argument("--features", type=Path, help="keep the encoders' readings here (3 GB)")
    parser.add_argument("--write", action="store_true", help="replace the heads in the package")
    arguments = parser.parse_args()
    folder = arguments.features or cache_folder("deep-features")
    for design in arguments.design:
        sets = {name: examples(folder, design, name) for name in [*SETS[design], MADE_UP]}
        fit_and_report(Pool(sets, made_up(design)), design, write=arguments.write)


if __name__ == "__main__":
    main()
