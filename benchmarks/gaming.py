"""Print how often each metric's F value resists a trick, on real references and system outputs."""

import random
from collections.abc import Sequence

from benchmarks.tricks import ERRORS, FORMS, GAMES, Trick, paraphrase
from tools.datasets.contrasts import Trial, pass_rates
from tools.datasets.judged import judged

METRICS_OF = {
    "wmt16": ["paraeval-mt++", "bleu", "chrf"],
    "realsumm": ["paraeval-summ++:value=f", "bleu", "chrf"],
}
FORM_SETS = [
    *(
        (name, "paraeval-mt++:value=f")
        for name in ("wmt16", "news21", "bio", "news21-de", "wmt24-zh")
    ),
    ("realsumm", "paraeval-summ++:value=recall"),
    ("summeval", "paraeval-summ++:value=f"),
    ("pyrxsum", "paraeval-summ++:value=f"),
]


def trials(
    texts: Sequence[str], references: Sequence[str], trick: Trick, rival: Trick | None
) -> list[Trial]:
    """Set each tricked text against the text as it was, or as `rival` changes it."""
    rng, found = random.Random(0), []
    for text, reference in dict.fromkeys(zip(texts, references, strict=True)):
        better, worse = rival(text, rng) if rival else text, trick(text, rng)
        if better and worse and worse != text:
            found.append(Trial(better, worse, reference))
    return found


def rises(name: str, spec: str, trick: Trick, rows: int = 1000) -> float:
    """The share of a sample of real outputs whose score the trick raises."""
    outputs, rng = judged(name), random.Random(0)
    tried = [
        Trial(
            trick(outputs.hypotheses[row], rng) or "",
            outputs.hypotheses[row],
            outputs.references[row][0],
        )
        for row in rng.sample(range(len(outputs.human)), rows)
    ]
    return pass_rates(tried, [f"{spec},language={outputs.languages[0]}"])[0]


def print_forms() -> None:
    columns = [f"{name}: {spec}" for name, spec in FORM_SETS]
    print(f"| raised by | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for label, trick in FORMS.items():
        cells = [f"{rises(name, spec, trick):.1%}" for name, spec in FORM_SETS]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def print_tricks() -> None:
    columns = [
        f"{name}: {spec}" for name, specs in METRICS_OF.items() for spec in ["trials", *specs]
    ]
    print(f"| | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    checks = [(f"reference: {name}", trick, None, False) for name, trick in GAMES.items()]
    checks += [(f"system output: {name}", trick, None, True) for name, trick in GAMES.items()]
    checks += [(f"reference: {name}", trick, paraphrase, False) for name, trick in ERRORS.items()]
    for label, trick, rival, on_outputs in checks:
        cells = []
        for name, metrics in METRICS_OF.items():
            references = [texts[0] for texts in judged(name).references]
            tried = trials(
                judged(name).hypotheses if on_outputs else references, references, trick, rival
            )
            cells += [f"{len(tried):,}", *(f"{rate:.0%}" for rate in pass_rates(tried, metrics))]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print_forms()
    print()
    print_tricks()
