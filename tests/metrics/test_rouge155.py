"""`compat=rouge155` against what the Perl script printed."""

import gzip
import json
from collections import defaultdict

import pytest

import paraeval
from paraeval.metrics.standard.rouge.tokens import read_tokens
from paraeval.text.batch import Batch
from paraeval.text.words import spelling_ids
from tests.shared_data import shared
from tools.fits.irregular_forms import fitted_file

MEASURES = {
    **{f"rouge{order}": f"ROUGE-{order}" for order in range(1, 5)},
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-L",
    "rougeW": "ROUGE-W-1.2",
    "rougeS4": "ROUGE-S4",
    "rougeSU4": "ROUGE-SU4",
}


def options_of(case):
    return (
        f"compat=rouge155,stem={case['stem']},exceptions={case['wordnet_exceptions']},"
        f"refs={ {'A': 'pooled', 'B': 'best'}[case['multi_ref']] },"
        f"max_words={case['length_limit'] or 'auto'},"
        f"stopwords={shared('rouge155/stopwords.txt') if case['remove_stopwords'] else 'none'}"
    )


def test_every_recorded_case():
    groups = defaultdict(list)
    with gzip.open(shared("rouge155/cases.jsonl.gz")) as lines:
        for case in map(json.loads, lines):
            groups[options_of(case)].append(case)
    assert sum(map(len, groups.values())) == 2040
    for options, cases in groups.items():
        for value in ("precision", "recall", "f"):
            results = paraeval.score(
                hypotheses=[case["hypothesis"] for case in cases],
                references=[case["references"] for case in cases],
                metrics=[f"{name}:{options},value={value}" for name in MEASURES],
            )
            for measure, (spec, result) in zip(MEASURES.values(), results.items(), strict=True):
                expected = [case["expected"][measure][value[0]] for case in cases]
                assert result.segments == pytest.approx(expected, abs=1e-9), spec


@pytest.mark.parametrize(("column", "exceptions"), [(1, False), (2, True)])
def test_every_recorded_stem(column, exceptions):
    with gzip.open(shared("rouge155/stems.tsv.gz"), "rt") as lines:
        rows = [line.split() for line in lines][1:]
    metric = paraeval.Engine().metric(f"rouge1:compat=rouge155,stem=true,exceptions={exceptions}")
    found = read_tokens(Batch([row[0] for row in rows]), metric.reading).ids
    expected = spelling_ids([row[column] for row in rows])
    assert [row for row, same in zip(rows, found == expected, strict=True) if not same] == []


HYPOTHESIS = (
    "Police said the children went home.\n"
    "  The best dogs were found, and the children slept.\n"
    "Statements follow."
)
REFERENCES = [
    "The children go home, police say.\nTheir good dog was found.\nA statement follows.",
    "Dogs slept at home.\nPolice found the children.",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ("", [0.42857, 0.07692, 0.39286, 0.2948, 0.16177]),
        ("stem=true", [0.60714, 0.23077, 0.53572, 0.39254, 0.25]),
        ("stem=true,refs=best", [0.56, 0.34483, 0.56, 0.43504, 0.23729]),
        ("stem=true,max_words=10", [0.66667, 0.3125, 0.55556, 0.40687, 0.27632]),
        ("max_bytes=45", [0.48485, 0.13793, 0.36842, 0.27687, 0.20896]),
        ("stem=true,max_bytes=60,refs=best", [0.52632, 0.38095, 0.52632, 0.41495, 0.28302]),
    ],
)
def test_what_the_script_printed_for_texts_of_ours(options, printed, line_end):
    names = ["rouge1", "rouge2", "rougeL", "rougeW", "rougeSU4"]
    results = paraeval.score(
        hypotheses=[HYPOTHESIS.replace("\n", line_end)],
        references=[[text.replace("\n", line_end) for text in REFERENCES]],
        metrics=[f"{name}:compat=rouge155,{options}" for name in names],
    )
    assert [result.score for result in results.values()] == pytest.approx(printed, abs=1e-9)


def test_the_recipe_takes_the_first_lemma_of_the_last_entry(tmp_path):
    lists = {"adj": "best good\n", "adv": "best well\n", "noun": "axes ax axis\nmen man\n"}
    for part, text in (lists | {"verb": "co-opted co-opt\n"}).items():
        (tmp_path / f"{part}.exc").write_text(text)
    assert fitted_file(tmp_path) == "axes\tax\nbest\twell\n"
