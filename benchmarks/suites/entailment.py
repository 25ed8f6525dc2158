"""The default recogniser's speed, and how the metric and redundancy agree with people."""

from collections.abc import Iterator

import sacrebleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

import paraeval
from benchmarks.shared_units import agreement
from benchmarks.timing import Figure, best_time, speedup
from tools.datasets.judged import SUMMARIES, TRANSLATIONS, judged
from tools.datasets.rte import rte_pairs, sides

_VALUES = {"precision": "reference entails", "recall": "hypothesis entails", "f": "both"}


def figures() -> Iterator[Figure]:
    yield _speed()
    for name in (*TRANSLATIONS, *SUMMARIES):
        yield _correlations(name)
    units = agreement(pairs_per_article=10)
    yield Figure(
        "redundancy between realsumm summaries: pairs with a repetition",
        f"{units.found:.1%} of those that share a unit, {units.false_alarms:.1%} across articles",
    )
    yield Figure(
        "redundancy between realsumm summaries: units in the shared spans",
        f"precision {units.precision:.3f}, recall {units.recall:.3f} "
        f"(people marked {units.base_rate:.1%} in both)",
    )


def _speed() -> Figure:
    def forget() -> None:
        for tokenizer in (Tokenizer13a, TokenizerRegexp):
            tokenizer.__call__.cache_clear()

    pairs = [pair for edition in "123" for pair in rte_pairs(f"rte{edition}_dev")]
    inputs = sides(pairs).values()
    ours, _ = best_time(lambda t, h: paraeval.entail_predict(texts=t, hypotheses=h), *inputs)
    theirs, _ = best_time(
        lambda t, h: sacrebleu.corpus_bleu(h, [t], force=True), *inputs, repeats=3, reset=forget
    )
    work = f"default recogniser, {len(pairs):,} RTE pairs, {len(pairs) / ours:,.0f} a second"
    return speedup(work, "sacrebleu's BLEU", ours, theirs, 1)


def _correlations(name: str) -> Figure:
    rows = judged(name)
    measured = (
        f"{meaning} {rows.agreement(rows.scores(f'entailment:value={value}')):.3f}"
        for value, meaning in _VALUES.items()
    )
    return Figure(f"entailment's agreement with people on {name}", ", ".join(measured))
