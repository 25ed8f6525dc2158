"""Print each set's agreement with `paraeval-mt-deep`, from a head that was fitted without it."""

import argparse
from collections.abc import Sequence

from torch import Tensor

from benchmarks.deep.measures import figure, scores_of
from benchmarks.deep.spans import span_figures
from paraeval.metrics.deep.translation.encoding import DESIGNS
from tools.fits.deep_translation.fitting import read_pool
from tools.fits.deep_translation.samples import SETS, fitted_sets, sample
from tools.fits.deep_translation.training import RECIPES, Pool, fit

FOLDS = {
    "english": [("wmt15", "news20"), ("wmt16", "bio"), ("news21", "ted21")],
    "multilingual": [
        ("news20-de", "news21-de", "ted21-de"),
        ("wmt16-ru", "news21-ru", "wmt24-cs", "indicmt"),
        ("wmt24-zh", "bio-other"),
    ],
}
"""Sets that are left out together."""


def report(design: str) -> None:
    pool, usable, recipe = read_pool(design, SETS[design]), fitted_sets(design), RECIPES[design]
    whole = fit(pool, usable, recipe)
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
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.deep.translation", description=__doc__
    )
    parser.add_argument("--design", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    for design in parser.parse_args().design:
        report(design)


if __name__ == "__main__":
    main()
