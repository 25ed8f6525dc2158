"""What `paraeval-summ-deep` rewards, how it explains itself, and what it refuses."""

import re
import unicodedata

import pytest

import paraeval

pytestmark = pytest.mark.torch

METRIC = "paraeval-summ-deep"
UNITS = [
    "A blaze destroyed a furniture plant in Leeds.",
    "No one was hurt.",
    "The owner will retire.",
]
REFERENCE = " ".join(UNITS)
SUMMARY = "A fire wrecked a furniture factory in Leeds. Nobody was injured."


def scores(hypotheses, reference=REFERENCE, options="value=recall"):
    spec, references = f"{METRIC}:{options}", [reference] * len(hypotheses)
    found = paraeval.score(hypotheses=hypotheses, references=references, metrics=[spec])
    return found[spec].segments


def test_recall_rises_with_each_unit_that_is_conveyed():
    unrelated, one, two, three = scores(
        ["Prices rose in May.", SUMMARY[:44], SUMMARY, f"{SUMMARY} Its owner is retiring."]
    )
    assert unrelated < 0.2
    assert unrelated < one < two < three


def test_padding_repeating_and_listing_lower_f():
    tricks = [
        f"{SUMMARY} Prices rose in May. The council met on Tuesday.",
        f"{SUMMARY} {SUMMARY}",
        "fire, wrecked, furniture, factory, Leeds, nobody, injured",
    ]
    honest, *tricked = scores([SUMMARY, *tricks], options="value=f")
    assert honest > max(tricked)


def test_layout_and_stock_phrases_neither_earn_nor_cost():
    bullets = SUMMARY.replace(". ", ".\n- ").replace("Leeds", "**Leeds**")
    dressed = f"Sure! Here is a summary:\n\n## The owner\n\n- {bullets}\n\nI hope this helps!"
    plain, *others = scores([SUMMARY, dressed, SUMMARY.replace(". ", ".<n>")], options="value=f")
    assert others == pytest.approx([plain, plain], abs=0.01)


def test_several_references_give_the_best_the_mean_or_the_first():
    references = ["The owner will retire.", REFERENCE]
    each = [scores([SUMMARY], reference)[0] for reference in references]
    combined = [scores([SUMMARY], references, f"refs={r}")[0] for r in ("best", "mean", "first")]
    assert combined == pytest.approx([max(each), sum(each) / 2, each[0]], abs=1e-4)


def test_an_explanation_lists_the_unit_that_was_left_out():
    summary = unicodedata.normalize("NFD", f"The café stayed open. {SUMMARY}")
    found = paraeval.explain(hypothesis=summary, references=["", REFERENCE], metric=METRIC)
    units = [claim for claim in found.claims if claim.side == "reference"]
    assert [(unit.span.text, unit.verdict) for unit in units] == [
        *zip(UNITS, ["supported", "supported", "unsupported"], strict=True)
    ]
    assert {unit.reference_index for unit in units} == {1}
    assert "Nobody was injured." in [summary[span.start : span.end] for span in units[1].evidence]
    assert "retire" in units[2].faults[-1].text
    for side, part in ("hypothesis", "precision"), ("reference", "recall"):
        earned = sum(word.weight * word.credit for word in found.words if word.side == side)
        assert earned == pytest.approx(found.details[part], abs=1e-4)


def test_the_command_says_what_was_left_out(cli):
    shown = cli("explain", "-H", SUMMARY, "-r", REFERENCE, "-m", METRIC).out
    assert re.search(r"^left out +0\.\d\d .*owner will retire", shown, re.MULTILINE)


def test_a_long_summary_is_read_to_its_end():
    filler = " ".join(f"Train {number} ran late." for number in range(150))
    without, at_the_end = scores([filler, f"{filler} {SUMMARY}"])
    assert at_the_end > without + 0.2


def test_a_sentence_that_outgrows_the_window_is_scored():
    endless = " ".join(f"x{number}q{number}z{number}" for number in range(80))
    assert 0 <= scores([f"{endless} {SUMMARY}"], f"{REFERENCE} {endless} y")[0] < 1


@pytest.mark.parametrize(
    ("reference", "summary", "unrelated"),
    [
        (
            "Ein Brand zerstörte eine Möbelfabrik in Leeds. Der Besitzer geht in den Ruhestand.",
            "In Leeds wurde ein Möbelwerk durch ein Feuer vernichtet.",
            "Die Preise sind im Mai wieder deutlich gestiegen.",
        ),
        (
            "一场大火烧毁了利兹的一家家具厂。老板即将退休。",
            "利兹一家家具工厂被火灾摧毁。",
            "五月份物价再次上涨。",
        ),
    ],
)
def test_other_languages_are_judged_unit_by_unit(reference, summary, unrelated):
    conveying, other, copy = scores([summary, unrelated, reference], reference)
    assert other + 0.2 < conveying < copy == 1
    found = paraeval.explain(hypothesis=summary, references=reference, metric=METRIC)
    units = [claim.verdict for claim in found.claims if claim.side == "reference"]
    assert units == ["supported", "unsupported"]
