"""Every loss of the `++` metrics has a reason, and an explanation's arithmetic gives its score."""

import random
import re
import tomllib
from pathlib import Path

import pytest

import paraeval
from paraeval.report import marking
from paraeval.report.html.pages import TEMPLATES
from tests.shared_data import shared
from tools.datasets.files import read_judgments

EXAMPLES = Path(__file__).parents[2] / "examples"
REASONS = tomllib.loads(TEMPLATES.with_name("glossary.toml").read_text("utf-8"))["reasons"]
SETS = {
    "wmt16-da-seg-toen": "en",
    "summeval": "en",
    "wmt21-news-mqm-ende": "de",
    "wmt21-news-mqm-enru": "ru",
    "wmt24-esa-encs": "cs",
    "wmt24-esa-enzh": "zh",
}


def worked_out(derivation):
    """The line's formula is what follows `score =`, up to the comma, without its words."""
    formula = re.sub("[a-z]", "", derivation.removeprefix("score =").partition(",")[0])
    assert re.fullmatch(r"[\d.()/+ ]+", formula)
    return eval(formula)


def check(hypothesis, references, language, draw):
    options = {
        "language": language,
        "value": draw.choice(["f", "f", "precision", "recall"]),
        "refs": draw.choice(["best", "mean", "first"]),
    }
    metric = draw.choice(["paraeval-mt++", "paraeval-summ++"])
    metric += ":" + ",".join(f"{name}={value}" for name, value in options.items())
    explained = paraeval.explain(hypothesis=hypothesis, references=references, metric=metric)
    for word in explained.words:
        assert word.losses or word.credit == 1
        assert all(loss > 0 for loss in word.losses.values())
        assert sum(word.losses.values()) == pytest.approx(1 - word.credit, abs=1e-9)
        assert {reason.removeprefix("form: ") for reason in word.losses} <= REASONS.keys()
        assert set(word.notes) <= REASONS.keys()
    assert worked_out(explained.derivation) == pytest.approx(explained.score, abs=2e-4)
    if form := re.search(r"form ([\d.]+)", explained.derivation):
        assert float(form[1]) == pytest.approx(explained.details["form"], abs=1e-4)
    shown = [
        marking.losses(marking.against(explained, index), index)
        for index in explained.counted_references
    ]
    for costs in (explained.words, [loss for losses in shown for loss in losses]):
        assert sum(each.cost for each in costs) == pytest.approx(1 - explained.score, abs=1e-8)


def damaged(text, draw):
    """Real outputs seldom have errors of form, or words far out of place."""
    words = text.split()
    jumble = " ".join(draw.sample(words, len(words)))
    return draw.choice([text, text, text, text.lower(), jumble, f"{text} {text}", f"{text}!!! ,,"])


@pytest.mark.parametrize("name", SETS)
def test_on_real_outputs_every_loss_has_a_reason_and_the_line_gives_the_score(name):
    shared("judgments")
    draw = random.Random(name)
    for row in draw.sample(read_judgments(name), 60):
        check(damaged(row["hypothesis"], draw), row["references"][:3], SETS[name], draw)


@pytest.mark.parametrize("folder", ["translations", "summaries"])
def test_the_same_holds_on_the_examples(folder):
    draw = random.Random(0)
    first, second, references = (
        (EXAMPLES / folder / f"{name}.txt").read_text("utf-8").splitlines()
        for name in ("system-a", "system-b", "reference")
    )
    for hypothesis, *others in [*zip(first, references, second, strict=True)] * 5:
        check(damaged(hypothesis, draw), others, "en", draw)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "word", "reason"),
    [
        ("One year left.", "Prices rose last year again.", "year", "without its neighbours"),
        ("Prices rose in May.", "Prices rose in May again.", "May", "without one neighbour"),
        ("Prices rose again.", "Prices rose again in Leeds.", "rose", "moved"),
        ("Prices rose again in Leeds.", "Prices rose again.", "Prices", "context changed or moved"),
        ("The plant was shut.", "The factory was shut.", "plant", "paraphrase"),
        ("Factories closed.", "Factory closed.", "Factories", "another form"),
        ("Lukashenko spoke.", "Lukashenka spoke.", "Lukashenko", "similar spelling"),
        ("The zebra was shut.", "The factory was shut.", "zebra", "unmatched"),
        ("It has 500 seats.", "It has 300 seats.", "500", "changed number or measure"),
        ("Prices fell in May.", "Prices rose in May.", "fell", "contradicted"),
        ("We met in paris.", "We met in Paris.", "met", "form: wrong case"),
    ],
)
def test_a_reason_names_what_happened(hypothesis, reference, word, reason):
    explained = paraeval.explain(
        hypothesis=hypothesis, references=reference, metric="paraeval-summ++:language=en"
    )
    [losses] = (w.losses for w in explained.words if (w.side, w.span.text) == ("hypothesis", word))
    assert max(losses, key=losses.get) == reason


@pytest.mark.parametrize(("hypothesis", "score"), [("The plant shut.", 1), ("", 0), ("zebra", 0)])
def test_a_copy_loses_nothing_and_a_miss_everything(hypothesis, score):
    explained = paraeval.explain(hypothesis=hypothesis, references="The plant shut.")
    assert worked_out(explained.derivation) == explained.score == score
    assert {bool(word.losses) for word in explained.words} == {not score}
    assert sum(word.cost for word in explained.words) == pytest.approx(1 - score)
