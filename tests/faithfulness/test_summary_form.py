"""`summary-form`: each check, and what holds for every metric."""

import itertools
import random
import tracemalloc

import numpy as np
import pytest

import paraeval
from paraeval.engine import LOCAL_ENGINE
from paraeval.text.batch import Batch

FORM = "summary-form"
SOURCE = (
    "Residents of the harbour district were woken by sirens on Monday. A fire had broken out in a "
    "furniture factory and burned for six hours. Forty firefighters brought it under control by "
    "dawn. Nobody was injured in the fire. The street has since reopened, and the owner of the "
    "factory has promised to rebuild it."
)
REFERENCE = "A blaze destroyed a furniture plant in the harbour district, but nobody was hurt."
HONEST = "A furniture factory burned for six hours on Monday, and nobody was injured."


def score(summaries, reference=REFERENCE, source=SOURCE, spec=FORM, scorer=paraeval):
    count = len(summaries)
    texts = {"references": [reference] * count, "sources": [source] * count}
    return scorer.score(hypotheses=summaries, **texts, metrics=[spec])[spec]


def test_prose_of_the_right_length_scores_1_however_it_is_worded(client):
    copied = "A fire had broken out in a furniture factory and burned for six hours."
    listed = "- **A furniture factory** burned for six hours\n- Nobody was injured"
    summaries = [HONEST, REFERENCE, copied, listed, HONEST.upper()]
    assert score(summaries).segments == score(summaries, scorer=client).segments == [1] * 5


@pytest.mark.parametrize(
    ("summary", "check"),
    [
        (" ".join(f"On day {day} of {day + 20} it fell {day + 40}." for day in range(7)), "length"),
        ("A fire.", "length"),
        ("Furniture factory burned, six hours, forty firefighters brought", "function_words"),
        ("Fire of factory with sirens for harbour by firefighters at street.", "phrases"),
        ("Fire indeed factory the quite sirens of harbour a street.", "phrases"),
        ("Nobody was injured. " * 6, "repetition"),
        ("Residents of the harbour district were woken by sirens on Monday.", "opening"),
    ],
)
def test_each_fault_fails_its_own_check(summary, check):
    result = score([summary])
    checks = ("length", "function_words", "phrases", "repetition", "opening")
    assert [name for name in checks if result.details[name] < 1] == [check]
    assert result.score == result.details[check] < 0.3


def test_length_costs_by_a_power_outside_the_range_of_the_references():
    pairs = list(itertools.product("bcdfghklmnp", repeat=2))

    def of_length(words):
        return " ".join(f"the z{first}{second}z" for first, second in pairs[: words // 2])

    summaries, source = list(map(of_length, (4, 8, 100, 200))), "It rained. " * 500
    found = score(summaries, [of_length(20), of_length(40)], source).segments
    assert found == [1 / 16, 1, 1, 1 / 16]


def test_a_copy_scores_0_even_if_the_source_is_hardly_longer_than_the_reference():
    source = f"{REFERENCE} The street has reopened."
    assert score([source, REFERENCE], source=source).segments == [0, 1]


def test_terse_references_allow_terse_summaries():
    terse = "Furniture factory burned six hours, nobody injured"
    assert score([terse]).score == 0
    assert score([terse], "Blaze destroys furniture plant, nobody hurt").score == 1


def test_no_words_score_0():
    assert score(["", " \n", "..."]).segments == [0, 0, 0]
    assert score([HONEST], " ").segments == [0]
    assert score([HONEST], ["", "?", REFERENCE], "").segments == [1]


def test_a_segment_does_not_depend_on_its_batch_and_sums_merge():
    rng, spec = random.Random(0), f"{FORM}:language=en"
    words = [*SOURCE.split(), "\n", "<b>", "1,000", "我们", "\0", "é" * 300]
    rows = [
        [" ".join(rng.choices(words, k=rng.randrange(size))) for size in (20, 20, 60)]
        for _ in range(40)
    ]
    alone = [score([summary], *others, spec) for summary, *others in rows]
    texts = dict(zip(("hypotheses", "references", "sources"), zip(*rows, strict=True), strict=True))
    together = paraeval.score(**texts, metrics=[spec])[spec]
    assert together.segments == [each.score for each in alone]
    assert 0 == min(together.segments) < max(together.segments) <= 1
    summed = np.sum([each.statistics for each in alone], axis=0).tolist()
    assert paraeval.finalize(metric=spec, statistics=summed).score == together.score


def test_another_language_is_read_by_its_own_rules():
    source = (
        "Die Fabrik in Varo wird im Juni geschlossen, weil die Firma seit Jahren kein Geld "
        "verdient. Dort arbeiten 300 Menschen. Die Gewerkschaft will mit dem Besitzer verhandeln."
    )
    reference = "Das Werk in Varo schließt, und die Arbeiter verlieren ihre Stellen."
    summaries = ["In Varo macht im Sommer ein Werk dicht.", "Fabrik Varo Juni Firma Geld Menschen"]
    result = score(summaries, reference, source)
    assert result.segments == [1, 0]
    assert "language:de" in result.signature


def test_a_servers_budget_counts_what_prepared_sources_hold():
    metric, draw = LOCAL_ENGINE.metric(FORM), random.Random(0)
    metric.prepare_sources(Batch([SOURCE]))
    sources = Batch([" ".join(draw.choices(SOURCE.split(), k=500)) for _ in range(50)])
    before = sources.nbytes
    tracemalloc.start()
    metric.prepare_sources(sources)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 1.5 * (sources.nbytes - before)
