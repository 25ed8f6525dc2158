"""Against NRaD's reports on the 17 systems of MUC-4."""

import gzip
import json
import re
from dataclasses import astuple

import numpy as np
import pytest

import paraeval
from benchmarks.suites.slots import muc_reports, muc_rulings, muc_templates, official_gaps
from paraeval.scorers.templates import rows
from paraeval.scorers.templates.reading import read_schema
from paraeval.scorers.templates.schemas import muc4, subtotals
from paraeval.scorers.templates.scoring import summary_rows
from paraeval_client.results.templates import TemplatePair
from tests.shared_data import shared

MUC = shared("muc")
SLOTS = [slot.name for slot in muc4().slots]
COUNTS = ("POS", "ACT", "COR", "PAR", "INC", "ICR", "IPA", "SPU", "MIS", "NON")


def printed(row):
    rates = {"REC": row.recall, "PRE": row.precision, "OVG": row.overgeneration}
    percents = {
        name: None if rate is None else rows.whole_percent(rate) for name, rate in rates.items()
    }
    return dict(zip(COUNTS, astuple(row), strict=False)) | percents


def official_counts(system):
    """The counts that the report prints for each template, as [slots, statuses, columns]."""
    counts = np.zeros((len(SLOTS), len(rows.STATUSES), len(rows.COLUMNS)), np.int64)
    text = gzip.decompress((MUC / f"tst3/official-reports/{system}.txt.gz").read_bytes()).decode()
    for block in text.partition("TOTAL SLOT SCORES")[0].split("\nTST3-")[1:]:
        status = rows.MISSING if "[missing]" in block else rows.MATCHED
        status = rows.SPURIOUS if "[spurious]" in block else status
        for line in block.splitlines():
            if (name := line.partition("\t")[0].partition(" ")[0]) in SLOTS:
                counts[SLOTS.index(name), status, :8] += list(
                    map(int, re.findall(r"\d+", line)[2:10])
                )
    return counts


def test_the_bundled_schema_is_what_the_official_configuration_gives():
    assert muc4() == read_schema(MUC / "schema.json")


@pytest.mark.parametrize("system", muc_reports())
def test_the_report_arithmetic_is_exact(system):
    counts, report = official_counts(system), muc_reports()[system]
    fills = counts.sum(axis=0)
    ours = summary_rows(
        rows.StatusCounts(0 * fills, fills), counts, muc4(), range(len(SLOTS)), muc3=False
    )
    groups = {name: [at] for at, name in enumerate(SLOTS)} | subtotals(muc4())
    ours |= {name: rows.row(counts[places].sum(axis=(0, 1))) for name, places in groups.items()}
    assert ours.keys() == report["rows"].keys() - {"template-id"}
    for name, row in ours.items():
        assert printed(row) == {
            column: n for column, n in report["rows"][name].items() if column != "FAL"
        }
    f_measures = rows.f_measures(ours["ALL TEMPLATES"], rounded=True)
    assert {name: 100 * f for name, f in f_measures.items()} == pytest.approx(
        report["f_measures"], abs=0.00501
    )


def test_f_is_within_two_points_with_our_alignment_and_the_rulings():
    gaps = official_gaps(rulings=muc_rulings())
    assert len(gaps) == 17
    assert max(map(abs, gaps.values())) <= 2


@pytest.mark.parametrize("system", ["BBN", "GE", "PARAMAX", "UMASS"])
def test_with_the_official_alignment_template_counts_and_fallout_are_official(system):
    report = muc_reports()[system]
    result = paraeval.templates(
        key=muc_templates(),
        response=muc_templates(system),
        rulings=muc_rulings(),
        alignment=[TemplatePair(*line[:3]) for line in report["alignment"]],
    )
    assert printed(result.slots["template-id"]) == report["rows"]["template-id"]
    # Judges departed from the rules here and there, so compare where the wrong fills agree.
    fallouts = [
        (rows.whole_percent(row.fallout), theirs["FAL"])
        for name, row in (result.slots | result.summary).items()
        if "FAL" in (theirs := report["rows"][name])
        and (row.incorrect, row.spurious) == (theirs["INC"], theirs["SPU"])
    ]
    assert len(fallouts) >= 6
    assert [ours for ours, _ in fallouts] == [theirs for _, theirs in fallouts]


def test_the_key_against_itself_is_perfect():
    result = paraeval.templates(key=muc_templates(), response=muc_templates())
    assert {row.f1 for row in result.summary.values()} == {1}
    assert result.slots["template-id"].correct == 123


def test_the_order_of_messages_does_not_matter():
    def backwards(templates):
        return sorted(templates, key=lambda template: template.message, reverse=True)

    sides = {"key": muc_templates(), "response": muc_templates("GE")}
    reordered = {name: backwards(side) for name, side in sides.items()}
    assert paraeval.templates(**sides, resamples=50) == paraeval.templates(
        **reordered, resamples=50
    )


def test_the_command_needs_no_schema_and_agrees_with_the_server(cli, server_address):
    files = [MUC / "tst3" / name for name in ("key.txt", "responses/GE.txt", "responses/MITRE.txt")]
    words = ("templates", *files, "--rulings", MUC / "tst3/human-judgements.jsonl", "-f", "json")
    local = json.loads(cli(*words).out)["systems"]
    remote = json.loads(
        cli(*words, "--schema", MUC / "schema.json", "--server", server_address).out
    )
    assert [system | {"schema": "given"} for system in local] == remote["systems"]
    assert round(100 * local[0]["official_f_measures"]["P&R"], 2) == 55.93
