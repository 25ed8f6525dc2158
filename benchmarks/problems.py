"""Print how often `analyse` is right about real outputs, and how many planted faults it finds."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path

import paraeval
from paraeval_client.results.analysis import AnalysedSystem, Finding
from tools.datasets.faultless import Rated, Segment, rated
from tools.datasets.planting import Planter, planted

MAIN_LANGUAGES = ("en", "de", "zh", "cs")
DETAILS = ("number", "name", "negation")
PLANTED = 300
"""For each way of planting a fault, if that many segments allow it."""
SAMPLED = 100


def analysed(
    segments: Sequence[Segment], language: str, flags: argparse.Namespace
) -> AnalysedSystem:
    hypotheses, references, sources = zip(*segments, strict=True)
    analysis = paraeval.analyse(
        systems={"": hypotheses},
        references=references,
        sources=None if flags.no_sources else sources,
        scores={"none": {"": [0] * len(segments)}},
        language=language,
        doubtful=flags.doubtful,
    )
    system: AnalysedSystem = analysis.systems[0]
    return system


def findings_in(language: str, flags: argparse.Namespace) -> Iterator[tuple[Rated, Finding]]:
    for rows in rated(tuning=flags.tuning)[language].values():
        for finding in analysed([row.texts for row in rows], language, flags).findings:
            yield rows[finding.segment - 1], finding


def precision(language: str, flags: argparse.Namespace) -> list[str]:
    """Raters mark the hypothesis alone, so a finding of what it lacks cannot touch their spans."""
    rows = [row for own in rated(tuning=flags.tuning)[language].values() for row in own]
    found, sound = list(findings_in(language, flags)), sum(row.is_faultless for row in rows)
    accused = {row.texts for row, _ in found if row.is_faultless}
    touches = [
        any(
            start < span.end and span.start < end
            for span in own.hypothesis
            for start, end in row.marked
        )
        for row, own in found
        if own.hypothesis and row.marked is not None
    ]
    kinds = Counter(finding.kind for _, finding in found).most_common()
    return [
        language,
        share(len(accused), sound),
        share(len({row.texts for row, _ in found}), len(rows)),
        share(sum(touches), len(touches)),
        ", ".join(f"{kind} {count}" for kind, count in kinds),
    ]


def recall(language: str, flags: argparse.Namespace) -> dict[str, str]:
    found, tried = Counter[str](), Counter[str]()
    sets = rated(tuning=flags.tuning)[language]
    for rows in sets.values():
        segments = [row.texts for row in rows if row.is_faultless]
        # A segment that is flagged already would count as found whatever was planted.
        flagged = {finding.segment for finding in analysed(segments, language, flags).findings}
        sound = [own for at, own in enumerate(segments, 1) if at not in flagged]
        copies = list(dict.fromkeys(own._replace(hypothesis=own.reference) for own in sound))
        ways = Planter(language, sound, tuning=flags.tuning).ways()
        trials = [(fault, own, sound) for fault, own in ways.items()]
        trials += [(f"{kind}, in a copy of the reference", ways[kind], copies) for kind in DETAILS]
        for fault, own, texts in trials:
            most = PLANTED // len(sets)
            faulty = [each for way in own.values() for each in islice(planted(way, texts), most)]
            if faulty:
                problems = analysed(faulty, language, flags).problems
                found[fault] += len(problems[fault.partition(",")[0]])
                tried[fault] += len(faulty)
    return {fault: share(found[fault], tried[fault]) for fault in tried}


def write_sample(path: Path, flags: argparse.Namespace) -> None:
    """The languages take turns. Systems make the same errors, so a source is drawn only once."""
    earlier = flags.skip.read_text("utf-8").split("\n") if flags.skip else []
    drawn = {json.loads(line)["source"] for line in earlier if line}

    def findings(language: str) -> Iterator[dict[str, object]]:
        found = [each for each in findings_in(language, flags) if each[0].is_of_strong_system]
        for row, finding in random.Random(0).sample(found, len(found)):
            if row.texts.source not in drawn:
                drawn.add(row.texts.source)
                yield {
                    "language": language,
                    "kind": finding.kind,
                    "note": finding.note,
                    "in_hypothesis": [span.text for span in finding.hypothesis],
                    "in_reference": [span.text for span in finding.reference],
                    **row.texts._asdict(),
                }

    in_turns = filter(None, chain.from_iterable(zip_longest(*map(findings, MAIN_LANGUAGES))))
    lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in islice(in_turns, SAMPLED)]
    path.write_text("".join(lines), "utf-8")


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} of {total:,}" if total else ""


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.problems", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the half that was tuned on")
    parser.add_argument("--no-sources", action="store_true", help="give `analyse` none")
    parser.add_argument("--doubtful", action="store_true", help="count doubtful findings too")
    parser.add_argument(
        "--sample", type=Path, metavar="FILE", help="only write random findings on strong systems"
    )
    parser.add_argument("--skip", type=Path, metavar="FILE", help="a sample whose sources to avoid")
    flags = parser.parse_args()
    if flags.sample:
        write_sample(flags.sample, flags)
        return
    header = ["language", "faultless flagged", "all flagged", "touch a rater's span", "findings"]
    print_table(header, [precision(each, flags) for each in sorted(rated(tuning=flags.tuning))])
    columns = [recall(language, flags) for language in MAIN_LANGUAGES]
    rows = [[fault, *(own.get(fault, "") for own in columns)] for fault in columns[0]]
    print_table(["planted faults found", *MAIN_LANGUAGES], rows)


if __name__ == "__main__":
    main()
