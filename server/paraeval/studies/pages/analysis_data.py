"""An analysis as the page of systems shows it: the problems, and each pair's gap."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from paraeval.arrays import Ints
from paraeval.metrics.plus import PlusMT
from paraeval.report.html.matches import packed_spans
from paraeval.studies.analyse.problems.texts import Texts
from paraeval.studies.analyse.reference_words import ReferenceWords, Vocabulary
from paraeval.studies.cells import decimals_for
from paraeval.studies.reading.judgments import without_blanks
from paraeval.studies.reading.systems import Outputs
from paraeval_client.results.analysis import Analysis, Gap

_MOST_GROUPS = 20


def finding_data(analysis: Analysis, outputs: Outputs) -> dict[tuple[str, int], list[object]]:
    """Each output's problems, by its system and its segment's place."""
    found: dict[tuple[str, int], list[object]] = defaultdict(list)
    for system in analysis.systems:
        for finding in system.findings:
            at = finding.segment - 1
            reference = without_blanks(outputs.references[at])[0] if outputs.references else ""
            found[system.name, at].append(
                {
                    "kind": finding.kind,
                    "note": finding.note,
                    "faults": packed_spans(outputs.hypotheses[system.name][at], finding.hypothesis),
                    "lacks": packed_spans(reference, finding.reference if reference else []),
                }
            )
    return found


def gap_data(gap: Gap) -> dict[str, object]:
    groups = next(iter(gap.groups.values()), [])
    weightiest = sorted(groups, key=lambda part: -abs(part.contribution))[:_MOST_GROUPS]
    return vars(gap) | {
        "whole": [gap.whole],
        "groups": groups if len(groups) <= _MOST_GROUPS else weightiest,
        "groupsLeftOut": len(groups) - len(weightiest),
        "decimals": decimals_for([gap.whole.baseline, gap.whole.system]),
    }


def wording_data(analysis: Analysis, outputs: Outputs) -> dict[str, object]:
    """Where the references have each word and phrase that a gap lists, by its count and label."""
    listed = {(p.count, p.label) for gap in analysis.gaps for p in (*gap.words, *gap.phrases)}
    if not listed:
        return {}
    reader = PlusMT(name="paraeval-mt++", language=analysis.language)
    words = ReferenceWords.of(Texts([without_blanks(own)[0] for own in outputs.references], reader))
    vocabulary = Vocabulary([words], {}, reader.tag.is_unspaced)
    texts, found = [text.encode() for text in words.texts], dict[str, object]()
    for table in (vocabulary.words, vocabulary.phrases):
        places = _places(words, table.rows, table.sizes)
        for first, end in pairwise(table.offsets.tolist()):
            at, start, stop = places[first].tolist()
            if (end - first, label := texts[at][start:stop].decode()) in listed:
                own = places[first:end].tolist()
                found[f"{len(own)} {label}"] = {
                    "label": label,
                    "segments": [at + 1 for at, _, _ in own],
                    "spellings": sorted(
                        {texts[at][start:stop].decode() for at, start, stop in own}
                    ),
                }
    return found


def _places(words: ReferenceWords, firsts: Ints, sizes: Ints) -> Ints:
    """Return [runs, 3]: the segment of each run of terms, and its start and end in bytes."""
    terms = firsts[:, None] + np.minimum(np.arange(sizes.max(initial=1)), sizes[:, None] - 1)
    segments, bounds = words.sizes.cumsum().searchsorted(firsts, "right"), words.bounds[terms]
    return np.column_stack([segments, bounds.min(axis=(1, 2)), bounds.max(axis=(1, 2))])
