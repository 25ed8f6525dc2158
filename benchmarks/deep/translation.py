"""Print each set's agreement with a deep metric, from a head that was fitted without the set."""

import argparse
from collections.abc import Iterator
from statistics import fmean

from torch import Tensor

from benchmarks.deep.measures import figure, scores_of
from benchmarks.deep.spans import span_figures
from paraeval.metrics.deep.translation.encoding import DESIGNS
from tools.fits.deep_translation.fitting import read_pool
from tools.fits.deep_translation.pool import Pool
from tools.fits.deep_translation.samples import SETS, fitted_sets
from tools.fits.deep_translation.training import RECIPES, fit

FOLDS = {
    "english": [("wmt15", "news20"), ("wmt16", "bio"), ("news21", "ted21")],
    "multilingual": [
        ("news20-de", "ted21-de", "wmt24-zh"),
        ("news21-de", "news21-ru", "indicmt"),
        ("wmt16-ru", "bio-other"),
    ],
    "source": [
        ("news20-de", "ted21-de", "wmt24-zh", "news20"),
        ("news21-de", "news21-ru", "indicmt"),
        ("wmt16-ru", "bio-other", "wmt16", "bio"),
    ],
}
"""Sets that are left out together, since they share their sources or to save time."""


def heads(design: str, pool: Pool) -> Iterator[tuple[str, dict[str, Tensor], float]]:
    """Yield each set with a head, and its threshold, that were fitted without the set."""
    usable = fitted_sets(design)
    for fold in [[name for name in SETS[design] if name not in usable], *FOLDS[design]]:
        names = [name for name in usable if name not in fold]
        head = fit(pool, names, RECIPES[design])
        threshold = pool.best_threshold(head, names)
        yield from ((name, head, threshold) for name in fold)


def report(design: str, other_python: str | None) -> None:
    pool, spans = read_pool(design, SETS[design]), []
    peers = {"chrF": ("chrf", None), "`paraeval-mt++`": ("paraeval-mt++", None)}
    peers |= {"the other": ("paraeval-mt-deep", other_python)} if other_python else {}
    print(f"| set | rows | {' | '.join(peers)} | {design} |\n" + "|---" * (len(peers) + 3) + "|")
    for name, head, threshold in heads(design, pool):
        rows = pool.sets[name].rows
        cells = " | ".join(
            f"{figure(rows, scores_of(metric, rows, python)):.3f}" if rows[0].references else ""
            for metric, python in peers.values()
        )
        cells += f" | {figure(rows, pool.scores(head, name)):.3f}"
        print(f"| `{rows[0].dataset}` | {len(rows):,} | {cells} |", flush=True)
        if rows[0].errors is not None:
            spans.append(f"| `{rows[0].dataset}` | {span_figures(pool, head, threshold, name)} |")
    print("\n| set | words marked | AUC | flags right | marks flagged | severity right | major |")
    print("|---" * 7 + "|", *spans, "", sep="\n")


def report_seeds(design: str, seeds: int) -> None:
    """Print how much the figures of the sets that no head is fitted to depend on chance."""
    pool, usable = read_pool(design, SETS[design]), fitted_sets(design)
    fits = [fit(pool, usable, RECIPES[design], seed) for seed in range(seeds)]
    for name in [name for name in SETS[design] if name not in usable]:
        found = [figure(pool.sets[name].rows, pool.scores(head, name)) for head in fits]
        print(f"{name}: mean {fmean(found):.3f}, from {min(found):.3f} to {max(found):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.deep.translation", description=__doc__)
    parser.add_argument("--design", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    parser.add_argument(
        "--beside", metavar="PYTHON", help="that of an environment with another release of ParaEval"
    )
    parser.add_argument("--seeds", type=int, help="fit so many heads, and give only their spread")
    arguments = parser.parse_args()
    for design in arguments.design:
        if arguments.seeds:
            report_seeds(design, arguments.seeds)
        else:
            report(design, arguments.beside)


if __name__ == "__main__":
    main()
