"""What the script of the page of systems reads. A system is known by its place in `systems`."""

from collections.abc import Sequence

import numpy as np

from paraeval.studies.cells import decimals_for, p_cell
from paraeval.studies.pages.analysis_data import finding_data, gap_data, wording_data
from paraeval.studies.pages.matching import Matcher, Matches, Segment
from paraeval.studies.pages.sampling import sampled, size_of
from paraeval.studies.pages.standings import Lead
from paraeval.studies.reading.systems import Outputs
from paraeval_client.results.analysis import PROBLEM_KINDS, Analysis
from paraeval_client.results.studies import Comparison


def shown_segments(comparison: Comparison, outputs: Outputs) -> list[int]:
    scores = sum(len(system.metrics) for system in comparison.systems)
    sizes = [
        size_of(
            [item, _source(outputs, at), *_references(outputs, at)]
            + [texts[at] for texts in outputs.hypotheses.values()],
            scores,
        )
        for at, item in enumerate(outputs.items)
    ]
    return sampled(sizes, comparison.seed)


def system_matches(
    comparison: Comparison, outputs: Outputs, shown: Sequence[int], matcher: Matcher
) -> Matches:
    """The first to be explained are the outputs that some pair of systems has atop its list."""
    if not outputs.references:
        return Matches(None, {}, [], 0)
    metric = next(iter(comparison.systems[0].metrics))
    scores = np.array([system.metrics[metric].segments for system in comparison.systems])[:, shown]
    earliest = np.empty(scores.shape, np.int64)  # [systems, shown]
    for place, own in enumerate(scores):
        differences = np.abs(np.delete(scores, place, axis=0) - own) if len(scores) > 1 else [-own]
        earliest[place] = np.argsort(np.negative(differences)).argsort().min(axis=0)
    order = np.unravel_index(earliest.argsort(axis=None, kind="stable"), earliest.shape)
    return matcher.matches(
        _segment(outputs, comparison.systems[place].name, shown[at])
        for place, at in zip(*order, strict=True)
    )


def page_data(
    outputs: Outputs,
    ranked: Comparison,
    leads: Sequence[Lead],
    analysis: Analysis | None,
    shown: Sequence[int],
    matches: Matches,
) -> dict[str, object]:
    places = {system.name: place for place, system in enumerate(ranked.systems)}
    findings = finding_data(analysis, outputs) if analysis else {}
    with_texts = list(places) if any(map(any, outputs.hypotheses.values())) else []

    def output(system: str, at: int) -> dict[str, object]:
        return {
            "text": outputs.hypotheses[system][at],
            "matches": matches.packed.get(_segment(outputs, system, at)),
            "problems": findings.get((system, at), []),
        }

    return {
        "systems": list(places),
        "metrics": [_metric_data(ranked, lead, shown) for lead in leads],
        "segments": [
            {
                "number": at + 1,
                "item": outputs.items[at],
                "group": outputs.groups[at] if outputs.groups else "",
                "length": analysis.lengths[at] if analysis else "",
                "source": _source(outputs, at),
                "references": _references(outputs, at),
                "outputs": [output(system, at) for system in with_texts],
            }
            for at in shown
        ],
        "matchedBy": matches.metric,
        "problemKinds": list(PROBLEM_KINDS),
        "wordings": wording_data(analysis, outputs) if analysis else {},
        "gaps": {
            _pair_key(places[gap.baseline], places[gap.system]): gap_data(gap)
            for gap in (analysis.gaps if analysis else [])
        },
    }


def _metric_data(ranked: Comparison, lead: Lead, shown: Sequence[int]) -> dict[str, object]:
    places = {system.name: place for place, system in enumerate(ranked.systems)}
    scored = [system.metrics[lead.metric] for system in ranked.systems]
    segments = np.array([each.segments for each in scored])[:, shown]
    segment_decimals = decimals_for([np.abs(segments).max()])
    tests = [test for test in [*ranked.tests, lead.test] if test and test.metric == lead.metric]
    return {
        "name": lead.metric,
        "sign": 1 if scored[0].higher_is_better else -1,
        "scores": [each.score for each in scored],
        "decimals": decimals_for(each.score for each in scored),
        "segments": segments.round(segment_decimals).tolist(),
        "segmentDecimals": segment_decimals,
        "tests": {
            _pair_key(places[test.baseline], places[test.system]): {
                "p": p_cell(test.adjusted_p_value),
                "winner": None if test.winner is None else places[test.winner],
            }
            for test in tests
        },
    }


def _pair_key(*places: int) -> str:
    return f"{min(places)} {max(places)}"


def _segment(outputs: Outputs, system: str, at: int) -> Segment:
    return Segment(outputs.hypotheses[system][at], tuple(_references(outputs, at)), outputs.lp)


def _references(outputs: Outputs, at: int) -> list[str]:
    return outputs.references[at] if outputs.references else []


def _source(outputs: Outputs, at: int) -> str:
    return outputs.sources[at] if outputs.sources else ""
