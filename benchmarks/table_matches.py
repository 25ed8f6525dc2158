"""Draw paraphrase matches of the published metrics from judged data, to be read and labelled.

Half come from `paraeval-mt` and half from `paraeval-summ`. Rows are drawn from each set in turn,
and a match is as likely to be drawn as any other in those rows.
"""

import argparse
import random
from collections.abc import Iterator

import paraeval
from paraeval_client.results.scores import Span
from tools.datasets.files import SUMMARY_SETS, TRANSLATION_SETS, read_judgments

ROWS_PER_SET = 250
CONTEXT = 30


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table_matches", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--table", default="default")
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    for metric, sets in (("paraeval-mt", TRANSLATION_SETS), ("paraeval-summ", SUMMARY_SETS)):
        rows = [row for name in sets for row in draw.sample(read_judgments(name), ROWS_PER_SET)]
        found = list(matches(rows, f"{metric}:table={arguments.table}"))
        print(f"# {metric}: {len(found):,} matches in {len(rows):,} rows")
        for number, match in enumerate(draw.sample(found, arguments.count // 2), 1):
            print(number, *match, sep="\t")


def matches(rows: list[dict], metric: str) -> Iterator[tuple[str, str]]:
    for row in rows:
        hypothesis, reference = row["hypothesis"], row["references"][0]
        explained = paraeval.explain(hypothesis=hypothesis, references=[reference], metric=metric)
        for match in explained.matches:
            if match.tier != "literal":
                yield (
                    in_context(hypothesis, match.hypothesis),
                    in_context(reference, match.reference),
                )


def in_context(text: str, span: Span) -> str:
    before, after = text[: span.start][-CONTEXT:], text[span.end :][:CONTEXT]
    return " ".join(f"{before}[{span.text}]{after}".split())


if __name__ == "__main__":
    main()
