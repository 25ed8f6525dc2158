"""Print the share of planted faults that `analyse` finds, and its false alarms, for each kind."""

import argparse
from collections.abc import Sequence
from itertools import islice

import paraeval
from paraeval_client.results.analysis import AnalysedSystem
from tools.datasets.faultless import LANGUAGES, Segment, faultless
from tools.datasets.planting import Planter, planted

PLANTED = 300
"""For each way of planting a fault, if that many segments allow it."""


def analysed(segments: Sequence[Segment], language: str, with_sources: bool) -> AnalysedSystem:
    hypotheses, references, sources = zip(*segments, strict=True)
    analysis = paraeval.analyse(
        systems={"": hypotheses},
        references=references,
        sources=sources if with_sources else None,
        scores={"none": {"": [0] * len(segments)}},
        language=language,
    )
    system: AnalysedSystem = analysis.systems[0]
    return system


def measure(language: str, with_sources: bool, tuning: bool) -> dict[str, tuple[str, str]]:
    """Return each kind's share found and share of false alarms, as cells of the table."""
    sets = faultless(language, tuning=tuning)
    clean = {name: analysed(own, language, with_sources) for name, own in sets.items()}
    ways = {name: Planter(language, own, tuning=tuning).ways() for name, own in sets.items()}
    total, cells = sum(map(len, sets.values())), {}
    for fault in next(iter(ways.values())):
        kind, found, count = fault.partition(",")[0], 0, 0
        for name, segments in sets.items():
            # A segment that is flagged already would count as found whatever was planted.
            flagged = set(clean[name].problems[kind])
            sound = [own for at, own in enumerate(segments, 1) if at not in flagged]
            faulty = [
                own
                for way in ways[name][fault].values()
                for own in islice(planted(way, sound), PLANTED // len(sets))
            ]
            found += len(analysed(faulty, language, with_sources).problems[kind])
            count += len(faulty)
        alarms = sum(len(system.problems[kind]) for system in clean.values())
        cells[fault] = (
            f"{found / count:.1%} of {count:,}",
            f"{alarms / total:.1%}" * (fault == kind),
        )
    accused = {name: len({each.segment for each in own.findings}) for name, own in clean.items()}
    by_set = (f"{name} {accused[name] / len(own):.1%}" for name, own in sets.items())
    overall = f"{sum(accused.values()) / total:.1%} of {total:,}"
    return cells | {"any": ("", overall), "any, by set": ("", ", ".join(by_set))}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.problems", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the sets that were tuned on")
    tuning = parser.parse_args().tuning
    for with_sources in (True, False):
        columns = [measure(language, with_sources, tuning) for language in LANGUAGES]
        header = [f"{language} {what}" for language in LANGUAGES for what in ("found", "false")]
        print(f"\n{'With' if with_sources else 'Without'} sources:\n")
        print("| kind |", " | ".join(header), "|\n|" + "---|" * (1 + len(header)))
        for kind in columns[0]:
            if with_sources or kind != "source_copy":
                print(f"| {kind} |", " | ".join(cell for own in columns for cell in own[kind]), "|")


if __name__ == "__main__":
    main()
